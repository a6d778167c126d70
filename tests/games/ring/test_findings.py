"""Audits that failed or were skipped are told wherever a result is."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import p2parena
from p2parena import Finding
from p2parena.engine import LocalGame, Result, Rules
from p2parena.games.ring import GAME
from p2parena.testing.tiny import TINY
from tests.games.ring.cheating import FAILED, SKIPPED, table_with_cheats
from tests.games.ring.helpers import SHORT, bots_for, finished
from tests.table import GRACE, Table

RECORDED = Path(__file__).parents[2] / "promises" / "recorded" / "first" / "ring.p2pa"


def unwrapped(done):
    return " ".join(done.stdout.split())


@pytest.mark.parametrize("version", [1, 2])
def test_the_end_and_the_verdict_have_both_audits(version):
    table = table_with_cheats(version)
    verdict = p2parena.verify(table.peers[0].transcript())
    assert (verdict.status, verdict.rules_version) == ("finished", version)
    assert verdict.findings == (Finding(2, False, SKIPPED), Finding(1, True, FAILED))
    assert table.peers[0].end.findings == verdict.findings


def test_verify_and_the_terminal_print_them(cli, tmp_path):
    (tmp_path / "game").write_bytes(table_with_cheats().peers[0].transcript())
    assert f"Seat 2 resigned. Note: {SKIPPED} Foul: {FAILED}" in unwrapped(cli("verify", tmp_path / "game"))
    ending = unwrapped(cli("replay", tmp_path / "game")).partition("Game over")[2]
    assert f"{SKIPPED} {FAILED}" in ending


def test_a_transcript_of_the_first_release_has_them_too(cli):
    findings = json.loads(cli("verify", "--json", RECORDED).stdout)["findings"]
    assert [(each["seat"], each["proved"]) for each in findings] == [(4, False), (3, False), (2, False)]


def test_an_honest_player_who_resigns_is_not_called_a_cheat():
    game = LocalGame(GAME, 3, ruleset=SHORT)
    game.answer({seat: prompt.options[0] for seat, prompt in game.prompts().items()})
    game.leave(1)
    game.play(bots_for(game, ["default"] * 3), check=False)
    assert [(each.seat, each.proved) for each in game.findings] == [(1, False)]
    assert finished(("default", "default"), 0).findings == ()


def test_an_unfinished_transcript_has_those_made_so_far():
    table = Table(3, GAME, bot="default")
    table.run(until=lambda: table.step() >= 5).peers[2].resign()
    table.run(3 * GRACE, until=lambda: table.step() >= 15)
    verdict = p2parena.verify(table.peers[0].transcript())
    assert (verdict.status, verdict.findings) == ("unfinished", (Finding(2, False, SKIPPED),))


def test_a_game_that_reports_nothing_keeps_a_detail_of_that_name():
    class Detective(Rules):
        def play(self):
            yield from self.table.roll([6])
            return Result((0,), {"findings": 3})

        def view(self, eyes):
            return {}

    game = replace(TINY, rules=Detective)
    transcript = Table(2, game).run().peers[0].transcript()
    assert p2parena.verify(transcript, game=game).to_json()["findings"] == 3
