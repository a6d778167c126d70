"""The plain look, which can draw any game and which other looks extend."""

import json
from typing import Literal, TypeAlias

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena_cli.terminal.layout import clipped, grid, heading
from p2parena_cli.terminal.screen import plain

Weight: TypeAlias = Literal["distant", "minor", "normal", "major", "turn"]
"""How much a happening matters. A "turn" opens a paragraph, a "minor" one is not worth a pause, and a
"distant" one goes to the log only."""


class Look:
    """How one game is drawn in the terminal. A game's look is the only place that knows its views and events.

    This class shows a view as plain data. A subclass overrides what it can draw better.
    """

    board_pauses = 2
    """How many of the pauses between moves an onlooker gets, to read a new board."""

    def __init__(self, start: p2parena.Start) -> None:
        self.start = start

    def primer(self) -> list[RenderableType]:
        """How to play, in a few lines."""
        return []

    def paint(self, text: str, style: str = "") -> Text:
        """A line of the game's words, with its pieces in colour."""
        return plain(text, style)

    def weight(self, event: p2parena.Record) -> Weight:
        return "normal"

    def chapter(self, view: p2parena.Record) -> object:
        """Onlookers are shown the board whenever this changes."""
        return view.get("round")

    def board(self, view: p2parena.Record, width: int, *, compact: bool = False) -> list[RenderableType]:
        """The whole table. `compact` gives up detail to save rows."""
        rows = [
            (clipped(plain(key, "bold"), 16), plain(json.dumps(value, ensure_ascii=False)))
            for key, value in view.items()
        ]
        return [heading("The table"), grid(rows, "ll")]

    def situation(self, view: p2parena.Record, width: int, *, compact: bool) -> list[RenderableType]:
        """As much of the board as the open question needs."""
        return self.board(view, width, compact=compact)

    def standings(self, view: p2parena.Record, width: int) -> list[RenderableType]:
        """As much of the board as matters when the game is over."""
        return self.board(view, width)

    def parting(self, view: p2parena.Record) -> list[RenderableType]:
        """How the game stands for a player who leaves before its result."""
        return []

    def holdings(self, view: p2parena.Record) -> list[RenderableType]:
        """What the player has to play with. It stays next to the menu."""
        return []

    def note(self, choice: p2parena.Choice, view: p2parena.Record) -> str:
        """A second line for an option in a menu."""
        return ""

    def cards(self, view: p2parena.Record) -> dict[str, Text]:
        """What the `card` command can show, by name."""
        return {}

    def is_out(self, view: p2parena.Record) -> bool:
        """Whether this seat has no more part in the game."""
        return False
