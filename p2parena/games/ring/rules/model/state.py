"""One game's public state. Books, plans and face-down cards appear in it as handles only."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from p2parena.engine import Eyes, Handle, Table
from p2parena.games.ring.rules.model.board import FACE_DOWN, Board, Piece
from p2parena.games.ring.rules.model.cards import Card, Ruleset
from p2parena.games.ring.types import Zone


class Plan(NamedTuple):
    handle: Handle
    caster: Piece


class Placing(NamedTuple):
    """Where an enchantment was cast, as the audit needs to know it."""

    kinds: tuple[str, ...]
    """Every kind of target that its target was."""
    beside: tuple[Handle, ...] = ()
    """The same player's enchantments that lay there."""


@dataclass(slots=True)
class Player:
    seat: int
    mage: Piece
    book: Handle | None
    """None for a player who left before choosing."""
    alive: bool = True
    quickcast: bool = False
    plans: list[Plan] = field(default_factory=list)
    discard: list[Handle] = field(default_factory=list)
    loans: list[tuple[Handle, int]] = field(default_factory=list)
    """Each card as it left the book (1) or went back (-1), in order."""
    placed: dict[Handle, Placing] = field(default_factory=dict)
    denied: dict[Handle, list[str]] = field(default_factory=dict)
    """The triggers that each face-down card was said not to have."""
    audit: str | None = None
    """Once audited: "passed", "failed" or "skipped"."""
    audit_reason: str = ""

    def take_from_book(self, plan: Plan) -> None:
        self.plans.append(plan)
        self.loans.append((plan.handle, 1))

    def return_to_book(self, handle: Handle) -> None:
        self.loans.append((handle, -1))

    def stock(self, eyes: Eyes) -> Counter[str]:
        """What is left in the book, for eyes that see it."""
        book = None if self.book is None else eyes.get(self.book)
        if type(book) is not dict:
            return Counter()
        stock = Counter({card: copies for card, copies in book.items() if type(copies) is int})
        for handle, taken in self.loans:
            if type(card := eyes.get(handle)) is str:
                stock[card] -= taken
        return +stock


class Fall(NamedTuple):
    seat: int
    killer: int | None


class Arena:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.emit = table.emit
        self.ruleset = Ruleset.of(table.ruleset)
        self.board = Board(len(table.seats))
        self.players: list[Player] = []
        self.round = 0
        self.phase = "setup"
        self.initiative: list[int] = []
        self.swallowed: list[int] = []
        """Dead seats that have taken their one initiative marker out of the game."""
        self.falls: list[Fall] = []
        """Each mage that took fatal damage, in order."""
        self._next_id = len(table.seats)

    @property
    def living(self) -> list[int]:
        return [player.seat for player in self.players if player.alive]

    def neighbours(self, seat: int) -> list[int]:
        return [other for other in self.board.opponents(seat) if self.players[other].alive]

    def groups(self) -> tuple[list[int], list[int]]:
        """Rule 14: the marker holders and the rest, each in this round's order."""
        order = sorted(self.living, key=lambda seat: (seat - self.round) % len(self.players))
        return [s for s in order if s in self.initiative], [s for s in order if s not in self.initiative]

    def in_order(self) -> list[int]:
        holders, others = self.groups()
        return holders + others

    def active(self, seat: int) -> list[Piece]:
        return [piece for piece in self.board.owned(seat) if piece.active]

    def face_down(self, seat: int) -> list[Piece]:
        return [piece for piece in self.board.owned(seat) if piece.card is FACE_DOWN]

    def kills(self, seat: int) -> int:
        return sum(fall.killer == seat for fall in self.falls)

    def bring(self, seat: int, card: Card, zone: Zone, **placing: Any) -> Piece:
        piece = Piece(self._next_id, seat, card, zone, life=card.life, **placing)
        self._next_id += 1
        self.board.add(piece)
        return piece

    def public_eyes(self, seat: int) -> Eyes:
        """What anyone can see of a seat's plans and face-down cards."""
        handles = [plan.handle for plan in self.players[seat].plans]
        handles += [piece.handle for piece in self.face_down(seat)]
        return Eyes({handle: self.table.face(handle) for handle in handles}, {})
