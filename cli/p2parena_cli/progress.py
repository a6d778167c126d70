"""A progress bar, shown on a terminal only, and an orderly end to the work behind it on SIGTERM."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from p2parena_cli.failures import SIGNALLED

_PATIENCE_SECONDS = 0.5


@contextmanager
def progress_bar(doing: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done. The bar is gone when the block ends.

    SIGTERM raises `SystemExit` in the block. Unwinding gives the terminal its cursor back, and ends the
    workers in good order.
    """
    termination = _Termination()
    signal.signal(signal.SIGTERM, termination.request)
    with _bar(doing, total) as show:

        def report(done: int) -> None:
            termination.exit_if_requested()
            show(done)

        try:
            yield report
        finally:
            termination.stop_insisting()
    signal.signal(signal.SIGTERM, _exit)
    termination.exit_if_requested()


class _Termination:
    """Puts off the exit that SIGTERM asks for until the work next reports its progress.

    A signal handler runs wherever the program happens to be, and in some places Python drops what it raises.
    An import has two: the compiler's folding of constants, and a finalizer. So the handler only takes a note.
    Work that does not report in time is interrupted by an alarm, which repeats in case it is dropped too.
    """

    def __init__(self) -> None:
        self._requested = False

    def request(self, *_: object) -> None:
        self._requested = True
        # Windows has no alarms, but it ends a process without running any handler.
        signal.signal(signal.SIGALRM, _exit)
        signal.setitimer(signal.ITIMER_REAL, _PATIENCE_SECONDS, _PATIENCE_SECONDS)

    def exit_if_requested(self) -> None:
        if self._requested:
            self.stop_insisting()
            _exit()

    def stop_insisting(self) -> None:
        if self._requested:
            signal.setitimer(signal.ITIMER_REAL, 0)


def _exit(*_: object) -> NoReturn:
    sys.exit(SIGNALLED + signal.SIGTERM)


@contextmanager
def _bar(doing: str, total: int) -> Iterator[Callable[[int], None]]:
    if total < 2 or sys.stderr is None or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.update(task, completed=done)
