"""The journal records: all that a seat must remember to come back after a crash.

A seat that forgot what it had signed could sign something else in its place, which counts as cheating.
So each record reaches the disk before anything that follows from it is sent.
"""

from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, TypeAlias, get_args

from p2parena.log.charter import Charter, FindRules, RawCharter, read_charter
from p2parena.log.messages import RawSigned
from p2parena.log.steps import Certificate, CertificateField, CertificateMessage, RegroupField
from p2parena.wire import shapes
from p2parena.wire.codec import flatten, unflatten
from p2parena.wire.keys import Key
from p2parena.wire.limits import MAX_DATA_DEPTH, MAX_RECORD_BYTES
from p2parena.wire.messages import Field, GameData, Hash, Message, MessageReader

# The list around the sealed values does not count towards their depth.
_SEALED_VALUES = Field(partial(shapes.data, depth=MAX_DATA_DEPTH + 1), read=unflatten, write=flatten)


@dataclass(frozen=True, slots=True, repr=False)
class TicketRecord(Message):
    """The first record, and the only one with this seat's key and seed."""

    TAG = "ticket"
    charter: RawCharter
    certificate: CertificateField
    key_seed: Hash
    seed: Hash
    deck: GameData


@dataclass(frozen=True, slots=True)
class RunRecord(Message):
    """The seat has started, or has started again. Counting these keeps its serial numbers rising."""

    TAG = "run"


@dataclass(frozen=True, slots=True, repr=False)
class EntryRecord(Message):
    """This seat's entry, with the values that it seals, which nothing else could bring back."""

    TAG = "entry"
    signed: RawSigned
    sealed: Annotated[Any, _SEALED_VALUES]


@dataclass(frozen=True, slots=True)
class StepAckRecord(Message):
    """This seat's ack of an ordinary step, with that step as a transcript stores it."""

    TAG = "step"
    signed: RawSigned
    step: Annotated[bytes, Field(shapes.blob_up_to(MAX_RECORD_BYTES))]


@dataclass(frozen=True, slots=True)
class OfferAckRecord(Message):
    """This seat's ack of an offer, with that offer."""

    TAG = "offer"
    signed: RawSigned
    proposal: RawSigned
    grounds: RegroupField


@dataclass(frozen=True, slots=True)
class SignedRecord(Message):
    """This seat's call or resignation."""

    TAG = "signed"
    signed: RawSigned


@dataclass(frozen=True, slots=True)
class FinalRecord(CertificateMessage):
    """The certificate that made this seat's latest ack final."""

    TAG = "final"


@dataclass(frozen=True, slots=True)
class KnownRecord(CertificateMessage):
    """The highest certificate, written before the ack of an offer that has a lower one for the same step."""

    TAG = "known"


@dataclass(frozen=True, slots=True)
class ChatRecord(Message):
    """Any seat's chat line, so that it can be shown and passed on after a restart."""

    TAG = "chat"
    signed: RawSigned


@dataclass(frozen=True, slots=True)
class LeftRecord(Message):
    """Another seat's resignation. That seat may be gone for good before a regroup can take it out."""

    TAG = "left"
    signed: RawSigned


OwnSignature: TypeAlias = EntryRecord | StepAckRecord | OfferAckRecord | SignedRecord
JournalRecord: TypeAlias = RunRecord | OwnSignature | FinalRecord | KnownRecord | ChatRecord | LeftRecord
"""Any record after the ticket."""

_FIRST = MessageReader("the journal's first record", TicketRecord)
_LATER = MessageReader[JournalRecord]("a journal record", *get_args(JournalRecord))


@dataclass(frozen=True)
class Ticket:
    """All that a seat takes from the lobby into the game. `seed` gives every secret of its hand."""

    charter: Charter
    certificate: Certificate
    key: Key = field(repr=False)
    seed: bytes = field(repr=False)
    deck: Any = field(default=None, repr=False)

    @property
    def seat(self) -> int:
        return [place.key for place in self.charter.places].index(self.key.public)

    @property
    def is_certified(self) -> bool:
        """False for a guest who has signed step 0, and has not yet heard that everyone did."""
        return bool(self.certificate.signatures)

    def record(self) -> bytes:
        return TicketRecord(
            self.charter.raw, self.certificate, self.key.seed, self.seed, self.deck
        ).to_bytes()


def read_ticket(raw: bytes, find_rules: FindRules) -> Ticket:
    """Raises `ProtocolError`."""
    record = _FIRST.read(raw)
    charter = read_charter(record.charter, find_rules)
    return Ticket(charter, record.certificate, Key(record.key_seed), record.seed, record.deck)


def read_journal_record(raw: bytes) -> JournalRecord:
    """Raises `ProtocolError`."""
    return _LATER.read(raw)
