"""The game told line by line, the same for a player, a spectator and a replay."""

from collections import deque

from rich.padding import Padding
from rich.text import Text

import p2parena
from p2parena_cli.messages import game_at
from p2parena_cli.terminal.layout import heading
from p2parena_cli.terminal.looks import look_for
from p2parena_cli.terminal.screen import Screen, plain

_LOG_ROWS = 1000
_STYLES = {"distant": "dim", "minor": "dim", "normal": "", "major": "bold magenta", "turn": "bold"}


class Story:
    def __init__(self, start: p2parena.Start, screen: Screen) -> None:
        self.start = start
        self.game = game_at(start)
        self.look = look_for(start)
        self.view: p2parena.Record | None = None
        self.news: list[Text] = []
        """The latest lines that matter, for a recap."""
        self.log: deque[str] = deque(maxlen=_LOG_ROWS)
        self._screen = screen

    def title(self) -> list[str]:
        names, seat = self.start.names, self.start.seat
        players = ", ".join(f"{name} (you)" if each == seat else name for each, name in enumerate(names))
        return self._screen.render([heading(self.game.title), plain(f"At the table: {players}.")])

    def is_worth_a_pause(self, event: p2parena.Event) -> bool:
        if isinstance(event, p2parena.Happening):
            return bool(event.text) and self.look.weight(event.event) not in ("minor", "distant")
        return isinstance(event, p2parena.Removal)

    def tell(self, event: p2parena.Happening | p2parena.Removal) -> list[str]:
        if not event.text:
            return []
        weight = self.look.weight(event.event) if isinstance(event, p2parena.Happening) else "major"
        line = self.look.paint(event.text, _STYLES[weight])
        rows = self._screen.render([line if weight == "turn" else Padding.indent(line, 2)])
        self.log += rows
        if weight in ("normal", "major"):
            self.remember(line)
        return [] if weight == "distant" else rows

    def remember(self, line: Text) -> None:
        self.news = [*self.news[-9:], line]

    def board(self, *, whole: bool = False) -> list[str]:
        """The latest board, made compact if it would not fit the screen, unless `whole`."""
        if self.view is None:
            return []
        screen, look = self._screen, self.look
        for compact in (False, True):
            parts = [*look.board(self.view, screen.width, compact=compact), *look.holdings(self.view)]
            rows = screen.render(parts)
            if whole or len(rows) < screen.height:
                break
        return rows

    def ending(self, end: p2parena.End) -> list[str]:
        result = plain("You win!" if end.winners == (self.start.seat,) else end.text, "bold")
        if end.status != "finished":
            return self._screen.render([result])
        standings = self.look.standings(self.view, self._screen.width) if self.view else []
        return ["", *self._screen.render([heading("Game over"), *standings, result])]
