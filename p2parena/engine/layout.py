"""A table as plain data, which any front end can draw. Each function here builds one part of it.

A layout is a list of areas. An area holds rows, piles and grids, and those hold items.

An item's `move` ties it to options. It matches an option if, for each of its keys, the option's move has the
same value, or a list with that value in it. Picking items narrows the options to those that match them all.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from p2parena.engine.requests import Record

__all__ = ["Colour", "Layout", "area", "card", "counter", "die", "grid", "pile", "row", "text"]

Colour: TypeAlias = Literal["plain", "red", "green", "blue", "yellow", "purple", "grey"]
Layout: TypeAlias = list[Record]


def card(face: str | None, *, note: str = "", colour: Colour = "plain", move: Record | None = None) -> Record:
    """`face` is a few characters, such as "10♥", or None for a card's back. `note` is a short caption."""
    return {"kind": "card", "face": face, "note": note, "colour": colour, "move": move}


def die(value: int | None, *, colour: Colour = "plain", move: Record | None = None) -> Record:
    """`value` is None for a die that this onlooker cannot see."""
    return {"kind": "die", "value": value, "colour": colour, "move": move}


def counter(label: str, value: int, *, colour: Colour = "plain", move: Record | None = None) -> Record:
    """A named number, such as a score or a stack of chips."""
    return {"kind": "counter", "label": label, "value": value, "colour": colour, "move": move}


def text(words: str, *, colour: Colour = "plain", move: Record | None = None) -> Record:
    """Words, or a sign such as "X". With no words it is an empty square of a grid."""
    return {"kind": "text", "text": words, "colour": colour, "move": move}


def row(items: Iterable[Record], *, title: str = "") -> Record:
    """Items side by side, such as a hand."""
    return {"kind": "row", "title": title, "items": list(items)}


def pile(count: int, top: Record | None = None, *, title: str = "") -> Record:
    """So many cards, of which only `top` shows. Without one, the pile shows a card's back."""
    return {"kind": "pile", "title": title, "count": count, "top": top}


def grid(rows: Iterable[Iterable[Record]], *, title: str = "") -> Record:
    """Rows of equal length, from the top down, with one item in each square."""
    return {"kind": "grid", "title": title, "rows": [list(each) for each in rows]}


def area(
    parts: Iterable[Record], *, seat: int | None = None, title: str = "", active: bool = False
) -> Record:
    """A player's place, which is shown under their name, or with no `seat` a part of the table's middle.

    `active` marks the place of a player whose turn it is.
    """
    return {"seat": seat, "title": title, "active": active, "parts": list(parts)}
