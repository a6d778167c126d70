"""Given the same deals and moves, Hearts agrees with OpenSpiel on turns, legal moves and scores."""

from collections import Counter
from itertools import combinations
from random import Random

import pyspiel
import pytest

from p2parena.engine import LocalGame, playing_cards
from p2parena.games.hearts import GAME
from tests.games.stacking import events

DIRECTIONS = {"hold": "No Pass", "left": "Left", "across": "Across", "right": "Right"}


def legal(referee):
    return {referee.action_to_string(action): action for action in referee.legal_actions()}


def apply(referee, words):
    referee.apply_action(legal(referee)[words])


def faces_of(local, seat, option):
    handles = option.move.get("cards") or [option.move["card"]]
    return [local.eyes(seat).get(handle).upper() for handle in handles]


def deal(local):
    views = [local.rules.view(local.eyes(seat)) for seat in range(4)]
    referee = pyspiel.load_game("hearts").new_initial_state()
    apply(referee, DIRECTIONS[views[0]["direction"]])
    for place in range(13):
        for seat, view in enumerate(views):
            apply(referee, view["players"][seat]["hand"][place]["face"].upper())
    return referee


def compare_passes(local, referee, rng):
    chosen = {}
    for seat, prompt in local.prompts().items():
        assert referee.current_player() == seat
        offered = [sorted(faces_of(local, seat, option)) for option in prompt.options]
        assert sorted(offered) == list(map(list, combinations(sorted(legal(referee)), 3)))
        chosen[seat] = rng.choice(prompt.options)
        for face in faces_of(local, seat, chosen[seat]):
            apply(referee, face)
    local.answer(chosen)


def compare_play(local, referee, rng, greedy):
    prompts = local.prompts()
    (seat,) = [seat for seat, prompt in prompts.items() if prompt.options[0].move["do"] == "play"]
    offered = {faces_of(local, seat, option)[0]: option for option in prompts[seat].options}
    assert (seat, sorted(offered)) == (referee.current_player(), sorted(legal(referee)))
    # One seat that grabs tricks makes moons common enough to compare.
    face = max(offered, key=playing_cards.rank) if seat == greedy else rng.choice(list(offered))
    apply(referee, face)
    local.answer({each: prompt.options[0] for each, prompt in prompts.items()} | {seat: offered[face]})


@pytest.mark.parametrize(("hands", "moons"), [(12, 0), pytest.param(1000, 10, marks=pytest.mark.slow)])
def test_hearts_agrees_with_openspiel(hands, moons):
    rng, seen, local = Random(1), Counter(), None
    for _ in range(hands):
        if local is None or local.result:
            local, totals = LocalGame(GAME, 4, rng), [0] * 4
        seen[events(local, "deal")[-1]["direction"]] += 1
        referee, greedy = deal(local), rng.randrange(8)
        if local.prompts()[0].topic == "pass":
            compare_passes(local, referee, rng)
        while not referee.is_terminal():
            compare_play(local, referee, rng, greedy)
        score, points = events(local, "score")[-1], [26 - int(each) for each in referee.returns()]
        totals = [total + more for total, more in zip(totals, points, strict=True)]
        assert (score["points"], score["scores"]) == (points, totals)
        assert not local.findings
        seen["moons"] += score["moon"] is not None
    print(seen)
    assert all(seen[direction] for direction in DIRECTIONS) and seen["moons"] >= moons
