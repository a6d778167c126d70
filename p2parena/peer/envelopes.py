"""The envelopes: every message that crosses a link during a game."""

import hashlib
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias, get_args

from p2parena.log.messages import RawSigned
from p2parena.log.steps import CertificateMessage, RegroupField
from p2parena.wire import shapes
from p2parena.wire.codec import pack
from p2parena.wire.limits import MAX_RECORD_BYTES
from p2parena.wire.messages import Count, Field, Flag, Hash, Message, MessageReader, SeatNumber, Seats

_ID_BYTES = 16
_RECORD = shapes.blob_up_to(MAX_RECORD_BYTES)


@dataclass(frozen=True, slots=True)
class SignedEnvelope(Message):
    """Any seat's signed message, which need not be the sender's own."""

    TAG = "signed"
    raw: RawSigned


@dataclass(frozen=True, slots=True)
class CertificateEnvelope(CertificateMessage):
    """A certificate, for a seat that has missed some of its acks."""

    TAG = "certificate"


@dataclass(frozen=True, slots=True)
class Offer(Message):
    """An epoch's signed proposal, and the grounds for it."""

    TAG = "offer"
    proposal: RawSigned
    grounds: RegroupField


@dataclass(frozen=True, slots=True)
class Contradiction(Message):
    """Two different messages that one seat signed where it may sign only one."""

    TAG = "contradiction"
    first: RawSigned
    second: RawSigned


@dataclass(frozen=True, slots=True)
class Status(Message):
    """What the sender holds, so that the receiver can send what it lacks."""

    TAG = "status"
    epoch: Count
    number: Count
    """With `epoch`, the position of the sender's highest certificate."""
    held: Annotated[tuple[bytes, ...], Field(shapes.rows(shapes.blob(_ID_BYTES)))]
    """The `envelope_id` of all that it would serve to others."""
    unlinked: Seats
    """The seats that it has no link to. It needs their messages passed on."""


@dataclass(frozen=True, slots=True)
class Follow(Message):
    """A spectator, or a seat that has left the game, asks for what comes after this step."""

    TAG = "follow"
    number: Count
    head: Hash


@dataclass(frozen=True, slots=True)
class ChainRecord(Message):
    """For a spectator: one step or certificate of the final chain, as a transcript stores it."""

    TAG = "record"
    raw: Annotated[bytes, Field(_RECORD)]


@dataclass(frozen=True, slots=True)
class Rewind(Message):
    """For a spectator: the step that it named is not on this seat's chain, so it must start again."""

    TAG = "rewind"


@dataclass(frozen=True, slots=True)
class ChainRecords(Message):
    """For a seat that has left the game: the records after a step, together, so that none is overtaken."""

    TAG = "records"
    after: Hash
    records: Annotated[tuple[bytes, ...], Field(shapes.rows(_RECORD))]


@dataclass(frozen=True, slots=True)
class Report(Message):
    """For whoever follows a seat: whom that seat is waiting for. Nobody can check it."""

    TAG = "report"
    seat: SeatNumber
    deciding: Seats
    unreachable: Seats
    blocking: Seats
    seconds: Count
    """Until the first of the `blocking` seats runs out of time."""
    asks: Flag
    """Whether the players are then asked, where a strict table would drop that seat."""
    majority: Flag

    def news(self) -> object:
        """All but the countdown, which a front end keeps itself."""
        return self.deciding, self.unreachable, self.blocking, self.seconds == 0, self.asks, self.majority


_FirstEnvelope: TypeAlias = (
    SignedEnvelope | CertificateEnvelope | Offer | Contradiction | Status | Follow | ChainRecord | Rewind
)
Envelope: TypeAlias = _FirstEnvelope | ChainRecords | Report

_FIRST_READER = MessageReader[Envelope]("a message", *get_args(_FirstEnvelope))
_READER = MessageReader[Envelope]("a message", *get_args(Envelope))


def open_envelope(message: bytes, protocol: int | None = None) -> Envelope:
    """Raises `ProtocolError`. Signatures inside it are not checked yet."""
    return (_FIRST_READER if protocol == 1 else _READER).read(message)


def envelope_id(sent: Envelope) -> bytes:
    return hashlib.sha256(sent.to_bytes()).digest()[:_ID_BYTES]


def envelope(tag: str, *fields: Any) -> bytes:
    """Packs any tag and fields, well-formed or not. It is for tests that play a dishonest seat."""
    return pack((tag, *fields))
