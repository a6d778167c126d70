"""A front end's handle on its place at a table."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeAlias

import trio

from p2parena.engine import Record
from p2parena.errors import AnswerError, TableError
from p2parena.net.nurseries import open_nursery
from p2parena.peer.events import Event
from p2parena.seating.driver import Driver
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.session import Session
from p2parena.storage.transcripts import TranscriptFile

LEAVE_SECONDS = 8.0


def not_playing() -> AnswerError:
    return AnswerError("Only a seat in a running game can do that.", "not-playing")


class Seat:
    """What a front end holds while it is at a table. Iterate over it for events. The last is an `End`.

    `host`, `join`, `watch`, `play`, `demo` and `resume` make it, and their `async with` block owns it.
    """

    def __init__(self, events: EventQueue, transcript: TranscriptFile, session: Session | None) -> None:
        """A spectator has no session."""
        self._events = events
        self._transcript = transcript
        self._session = session
        self._resigned = False

    @property
    def view(self) -> Record | None:
        """The latest state as this seat sees it. It can be ahead of the events read so far."""
        return self._events.view

    @property
    def transcript(self) -> Path | None:
        """Where the transcript was saved: at the end of the game, or on leaving it."""
        return self._transcript.path

    @property
    def eliminated(self) -> bool:
        """Whether the rules have put this seat out. It then resigns on leaving, which costs it nothing."""
        return self._driver is not None and self._driver.peer.eliminated

    @property
    def orders(self) -> dict[str, bool]:
        """Which of the game's standing orders are on. `Game.orders` says what each does."""
        return {} if self._driver is None else self._driver.peer.orders

    def __aiter__(self) -> "Seat":
        return self

    async def __anext__(self) -> Event:
        event = await self._events.get()
        if event is None:
            raise StopAsyncIteration
        return event

    def choose(self, question: int, option: int) -> None:
        """Answer the `Ask` with this id by an index into its options.

        Raises `AnswerError`, and leaves the question open, if the answer is stale or no option.
        """
        driver = self._playing()
        driver.peer.choose(question, option)
        driver.wake()

    def chat(self, text: str) -> None:
        """Raises `AnswerError` if the line is empty, too long or too soon after others."""
        driver = self._playing()
        driver.peer.chat(text, trio.current_time())
        driver.wake()

    def set_order(self, name: str, on: bool) -> None:
        """Switch a standing order, from the next question on. Raises `AnswerError` for an unknown one."""
        self._playing().peer.set_order(name, on)
        assert self._session is not None
        self._session.save_notes()

    def resign(self) -> None:
        """Leave the game for good. An `End` follows."""
        driver = self._playing()
        driver.peer.resign()
        self._resigned = True
        driver.wake()

    def serve(self, stream: trio.abc.Stream) -> None:
        """Take over a stream that another peer's `connect` opened, as if it had come in at this seat's port.

        The seat closes it. Raises `TableError` if this is a spectator, or if the seat has been left.
        """
        if self._session is None or not self._session.listener.take(stream):
            raise TableError("Only a seat at a table can take a link.", "not-playing")

    @property
    def _driver(self) -> Driver | None:
        return None if self._session is None else self._session.player

    def _playing(self) -> Driver:
        if self._driver is None or self._events.closed:
            raise not_playing()
        return self._driver

    async def _leave(self) -> None:
        """Give the others time to get a resignation, or the last certificate."""
        if self.eliminated:
            with suppress(AnswerError):
                self.resign()
        if self._resigned or self._events.ended:
            with trio.move_on_after(LEAVE_SECONDS, shield=True):
                await self._events.wait_closed()


Ready: TypeAlias = Callable[[Seat], None]
Sitting: TypeAlias = Callable[[trio.Nursery, EventQueue, Ready], Awaitable[None]]
"""Runs a seat from start to end. It calls `Ready` once the caller may have the seat."""


@asynccontextmanager
async def seated(sitting: Sitting) -> AsyncIterator[Seat]:
    """Runs `sitting` beside the caller's block. An error in either ends both."""
    if not trio.lowlevel.in_trio_run():
        raise RuntimeError("This needs trio. From asyncio or plain code, wrap it in p2parena.BlockingSeat.")
    events, scope = EventQueue(), trio.CancelScope()

    async def run(task_status: trio.TaskStatus[Seat]) -> None:
        def ready(seat: Seat) -> None:
            # From here on only the end of the block stops the seat, so a cancelled caller leaves properly.
            scope.shield = True
            task_status.started(seat)

        try:
            with scope:
                async with open_nursery() as nursery:
                    await sitting(nursery, events, ready)
                    nursery.cancel_scope.cancel()
        finally:
            events.close()

    async with open_nursery() as outer:
        seat: Seat = await outer.start(run)
        try:
            yield seat
        finally:
            try:
                await seat._leave()
            finally:
                scope.cancel()
