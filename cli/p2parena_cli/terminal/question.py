"""An open question on the screen: the board that it needs, what just happened, and its menu."""

import math
import re
from collections.abc import Sequence
from itertools import chain

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena_cli.terminal.layout import grid
from p2parena_cli.terminal.looks import LayoutLook, Look
from p2parena_cli.terminal.menu import Menu, MenuItem
from p2parena_cli.terminal.picks import Picks
from p2parena_cli.terminal.screen import Screen, hint, plain

_RECAP_ROWS = 3
_ONE_COLUMN_UP_TO = 6
_COLUMN_OVERHEAD = 8
_LISTED_BESIDE_PICKS = 13


class Question:
    """Draws one open question, and keeps the player's place in its menu."""

    def __init__(self, ask: p2parena.Ask, look: Look, screen: Screen) -> None:
        self.ask = ask
        self._labels = [choice.steps or (choice.text,) for choice in ask.options]
        self.menu = Menu(self._labels)
        self.picks = Picks(ask.layout or [], ask.options)
        self.lists_all = False
        """Whether the player has asked for a menu that is too long to be shown unasked."""
        self.is_buried = False
        """Whether other rows have come below its menu."""
        self._look = look if ask.layout is None else LayoutLook(look.start, ask.layout, self.picks)
        self._screen = screen

    def pick(self, typed: str) -> int | None:
        """Picks the named items. Returns the option, if they spell one out. Raises `AnswerError`."""
        self.picks.add(typed)
        self.menu = Menu(self._labels, self.picks.remaining)
        return self.picks.settled

    def back(self) -> bool:
        """Goes back one menu, or else one pick. Returns whether the picks have changed."""
        if self.menu.can_go_back or not self.picks.names:
            self.menu.back()
            return False
        self.picks.take_back()
        self.menu = Menu(self._labels, self.picks.remaining)
        return True

    def frame(self, news: Sequence[Text]) -> list[str]:
        """The board and the menu. If they would push the news off the screen, its end comes between them."""
        screen, view = self._screen, self.ask.view
        foot = screen.render(self._look.holdings(view)) + self.menu_rows()
        recap = self._recap(news)
        for compact in (False, True):
            board = screen.render(self._look.situation(view, screen.width, compact=compact))
            spare_rows = screen.height - len(board) - len(foot)
            if spare_rows > len(recap):
                return ["", *board, *foot]
        return ["", *board, *recap, *foot]

    def menu_rows(self) -> list[str]:
        menu, self.is_buried = self.menu, False
        title = " > ".join(menu.chosen if menu.can_go_back else (self.ask.text, *menu.chosen))
        items = menu.items
        numbers = f"1-{len(items)}" if len(items) > 1 else "1"
        back = ", b: back" if menu.can_go_back or self.picks.names else ""
        is_listed = self._is_listed(len(items))
        keys = f"({numbers if is_listed else 'm: menu'}{back}, ?: help)"
        head = Text.assemble(self._look.paint(title, "bold"), "  ", (keys, "dim"))
        listed = [self._columns([self._label(item) for item in items])] if is_listed else []
        return self._screen.render([head, *listed, *self._about_picks(is_listed)])

    def _is_listed(self, count: int) -> bool:
        """A menu of several steps, or a long one, gives way when naming items is the quicker way."""
        if self.lists_all or self.menu.can_go_back or not self.picks.can_reach_all:
            return True
        return count == len(self.picks.remaining) <= _LISTED_BESIDE_PICKS

    def _about_picks(self, is_listed: bool) -> list[Text]:
        picked, example = " ".join(self.picks.names), self.picks.example
        sentences = [f"Picked: {picked}."] if picked else []
        if example and not self.menu.can_go_back:
            # A bare number, a single letter or a whole word could mean something else.
            is_safe = re.fullmatch(r"[a-z][0-9]+|[0-9]+[a-z]|[ajqk][shdc]", example.split()[0])
            opening = "Or type" if is_listed else "Type"
            sentences.append(f"{opening} what you pick, as in `{'' if is_safe else 'pick '}{example}`.")
        return [hint(f"  {' '.join(sentences)}", "dim")] if sentences else []

    def _recap(self, news: Sequence[Text]) -> list[str]:
        recap: list[str] = []
        for line in reversed(news):
            rows = self._screen.render([grid([[Text("|", "dim"), line]], "ll")])
            if recap and len(rows) + len(recap) > _RECAP_ROWS:
                break
            recap = rows + recap
        return recap

    def _label(self, item: MenuItem) -> Text:
        label = self._look.paint(" > ".join(item.steps) or "Just that")
        if len(item.options) > 1:
            return label.append(" ...", "dim")
        if note := self._look.note(self.ask.options[item.options[0]], self.ask.view):
            label.append("\n").append(plain(note, "dim"))
        return label

    def _columns(self, labels: list[Text]) -> RenderableType:
        widest = max(label.cell_len for label in labels) + _COLUMN_OVERHEAD
        fitting = max(1, self._screen.width // widest)
        count = min(fitting, math.ceil(len(labels) / _ONE_COLUMN_UP_TO))
        height = math.ceil(len(labels) / count)
        cells = [(Text(f"  {number})", "bold"), label) for number, label in enumerate(labels, 1)]
        # The numbers run down each column, so a row holds every `height`-th item.
        rows = [list(chain.from_iterable(cells[row::height])) for row in range(height)]
        return grid(rows, "rl" * count)
