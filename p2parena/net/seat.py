"""A front end's handle on its place at a table."""

from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeAlias

import trio

from p2parena.engine import Record
from p2parena.errors import AnswerError, TableError
from p2parena.net.driver import Driver
from p2parena.net.groups import open_nursery
from p2parena.peer.events import Chat, End, Event, Notice, Roster, View, Waiting

# Past this many unread events, those that other people can cause at will are left out.
MAX_UNREAD_CHATTER = 10_000
LEAVE_SECONDS = 8.0


class Seat:
    """Iterate over it for events. The last is an `End`."""

    def __init__(self) -> None:
        self.view: Record | None = None
        """The latest state as this seat sees it. It can be ahead of the events read so far."""
        self.transcript: Path | None = None
        """Where the transcript was saved: at the end of the game, or on leaving it."""
        self._events: deque[Event] = deque()
        self._arrived = trio.Event()
        self._stopped = trio.Event()
        self._driver: Driver | None = None
        self._take_stream: Callable[[trio.abc.Stream], None] | None = None
        self._on_order: Callable[[], None] = lambda: None
        self._ending = False
        self._ended = False

    @property
    def eliminated(self) -> bool:
        """Whether the rules have put this seat out. It then resigns on leaving, which costs it nothing."""
        return self._driver is not None and self._driver.peer.eliminated

    @property
    def orders(self) -> dict[str, bool]:
        """Which of the game's standing orders are on. `Game.orders` says what each does."""
        return {} if self._driver is None else dict(self._driver.peer.orders)

    def __aiter__(self) -> "Seat":
        return self

    async def __anext__(self) -> Event:
        await trio.lowlevel.checkpoint()
        while not self._events:
            if self._ended or self._stopped.is_set():
                await trio.lowlevel.checkpoint()
                raise StopAsyncIteration
            self._arrived = trio.Event()
            await self._arrived.wait()
        return self._events.popleft()

    def choose(self, question: int, option: int) -> None:
        """Answer the `Ask` with this id by an index into its options.

        Raises `AnswerError`, and leaves the question open, if the answer is stale or no option.
        """
        self._playing().peer.choose(question, option)
        self._playing().wake()

    def chat(self, text: str) -> None:
        """Raises `AnswerError` if the line is empty, too long or too soon after others."""
        self._playing().peer.chat(text, trio.current_time())
        self._playing().wake()

    def set_order(self, name: str, on: bool) -> None:
        """Switch a standing order, from the next question on. Raises `AnswerError` for an unknown one."""
        self._playing().peer.set_order(name, on)
        self._on_order()

    def resign(self) -> None:
        """Leave the game for good. An `End` follows."""
        self._playing().peer.resign()
        self._ending = True
        self._playing().wake()

    def serve(self, stream: trio.abc.Stream) -> None:
        """Take over a stream that another peer's `connect` opened, as if it had come in at this seat's port.

        The seat closes it. Raises `TableError` if this is a spectator, or if the seat has been left.
        """
        if self._take_stream is None:
            raise TableError("Only a seat at a table can take a link.", "not-playing")
        self._take_stream(stream)

    def _playing(self) -> Driver:
        if self._driver is None or self._stopped.is_set():
            raise AnswerError("Only a seat in a running game can do that.", "not-playing")
        return self._driver

    def _show(self, event: Event) -> None:
        chatter = isinstance(event, Chat | Notice | Roster | Waiting)
        if self._ended or (chatter and len(self._events) >= MAX_UNREAD_CHATTER):
            return
        if isinstance(event, View):
            self.view = event.view
        if isinstance(event, End):
            self._ending = self._ended = True
        self._events.append(event)
        self._arrived.set()

    async def _leave(self) -> None:
        if self.eliminated:
            with suppress(AnswerError):
                self.resign()
        if self._ending:
            with trio.move_on_after(LEAVE_SECONDS, shield=True):
                await self._stopped.wait()


Sitting: TypeAlias = Callable[[Seat, trio.Nursery, Callable[[], None]], Awaitable[None]]
"""Runs a seat from start to end. It calls its last argument once the caller may have the seat."""


@asynccontextmanager
async def seated(sitting: Sitting) -> AsyncIterator[Seat]:
    if not trio.lowlevel.in_trio_run():
        raise RuntimeError("This needs trio. From asyncio or plain code, wrap it in p2parena.BlockingSeat.")
    seat, scope = Seat(), trio.CancelScope()

    async def run(task_status: trio.TaskStatus[None]) -> None:
        def ready() -> None:
            # From here on only `_leave` ends the seat, so that even a cancelled caller leaves properly.
            scope.shield = True
            task_status.started()

        try:
            with scope:
                async with open_nursery() as nursery:
                    try:
                        await sitting(seat, nursery, ready)
                    finally:
                        seat._take_stream = None
                    nursery.cancel_scope.cancel()
        finally:
            seat._stopped.set()
            seat._arrived.set()

    async with open_nursery() as outer:
        await outer.start(run)
        try:
            yield seat
        finally:
            try:
                await seat._leave()
            finally:
                scope.cancel()
