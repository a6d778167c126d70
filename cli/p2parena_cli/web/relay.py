"""Passes a seat's events to the pages, at a pace that a person can follow. The peer never waits for it."""

import time
from collections import deque

import trio

import p2parena
from p2parena_cli import messages
from p2parena_cli.leaving import LeavingCost
from p2parena_cli.versions import game_at, is_earlier
from p2parena_cli.web.catalogue import game_message
from p2parena_cli.web.feed import Feed
from p2parena_cli.web.looks import minor_kinds
from p2parena_cli.web.open_pages import OpenPages

DEFAULT_PACE = 1.0
MAX_STEPS_BEHIND = 1000
"""Each step that waits to be shown holds a view. Past this many, the oldest are shown at once."""
_UNHURRIED_STEPS = 10
"""With a question behind more steps than this, pauses shrink, so that the table is not kept waiting."""
_SHORTEST_PAUSE = 0.25


class SeatRelay:
    """Stands between one seat and the pages.

    `collect` takes the seat's events at once. `narrate` adds those of the story to the feed, with pauses.
    `obey` passes a page's answer back.
    """

    def __init__(
        self,
        seat: p2parena.Seat,
        feed: Feed,
        pages: OpenPages,
        pace: float | None,
        *,
        resumed: bool = False,
    ) -> None:
        self.seat = seat
        self.cost = LeavingCost(seat, resumed=resumed)
        self._reported_cost = (False, "")
        self._feed = feed
        self._pages = pages
        self._pace = DEFAULT_PACE if pace is None else pace
        self._minor_kinds: tuple[str, ...] = ()
        self._backlog: deque[p2parena.Event] = deque()
        self._steps_behind = 0
        self._asking = False
        self._hurried = False
        self._behind = False
        self._question: int | None = None
        self._changed = trio.Event()

    async def collect(self) -> None:
        """Take the seat's events as they come, until the last."""
        async for event in self.seat:
            self.cost.note(event)
            self._report_cost()
            match event:
                case p2parena.Roster():
                    self._report_earlier_rules(game_at(event))
                case p2parena.Start():
                    self._minor_kinds = minor_kinds(event.game)
                    self._feed.add(game_message(game_at(event), event.ruleset))
                    self._report_orders()
                case p2parena.Waiting() if self.cost.start is not None:
                    # A turn limit runs whether or not the question has been shown yet.
                    if self.cost.start.seat in event.blocking:
                        self._hurried = True
                case p2parena.View():
                    self._steps_behind += 1
                case p2parena.Ask():
                    self._asking = True
            if isinstance(
                event, p2parena.Happening | p2parena.View | p2parena.Ask | p2parena.Removal | p2parena.End
            ):
                self._backlog.append(event)
            elif isinstance(event, p2parena.Waiting):
                # A page that is opened later must not start the countdown afresh.
                self._feed.add({**messages.event_message(event), "at": time.time()})
            else:
                self._feed.add(messages.event_message(event))
            self._changed.set()

    async def narrate(self) -> None:
        """Show the story, until its result."""
        await self._pages.first_page()
        # A step's weight is the share of the pace for which it stays in sight. Its view ends it.
        shown_at = weight = next_weight = 0.0
        while True:
            while not self._backlog:
                self._hurried = False
                self._report_behind(False)
                await self._change()
            if not isinstance(self._backlog[0], p2parena.Ask):
                await self._pause(shown_at, weight)
            event, weight = self._backlog.popleft(), 0.0
            self._feed.add(messages.event_message(event))
            match event:
                case p2parena.Happening() if event.text:
                    minor = event.event.get("kind") in self._minor_kinds
                    next_weight = max(next_weight, 0.5 if minor else 1.0)
                case p2parena.View():
                    self._steps_behind -= 1
                    shown_at = trio.current_time()
                    weight, next_weight = next_weight, 0.0
                case p2parena.Ask():
                    self._asking, self._question = False, event.id
                case p2parena.End():
                    self._report_behind(False)
                    return
            await trio.lowlevel.checkpoint()

    def skip(self) -> None:
        self._hurried = True
        self._changed.set()

    def obey(self, data: bytes) -> None:
        """Raises `AnswerError`, as `messages.obey` does."""
        kind = messages.obey(self.seat, data)
        if kind in ("choose", "resign") and self._question is not None:
            self._feed.add({"type": "answered", "id": self._question})
            self._question = None
        if kind == "resign":
            self.skip()
        elif kind == "order":
            self._report_orders()

    def _report_earlier_rules(self, game: p2parena.Game) -> None:
        """In a lobby, the page would otherwise show the newest title and rulebook, as the start page does."""
        if is_earlier(game):
            self._feed.add(game_message(game, game.ruleset()))

    def _report_orders(self) -> None:
        if self.cost.start is not None and self.seat.orders:
            self._feed.add(messages.orders_message(self.seat, self.cost.start))

    def _report_cost(self) -> None:
        resumable, warning = self.cost.resumable, self.cost.warning
        if (resumable, warning) != self._reported_cost:
            self._reported_cost = (resumable, warning)
            self._feed.add({"type": "stake", "resumable": resumable, "warning": warning})

    async def _pause(self, since: float, weight: float) -> None:
        while not (self._hurried or self._pages.all_gone or self._steps_behind > MAX_STEPS_BEHIND):
            until = since + self._pace * weight * self._shortening()
            if trio.current_time() >= until:
                return
            self._report_behind(True)
            with trio.move_on_at(until):
                await self._change()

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
