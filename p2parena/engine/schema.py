"""Checks untrusted data, such as a ruleset, against a bounded shape, and reports all faults at once."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from p2parena.engine.requests import Record
from p2parena.engine.text import SPACES, is_plain, plain_text
from p2parena.errors import InputError

MAX_PROBLEMS = 30
"""How many problems one message lists. The rest are counted."""
MAX_QUOTED = 40
"""How many characters of a wrong value a message repeats."""

_MISSING: Any = object()
_TYPE_NAMES = {
    dict: "a table",
    list: "a list",
    tuple: "a list",
    float: "a decimal number",
    type(None): "nothing",
}


def quote(value: Any) -> str:
    """Any value in a few safe words."""
    if type(value) is str:
        return f'"{plain_text(value[:MAX_QUOTED])}{"..." if len(value) > MAX_QUOTED else ""}"'
    if type(value) is bool:
        return str(value).lower()
    if type(value) is int:
        return str(value) if value.bit_length() <= 64 else "a huge number"
    return _TYPE_NAMES.get(type(value), f"a value of type {type(value).__name__}")


def nearest(word: str, valid: Iterable[str]) -> str | None:
    """The valid word that is most like `word`, however little."""
    matches = get_close_matches(word[: 2 * MAX_QUOTED].lower(), list(valid), n=1, cutoff=0)
    return matches[0] if matches else None


class Problems:
    """Collects what is wrong with one input. `what` names the input, and `code` is that of the error."""

    def __init__(self, what: str, code: str) -> None:
        self._what = what
        self._code = code
        self._lines: list[str] = []
        self._count = 0

    @property
    def found(self) -> bool:
        return self._count > 0

    @property
    def full(self) -> bool:
        """Whether further problems are only counted, so that costly hints can be skipped."""
        return self._count >= MAX_PROBLEMS

    def add(self, where: str, cause: str) -> None:
        if not self.full:
            self._lines.append(f"{where}: {cause}" if where else cause)
        self._count += 1

    def raise_any(self) -> None:
        """Raises one `InputError` that lists the problems, if there are any."""
        if not self._count:
            return
        problems = "1 problem" if self._count == 1 else f"{self._count} problems"
        lines = [f"The {self._what} has {problems}:", *self._lines]
        if self._count > MAX_PROBLEMS:
            lines.append(f"and {self._count - MAX_PROBLEMS} more")
        raise InputError("\n  ".join(lines), self._code)


class Shape(ABC):
    """What one value of a ruleset or a deck may be. A shape of your own defines `expected` and `fits`."""

    @property
    @abstractmethod
    def expected(self) -> str:
        """What fits, in words that follow "must be"."""

    @abstractmethod
    def fits(self, value: Any) -> bool:
        """Whether the value itself is right, leaving aside what it contains."""

    def check(self, value: Any, problems: Problems, path: str = "", default: Any = _MISSING) -> Any:
        """A copy of `value`, with omitted keys taken from `default`. Use it only if no problem was added."""
        if self.fits(value):
            return self._contents(value, problems, path, default)
        problems.add(path, f"must be {self.expected}, not {quote(value)}{self._hint(value)}")
        return None

    def _contents(self, value: Any, problems: Problems, path: str, default: Any) -> Any:
        return copy(value)

    def _hint(self, value: Any) -> str:
        return ""


@dataclass(frozen=True)
class Whole(Shape):
    """An integer between two bounds, both included."""

    least: int
    most: int

    @property
    def expected(self) -> str:
        return (
            str(self.least) if self.least == self.most else f"a whole number from {self.least} to {self.most}"
        )

    def fits(self, value: Any) -> bool:
        return type(value) is int and self.least <= value <= self.most


@dataclass(frozen=True)
class Flag(Shape):
    """A switch."""

    @property
    def expected(self) -> str:
        return "true or false"

    def fits(self, value: Any) -> bool:
        return type(value) is bool


@dataclass(frozen=True)
class Text(Shape):
    """One line that is safe to print and not blank."""

    longest: int

    @property
    def expected(self) -> str:
        return f"plain text of 1 to {self.longest} characters"

    def fits(self, value: Any) -> bool:
        if type(value) is not str or len(value) > self.longest:
            return False
        return bool(value.strip(SPACES)) and is_plain(value)


@dataclass(frozen=True)
class OneOf(Shape):
    """One of some fixed words. `what` names them all in a message."""

    words: tuple[str, ...]
    what: str

    @property
    def expected(self) -> str:
        return self.what

    def fits(self, value: Any) -> bool:
        return type(value) is str and value in self.words

    def _hint(self, value: Any) -> str:
        return f' (nearest: "{nearest(value, self.words)}")' if type(value) is str else ""


@dataclass(frozen=True)
class ListOf(Shape):
    """A list of values of one shape. It replaces its default whole."""

    item: Shape
    longest: int

    @property
    def expected(self) -> str:
        return f"a list of at most {self.longest} items"

    def fits(self, value: Any) -> bool:
        return type(value) in (list, tuple) and len(value) <= self.longest

    def _contents(self, value: Any, problems: Problems, path: str, default: Any) -> Any:
        return [
            self.item.check(item, problems, f"{path} item {n}".strip()) for n, item in enumerate(value, 1)
        ]


@dataclass(frozen=True)
class Keys(Shape):
    """A table with these keys and no others, which comes out in this order.

    Omitted keys come from the default. A `sparse` table may lack keys, and so replaces its default whole.
    """

    shapes: Mapping[str, Shape]
    sparse: bool = False

    @property
    def expected(self) -> str:
        return "a table of keys"

    def fits(self, value: Any) -> bool:
        return type(value) is dict

    def _contents(self, value: Any, problems: Problems, path: str, default: Any) -> Any:
        for key in value:
            if key not in self.shapes:
                near = nearest(key, self.shapes) if type(key) is str and not problems.full else None
                problems.add(path, f"unknown key {quote(key)}" + (f' (nearest: "{near}")' if near else ""))
        defaults = {} if self.sparse or default is _MISSING else default
        checked = {}
        for key, shape in self.shapes.items():
            fallback = defaults.get(key, _MISSING)
            given = value.get(key, fallback)
            where = f"{path}.{key}" if path else key
            if given is not _MISSING:
                checked[key] = shape.check(given, problems, where, fallback)
            elif not self.sparse:
                problems.add(where, "is missing")
        return checked


@dataclass(frozen=True)
class TableOf(Shape):
    """A table whose keys its author chooses. It comes out sorted, and replaces its default whole."""

    key: Shape
    item: Shape
    longest: int

    @property
    def expected(self) -> str:
        return f"a table of at most {self.longest} keys"

    def fits(self, value: Any) -> bool:
        return type(value) is dict and len(value) <= self.longest

    def _contents(self, value: Any, problems: Problems, path: str, default: Any) -> Any:
        keys = [key for key in value if self.key.check(key, problems, f"{path} key".strip()) is not None]
        return {
            key: self.item.check(value[key], problems, f"{path}.{key}".lstrip(".")) for key in sorted(keys)
        }


def bounded_ruleset(standard: str, bounds: Mapping[str, Any]) -> Callable[[Record], Record]:
    """A `Game.check_ruleset` that takes omitted keys from the TOML text `standard`.

    Each key's bound is a `range`, `bool`, a tuple of words, or a dict of bounds for a table.
    """
    shape, defaults = _shape_of(bounds), tomllib.loads(standard)

    def check_ruleset(values: Record) -> Record:
        problems = Problems("ruleset", "bad-ruleset")
        whole: Record = shape.check(values, problems, default=defaults)
        problems.raise_any()
        return whole

    return check_ruleset


def _shape_of(bound: Any) -> Shape:
    if bound is bool:
        return Flag()
    if isinstance(bound, range) and bound and bound.step == 1:
        return Whole(bound[0], bound[-1])
    if isinstance(bound, tuple) and bound and all(type(word) is str for word in bound):
        return OneOf(bound, " or ".join(map(quote, bound)))
    if isinstance(bound, Mapping):
        return Keys({key: _shape_of(each) for key, each in bound.items()})
    raise TypeError(f"a bound is a range with no step, bool, a tuple of words or a dict, not {bound!r}")
