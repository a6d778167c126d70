"""Steps and certificates, as they are linked in memory and as they are stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from p2parena.dealer.dealer import Checked
from p2parena.errors import ProtocolError
from p2parena.log.messages import RAW, Ack, SignedMessages
from p2parena.wire.codec import pack, unpack
from p2parena.wire.limits import MAX_BODY_BYTES, MAX_SEATS
from p2parena.wire.messages import Count, Field, Hash, Message
from p2parena.wire.shapes import COUNTER, HASH, SEAT, SIGNATURE, blob_up_to, row, rows, tagged

Why: TypeAlias = Literal["silent", "resigned", "cheated"]


class Certificate(NamedTuple):
    """The acks of all of a step's members, in seat order, for one head in one epoch."""

    epoch: int
    number: int
    head: bytes
    signatures: tuple[bytes, ...]

    @property
    def position(self) -> tuple[int, int]:
        return self.epoch, self.number


class StoredEntry(NamedTuple):
    """An entry inside a step. The rest of what was signed follows from the step's place in the chain."""

    seat: int
    body: bytes
    signature: bytes


class Ordinary(NamedTuple):
    """A step with an entry from each awaited seat. It is empty after a regroup and at the close."""

    entries: tuple[StoredEntry, ...]


class Regroup(NamedTuple):
    """The grounds for an epoch's step: its parent's certificate, the calls, and what seats signed."""

    epoch: int
    base: Certificate
    calls: tuple[bytes, ...]
    evidence: tuple[tuple[bytes, ...], ...]


Step: TypeAlias = Ordinary | Regroup


class Drop(NamedTuple):
    """A seat that a regroup takes out, and why."""

    seat: int
    why: Why
    reason: str = ""
    eliminated: bool = False
    """Whether the rules had put it out already. That is known once the regroup is applied."""


@dataclass(eq=False)
class Node:
    """A checked step, final or not, with all that follows from its place in the chain."""

    number: int
    head: bytes
    members: tuple[int, ...]
    voters: tuple[int, ...]
    step: Step = field(default=Ordinary(()))
    parent: "Node | None" = None
    """None once the step is applied."""
    bodies: dict[int, Checked] = field(default_factory=dict)
    drops: tuple[Drop, ...] = ()

    def mark_applied(self) -> None:
        """Let go of the steps before this one."""
        self.parent = None

    def unapplied(self) -> Iterator["Node"]:
        """This step and those of its ancestors that are not applied yet, oldest first."""
        if self.parent is not None:
            yield from self.parent.unapplied()
            yield self


_SIGNATURES = rows(SIGNATURE, MAX_SEATS)
_CERTIFICATE_FIELDS = (COUNTER, COUNTER, HASH, _SIGNATURES)
_REGROUP_FIELDS = (COUNTER, row(*_CERTIFICATE_FIELDS), rows(RAW, MAX_SEATS), rows(rows(RAW, 2), MAX_SEATS))
_RECORD = tagged(
    {
        "step": (rows(row(SEAT, blob_up_to(MAX_BODY_BYTES), SIGNATURE), MAX_SEATS),),
        "regroup": _REGROUP_FIELDS,
        "certificate": _CERTIFICATE_FIELDS,
    }
)
_TAGS = {Ordinary: "step", Regroup: "regroup", Certificate: "certificate"}


def _regroup_from(fields: Any) -> Regroup:
    epoch, base, calls, evidence = fields
    return Regroup(epoch, Certificate(*base), calls, evidence)


CertificateField: TypeAlias = Annotated[Certificate, Field(row(*_CERTIFICATE_FIELDS), read=Certificate._make)]
RegroupField: TypeAlias = Annotated[Regroup, Field(row(*_REGROUP_FIELDS), read=_regroup_from)]


@dataclass(frozen=True, slots=True)
class CertificateMessage(Message):
    """The base of the messages that are a certificate and nothing else."""

    epoch: Count
    number: Count
    head: Hash
    signatures: Annotated[tuple[bytes, ...], Field(_SIGNATURES)]

    @property
    def certificate(self) -> Certificate:
        return Certificate(self.epoch, self.number, self.head, self.signatures)


def write_record(record: Step | Certificate) -> bytes:
    return pack((_TAGS[type(record)], *record))


def read_record(raw: bytes) -> Step | Certificate:
    tag, *fields = unpack(raw, _RECORD, "a record")
    if tag == "regroup":
        return _regroup_from(fields)
    if tag == "step":
        (entries,) = fields
        return Ordinary(tuple(map(StoredEntry._make, entries)))
    return Certificate(*fields)


def check_certificate(messages: SignedMessages, certificate: Certificate, node: Node) -> None:
    if (certificate.number, certificate.head) != (node.number, node.head):
        raise ProtocolError("its certificate is for other steps than these", "bad-certificate")
    if len(certificate.signatures) != len(node.members):
        raise ProtocolError("its certificate lacks a member's ack, or has one too many", "bad-certificate")
    for seat, signature in zip(node.members, certificate.signatures, strict=True):
        messages.rebuild(Ack, (seat, certificate.epoch, node.number, node.head), signature)
