"""Rule 13: which cards make which combination, and what it is worth in a block."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from p2parena.games.oracle.cards import Card

Cards: TypeAlias = tuple[Card, ...]
Groups: TypeAlias = dict[int, list[Card]]


class Combination(NamedTuple):
    kind: str
    value: int
    cards: Cards


class Kind(NamedTuple):
    cards: str
    value: str
    find: Callable[[Groups, Groups], Iterator[Cards]]
    """From the cards grouped by value and by element. The last card of each find gives its value."""


def _alike(groups: Groups, size: int) -> Iterator[Cards]:
    for group in groups.values():
        if len(group) >= size:
            yield from combinations(group, size)


def _runs(values: Groups, elements: Groups) -> Iterator[Cards]:
    for low in values:
        if low + 4 in values and low + 3 in values and low + 2 in values and low + 1 in values:
            yield from product(*(values[low + step] for step in range(5)))


def _houses(values: Groups, elements: Groups) -> Iterator[Cards]:
    for triplets in _alike(values, 3):
        yield from (twins + triplets for twins in _alike(values, 2) if twins[0].value != triplets[0].value)


def _supers(values: Groups, elements: Groups) -> Iterator[Cards]:
    return (cards for cards in _alike(elements, 5) if cards[-1].value - cards[0].value == 4)


KINDS = {
    "solo": Kind("one card", "the card", lambda values, _: _alike(values, 1)),
    "twins": Kind("two of a value", "that value", lambda values, _: _alike(values, 2)),
    "surge": Kind("three of an element", "highest card", lambda _, elements: _alike(elements, 3)),
    "triplets": Kind("three of a value", "that value", lambda values, _: _alike(values, 3)),
    "run": Kind("five values in a row", "highest card", _runs),
    "house": Kind("triplets and twins", "the triplets", _houses),
    "power": Kind("five of an element", "highest card", lambda _, elements: _alike(elements, 5)),
    "quads": Kind("four of a value", "that value", lambda values, _: _alike(values, 4)),
    "super": Kind("five in a row of one element", "highest card", _supers),
}


def find(cards: Sequence[Card], kinds: Sequence[str]) -> list[Combination]:
    """Every combination of these kinds among `cards`, which must be sorted."""
    values: Groups = {}
    elements: Groups = {}
    for card in cards:
        values.setdefault(card.value, []).append(card)
        elements.setdefault(card.element, []).append(card)
    return [
        Combination(kind, found[-1].value, found)
        for kind in kinds
        for found in KINDS[kind].find(values, elements)
    ]
