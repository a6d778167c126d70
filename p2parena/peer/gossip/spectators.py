"""A seat's side of being watched."""

from p2parena.errors import ProtocolError
from p2parena.log.messages import ChatLine
from p2parena.peer.envelopes import ChainRecord, Envelope, Follow, Rewind, SignedEnvelope
from p2parena.peer.outbox import Outbox
from p2parena.peer.voting.progress import Progress


class SpectatorFeed:
    """Sends spectators the final chain. Each asks for more when it is ready, so a slow one costs nothing."""

    def __init__(self, progress: Progress, outbox: Outbox) -> None:
        self._progress = progress
        self._outbox = outbox
        self._requests: dict[int, Follow | None] = {}
        """By link, the request that is not answered yet, if there is one."""

    @property
    def caught_up(self) -> bool:
        """Whether every spectator has the last final step."""
        return all(request == self._at_the_tip() for request in self._requests.values())

    def connect(self, link: int) -> None:
        self._requests[link] = None

    def disconnect(self, link: int) -> None:
        self._requests.pop(link, None)

    def receive(self, link: int, envelope: Envelope) -> None:
        if not isinstance(envelope, Follow):
            raise ProtocolError("a spectator sent more than a request to follow", "malformed")
        self._requests[link] = envelope

    def pass_on(self, line: ChatLine) -> None:
        self._outbox.send(self._requests, SignedEnvelope(line.raw))

    def feed(self) -> None:
        """Answer each request that there is something new for."""
        chain = self._progress.chain
        for link, request in self._requests.items():
            if request is None or request.number > chain.tip.number or request == self._at_the_tip():
                continue
            if chain.numbers.get(request.head) == request.number:
                for record in self._progress.history.after(request.number):
                    self._outbox.send([link], ChainRecord(record))
            else:
                self._outbox.send([link], Rewind())
            self._requests[link] = None

    def _at_the_tip(self) -> Follow:
        tip = self._progress.chain.tip
        return Follow(tip.number, tip.head)
