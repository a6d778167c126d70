"""A table keeps its rules version and its protocol version, whatever is installed beside them."""

import hashlib
import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from shutil import copytree

import pytest

import p2parena
from p2parena import Ask, End, InputError, Roster, Start, find_game
from p2parena.sansio import Applicant, Peer, draft_table
from p2parena.testing import Violation, check_game
from p2parena.testing.tiny import TINY
from p2parena.wire import versions
from tests.net.helpers import all_play_out, hosted, refused, until, verdict
from tests.seating.first_host import hosted_by_the_first_release

RECORDED = Path(__file__).parent / "promises" / "recorded" / "first"
FIRST_RELEASE_DEMOS = {
    "oracle": "defbe656491bf62c0b6900056052aee0f998dd0697728325e5ec066d42d0336c",
    "ring": "9c2b7be88126c34a4340363f2f2bb7e417592ff2421930165d49a392c67f0349",
}
PLUG_IN = """
from dataclasses import replace
from p2parena.engine import Game, Option, Question, Result, Rules

class Roll(Rules):
    def play(self):
        yield from self.table.ask(0, Question("go", "Go?", lambda eyes: [Option({})]))
        sides = 6 if self.table.version == 1 else 20
        rolls = yield from self.table.roll([sides for _ in self.table.seats])
        self.table.emit("rolled", sides=sides)
        return Result((rolls.index(max(rolls)),))

    def view(self, eyes):
        return {}

ONE = Game(id="roll", title="Roll", version=1, players=range(2, 3), rules=Roll, rulebook=lambda _: "Six.")
TWO = replace(ONE, version=2, rulebook=lambda _: "Twenty.")
BOTH = replace(TWO, earlier=[ONE])
"""
TINY_2 = replace(TINY, version=2, earlier=[TINY])


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs one of the plug-in's games for the commands that are run afterwards."""
    site = tmp_path / "site"
    (site / "roll-1.dist-info").mkdir(parents=True)
    (site / "roll-1.dist-info" / "METADATA").write_text("Name: roll\nVersion: 1\n")
    (site / "roll.py").write_text(PLUG_IN)
    monkeypatch.setenv("PYTHONPATH", str(site))
    points = site / "roll-1.dist-info" / "entry_points.txt"
    return lambda name: points.write_text(f"[p2parena.games]\nroll = roll:{name}\n")


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.slow
def test_two_installed_versions_each_verify_and_replay_their_own_transcript(install, cli, tmp_path):
    old, new = tmp_path / "old.p2pa", tmp_path / "new.p2pa"
    install("ONE")
    cli("demo", "roll", "--players", 2, "--out", old)
    install("BOTH")
    cli("demo", "roll", "--players", 2, "--out", new)

    verdicts = lines(cli("verify", "--json", old, new))
    assert [(each["status"], each["rules_version"]) for each in verdicts] == [
        ("finished", 1),
        ("finished", 2),
    ]
    stories = [lines(cli("replay", "--json", path))[0]["story"] for path in (old, new)]
    assert [story[0]["event"]["sides"] for story in stories] == [6, 20]
    assert [cli("rules", "roll", *flags).stdout for flags in (("--rules-version", 1), ())] == [
        "Six.\n",
        "Twenty.\n",
    ]

    install("TWO")
    (lost,) = lines(cli("verify", "--json", old))
    assert lost["status"] == "unreadable"
    assert "rules version 1, and version 2 is installed" in lost["reason"]


def test_an_unfinished_game_resumes_under_its_own_rules_after_an_upgrade(install, cli):
    install("ONE")
    assert lines(cli("play", "roll", "--players", 2, "--ui", "json"))[-1]["resumable"]
    install("BOTH")
    start, *rest = lines(cli("resume", "--bot", "default", "--ui", "json"))
    assert start["rules_version"] == 1
    assert [line["event"]["sides"] for line in rest if line["type"] == "event"] == [6]
    assert rest[-1]["status"] == "finished"


def test_a_missing_version_names_those_that_are_installed():
    assert find_game(TINY_2, version=1) is TINY
    assert find_game(TINY_2) is find_game(TINY_2, version=2) is TINY_2
    with pytest.raises(InputError, match="rules version 3, and versions 1 and 2 are installed") as caught:
        find_game(TINY_2, version=3)
    assert caught.value.code == "version"


async def test_an_upgraded_guest_and_spectator_play_the_hosts_rules():
    async with (
        hosted(TINY, players=2) as (host, join),
        join(game=TINY_2) as guest,
        join(game=TINY_2, way=p2parena.watch) as spectator,
    ):
        assert (await until(guest, Roster)).rules_version == 1
        assert [(await until(seat, Start)).rules_version for seat in (guest, spectator)] == [1, 1]
        ends = await all_play_out(host, guest, spectator)
    assert {(verdict(end).status, verdict(end).rules_version) for end in ends} == {("finished", 1)}


def test_an_upgraded_applicant_signs_a_draft_of_the_earlier_rules():
    applicants = [Applicant(TINY, "Ada"), Applicant(TINY_2, "Bo")]
    draft = draft_table(TINY, [each.application for each in applicants])
    ticket = applicants[1].ticket(draft, [each.sign(draft) for each in applicants])
    assert Peer([ticket], 0, game=TINY_2).advance(0).events[0].rules_version == 1


@pytest.mark.parametrize("earlier", [[TINY_2], [TINY, TINY], [replace(TINY, id="other")], ["tiny"]])
def test_the_conformance_check_refuses_wrong_earlier_versions(earlier):
    with pytest.raises(Violation, match="`earlier`"):
        check_game(replace(TINY_2, earlier=earlier))


NAMELESS_EARLIER = replace(TINY, version=2, earlier=[replace(TINY)])


def test_the_conformance_check_plays_an_earlier_version_that_has_no_name_of_its_own(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1])
    check_game(find_game(NAMELESS_EARLIER, version=1), players=[2], drops=0)


@pytest.mark.parametrize("game", ["oracle", "ring"])
def test_a_recorded_transcript_has_the_same_verdict_beside_a_newer_protocol(monkeypatch, game):
    verdict_now = p2parena.verify(RECORDED / f"{game}.p2pa")
    monkeypatch.setattr(versions, "PROTOCOL_VERSIONS", (1,))
    assert p2parena.verify(RECORDED / f"{game}.p2pa") == verdict_now
    assert (verdict_now.status, verdict_now.protocol_version) == ("finished", 1)


async def test_a_recorded_game_resumes_under_its_own_protocol_and_a_new_one_takes_the_newest(tmp_path):
    home = copytree(RECORDED / "home", tmp_path / "recorded")
    async with p2parena.resume(home=home, bot="default", room=True) as seat:
        assert not seat.in_room
        resumed = p2parena.verify((await until(seat, End)).transcript)
    async with p2parena.play(TINY, players=2, bot="default") as seat:
        new = verdict(await until(seat, End))
    assert [(each.status, each.protocol_version) for each in (resumed, new)] == [
        ("finished", 1),
        ("finished", 2),
    ]


@pytest.mark.parametrize("room", [False, True])
async def test_an_upgraded_guest_speaks_the_tables_protocol_and_so_it_does_after_resuming(tmp_path, room):
    async with hosted_by_the_first_release() as (host, join):
        async with join(home=tmp_path, room=room) as guest:
            assert not guest.in_room
            await until(guest, Ask)
        async with join(home=tmp_path, room=room) as guest:
            ends = await all_play_out(host, guest)
    assert {(verdict(end).status, verdict(end).protocol_version) for end in ends} == {("finished", 1)}


async def test_a_guest_that_lacks_the_tables_protocol_is_told_to_upgrade(monkeypatch):
    async with hosted(players=2) as (_, join):
        monkeypatch.setattr(versions, "PROTOCOL_VERSIONS", (1,))
        error = await refused(join())
    assert (error.code, "version 2, and this p2parena version 1" in str(error)) == ("version", True)


@pytest.mark.parametrize("game", FIRST_RELEASE_DEMOS)
async def test_a_seeded_demo_of_the_first_versions_is_byte_for_byte_the_first_releases(game):
    async with p2parena.demo(find_game(game, version=1), players=2, seed=1) as seat:
        transcript = (await until(seat, End)).transcript.read_bytes()
    assert hashlib.sha256(transcript).hexdigest() == FIRST_RELEASE_DEMOS[game]


def test_a_version_with_a_new_card_leaves_the_recorded_game_its_own_cards():
    first = find_game("ring", version=1)
    card = '[cards.new-dart]\ntype = "attack"\nschool = { fire = 1 }\ncost = 4\nattack = { dice = 2 }\n'
    standard = f"{first.rulesets['standard']}\n{card}"
    check = partial(first.check_ruleset, standard=standard)
    newest = replace(first, version=9, rulesets={"standard": standard}, check_ruleset=check, earlier=[first])
    assert set(newest.ruleset()["cards"]) - set(first.ruleset()["cards"]) == {"new-dart"}
    assert p2parena.verify(RECORDED / "ring.p2pa", game=newest).status == "finished"
