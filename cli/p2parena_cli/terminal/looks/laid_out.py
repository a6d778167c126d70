"""Any game that has a layout: a line for each player, the middle below them, and one's own place last."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

import p2parena
from p2parena_cli.terminal.layout import clipped, heading
from p2parena_cli.terminal.looks.generic import Look
from p2parena_cli.terminal.looks.layout_items import State, back, drawn, printable
from p2parena_cli.terminal.picks import Picks
from p2parena_cli.terminal.screen import plain

_NAME_WIDTH = 16
_BACKS_SHOWN = 3
_COMPACT_GAP = 2


class LayoutLook(Look):
    """Draws one layout, and ignores the view. With `picks`, it marks what is picked and what cannot be."""

    board_pauses = 0

    def __init__(self, start: p2parena.Start, layout: p2parena.Layout, picks: Picks | None = None) -> None:
        super().__init__(start)
        self._layout = layout
        self._picks = picks

    def paint(self, text: str, style: str = "") -> Text:
        painted = plain(printable(text), style)
        painted.highlight_regex(r"\w*[♥♦]", "bright_red")
        return painted

    def chapter(self, view: p2parena.Record) -> object:
        return self._areas(None) or self._layout

    def board(self, view: p2parena.Record, width: int, *, compact: bool = False) -> list[RenderableType]:
        others = [seat for seat in self._seats() if seat != self.start.seat]
        return [heading("The table"), *self._places(others, width, compact), *self._middle(width, compact)]

    def standings(self, view: p2parena.Record, width: int) -> list[RenderableType]:
        return [*self._middle(width, compact=True), *self._places(self._seats(), width, compact=False)]

    def holdings(self, view: p2parena.Record) -> list[RenderableType]:
        return [] if self.start.seat is None else [_OwnPlace(self, self.start.seat)]

    def own_place(self, seat: int, width: int) -> list[Text]:
        return self._flow(self._name(seat), self._areas(seat), width, indent=2)

    def _seats(self) -> list[int]:
        """In the order of play, from the player's left."""
        count, first = len(self.start.names), 0 if self.start.seat is None else self.start.seat + 1
        return [(first + step) % count for step in range(count)]

    def _areas(self, seat: int | None) -> list[p2parena.Record]:
        return [area for area in self._layout if area["seat"] == seat]

    def _name(self, seat: int) -> Text:
        is_active = any(area["active"] for area in self._areas(seat))
        name = "You" if seat == self.start.seat else self.start.names[seat]
        style = "bold yellow" if is_active else "bold"
        return Text.assemble(("> " if is_active else "  ", style), clipped(plain(name, style), _NAME_WIDTH))

    def _places(self, seats: Sequence[int], width: int, compact: bool) -> list[Text]:
        names = {seat: self._name(seat) for seat in seats}
        widest = max((name.cell_len for name in names.values()), default=0)
        lines = []
        for seat, name in names.items():
            name.pad_right(widest - name.cell_len)
            lines += self._flow(name, self._areas(seat), width, indent=min(widest + 2, width // 3))
        return _two_columns(lines, width) if compact and len(lines) == len(seats) else lines

    def _middle(self, width: int, compact: bool) -> list[Text]:
        """Unless it is `compact`, each part with a title begins a line."""
        lines: list[Text] = []
        for area in self._areas(None):
            groups: list[p2parena.Record] = [area | {"parts": []}]
            for part in area["parts"]:
                if part["title"] and not compact:
                    groups.append({"title": "", "parts": []})
                groups[-1]["parts"].append(part)
            lines += [line for group in groups for line in self._flow(Text(), [group], width, indent=2)]
        return lines if compact or not lines else [Text(), *lines, Text()]

    def _flow(self, head: Text, areas: Iterable[p2parena.Record], width: int, indent: int) -> list[Text]:
        """Parts side by side. One that does not fit begins a new line, and a grid has lines of its own."""
        lines = [head]
        for block in self._blocks(areas):
            if isinstance(block, tuple):
                lines += [*(Text.assemble(" " * indent, line) for line in block), Text()]
                continue
            whole = sum(token.cell_len + 1 for token in block) + 1
            if lines[-1].cell_len + whole > width >= indent + whole - 2:
                lines.append(Text())
            for at, token in enumerate(block):
                gap = 1 if at else 2
                if lines[-1].cell_len + gap + token.cell_len > width:
                    lines.append(Text())
                lines[-1] = Text.assemble(lines[-1], " " * (gap if lines[-1].plain else indent), token)
        return [line for line in lines if line.plain]

    def _blocks(self, areas: Iterable[p2parena.Record]) -> Iterator[list[Text] | tuple[Text, ...]]:
        """A list is words to be kept together, and a tuple is whole lines."""
        for area in areas:
            if area["title"]:
                yield [self.paint(area["title"], "cyan")]
            for part in area["parts"]:
                title = [self.paint(f"{part['title']}:", "dim")] if part["title"] else []
                if part["kind"] == "grid":
                    yield (*title, *self._grid(part["rows"]))
                elif part["kind"] == "pile":
                    yield [*title, *self._pile(part)]
                elif part["items"]:
                    yield [*title, *self._row(part["items"])]

    def _state(self, item: p2parena.Record, neighbours: Sequence[p2parena.Record] = ()) -> State:
        picks = self._picks
        if picks is None:
            return "usual"
        if picks.is_open(item):
            return "picked" if picks.is_picked(item) else "usual"
        return "barred" if any(map(picks.is_open, neighbours)) else "usual"

    def _row(self, items: Sequence[p2parena.Record]) -> list[Text]:
        tokens: list[Text] = []
        some_open = [item for item in items if self._picks and self._picks.is_open(item)][:1]
        for item, alike in groupby(items):
            count, token = len(list(alike)), drawn(item, self._state(item, some_open))
            if item["kind"] == "card" and item["face"] is None and count > _BACKS_SHOWN:
                tokens.append(Text.assemble(token, f" x{count}"))
            else:
                # Words need more room between them than cards do.
                has_words = item["kind"] in ("counter", "text") or item.get("note")
                tokens += [Text.assemble(token, " ") if has_words else token] * count
        tokens[-1] = tokens[-1].copy()
        tokens[-1].rstrip()
        return tokens

    def _pile(self, pile: p2parena.Record) -> list[Text]:
        if pile["top"] is not None:
            return [drawn(pile["top"], self._state(pile["top"])), Text(f"x{pile['count']}")]
        return [back(), Text(f"x{pile['count']}")] if pile["count"] else [Text("empty", "dim")]

    def _grid(self, rows: Sequence[Sequence[p2parena.Record]]) -> list[Text]:
        """With letters across and numbers down, which name the squares."""

        def square(item: p2parena.Record) -> Text:
            is_empty = item["kind"] == "text" and not item["text"]
            shown = item | {"text": ".", "colour": "grey"} if is_empty else item
            return clipped(drawn(shown, self._state(item)), max(4, 72 // len(rows[0]) - 1))

        cells = [[Text(letter, "dim") for letter in ascii_lowercase[: len(rows[0])]]]
        cells += [[square(item) for item in row] for row in rows]
        side = max(3 if len(rows[0]) <= 16 else 1, *(cell.cell_len for row in cells for cell in row))
        for cell in (cell for row in cells for cell in row):
            cell.align("center", side)
        return [
            Text.assemble((f"{number or '':>2} ", "dim"), Text(" ").join(row))
            for number, row in enumerate(cells)
        ]


class _OwnPlace:
    """`holdings` is not told the width, so this waits for it."""

    def __init__(self, look: LayoutLook, seat: int) -> None:
        self._look = look
        self._seat = seat

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return self._look.own_place(self._seat, options.max_width)


def _two_columns(lines: list[Text], width: int) -> list[Text]:
    """Only if they fit."""
    half = (len(lines) + 1) // 2
    left, right = lines[:half], lines[half:]
    widest = max((line.cell_len for line in left), default=0) + _COMPACT_GAP
    if any(widest + line.cell_len > width for line in right):
        return lines
    for line, beside in zip(left, right, strict=False):
        line.pad_right(widest - line.cell_len)
        line.append(beside)
    return left
