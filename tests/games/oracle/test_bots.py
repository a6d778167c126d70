"""The balance figures that a few games can show. benchmarks/oracle_balance.py measures them all."""

from random import Random

import pytest

import p2parena
from benchmarks.oracle_balance import wins
from p2parena.engine import LocalGame
from p2parena.games.oracle import GAME
from tests.games.oracle.helpers import Scene, of_kind


def test_the_default_bot_beats_random():
    assert wins("default", "random", 2, 40) >= 38


@pytest.mark.slow
def test_a_bot_that_never_acquires_wins_under_four_fifths_of_its_share():
    assert wins("fighter", "default", 2, 150) / 150 * 2 < 0.8


@pytest.mark.slow
def test_neither_position_of_two_wins_over_five_quarters_of_its_share():
    means = p2parena.simulate(GAME, players=2, games=150).means
    positions = [means["won from position 1"], means["won from position 2"]]
    assert sum(positions) == pytest.approx(1)
    assert max(positions) * 2 < 1.25


def test_only_the_fighter_never_acquires():
    game = LocalGame(GAME, 2)
    game.play([GAME.bot(name)(game.setup, Random(0)) for name in ("fighter", "default")])
    assert {event["seat"] for event in of_kind(game.events, "acquire")} == {1}


def test_a_simulation_takes_a_ruleset_as_values():
    means = p2parena.simulate(GAME, players=2, games=2, ruleset={"oracle": {"enabled": False}}).means
    assert means["acquisitions"] == 0 < means["turns"]


def test_the_default_bot_takes_a_kill_and_blocks_one():
    scene = Scene(4)
    bot = GAME.bot("default")(scene.setup, scene._rng)
    scene.deal(0, "fire-2 air-2 water-2 earth-5 fire-7")
    scene.deal(2, "fire-3 air-3 water-3")
    scene.players[2].life = 5
    for expected in ({"do": "attack", "target": 2}, {"do": "block"}):
        option = scene.prompt.options[bot(scene.prompt)]
        assert expected.items() <= option.move.items()
        scene.answer({scene.prompt.seat: option})


def test_statistics_count_positions_from_the_starter():
    scene = Scene(3)
    scene.skip_turn()
    scene.kill(0)
    assert GAME.statistics(scene.events) == {
        "turns": 2,
        "acquisitions": 0,
        "spells triggered": 0,
        "KILLs": 1,
        "deck-outs": 0,
        "eliminated by deck-out": 0,
        "won from position 1": 0,
        "won from position 2": 1,
        "won from position 3": 0,
    }
