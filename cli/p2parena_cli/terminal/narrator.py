"""Puts a seat's events before the player, from the first lobby to the last result."""

import time
from collections.abc import AsyncIterable
from dataclasses import replace
from pathlib import Path

import trio
from rich.text import Text

import p2parena
from p2parena_cli.phones.service import Phones
from p2parena_cli.process import output_is_full, room_to_write
from p2parena_cli.terminal import company, lobby
from p2parena_cli.terminal.absences import Absences
from p2parena_cli.terminal.backlog import Backlog
from p2parena_cli.terminal.dialogue import Dialogue
from p2parena_cli.terminal.gathering import Gathering
from p2parena_cli.terminal.place import Stage
from p2parena_cli.terminal.screen import Screen, hint, plain
from p2parena_cli.terminal.status import Status
from p2parena_cli.terminal.telling import UNHURRIED_BACKLOG, Telling

_TICK_SECONDS = 0.25
_STAGE_AFTER: dict[str, Stage] = {
    "game-over": "over",
    "lobby-closed": "over",
    "next-game-begun": "outside",
    "between-games": "outside",
}
_EARLIER_LINES = 5


class Narrator:
    """`collect` takes the seat's events as they come, and `narrate` shows them and moves the player's place.

    Chat, notices and the questions about absent players do not wait for the story.
    """

    def __init__(
        self,
        seat: p2parena.Seat,
        dialogue: Dialogue,
        screen: Screen,
        *,
        pace: float,
        has_bot: bool,
        has_keyboard: bool,
    ) -> None:
        self.backlog = Backlog()
        self.telling: Telling | None = None
        self.ends: list[p2parena.End] = []
        """Of each game that has ended for this seat."""
        self.score_is_to_come = False
        """In a room, a result is followed at once by the score."""
        self._seat = seat
        self._dialogue = dialogue
        self._place = dialogue.place
        self._screen = screen
        self._pace = pace
        self._has_bot = has_bot
        self._has_keyboard = has_keyboard
        self._status = Status(dialogue, screen, self.backlog)
        self._ends_shown = 0
        self._primed: set[str] = set()
        self._is_returning = False
        """From the start of a resumed game until its present has been shown."""
        self._changed = trio.Event()

    @property
    def is_ending(self) -> bool:
        """Whether a game has ended, and the player has not been shown that yet."""
        return self._ends_shown < len(self.ends)

    @property
    def transcripts(self) -> list[Path]:
        return [end.transcript for end in self.ends if end.transcript is not None]

    def wake(self) -> None:
        self._changed.set()
        self._changed = trio.Event()

    async def next_change(self) -> None:
        await self._changed.wait()

    async def collect(self, events: AsyncIterable[p2parena.Event]) -> None:
        """Take events as they come, however slowly they are shown."""
        async for event in events:
            self._dialogue.cost.note(event)
            self._place.company.note(event)
            self._take(event)
            self.wake()

    async def follow(self, phones: Phones) -> None:
        async for state in phones.changes():
            in_lobby = self._dialogue.cost.start is None and not self._dialogue.cost.resumed
            for line in self._dialogue.phones.update(state, in_lobby=in_lobby):
                self._aside(line)
            self.wake()
            await room_to_write()

    async def narrate(self) -> None:
        """Returns after the result, and in a room never."""
        while not self._ends_shown or self._seat.in_room:
            await room_to_write()
            if self.backlog.asides:
                self._show_asides()
                continue
            self._screen.prompt()
            now, telling = time.monotonic(), self.telling
            held = self._dialogue.is_busy and not self.is_ending
            pause = 0 if telling is None else telling.pause_left(now)
            if self.backlog.events and not held and pause <= 0:
                self._show(self.backlog.events.popleft())
                self.wake()
                await trio.lowlevel.checkpoint()
                continue
            if telling is not None and telling.onlooking and not self.backlog.events:
                telling.hurried = False
            if telling is not None and held and self.backlog.has(p2parena.Ask):
                telling.ring_if_due()
            self._status.refresh(now, telling, held=held)
            with trio.move_on_after(pause if 0 < pause < _TICK_SECONDS else _TICK_SECONDS):
                await self.next_change()

    def show_ending(self) -> None:
        """Without the story that leads up to it, if the player leaves before that has been told."""
        place = self._place
        if place.story is None or not self.is_ending:
            return
        end = self.ends[self._ends_shown]
        self._ends_shown += 1
        if place.story.start == self._dialogue.cost.start:
            place.story.see(self._seat.view, self._seat.layout)
        place.stage, place.question = "over" if end.status == "finished" else "sidelined", None
        self._dialogue.leaving, self._dialogue.unread = None, []
        self._screen.set_status()
        if not self._seat.in_room:
            self._screen.drop_prompt()
        elif self.telling is not None:
            self.telling.onlooking, place.resigned = True, False
            if end.status == "resigned" and not self.telling.is_out:
                end = replace(end, text="You have resigned from this game.")
        self._screen.show_rows(place.story.ending(end))

    def _take(self, event: p2parena.Event) -> None:
        place, absences = self._place, self._place.absences
        match event:
            case p2parena.Chat() if not event.earlier:
                self._aside(company.chat_line(event))
            case p2parena.Notice(code="maybe-over") if self._dialogue.holds_a_seat:
                place.maybe_over = True
                self._aside(plain(event.text, "yellow"))
            case p2parena.Notice() if event.code not in _STAGE_AFTER:
                self._aside(plain(event.text, "yellow"))
            case p2parena.Spectators():
                self._aside(plain(event.text, "yellow"))
            case p2parena.Waiting():
                self._take_waiting(event)
            case p2parena.Absent() if absences is not None:
                if absences.update(event, time.monotonic()):
                    self._screen.ring()
                if not self._screen.is_live:
                    for line in absences.lines(time.monotonic()):
                        self._aside(line)
            case p2parena.AbsenceOver():
                if absences is not None and absences.close(event.seat):
                    self._aside(plain(event.text, "yellow"))
            case _:
                self._queue(event)

    def _queue(self, event: p2parena.Event) -> None:
        place = self._place
        self.backlog.add(event)
        if isinstance(event, p2parena.Happening | p2parena.End | p2parena.Roster):
            place.maybe_over = False
        match event:
            case p2parena.Start():
                place.absences = Absences(self._seat, event)
                self._status.begin()
            case p2parena.Ask() if self.telling is not None:
                self.telling.bell.note_question(time.monotonic())
            case p2parena.End():
                self.ends.append(event)
                self.score_is_to_come = self._seat.in_room and event.status == "finished"
                self._status.begin()
                if place.absences is not None and event.status == "finished":
                    place.absences.close_all()
            case p2parena.Score():
                self.score_is_to_come = False
            case p2parena.Roster():
                place.absences = None

    def _take_waiting(self, waiting: p2parena.Waiting) -> None:
        start, telling = self._dialogue.cost.start, self.telling
        if start is None:
            return
        if self._status.waiting.unreachable - set(waiting.unreachable):
            self._place.maybe_over = False
        self._status.waiting.update(waiting, start, time.monotonic())
        if telling is not None and telling.story.start is start:
            # A turn limit runs whether or not the question has been shown yet.
            if start.seat in waiting.blocking:
                telling.hurried = True
            if waiting.deciding and start.seat not in waiting.deciding:
                telling.bell.note_waiting_for_others(time.monotonic())

    def _aside(self, line: Text) -> None:
        self.backlog.asides.append(line)
        self._show_asides()

    def _show_asides(self) -> None:
        while self.backlog.asides and not output_is_full():
            line = self.backlog.asides.popleft()
            if self._place.story is None:
                self._screen.show(line)
            else:
                self._show_under_the_menu(self._place.story.tell_aside(line))

    def _show_under_the_menu(self, rows: list[str]) -> None:
        self._screen.show_rows(rows)
        if rows and self._place.question is not None:
            self._place.question.is_buried = True

    def _show(self, event: p2parena.Event) -> None:
        telling = self.telling
        if telling is not None:
            telling.reading_primer = False
        match event:
            case p2parena.Lobby():
                self._show_invitation(event)
            case p2parena.Roster():
                self._show_roster(event)
            case p2parena.Start():
                self._begin(event)
            case p2parena.Removal(eliminated=True) if telling and event.seat == telling.story.start.seat:
                self._put_out(telling)
            case p2parena.Happening() | p2parena.Removal() if telling:
                self._show_under_the_menu(telling.tell(event, len(self.backlog.events)))
                self._status.waiting.restart(time.monotonic())
            case p2parena.View() if telling:
                self._see(telling, event)
            case p2parena.Ask() if telling and not self._place.resigned:
                telling.ask(event)
            case p2parena.End():
                self.show_ending()
            case p2parena.Score() if self._place.stage == "over":
                self._screen.show(*company.score(event))
            case p2parena.Chat() if not self._is_returning:
                self._aside(company.chat_line(event))
            case p2parena.Notice():
                self._aside(plain(event.text, "bold" if event.code == "game-over" else "yellow"))
                if event.code == "lobby-closed" or self._place.gathering is None:
                    self._place.stage, self._place.gathering = _STAGE_AFTER[event.code], None
                    self._place.question, self._dialogue.has_called = None, False

    def _show_invitation(self, invitation: p2parena.Lobby) -> None:
        screen, roster = self._screen, self._place.roster
        if roster is not None and roster.code == invitation.code:
            screen.show(
                Text(), hint(f"You host the next game. A newcomer can join with `{invitation.code}`.")
            )
        else:
            screen.show_rows(screen.render(lobby.invitation(invitation)) + lobby.join_commands(invitation))

    def _show_roster(self, roster: p2parena.Roster) -> None:
        place = self._place
        before, place.roster = place.roster, roster
        if not self._seat.in_room:
            self._screen.show(
                *lobby.roster(roster, with_terms=before is None or before.terms != roster.terms)
            )
        elif roster.under_way:
            self._is_returning = True
        elif place.gathering is not None and place.gathering.is_same_lobby(roster):
            place.gathering.update(roster)
        else:
            if roster.seat != 0 and place.stage != "arriving":
                self._screen.show(Text(), plain(f"{roster.players[0].name} calls the next game.", "bold"))
                self._screen.ring()
            place.stage, place.story, place.question, self.telling = "lobby", None, None, None
            self._is_returning = self._dialogue.has_called = False
            place.gathering = Gathering(self._seat, self._screen, roster)

    def _begin(self, start: p2parena.Start) -> None:
        self._screen.set_status()
        self.telling = Telling(start, self._dialogue, self._screen, pace=self._pace, has_bot=self._has_bot)
        self._is_returning = self._dialogue.cost.resumed and not self._ends_shown
        if self._has_keyboard and not self._is_returning and start.game not in self._primed:
            self.telling.show_primer()
        self._primed.add(start.game)

    def _see(self, telling: Telling, event: p2parena.View) -> None:
        has_returned, self._is_returning = self._is_returning, False
        if has_returned and self._seat.in_room:
            self._screen.show(*self._dialogue.who())
            self.backlog.forget(p2parena.Chat)
            for line in [line for line in self._place.company.chat if line.earlier][-_EARLIER_LINES:]:
                self._aside(company.chat_line(line))
        if telling.story.look.is_out(event.view):
            self._put_out(telling)
        telling.see(event, with_board=has_returned and not self.backlog.has(p2parena.Ask))

    def _put_out(self, telling: Telling) -> None:
        telling.put_out(quietly=self.is_ending and len(self.backlog.events) <= UNHURRIED_BACKLOG)
