"""Real processes for the benchmarks, and what they cost."""

import multiprocessing
import os
import re
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import trio

import p2parena

T = TypeVar("T")

_LONGEST_SECONDS = 900
_ROOT = Path(__file__).parents[1]
# A child's peak, as its parent is told it, is never below the parent's own size. So the child reports it.
_COMMAND = """
import atexit, pathlib, sys
from p2parena_cli.main import main
atexit.register(lambda: sys.stderr.write(pathlib.Path("/proc/self/status").read_text()))
main()
"""


class Usage(NamedTuple):
    seconds: float
    peak_megabytes: float


def megabytes(field: str, status: str | None = None) -> float:
    """`VmRSS` is what this process holds now, and `VmHWM` its peak."""
    found = re.search(rf"{field}:\s*(\d+) kB", status or Path("/proc/self/status").read_text())
    assert found is not None
    return int(found[1]) * 1024 / 1e6


def run_command(
    *arguments: object, cores: Collection[int] | None = None, status: int = 0, checkout: Path = _ROOT
) -> Usage:
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _COMMAND, *map(str, arguments)],
        cwd=checkout,
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(checkout), str(checkout / "cli")])},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
        timeout=_LONGEST_SECONDS,
        preexec_fn=None if cores is None else lambda: os.sched_setaffinity(0, cores),
    )
    assert done.returncode == status, done.stderr
    return Usage(time.perf_counter() - began, megabytes("VmHWM", done.stderr))


def in_processes(count: int, task: Callable[..., Awaitable[T]], *arguments: object) -> list[T]:
    """Runs `task(number, mail, *arguments)` in each of `count` new processes. `mail` is a shared queue."""
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, context.Pool(count) as pool:
        mail = manager.Queue()
        calls = [(task, number, mail, *arguments) for number in range(count)]
        return pool.starmap_async(trio.run, calls, 1).get(_LONGEST_SECONDS)


def invite(lobby: p2parena.Lobby, mail: Any, guests: int) -> None:
    for _ in range(guests):
        mail.put((lobby.code, lobby.addresses[0]))


def accept(mail: Any, **options: Any) -> AbstractAsyncContextManager[p2parena.Seat]:
    code, address = mail.get()
    return p2parena.join(code, address=address, **options)
