"""Checks of decoded values by exact type, because `True == 1` in Python."""

from collections.abc import Callable
from operator import call
from typing import Any, TypeAlias

from p2parena.wire.limits import MAX_ARRAY_LENGTH, MAX_COUNTER, MAX_DATA_DEPTH, MAX_SEATS

Shape: TypeAlias = Callable[[Any], bool]

LIST_TAG, RECORD_TAG = 0, 1


def integer(low: int, high: int) -> Shape:
    return lambda value: type(value) is int and low <= value <= high


def blob(size: int) -> Shape:
    return lambda value: type(value) is bytes and len(value) == size


def blob_up_to(size: int) -> Shape:
    return lambda value: type(value) is bytes and len(value) <= size


def text(characters: int) -> Shape:
    return lambda value: type(value) is str and len(value) <= characters


def boolean(value: Any) -> bool:
    return type(value) is bool


def literal(wanted: str) -> Shape:
    return lambda value: type(value) is str and value == wanted


def one_of(*allowed: str) -> Shape:
    return lambda value: type(value) is str and value in allowed


def optional(shape: Shape) -> Shape:
    return lambda value: value is None or shape(value)


def either(one: Shape, other: Shape) -> Shape:
    return lambda value: one(value) or other(value)


def row(*fields: Shape) -> Shape:
    def check(value: Any) -> bool:
        return type(value) is tuple and len(value) == len(fields) and all(map(call, fields, value))

    return check


def rows(item: Shape, most: int = MAX_ARRAY_LENGTH) -> Shape:
    return lambda value: type(value) is tuple and len(value) <= most and all(map(item, value))


def tagged(kinds: dict[str, tuple[Shape, ...]]) -> Shape:
    """An array whose first item is text that says what the rest must be."""
    shapes = {kind: row(literal(kind), *fields) for kind, fields in kinds.items()}

    def check(value: Any) -> bool:
        if type(value) is not tuple or not value or type(value[0]) is not str:
            return False
        return value[0] in shapes and shapes[value[0]](value)

    return check


def data(value: Any, depth: int = MAX_DATA_DEPTH) -> bool:
    """A game's data as `flatten` writes it."""
    if type(value) is not tuple:
        return value is None or type(value) in (bool, int, str)
    if depth == 0 or not value or type(value[0]) is not int or value[0] not in (LIST_TAG, RECORD_TAG):
        return False
    if value[0] == RECORD_TAG:
        keys = value[1::2]
        if len(value) % 2 == 0 or any(type(key) is not str for key in keys) or not ascending(keys):
            return False
    return all(data(item, depth - 1) for item in value[1:])


def ascending(values: tuple[Any, ...]) -> bool:
    return all(values[index - 1] < values[index] for index in range(1, len(values)))


HASH = blob(32)
SIGNATURE = blob(64)
COUNTER = integer(0, MAX_COUNTER)
SEAT = integer(0, MAX_SEATS - 1)
_SEAT_LIST = rows(SEAT, MAX_SEATS)


def seats(value: Any) -> bool:
    return _SEAT_LIST(value) and ascending(value)
