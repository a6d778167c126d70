"""Spreads pure work over every core."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")

# Starting workers takes a moment, so work that would be over this soon does without.
_WORTH_WORKERS_SECONDS = 1.5
_SAMPLE_SECONDS = 0.1
_BATCH_SECONDS = 0.1


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_on_cores(work: Callable[[In], Out], items: Sequence[In], cores: int | None = None) -> Iterator[Out]:
    """Results come in order. Ctrl-C reaches the caller alone, and ends the workers."""
    cores = core_count() if cores is None else cores
    done, spent = 0, 0.0
    while done < len(items):
        left = len(items) - done
        if (
            cores > 1
            and left > 1
            and spent > _SAMPLE_SECONDS
            and left * spent / done > _WORTH_WORKERS_SECONDS
        ):
            yield from _in_workers(
                work, items[done:], min(cores, left), 1 + int(_BATCH_SECONDS * done / spent)
            )
            return
        began = time.monotonic()
        result = work(items[done])
        done, spent = done + 1, spent + time.monotonic() - began
        yield result


def _in_workers(work: Callable[[In], Out], items: Sequence[In], cores: int, batch: int) -> Iterator[Out]:
    # Imported late: it pulls in the socket module.
    import multiprocessing

    # Spawned, because forking is unsafe in a program with threads and missing on Windows.
    context = multiprocessing.get_context("spawn")
    with context.Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(work, items, batch)
