"""One game, shown at a pace that a person can follow."""

import time

from rich.text import Text

import p2parena
from p2parena_cli.terminal.bell import Bell
from p2parena_cli.terminal.dialogue import Dialogue
from p2parena_cli.terminal.screen import Screen

UNHURRIED_BACKLOG = 30
"""With more events than this to show, pauses shrink, so that a table of people is not kept waiting."""
_PRIMER_PAUSES = 30


class Telling:
    """Shows one game's events, and says how long to pause after each. The next game gets a new one.

    `pace` is the pause between moves. `has_bot` says that a bot plays this seat.
    """

    def __init__(
        self, start: p2parena.Start, dialogue: Dialogue, screen: Screen, *, pace: float, has_bot: bool
    ) -> None:
        self.story = dialogue.begin(start)
        self.onlooking = has_bot or start.seat is None
        """Whether the person only watches: as a spectator, beside a bot, or after being eliminated."""
        self.is_out = False
        self.reading_primer = False
        self.hurried = False
        self.bell = Bell()
        self._dialogue = dialogue
        self._screen = screen
        self._pace = pace
        self._chapter: object = None
        self._pause_until = 0.0
        screen.show_rows(self.story.title())

    def pause_left(self, now: float) -> float:
        return 0 if self.hurried or self._dialogue.place.resigned else self._pause_until - now

    def skip(self, *, everything: bool) -> None:
        self.hurried = everything and not self.reading_primer
        self._pause_until = 0

    def show_primer(self) -> None:
        primer = self.story.look.primer()
        self._screen.show(*primer, Text("Type ? for help at any time.", "dim"), Text())
        # Time to read it before it scrolls away, but not so long that others are kept waiting.
        if primer and self._screen.is_live and not self.onlooking:
            self.reading_primer = True
            self._pause_until = time.monotonic() + _PRIMER_PAUSES * self._pace

    def tell(self, event: p2parena.Happening | p2parena.Removal, backlog: int) -> list[str]:
        story = self.story
        rows = story.tell(event)
        if isinstance(event, p2parena.Happening) and story.look.weight(event.event) == "turn":
            self.bell.note_turn()
        # What comes before the first view is the past, which a resumed seat need not sit through.
        if story.view is not None and story.is_worth_a_pause(event):
            haste = max(0.25, min(1, UNHURRIED_BACKLOG / (backlog + 1)))
            self._pause_until = time.monotonic() + self._pace * haste
        return rows

    def see(self, event: p2parena.View, *, with_board: bool) -> None:
        """An onlooker gets the board at each new chapter, whatever `with_board` says."""
        self.story.see(event.view, event.layout)
        chapter_before, self._chapter = self._chapter, self.story.look.chapter(event.view)
        if with_board or (self.onlooking and self._chapter != chapter_before):
            self._screen.show_rows(["", *self.story.board(), ""])
            self._pause_until += self.story.look.board_pauses * self._pace

    def put_out(self, *, quietly: bool) -> None:
        """The rules have eliminated this seat."""
        if self.onlooking:
            return
        self.onlooking = self.is_out = True
        if not quietly:
            advice = "You are out, and free to go. Stay to watch and chat, or type q to leave."
            self._screen.show(Text(f"{advice} {self._dialogue.cost.warning}".strip(), "bold"))

    def ask(self, ask: p2parena.Ask) -> None:
        self.hurried = False
        self._screen.set_status()
        self._dialogue.ask(self.story, ask)
        self.ring_if_due()

    def ring_if_due(self) -> None:
        if self.bell.take():
            self._screen.ring()
