"""The terminal at a seat: it starts the narrator, takes what is typed, and has the last word."""

import math
import time
from pathlib import Path

import trio
from rich.text import Text

import p2parena
from p2parena_cli.failures import UNSAVED
from p2parena_cli.keyboard import Keyboard
from p2parena_cli.leaving import LeavingCost, quoted
from p2parena_cli.phones.service import Phones
from p2parena_cli.process import room_to_write
from p2parena_cli.terminal import absences
from p2parena_cli.terminal.dialogue import Dialogue
from p2parena_cli.terminal.narrator import Narrator
from p2parena_cli.terminal.phones import PhonesPanel
from p2parena_cli.terminal.screen import Screen, plain
from p2parena_cli.terminal.typed import split_command

DEFAULT_PACE = 0.7
_SCRIPT_GAP_SECONDS = 0.5


class Terminal:
    """The front end for a person at a terminal.

    Its tasks share it: the `Narrator` collects the seat's events in one and shows them in another, and
    `_listen` hands typed lines to the `Dialogue`. `pace` is the pause between moves, `bot` the bot at this
    seat, and `opening` a line to begin with.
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
        if keyboard is None:
            self._screen = Screen()
        else:
            self._screen = Screen(typing=keyboard.is_terminal, enter_is_pressed=keyboard.is_ahead)
        if pace is None:
            pace = DEFAULT_PACE if self._screen.has_typist else 0
        self._pace = pace
        self._bot = bot
        self._home = home
        self._resuming = resuming
        self._seated: tuple[Dialogue, Narrator] | None = None
        self._can_be_asked_at = math.inf if keyboard is None else 0.0
        """When Ctrl-C can get an answer from a person, and not from the next line of a script."""
        if opening:
            self._screen.show(plain(opening, "dim"))

    async def run(self, seat: p2parena.Seat, phones: Phones) -> None:
        async with trio.open_nursery() as nursery:
            leave = nursery.cancel_scope.cancel
            cost, panel = LeavingCost(seat, resumed=self._resuming), PhonesPanel(phones, self._screen, seat)
            dialogue = Dialogue(seat, cost, self._screen, leave, panel)
            narrator = Narrator(
                seat,
                dialogue,
                self._screen,
                pace=self._pace,
                has_bot=self._bot is not None,
                has_keyboard=self._keyboard is not None,
            )
            self._seated = dialogue, narrator
            nursery.start_soon(narrator.collect, seat)
            nursery.start_soon(narrator.follow, phones)
            if self._keyboard is not None:
                nursery.start_soon(self._listen, self._keyboard, seat, nursery.cancel_scope)
            await narrator.narrate()
            if phones.are_playing:
                self._screen.show(Text("This stays open until the phones' game is over. Ctrl-C stops it."))
                await phones.wait_for_their_games()
            leave()

    def interrupt(self) -> bool:
        self._screen.drop_prompt()
        if self._seated is None or time.monotonic() < self._can_be_asked_at:
            return False
        dialogue, narrator = self._seated
        if dialogue.leaving is not None:
            return False
        offered = dialogue.offer_ways_out()
        narrator.wake()
        return offered

    def close(self, seat: p2parena.Seat | None) -> None:
        screen = self._screen
        screen.drop_prompt()
        if seat is None or self._seated is None or (start := self._seated[0].cost.start) is None:
            screen.show(Text("You left before the game began."))
            return
        dialogue, narrator = self._seated
        narrator.show_ending()
        paths = narrator.transcripts
        if dialogue.puts_away:
            folder = p2parena.put_away(f"{start.table}-{start.seat}", home=self._home)
            screen.show(Text("The game is put away. Nothing is deleted, and its files are in:"))
            screen.show_rows([f"  {quoted(folder)}"])
        elif dialogue.holds_a_seat:
            screen.show(Text("Your game is saved. To go on with it:"))
            screen.show_rows([f"  {dialogue.cost.resume_command(self._home)}"])
        elif seat.transcript is not None:
            paths.append(seat.transcript)
        self._show_transcripts(list(dict.fromkeys(paths)))
        end = dialogue.cost.end
        if end is not None and end.transcript is None and seat.transcript is None:
            raise p2parena.StorageError(UNSAVED)

    def fail(self, error: p2parena.ArenaError) -> None:
        self._screen.drop_prompt()
        if self._seated is not None:
            self._show_transcripts(self._seated[1].transcripts)

    def _show_transcripts(self, paths: list[Path]) -> None:
        if len(paths) == 1:
            self._screen.show(Text("The transcript is saved. Anyone can check it, offline:"))
        elif paths:
            self._screen.show(Text("The transcripts are saved. Anyone can check them, offline:"))
        self._screen.show_rows([f"  p2parena verify {quoted(path)}" for path in paths])

    async def _listen(self, keyboard: Keyboard, seat: p2parena.Seat, running: trio.CancelScope) -> None:
        assert self._seated is not None
        dialogue, narrator = self._seated
        while lines := await keyboard.entered_together():
            texts = [line.data.decode(keyboard.encoding, "replace") for line in lines]
            if keyboard.is_terminal:
                self._screen.entered(*texts, at=lines[-1].at)
            for line, typed in zip(lines, texts, strict=True):
                if not keyboard.is_terminal:
                    await self._until_wanted(seat, typed)
                    self._screen.show(plain(f"> {typed}"))
                elif narrator.telling and not (typed.strip() or dialogue.place.question or dialogue.is_busy):
                    narrator.telling.skip(everything=bool(narrator.backlog.events))
                dialogue.hear(typed, line.at if keyboard.is_terminal else None)
                if dialogue.wants_a_suggestion:
                    await dialogue.suggest()
                if running.cancel_called:
                    return
            narrator.wake()
            await room_to_write()
        plays_on = self._bot is not None or (dialogue.place.resigned and dialogue.place.stage == "game")
        if not keyboard.is_terminal or (plays_on and seat.in_room):
            await self._until_wanted(seat, None)
        self._can_be_asked_at = math.inf
        is_onlooking = narrator.telling is not None and narrator.telling.onlooking
        stays = not seat.in_room and (plays_on or (is_onlooking and not keyboard.is_terminal))
        if dialogue.leaving is not None or not stays:
            running.cancel()

    async def _until_wanted(self, seat: p2parena.Seat, typed: str | None) -> None:
        """Piped input runs ahead of the game, so each line waits here, and so does its end."""
        assert self._seated is not None
        dialogue, narrator = self._seated
        self._can_be_asked_at = math.inf
        while not (dialogue.place.question or dialogue.leaving or self._is_wanted(seat, typed)):
            await narrator.next_change()
        self._can_be_asked_at = time.monotonic() + _SCRIPT_GAP_SECONDS

    def _is_wanted(self, seat: p2parena.Seat, typed: str | None) -> bool:
        """With no question open."""
        assert self._seated is not None
        dialogue, narrator = self._seated
        place = dialogue.place
        if typed is not None and dialogue.phones.is_answered_by(typed):
            return True
        if not seat.in_room:
            return place.story is not None and (self._bot is not None or place.story.start.seat is None)
        if typed is not None and absences.is_an_answer(typed) and place.is_asked_about_someone:
            return True
        has_more_to_show = narrator.backlog.events or narrator.score_is_to_come
        if has_more_to_show or dialogue.has_called or place.stage == "arriving":
            return False
        if typed is not None and split_command(typed)[0] == "say":
            return True
        if place.gathering is not None:
            return place.gathering.needs_a_line
        return place.stage == "over" or (place.stage != "game" and typed is None)
