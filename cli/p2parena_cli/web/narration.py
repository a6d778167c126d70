"""Tells a game's story at a pace that a person can follow. The peer never waits for it."""

from collections import deque
from collections.abc import Callable

import trio

import p2parena
from p2parena_cli.web.feed import Feed
from p2parena_cli.web.open_pages import OpenPages

DEFAULT_PACE = 1.0
MAX_STEPS_BEHIND = 1000
"""Each step that waits to be shown holds a view. Past this many, the oldest are shown at once."""
_UNHURRIED_STEPS = 10
"""With a question behind more steps than this, pauses shrink, so that the table is not kept waiting."""
_SHORTEST_PAUSE = 0.25


class Narration:
    """Holds the events that have happened and have not been shown, and gives each to `show` in its time."""

    def __init__(
        self, feed: Feed, pages: OpenPages, pace: float | None, show: Callable[[p2parena.Event], None]
    ) -> None:
        self.minor_kinds: tuple[str, ...] = ()
        """The happenings that get half a pause."""
        self._feed = feed
        self._pages = pages
        self._pace = DEFAULT_PACE if pace is None else pace
        self._show = show
        self._backlog: deque[p2parena.Event] = deque()
        self._steps_behind = 0
        self._asking = False
        self._hurried = False
        self._behind = False
        self._complete = False
        self._changed = trio.Event()
        # A step's weight is the share of the pace for which it stays in sight. Its view ends it.
        self._weight = self._next_weight = 0.0
        self._shown_at = trio.current_time()

    def add(self, event: p2parena.Event) -> None:
        self._backlog.append(event)
        self._steps_behind += isinstance(event, p2parena.View)
        self._asking |= isinstance(event, p2parena.Ask)
        self._changed.set()

    def complete(self) -> None:
        """Nothing more will be added."""
        self._complete = True
        self._changed.set()

    def hurry(self) -> None:
        self._hurried = True
        self._changed.set()

    def show_the_rest(self) -> None:
        """Unlike `hurry`, it has shown all by the time it returns."""
        while self._backlog:
            self._show_next()
        self._report_behind(False)
        self._changed.set()

    async def run(self) -> None:
        """Returns when the story is complete and has been shown."""
        await self._pages.first_page()
        while self._backlog or not self._complete:
            if not self._backlog:
                self._hurried = False
                self._report_behind(False)
                await self._change()
            elif (until := self._pause_until()) > trio.current_time():
                self._report_behind(True)
                with trio.move_on_at(until):
                    await self._change()
            else:
                self._show_next()
                await trio.lowlevel.checkpoint()
        self._report_behind(False)

    def _show_next(self) -> None:
        event, self._weight = self._backlog.popleft(), 0.0
        self._show(event)
        match event:
            case p2parena.Happening() if event.text:
                minor = event.event.get("kind") in self.minor_kinds
                self._next_weight = max(self._next_weight, 0.5 if minor else 1.0)
            case p2parena.View():
                self._steps_behind -= 1
                self._shown_at = trio.current_time()
                self._weight, self._next_weight = self._next_weight, 0.0
            case p2parena.Ask():
                self._asking = False

    def _pause_until(self) -> float:
        at_once = self._hurried or self._pages.all_gone or self._steps_behind > MAX_STEPS_BEHIND
        if at_once or isinstance(self._backlog[0], p2parena.Ask):
            return self._shown_at
        return self._shown_at + self._pace * self._weight * self._shortening()

    def _shortening(self) -> float:
        """The share of each pause that is kept."""
        if not self._asking or self._steps_behind <= _UNHURRIED_STEPS:
            return 1.0
        return max(_UNHURRIED_STEPS / self._steps_behind, _SHORTEST_PAUSE)

    async def _change(self) -> None:
        self._changed = trio.Event()
        await self._changed.wait()

    def _report_behind(self, behind: bool) -> None:
        if behind != self._behind:
            self._behind = behind
            self._feed.add({"type": "pace", "behind": behind})
