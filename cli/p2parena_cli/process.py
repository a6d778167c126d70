"""The process while it holds a seat: output that never blocks it, the signals to leave, and its exit."""

import io
import math
import signal
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

import trio

from p2parena_cli import failures, streams
from p2parena_cli.signals import catch_the_closing_of_the_console, leaving_signals
from p2parena_cli.spool import Spool

LAST_WORDS_SECONDS = 2.0
"""How long a process that was signalled waits for its output to be read."""
_LOOK_SECONDS = 0.1


class Process:
    """What every front end shares of the process that it runs in. `seated_process` makes it."""

    def __init__(self, output: Spool | None, errors: Spool | None) -> None:
        self.status = 0
        self._output = output
        self._spools = [spool for spool in (output, errors) if spool is not None]
        self._signal: int | None = None

    @property
    def signalled(self) -> bool:
        return self._signal is not None

    def leave_for(self, number: int, *, quietly: bool = False) -> None:
        """Note that this signal ends the process. Unless `quietly`, the exit status says so."""
        self._signal = number
        if not quietly:
            self.status = failures.SIGNALLED + number

    @contextmanager
    def signals(self) -> Iterator[AsyncIterator[int]]:
        """Inside trio, the signals to leave, beginning with any that came before trio ran."""
        with trio.open_signal_receiver(*leaving_signals()) as received:
            if self._signal is not None:
                signal.raise_signal(self._signal)
            yield received

    async def watch_output(self) -> None:
        """Raises what `streams.write` would have, as soon as standard output cannot be written."""
        if self._output is not None:
            await self._output.wait_until_stopped()
            self.check_output()

    async def output_is_read(self) -> bool:
        """Whether all that has been written so far gets out in good time."""
        if self._output is None:
            return False
        wait = self._output.wait_until_written
        return await trio.to_thread.run_sync(wait, LAST_WORDS_SECONDS, abandon_on_cancel=True)

    def check_output(self) -> None:
        # A window that closes takes the output with it, and that is no failure.
        if self._output is not None and self._output.failure is not None and not self.signalled:
            raise streams.output_error(self._output.failure)

    def finish_writing(self) -> bool:
        """Wait for the readers: for ever, or briefly after a signal. Returns whether they took it all."""
        give_up = math.inf
        for spool in self._spools:
            # In short waits, because on Windows a signal cannot interrupt a long one.
            while not spool.wait_until_written(_LOOK_SECONDS):
                if self.signalled:
                    give_up = min(give_up, time.monotonic() + LAST_WORDS_SECONDS)
                if time.monotonic() >= give_up:
                    return False
        return True


@contextmanager
def seated_process() -> Iterator[Process]:
    """In the block nothing that is printed can block, whoever prints it, and no signal to leave kills.

    The end of the block waits for what is unwritten. Read `status` after that.
    """
    with ExitStack() as stack:
        output, errors = _spool_for(sys.stdout, stack), _spool_for(sys.stderr, stack)
        if output is not None:
            stack.enter_context(redirect_stdout(_as_text(output, sys.stdout)))
        if errors is not None:
            stack.enter_context(redirect_stderr(_as_text(errors, sys.stderr)))
        process = Process(output, errors)
        for number in leaving_signals():
            before = signal.signal(number, lambda number, frame: process.leave_for(number))
            stack.callback(signal.signal, number, before)
        catch_the_closing_of_the_console()
        try:
            yield process
        except streams.OutputClosedError:
            if not process.signalled:
                raise
        finally:
            if not process.finish_writing():
                # At once, because reporting an error could block as well.
                sys.exit(process.status)
        process.check_output()


def _spool_for(stream: TextIO | None, stack: ExitStack) -> Spool | None:
    """None for a stream that is closed, or that is not the system's."""
    if not isinstance(stream, io.TextIOWrapper):
        return None
    # Under `python -u` there is no buffer in between.
    raw = getattr(stream.buffer, "raw", stream.buffer)
    if not isinstance(raw, io.RawIOBase):
        return None
    stream.flush()
    spool = Spool(raw)
    stack.callback(spool.stop)
    return spool


def _as_text(spool: Spool, like: TextIO) -> TextIO:
    return io.TextIOWrapper(spool, like.encoding, like.errors, write_through=True)


def output_is_full() -> bool:
    spool = getattr(sys.stdout, "buffer", None)
    return isinstance(spool, Spool) and spool.full


async def room_to_write() -> None:
    """A front end calls it between its writes, so that what is not read piles up no further here."""
    spool = getattr(sys.stdout, "buffer", None)
    if isinstance(spool, Spool):
        await spool.wait_for_room()
