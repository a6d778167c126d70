"""The lobby messages: all that is said between proving the invite code and the game's envelopes.

A guest sends `Join`, gets `Terms`, and sends `Sit`. It gets `Seated` at each change, and `Draft` when the
table is full. It sends `Agree`, and gets `Begin`. A spectator sends `Watch`, and gets `WatchedTable`.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from p2parena.log.charter import PLACE, TURN_LIMIT_MS, WAIT_MS, Place, RawCharter
from p2parena.log.steps import CertificateField
from p2parena.net.links.address_book import SharedAddresses
from p2parena.net.links.invite import MAX_CODE_CHARACTERS
from p2parena.net.transport.addresses import Addresses, PortNumber
from p2parena.wire import shapes
from p2parena.wire.limits import MAX_SEATS
from p2parena.wire.messages import Count, Field, GameData, Hash, Id, Message, Signature

LOBBY_BEAT_SECONDS = 2.0
LOBBY_SILENCE_SECONDS = 20.0


def _read_places(told: Any) -> tuple[Place, ...]:
    return tuple(map(Place.from_wire, told))


def _write_places(places: tuple[Place, ...]) -> list[Any]:
    return [place.to_wire() for place in places]


@dataclass(frozen=True, slots=True)
class Join(Message):
    """A newcomer wants a seat."""

    TAG = "join"


@dataclass(frozen=True, slots=True)
class Terms(Message):
    """What the host's table plays. A guest checks all of it before it sits down."""

    TAG = "terms"
    game: Id
    rules_version: Count
    ruleset: GameData
    grace_ms: Annotated[int, Field(WAIT_MS)]
    turn_limit_ms: Annotated[int, Field(TURN_LIMIT_MS)]
    seats: Count
    host_key: Hash


@dataclass(frozen=True, slots=True)
class Sit(Message):
    """The place that a guest asks for, the proof that it holds that key, and where it listens."""

    TAG = "sit"
    place: Annotated[Place, Field(PLACE, read=Place.from_wire, write=Place.to_wire)]
    proof: Signature
    port: PortNumber
    addresses: Addresses


@dataclass(frozen=True, slots=True)
class Seated(Message):
    """Who has come so far, in seat order. Every guest gets it at each change."""

    TAG = "roster"
    places: Annotated[
        tuple[Place, ...], Field(shapes.rows(PLACE, MAX_SEATS), read=_read_places, write=_write_places)
    ]


@dataclass(frozen=True, slots=True)
class Draft(Message):
    """The table is full, and this is step 0 to sign. It comes again if a guest leaves and another comes."""

    TAG = "charter"
    charter: RawCharter


@dataclass(frozen=True, slots=True)
class Agree(Message):
    """A guest's ack of step 0."""

    TAG = "agree"
    table: Hash
    signature: Signature


@dataclass(frozen=True, slots=True)
class Begin(Message):
    """Everyone has signed. With `code`, each seat can admit spectators."""

    TAG = "start"
    certificate: CertificateField
    addresses: SharedAddresses
    code: Annotated[str, Field(shapes.text(MAX_CODE_CHARACTERS))]


@dataclass(frozen=True, slots=True)
class Watch(Message):
    """A newcomer wants to watch."""

    TAG = "watch"


@dataclass(frozen=True, slots=True)
class WatchedTable(Message):
    """For a spectator, once the game has begun: step 0, its certificate, and where the other seats are."""

    TAG = "table"
    charter: RawCharter
    certificate: CertificateField
    addresses: SharedAddresses
