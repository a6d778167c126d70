"""How a table's ruleset differs from the standard one, in sentences that a guest reads before sitting down.

The ruleset comes from the host, who is not trusted, so every sentence is plain text of a bounded length.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeGuard

from p2parena.engine.game import Game
from p2parena.engine.match import same
from p2parena.engine.requests import Record
from p2parena.engine.text import plain_text

MAX_CHANGES = 40
"""Sentences in all, counting the one that says how many more there are."""
MAX_CHANGE_PART = 100
"""Characters of each name, key path or value in a sentence."""

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_ABSENT = object()


@dataclass(frozen=True)
class _Spot:
    """A place in a ruleset. `owner` is the name of the card, or other named table, that it is part of."""

    path: str = ""
    depth: int = 0
    owner: str = ""

    def at(self, step: str) -> "_Spot":
        return replace(self, path=(self.path + step).removeprefix("."), depth=self.depth + 1)

    def says(self, words: str) -> str:
        owner = f"{_short(self.owner)}: " if self.owner else ""
        return f"{owner}{_short(self.path)} {words}."


def ruleset_changes(game: Game, ruleset: Record) -> tuple[str, ...]:
    """Empty exactly when the whole `ruleset` is the standard one of this version of the game."""
    try:
        standard = game.ruleset()
    except Exception:
        # A plug-in's own code runs here, and its fault must not close the lobby.
        return ("This game has no standard ruleset to compare with.",)
    # Settings such as start.life come first, so that many changes to cards cannot push them off the list.
    changes = sorted(_compare(_Spot(), standard, ruleset), key=lambda change: change[0].depth > 2)
    shown = changes if len(changes) <= MAX_CHANGES else changes[: MAX_CHANGES - 1]
    sentences = [spot.says(words) for spot, words in shown]
    if len(shown) < len(changes):
        sentences.append(f"There are {len(changes) - len(shown)} more changes.")
    return tuple(sentences)


def _compare(spot: _Spot, old: object, new: object) -> Iterator[tuple[_Spot, str]]:
    if same(old, new):
        return
    if old is _ABSENT:
        yield spot, f"is added: {_written(new)}"
    elif new is _ABSENT:
        yield spot, f"is removed (it was {_written(old)})"
    elif isinstance(old, dict) and isinstance(new, dict):
        if spot.depth and not spot.owner and isinstance(old.get("name"), str):
            spot = replace(spot, owner=old["name"])
        for key in old | new:
            yield from _compare(spot.at(f".{_key(key)}"), old.get(key, _ABSENT), new.get(key, _ABSENT))
    elif _is_list(old) and _is_list(new):
        yield from _compare_lists(spot, old, new)
    elif _written(old) == _written(new):
        yield spot, f"is changed near its end: {_written(new)}"
    else:
        yield spot, f"is {_written(new)}, not {_written(old)}"


def _compare_lists(spot: _Spot, old: list[object], new: list[object]) -> Iterator[tuple[_Spot, str]]:
    """Named tables are matched by name, so that taking one card out does not change all that follow it."""
    old_named, new_named = _by_name(old), _by_name(new)
    if old_named is not None and new_named is not None:
        for name in old_named | new_named:
            before, after = old_named.get(name, _ABSENT), new_named.get(name, _ABSENT)
            for inner, words in _compare(spot.at(f"[{_quoted(name)}]"), before, after):
                yield replace(inner, owner=spot.owner), words
        if [name for name in old_named if name in new_named] != [n for n in new_named if n in old_named]:
            yield spot, "is in another order"
    elif _is_short_and_flat(old) and _is_short_and_flat(new):
        yield spot, f"is {_written(new)}, not {_written(old)}"
    else:
        for index in range(max(len(old), len(new))):
            before, after = (items[index] if index < len(items) else _ABSENT for items in (old, new))
            yield from _compare(spot.at(f"[{index + 1}]"), before, after)


def _is_list(value: object) -> TypeGuard[list[object]]:
    return isinstance(value, list | tuple)


def _is_short_and_flat(items: list[object]) -> bool:
    return not any(isinstance(item, dict) for item in items) and len(_in_full(items)) <= MAX_CHANGE_PART


def _by_name(items: list[object]) -> dict[str, object] | None:
    """None unless every item is a table with a name of its own."""
    named: dict[str, object] = {
        item["name"]: item for item in items if isinstance(item, dict) and isinstance(item.get("name"), str)
    }
    return named if len(named) == len(items) else None


def _short(text: str) -> str:
    return plain_text(text if len(text) <= MAX_CHANGE_PART else f"{text[: MAX_CHANGE_PART - 3]}...")


def _quoted(text: str) -> str:
    return json.dumps(text[:MAX_CHANGE_PART], ensure_ascii=False)


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _quoted(key)


def _written(value: object) -> str:
    return _short(_in_full(value))


def _in_full(value: object) -> str:
    """Much as a ruleset file has it. A table's name and type come first, in case the rest is cut off."""
    if isinstance(value, dict):
        keys = sorted(value, key=lambda key: (key != "name", key != "type", key))
        return "{" + ", ".join(f"{_key(key)} = {_in_full(value[key])}" for key in keys) + "}"
    if _is_list(value):
        return "[" + ", ".join(map(_in_full, value)) + "]"
    if isinstance(value, str):
        return _quoted(value)
    return "nothing" if value is None else str(value).lower()
