"""A checked ruleset, in the typed form that the rules read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from p2parena.engine import Record
from p2parena.games.oracle.rules.cards import COUNTERPART
from p2parena.games.oracle.types import Combination, Effect


class Spell(NamedTuple):
    """What one special card does."""

    name: str
    attack: Mapping[Effect, int]
    """Amounts by effect, for an unblocked attack. Only `pierce` works when it is blocked."""
    block: Mapping[Effect, int]


@dataclass(frozen=True, slots=True)
class Ruleset:
    """The numbers, switches and spells of one table. `files/rulesets/standard.toml` explains each."""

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
    damage: Mapping[Combination, int]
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
