"""One seat's acks: what it may sign next, and which steps are final for it."""

from p2parena.log.chain import Chain
from p2parena.log.charter import Charter
from p2parena.log.history import History
from p2parena.log.messages import Ack, signature
from p2parena.log.regroup import check_regroup
from p2parena.log.steps import Certificate, Node, Regroup, check_certificate
from p2parena.peer.voting.pool import Pool
from p2parena.wire.checks import Checks


class Progress:
    """How far one seat has come: its latest ack, the highest certificate that it knows, and its final steps.

    It signs nothing. It says what may be acked next, and when an ack has become final. A certificate holds
    every member's ack, so it keeps only the steps that this seat has acked.
    """

    def __init__(self, charter: Charter, first: Certificate, checks: Checks) -> None:
        self.chain = Chain(charter, checks=checks)
        check_certificate(self.chain.messages, first, self.chain.tip)
        self.history = History(charter, first)
        self.best = first
        """The highest certificate known, whether or not it is final here."""
        self.acked = self.chain.tip
        self.epoch = 0
        """The step and the epoch of this seat's latest ack."""
        self.finished: History | None = None
        """The whole game, once the closing step is certified. That holds even if this seat has gone on
        to a regroup since: the result was final before either."""
        self.reprieves = 0
        """How often an ack that was `outranked` has come back into favour, by yet another certificate."""
        self._acked_on = first.head
        self._nodes = {self.acked.head: self.acked}
        self._closings: dict[bytes, tuple[Node, History]] = {}
        """By head, each closing step that this seat has acked, with the steps before it."""
        self._side_chain: Chain | None = None

    @property
    def position(self) -> tuple[int, int]:
        return self.epoch, self.acked.number

    @property
    def closing(self) -> Certificate | None:
        """The certificate with which the finished game ends."""
        return None if self.finished is None else self.finished.last

    @property
    def ack_is_final(self) -> bool:
        """Whether the latest ack is final. Only then may an ordinary step be acked."""
        return self.history.last.position == self.position

    @property
    def base(self) -> Node:
        """The step of the highest certificate. A regroup must build on it."""
        return self._nodes[self.best.head]

    @property
    def outranked(self) -> bool:
        """Whether a certificate for another step has turned up since the latest ack was signed.

        A seat that had it first was right to refuse the same offer.
        """
        return self.best.head != self._acked_on and self.best.position != self.position

    def is_certified(self, head: bytes) -> bool:
        """Whether this is a final step, or one between those and the highest certificate."""
        return head in self.chain.numbers or any(node.head == head for node in self.base.unapplied())

    def note_ack(self, node: Node, epoch: int) -> None:
        assert (epoch, node.number) > self.position
        self.acked, self.epoch = self._nodes.setdefault(node.head, node), epoch
        self._acked_on = self.best.head
        if self.chain.is_closing(node):
            self._closings[node.head] = node, self.history.copy()

    def owing_acks(self, pool: Pool) -> list[int]:
        """The members who have not matched the latest ack."""
        if self.ack_is_final:
            return []
        acks = {seat: pool.acks[seat].get(self.position) for seat in self.acked.members}
        return [seat for seat, ack in acks.items() if ack is None or ack.head != self.acked.head]

    def count(self, ack: Ack, pool: Pool) -> None:
        """Take the certificate that this ack completes, if it does."""
        node, position = self._nodes.get(ack.head), (ack.epoch, ack.number)
        if node is None or node.number != ack.number or position <= self.best.position:
            return
        signatures = []
        for seat in node.members:
            other = pool.acks[seat].get(position)
            if other is None or other.head != ack.head:
                return
            signatures.append(signature(other))
        self.take(Certificate(ack.epoch, ack.number, ack.head, tuple(signatures)))

    def learn(self, certificate: Certificate) -> None:
        """Raises `ProtocolError` if it is forged."""
        if certificate.position > self.best.position and certificate.head in self._nodes:
            check_certificate(self.chain.messages, certificate, self._nodes[certificate.head])
            self.take(certificate)
        elif self.finished is None and certificate.head in self._closings:
            check_certificate(self.chain.messages, certificate, self._closings[certificate.head][0])
            self._finish(certificate)

    def take(self, certificate: Certificate) -> None:
        """Take a higher certificate that is known to hold."""
        was_outranked = self.outranked
        self.best = certificate
        if was_outranked and not self.outranked and certificate.position != self.position:
            self.reprieves += 1
        if self.finished is None and certificate.head in self._closings:
            self._finish(certificate)

    def _finish(self, certificate: Certificate) -> None:
        node, history = self._closings[certificate.head]
        self.finished = history.copy()
        self.finished.add([node], certificate)

    def proposed(self, regroup: Regroup) -> Node | None:
        """The step that a regroup asks for, or None unless it builds on the highest certificate's step.

        An older certificate for that step will do. Else a cheat could show a newer one to a single seat,
        whose refusal would look like silence to the rest.
        """
        self.learn(regroup.base)
        if regroup.base.head != self.best.head or self.chain.is_closing(self.base):
            return None
        return check_regroup(self.chain, self.base, regroup, self.chain_at)

    def finalise(self) -> list[Node] | None:
        """The steps to apply now, if the certificate for this seat's own latest ack has come."""
        if self.ack_is_final or self.best.position != self.position:
            return None
        nodes = list(self.acked.unapplied())
        self.history.add(nodes, self.best)
        self._nodes, self._side_chain = {self.acked.head: self.acked}, None
        return nodes

    def chain_at(self, node: Node) -> Chain:
        """A chain whose tip is this step. For one that is not final, the game is played again on the side."""
        if node.head == self.chain.tip.head:
            return self.chain
        if self._side_chain is None or self._side_chain.tip.head != node.head:
            self._side_chain = self.history.replay(node.unapplied())
        return self._side_chain
