"""Verifies a league's transcripts away from the event loop."""

import multiprocessing
from functools import partial
from pathlib import Path
from typing import TypeAlias

import trio

import p2parena

Files: TypeAlias = dict[Path, tuple[int, int] | None]
"""Each transcript with its size and its time of change, which tell whether it is still the same file."""


def stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_size, found.st_mtime_ns


class Verifying:
    """One pass over these files. `league` or `error` is there once `over` is set, unless it was stopped."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.done = 0
        self.league: p2parena.League | None = None
        self.error: p2parena.ArenaError | None = None
        self.over = trio.Event()
        self._running = trio.CancelScope()

    @property
    def is_given_up(self) -> bool:
        return self.league is None and (self.error is not None or self._running.cancel_called)

    def stop(self) -> None:
        self._running.cancel()

    async def run(self) -> None:
        work = partial(p2parena.league, list(self.files), progress=self._note)
        with self._running:
            try:
                self.league = await trio.to_thread.run_sync(work, abandon_on_cancel=True)
            except p2parena.ArenaError as error:
                self.error = error
            except trio.Cancelled:
                # Python would not exit before the library's workers had done all that they were handed.
                for worker in multiprocessing.active_children():
                    worker.terminate()
                raise
            finally:
                self.over.set()

    def _note(self, done: int) -> None:
        trio.from_thread.check_cancelled()
        self.done = done
