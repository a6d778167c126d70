"""Ring Arena's board: one stretch drawn large, and the whole ring drawn small, as a strip or a square."""

import math
from collections import defaultdict

from rich.text import Text

from p2parena.games.ring.types import Piece, View
from p2parena_cli.terminal.screen import plain

_ROWS = "ABC"
_NARROWEST_CELL = 10
_WIDEST_CELL = 15
_STYLES = {"": "green", "<": "red", ">": "magenta", "~": "dim"}
_ONLOOKERS_STYLES = ("green", "red", "cyan", "magenta", "yellow")
_RANKS = {"mage": 0, "creature": 1, "conjuration": 2, "enchantment": 3}


def _tail(piece: Piece) -> str:
    """What follows a piece's name on the map: its life and its signs."""
    if "life" not in piece:
        return "?" if piece["face_down"] else ""
    signs = {"*": piece["active"], "G": piece["guarding"], "!": piece["conditions"]}
    life = max(0, piece["life"] - piece["damage"])
    return f" {life}" + "".join(sign for sign, applies in signs.items() if applies)


class RingMap:
    """Draws one view's board. `me` is the viewer's seat, or None for a spectator or a player who is out."""

    def __init__(self, view: View) -> None:
        self.view = view
        seat = view["seat"]
        self.me: int | None = seat if seat is not None and view["players"][seat]["alive"] else None
        self.neighbours: list[int] = [] if self.me is None else view["players"][self.me]["neighbours"]
        self._columns: list[int] = view["columns"]
        self._zones: dict[str, list[Piece]] = defaultdict(list)
        self._walls: dict[frozenset[str], list[Piece]] = defaultdict(list)
        for piece in sorted(view["pieces"], key=self._importance):
            if piece["beyond"]:
                self._walls[frozenset((piece["zone"], piece["beyond"]))].append(piece)
            elif piece["host"] is None:
                self._zones[piece["zone"]].append(piece)

    def is_immune(self, seat: int) -> bool:
        return self.me is not None and seat != self.me and seat not in self.neighbours

    def sign(self, seat: int) -> str:
        """Whose a piece is: nothing for mine, < and > for my neighbours', ~ for the immune."""
        if self.me is None:
            return f"{seat + 1}:"
        if seat not in self.neighbours:
            return "" if seat == self.me else "~"
        me, count = self.me, len(self.view["players"])
        return ">" if seat == min(self.neighbours, key=lambda other: (other - me) % count) else "<"

    def style(self, seat: int) -> str:
        return (
            _ONLOOKERS_STYLES[seat % len(_ONLOOKERS_STYLES)] if self.me is None else _STYLES[self.sign(seat)]
        )

    def name(self, piece: Piece) -> str:
        if piece["type"] == "mage":
            seat = piece["seat"]
            return "You" if seat == self.view["seat"] else self.view["players"][seat]["name"]
        return self.view["cards"][piece["card"]]["name"] if piece["card"] else "face-down card"

    def _importance(self, piece: Piece) -> tuple[bool, int]:
        return self.is_immune(piece["seat"]), _RANKS.get(piece["type"], len(_RANKS))

    def stretches(self, width: int) -> list[list[int]]:
        """The whole ring in runs of columns that fit the width. The first is the one that matters most."""
        size = max(1, min(len(self._columns), (width - 2) // (_NARROWEST_CELL + 1)))
        twice = self._columns * 2
        first = 0
        if self.me is not None and size < len(self._columns):
            mage = next(piece for piece in self.view["pieces"] if piece["id"] == self.me)
            home = self._columns.index(int(mage["zone"][1:]))
            # Never at the very edge, and in the middle unless more is to be seen from elsewhere.
            offsets = sorted(range(1, size - 1), key=lambda offset: abs(offset - size // 2)) or [0]
            starts = [(home - offset) % len(self._columns) for offset in offsets]
            first = max(starts, key=lambda start: self._pieces_worth_seeing(twice[start : start + size]))
        ring = twice[first : first + len(self._columns)]
        return [ring[start : start + size] for start in range(0, len(ring), size)]

    def _pieces_worth_seeing(self, columns: list[int]) -> int:
        pieces = (piece for column in columns for row in _ROWS for piece in self._zones[f"{row}{column}"])
        return sum(
            2 if piece["type"] == "mage" else 1 for piece in pieces if not self.is_immune(piece["seat"])
        )

    def _token(self, piece: Piece, width: int) -> Text:
        name, style, tail = self.name(piece), self.style(piece["seat"]), _tail(piece)
        if piece["type"] == "mage":
            name, style = f"@{name}", f"bold {style}"
        else:
            name = name.split()[-1]
        token = plain(self.sign(piece["seat"]) + name, style)
        token.truncate(width - len(tail), overflow="crop")
        return token.append(tail)

    def _cell(self, zone: str, width: int, *, compact: bool) -> list[Text]:
        pieces = self._zones[zone]
        tokens = [self._token(piece, width) for piece in pieces]
        # Only what cannot touch this seat is ever left out. It comes last.
        kept = max(1, sum(not self.is_immune(piece["seat"]) for piece in pieces))
        if compact and len(tokens) > kept + 1:
            return [*tokens[:kept], Text(f"~{len(tokens) - kept} more", "dim")]
        return tokens

    def _border(self, zone: str, beyond: str, open_mark: str, length: int = 1) -> Text:
        walls = self._walls[frozenset((zone, beyond))]
        if not walls:
            return Text(open_mark * length, "dim")
        seat = walls[0]["seat"]
        return (
            Text("~" * length, "dim")
            if self.is_immune(seat)
            else Text("#" * length, f"bold {self.style(seat)}")
        )

    def _beside(self, column: int, step: int) -> int:
        return self._columns[(self._columns.index(column) + step) % len(self._columns)]

    def large(self, columns: list[int], width: int, *, compact: bool) -> list[Text]:
        size = max(_NARROWEST_CELL, min(_WIDEST_CELL, (width - 2) // len(columns) - 1))
        lines = [Text(" +" + "".join(f"{f' {column} ':-^{size}}+" for column in columns), "dim")]
        for number, row in enumerate(_ROWS):
            cells = [self._cell(f"{row}{column}", size, compact=compact) for column in columns]
            for depth in range(max(1, *map(len, cells))):
                line = Text.assemble((" " if depth else row, "bold"))
                line.append(self._border(f"{row}{columns[0]}", f"{row}{self._beside(columns[0], -1)}", "|"))
                for column, cell in zip(columns, cells, strict=True):
                    token = cell[depth] if depth < len(cell) else Text()
                    line.append(token).append(" " * (size - token.cell_len))
                    line.append(self._border(f"{row}{column}", f"{row}{self._beside(column, 1)}", "|"))
                lines.append(line)
            below = _ROWS[(number + 1) % len(_ROWS)]
            floors = [self._border(f"{row}{column}", f"{below}{column}", "-", size) for column in columns]
            if not compact or row != _ROWS[-1]:
                lines.append(Text("+", "dim").join([Text(" "), *floors, Text()]))
        return lines

    def _dot(self, zone: str) -> Text:
        if not (pieces := self._zones[zone]):
            return Text(".", "dim")
        piece = min(pieces, key=lambda each: each["type"] != "mage")
        seat = piece["seat"]
        if piece["type"] != "mage":
            return Text("o" if piece["type"] == "creature" else "+", self.style(seat))
        initial = self.name(piece)[0]
        if seat == self.me:
            mark = "@"
        elif initial.isascii() and initial.isalpha():
            mark = initial.upper()
        else:
            mark = "M"  # Any other character might be two cells wide.
        return Text(mark, f"bold {self.style(seat)}")

    def strip(self, shown: list[int], width: int) -> list[Text]:
        """The ring cut open opposite the stretch that is `shown`, which is put in brackets."""
        count = len(self._columns)
        first = self._columns.index(shown[0]) - (count - len(shown)) // 2
        ring = [self._columns[(first + step) % count] for step in range(count)]
        gap = " " if 2 * count + 8 <= width else ""
        lines = []
        for start in range(0, count, max(1, width - 8)):
            for row, title in zip(_ROWS, ("Whole", "ring", ""), strict=True):
                margin = title if start == 0 else ""
                line = Text.assemble((f"{margin:6}", "dim"))
                for column in ring[start : start + width - 8]:
                    line.append("[" if column == shown[0] else "").append(self._dot(f"{row}{column}"))
                    line.append(f"]{gap}" if column == shown[-1] else gap)
                lines.append(line)
        return lines

    def square(self) -> list[Text]:
        """Four tables, clockwise from the top left, with row A inside. The corners are not zones."""
        side = math.ceil(len(self._columns) / 4)
        last = side + 2 * len(_ROWS) - 1
        cells = [[Text(" ") for _ in range(last + 1)] for _ in range(last + 1)]
        for table in range(4):
            count = len(self._columns)
            for along, column in enumerate(self._columns[table * count // 4 : (table + 1) * count // 4]):
                for depth, row in enumerate(reversed(_ROWS)):
                    x, y = len(_ROWS) + along, depth
                    for _ in range(table):
                        x, y = last - y, x
                    cells[y][x] = self._dot(f"{row}{column}")
        return [Text(" ").join(row) for row in cells]
