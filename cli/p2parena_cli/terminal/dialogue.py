"""What a typed line means: a menu choice, a command or chat."""

import time
from collections.abc import Callable

from rich.text import Text

import p2parena
from p2parena_cli.leaving import LeavingCost
from p2parena_cli.terminal.layout import grid, heading
from p2parena_cli.terminal.question import Question
from p2parena_cli.terminal.screen import Screen, plain
from p2parena_cli.terminal.story import Story

_HELP = {
    "1, 2, ...": "Choose from the menu. A line that ends in ... leads to another menu.",
    "b, back": "Go back one menu.",
    "Enter": "Show the question again, or skip the pauses between moves.",
    "t, table": "Show the whole table.",
    "l, log": "Show what has happened.",
    "r, rules": "Show the rules and the cards.",
    "c, card NAME": "Show a card's text. Part of its name will do.",
    "o, orders": "List the routine questions that are answered for you. `orders NAME` switches one.",
    "say TEXT": "Chat with the other players.",
    "q, quit": "Come back later, or resign. Ctrl-C does the same.",
}
_WAYS_OUT = ("Go on playing", "Come back later, with `p2parena resume`", "Resign, for good")
_WAYS_OUT_WHEN_OUT = ("Stay and watch", "Leave")
_LOG_ROWS = 60


class Dialogue:
    """The player's side of the terminal: it puts questions, and acts on each line that is typed.

    It exists from the lobby on, and has a story once `begin` has been called. `leave` is called to leave the
    table without resigning.
    """

    def __init__(
        self, seat: p2parena.Seat, cost: LeavingCost, screen: Screen, leave: Callable[[], None]
    ) -> None:
        self.cost = cost
        self.story: Story | None = None
        self.question: Question | None = None
        self.resigned = False
        self.leaving = False
        """Whether the ways out are on offer."""
        self.unread: list[str] = []
        """Rows of a long text, waiting for Enter."""
        self._seat = seat
        self._screen = screen
        self._leave = leave
        self._menu_since = 0.0
        self._ways_out: tuple[str, ...] = ()

    @property
    def holds_a_seat(self) -> bool:
        return self.cost.resumable and not self.resigned

    def begin(self, start: p2parena.Start) -> Story:
        self.story = Story(start, self._screen)
        return self.story

    def ask(self, story: Story, ask: p2parena.Ask) -> None:
        story.see(ask.view)
        self.question = Question(ask, story.look, self._screen)
        self._screen.show_rows(self.question.frame(story.news))
        self._menu_since = time.monotonic()

    def offer_ways_out(self) -> bool:
        """False if there is nothing to ask, because leaving costs nothing."""
        if self.story is None or self.resigned or not (self.cost.resumable or self.cost.warning):
            return False
        self.leaving, self.unread = True, []
        self._ways_out = _WAYS_OUT if self.cost.resumable else _WAYS_OUT_WHEN_OUT
        ways = [(Text(f"  {number})", "bold"), Text(way)) for number, way in enumerate(self._ways_out, 1)]
        question = Text.assemble(("Leave the game? ", "bold"), (self.cost.warning, "yellow"))
        self._screen.show(Text(), question, grid(ways, "rl"))
        return True

    def hear(self, typed: str, at: float | None) -> None:
        """`at` is when a person typed it. A script's lines are meant for whatever question comes."""
        word, _, rest = typed.strip().removeprefix("/").partition(" ")
        word = word.lower()
        unread, self.unread = self.unread, []
        try:
            if self.leaving:
                self._choose_way_out(word)
            elif unread and word in ("", "q"):
                self._page(unread if word == "" else [])
            elif word in ("say", "chat") and rest.strip():
                self._seat.chat(rest.strip())
            elif word in ("c", "card", "cards") and self.story is not None:
                self._show_cards(self.story, rest.strip())
            elif word in ("o", "order", "orders") and self.story is not None:
                self._orders(self.story, rest.lower().split())
            elif word.rstrip(").").isdecimal() and len(word) < 10 and not rest:
                self._pick(int(word.rstrip(").")), at)
            else:
                self._command(word if not rest else typed)
        except p2parena.AnswerError as error:
            self._screen.show(plain(error, "yellow"))

    def _command(self, word: str) -> None:
        story, screen = self.story, self._screen
        if word in ("?", "h", "help"):
            useful = [key for key in _HELP if key != "o, orders" or (story and story.game.orders)]
            keys = grid(((Text(key, "bold"), Text(_HELP[key])) for key in useful), "ll", gap=2)
            primer = story.look.primer() if story else []
            self._page(screen.render([heading("Help"), *primer, Text(), keys]))
        elif word in ("q", "quit", "exit", "resign"):
            if not self.offer_ways_out():
                self._leave()
        elif word in ("say", "chat"):
            screen.show(Text("Put your words after it, as in: say good luck", "yellow"))
        elif word in ("b", "back"):
            self._pick(0, None)
        elif word == "":
            if story and self.question:
                screen.show_rows(self.question.frame(story.news))
        elif word not in ("t", "table", "board", "l", "log", "r", "rules"):
            self._refuse()
        elif story is None:
            screen.show(Text("The game has not started yet.", "yellow"))
        elif word in ("r", "rules"):
            self._page(screen.render_markdown(story.game.rulebook(story.start.ruleset)))
        elif word in ("l", "log"):
            screen.show_rows(story.log[-_LOG_ROWS:])
            self._page([])
        else:
            self._page(story.board(whole=True))

    def _show_cards(self, story: Story, part: str) -> None:
        cards = story.look.cards(story.view) if story.view else {}
        found = [line for name, line in cards.items() if part.casefold() in name.casefold()]
        nothing = Text("No card in sight has that name. Type r for the rules and all the cards.", "yellow")
        self._page(self._screen.render(found or [nothing]))

    def _orders(self, story: Story, words: list[str]) -> None:
        if not self._seat.orders:
            self._screen.show(Text("There are no standing orders to give here.", "yellow"))
            return
        if words[1:] not in ([], ["on"], ["off"]):
            self._screen.show(Text("Type `orders NAME on` or `orders NAME off`.", "yellow"))
            return
        if words:
            self._switch_order(*words)
        rows = (
            (plain(name, "bold"), Text("on" if on else "off"), plain(story.game.orders[name].text))
            for name, on in self._seat.orders.items()
        )
        hint = Text("`orders NAME` switches one. While it is off, you are asked each time.", "dim")
        self._page(self._screen.render([heading("Standing orders"), grid(rows, "lll", gap=2), hint]))

    def _switch_order(self, name: str, setting: str | None = None) -> None:
        if setting is None:
            self._seat.set_order(name, not self._seat.orders.get(name))
        else:
            self._seat.set_order(name, setting == "on")

    def _pick(self, number: int, at: float | None) -> None:
        question = self.question
        if question is None or (at is not None and at < self._menu_since):
            self._screen.show(Text("There was nothing to choose just then. Type ? for help.", "yellow"))
        elif number > len(question.menu.items):
            self._refuse()
        elif number == 0:
            question.menu.back()
            self._page([])
        elif (option := question.menu.pick(number - 1)) is None:
            self._page([])
        else:
            self._seat.choose(question.ask.id, option)
            self.question = None
            if self.story is not None:
                self.story.forget_news()

    def _refuse(self) -> None:
        advice = "Type ? for help, or start with `say` to chat."
        if self.question is not None:
            count = len(self.question.menu.items)
            numbers = "1" if count == 1 else f"a number from 1 to {count}"
            advice = f"Type {numbers}, or ? for help."
        self._screen.show(Text(f"That is not a choice. {advice}", "yellow"))

    def _choose_way_out(self, word: str) -> None:
        if word in ("1", "", "b", "back"):
            self.leaving = False
            self._page([])
        elif word in ("2", "later"):
            self._leave()
        elif word in ("3", "resign") and self._ways_out == _WAYS_OUT:
            self.leaving = False
            self._seat.resign()
            self.question, self.resigned = None, True
            self._screen.show(Text("Telling the others...", "dim"))
        else:
            self._screen.show(Text(f"Type a number from 1 to {len(self._ways_out)}.", "yellow"))

    def _page(self, rows: list[str]) -> None:
        """Show a screenful of a text, and the open menu after its last."""
        fitting = max(5, self._screen.height - 1)
        menu = self.question.menu_rows() if self.question else []
        if len(rows) > fitting and self._screen.has_typist:
            self.unread = rows[fitting:]
            self._screen.show_rows(rows[:fitting])
            self._screen.show(Text("Enter: more, q: back to the game", "reverse"))
        else:
            self._screen.show_rows(rows + menu)
