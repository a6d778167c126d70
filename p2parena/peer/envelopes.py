"""The messages that cross a link during a game."""

import hashlib
from typing import Any

from p2parena.log.messages import RAW
from p2parena.log.steps import CERTIFICATE_FIELDS, REGROUP_FIELDS
from p2parena.wire import shapes
from p2parena.wire.codec import pack, unpack
from p2parena.wire.limits import MAX_RECORD_BYTES
from p2parena.wire.shapes import COUNTER, HASH, blob, blob_up_to, row, rows, tagged

_ID_BYTES = 16

_SHAPE = tagged(
    {
        "signed": (RAW,),
        "certificate": CERTIFICATE_FIELDS,
        # A signed proposal, and the grounds for it.
        "offer": (RAW, row(*REGROUP_FIELDS)),
        # Two messages that one seat signed for one slot.
        "contradiction": (RAW, RAW),
        # My best certificate's epoch and step, the ids of what I hold, and the seats that I have no link to.
        "status": (COUNTER, COUNTER, rows(blob(_ID_BYTES)), shapes.seats),
        # A spectator asks for what follows a step. It gets records, or is told that its step is not ours.
        "follow": (COUNTER, HASH),
        "record": (blob_up_to(MAX_RECORD_BYTES),),
        "rewind": (),
    }
)


def envelope(kind: str, *fields: Any) -> bytes:
    return pack((kind, *fields))


def open_envelope(message: bytes) -> tuple[Any, ...]:
    fields: tuple[Any, ...] = unpack(message, _SHAPE, "a message")
    return fields


def message_id(message: bytes) -> bytes:
    return hashlib.sha256(message).digest()[:_ID_BYTES]
