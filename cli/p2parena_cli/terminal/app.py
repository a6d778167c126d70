"""The terminal at a seat: shows events at a pace that a person can follow, and takes what they type."""

import math
import time
from collections import deque
from pathlib import Path

import trio
from rich.text import Text

import p2parena
from p2parena_cli.failures import UNSAVED
from p2parena_cli.keyboard import Keyboard
from p2parena_cli.leaving import LeavingCost, quoted
from p2parena_cli.process import output_is_full, room_to_write
from p2parena_cli.terminal import lobby
from p2parena_cli.terminal.dialogue import Dialogue
from p2parena_cli.terminal.screen import Screen, plain
from p2parena_cli.terminal.story import Story
from p2parena_cli.terminal.waiting import WaitingLine

DEFAULT_PACE = 0.7
MAX_UNSHOWN_ASIDES = 10_000
"""Chat lines and notices that wait for a paused terminal. Past this many, the oldest go."""
MAX_UNSHOWN_ROSTERS = 100
"""Rosters and invite codes that wait likewise. Past this many, only the latest is kept."""
_TICK_SECONDS = 0.25
_SCRIPT_GAP_SECONDS = 0.5
_PRIMER_PAUSES = 30
_UNHURRIED_BACKLOG = 30
"""With more events than this to show, pauses shrink, so that a table of people is not kept waiting."""


class Terminal:
    """The front end for a person at a terminal.

    Three tasks share it: `_collect` queues the seat's events as they come, `_narrate` shows them with pauses,
    and `_listen` hands typed lines to the `Dialogue`. `pace` is the pause between moves, `bot` the bot at
    this seat, and `opening` a line to begin with.
    """

    def __init__(
        self,
        keyboard: Keyboard | None,
        *,
        pace: float | None,
        bot: str | None,
        home: Path | None,
        opening: str,
        resuming: bool,
    ) -> None:
        self._keyboard = keyboard
        self._screen = Screen(typing=keyboard is not None and keyboard.is_terminal)
        if pace is None:
            pace = DEFAULT_PACE if self._screen.has_typist else 0
        self._pace = pace
        self._bot = bot
        self._home = home
        self._resuming = resuming
        self._reading_primer = False
        self._waiting = WaitingLine(self._screen)
        self._backlog: deque[p2parena.Event] = deque()
        self._asides: deque[Text] = deque(maxlen=MAX_UNSHOWN_ASIDES)
        self._changed = trio.Event()
        self._dialogue: Dialogue | None = None
        self._end: p2parena.End | None = None
        self._ending_shown = False
        self._onlooking = bot is not None
        """Whether the person only watches: as a spectator, beside a bot, or after being eliminated."""
        self._chapter: object = None
        self._pause_until = 0.0
        self._hurried = False
        self._can_be_asked_at = math.inf if keyboard is None else 0.0
        """When Ctrl-C can get an answer from a person, and not from the next line of a script."""
        if opening:
            self._screen.show(plain(opening, "dim"))

    @property
    def _story(self) -> Story | None:
        """None until the start of the game has been shown."""
        return None if self._dialogue is None else self._dialogue.story

    async def run(self, seat: p2parena.Seat) -> None:
        async with trio.open_nursery() as nursery:
            cost = LeavingCost(seat, resumed=self._resuming)
            dialogue = Dialogue(seat, cost, self._screen, nursery.cancel_scope.cancel)
            self._dialogue = dialogue
            nursery.start_soon(self._collect, seat, cost)
            if self._keyboard is not None:
                nursery.start_soon(self._listen, self._keyboard, dialogue, nursery.cancel_scope)
            await self._narrate(dialogue)
            self._show_ending(seat)
            nursery.cancel_scope.cancel()

    def interrupt(self) -> bool:
        dialogue = self._dialogue
        self._screen.drop_prompt()
        if dialogue is None or dialogue.leaving or self._end is not None:
            return False
        if time.monotonic() < self._can_be_asked_at:
            return False
        offered = dialogue.offer_ways_out()
        self._wake()
        return offered

    def close(self, seat: p2parena.Seat | None) -> None:
        screen, story = self._screen, self._story
        screen.drop_prompt()
        if seat is None or story is None:
            screen.show(Text("You left before the game began."))
            return
        self._show_ending(seat)
        if self._dialogue is not None and self._dialogue.holds_a_seat:
            screen.show(Text("Your game is saved. To go on with it:"))
            screen.show_rows([f"  {self._dialogue.cost.resume_command(self._home)}"])
            return
        if path := (self._end and self._end.transcript) or seat.transcript:
            screen.show(Text("The transcript is saved. Anyone can check it, offline:"))
            screen.show_rows([f"  p2parena verify {quoted(path)}"])
        elif self._end is not None:
            raise p2parena.StorageError(UNSAVED)

    def fail(self, error: p2parena.ArenaError) -> None:
        self._screen.drop_prompt()

    def _show_ending(self, seat: p2parena.Seat) -> None:
        if self._story is not None and self._end is not None and not self._ending_shown:
            self._ending_shown = True
            self._story.see(seat.view)
            self._screen.drop_prompt()
            self._screen.show_rows(self._story.ending(self._end))

    def _wake(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    async def _collect(self, seat: p2parena.Seat, cost: LeavingCost) -> None:
        """Take events as they come, however slowly they are shown."""
        async for event in seat:
            cost.note(event)
            if isinstance(event, p2parena.Chat):
                self._aside(Text.assemble(plain(f"<{event.name}> ", "bold cyan"), plain(event.text)))
            elif isinstance(event, p2parena.Notice):
                self._aside(plain(event.text, "yellow"))
            elif isinstance(event, p2parena.Waiting):
                if cost.start is not None:
                    self._waiting.update(event, cost.start, time.monotonic())
                    # A turn limit runs whether or not the question has been shown yet.
                    if self._story is not None and self._story.start.seat in event.blocking:
                        self._hurried = True
            else:
                self._queue(event)
            self._wake()

    def _queue(self, event: p2parena.Event) -> None:
        """Others can change a lobby at will. The length of the game bounds the rest."""
        if isinstance(event, p2parena.Lobby | p2parena.Roster) and len(self._backlog) >= MAX_UNSHOWN_ROSTERS:
            self._backlog = deque(each for each in self._backlog if type(each) is not type(event))
        self._backlog.append(event)
        if isinstance(event, p2parena.End):
            self._end = event

    def _aside(self, line: Text) -> None:
        self._asides.append(line)
        self._show_asides()

    def _show_asides(self) -> None:
        while self._asides and not output_is_full():
            line = self._asides.popleft()
            if self._story is None:
                self._screen.show(line)
            else:
                self._screen.show_rows(self._story.tell_aside(line))

    async def _narrate(self, dialogue: Dialogue) -> None:
        while True:
            await room_to_write()
            if self._asides:
                self._show_asides()
                continue
            self._screen.prompt()
            now = time.monotonic()
            held = self._end is None and (dialogue.leaving or bool(dialogue.unread))
            pause = 0 if self._hurried or dialogue.resigned else self._pause_until - now
            if self._backlog and not held and pause <= 0:
                self._reading_primer = False
                event = self._backlog.popleft()
                if isinstance(event, p2parena.End):
                    return
                self._show(event, dialogue)
                await trio.lowlevel.checkpoint()
                continue
            if not self._backlog:
                if self._onlooking:
                    self._hurried = False
                self._waiting.tick(now, asked=dialogue.question is not None)
            elif not held:
                hint = "Press Enter to begin." if self._reading_primer else "Enter: skip ahead, ?: help"
                self._screen.set_status(Text(hint, "bold" if self._reading_primer else "dim"))
            elif self._question_is_coming():
                self._screen.set_status(Text("The table is waiting for your move.", "yellow"))
            with trio.move_on_after(pause if 0 < pause < _TICK_SECONDS else _TICK_SECONDS):
                await self._changed.wait()

    def _question_is_coming(self) -> bool:
        return any(isinstance(event, p2parena.Ask) for event in self._backlog)

    def _show(self, event: p2parena.Event, dialogue: Dialogue) -> None:
        screen, story = self._screen, self._story
        match event:
            case p2parena.Lobby():
                screen.show_rows(screen.render(lobby.invitation(event)) + lobby.join_commands(event))
            case p2parena.Roster():
                screen.show(*lobby.roster(event))
            case p2parena.Start():
                self._begin(event, dialogue)
            case p2parena.Happening() | p2parena.Removal() if story:
                screen.show_rows(story.tell(event))
                self._waiting.restart(time.monotonic())
                # What comes before the first view is the past, which a resumed seat need not sit through.
                if story.view is not None and story.is_worth_a_pause(event):
                    haste = max(0.25, min(1, _UNHURRIED_BACKLOG / (len(self._backlog) + 1)))
                    self._pause_until = time.monotonic() + self._pace * haste
            case p2parena.View() if story:
                self._see(story, event.view, dialogue.cost)
            case p2parena.Ask() if story and not dialogue.resigned:
                self._hurried = False
                screen.set_status()
                dialogue.ask(story, event)
                self._wake()

    def _begin(self, start: p2parena.Start, dialogue: Dialogue) -> None:
        story = dialogue.begin(start)
        if start.seat is None:
            self._onlooking = True
        self._screen.show_rows(story.title())
        if self._keyboard is not None and not self._resuming:
            primer = story.look.primer()
            self._screen.show(*primer, Text("Type ? for help at any time.", "dim"), Text())
            # Time to read it before it scrolls away, but not so long that others are kept waiting.
            if primer and self._screen.is_live and not self._onlooking:
                self._reading_primer = True
                self._pause_until = time.monotonic() + _PRIMER_PAUSES * self._pace
        self._wake()

    def _see(self, story: Story, view: p2parena.Record, cost: LeavingCost) -> None:
        just_resumed = self._resuming and story.view is None
        story.see(view)
        if not self._onlooking and story.look.is_out(view):
            self._onlooking = True
            if self._end is None or len(self._backlog) > _UNHURRIED_BACKLOG:
                advice = "You are out. Stay and watch, or type q to leave"
                words = f"{advice}. {cost.warning}" if cost.warning else f"{advice} at no cost."
                self._screen.show(Text(words, "bold"))
            self._wake()
        chapter = story.look.chapter(view)
        new_chapter = chapter != self._chapter
        self._chapter = chapter
        if (self._onlooking and new_chapter) or (just_resumed and not self._question_is_coming()):
            self._screen.show_rows(["", *story.board(), ""])
            self._pause_until += 2 * self._pace

    async def _listen(self, keyboard: Keyboard, dialogue: Dialogue, running: trio.CancelScope) -> None:
        async for line in keyboard.lines:
            typed = line.data.decode(keyboard.encoding, "replace")
            if keyboard.is_terminal:
                self._screen.entered(typed)
                if not (typed.strip() or dialogue.question or dialogue.unread or dialogue.leaving):
                    self._hurried = bool(self._backlog) and not self._reading_primer
                    self._pause_until = 0
            else:
                await self._next_question(dialogue)
                self._screen.show(plain(f"> {typed}"))
            dialogue.hear(typed, line.at if keyboard.is_terminal else None)
            self._wake()
            await room_to_write()
        if not keyboard.is_terminal:
            await self._next_question(dialogue)
        self._can_be_asked_at = math.inf
        stays = self._bot or dialogue.resigned or (self._onlooking and not keyboard.is_terminal)
        if dialogue.leaving or not stays:
            running.cancel()

    async def _next_question(self, dialogue: Dialogue) -> None:
        """Piped input runs ahead of the game, so it waits here."""
        self._can_be_asked_at = math.inf
        while not (dialogue.question or dialogue.leaving or self._is_never_asked()):
            await self._changed.wait()
        self._can_be_asked_at = time.monotonic() + _SCRIPT_GAP_SECONDS

    def _is_never_asked(self) -> bool:
        return self._story is not None and (self._bot is not None or self._story.start.seat is None)
