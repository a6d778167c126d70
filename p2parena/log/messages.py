"""Everything that a seat signs. Each starts with its kind's label and the table's id.

The last field of each, `raw`, is the whole message as it is sent: the signature, then what it signs.
"""

from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypeVar, get_args

from p2parena.errors import ProtocolError
from p2parena.log.charter import Charter
from p2parena.wire import shapes
from p2parena.wire.checks import ALONE, Checks
from p2parena.wire.codec import pack, unpack
from p2parena.wire.keys import SIGNATURE_BYTES, Key, is_signed
from p2parena.wire.limits import MAX_BODY_BYTES, MAX_CHAT_CHARACTERS, MAX_SIGNED_BYTES, MAX_SPECTATORS
from p2parena.wire.messages import Field
from p2parena.wire.shapes import COUNTER, HASH, SEAT, blob_up_to, boolean, tagged, text


class Entry(NamedTuple):
    """A seat's answer to the request that was asked at a head."""

    seat: int
    asked: bytes
    body: bytes
    raw: bytes


class Ack(NamedTuple):
    """A seat accepts this step in this epoch."""

    seat: int
    epoch: int
    number: int
    head: bytes
    raw: bytes


class Proposal(NamedTuple):
    """The step that an epoch's proposer wants acked."""

    seat: int
    epoch: int
    number: int
    head: bytes
    raw: bytes


class Call(NamedTuple):
    """A wish for a new epoch. `named` counts only for a regroup on `head`."""

    seat: int
    epoch: int
    serial: int
    head: bytes
    named: tuple[int, ...]
    raw: bytes


class Resignation(NamedTuple):
    """A seat leaves for good, and `head` is its last final step. It takes no part in the log afterwards."""

    seat: int
    head: bytes
    raw: bytes


class Beat(NamedTuple):
    """A sign of life that others can pass on, with where the seat's final chain stands."""

    seat: int
    serial: int
    head: bytes
    events: bytes
    members: tuple[int, ...]
    closed: bool
    raw: bytes


class ChatLine(NamedTuple):
    """A line of talk. It is signed, but is no part of the transcript."""

    seat: int
    serial: int
    text: str
    raw: bytes


Whereabouts: TypeAlias = Literal["no-room", "in-room", "moved-on"]
"""A seat's front end leaves after the result, or stays, or has gone on to a later table."""


class Word(NamedTuple):
    """What the person at a seat says for now. It lapses unless it is repeated. Version 1 has none."""

    seat: int
    serial: int
    play_on: tuple[int, ...]
    """The absent seats that they would play on without."""
    wait: tuple[int, ...]
    spectators: int
    whereabouts: Whereabouts
    invitation: int
    """0, unless this seat has opened the lobby of the next table. A later invitation has a higher number."""
    raw: bytes


Signed: TypeAlias = Entry | Ack | Proposal | Call | Resignation | Beat | ChatLine | Word
S = TypeVar("S", bound=Signed)

_SPECTATORS = shapes.integer(0, MAX_SPECTATORS)
_WHEREABOUTS = shapes.one_of(*get_args(Whereabouts))
_KINDS: dict[str, tuple[type[Signed], tuple[shapes.Shape, ...]]] = {
    "p2parena/entry": (Entry, (HASH, blob_up_to(MAX_BODY_BYTES))),
    "p2parena/ack": (Ack, (COUNTER, COUNTER, HASH)),
    "p2parena/proposal": (Proposal, (COUNTER, COUNTER, HASH)),
    "p2parena/call": (Call, (COUNTER, COUNTER, HASH, shapes.seats)),
    "p2parena/resignation": (Resignation, (HASH,)),
    "p2parena/beat": (Beat, (COUNTER, HASH, HASH, shapes.seats, boolean)),
    "p2parena/chat": (ChatLine, (COUNTER, text(MAX_CHAT_CHARACTERS))),
    "p2parena/word": (Word, (COUNTER, shapes.seats, shapes.seats, _SPECTATORS, _WHEREABOUTS, COUNTER)),
}
_LABELS: dict[type, str] = {kind: label for label, (kind, _) in _KINDS.items()}
_PAYLOAD = tagged({label: (HASH, SEAT, *fields) for label, (_, fields) in _KINDS.items()})

RAW = blob_up_to(MAX_SIGNED_BYTES)
RawSigned: TypeAlias = Annotated[bytes, Field(RAW)]
"""A signed message inside another message. It is read, and its signature checked, only when it is needed."""


def slot(message: Signed) -> tuple[Any, ...] | None:
    """What a seat may sign only one content for."""
    match message:
        case Entry(seat, asked):
            return ("entry", seat, asked)
        case Ack(seat, epoch, number):
            return ("ack", seat, epoch, number)
        case Proposal(seat, epoch):
            return ("proposal", seat, epoch)
    return None


def contradict(first: Signed, second: Signed) -> bool:
    if slot(first) is None or slot(first) != slot(second):
        return False
    # Two signatures of one content are no contradiction.
    return first.raw[SIGNATURE_BYTES:] != second.raw[SIGNATURE_BYTES:]


def signature(message: Signed) -> bytes:
    return message.raw[:SIGNATURE_BYTES]


class SignedMessages:
    """Signs the messages of one table, and checks those that are read against its id and its seats' keys."""

    def __init__(self, charter: Charter, checks: Checks = ALONE) -> None:
        self._charter = charter
        self._checks = checks

    def sign(self, key: Key, kind: type[S], *fields: Any) -> S:
        return _build(kind, fields, key.sign(self._payload(kind, fields)))

    def rebuild(self, kind: type[S], fields: tuple[Any, ...], signature: bytes, *, check: bool = True) -> S:
        """A message from its fields and a signature that was stored apart from them."""
        raw = signature + self._payload(kind, fields)
        if check:
            self._check(kind, fields[0], raw)
        return _build(kind, fields, raw)

    def read(self, raw: bytes) -> Signed:
        return self._checks.read(self._read, raw, "signed")

    def _read(self, raw: bytes) -> Signed:
        label, table, *fields = unpack(raw[SIGNATURE_BYTES:], _PAYLOAD, "a signed message")
        if table != self._charter.table:
            raise ProtocolError("a message belongs to another table", "wrong-table")
        kind = _KINDS[label][0]
        if kind is Word and not self._charter.has_room:
            raise ProtocolError("a signed message is of a later protocol version", "malformed")
        self._check(kind, fields[0], raw)
        return _build(kind, tuple(fields), raw)

    def read_as(self, kind: type[S], raw: bytes) -> S:
        message = self.read(raw)
        if not isinstance(message, kind):
            raise ProtocolError(f"a message that should be {_LABELS[kind]} is not", "malformed")
        return message

    def _payload(self, kind: type, fields: tuple[Any, ...]) -> bytes:
        return pack((_LABELS[kind], self._charter.table, *fields))

    def _check(self, kind: type, seat: int, raw: bytes) -> None:
        if seat >= len(self._charter.places):
            raise ProtocolError(f"a message is from seat {seat}, which this table lacks", "bad-signature")
        if not is_signed(raw, self._charter.places[seat].key):
            what = kind.__name__.lower()
            raise ProtocolError(
                f"the {what} of {self._charter.called(seat)} has a bad signature", "bad-signature"
            )


def _build(kind: type[S], fields: tuple[Any, ...], raw: bytes) -> S:
    return kind._make((*fields, raw))  # type: ignore[return-value]
