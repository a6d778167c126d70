"""Counts what each address has done in the last minute."""

from collections import deque

import trio

MAX_ADDRESSES_COUNTED = 1024
_SECONDS = 60.0


class Windows:
    """Allows each address so many things a minute. The address that has been quiet longest is forgotten."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._times: dict[str, deque[float]] = {}

    def is_full(self, address: str) -> bool:
        times = self._times.get(address, deque())
        return len(times) == self._most and times[0] > trio.current_time() - _SECONDS

    def add(self, address: str) -> None:
        times = self._times.pop(address, deque(maxlen=self._most))
        times.append(trio.current_time())
        self._times[address] = times
        if len(self._times) > MAX_ADDRESSES_COUNTED:
            del self._times[next(iter(self._times))]
