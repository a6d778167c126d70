"""No ruleset can make a question too long to list, label or judge."""

from collections import Counter

import pytest

from p2parena.engine import Option
from p2parena.errors import ProtocolError
from p2parena.games.ring.rules.legal.choices import MAX_AIMS
from tests.games.ring.extremes import KINDS, brawl

MOST_OPTIONS = 6400
"""The bound that docs/ring.md states."""


@pytest.mark.parametrize("armed", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_the_worst_question_is_bounded_and_each_kind_of_move_is_accepted_to_its_last(kind, armed):
    stage = brawl(kind, armed=armed).turn(0)
    options = stage.prompt(0).options
    assert 4 * MAX_AIMS < len(options) <= MOST_OPTIONS
    assert Counter(option.move["do"] for option in options)["attack"] == MAX_AIMS
    last = {tuple(map(option.move.get, ("do", "plan", "card"))): option for option in options}
    for option in last.values():
        assert stage.match.judge(0, stage._reply(0, option)).move == option.move


def test_every_creature_can_still_move_and_guard_and_attacks_once_the_older_have_acted():
    stage = brawl("blink")
    *older, youngest = stage.board.owned(0)
    assert {each.move["piece"] for each in stage.turn(0).options(0, do="guard", path=["B3", "B4"])} == {
        piece.id for piece in (*older, youngest)
    }
    move = {"do": "attack", "piece": youngest.id, "path": [], "with": youngest.id, "attack": 0, "target": 1}
    with pytest.raises(ProtocolError):
        stage.answer({0: Option(move)})
    for piece in older:
        piece.active = False
    stage.turn(0).answer({0: Option(move)})
    assert stage.dice() == [12] * 3


def test_the_last_cast_that_is_offered_after_a_move_is_carried_out():
    stage = brawl("charm")
    option = stage.turn(0).options(0, do="cast")[-1]
    stage.answer({0: option})
    assert len(option.move["path"]) == 2
    assert [piece.handle for piece in stage.arena.face_down(0)] == [option.move["plan"]]
