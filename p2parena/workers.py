"""Spreads pure work over every core."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")

# Starting workers takes a moment, so work that would be over this soon does without.
_WORTH_WORKERS_SECONDS = 1.5
_SAMPLE_SECONDS = 0.1
_BATCH_SECONDS = 0.1
# For each core, so that one slow batch leaves the others work to do.
_BATCHES_AHEAD = 16
_MOST_WORKERS_ON_WINDOWS = 61


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_WORKERS_ON_WINDOWS)


def map_on_cores(work: Callable[[In], Out], items: Sequence[In], cores: int | None = None) -> Iterator[Out]:
    """Results come in order. Ctrl-C reaches the caller alone, and ends the workers."""
    cores = core_count() if cores is None else cores
    done, spent = 0, 0.0
    while done < len(items):
        left = len(items) - done
        sampled = spent > _SAMPLE_SECONDS
        worth_workers = sampled and left * spent / done > _WORTH_WORKERS_SECONDS
        if worth_workers and min(cores, left) > 1:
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


def _start_worker() -> None:
    from multiprocessing import parent_process

    def end_with_the_parent() -> None:
        if (parent := parent_process()) is not None:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_parent, daemon=True).start()


def _in_workers(work: Callable[[In], Out], items: Sequence[In], cores: int, batch: int) -> Iterator[Out]:
    """Stops early if a worker dies, as each does in a script with no `__main__` guard."""
    # Imported late: they pull in the socket module.
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    if multiprocessing.current_process().daemon:
        # Somebody's worker itself, which may start none.
        return
    # Spawned, because forking is unsafe in a program with threads and missing on Windows.
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _start_worker)
    starts = range(0, len(items), batch)
    jobs = (pool.submit(_run_batch, work, items[start : start + batch]) for start in starts)
    others, workers = set(multiprocessing.active_children()), set()
    try:
        ahead = deque(islice(jobs, _BATCHES_AHEAD * cores))
        workers = set(multiprocessing.active_children()) - others
        while ahead:
            yield from ahead.popleft().result()
            ahead.extend(islice(jobs, 1))
    except BrokenProcessPool:
        return
    finally:
        # Shutting down alone would wait for the batches in hand, however long.
        for worker in workers:
            worker.terminate()
        pool.shutdown(cancel_futures=True)
