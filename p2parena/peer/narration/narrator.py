"""The one part of a peer that speaks to the front end."""

from typing import Literal, TypeAlias

from p2parena.dealer.hand import Hand
from p2parena.engine import Eyes
from p2parena.log.chain import Applied, Chain
from p2parena.peer.envelopes import Report
from p2parena.peer.events import End, Event, Notice
from p2parena.peer.narration import story, waits
from p2parena.peer.outbox import Outbox

Audience: TypeAlias = Literal["seat", "public", "nobody"]
"""Whom a peer's events are for: its own player, onlookers who see no hidden card, or nobody, as for a bot."""


class Narrator:
    """Tells one audience what happens at a table, each thing once, and nothing of the game after its end."""

    def __init__(self, chain: Chain, hand: Hand, outbox: Outbox, audience: Audience) -> None:
        self._chain = chain
        self._hand = hand
        self._outbox = outbox
        self._audience = audience
        self._ended = False
        self._waiting = waits.quiet_report(()).news()
        self._noticed: set[tuple[str, int]] = set()

    @property
    def has_audience(self) -> bool:
        return self._audience != "nobody"

    @property
    def is_heard(self) -> bool:
        """False if putting the game into words would be wasted work."""
        return self.has_audience and not self._ended

    def show(self, event: Event) -> None:
        if self.has_audience:
            self._outbox.show(event)

    def show_start(self, seat: int) -> None:
        self.show(story.start(self._chain.charter, seat if self._audience == "seat" else None))

    def show_step(self, applied: Applied, *, with_view: bool) -> None:
        """Call it straight after the step is applied, while the eyes still see the cards that it moved."""
        if not self.is_heard or not (applied.events or applied.drops):
            return
        for event in story.happenings(self._chain, applied, self._eyes()):
            self.show(event)
        if with_view:
            self.show_view()

    def show_view(self) -> None:
        if self.is_heard:
            self.show(story.view(self._chain, self._eyes()))

    def show_waiting(self, report: Report) -> None:
        """Only a report that says something new is shown."""
        if self.is_heard and report.news() != self._waiting:
            self._waiting = report.news()
            self.show(waits.waiting(self._chain.charter, report, self._chain.tip.members))

    def show_notice(self, notice: Notice, about: int) -> None:
        """Each kind of notice about each seat is shown once."""
        if (notice.code, about) not in self._noticed and not self._ended:
            self._noticed.add((notice.code, about))
            self.show(notice)

    def show_end(self, end: End) -> None:
        self._ended = True
        self.show(end)

    def _eyes(self) -> Eyes:
        return self._hand.eyes() if self._audience == "seat" else story.public_eyes(self._chain)
