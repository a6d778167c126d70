"""The ruleset: its bounds, the built-in files, and the typed form that the rules read."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from p2parena.engine import (
    CardName,
    Flag,
    Keys,
    Problems,
    Record,
    Shape,
    Whole,
)
from p2parena.games.oracle.cards import COUNTERPART, HAND_SIZE, STANDARD_FACES
from p2parena.games.oracle.combinations import KINDS

BUILT_IN = {
    name: (files(__package__) / "rulesets" / f"{name}.toml").read_text(encoding="utf-8")
    for name in ("standard", "tournament")
}

# The order here is the order in which a spell's effects happen.
_EITHER_SIDE = {"heal": 20, "shield": 20, "burn": 20, "steal": 5, "discard": 5, "mill": 10, "expose": 1}
ATTACK_EFFECTS = {"damage": 20, "pierce": 20, **_EITHER_SIDE}
BLOCK_EFFECTS = {"reflect": 20, **_EITHER_SIDE}


def _effects(limits: Mapping[str, int]) -> Keys:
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
def _standard() -> Record:
    return tomllib.loads(BUILT_IN["standard"])


def check_ruleset(values: Any) -> Record:
    """The standard ruleset with these changes. Raises `InputError`, listing all that is wrong."""
    problems = Problems("ruleset", "bad-ruleset")
    whole: Record = _RULESET.check(values, problems, default=_standard())
    problems.raise_any()
    return whole


class Spell(NamedTuple):
    name: str
    attack: Mapping[str, int]
    """Amounts by effect, for an unblocked attack. Only `pierce` works when it is blocked."""
    block: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Ruleset:
    life: int
    oinks: int
    shield: int
    shield_players: int
    has_oracle: bool
    several_purchases: bool
    discard_limit: int
    limit_throws: bool
    bar_size: int
    fetch: bool
    deck_out_cost: int
    tournament: bool
    budget: int
    damage: Mapping[str, int]
    spells: Mapping[str, Spell]
    """By special face."""

    @classmethod
    def of(cls, checked: Record) -> "Ruleset":
        return cls(
            **checked["start"],
            **checked["turn"],
            has_oracle=checked["oracle"]["enabled"],
            several_purchases=checked["oracle"]["several_purchases"],
            bar_size=checked["bar"]["size"],
            fetch=checked["bar"]["fetch"],
            deck_out_cost=checked["deck_out"]["cost"],
            tournament=checked["tournament"]["enabled"],
            budget=checked["tournament"]["budget"],
            damage=checked["damage"],
            spells={face: Spell(**checked["spells"][plain]) for face, plain in COUNTERPART.items()},
        )
