"""A turn's attacks, planned together: which of them can all be made, and how likely they are to land."""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from p2parena.engine import Handle
from p2parena.games.oracle.rules.cards import HAND_SIZE, STANDARD_FACES
from p2parena.games.oracle.types import Combination


@cache
def hit_chance(kind: Combination, value: int) -> float:
    """Roughly, the chance that five unknown cards hold no block."""
    match kind:
        case "solo":
            return max(comb(4 * (value - 1), HAND_SIZE) / comb(len(STANDARD_FACES), HAND_SIZE), 0.05)
        case "twins":
            return 0.92 ** (10 - value)
        case "surge":
            return 1 - 0.33 * (1 - comb(value - 1, 3) / comb(9, 3))
    return 0.97


class Strike(NamedTuple):
    """An attack with one combination, whoever its target."""

    cards: frozenset[Handle]
    chance: float
    """That it is not blocked."""
    damage: int
    pierce: int
    gain: float
    """What it is expected to be worth, in points of life."""
    options: dict[int, int]
    """The index of its option, by target."""


class Plan(NamedTuple):
    """Strikes that share no card."""

    strikes: tuple[Strike, ...] = ()
    cards: frozenset[Handle] = frozenset()
    gain: float = 0
    reach: int = 0
    """The most damage that it can deal."""


def all_plans(strikes: Sequence[Strike]) -> list[Plan]:
    """Every way to make one or more of these strikes."""
    plans = [Plan()]
    for strike in strikes:
        most = max(strike.damage, strike.pierce)
        plans += [
            Plan((*earlier, strike), used | strike.cards, gain + strike.gain, reach + most)
            for earlier, used, gain, reach in plans
            if used.isdisjoint(strike.cards)
        ]
    return plans[1:]


def kill_chance(plan: Sequence[Strike], needed: int) -> float:
    """The chance that these strikes deal at least `needed` damage."""
    if needed <= 0:
        return 1
    if sum(max(strike.damage, strike.pierce) for strike in plan) < needed:
        return 0
    strike, rest = plan[0], plan[1:]
    hit, blocked = kill_chance(rest, needed - strike.damage), kill_chance(rest, needed - strike.pierce)
    return strike.chance * hit + (1 - strike.chance) * blocked
