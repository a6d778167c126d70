"""The lobby messages: all that is said between proving the invite code and the game's envelopes.

A guest sends `Join`, gets `Terms`, and sends `Sit`. It gets `Seated` at each change, and answers new `Terms`
with its `Stance`. When all are ready it gets `Draft`, sends `Agree`, and gets `Begin`. If that is lost, it
sends any seat a `Claim`. A spectator sends `Watch`. Both of those get `WatchedTable`.
"""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypeAlias, get_args

from p2parena.log.charter import MODE, PLACE, TURN_LIMIT_MS, WAIT_MS, Mode, Place, RawCharter
from p2parena.log.steps import CertificateField
from p2parena.net.links.address_book import SharedAddresses
from p2parena.net.links.invite import MAX_CODE_CHARACTERS
from p2parena.net.transport.addresses import Addresses, PortNumber
from p2parena.peer.events import Starts
from p2parena.wire import shapes
from p2parena.wire.limits import MAX_CHAT_CHARACTERS, MAX_NAME_CHARACTERS, MAX_SEATS
from p2parena.wire.messages import Count, Field, Flag, GameData, Hash, Id, Message, Signature

LOBBY_BEAT_SECONDS = 2.0
LOBBY_SILENCE_SECONDS = 20.0


class Attendee(NamedTuple):
    """One row of the lobby."""

    place: Place
    ready: bool
    away: bool


def _read_attendees(told: Any) -> tuple[Attendee, ...]:
    return tuple(
        Attendee(Place.from_wire(place)._replace(run_by=runner), ready, away)
        for place, ready, away, runner in told
    )


def _write_attendees(attendees: tuple[Attendee, ...]) -> list[Any]:
    return [(place.to_wire(), ready, away, place.run_by) for place, ready, away in attendees]


_ATTENDEE = shapes.row(PLACE, shapes.boolean, shapes.boolean, shapes.optional(shapes.SEAT))
_ATTENDEES = shapes.rows(_ATTENDEE, MAX_SEATS)
_Code: TypeAlias = Annotated[str, Field(shapes.text(MAX_CODE_CHARACTERS))]
PlaceField: TypeAlias = Annotated[Place, Field(PLACE, read=Place.from_wire, write=Place.to_wire)]
Grace: TypeAlias = Annotated[int, Field(WAIT_MS)]
TurnLimit: TypeAlias = Annotated[int, Field(TURN_LIMIT_MS)]


@dataclass(frozen=True, slots=True)
class Join(Message):
    """Someone wants a seat, or wants theirs back."""

    TAG = "join"


@dataclass(frozen=True, slots=True)
class Elsewhere(Message):
    """The answer to `Join` of one who is a guest itself: where its host is."""

    TAG = "elsewhere"
    host: SharedAddresses


@dataclass(frozen=True, slots=True)
class Terms(Message):
    """What the host's table plays. It comes again whenever the host changes that."""

    TAG = "terms"
    game: Id
    rules_version: Count
    ruleset: GameData
    grace_ms: Grace
    turn_limit_ms: TurnLimit
    mode: Annotated[Mode, Field(MODE)]
    previous: Annotated[bytes | None, Field(shapes.optional(shapes.HASH))]
    lobby: Hash
    """Random. It tells this lobby from any other."""
    host_key: Hash
    port: PortNumber
    addresses: Addresses


@dataclass(frozen=True, slots=True)
class Sit(Message):
    """The place that a guest asks for, the proof that it holds that key, and where it listens."""

    TAG = "sit"
    place: PlaceField
    proof: Signature
    port: PortNumber
    addresses: Addresses
    terms: Hash
    """The `terms_id` that its deck and `ready` are meant for."""
    ready: Flag
    runner: Annotated[bytes | None, Field(shapes.optional(shapes.HASH))] = None
    """The key of the player whose computer runs this seat, if that is not its own."""
    voucher: Annotated[bytes | None, Field(shapes.optional(shapes.SIGNATURE))] = None
    """That player's signature that it is so."""


@dataclass(frozen=True, slots=True)
class Stance(Message):
    """A guest's public deck and readiness, whenever they change, and in answer to `Terms` or `Ping`."""

    TAG = "stance"
    terms: Hash
    deck: GameData
    ready: Flag


@dataclass(frozen=True, slots=True)
class Ping(Message):
    """Someone else has come with this guest's key. If the guest does not answer, that one takes its seat."""

    TAG = "ping"


@dataclass(frozen=True, slots=True)
class Leave(Message):
    """A guest goes for good, so its seat need not be kept."""

    TAG = "leave"


@dataclass(frozen=True, slots=True)
class Seated(Message):
    """Who has come so far, in seat order. Every guest gets it at each change, and it voids any `Draft`."""

    TAG = "roster"
    attendees: Annotated[
        tuple[Attendee, ...], Field(_ATTENDEES, read=_read_attendees, write=_write_attendees)
    ]
    seats: Count
    starts: Annotated[Starts, Field(shapes.one_of(*get_args(Starts)))]
    expected: Annotated[tuple[str, ...], Field(shapes.rows(shapes.text(MAX_NAME_CHARACTERS), MAX_SEATS))]
    code: _Code


@dataclass(frozen=True, slots=True)
class Said(Message):
    """A chat line. The host passes it on, and cannot change it."""

    TAG = "said"
    key: Hash
    nonce: Hash
    text: Annotated[str, Field(shapes.text(MAX_CHAT_CHARACTERS))]
    signature: Signature
    earlier: Flag
    """Set by the host on what was said before this guest came. It is not signed."""


@dataclass(frozen=True, slots=True)
class Draft(Message):
    """Everyone is ready, and this is step 0 to sign, with where to find the others if the host is lost."""

    TAG = "charter"
    charter: RawCharter
    addresses: SharedAddresses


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
    code: _Code


@dataclass(frozen=True, slots=True)
class Claim(Message):
    """A guest has signed this table, and asks whether it began."""

    TAG = "claim"
    table: Hash


@dataclass(frozen=True, slots=True)
class Watch(Message):
    """A newcomer wants to watch."""

    TAG = "watch"


@dataclass(frozen=True, slots=True)
class WatchedTable(Message):
    """A game that has begun: step 0, its certificate, and where the seats are."""

    TAG = "table"
    charter: RawCharter
    certificate: CertificateField
    addresses: SharedAddresses
