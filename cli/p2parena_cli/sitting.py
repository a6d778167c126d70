"""Runs a front end at a seat, from taking it to leaving it, and passes on signals."""

import contextlib
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Protocol, TypeAlias

import trio

import p2parena
from p2parena_cli import failures
from p2parena_cli.keyboard import Keyboard
from p2parena_cli.phones.service import Phones, phones_beside
from p2parena_cli.process import Process, seated_process
from p2parena_cli.streams import OutputClosedError

Opener: TypeAlias = Callable[[], AbstractAsyncContextManager[p2parena.Seat]]
"""A call such as `p2parena.join`, with its arguments filled in. Entering its result takes the seat."""


class FrontEnd(Protocol):
    """What shows a game and takes the player's answers: the terminal, or JSON lines."""

    async def run(self, seat: p2parena.Seat, phones: Phones) -> None:
        """Return when the game is over, or to leave it early."""

    def interrupt(self) -> bool:
        """Ctrl-C was pressed. Return True to deal with it, or False to leave."""

    def close(self, seat: p2parena.Seat | None) -> None:
        """The seat has been left and saved. None if it was never taken."""

    def fail(self, error: p2parena.ArenaError) -> None:
        """Called in place of `close`. The caller reports the error on standard error."""


def sit(
    opener: Opener, front_end: FrontEnd, keyboard: Keyboard | None, pace: float | None, *, with_phones: bool
) -> int:
    """Return the exit status, or raise `ArenaError`. `pace` is for phones."""
    with seated_process() as process:
        sitting = _Sitting(process, front_end, keyboard)
        try:
            with failures.ungrouped():
                trio.run(sitting.run, opener, partial(phones_beside, pace=pace, wanted=with_phones))
        except p2parena.ArenaError as error:
            with contextlib.suppress(OutputClosedError):
                front_end.fail(error)
            raise
        front_end.close(sitting.seat)
    return process.status


class _Sitting:
    """One stay at a table. It keeps the seat for `sit` to read once trio has ended."""

    def __init__(self, process: Process, front_end: FrontEnd, keyboard: Keyboard | None) -> None:
        self.seat: p2parena.Seat | None = None
        self._process = process
        self._front_end = front_end
        self._keyboard = keyboard
        self._playing: trio.CancelScope | None = None

    async def run(
        self, opener: Opener, beside: Callable[[p2parena.Seat], AbstractAsyncContextManager[Phones]]
    ) -> None:
        if self._keyboard is not None:
            self._keyboard.start()
        with self._process.signals() as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._obey_signals, signals, nursery.cancel_scope)
                nursery.start_soon(self._process.watch_output)
                async with opener() as seat:
                    self.seat = seat
                    self._playing = trio.CancelScope()
                    with self._playing:
                        async with beside(seat) as phones:
                            await self._front_end.run(seat, phones)
                    self._playing = None
                nursery.cancel_scope.cancel()

    async def _obey_signals(self, signals: AsyncIterator[int], everything: trio.CancelScope) -> None:
        async for number in signals:
            if number == signal.SIGINT and self._keyboard is not None:
                self._keyboard.note_interrupt()
            if number == signal.SIGINT and await self._player_is_asked():
                continue
            self._process.leave_for(number)
            # Stopping the front end alone lets the seat say goodbye to its peers.
            scope = self._playing or everything
            scope.cancel()

    async def _player_is_asked(self) -> bool:
        """Whether the front end answers Ctrl-C with a question, and the player can see it."""
        if self._playing is None or not self._front_end.interrupt():
            return False
        return await self._process.output_is_read()
