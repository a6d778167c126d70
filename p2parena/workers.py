"""Spreads pure work over processes."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_on_cores(work: Callable[[In], Out], items: Iterable[In], cores: int, batch: int = 1) -> Iterator[Out]:
    """Results come in order. Ctrl-C reaches the caller alone, and ends the workers."""
    # Imported late: it pulls in the socket module.
    import multiprocessing

    # Spawned, because forking is unsafe in a program with threads and missing on Windows.
    context = multiprocessing.get_context("spawn")
    with context.Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(work, items, batch)
