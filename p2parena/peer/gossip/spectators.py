"""A seat's side of being watched, by spectators and by seats that have left the game."""

from collections.abc import Iterable

from p2parena.errors import ProtocolError
from p2parena.log.chain import Chain
from p2parena.log.charter import Charter
from p2parena.log.history import History
from p2parena.log.messages import ChatLine
from p2parena.log.steps import Certificate, read_record
from p2parena.peer.envelopes import (
    ChainRecord,
    ChainRecords,
    Envelope,
    Follow,
    Report,
    Rewind,
    SignedEnvelope,
)
from p2parena.peer.outbox import Outbox
from p2parena.wire.limits import MAX_RECORD_BYTES


class SpectatorFeed:
    """Sends followers the final chain. Each asks for more when it is ready, so a slow one costs nothing."""

    def __init__(self, charter: Charter, outbox: Outbox) -> None:
        self.spectators: set[int] = set()
        """Their links. A seat that follows is not among them."""
        self._charter = charter
        self._outbox = outbox
        self._requests: dict[int, Follow] = {}
        """By link, the request that is not answered yet."""
        self._reported: dict[int, object] = {}

    @property
    def wants_report(self) -> bool:
        return bool(self._requests) and self._charter.has_room

    def caught_up(self, chain: Chain) -> bool:
        """Whether every spectator has the last final step."""
        return all(self._requests.get(link) == _at_the_tip(chain) for link in self.spectators)

    def disconnect(self, link: int) -> None:
        self.spectators.discard(link)
        self._requests.pop(link, None)
        self._reported.pop(link, None)

    def receive(self, link: int, envelope: Envelope) -> None:
        if not isinstance(envelope, Follow):
            raise ProtocolError("a spectator sent more than a request to follow", "malformed")
        self._requests[link] = envelope

    def pass_on(self, line: ChatLine) -> None:
        self._outbox.send(sorted(self.spectators), SignedEnvelope(line.raw))

    def repeat_report(self) -> None:
        """Call it at each beat. The report is what tells a follower that this seat still lives."""
        self._reported.clear()

    def report(self, report: Report) -> None:
        """Only a follower that has all the steps gets it."""
        links = [link for link in self._requests if self._reported.get(link) != report.news()]
        self._reported.update(dict.fromkeys(links, report.news()))
        if links:
            self._outbox.send(links, report)

    def feed(self, chain: Chain, history: History) -> None:
        """Answer each request that there is something new for."""
        for link, request in list(self._requests.items()):
            if request.number > history.last.number or request == _at_the_tip(chain):
                continue
            del self._requests[link]
            if chain.numbers.get(request.head) != request.number:
                self._outbox.send([link], Rewind())
            elif link in self.spectators:
                for record in history.after(request.number):
                    self._outbox.send([link], ChainRecord(record))
            else:
                self._outbox.send(
                    [link], ChainRecords(request.head, _that_fit(history.after(request.number)))
                )


def _at_the_tip(chain: Chain) -> Follow:
    return Follow(chain.tip.number, chain.tip.head)


def _that_fit(records: Iterable[bytes]) -> tuple[bytes, ...]:
    """As many as one message holds. A certificate is small, and is never parted from its step."""
    taken: list[bytes] = []
    size = 0
    for record in records:
        size += len(record)
        if taken and size > MAX_RECORD_BYTES and not isinstance(read_record(record), Certificate):
            break
        taken.append(record)
    return tuple(taken)
