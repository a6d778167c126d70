"""The signed messages that a seat holds. It serves those that still matter to whoever lacks them."""

from collections.abc import Iterator
from typing import Any

from p2parena.log.chain import Chain
from p2parena.log.messages import Ack, Call, Entry, Proposal, Resignation, Signed, contradict
from p2parena.log.steps import Certificate
from p2parena.peer.envelopes import envelope

# An honest seat is never more than a step or an epoch ahead, so a flood only pushes out its own author.
MAX_HELD_PER_KIND = 4


class Pool:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        seats = chain.charter.places
        self.entries: list[dict[bytes, Entry]] = [{} for _ in seats]
        self.acks: list[dict[tuple[int, int], Ack]] = [{} for _ in seats]
        self.proposals: list[dict[int, Proposal]] = [{} for _ in seats]
        self.resignations: list[dict[bytes, Resignation]] = [{} for _ in seats]
        self.calls: dict[int, Call] = {}
        self.contradictions: dict[int, tuple[bytes, bytes]] = {}
        self.held: set[bytes] = set()

    def add(self, message: Signed) -> bool:
        """Whether it is news."""
        if isinstance(message, Call):
            return self._add_call(message)
        shelf, key = self._shelf(message)
        if key in shelf:
            return self.add_contradiction(shelf[key], message)
        asked, final = self._chain.dealer.asked, self._chain.numbers
        if isinstance(message, Entry) and key != asked and key in final:
            return False
        if isinstance(message, Resignation) and any(head in final for head in shelf):
            return False
        shelf[key] = message
        self.held.add(message.raw)
        if len(shelf) > MAX_HELD_PER_KIND:
            ranked = isinstance(message, Ack | Proposal)
            oldest = min(shelf) if ranked else next(k for k in shelf if not self.counts(shelf[k]))
            self.held.discard(shelf.pop(oldest).raw)
        return key in shelf

    def counts(self, message: Signed) -> bool:
        """False for what names a head that is not final here. That may be junk, so it is not passed on."""
        if isinstance(message, Entry):
            return message.asked == self._chain.dealer.asked
        return not isinstance(message, Resignation) or message.head in self._chain.numbers

    def add_contradiction(self, first: Signed, second: Signed) -> bool:
        if first.seat in self.contradictions or not contradict(first, second):
            return False
        self.contradictions[first.seat] = (first.raw, second.raw)
        return True

    def served(self, final: Certificate) -> Iterator[bytes]:
        """What another seat may still need, enveloped."""
        for seat in sorted({*self._chain.tip.members, *self._chain.tip.voters}):
            entry, call = self.entries[seat].get(self._chain.dealer.asked), self.calls.get(seat)
            messages: tuple[Signed, ...] = (
                *([] if entry is None else [entry]),
                *([] if call is None or call.epoch <= final.epoch else [call]),
                *(ack for position, ack in self.acks[seat].items() if position > final.position),
                *filter(self.counts, self.resignations[seat].values()),
            )
            yield from (envelope("signed", message.raw) for message in messages)
            if seat in self.contradictions:
                yield envelope("contradiction", *self.contradictions[seat])

    def _add_call(self, call: Call) -> bool:
        earlier = self.calls.get(call.seat)
        if earlier is not None:
            if (earlier.epoch, earlier.serial) >= (call.epoch, call.serial):
                return False
            self.held.discard(earlier.raw)
        self.calls[call.seat] = call
        self.held.add(call.raw)
        return True

    def _shelf(self, message: Signed) -> tuple[dict[Any, Any], Any]:
        match message:
            case Entry(seat, asked):
                return self.entries[seat], asked
            case Ack(seat, epoch, number):
                return self.acks[seat], (epoch, number)
            case Proposal(seat, epoch):
                return self.proposals[seat], epoch
            case Resignation(seat, head):
                return self.resignations[seat], head
        raise TypeError(f"a {type(message).__name__} is not pooled")
