"""Rules version 1 plays as the first release did, with deaths and with players who leave in mid-roll."""

import hashlib
import json
from random import Random

import pytest

import p2parena
from p2parena.engine import LocalGame
from p2parena.engine.requests import Chance

FIRST_RELEASE = {1: "8bff8335d6d1a87e", 22: "a1cd03ba516e6bd8", 27: "753511bcbe8b6075"}
"""What `digest` gave there, by seed."""


class Troubled(LocalGame):
    """Now and then, a player leaves while dice are being rolled."""

    def _deal_once(self):
        if isinstance(self._match.request, Chance) and self._rng.random() < 0.04:
            self._match.leave([self._rng.choice(self._match.awaited)])
        super()._deal_once()


def played(game, seed):
    players = 3 + seed % 5
    local = Troubled(game, players, seed, ruleset=game.check_ruleset({"start": {"life_change": -22}}))
    bots = [game.bot("default")(local.setup, Random(f"{seed}/{seat}")) for seat in range(players)]
    local.play(bots, check=False)
    return local


def digest(local):
    story = json.dumps([local.events, local.result.winners, local.result.details], sort_keys=True)
    return hashlib.sha256(story.encode()).hexdigest()[:16]


@pytest.mark.parametrize("seed", FIRST_RELEASE)
def test_the_events_and_the_result_are_those_of_the_first_release(seed):
    local = played(p2parena.find_game("ring", version=1), seed)
    assert {event["how"] for event in local.events if event["kind"] == "out"} == {"killed", "left"}
    assert digest(local) == FIRST_RELEASE[seed]
