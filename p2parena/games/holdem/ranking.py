"""Which poker hand beats which."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

from p2parena.engine import playing_cards as cards

ACE = 14
RANK_NAMES = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)


class Kind(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR = 7
    STRAIGHT_FLUSH = 8


class Strength(NamedTuple):
    """The greater of two strengths wins."""

    kind: Kind
    ranks: list[int]
    """Those that break a tie, the weightiest first."""


def strength(faces: Sequence[str]) -> Strength:
    """That of the best five among five to seven cards."""
    ranks, suits = list(map(cards.rank, faces)), list(map(cards.suit, faces))
    for suit in cards.SUITS:
        # Seven cards with a flush in them have no room for a full house or four of a kind.
        if suits.count(suit) >= 5:
            suited = sorted(
                (rank for rank, each in zip(ranks, suits, strict=True) if each == suit), reverse=True
            )
            top = _straight_top(suited)
            return Strength(Kind.STRAIGHT_FLUSH, [top]) if top else Strength(Kind.FLUSH, suited[:5])
    high_first = sorted(set(ranks), reverse=True)
    if top := _straight_top(high_first):
        return Strength(Kind.STRAIGHT, [top])
    first, second, *_ = sorted(high_first, key=ranks.count, reverse=True)

    def with_kickers(kind: Kind, made: list[int], count: int) -> Strength:
        return Strength(kind, made + [rank for rank in high_first if rank not in made][:count])

    match ranks.count(first), ranks.count(second):
        case 4, _:
            return with_kickers(Kind.FOUR, [first], 1)
        case 3, 2 | 3:
            return Strength(Kind.FULL_HOUSE, [first, second])
        case 3, _:
            return with_kickers(Kind.THREE, [first], 2)
        case 2, 2:
            return with_kickers(Kind.TWO_PAIR, [first, second], 1)
        case 2, _:
            return with_kickers(Kind.PAIR, [first], 3)
    return Strength(Kind.HIGH_CARD, high_first[:5])


def _straight_top(high_first: Collection[int]) -> int | None:
    ranks = [*high_first, 1] if ACE in high_first else list(high_first)
    return next((top for top, fifth in zip(ranks, ranks[4:], strict=False) if top - fifth == 4), None)


def describe(hand: Strength) -> str:
    names = [RANK_NAMES[rank - 2] for rank in hand.ranks]
    plurals = ["sixes" if name == "six" else f"{name}s" for name in names]
    return {
        Kind.HIGH_CARD: "{top} high",
        Kind.PAIR: "a pair of {0}",
        Kind.TWO_PAIR: "two pair, {0} and {1}",
        Kind.THREE: "three {0}",
        Kind.STRAIGHT: "a straight to the {top}",
        Kind.FLUSH: "a flush, {top} high",
        Kind.FULL_HOUSE: "a full house, {0} over {1}",
        Kind.FOUR: "four {0}",
        Kind.STRAIGHT_FLUSH: "a straight flush to the {top}",
    }[hand.kind].format(*plurals, top=names[0])
