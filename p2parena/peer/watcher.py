"""A spectator, with no I/O of its own. It checks every step as a seat does, and holds no secret."""

from collections.abc import Iterator

from p2parena.dealer.dealer import Stage
from p2parena.errors import ProtocolError
from p2parena.log.chain import Chain
from p2parena.log.charter import Charter
from p2parena.log.history import CHECKPOINT_STEPS, History
from p2parena.log.messages import ChatLine
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import Certificate, Node, Ordinary, Regroup, check_certificate, read_record
from p2parena.peer import narrator
from p2parena.peer.chat import ChatRoom
from p2parena.peer.envelopes import envelope, open_envelope
from p2parena.peer.events import End, Event, Notice
from p2parena.peer.waiting import waiting


class Watcher:
    """Follows one seat at a time. Send it `follow()` on each new link, and whatever `receive` returns."""

    _chain: Chain
    _history: History
    _uncertified: list[tuple[Node, list[Event]]]

    def __init__(self, charter: Charter, first: Certificate, now: float) -> None:
        self.charter = charter
        self.end: End | None = None
        self._first = first
        self._chat = ChatRoom(charter, now)
        self._shown: list[bytes] = [charter.table]
        self._viewed = b""
        self._events: list[Event] = [narrator.start(charter, None)]
        self._begin()
        check_certificate(self._chain.notary, first, self._chain.tip)
        self._events += narrator.story(self._chain, self._chain.opening, narrator.public_eyes(self._chain))

    def transcript(self) -> bytes:
        return self._history.transcript()

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def follow(self) -> bytes:
        if self._uncertified:
            self._chain, self._uncertified = self._history.replay(), []
        return envelope("follow", self._chain.tip.number, self._chain.tip.head)

    def receive(self, message: bytes, now: float) -> bytes | None:
        """Raises `ProtocolError` if the seat lies. Follow another then."""
        kind, *fields = open_envelope(message)
        if kind == "signed":
            chat = self._chat.hear(self._chain.notary.read_as(ChatLine, fields[0]), now)
            self._events += [] if chat is None else [chat]
        elif kind == "rewind":
            self._begin()
            return self.follow()
        elif kind == "record":
            record = read_record(fields[0])
            if isinstance(record, Certificate):
                self._certify(record)
                return self.follow()
            if len(self._uncertified) >= CHECKPOINT_STEPS + len(self.charter.places):
                raise ProtocolError("too many steps came without a certificate", "bad-certificate")
            chain = self._chain
            if self._uncertified and isinstance(record, Ordinary) and isinstance(chain.tip.step, Regroup):
                raise ProtocolError("a regroup came without its certificate", "bad-certificate")
            node = (
                chain.check_step(record)
                if isinstance(record, Ordinary)
                else check_regroup_step(chain, record)
            )
            story = narrator.story(chain, chain.apply(node), narrator.public_eyes(chain))
            self._uncertified.append((node, list(story)))
        return None

    def _begin(self) -> None:
        self._chain = Chain(self.charter)
        self._history = History(self.charter, self._first)
        self._uncertified = []

    def _certify(self, certificate: Certificate) -> None:
        chain = self._chain
        check_certificate(chain.notary, certificate, chain.tip)
        self._history.add((node for node, _ in self._uncertified), certificate)
        for node, story in self._uncertified:
            self._events += self._news(node, story)
        self._uncertified = []
        if chain.tip.number < len(self._shown) - 1 or self.end is not None or chain.tip.head == self._viewed:
            return
        self._viewed = chain.tip.head
        self._events.append(narrator.view(chain, narrator.public_eyes(chain)))
        if chain.closed:
            self.end = narrator.finish(chain)
            self._events.append(self.end)
        elif chain.dealer.stage is Stage.MOVE:
            self._events.append(waiting(self.charter, chain.dealer.awaited))

    def _news(self, node: Node, story: list[Event]) -> Iterator[Event]:
        if self._shown[node.number : node.number + 1] == [node.head]:
            return
        if node.number < len(self._shown):
            del self._shown[node.number :]
            yield Notice("rewound", f"The table went on without what you saw from step {node.number} on.")
        self._shown.append(node.head)
        yield from story
