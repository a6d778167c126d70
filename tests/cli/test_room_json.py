"""The room over JSON lines, with real processes that are stopped and killed."""

import signal

import pytest

from tests.processes import Players, last

pytestmark = pytest.mark.slow
JSON = ("--ui", "json")


@pytest.fixture
def quick(tmp_path):
    (tmp_path / "quick.toml").write_text("[start]\nlife = 3\n")
    return tmp_path / "quick.toml"


def open_table(start, *flags):
    host = start("host", "--name", "Ada", *JSON, *flags, home="Ada")
    lobby = host.expect("lobby")

    def join(name, *more, home=None):
        where = ("--address", lobby["addresses"][0])
        return start("join", lobby["code"], *where, "--name", name, *JSON, *more, home=home or name)

    return host, join


def roster_with(running, *names, away=()):
    while True:
        roster = running.expect("roster")
        if [(each["name"], each["away"]) for each in roster["players"]] == [(n, n in away) for n in names]:
            return roster


def test_two_games_are_played_with_the_documented_lines(start, cli, quick):
    ada, join = open_table(start, "--room", "--ruleset", quick)
    bo = join("Bo", "--room")
    assert len(bo.expect("roster")["changes"]) == 1
    for line, code in (
        ({"type": "start"}, "not-host"),
        ({"type": "again"}, "not-over"),
        ({"type": "play-on", "seat": 0}, "not-absent"),
        ({"type": "wait", "seat": "0"}, "bad-message"),
        ({"type": "ready", "on": 1}, "bad-message"),
        ({"type": "deck", "file": "no such file"}, "bad-input"),
    ):
        bo.send(line)
        assert bo.expect("error")["code"] == code
    roster_with(ada, "Ada", "Bo")
    ada.send({"type": "start"}), bo.send({"type": "ready"})
    players = Players()
    first = players.finish(players.add(ada), players.add(bo))[0]

    bo.send({"type": "again"})
    for each in (ada, bo):
        players.wait(lambda each=each: last(each, "roster")["players"][0]["name"] == "Bo")
        each.send({"type": "ready"})
    for each in (ada, bo):
        players.wait(lambda each=each: last(each, "score")["games"] == 2)
        each.process.stdin.close()
    assert (ada.finish(), bo.finish()) == (0, 0)
    assert last(ada, "result")["transcript"] != first["transcript"]
    assert cli("verify", first["transcript"], last(ada, "result")["transcript"]).returncode == 0


def test_the_opponents_are_chosen_by_a_flag_and_by_a_line_and_outlast_the_process(start):
    ada, _ = open_table(start, "--room", "--bots", 1, "--opponents", "random")
    assert ada.expect("roster")["opponents"] == "random"
    for opponents, code in (("nobody", "unknown-bot"), (1, "bad-message")):
        ada.send({"type": "change", "opponents": opponents})
        assert ada.expect("error")["code"] == code
    ada.send({"type": "change", "opponents": "default"})
    assert ada.expect("roster")["opponents"] == "default"
    ada.send({"type": "start"})
    for flags, opponents in (((), "default"), (("--opponents", "random"), "random"), ((), "random")):
        ada.expect("ask")
        ada.stop()
        ada = start("resume", "--room", *JSON, *flags, home="Ada")
        assert ada.expect("roster")["opponents"] == opponents


def test_a_room_whose_input_has_ended_is_left_when_a_line_is_needed(start):
    ada, join = open_table(start, "--room")
    bo = join("Bo", "--room")
    roster_with(ada, "Ada", "Bo")
    bo.process.stdin.close()
    assert (bo.expect("left")["resumable"], bo.finish()) == (False, 0)
    roster_with(ada, "Ada")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGSTOP])
def test_a_guest_who_crashes_in_the_lobby_gets_the_same_seat_even_if_its_link_looks_open(start, stop):
    ada, join = open_table(start, "--room")
    bo = join("Bo", "--room")
    fingerprint = roster_with(ada, "Ada", "Bo")["players"][1]["fingerprint"]
    join("Cy", "--room")
    roster_with(ada, "Ada", "Bo", "Cy")
    bo.process.send_signal(stop)
    back = roster_with(join("Bo", "--room"), "Ada", "Bo", "Cy")
    assert (back["seat"], back["players"][1]["fingerprint"]) == (1, fingerprint)


def test_two_who_share_a_home_each_get_their_own_seat_back(start):
    ada, join = open_table(start, "--room")
    bo = join("Bo", "--room", home="Ada")
    before = roster_with(ada, "Ada", "Bo")
    bo.process.kill()
    roster_with(ada, "Ada", "Bo", away=["Bo"])
    join("Bo", "--room", home="Ada")
    assert roster_with(ada, "Ada", "Bo") == before


@pytest.mark.parametrize("room", [("--room",), ()])
def test_a_guest_who_sleeps_in_the_lobby_for_longer_than_its_link_lasts_has_the_same_seat(start, room):
    ada, join = open_table(start, "--players", 4, *room)
    bo = join("Bo", *room)
    roster_with(ada, "Ada", "Bo")
    join("Cy", *room)
    roster_with(bo, "Ada", "Bo", "Cy")
    bo.process.send_signal(signal.SIGSTOP)
    # A host who is not in the room could never free the seat, so it does not hold it.
    roster_with(ada, *(("Ada", "Bo", "Cy") if room else ("Ada", "Cy")), away=["Bo"])
    bo.process.send_signal(signal.SIGCONT)
    roster_with(ada, "Ada", "Bo", "Cy")
    assert [bo.expect("notice")["code"] for _ in range(2)] == ["reconnecting", "reconnected"]


def test_a_player_who_wakes_is_told_what_happened_and_why_the_seat_is_gone(start):
    ada, join = open_table(start, "--players", 3, "--grace", 3)
    players = Players()
    players.add(ada), players.add(join("Bo"))
    cy = join("Cy")
    cy.expect("start")
    with cy.asleep():
        players.play_until(lambda: last(ada, "removal"))
    result = cy.expect("result")
    assert (result["status"], "could not reach you for over 3 s" in result["text"]) == ("removed", True)
    assert "woke" in [line["code"] for line in cy.messages if line["type"] == "notice"]
    assert not [line for line in cy.messages if line["type"] == "waiting" and line["unreachable"]]
