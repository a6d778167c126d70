"""Dishonest seats. Each runs a real peer, and tampers with what it sends."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from p2parena.dealer.stages import Stage
from p2parena.errors import ProtocolError
from p2parena.log.messages import Ack, Call, Entry, Proposal, Signed, Word
from p2parena.log.steps import Regroup
from p2parena.peer.envelopes import (
    CertificateEnvelope,
    ChainRecords,
    Contradiction,
    Envelope,
    Offer,
    Rewind,
    SignedEnvelope,
    open_envelope,
)
from p2parena.peer.peer import Peer
from p2parena.testing.schedule import GRACE
from p2parena.wire.codec import digest, pack

Sent = tuple[int, bytes, float]
"""A link, a message and an extra delay."""


class Plot(NamedTuple):
    """What the dishonest seats of one table know beforehand."""

    allies: tuple[int, ...]
    """All of them."""
    other_table: list[list[bytes]]
    """Each seat's acks from another game that was played with the same keys."""


class Cheat:
    """The base of the dishonest seats. From a step on, it may alter, hide or invent what its peer sends."""

    peer_class = Peer

    def __init__(self, peer: Peer, rng: Random, plot: Plot) -> None:
        self._peer = peer
        self._member = peer._member
        self._rng = rng
        self._other_table = plot.other_table
        self._others = [seat for seat in range(len(peer.charter.places)) if seat != peer.seat]
        self._favoured = set(rng.sample(self._others, rng.randint(0, len(self._others) - 1)))
        self._from_step = rng.randint(0, 6)
        self._kind: type[Signed] = rng.choice((Ack, Entry))
        self._forgeries: dict[bytes, bytes] = {}
        self._next_move = 0.0

    def hear(self, source: int, message: bytes) -> None:
        """A message has come, and the peer has taken it."""

    def tamper(self, messages: list[tuple[int, bytes]], now: float) -> Iterator[Sent]:
        started = self._member.chain.tip.number >= self._from_step and not self._member.resigned
        for link, message in messages:
            envelope = open_envelope(message)
            signed = None
            if isinstance(envelope, SignedEnvelope):
                signed = self._member.chain.messages.read(envelope.raw)
            if started and signed is not None and signed.seat == self._peer.seat:
                yield from self.alter(link, message, signed)
            elif not (started and self.hides(envelope)):
                yield link, message, 0.0
        if started and now >= self._next_move:
            self._next_move = now + GRACE / 10
            yield from self.invent()

    def alter(self, link: int, message: bytes, signed: Signed) -> Iterator[Sent]:
        yield link, message, 0.0

    def hides(self, envelope: Envelope) -> bool:
        return False

    def invent(self) -> Iterator[Sent]:
        return iter(())

    def _to_all(self, envelope: Envelope) -> Iterator[Sent]:
        return ((link, envelope.to_bytes(), 0.0) for link in self._others)

    def _force_an_epoch(self, epoch: int) -> Iterator[Sent]:
        member = self._member
        call = member.sign(Call, epoch, member.serial(), member.progress.best.head, tuple(self._others))
        member.admit(call)
        return self._to_all(SignedEnvelope(call.raw))


class Withhold(Cheat):
    """Keeps its acks or its entries from some seats or from all, but acks every re-ack to seem alive."""

    def alter(self, link: int, message: bytes, signed: Signed) -> Iterator[Sent]:
        again = isinstance(signed, Ack) and signed.epoch > 0 and signed.number <= self._from_step
        if not isinstance(signed, self._kind) or link in self._favoured or again:
            yield link, message, 0.0

    def hides(self, envelope: Envelope) -> bool:
        return isinstance(envelope, CertificateEnvelope)


class Dawdle(Cheat):
    """Games the timers: it pays each debt at about the last moment, and calls for epochs meanwhile."""

    def alter(self, link: int, message: bytes, signed: Signed) -> Iterator[Sent]:
        yield link, message, GRACE * self._rng.uniform(0.8, 1.4) if isinstance(signed, Ack | Entry) else 0.0

    def hides(self, envelope: Envelope) -> bool:
        return isinstance(envelope, CertificateEnvelope)

    def invent(self) -> Iterator[Sent]:
        return self._force_an_epoch(self._member.progress.epoch + 1)


class DoubleSign(Cheat):
    """Tells some seats one thing, and the rest another."""

    def alter(self, link: int, message: bytes, signed: Signed) -> Iterator[Sent]:
        if isinstance(signed, self._kind) and link not in self._favoured:
            message = self._forgeries.setdefault(message, self._second(signed) or message)
        yield link, message, 0.0

    def _second(self, signed: Signed) -> bytes | None:
        member, dealer = self._member, self._member.chain.dealer
        if isinstance(signed, Ack):
            return SignedEnvelope(
                member.sign(Ack, signed.epoch, signed.number, digest("other")).raw
            ).to_bytes()
        if not isinstance(signed, Entry) or signed.asked != dealer.asked or dealer.stage is not Stage.MOVE:
            return None
        options = member.chain.match.prompt(member.seat, member.hand.eyes()).options
        body = next(body for body in map(member.hand.move_body, options) if body != signed.body)
        return SignedEnvelope(member.sign(Entry, signed.asked, body).raw).to_bytes()


class Illegal(Cheat):
    """Signs an entry with one byte changed: a bad proof, a false reveal or a card that it does not hold."""

    def alter(self, link: int, message: bytes, signed: Signed) -> Iterator[Sent]:
        if isinstance(signed, Entry):
            body = bytearray(signed.body)
            body[len(body) // 3] ^= 1
            message = SignedEnvelope(self._member.sign(Entry, signed.asked, bytes(body)).raw).to_bytes()
        yield link, message, 0.0


class ForceEpochs(Cheat):
    """Calls for ever higher epochs of its own, naming everyone, and proposes in each."""

    def invent(self) -> Iterator[Sent]:
        member, seats = self._member, len(self._others) + 1
        mine = member.pool.calls.get(member.seat)
        epoch = (max(member.progress.epoch, mine.epoch if mine else 0) // seats + 1) * seats + member.seat
        yield from self._force_an_epoch(epoch)
        best = member.progress.best
        regroup = Regroup(epoch, best, (member.pool.calls[member.seat].raw,), ())
        yield from self._to_all(Offer(member.sign(Proposal, epoch, best.number, best.head).raw, regroup))


class RefuseDraw(Cheat):
    """Waits for the others' secrets, keeps its own, and tries for a regroup that would draw again."""

    def alter(self, link: int, message: bytes, signed: Signed) -> Iterator[Sent]:
        if not (isinstance(signed, Entry) and self._member.chain.dealer.stage is Stage.REVEAL):
            yield link, message, 0.0

    def invent(self) -> Iterator[Sent]:
        drawing = self._member.chain.dealer.stage is Stage.REVEAL
        return self._force_an_epoch(self._member.progress.epoch + 1) if drawing else iter(())


class ProposeFalsely(Withhold):
    """Stalls to bring on an epoch, and then makes each seat its own offer from what calls it can pick."""

    def hides(self, envelope: Envelope) -> bool:
        return isinstance(envelope, Offer)

    def invent(self) -> Iterator[Sent]:
        member, seats = self._member, len(self._others) + 1
        wishes = [call.epoch for call in member.pool.calls.values() if call.seat != member.seat]
        epoch = max([member.progress.epoch, *wishes])
        yield from self._force_an_epoch(epoch + 1)
        epoch -= (epoch - member.seat) % seats
        for link in self._others if epoch > 0 else ():
            calls = [call for _, call in sorted(member.pool.calls.items()) if call.epoch >= epoch]
            picked = tuple(call.raw for call in calls if self._rng.random() < 0.8)
            frames = self._rng.random() < 0.2
            framed = [(ack.raw,) for ack in member.pool.acks[link].values()][:1] if frames else []
            regroup = Regroup(epoch, member.progress.best, picked, tuple(framed))
            yield link, Offer(self._proposal_for(regroup), regroup).to_bytes(), 0.0

    def _proposal_for(self, regroup: Regroup) -> bytes:
        try:
            node = self._member.progress.proposed(regroup)
        except ProtocolError:
            node = None
        number, head = (
            (node.number, node.head) if node else (regroup.base.number + 1, digest(str(pack(regroup))))
        )
        return self._member.sign(Proposal, regroup.epoch, number, head).raw


class Frame(Cheat):
    """Pairs honest seats' acks with those that they signed at another table, as proof against them."""

    def invent(self) -> Iterator[Sent]:
        victim = self._others[0]
        for ack in self._member.pool.acks[victim].values():
            for elsewhere in self._other_table[victim][ack.number : ack.number + 1]:
                yield from self._to_all(Contradiction(ack.raw, elsewhere))


class FalseWords(Cheat):
    """Says whatever it likes of who is away, sends old words again, and misleads those who follow it."""

    def __init__(self, peer: Peer, rng: Random, plot: Plot) -> None:
        super().__init__(peer, rng, plot)
        self._old_words: list[bytes] = []

    def hear(self, source: int, message: bytes) -> None:
        if b"p2parena/word" in message:
            self._old_words.append(message)

    def tamper(self, messages: list[tuple[int, bytes]], now: float) -> Iterator[Sent]:
        for link, message, delay in super().tamper(messages, now):
            envelope = open_envelope(message)
            rewinds = isinstance(envelope, ChainRecords) and envelope.after != self._peer.charter.table
            yield link, Rewind().to_bytes() if rewinds else message, delay

    def alter(self, link: int, message: bytes, signed: Signed) -> Iterator[Sent]:
        if not isinstance(signed, Word):
            yield link, message, 0.0

    def invent(self) -> Iterator[Sent]:
        member, rng = self._member, self._rng
        play_on, wait = (tuple(seat for seat in self._others if rng.random() < 0.7) for _ in range(2))
        word = member.sign(Word, member.serial(), play_on, wait, rng.randrange(3), "in-room", 0)
        link = rng.choice(self._others)
        yield link, SignedEnvelope(word.raw).to_bytes(), 0.0
        if self._old_words:
            yield link, rng.choice(self._old_words), 0.0
