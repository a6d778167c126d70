"""What a seat writes to its journal. The first record is its ticket."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from p2parena.log.charter import Charter, FindRules, read_charter
from p2parena.log.messages import RAW
from p2parena.log.steps import CERTIFICATE_FIELDS, REGROUP_FIELDS, Certificate
from p2parena.wire import shapes
from p2parena.wire.codec import flatten, pack, unflatten, unpack
from p2parena.wire.keys import Key
from p2parena.wire.limits import MAX_CHARTER_BYTES, MAX_DATA_DEPTH, MAX_RECORD_BYTES
from p2parena.wire.shapes import HASH, blob_up_to, row, tagged

_TICKET = tagged(
    {"ticket": (blob_up_to(MAX_CHARTER_BYTES), row(*CERTIFICATE_FIELDS), HASH, HASH, shapes.data)}
)
_LATER = tagged(
    {
        "run": (),
        # With the values that the entry seals, which nothing else could bring back.
        "entry": (RAW, partial(shapes.data, depth=MAX_DATA_DEPTH + 1)),
        # An ack, with the step or the offer that it is for.
        "step": (RAW, blob_up_to(MAX_RECORD_BYTES)),
        "offer": (RAW, RAW, row(*REGROUP_FIELDS)),
        "final": CERTIFICATE_FIELDS,
        # The highest certificate, ahead of the ack of an offer that holds an older one for the same step.
        "known": CERTIFICATE_FIELDS,
        "signed": (RAW,),
    }
)


@dataclass(frozen=True)
class Ticket:
    """All that a seat takes from the lobby into the game."""

    charter: Charter
    certificate: Certificate
    key: Key = field(repr=False)
    seed: bytes = field(repr=False)
    deck: Any = field(default=None, repr=False)

    @property
    def seat(self) -> int:
        return [place.key for place in self.charter.places].index(self.key.public)

    def record(self) -> bytes:
        return record(
            "ticket", self.charter.raw, self.certificate, self.key.seed, self.seed, flatten(self.deck)
        )


def record(kind: str, *fields: Any) -> bytes:
    return pack((kind, *fields))


def read_ticket(raw: bytes, find_rules: FindRules) -> Ticket:
    _, charter, certificate, key_seed, seed, deck = unpack(raw, _TICKET, "the journal's first record")
    return Ticket(
        read_charter(charter, find_rules), Certificate(*certificate), Key(key_seed), seed, unflatten(deck)
    )


def read_later(raw: bytes) -> tuple[Any, ...]:
    fields: tuple[Any, ...] = unpack(raw, _LATER, "a journal record")
    return fields
