"""A game's public inputs. The rules hold no secrets, so running them on these again makes a copy."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from p2parena.engine.requests import Handle, Record


class Reply(NamedTuple):
    """What the table learns from one seat's answer to `Ask` or `Show`."""

    move: Record
    opened: Mapping[Handle, Any]
    seal_count: int = 0


Replies: TypeAlias = list[tuple[int, Record, Mapping[Handle, Any], int]]
"""Each seat that answered, in order, with the fields of its `Reply`."""

Step: TypeAlias = (
    tuple[Literal["answer"], Replies]
    | tuple[Literal["roll"], tuple[int, ...]]
    | tuple[Literal["finish"], tuple[str, ...]]
    | tuple[Literal["leave"], tuple[int, ...]]
)
"""What a dealer told a match. Plain tuples, because every game notes all of its steps."""

_NESTED = frozenset({dict, list})


def copied(value: Any) -> Any:
    """A copy of a move's lists and dicts, which the rules are free to keep and change."""
    if type(value) is dict:
        copy = value.copy()
        for key, item in value.items():
            if type(item) in _NESTED:
                copy[key] = copied(item)
        return copy
    if type(value) is list:
        for item in value:
            if type(item) in _NESTED:
                return list(map(copied, value))
        return value.copy()
    return value
