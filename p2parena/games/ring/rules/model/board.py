"""What stands on the ring, and total immunity (rules 5 to 9).

Whoever asks the board for pieces names a seat, and gets none that is immune to that seat.
Targeting, sight, hindering, guards, traps, walls, zone effects and enchantments all look here, so none of
them needs to think of immunity.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from p2parena.engine import Handle
from p2parena.games.ring.rules.model.cards import Card
from p2parena.games.ring.rules.model.geometry import NEIGHBOURS_APART, Ring, start
from p2parena.games.ring.types import Condition, Reference, Zone

FACE_DOWN = Card("", "Face-down card", "enchantment")
"""Stands in for an enchantment until it is revealed, and so does nothing."""


class Marker(NamedTuple):
    """One condition on a piece, and the seat that put it there."""

    condition: Condition
    by: int


@dataclass(slots=True, eq=False)
class Piece:
    """A card in play. A mage's id is its seat."""

    id: int
    seat: int
    card: Card
    zone: Zone
    handle: Handle = -1
    beyond: Zone | None = None
    """The zone on a wall's other side."""
    host: "Piece | None" = None
    life: int = 0
    damage: int = 0
    mana: int = 0
    active: bool = False
    guarding: bool = False
    defended: bool = False
    markers: list[Marker] = field(default_factory=list)
    barrier_struck: list[int] = field(default_factory=list)
    """The attackers that its barrier has struck this round."""

    @property
    def is_creature(self) -> bool:
        return self.card.type in ("creature", "mage")

    @property
    def is_mage(self) -> bool:
        return self.card.type == "mage"

    @property
    def ref(self) -> Reference:
        """How an event names it."""
        return {"id": self.id, "seat": self.seat, "card": self.card.id or None}

    def count(self, condition: Condition) -> int:
        return sum(marker.condition == condition for marker in self.markers) if self.markers else 0


class Board:
    """The ring and every piece on it. Its look-ups take a seat, and leave out what is immune to that seat."""

    def __init__(self, players: int) -> None:
        self.ring = Ring.for_players(players)
        self.pieces: dict[int, Piece] = {}
        """Everything, oldest first: for views and for what happens to all, never for an interaction."""
        seats = range(players)
        self._not_immune = [
            {other for other in seats if self.ring.distance(start(seat), start(other)) <= NEIGHBOURS_APART}
            for seat in seats
        ]
        self._owned: list[list[Piece]] = [[] for _ in seats]
        self._by_place: dict[Zone | int | frozenset[Zone], list[Piece]] = {}
        """Pieces by zone, by their host's id or, for walls, by the two zones of their border."""
        self.ever_walled: set[Zone] = set()
        """No other zone has a wall on any of its borders, which spares most looks for one."""

    def immune(self, seat: int, other: int) -> bool:
        return other not in self._not_immune[seat]

    def opponents(self, seat: int) -> list[int]:
        """The other seats that it is not immune to, dead or alive."""
        return sorted(self._not_immune[seat] - {seat})

    def lift_immunity(self, seat: int, other: int) -> None:
        self._not_immune[seat].add(other)
        self._not_immune[other].add(seat)

    def _without_immune(self, seat: int, pieces: Iterable[Piece] | None) -> list[Piece]:
        """Every look-up passes through here."""
        return [piece for piece in pieces if piece.seat in self._not_immune[seat]] if pieces else []

    def in_zone(self, seat: int, zone: Zone) -> list[Piece]:
        """Creatures, conjurations and the zone's own enchantments."""
        return self._without_immune(seat, self._by_place.get(zone))

    def creatures(self, seat: int, zone: Zone) -> list[Piece]:
        return [piece for piece in self.in_zone(seat, zone) if piece.is_creature]

    def walls(self, seat: int, zone: Zone, beyond: Zone) -> list[Piece]:
        return self._without_immune(seat, self._by_place.get(frozenset((zone, beyond))))

    def attached(self, seat: int, host: Piece) -> list[Piece]:
        attached = self._by_place.get(host.id)
        return self._without_immune(seat, attached) if attached else []

    def enemies(self, seat: int) -> list[Piece]:
        """Other players' pieces, anywhere on the ring."""
        return [piece for piece in self._without_immune(seat, self.pieces.values()) if piece.seat != seat]

    def owned(self, seat: int) -> list[Piece]:
        return list(self._owned[seat])

    def holds(self, piece: Piece) -> bool:
        return piece.id in self.pieces

    def add(self, piece: Piece) -> None:
        self.pieces[piece.id] = piece
        self._owned[piece.seat].append(piece)
        if piece.beyond:
            self.ever_walled.update((piece.zone, piece.beyond))
        self._list_for(piece).append(piece)

    def remove(self, piece: Piece) -> None:
        del self.pieces[piece.id]
        self._owned[piece.seat].remove(piece)
        self._list_for(piece).remove(piece)

    def move(self, piece: Piece, zone: Zone) -> None:
        self._list_for(piece).remove(piece)
        for carried in (piece, *self._by_place.get(piece.id, ())):
            carried.zone = zone
        self._list_for(piece).append(piece)

    def _list_for(self, piece: Piece) -> list[Piece]:
        if piece.host is not None:
            return self._by_place.setdefault(piece.host.id, [])
        if piece.beyond:
            return self._by_place.setdefault(frozenset((piece.zone, piece.beyond)), [])
        return self._by_place.setdefault(piece.zone, [])
