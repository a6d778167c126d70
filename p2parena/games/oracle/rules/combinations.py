"""Rule 13: which cards make which combination, and what it is worth in a block."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from p2parena.games.oracle.rules.cards import Card
from p2parena.games.oracle.types import Combination

Places: TypeAlias = tuple[int, ...]
"""Some cards, by their places in a sorted hand."""
Found: TypeAlias = tuple[tuple[Combination, Places], ...]
Groups: TypeAlias = dict[int, list[int]]

_PATTERNS_KEPT = 1024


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


def value(cards: Sequence[Card], places: Places) -> int:
    """What a combination is worth in a block. `find` puts last the card that gives it."""
    return cards[places[-1]][0]


def find(cards: Sequence[Card]) -> Found:
    """Every combination among `cards`, which must be sorted. The strongest kind comes first."""
    values, elements = [], []
    for worth, element, _ in cards:
        values.append(worth)
        elements.append(element)
    # A pattern has, for each card, the place of the first that is like it. Few occur, so they are cached.
    quads, houses, triplets, weakest = _of_one_value(*map(values.index, values))
    powers, surges = _of_one_element(*map(elements.index, elements))
    if not powers and not _has_run(frozenset(values)):
        return quads + houses + triplets + surges + weakest
    runs = _runs(_groups(values))
    supers = _named("super", [five for _, five in powers if five in runs])
    return supers + quads + powers + houses + _named("run", runs) + triplets + surges + weakest


def matching(cards: Sequence[Card], kind: Combination, least: int) -> list[Places]:
    """The combinations of one kind among `cards`, which must be sorted, that are worth at least so much."""
    # Most attacks are solos, and those need no search.
    found = _solos(len(cards)) if kind == "solo" else find(cards)
    return [places for each, places in found if each == kind and value(cards, places) >= least]


@lru_cache(_PATTERNS_KEPT)
def _of_one_value(*pattern: int) -> tuple[Found, Found, Found, Found]:
    groups = _groups(pattern)
    twins, triplets, quads = _alike(groups, 2), _alike(groups, 3), _alike(groups, 4)
    houses = [two + three for three in triplets for two in twins if pattern[two[0]] != pattern[three[0]]]
    weakest = _named("twins", twins) + _solos(len(pattern))
    return _named("quads", quads), _named("house", houses), _named("triplets", triplets), weakest


@lru_cache(_PATTERNS_KEPT)
def _of_one_element(*pattern: int) -> tuple[Found, Found]:
    groups = _groups(pattern)
    return _named("power", _alike(groups, 5)), _named("surge", _alike(groups, 3))


@cache
def _has_run(values: frozenset[int]) -> bool:
    return any(values.issuperset(range(low, low + 5)) for low in values)


@cache
def _solos(count: int) -> Found:
    return _named("solo", [(place,) for place in range(count)])


def _groups(marks: Sequence[int]) -> Groups:
    groups: Groups = {}
    for place, mark in enumerate(marks):
        groups.setdefault(mark, []).append(place)
    return groups


def _alike(groups: Groups, size: int) -> list[Places]:
    return [places for group in groups.values() for places in combinations(group, size)]


def _runs(values: Groups) -> list[Places]:
    found: list[Places] = []
    for low in values:
        if low + 4 in values and low + 3 in values and low + 2 in values and low + 1 in values:
            found += product(*(values[low + step] for step in range(5)))
    return found


def _named(kind: Combination, found: list[Places]) -> Found:
    return tuple(product([kind], found))
