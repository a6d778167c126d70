"""Lets the seats of one process share the results of pure checks."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

MAX_SHARED_BYTES = 2 * 1024 * 1024
"""Of the messages whose results are kept. Seats move in step, so they need only the latest."""


class Checks:
    """A seat that is alone in its process makes every check itself."""

    def read(self, reader: Callable[[bytes], T], raw: bytes, kind: str) -> T:
        """What `reader` makes of these bytes. That must be the same for every seat, and never be changed."""
        return reader(raw)

    def once(self, claim: bytes, check: Callable[[], T]) -> T:
        """The same for a check that may take long, in a thread. `claim` is all that it depends on."""
        return check()


class SharedChecks(Checks):
    """For the seats of one table. A result is filed under all of the bytes that it is about.

    Only a check that was made and passed files one. Signing or proving something never does, so whatever a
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
            self._size += len(raw)
            if self._size > MAX_SHARED_BYTES:
                self._results, self._size = {}, len(raw)
            self._results[kind, raw] = result
        return result

    def once(self, claim: bytes, check: Callable[[], T]) -> T:
        # All seats come to the same proof at once, and the rest wait for the first.
        with self._turns.setdefault(claim, threading.Lock()):
            try:
                return self.read(lambda _: check(), claim, "claim")
            finally:
                self._turns.pop(claim, None)


ALONE = Checks()
