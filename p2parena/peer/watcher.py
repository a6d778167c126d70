"""A spectator, with no I/O of its own."""

from p2parena.dealer.dealer import Stage
from p2parena.errors import ProtocolError
from p2parena.log.chain import Chain
from p2parena.log.charter import Charter
from p2parena.log.history import CHECKPOINT_STEPS, History
from p2parena.log.messages import ChatLine
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import Certificate, Node, Ordinary, Regroup, Step, check_certificate, read_record
from p2parena.peer.envelopes import ChainRecord, Follow, Rewind, SignedEnvelope, open_envelope
from p2parena.peer.events import End, Event, Notice
from p2parena.peer.gossip.chat import ChatLog
from p2parena.peer.narration import story


class Watcher:
    """Checks every step as a seat does, holds no secret, and shows nothing until it is certified.

    It follows one seat at a time. Send that seat `follow()` on each new link, and whatever `receive` returns.
    """

    def __init__(self, charter: Charter, first: Certificate, now: float) -> None:
        """Raises `ProtocolError` unless `first` is the certificate of step 0."""
        self.charter = charter
        self.end: End | None = None
        self._first = first
        self._chat = ChatLog(charter, now)
        self._chain = chain = Chain(charter)
        check_certificate(chain.messages, first, chain.tip)
        self._history = History(charter, first)
        self._uncertified: list[tuple[Node, list[Event]]] = []
        self._shown_heads = [charter.table]
        """By step number."""
        self._viewed_head = b""
        opening = story.happenings(chain, chain.opening, story.public_eyes(chain))
        self._events: list[Event] = [story.start(charter, None), *opening]

    def transcript(self) -> bytes:
        return self._history.transcript()

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def follow(self) -> bytes:
        """The request for what comes next. Steps that were left without a certificate are forgotten."""
        if self._uncertified:
            self._chain, self._uncertified = self._history.replay(), []
        return Follow(self._chain.tip.number, self._chain.tip.head).to_bytes()

    def receive(self, message: bytes, now: float) -> bytes | None:
        """Raises `ProtocolError` if the seat lies. Follow another then."""
        match open_envelope(message):
            case SignedEnvelope(raw):
                chat = self._chat.hear(self._chain.messages.read_as(ChatLine, raw), now)
                if chat is not None:
                    self._events.append(chat)
            case Rewind():
                self._history = History(self.charter, self._first)
                self._chain, self._uncertified = Chain(self.charter), []
                return self.follow()
            case ChainRecord(raw):
                record = read_record(raw)
                if isinstance(record, Certificate):
                    self._certify(record)
                    return self.follow()
                self._apply(record)
        return None

    def _apply(self, step: Step) -> None:
        chain = self._chain
        if len(self._uncertified) >= CHECKPOINT_STEPS + len(self.charter.places):
            raise ProtocolError("too many steps came without a certificate", "bad-certificate")
        if isinstance(step, Ordinary):
            if self._uncertified and isinstance(chain.tip.step, Regroup):
                raise ProtocolError("a regroup came without its certificate", "bad-certificate")
            node = chain.check_step(step)
        else:
            node = check_regroup_step(chain, step)
        happenings = story.happenings(chain, chain.apply(node), story.public_eyes(chain))
        self._uncertified.append((node, list(happenings)))

    def _certify(self, certificate: Certificate) -> None:
        chain = self._chain
        check_certificate(chain.messages, certificate, chain.tip)
        self._history.add((node for node, _ in self._uncertified), certificate)
        for node, happenings in self._uncertified:
            self._show_step(node, happenings)
        self._uncertified = []
        catching_up = chain.tip.number < len(self._shown_heads) - 1
        if catching_up or self.end is not None or chain.tip.head == self._viewed_head:
            return
        self._viewed_head = chain.tip.head
        self._events.append(story.view(chain, story.public_eyes(chain)))
        if chain.closed:
            self.end = story.finish(chain)
            self._events.append(self.end)
        elif chain.dealer.stage is Stage.MOVE:
            self._events.append(story.waiting(self.charter, chain.dealer.awaited))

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
