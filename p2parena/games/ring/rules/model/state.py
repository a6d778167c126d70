"""One game's public state. Books, plans and face-down cards appear in it as handles only."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from p2parena.engine import Eyes, Handle, Table
from p2parena.games.ring.rules.model.board import FACE_DOWN, Board, Piece
from p2parena.games.ring.rules.model.cards import Card, Ruleset
from p2parena.games.ring.types import Event, Zone
from p2parena.games.ring.types.common import AuditOutcome
from p2parena.games.ring.types.views import Phase


class Plan(NamedTuple):
    """A sealed spell, and the mage or spawnpoint that may cast it this round."""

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
    """One seat's part of the state, with the record that its audit will check."""

    seat: int
    mage: Piece
    book: Handle | None
    """None for a player who left before choosing."""
    alive: bool = True
    quickcast: bool = False
    plans: list[Plan] = field(default_factory=list)
    discard: list[Handle] = field(default_factory=list)
    book_changes: list[tuple[Handle, int]] = field(default_factory=list)
    """Each card as it left the book (1) or went back (-1), in order."""
    placed: dict[Handle, Placing] = field(default_factory=dict)
    denied_triggers: dict[Handle, list[str]] = field(default_factory=dict)
    """The triggers that each face-down card was said not to have."""
    audit: AuditOutcome | None = None
    """None until the player is audited."""
    audit_reason: str = ""

    def take_from_book(self, plan: Plan) -> None:
        self.plans.append(plan)
        self.book_changes.append((plan.handle, 1))

    def return_to_book(self, handle: Handle) -> None:
        self.book_changes.append((handle, -1))

    def stock(self, eyes: Eyes) -> Counter[str]:
        """What is left in the book, for eyes that see it."""
        book = None if self.book is None else eyes.get(self.book)
        if type(book) is not dict:
            return Counter()
        stock = Counter({card: copies for card, copies in book.items() if type(copies) is int})
        for handle, taken in self.book_changes:
            if type(card := eyes.get(handle)) is str:
                stock[card] -= taken
        return +stock  # Without the cards that have run out.


class Death(NamedTuple):
    """A mage's death. `killer` is None if its own player caused it."""

    seat: int
    killer: int | None


class Arena:
    """The whole state of one game. Every part of the rules is handed it, and reads and changes it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.ruleset = Ruleset.of(table.ruleset)
        self.board = Board(len(table.seats))
        self.players: list[Player] = []
        self.round = 0
        self.phase: Phase = "setup"
        self.initiative: list[int] = []
        """The seats that hold an initiative marker."""
        self.markers_lost_at: list[int] = []
        """In rules version 1, the dead seats that have taken their one initiative marker out of the game."""
        self.deaths: list[Death] = []
        """Each mage that took fatal damage, in order."""
        self._next_id = len(table.seats)

    def emit(self, event: Event) -> None:
        self.table.emit(event["kind"], **event)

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
        return sum(death.killer == seat for death in self.deaths)

    def add_piece(
        self, seat: int, card: Card, zone: Zone, *, handle: Handle, host: Piece | None, beyond: Zone | None
    ) -> Piece:
        piece = Piece(
            self._next_id, seat, card, zone, handle=handle, beyond=beyond, host=host, life=card.life
        )
        self._next_id += 1
        self.board.add(piece)
        return piece

    def public_eyes(self, seat: int) -> Eyes:
        """What anyone can see of a seat's plans and face-down cards."""
        handles = [plan.handle for plan in self.players[seat].plans]
        handles += [piece.handle for piece in self.face_down(seat)]
        return Eyes({handle: self.table.face(handle) for handle in handles}, {})
