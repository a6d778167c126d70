"""A game of hold'em as every peer knows it."""

from dataclasses import dataclass, field

from p2parena.engine import Handle, Table
from p2parena.games.holdem.types import Showdown, Street


@dataclass
class Round:
    """One round of betting."""

    bets: dict[int, int] = field(default_factory=dict)
    largest_raise: int = 0
    """A first bet counts as a raise, and a blind does not."""
    short_raises: int = 0
    """The sum of the latest short all-ins, until they add up to a full raise."""
    acted: set[int] = field(default_factory=set)
    """Since the last full raise."""

    @property
    def highest(self) -> int:
        return max(self.bets.values(), default=0)


@dataclass
class Hand:
    """One deal, from the blinds to the pot."""

    number: int
    small_blind: int
    live: list[int] = field(default_factory=list)
    """The seats that have not folded, from the left of the button."""
    paid: dict[int, int] = field(default_factory=dict)
    """What each seat has put in the pot, with this round's bets."""
    holes: dict[int, list[Handle]] = field(default_factory=dict)
    board: list[str] = field(default_factory=list)
    street: Street = "preflop"
    round: Round = field(default_factory=Round)

    @property
    def big_blind(self) -> int:
        return 2 * self.small_blind

    @property
    def pot(self) -> int:
        return sum(self.paid.values())


class State:
    """The stacks, and the hand in play."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.stacks: list[int] = [table.ruleset["stack"] for _ in table.seats]
        self.playing = list(table.seats)
        """The seats that have neither gone broke nor left."""
        self.walked_out: set[int] = set()
        """The seats that left while they were still playing."""
        self.hand = Hand(0, table.ruleset["small_blind"])
        self.button: int | None = None
        self.turn: int | None = None
        self.last_showdown: Showdown | None = None

    def after(self, seat: int, seats: list[int]) -> list[int]:
        """These seats in turn, starting at the left of `seat`."""
        return sorted(seats, key=lambda each: (each - seat - 1) % len(self.stacks))

    def to_call(self, seat: int) -> int:
        return min(self.stacks[seat], self.hand.round.highest - self.hand.round.bets[seat])

    def reach(self, seat: int) -> int:
        """What this seat's bet would be if it went all in."""
        return self.stacks[seat] + self.hand.round.bets[seat]

    def drop_leavers(self, left: frozenset[int]) -> None:
        """They fold, and their stacks leave the game."""
        for seat in [seat for seat in self.playing if seat in left]:
            self.playing.remove(seat)
            self.walked_out.add(seat)
            self.stacks[seat] = 0
            if seat in self.hand.live:
                self.hand.live.remove(seat)
            self.table.emit("out", seat=seat, left=True)
