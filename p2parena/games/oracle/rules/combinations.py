"""Rule 13: which cards make which combination, and what it is worth in a block."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from p2parena.games.oracle.rules.cards import Card
from p2parena.games.oracle.types import Combination

Cards: TypeAlias = tuple[Card, ...]
Groups: TypeAlias = dict[int, list[Card]]


class Kind(NamedTuple):
    """A kind of combination, as the rulebook describes it: its cards, and which gives its value."""

    cards: str
    value: str


KINDS: dict[Combination, Kind] = {
    "solo": Kind("one card", "the card"),
    "twins": Kind("two of a value", "that value"),
    "surge": Kind("three of an element", "highest card"),
    "triplets": Kind("three of a value", "that value"),
    "run": Kind("five values in a row", "highest card"),
    "house": Kind("triplets and twins", "the triplets"),
    "power": Kind("five of an element", "highest card"),
    "quads": Kind("four of a value", "that value"),
    "super": Kind("five in a row of one element", "highest card"),
}


def value(cards: Cards) -> int:
    """What a combination is worth in a block. `find` puts last the card that gives it."""
    worth, _, _ = cards[-1]
    return worth


def find(cards: Sequence[Card]) -> dict[Combination, list[Cards]]:
    """Every combination among `cards`, which must be sorted. The strongest kind comes first."""
    values: Groups = {}
    elements: Groups = {}
    for card in cards:
        worth, element, _ = card
        values.setdefault(worth, []).append(card)
        elements.setdefault(element, []).append(card)
    # A kind is not looked for when the cards lack a smaller one that it contains.
    twins = _alike(values, 2) if len(values) < len(cards) else []
    triplets = _alike(values, 3) if twins else []
    surges = _alike(elements, 3)
    powers = _alike(elements, 5) if surges else []
    runs = _runs(values) if len(values) >= 5 else []
    return {
        "super": [five for five in powers if five in runs] if powers else [],
        "quads": _alike(values, 4) if triplets else [],
        "power": powers,
        "house": _houses(triplets, twins) if triplets else [],
        "run": runs,
        "triplets": triplets,
        "surge": surges,
        "twins": twins,
        "solo": [(card,) for card in cards],
    }


def find_kind(cards: Sequence[Card], kind: Combination) -> list[Cards]:
    """The combinations of one kind among `cards`, which must be sorted."""
    # Most attacks are solos, and those need no search.
    if kind == "solo":
        return [(card,) for card in cards]
    return find(cards)[kind]


def _houses(triplets: list[Cards], twins: list[Cards]) -> list[Cards]:
    return [two + three for three in triplets for two in twins if value(two) != value(three)]


def _alike(groups: Groups, size: int) -> list[Cards]:
    found: list[Cards] = []
    for group in groups.values():
        if len(group) >= size:
            found += combinations(group, size)
    return found


def _runs(values: Groups) -> list[Cards]:
    found: list[Cards] = []
    for low in values:
        if low + 4 in values and low + 3 in values and low + 2 in values and low + 1 in values:
            found += product(*(values[low + step] for step in range(5)))
    return found
