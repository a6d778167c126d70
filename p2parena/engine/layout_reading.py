"""Holds a game's layout to its format and its limits, so that no front end has to."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from p2parena.engine.layout import Colour, Layout, area, card, counter, die, grid, pile, row, text
from p2parena.engine.requests import Record
from p2parena.engine.text import plain_text

MAX_LAYOUT_AREAS = 64
MAX_LAYOUT_PARTS = 256
MAX_LAYOUT_ITEMS = 2000
MAX_LAYOUT_GRID_SIDE = 26
MAX_LAYOUT_FACE = 12
MAX_LAYOUT_TEXT = 200
MAX_LAYOUT_DIGITS = 15
MAX_LAYOUT_MOVE_VALUES = 32

_COLOURS: tuple[Colour, ...] = get_args(Colour)


class LayoutFault(ValueError):
    """Says where in a layout the fault lies, and what belongs there."""


def read_layout(value: object, seats: int, *, strict: bool = False) -> Layout:
    """A copy with only the known keys, and with plain text. Raises `LayoutFault`.

    Unless it is `strict`, text that is too long is cut, and an unknown colour becomes "plain".
    """
    reader = _Reader(seats, strict)
    areas = _list(value, "layout", MAX_LAYOUT_AREAS)
    return [reader.area(each, f"layout[{at}]") for at, each in enumerate(areas)]


def drawable(describe: Callable[[], object], seats: int) -> Layout | None:
    """What front ends are given. A game whose layout is faulty goes on as one that has none."""
    try:
        layout = describe()
        return None if layout is None else read_layout(layout, seats)
    except Exception:
        # A picture is never worth a table. `check_game` tells the author what went wrong.
        return None


def _fault(where: str, wanted: str, value: object) -> LayoutFault:
    return LayoutFault(f"{where} must be {wanted}, not {value!r:.60}")


def _list(value: object, where: str, most: int) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise _fault(where, "a list", value)
    if len(value) > most:
        raise LayoutFault(f"{where} has {len(value)} entries, over the limit of {most}")
    return value


def _of_kind(value: object, where: str, *kinds: str) -> Record:
    if not isinstance(value, dict) or value.get("kind") not in kinds:
        raise _fault(where, f"a {', '.join(kinds[:-1])} or {kinds[-1]}", value)
    return value


def _whole(value: object, where: str) -> int:
    if type(value) is not int or abs(value) >= 10**MAX_LAYOUT_DIGITS:
        raise _fault(where, f"a whole number of up to {MAX_LAYOUT_DIGITS} digits", value)
    return value


def _move(move: object, where: str) -> Record | None:
    """Its text is left as it is, because it is compared with options and never shown."""
    values = 0

    def copy(value: object) -> Any:
        nonlocal values
        values += 1
        if values > MAX_LAYOUT_MOVE_VALUES:
            raise LayoutFault(f"{where} is over the limit of {MAX_LAYOUT_MOVE_VALUES} values")
        if isinstance(value, list | tuple):
            return [copy(each) for each in value]
        if isinstance(value, dict):
            return {word(key): copy(each) for key, each in value.items()}
        if type(value) is int:
            return _whole(value, f"a number in {where}")
        return value if value is None or type(value) is bool else word(value)

    def word(value: object) -> str:
        if type(value) is not str or len(value) > MAX_LAYOUT_TEXT:
            raise _fault(where, f"plain data, with text keys and no text over {MAX_LAYOUT_TEXT} long", value)
        return value

    if move is not None and not isinstance(move, dict):
        raise _fault(where, "a dict or None", move)
    # An empty one would match every option, and so pick nothing.
    return copy(move) or None


class _Reader:
    """Counts parts and items over one whole layout."""

    def __init__(self, seats: int, strict: bool) -> None:
        self._seats = seats
        self._strict = strict
        self._parts = self._items = 0

    def area(self, given: object, where: str) -> Record:
        if not isinstance(given, dict) or "parts" not in given:
            raise _fault(where, "an area", given)
        seat, active = given.get("seat"), given.get("active", False)
        if seat is not None and (type(seat) is not int or not 0 <= seat < self._seats):
            raise _fault(f"{where}.seat", f"None or a seat from 0 to {self._seats - 1}", seat)
        if type(active) is not bool and self._strict:
            raise _fault(f"{where}.active", "True or False", active)
        parts = _list(given["parts"], f"{where}.parts", MAX_LAYOUT_PARTS)
        read = [self._part(each, f"{where}.parts[{at}]") for at, each in enumerate(parts)]
        return area(read, seat=seat, title=self._text(given, "title", where), active=bool(active))

    def _part(self, value: object, where: str) -> Record:
        self._parts += 1
        if self._parts > MAX_LAYOUT_PARTS:
            raise LayoutFault(f"{where} is past the limit of {MAX_LAYOUT_PARTS} rows, piles and grids")
        given = _of_kind(value, where, "row", "pile", "grid")
        title = self._text(given, "title", where)
        if given["kind"] == "row":
            return row(self._row(given.get("items"), f"{where}.items", MAX_LAYOUT_ITEMS), title=title)
        if given["kind"] == "pile":
            count, top = _whole(given.get("count"), f"{where}.count"), given.get("top")
            if count < 0:
                raise _fault(f"{where}.count", "0 or more", count)
            return pile(count, None if top is None else self._item(top, f"{where}.top"), title=title)
        lines = _list(given.get("rows"), f"{where}.rows", MAX_LAYOUT_GRID_SIDE)
        rows = [self._row(each, f"{where}.rows[{at}]", MAX_LAYOUT_GRID_SIDE) for at, each in enumerate(lines)]
        lengths = sorted(set(map(len, rows)))
        if len(lengths) != 1 or lengths == [0]:
            raise LayoutFault(f"{where}.rows must all have one length, of 1 or more, not {lengths}")
        return grid(rows, title=title)

    def _row(self, value: object, where: str, most: int) -> list[Record]:
        return [self._item(each, f"{where}[{at}]") for at, each in enumerate(_list(value, where, most))]

    def _item(self, value: object, where: str) -> Record:
        self._items += 1
        if self._items > MAX_LAYOUT_ITEMS:
            raise LayoutFault(f"{where} is past the limit of {MAX_LAYOUT_ITEMS} items")
        given = _of_kind(value, where, "card", "die", "counter", "text")
        colour, move = self._colour(given, where), _move(given.get("move"), f"{where}.move")
        match given["kind"]:
            case "card":
                is_up = given.get("face") is not None
                face = self._text(given, "face", where, MAX_LAYOUT_FACE) if is_up else None
                return card(face, note=self._text(given, "note", where), colour=colour, move=move)
            case "die":
                shown = None if given.get("value") is None else _whole(given["value"], f"{where}.value")
                return die(shown, colour=colour, move=move)
            case "counter":
                number = _whole(given.get("value"), f"{where}.value")
                return counter(self._text(given, "label", where), number, colour=colour, move=move)
        return text(self._text(given, "text", where), colour=colour, move=move)

    def _text(self, given: Record, key: str, where: str, most: int = MAX_LAYOUT_TEXT) -> str:
        value = given.get(key, "")
        if not isinstance(value, str):
            raise _fault(f"{where}.{key}", "text", value)
        if len(value) <= most:
            return plain_text(value)
        if self._strict:
            raise LayoutFault(f"{where}.{key} has {len(value)} characters, over the limit of {most}")
        return f"{plain_text(value[: most - 2])}.."

    def _colour(self, given: Record, where: str) -> Colour:
        value = given.get("colour", "plain")
        if self._strict and value not in _COLOURS:
            raise _fault(f"{where}.colour", f"one of {', '.join(_COLOURS)}", value)
        return next((colour for colour in _COLOURS if colour == value), "plain")
