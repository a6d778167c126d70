"""The game told line by line, the same for a player, a spectator and a replay."""

from collections import deque

from rich.padding import Padding
from rich.text import Text

import p2parena
from p2parena_cli.runners import who_runs_whom
from p2parena_cli.terminal.layout import heading
from p2parena_cli.terminal.looks import LayoutLook, look_for
from p2parena_cli.terminal.screen import Screen, plain
from p2parena_cli.versions import game_at, with_version

_LOG_ROWS = 1000
_NEWS_LINES = 10
_STYLES = {"distant": "dim", "minor": "dim", "normal": "", "major": "bold magenta", "turn": "bold"}


class Story:
    """Turns one game's events into rows of text, and remembers what the player may ask to see again."""

    def __init__(self, start: p2parena.Start, screen: Screen) -> None:
        self.start = start
        self.game = game_at(start)
        self.look = self._own_look = look_for(start)
        self._screen = screen
        self._view: p2parena.Record | None = None
        self._news: deque[Text] = deque(maxlen=_NEWS_LINES)
        self._log: deque[str] = deque(maxlen=_LOG_ROWS)

    @property
    def view(self) -> p2parena.Record | None:
        """The view that boards are drawn from. None until `see` has been given one."""
        return self._view

    @property
    def news(self) -> list[Text]:
        """The latest lines that matter, for a recap."""
        return list(self._news)

    @property
    def log(self) -> list[str]:
        """The latest rows of the story, with those that were not shown as they happened."""
        return list(self._log)

    def see(self, view: p2parena.Record | None, layout: p2parena.Layout | None = None) -> None:
        self._view = view
        self.look = self._own_look if layout is None else LayoutLook(self.start, layout)

    def forget_news(self) -> None:
        self._news.clear()

    def title(self) -> list[str]:
        names, seat = self.start.names, self.start.seat
        players = ", ".join(f"{name} (you)" if each == seat else name for each, name in enumerate(names))
        title = with_version(self.game.title, self.game)
        runners = (plain(sentence, "yellow") for sentence in who_runs_whom(self.start.players))
        return self._screen.render([heading(title), plain(f"At the table: {players}."), *runners])

    def is_worth_a_pause(self, event: p2parena.Event) -> bool:
        if isinstance(event, p2parena.Happening):
            return bool(event.text) and self.look.weight(event.event) not in ("minor", "distant")
        return isinstance(event, p2parena.Removal) and not event.eliminated

    def tell(self, event: p2parena.Happening | p2parena.Removal) -> list[str]:
        if not event.text:
            return []
        if isinstance(event, p2parena.Happening):
            weight = self.look.weight(event.event)
        else:
            # The rules have told of an elimination already.
            weight = "minor" if event.eliminated else "major"
        line = self.look.paint(event.text, _STYLES[weight])
        rows = self._screen.render([line if weight == "turn" else Padding.indent(line, 2)])
        self._log += rows
        if weight in ("normal", "major"):
            self._news.append(line)
        return [] if weight == "distant" else rows

    def tell_aside(self, line: Text) -> list[str]:
        """For a line that is no part of the game: chat, or a notice."""
        rows = self._screen.render([line])
        self._log += rows
        self._news.append(line)
        return rows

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
        findings = [plain(each.text, "bold red" if each.proved else "") for each in end.findings]
        runners = [plain(sentence, "dim") for sentence in who_runs_whom(self.start.players, past=True)]
        return ["", *self._screen.render([heading("Game over"), *standings, *findings, *runners, result])]
