"""A spectator, with no I/O of its own."""

from collections.abc import Callable
from dataclasses import replace

from p2parena.dealer.stages import Stage
from p2parena.engine import Eyes
from p2parena.errors import ProtocolError
from p2parena.log.chain import Chain
from p2parena.log.charter import Charter
from p2parena.log.history import CHECKPOINT_STEPS, History
from p2parena.log.messages import ChatLine
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import Certificate, Node, Ordinary, Regroup, Step, check_certificate, read_record
from p2parena.peer.envelopes import (
    ChainRecord,
    Envelope,
    Follow,
    Report,
    Rewind,
    SignedEnvelope,
    open_envelope,
)
from p2parena.peer.events import End, Event, Notice
from p2parena.peer.gossip.chat import ChatLog
from p2parena.peer.narration import story, waits


class Watcher:
    """Checks every step as a seat does, holds no secret, and shows nothing until it is certified.

    It follows one seat at a time. Send that seat `follow()` on each new link, and whatever `receive` returns.
    """

    def __init__(self, charter: Charter, first: Certificate, now: float) -> None:
        """Raises `ProtocolError` unless `first` is the certificate of step 0."""
        self.charter = charter
        self.end: End | None = None
        self.report: Report | None = None
        """The latest from the seat that it follows."""
        self._eyes: Callable[[Chain], Eyes] = story.public_eyes
        self._waiting = waits.quiet_report(()).news()
        self._chat = ChatLog(charter, now)
        self.chain = chain = Chain(charter)
        check_certificate(chain.messages, first, chain.tip)
        self.history = History(charter, first)
        self._uncertified: list[tuple[Node, list[Event]]] = []
        self._shown_heads = [charter.table]
        """By step number."""
        self._viewed_head = b""
        opening = story.happenings(chain, chain.opening, story.public_eyes(chain))
        self._events: list[Event] = [story.start(charter, None), *opening]

    @classmethod
    def after(cls, history: History, eyes: Callable[[Chain], Eyes], now: float) -> "Watcher":
        """One for a seat that has shown these steps already, and sees the rest with its own eyes."""
        chain = history.replay()
        watcher = cls(chain.charter, history.first, now)
        watcher.chain, watcher.history, watcher._eyes = chain, history.copy(), eyes
        watcher._shown_heads, watcher._viewed_head, watcher._events = list(chain.numbers), chain.tip.head, []
        return watcher

    def transcript(self) -> bytes:
        return self.history.transcript()

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def follow(self) -> bytes:
        """The first request on a new link."""
        self.forget_uncertified()
        return self.request().to_bytes()

    def forget_uncertified(self) -> None:
        """Steps that one seat left without a certificate may not be on another's chain."""
        if self._uncertified:
            self.chain, self._uncertified = self.history.replay(), []

    def request(self) -> Follow:
        return Follow(self.chain.tip.number, self.chain.tip.head)

    def receive(self, message: bytes, now: float) -> bytes | None:
        """Raises `ProtocolError` if the seat lies. Follow another then."""
        envelope = open_envelope(message, self.charter.protocol)
        if isinstance(envelope, SignedEnvelope):
            chat = self._chat.hear(self.chain.messages.read_as(ChatLine, envelope.raw), now)
            if chat is not None:
                self._events.append(chat)
        elif self.take(envelope):
            return self.request().to_bytes()
        return None

    def take(self, envelope: Envelope) -> bool:
        """Returns whether the request has been answered in full. Raises `ProtocolError`."""
        match envelope:
            case Report():
                self._show_report(envelope)
            case Rewind():
                self.history = History(self.charter, self.history.first)
                self.chain, self._uncertified = Chain(self.charter), []
                return True
            case ChainRecord(raw):
                record = read_record(raw)
                if isinstance(record, Certificate):
                    self._certify(record)
                    return True
                self._apply(record)
        return False

    def lose_sight(self) -> None:
        """No seat can be reached."""
        self._show_report(Report(0, (), self.chain.tip.members, (), 0, asks=False, majority=False))

    def _apply(self, step: Step) -> None:
        chain = self.chain
        if len(self._uncertified) >= CHECKPOINT_STEPS + len(self.charter.places):
            raise ProtocolError("too many steps came without a certificate", "bad-certificate")
        if isinstance(step, Ordinary):
            if self._uncertified and isinstance(chain.tip.step, Regroup):
                raise ProtocolError("a regroup came without its certificate", "bad-certificate")
            node = chain.check_step(step)
        else:
            node = check_regroup_step(chain, step)
        happenings = story.happenings(chain, chain.apply(node), self._eyes(chain))
        self._uncertified.append((node, list(happenings)))

    def _certify(self, certificate: Certificate) -> None:
        chain = self.chain
        check_certificate(chain.messages, certificate, chain.tip)
        self.history.add((node for node, _ in self._uncertified), certificate)
        for node, happenings in self._uncertified:
            self._show_step(node, happenings)
        self._uncertified = []
        catching_up = chain.tip.number < len(self._shown_heads) - 1
        if catching_up or self.end is not None or chain.tip.head == self._viewed_head:
            return
        self._viewed_head = chain.tip.head
        self._events.append(story.view(chain, self._eyes(chain)))
        if chain.closed:
            self.end = story.finish(chain)
            self._events.append(self.end)
        elif chain.dealer.stage is Stage.MOVE and not self.charter.has_room:
            # A seat of protocol version 1 sends no reports.
            report = waits.quiet_report(chain.dealer.awaited)
            self._events.append(waits.waiting(self.charter, report, ()))

    def _show_report(self, report: Report) -> None:
        named = (report.seat, *report.deciding, *report.unreachable, *report.blocking)
        if max(named) >= len(self.charter.places):
            raise ProtocolError("a report names a seat that this table lacks", "malformed")
        self.report = report
        if report.news() != self._waiting and self.end is None:
            self._waiting = report.news()
            self._events.append(replace(waits.waiting(self.charter, report, ()), advice=""))

    def _show_step(self, node: Node, happenings: list[Event]) -> None:
        """After a rewind, the steps that were shown before are not shown again."""
        if node.number < len(self._shown_heads):
            if self._shown_heads[node.number] == node.head:
                return
            del self._shown_heads[node.number :]
            text = f"The table went on without what you saw from step {node.number} on."
            self._events.append(Notice("rewound", text))
        self._shown_heads.append(node.head)
        self._events += happenings
