"""Lets the seats of one process share the results of pure checks."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

MAX_SHARED_BYTES = 4 * 1024 * 1024
"""Of the messages whose results are kept. Seats move in step, so they need only the latest."""


class Checks:
    """A seat that is alone in its process makes every check itself."""

    def read(self, reader: Callable[[bytes], T], raw: bytes, kind: str) -> T:
        """What `reader` makes of these bytes. That must be immutable, and the same for every seat."""
        return reader(raw)

    @contextmanager
    def proving(self, claim: bytes) -> Iterator[bool]:
        """Gives whether this claim is known to hold. It is from then on, unless the block raises."""
        yield False


class SharedChecks(Checks):
    """For the seats of one table. A result is filed under all of the bytes that it is about.

    Only a check that was really made files one. Signing or proving something never does, so whatever a
    seat sends is still checked once, by code that takes nothing on trust.
    """

    def __init__(self) -> None:
        self._results: dict[tuple[str, bytes], Any] = {}
        self._size = 0
        self._turns: dict[bytes, threading.Lock] = {}

    def read(self, reader: Callable[[bytes], T], raw: bytes, kind: str) -> T:
        result: T | None = self._results.get((kind, raw))
        if result is None:
            result = reader(raw)
            self._file(kind, raw, result)
        return result

    @contextmanager
    def proving(self, claim: bytes) -> Iterator[bool]:
        # Proofs are checked in threads, and all seats come to the same one at once.
        with self._turns.setdefault(claim, threading.Lock()):
            try:
                is_known = ("claim", claim) in self._results
                yield is_known
                if not is_known:
                    self._file("claim", claim, True)
            finally:
                self._turns.pop(claim, None)

    def _file(self, kind: str, raw: bytes, result: object) -> None:
        self._size += len(raw)
        if self._size > MAX_SHARED_BYTES:
            self._results, self._size = {}, len(raw)
        self._results[kind, raw] = result


ALONE = Checks()
