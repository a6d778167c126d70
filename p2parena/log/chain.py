"""The one path by which a step is checked and applied, whether it is mine, yours or a transcript's."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from p2parena.dealer.dealer import Checked, Dealer
from p2parena.engine import Game, Record, Setup
from p2parena.engine.match import Match
from p2parena.errors import ProtocolError
from p2parena.log.charter import Charter
from p2parena.log.messages import Entry, SignedMessages, signature
from p2parena.log.steps import Drop, Node, Ordinary, Regroup, StoredEntry
from p2parena.wire.checks import ALONE, Checks
from p2parena.wire.codec import digest, flatten

StartMatch: TypeAlias = Callable[[Game, Setup], Match]


class Applied(NamedTuple):
    """What one step did."""

    number: int
    events: list[Record]
    drops: tuple[Drop, ...] = ()


class Chain:
    """The game as it stands after the steps applied so far: the rules, the dealer and the last step.

    A seat, a spectator and the verifier each own one. A step is first checked, which changes nothing,
    and later applied, which runs the rules on to their next request.
    """

    def __init__(self, charter: Charter, start_match: StartMatch = Match, checks: Checks = ALONE) -> None:
        self.charter = charter
        self.messages = SignedMessages(charter, checks)
        self.match = start_match(charter.game, charter.setup)
        self.dealer = Dealer(self.match, charter.table, checks)
        seats = tuple(range(len(charter.places)))
        self.tip = Node(0, charter.table, members=seats, voters=seats)
        self.numbers = {charter.table: 0}
        """The step number of each head on this chain."""
        self.drops: list[Drop] = []
        self.closed = False
        self.events_digest = bytes(32)
        self.opening = Applied(0, self._take_events())

    @property
    def awaited(self) -> list[int]:
        """Whose entries make the next ordinary step.

        The step after a regroup is empty. It shrinks the voters at once, without waiting for a person.
        """
        return [] if isinstance(self.tip.step, Regroup) else self.dealer.awaited

    def is_closing(self, node: Node) -> bool:
        """Whether the tip, or a step on it, is the ordinary step after the result. Nothing follows that."""
        if node is self.tip:
            return self.closed
        return isinstance(node.step, Ordinary) and self.match.result is not None

    def next_step(self, entries: Mapping[int, tuple[Entry, Checked]]) -> Node:
        """The ordinary step that these checked entries make on the tip."""
        seats = self.awaited
        signed = [entries[seat][0] for seat in seats]
        bodies = [(entry.seat, entry.body) for entry in signed]
        return Node(
            number=self.tip.number + 1,
            head=digest("step", self.tip.head, bodies, self.events_digest),
            members=self.tip.members,
            voters=self.tip.members,
            step=Ordinary(tuple(StoredEntry(entry.seat, entry.body, signature(entry)) for entry in signed)),
            parent=self.tip,
            bodies={seat: entries[seat][1] for seat in seats},
        )

    def entry_of(self, stored: StoredEntry, *, trusted: bool) -> Entry:
        """The whole signed entry, for one that a step on the tip holds."""
        fields = (stored.seat, self.dealer.asked, stored.body)
        return self.messages.rebuild(Entry, fields, stored.signature, check=not trusted)

    def check_step(self, step: Ordinary, *, trusted: bool = False) -> Node:
        """Changes nothing. `trusted` skips signatures and proofs, for steps that this seat checked before."""
        if self.closed:
            raise ProtocolError("it comes after the closing step", "bad-step")
        seats = [stored.seat for stored in step.entries]
        if seats != self.awaited:
            raise ProtocolError(f"it has entries from the seats {seats}, not {self.awaited}", "bad-step")
        entries = {}
        for stored in step.entries:
            entry = self.entry_of(stored, trusted=trusted)
            try:
                entries[entry.seat] = entry, self.dealer.check(entry.seat, entry.body, proofs=not trusted)
            except ProtocolError as error:
                message = f"the entry of {self.charter.called(entry.seat)} is refused: {error}"
                raise ProtocolError(message, error.code) from error
        return self.next_step(entries)

    def apply(self, node: Node) -> Applied:
        """Make a checked step on the tip the new tip."""
        assert node.parent is not None and node.parent.head == self.tip.head
        self.closed = self.is_closing(node)
        drops = tuple(drop._replace(eliminated=self.match.is_eliminated(drop.seat)) for drop in node.drops)
        if drops:
            self.drops += drops
            self.dealer.leave([drop.seat for drop in drops], node.head)
        elif node.bodies:
            self.dealer.apply(node.bodies, node.head)
        node.mark_applied()
        self.tip = node
        self.numbers[node.head] = node.number
        return Applied(node.number, self._take_events(), drops)

    def _take_events(self) -> list[Record]:
        events = self.match.take_events()
        result = self.match.result
        if events or result is not None:
            outcome = None if result is None else [result.winners, result.details]
            self.events_digest = digest(
                "events", self.events_digest, list(map(flatten, events)), flatten(outcome)
            )
        return events
