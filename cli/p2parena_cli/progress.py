"""A progress bar, shown on a terminal only."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from p2parena_cli.failures import SIGNALLED


@contextmanager
def progress_bar(doing: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done. The bar is gone when the block ends."""
    # Unwinding gives the terminal its cursor back, and ends the workers in good order.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(SIGNALLED + number))
    if total < 2 or sys.stderr is None or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.update(task, completed=done)
