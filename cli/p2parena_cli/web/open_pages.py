"""Knows whether anyone is looking. A reload, or a browser that is still starting, counts as looking."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import trio

MAX_PAGES = 16
FIRST_PAGE_SECONDS = 60.0
RETURN_SECONDS = 10.0


class OpenPages:
    """Counts the open pages, so that nothing is paced for nobody and a command can end when none is left."""

    def __init__(self) -> None:
        self._pages = 0
        self._gone_at = trio.current_time() + FIRST_PAGE_SECONDS
        self._came = trio.Event()

    @property
    def full(self) -> bool:
        return self._pages >= MAX_PAGES

    @property
    def all_gone(self) -> bool:
        return trio.current_time() >= self._gone_at

    @contextmanager
    def page(self) -> Iterator[None]:
        self._pages += 1
        self._gone_at = math.inf
        self._came.set()
        try:
            yield
        finally:
            self._pages -= 1
            if not self._pages:
                self._gone_at = trio.current_time() + RETURN_SECONDS

    async def first_page(self) -> None:
        """Wait for the first page, for as long as one can be expected."""
        with trio.move_on_at(self._gone_at):
            await self._came.wait()
