"""Spreads pure work over every core."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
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
        if min(cores, left) > 1 and spent > _SAMPLE_SECONDS and left * spent / done > _WORTH_WORKERS_SECONDS:
            batch = 1 + int(_BATCH_SECONDS * done / spent)
            for result in _in_workers(work, items[done:], min(cores, left), batch):
                done += 1
                yield result
            # If the workers left any, it is because one of them died.
            cores = 1
        else:
            began = time.monotonic()
            result = work(items[done])
            done, spent = done + 1, spent + time.monotonic() - began
            yield result


def _run_batch(work: Callable[[In], Out], items: Sequence[In]) -> list[Out]:
    return list(map(work, items))


def _in_workers(work: Callable[[In], Out], items: Sequence[In], cores: int, batch: int) -> Iterator[Out]:
    """Stops early if a worker dies, as each does in a script with no `__main__` guard. A pool would hang."""
    # Imported late: it pulls in the socket module.
    import multiprocessing

    if multiprocessing.current_process().daemon:
        # Somebody's worker itself, which may start none.
        return
    # Spawned, because forking is unsafe in a program with threads and missing on Windows.
    context, others = multiprocessing.get_context("spawn"), set(multiprocessing.active_children())
    with context.Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        workers = set(multiprocessing.active_children()) - others
        batches = (items[start : start + batch] for start in range(0, len(items), batch))
        results = pool.imap(partial(_run_batch, work), batches)
        while len(workers) >= cores and all(worker.is_alive() for worker in workers):
            try:
                finished = results.next(_BATCH_SECONDS)
            except multiprocessing.TimeoutError:
                continue
            except StopIteration:
                return
            yield from finished
