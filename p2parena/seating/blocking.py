"""A seat for programs that do not run trio."""

import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from pathlib import Path
from typing import Self

import trio

from p2parena.engine import Game, Record
from p2parena.engine.layout import Layout
from p2parena.errors import AnswerError
from p2parena.given_bots import GivenBot
from p2parena.loading import StrPath
from p2parena.peer.events import Event, Lobby, Roster
from p2parena.seating.seat import Seat, not_playing

# The rest wait in the seat, which has its own limit on what others can make it hold.
_MAX_HANDED_OVER = 1000


@contextmanager
def _while_seated() -> Iterator[None]:
    try:
        yield
    except (trio.RunFinishedError, trio.Cancelled):
        raise AnswerError("This seat is no longer playing.", "not-playing") from None


class BlockingSeat:
    """Runs what `host`, `join` or another way to a table returns, in a thread of its own.

    It returns at once, and every method may be called from any thread. If the seat cannot be taken or
    is lost, the error is raised once, by whichever of `get`, `poll` and iteration reaches it.
    `notify` is called in the seat's thread whenever there is something new to read. It may only wake
    another thread, as asyncio's `call_soon_threadsafe` or a Qt signal does.
    """

    def __init__(
        self, sitting: AbstractAsyncContextManager[Seat], *, notify: Callable[[], object] = lambda: None
    ) -> None:
        self._notify = notify
        self._seat: Seat | None = None
        self._items: queue.SimpleQueue[Event | BaseException | None] = queue.SimpleQueue()
        self._over = False
        started = threading.Event()
        self._thread = threading.Thread(target=self._main, args=(sitting, started), daemon=True)
        self._thread.start()
        started.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Event]:
        # In short waits, because on Windows Ctrl-C cannot interrupt a long one.
        while not self.over:
            if (event := self.get(0.2)) is not None:
                yield event

    @property
    def over(self) -> bool:
        """Whether the seat has been left, and its last event has been read."""
        return self._over

    @property
    def name(self) -> str:
        return "" if self._seat is None else self._seat.name

    @property
    def view(self) -> Record | None:
        return None if self._seat is None else self._seat.view

    @property
    def layout(self) -> Layout | None:
        return None if self._seat is None else self._seat.layout

    @property
    def transcript(self) -> Path | None:
        return None if self._seat is None else self._seat.transcript

    @property
    def committed(self) -> bool:
        return self._seat is not None and self._seat.committed

    @property
    def eliminated(self) -> bool:
        return self._seat is not None and self._seat.eliminated

    @property
    def orders(self) -> dict[str, bool]:
        return {} if self._seat is None else self._seat.orders

    @property
    def in_room(self) -> bool:
        return self._seat is not None and self._seat.in_room

    @property
    def roster(self) -> Roster | None:
        return None if self._seat is None else self._seat.roster

    @property
    def invitation(self) -> Lobby | None:
        return None if self._seat is None else self._seat.invitation

    @property
    def memo(self) -> str:
        return "" if self._seat is None else self._seat.memo

    def get(self, timeout: float | None = None) -> Event | None:
        """The next event, or None if the time runs out or the seat is `over`."""
        try:
            item = self._items.get(timeout=timeout)
        except queue.Empty:
            return None
        if item is None or isinstance(item, BaseException):
            self._over = True
            self._items.put(None)
        if isinstance(item, BaseException):
            raise item
        return item

    def poll(self) -> Iterator[Event]:
        """The events that are ready. It never waits, so it suits a frame loop."""
        return iter(lambda: self.get(0), None)

    def choose(self, question: int, option: int) -> None:
        self._call(lambda: self._taken_seat().choose(question, option))

    def suggest(self, question: int) -> int:
        with _while_seated():
            return trio.from_thread.run(self._taken_seat().suggest, question, trio_token=self._token)

    def keep_memo(self, text: str) -> None:
        self._call(lambda: self._taken_seat().keep_memo(text))

    def chat(self, text: str) -> None:
        self._call(lambda: self._taken_seat().chat(text))

    def set_order(self, name: str, on: bool) -> None:
        self._call(lambda: self._taken_seat().set_order(name, on))

    def resign(self) -> None:
        self._call(lambda: self._taken_seat().resign())

    def ready(self, on: bool = True, *, terms: str | None = None) -> None:
        self._call(lambda: self._taken_seat().ready(on, terms=terms))

    def pick_deck(self, file: StrPath | None) -> None:
        self._call(lambda: self._taken_seat().pick_deck(file))

    def start(self) -> None:
        self._call(lambda: self._taken_seat().start())

    def remove(self, seat: int) -> None:
        self._call(lambda: self._taken_seat().remove(seat))

    def change(
        self,
        game: str | Game | None = None,
        *,
        ruleset: StrPath | Record | None = None,
        bots: int | None = None,
        opponents: GivenBot | None = None,
    ) -> None:
        self._call(lambda: self._taken_seat().change(game, ruleset=ruleset, bots=bots, opponents=opponents))

    def play_on(self, seat: int) -> None:
        self._call(lambda: self._taken_seat().play_on(seat))

    def wait(self, seat: int) -> None:
        self._call(lambda: self._taken_seat().wait(seat))

    def again(self, game: str | Game | None = None, *, ruleset: StrPath | Record | None = None) -> None:
        self._call(lambda: self._taken_seat().again(game, ruleset=ruleset))

    def close(self) -> None:
        """Leave as the end of an `async with` does, and wait until that is done."""
        with suppress(AnswerError):
            self._call(self._scope.cancel)
        self._thread.join()

    def _taken_seat(self) -> Seat:
        if self._seat is None:
            raise not_playing()
        return self._seat

    def _call(self, action: Callable[[], None]) -> None:
        with _while_seated():
            trio.from_thread.run_sync(action, trio_token=self._token)

    def _main(self, sitting: AbstractAsyncContextManager[Seat], started: threading.Event) -> None:
        try:
            trio.run(self._sit, sitting, started)
        except BaseException as error:
            self._items.put(error)
        else:
            self._items.put(None)
        started.set()
        self._notify()

    async def _sit(self, sitting: AbstractAsyncContextManager[Seat], started: threading.Event) -> None:
        self._token = trio.lowlevel.current_trio_token()
        with trio.CancelScope() as self._scope:
            started.set()
            async with sitting as self._seat:
                async for event in self._seat:
                    self._items.put(event)
                    self._notify()
                    while self._items.qsize() >= _MAX_HANDED_OVER:
                        await trio.sleep(0.01)
