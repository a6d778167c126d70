"""The messages of the handshake and the lobby."""

from typing import Any

from p2parena.engine.text import plain_text
from p2parena.errors import ProtocolError, TableError
from p2parena.log.charter import PLACE, TURN_LIMIT_MS, WAIT_MS
from p2parena.log.steps import CERTIFICATE_FIELDS
from p2parena.net.addresses import ADDRESSES, PORT
from p2parena.net.invite import MAX_CODE_CHARACTERS
from p2parena.net.link import Link
from p2parena.wire import limits, shapes
from p2parena.wire.codec import pack, unpack
from p2parena.wire.shapes import (
    COUNTER,
    HASH,
    SEAT,
    SIGNATURE,
    blob,
    blob_up_to,
    boolean,
    row,
    rows,
    tagged,
    text,
)

MAX_REFUSAL_CHARACTERS = 500
LOBBY_BEAT_SECONDS = 2.0
LOBBY_SILENCE_SECONDS = 20.0

_CHARTER = blob_up_to(limits.MAX_CHARTER_BYTES)
# Each seat's port, and its addresses. Those of the teller's own machine are left to the listener to add.
_BOOK = rows(row(boolean, PORT, ADDRESSES), limits.MAX_SEATS)
_SHAPE = tagged(
    {
        "p2parena": (COUNTER, HASH),
        "refused": (text(limits.MAX_ID_CHARACTERS), text(MAX_REFUSAL_CHARACTERS)),
        "invite": (blob(33),),
        "confirm": (HASH,),
        "seat": (HASH, SEAT, SIGNATURE, PORT, ADDRESSES),
        "join": (),
        "terms": (
            text(limits.MAX_ID_CHARACTERS),
            COUNTER,
            shapes.data,
            WAIT_MS,
            TURN_LIMIT_MS,
            COUNTER,
            HASH,
        ),
        "sit": (PLACE, SIGNATURE, PORT, ADDRESSES),
        "roster": (rows(PLACE, limits.MAX_SEATS),),
        "charter": (_CHARTER,),
        "agree": (HASH, SIGNATURE),
        "start": (row(*CERTIFICATE_FIELDS), _BOOK, text(MAX_CODE_CHARACTERS)),
        "watch": (),
        "table": (_CHARTER, row(*CERTIFICATE_FIELDS), _BOOK),
    }
)


def say(kind: str, *fields: Any) -> bytes:
    return pack((kind, *fields))


def refusal(code: str, reason: str) -> bytes:
    return say("refused", code, reason[:MAX_REFUSAL_CHARACTERS])


async def hear(link: Link, *kinds: str) -> tuple[Any, ...]:
    """The next message, which must be of one of these kinds. A refusal raises `TableError`."""
    message: tuple[Any, ...] = unpack(await link.receive(), _SHAPE, "a message")
    if message[0] == "refused":
        raise TableError(plain_text(message[2]), plain_text(message[1]))
    if message[0] not in kinds:
        raise ProtocolError(f"a {message[0]!r} message came out of turn", "malformed")
    return message
