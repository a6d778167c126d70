"""The signed messages that a seat holds. It serves those that still matter to whoever lacks them."""

from collections.abc import Callable, Iterator
from typing import Any

from p2parena.log.chain import Chain
from p2parena.log.messages import Ack, Call, Entry, Proposal, Resignation, Signed, contradict
from p2parena.log.steps import Certificate
from p2parena.peer.envelopes import Contradiction, Envelope, SignedEnvelope

# An honest seat is never more than a step or an epoch ahead, so a flood only pushes out its own author.
MAX_HELD_PER_KIND = 4


class Pool:
    """Holds the signed messages of every seat, this one's too, by author and by what they answer.

    Its room is bounded. It also keeps the first contradiction that it meets from each seat.
    """

    def __init__(self, chain: Chain, is_certified: Callable[[bytes], bool]) -> None:
        self._chain = chain
        self._is_certified = is_certified
        seats = chain.charter.places
        self.entries: list[dict[bytes, Entry]] = [{} for _ in seats]
        self.acks: list[dict[tuple[int, int], Ack]] = [{} for _ in seats]
        self.proposals: list[dict[int, Proposal]] = [{} for _ in seats]
        self.resignations: list[dict[bytes, Resignation]] = [{} for _ in seats]
        self.calls: dict[int, Call] = {}
        self.contradictions: dict[int, tuple[bytes, bytes]] = {}
        self.held: set[bytes] = set()
        """The bytes of every message here, so that a repeat is known without checking its signature."""

    def add(self, message: Signed) -> bool:
        """Whether it is news."""
        if isinstance(message, Call):
            return self._add_call(message)
        group, key = self._group_of(message)
        if key in group:
            return self.add_contradiction(group[key], message)
        asked, final = self._chain.dealer.asked, self._chain.numbers
        if isinstance(message, Entry) and key != asked and key in final:
            return False
        if isinstance(message, Resignation) and any(head in final for head in group):
            return False
        group[key] = message
        self.held.add(message.raw)
        if len(group) > MAX_HELD_PER_KIND:
            if isinstance(message, (Ack, Proposal)):
                oldest = min(group)
            else:
                oldest = next((each for each in group if not self.counts(group[each])), key)
            self.held.discard(group.pop(oldest).raw)
        return key in group

    def counts(self, message: Signed) -> bool:
        """Whether this seat could act on it. If so it must be passed on, or seats would judge differently.

        An entry for another request, or a resignation at an unknown head, may be junk, and is held back.
        """
        if isinstance(message, Entry):
            return message.asked == self._chain.dealer.asked
        if isinstance(message, Resignation):
            return self._is_certified(message.head)
        return True

    def add_contradiction(self, first: Signed, second: Signed) -> bool:
        if first.seat in self.contradictions or not contradict(first, second):
            return False
        self.contradictions[first.seat] = (first.raw, second.raw)
        return True

    def served(self, final: Certificate) -> Iterator[Envelope]:
        """What another seat may still need. `final` is this seat's last final certificate."""
        for seat in sorted({*self._chain.tip.members, *self._chain.tip.voters}):
            for message in self._still_needed(seat, final):
                yield SignedEnvelope(message.raw)
            if seat in self.contradictions:
                yield Contradiction(*self.contradictions[seat])

    def _still_needed(self, seat: int, final: Certificate) -> Iterator[Signed]:
        entry = self.entries[seat].get(self._chain.dealer.asked)
        if entry is not None:
            yield entry
        call = self.calls.get(seat)
        if call is not None and call.epoch > final.epoch:
            yield call
        yield from (ack for position, ack in self.acks[seat].items() if position > final.position)
        yield from filter(self.counts, self.resignations[seat].values())

    def _add_call(self, call: Call) -> bool:
        earlier = self.calls.get(call.seat)
        if earlier is not None:
            if (earlier.epoch, earlier.serial) >= (call.epoch, call.serial):
                return False
            self.held.discard(earlier.raw)
        self.calls[call.seat] = call
        self.held.add(call.raw)
        return True

    def _group_of(self, message: Signed) -> tuple[dict[Any, Any], Any]:
        """Its author's messages of this kind, and its key among them."""
        if isinstance(message, Ack):
            return self.acks[message.seat], (message.epoch, message.number)
        if isinstance(message, Entry):
            return self.entries[message.seat], message.asked
        if isinstance(message, Proposal):
            return self.proposals[message.seat], message.epoch
        if isinstance(message, Resignation):
            return self.resignations[message.seat], message.head
        raise TypeError(f"a {type(message).__name__} is not pooled")
