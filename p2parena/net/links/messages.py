"""The messages of the handshake, and how to wait for one."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from p2parena.engine.text import plain_text
from p2parena.errors import TableError
from p2parena.net.transport.addresses import Addresses, PortNumber
from p2parena.net.transport.link import Link
from p2parena.wire import shapes
from p2parena.wire.messages import Count, Field, Hash, Id, Message, MessageReader, SeatNumber, Signature

MAX_REFUSAL_CHARACTERS = 500
_SPAKE2_MESSAGE_BYTES = 33

M = TypeVar("M", bound=Message)


@dataclass(frozen=True, slots=True)
class Greeting(Message):
    """Each side's first message. It is the same in every version, so that any two can name their versions."""

    TAG = "p2parena"
    protocol: Count
    nonce: Hash


def _clipped(reason: str) -> str:
    return reason[:MAX_REFUSAL_CHARACTERS]


@dataclass(frozen=True, slots=True)
class Refusal(Message):
    """It may come in place of any message of the handshake or the lobby."""

    TAG = "refused"
    code: Id
    reason: Annotated[str, Field(shapes.text(MAX_REFUSAL_CHARACTERS), write=_clipped)]


@dataclass(frozen=True, slots=True)
class CodeExchange(Message):
    """One side's half of SPAKE2, which gives both the same key only if they have the same invite code."""

    TAG = "invite"
    half: Annotated[bytes, Field(shapes.blob(_SPAKE2_MESSAGE_BYTES))]


@dataclass(frozen=True, slots=True)
class CodeConfirmation(Message):
    """Shows that the sender has that key."""

    TAG = "confirm"
    digest: Hash


@dataclass(frozen=True, slots=True)
class SeatHello(Message):
    """A seat proves its key to another seat, and says where it listens."""

    TAG = "seat"
    table: Hash
    seat: SeatNumber
    proof: Signature
    port: PortNumber
    addresses: Addresses


async def expect(link: Link, *kinds: type[M], limit: int) -> M:
    """The next message, which must be of one of these kinds and at most `limit` bytes long.

    Raises `TableError` for a refusal, `ProtocolError` for anything else, and `LinkLostError`.
    """
    message = MessageReader[M | Refusal]("a message", Refusal, *kinds).read(await link.receive(limit))
    if isinstance(message, Refusal):
        raise TableError(plain_text(message.reason), plain_text(message.code))
    return message
