"""Small pieces of layout. Widths are in terminal cells, of which a CJK character takes two."""

from collections.abc import Iterable, Sequence

from rich.console import RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text


def heading(title: str) -> Rule:
    return Rule(Text(title, "bold"), align="left", style="dim")


def clipped(text: Text, width: int) -> Text:
    """At most `width` cells. A cut is marked with two dots, which any encoding has."""
    text = text.copy()
    if text.cell_len > width:
        text.truncate(width - 2, overflow="crop")
        text.append("..")
    return text


def grid(rows: Iterable[Sequence[RenderableType]], align: str, gap: int = 1) -> Table:
    """Columns aligned as the letters of `align` say, "l" or "r". Only the last one wraps."""
    table = Table.grid(padding=(0, gap, 0, 0))
    for number, side in enumerate(align, 1):
        last = number == len(align)
        table.add_column(justify="right" if side == "r" else "left", no_wrap=not last, overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table
