"""Ruleset files: their keys and bounds, and the built-in ones."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from p2parena.engine import (
    CardName,
    Flag,
    Keys,
    Problems,
    Record,
    Shape,
    Whole,
)
from p2parena.games.oracle.rules.cards import HAND_SIZE, STANDARD_FACES
from p2parena.games.oracle.rules.combinations import KINDS
from p2parena.games.oracle.types import Effect

BUILT_IN = {
    name: (files(__package__) / "rulesets" / f"{name}.toml").read_text(encoding="utf-8")
    for name in ("standard", "tournament")
}

# The largest amount of each effect, listed in the order in which the effects happen.
_EITHER_SIDE: dict[Effect, int] = {
    "heal": 20,
    "shield": 20,
    "burn": 20,
    "steal": 5,
    "discard": 5,
    "mill": 10,
    "expose": 1,
}
ATTACK_EFFECTS: dict[Effect, int] = {"damage": 20, "pierce": 20, **_EITHER_SIDE}
BLOCK_EFFECTS: dict[Effect, int] = {"reflect": 20, **_EITHER_SIDE}


def _effects(limits: Mapping[Effect, int]) -> Keys:
    return Keys({effect: Whole(1, most) for effect, most in limits.items()}, sparse=True)


_SPELL = Keys({"name": CardName(24), "attack": _effects(ATTACK_EFFECTS), "block": _effects(BLOCK_EFFECTS)})
SECTIONS: dict[str, dict[str, Shape]] = {
    "start": {
        "life": Whole(1, 99),
        "oinks": Whole(0, 20),
        "shield": Whole(0, 20),
        "shield_players": Whole(0, 12),
    },
    "oracle": {"enabled": Flag(), "several_purchases": Flag()},
    "turn": {"discard_limit": Whole(1, HAND_SIZE), "limit_throws": Flag()},
    "bar": {"size": Whole(0, 4), "fetch": Flag()},
    # A free reshuffle would let a game go on for ever.
    "deck_out": {"cost": Whole(1, 20)},
    "tournament": {"enabled": Flag(), "budget": Whole(0, len(STANDARD_FACES))},
    "damage": dict.fromkeys(KINDS, Whole(1, 99)),
    "spells": dict.fromkeys(STANDARD_FACES, _SPELL),
}
_RULESET = Keys({"format": Whole(1, 1), **{name: Keys(keys) for name, keys in SECTIONS.items()}})


@cache
def _parsed(standard: str) -> Record:
    return tomllib.loads(standard)


def check_ruleset(values: Any, standard: str = BUILT_IN["standard"]) -> Record:
    """The standard ruleset with these changes. Raises `InputError`, listing all that is wrong.

    An earlier version of the rules passes the `standard` that it had.
    """
    problems = Problems("ruleset", "bad-ruleset")
    whole: Record = _RULESET.check(values, problems, default=_parsed(standard))
    problems.raise_any()
    return whole
