"""A game of Hearts as every peer knows it."""

from dataclasses import dataclass, field
from typing import Literal

from p2parena.engine import Eyes, Handle, Table
from p2parena.games.hearts.tricks import Turn, hand_order
from p2parena.games.hearts.types import Direction, Played, Topic


@dataclass
class Hand:
    """One deal, from the mix to the last trick."""

    number: int = 0
    direction: Direction = "hold"
    held: dict[int, list[Handle]] = field(default_factory=dict)
    """Each dealt seat's cards. A player also still sees those that they passed on."""
    trick: list[Played] = field(default_factory=list)
    tricks: list[list[Played]] = field(default_factory=list)
    taken: dict[int, int] = field(default_factory=dict)
    broken: bool = False
    unproved: dict[int, list[tuple[Turn, str]]] = field(default_factory=dict)
    """Each seat's plays so far, any of which a later card could show to be a foul."""
    fouled: set[int] = field(default_factory=set)


class State:
    """The scores, and the hand in play."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.scores = [0 for _ in table.seats]
        self.fouled: set[int] = set()
        self.hand = Hand()
        self.phase: Topic | Literal["deal", "over"] = "deal"
        self.turn: int | None = None
        self.left_at_end: frozenset[int] = frozenset()
        """A departure that settles the game never reaches `table.left`."""

    @property
    def present(self) -> list[int]:
        left = self.table.left | self.left_at_end
        return [seat for seat in self.table.seats if seat not in left]

    def seen(self, seat: int, eyes: Eyes) -> dict[str, Handle]:
        """The cards in a seat's hand that these eyes can see, by face, in the order of a sorted hand."""
        found = {eyes.get(card): card for card in self.hand.held.get(seat, ()) if eyes.get(card)}
        return {face: found[face] for face in sorted(found, key=hand_order)}
