"""Dishonest seats that time their messages against the honest seats' timers.

An epoch opens when a majority has called for it. So these seats keep something back until just enough honest
seats have called, pay before the rest do, and save the honest calls. By adding their own calls they can then
open an epoch when it suits them, and make the table ack again the step that it already has.
"""

from collections.abc import Iterator
from random import Random

from p2parena.log.messages import Ack, Beat, Call, Entry, Proposal
from p2parena.log.regroup import proposer
from p2parena.log.steps import Certificate, Regroup
from p2parena.peer.envelopes import (
    CertificateEnvelope,
    Envelope,
    Offer,
    SignedEnvelope,
    Status,
    open_envelope,
)
from p2parena.peer.peer import Peer
from p2parena.peer.presence import beat_seconds
from p2parena.testing.cheats import Cheat, Plot, Sent

Position = tuple[int, int]


class _TimelessPeer(Peer):
    """Follows the game, and neither calls nor proposes."""

    def _tick(self, now: float) -> None:
        pass


class Stall(Cheat):
    """Never acks one step, and acks its parent again in each new epoch, but only once that is called past.

    From that step on, its own peer only listens. It signs a copy of whatever the honest seats ack.
    """

    peer_class = _TimelessPeer

    def __init__(self, peer: Peer, rng: Random, plot: Plot) -> None:
        super().__init__(peer, rng, plot)
        # Allies draw the same numbers, and so act together.
        shared = Random(peer.charter.table)
        beat = beat_seconds(peer.charter)
        self._step = shared.randint(3, 6)
        self._allies = set(plot.allies)
        self._honest = [seat for seat in self._others if seat not in self._allies]
        shared.shuffle(self._honest)
        self._enough_calls = len(peer.charter.places) // 2 + 1 - len(self._allies)
        self._skew = shared.uniform(0.6, 0.9) * beat
        self._linger = shared.choice((0, 0, beat, peer.charter.grace_ms / 1000 * shared.uniform(0.3, 0.8)))
        self._acks: dict[Position, dict[int, Ack]] = {}
        self._calls: dict[int, Call] = {}
        self._base: Certificate | None = None
        self._paid: set[Position] = set()
        self._epoch = 0
        self._offered = 0
        self._good_moment = False
        """Just after the last honest seat has asked for what it lacks, so that it will not for a beat."""
        self._open_at: dict[int, float] = {}

    def hear(self, source: int, message: bytes) -> None:
        match open_envelope(message):
            case CertificateEnvelope() as sent if self._is_new_base(sent.certificate):
                self._base = sent.certificate
            case Status() if source == self._honest[-1]:
                self._good_moment = True
            case SignedEnvelope(raw):
                signed = self._member.chain.messages.read(raw)
                if isinstance(signed, Ack) and signed.seat in self._honest:
                    self._acks.setdefault((signed.epoch, signed.number), {})[signed.seat] = signed
                    self._epoch = max(self._epoch, signed.epoch)
                elif isinstance(signed, Call) and self._is_better_call(signed):
                    self._calls[signed.seat] = signed

    def tamper(self, messages: list[tuple[int, bytes]], now: float) -> Iterator[Sent]:
        if self._member.resigned:
            return
        for link, message in messages:
            yield from self._let_through(link, message)
        yield from self._scheme(now)
        self._good_moment = False

    def _is_new_base(self, certificate: Certificate) -> bool:
        higher = self._base is None or certificate.position > self._base.position
        return higher and certificate.number == self._step - 1

    def _is_better_call(self, call: Call) -> bool:
        """Of the calls for one epoch, it keeps the one that names the fewest seats."""
        known = self._calls.get(call.seat)
        return known is None or (call.epoch, -len(call.named)) > (known.epoch, -len(known.named))

    def _let_through(self, link: int, message: bytes) -> Iterator[Sent]:
        """Its beats, its entries, and its acks of the earlier steps."""
        envelope = open_envelope(message)
        signed = (
            self._member.chain.messages.read(envelope.raw) if isinstance(envelope, SignedEnvelope) else None
        )
        if signed is None or signed.seat != self._peer.seat:
            return
        entry = isinstance(signed, Entry) and self._sends_entry(signed)
        early_ack = isinstance(signed, Ack) and signed.number < self._step - 2
        if entry or early_ack or isinstance(signed, Beat):
            yield link, message, 0.0

    def _sends_entry(self, entry: Entry) -> bool:
        return True

    def _delay(self, link: int) -> float:
        """The first few honest seats hear of everything early, so that their timers run ahead."""
        return self._skew if link in self._honest[self._enough_calls :] else 0.0

    def _scheme(self, now: float) -> Iterator[Sent]:
        if self._good_moment:
            yield from self._pay((self._epoch, self._step - 2), skewed=True)
        if self._saved_epoch() <= self._epoch:
            return
        yield from self._pay((self._epoch, self._step - 1))
        if self._all_acked((self._epoch, self._step)):
            open_at = self._open_at.setdefault(self._epoch, now + self._linger)
            if self._good_moment and now >= open_at:
                yield from self._open_an_epoch(skewed=True)

    def _all_acked(self, position: Position) -> bool:
        members = set(self._honest).intersection(self._member.chain.tip.members)
        return members <= self._acks.get(position, {}).keys()

    def _saved_epoch(self) -> int:
        """The highest epoch that the allies could open now."""
        epochs = sorted((c.epoch for c in self._calls.values() if c.seat in self._honest), reverse=True)
        return epochs[self._enough_calls - 1] if len(epochs) >= self._enough_calls else 0

    def _pay(
        self, position: Position, links: list[int] | None = None, *, skewed: bool = False
    ) -> Iterator[Sent]:
        acks = self._acks.get(position)
        if not acks or position in self._paid:
            return
        self._paid.add(position)
        ack = self._member.sign(Ack, *position, next(iter(acks.values())).head)
        for link in self._others if links is None else links:
            yield link, SignedEnvelope(ack.raw).to_bytes(), self._delay(link) if skewed else 0.0

    def _open_an_epoch(self, *, skewed: bool) -> Iterator[Sent]:
        """One of its own if it can, since a proposer picks the calls. Else the one that was called for."""
        if self._base is None:
            return
        possible = range(self._epoch + 1, self._saved_epoch() + 1)
        theirs = [epoch for epoch in possible if proposer(self._peer.charter, epoch) in self._allies]
        epoch = theirs[0] if theirs else possible[-1]
        mine = self._calls.get(self._peer.seat)
        if mine is None or mine.epoch < epoch:
            self._calls[self._peer.seat] = self._member.sign(
                Call, epoch, self._member.serial(), self._base.head, ()
            )
            yield from self._send(SignedEnvelope(self._calls[self._peer.seat].raw), skewed)
        if proposer(self._peer.charter, epoch) == self._peer.seat and epoch > self._offered:
            yield from self._offer_nothing_new(epoch, self._base, skewed)

    def _offer_nothing_new(self, epoch: int, base: Certificate, skewed: bool) -> Iterator[Sent]:
        calls = sorted((c for c in self._calls.values() if c.epoch >= epoch), key=lambda c: len(c.named))
        needed = self._enough_calls + len(self._allies)
        if len(calls) >= needed:
            self._offered = epoch
            picked = tuple(call.raw for call in sorted(calls[:needed]))
            proposal = self._member.sign(Proposal, epoch, base.number, base.head)
            yield from self._send(Offer(proposal.raw, Regroup(epoch, base, picked, ())), skewed)

    def _send(self, envelope: Envelope, skewed: bool) -> Iterator[Sent]:
        for link in self._others:
            yield link, envelope.to_bytes(), self._delay(link) if skewed else 0.0


class Starve(Stall):
    """Never sends one entry, and keeps the table in new epochs, during which the time for it stands still."""

    def _sends_entry(self, entry: Entry) -> bool:
        return self._member.chain.numbers[entry.asked] < self._step - 1

    def _scheme(self, now: float) -> Iterator[Sent]:
        again = (self._epoch, self._step - 1)
        if self._good_moment:
            yield from self._pay((self._epoch, self._step - 2))
        if self._good_moment and self._epoch == 0:
            yield from self._pay(again, skewed=True)
        if self._saved_epoch() > self._epoch:
            yield from self._pay(again)
            yield from self._open_an_epoch(skewed=False)


class Outrank(Stall):
    """Completes the step's certificate once everyone has left it, which excuses anyone for not acking."""

    def _scheme(self, now: float) -> Iterator[Sent]:
        left = [
            position for position in self._acks if position[1] == self._step and position[0] < self._epoch
        ]
        if left and self._all_acked((self._epoch, self._step - 1)):
            yield from self._pay(max(left), self._honest)
        yield from super()._scheme(now)


class Divide(Stall):
    """Keeps the certificates of a step and of its parent, and shows each to different honest seats.

    The proposer then builds on one, and a seat that has the other must refuse, so that it looks silent.
    Afterwards it acks whatever the others do, and joins in naming that seat.
    """

    def __init__(self, peer: Peer, rng: Random, plot: Plot) -> None:
        super().__init__(peer, rng, plot)
        self._victim: int | None = None
        self._named_in = 0

    def _scheme(self, now: float) -> Iterator[Sent]:
        if self._victim is not None:
            yield from self._name(self._victim)
            for position in list(self._acks):
                yield from self._pay(position)
            return
        again = (self._epoch, self._step - 1)
        left = [position for position in self._acks if position[1] == self._step and position < again]
        if not left:
            yield from super()._scheme(now)
        elif self._saved_epoch() > self._epoch:
            yield from self._divide(max(left), again)

    def _divide(self, onward: Position, again: Position) -> Iterator[Sent]:
        """One seat gets the higher certificate too late to tell the others before the next offer."""
        epoch = self._saved_epoch()
        victim = next(seat for seat in self._honest if seat != proposer(self._peer.charter, epoch))
        yield from self._pay(onward, self._honest)
        calls = [call for call in self._calls.values() if call.seat in self._honest and call.epoch >= epoch]
        if len(calls) == len(self._honest):
            self._victim = victim
            # The proposer waits a beat for late calls.
            delay = beat_seconds(self._peer.charter) * self._rng.uniform(0.7, 1)
            yield from ((link, message, delay) for link, message, _ in self._pay(again, [victim]))

    def _name(self, victim: int) -> Iterator[Sent]:
        """Join each call against the victim."""
        for call in list(self._calls.values()):
            if victim in call.named and call.epoch > self._named_in:
                self._named_in = call.epoch
                mine = self._member.sign(Call, call.epoch, self._member.serial(), call.head, (victim,))
                yield from self._to_all(SignedEnvelope(mine.raw))
