"""The terminal and JSON lines follow a table's own rules version, and say when it is an earlier one."""

import json

import pytest

from tests.one_roll import installed

pytestmark = pytest.mark.slow

EARLIER = "(earlier rules, version 1)"


@pytest.fixture
def first(tmp_path):
    return installed(tmp_path, "FIRST")


@pytest.fixture
def second(tmp_path):
    return installed(tmp_path, "SECOND")


def test_verify_and_replay_mention_only_an_earlier_version(cli, tmp_path, first, second):
    old, new = tmp_path / "old.p2pa", tmp_path / "new.p2pa"
    assert "earlier" not in cli("demo", "one-roll", "--out", old, env=first).stdout
    assert "earlier" not in cli("demo", "one-roll", "--out", new, env=second).stdout
    assert f"Game:    one-roll {EARLIER}, " in cli("verify", old, env=second).stdout
    assert cli("replay", old, env=second).stdout.startswith(f"One roll {EARLIER} ")
    for file, release in ((old, first), (new, second)):
        assert "Game:    one-roll, " in cli("verify", file, env=release).stdout
        assert cli("replay", file, env=release).stdout.startswith("One roll ─")


def test_a_game_resumed_after_an_upgrade_keeps_its_rulebook_and_orders(cli, first, second):
    assert "Your game is saved" in cli("play", "one-roll", "--players", 2, env=first).stdout
    shown = cli("resume", typed="rules\norders\n", env=second).stdout
    assert f"One roll {EARLIER} " in shown
    assert "Roll a die of six sides." in shown
    assert "Be ready for a small die" in shown
    lines = map(json.loads, cli("resume", "--ui", "json", env=second).stdout.splitlines())
    latest = {message["type"]: message for message in lines}
    assert latest["start"]["rules_version"] == 1
    assert [order["text"] for order in latest["orders"]["orders"]] == ["Be ready for a small die"]


@pytest.mark.parametrize("host_is_behind", [True, False])
def test_the_lobby_says_when_the_host_plays_earlier_rules(start, first, second, host_is_behind):
    host = start("host", "one-roll", "--players", 3, "--ui", "json", env=first if host_is_behind else second)
    lobby = host.expect("lobby")
    guest = start("join", lobby["code"], "--address", lobby["addresses"][0], home="guest", env=second)
    shown = guest.read_until("The game starts when")
    assert (f"This table plays One roll {EARLIER}." in shown) == host_is_behind
    assert ("This table plays" in shown) == host_is_behind


@pytest.mark.parametrize(
    "command", [("play", "--bot", "random"), ("demo",), ("host", "--bots", 1, "--bot", "random")]
)
def test_a_new_table_can_be_given_an_earlier_version(cli, second, command):
    table = (*command, "one-roll", "--players", 2, "--ui", "json", "--rules-version")
    lines = list(map(json.loads, cli(*table, 1, env=second).stdout.splitlines()))
    assert [line["rules_version"] for line in lines if line["type"] == "start"] == [1]
    assert lines[-1]["status"] == "finished"


def test_a_version_that_is_not_installed_is_an_error_line(cli):
    refusal = json.loads(cli("play", "ring", "--rules-version", 9, "--ui", "json").stdout)
    assert (refusal["code"], "versions 1 and 2 are installed" in refusal["message"]) == ("version", True)


def test_a_simulation_can_be_given_an_earlier_version(cli):
    def decisions(*flags):
        games = ("--players", 6, "--games", 1, "--ruleset", "short", "--json")
        return json.loads(cli("simulate", "ring", *games, *flags).stdout)["decisions"]

    assert decisions("--rules-version", 1) != decisions()
