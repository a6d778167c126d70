"""Passes a seat's events to the pages, through every lobby and game of its stay."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal, TypeAlias

import p2parena
from p2parena_cli import messages
from p2parena_cli.leaving import LeavingCost
from p2parena_cli.versions import game_at
from p2parena_cli.web.alerts import Alerts
from p2parena_cli.web.catalogue import game_message
from p2parena_cli.web.feed import Feed
from p2parena_cli.web.looks import minor_kinds
from p2parena_cli.web.narration import Narration
from p2parena_cli.web.open_pages import OpenPages

Phase: TypeAlias = Literal["lobby", "returning", "game", "between"]

_OF_THE_STORY = (p2parena.Happening, p2parena.View, p2parena.Ask, p2parena.Removal, p2parena.End)
_OUTLAST_A_GAME = ("chat", "score", "roster", "phones")


class SeatRelay:
    """Stands between one seat and the pages.

    `collect` takes the seat's events at once. `narrate` adds those of the story to the feed, with pauses.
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
        self.game: p2parena.Game | None = None
        """That of the lobby or table in sight."""
        self.transcript: Path | None = None
        """That of the latest game that ended."""
        self.is_over = False
        """Whether this seat has been shown the end of its game, and has begun no other."""
        self.question: p2parena.Ask | None = None
        """The open one, once it has been shown."""
        self._feed = feed
        self._narration = Narration(feed, pages, pace, self._show)
        self._alerts = Alerts(feed)
        self._start: p2parena.Start | None = None
        self._ruleset: p2parena.Record | None = None
        self._outcome = ""
        self._reported: dict[str, dict[str, Any]] = {"stake": _stake(False, "", False)}

    async def collect(self) -> None:
        """Take the seat's events as they come, until the last."""
        self._report_phase("lobby")
        async for event in self.seat:
            self.cost.note(event)
            self._prepare_for(event)
            self._report(_stake(self.cost.resumable, self.cost.warning, self.seat.eliminated))
            self._alerts.note(event)
            if isinstance(event, _OF_THE_STORY) or _gives_away_the_result(event):
                self._narration.add(event)
            else:
                self._show(event)
        self._narration.complete()

    async def narrate(self) -> None:
        """Returns when the last event has been shown."""
        await self._narration.run()

    def skip(self) -> None:
        self._narration.hurry()

    def note_obeyed(self, kind: str) -> None:
        """Tell every page what one page's message has changed."""
        if kind in ("choose", "resign"):
            self._close_the_question()
        if kind == "resign":
            self.skip()
        elif kind == "order":
            self._report_orders()

    def _prepare_for(self, event: p2parena.Event) -> None:
        match event:
            case p2parena.Roster():
                self._enter_lobby(event)
            case p2parena.Start():
                self._begin_game(event)
            case p2parena.Waiting() if self._start is not None and self._start.seat in event.blocking:
                # A turn limit runs whether or not the question has been shown yet.
                self._narration.hurry()
            case p2parena.Notice(code="lobby-closed") if self._start is not None:
                self._report_game(self._start)
                self._report_phase("between")
            case p2parena.End() | p2parena.Notice(code="game-over"):
                self.transcript = self.seat.transcript or self.transcript

    def _enter_lobby(self, roster: p2parena.Roster) -> None:
        self._narration.show_the_rest()
        self._close_the_question()
        self._report_game(roster)
        self._report_invitation()
        self._report_phase("returning" if roster.under_way else "lobby")

    def _begin_game(self, start: p2parena.Start) -> None:
        if self._start is not None:
            self._narration.show_the_rest()
            self._feed.start_over(keeping=_OUTLAST_A_GAME)
            self._reported.clear()
            self._ruleset = self.question = None
        self._start, self.is_over, self._outcome = start, False, ""
        self._narration.minor_kinds = minor_kinds(start.game)
        self._report_game(start)
        self._report_invitation()
        self._report_phase("game")
        self._report_orders()

    def _show(self, event: p2parena.Event) -> None:
        message = messages.event_message(event)
        if isinstance(event, p2parena.Waiting | p2parena.Absent):
            # A page that is opened later must not start the countdown afresh.
            message["at"] = time.time()
        self._feed.add(message)
        match event:
            case p2parena.Ask():
                self.question = event
            case p2parena.End():
                self.question, self.is_over = None, True
        if isinstance(event, p2parena.End | p2parena.Notice) and _gives_away_the_result(event):
            self._outcome = event.text
            self._report_phase("between")

    def _close_the_question(self) -> None:
        if self.question is not None:
            self._feed.add({"type": "answered", "id": self.question.id})
            self.question = None

    def _report_game(self, table: p2parena.Roster | p2parena.Start) -> None:
        game = game_at(table)
        if game is not self.game or table.ruleset != self._ruleset:
            self.game, self._ruleset = game, table.ruleset
            self._feed.add(game_message(game, table.ruleset))

    def _report_invitation(self) -> None:
        if (invitation := self.seat.invitation) is not None:
            self._report({"type": "invitation", **asdict(invitation)})

    def _report_phase(self, phase: Phase) -> None:
        if self.seat.in_room:
            self._report({"type": "phase", "phase": phase, "outcome": self._outcome})

    def _report_orders(self) -> None:
        if self._start is not None and self.seat.orders:
            self._feed.add(messages.orders_message(self.seat, self._start))

    def _report(self, message: dict[str, Any]) -> None:
        """Only if it is news."""
        if message != self._reported.get(message["type"]):
            self._reported[message["type"]] = message
            self._feed.add(message)


def _stake(resumable: bool, warning: str, eliminated: bool) -> dict[str, Any]:
    return {"type": "stake", "resumable": resumable, "warning": warning, "eliminated": eliminated}


def _gives_away_the_result(event: p2parena.Event) -> bool:
    match event:
        case p2parena.End(status="finished") | p2parena.Score() | p2parena.Notice(code="game-over"):
            return True
    return False
