"""Which options an item of a layout stands for."""

from typing import Any

from p2parena.engine.match import same
from p2parena.engine.requests import Record


def item_matches(item: Record, move: Record) -> bool:
    """Whether picking this item of a layout keeps the option that has this `move`."""
    tie = item.get("move")
    if not tie:
        return False
    return all(key in move and _holds(move[key], wanted) for key, wanted in tie.items())


def _holds(value: Any, wanted: Any) -> bool:
    if same(value, wanted):
        return True
    return isinstance(value, list | tuple) and any(same(each, wanted) for each in value)
