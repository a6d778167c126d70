"""Settles who is at the other end of a TLS tunnel: by the invite code, or by a seat's key."""

import hmac
import os
import ssl
from dataclasses import dataclass
from typing import NamedTuple

import trio
from spake2 import SPAKE2_A, SPAKE2_B

from p2parena.errors import ProtocolError, TableError
from p2parena.net.links.invite import Invite, password
from p2parena.net.links.messages import CodeConfirmation, CodeExchange, Greeting, M, Refusal, expect
from p2parena.net.transport import tls
from p2parena.net.transport.addresses import Address
from p2parena.net.transport.link import MAX_STRANGER_FRAME_BYTES, Link
from p2parena.net.transport.tcp import remote_address, remote_host
from p2parena.wire.codec import pack
from p2parena.wire.keys import SIGNATURE_BYTES, Key, is_signed
from p2parena.wire.messages import Message
from p2parena.wire.versions import is_known_protocol, newest_protocol

HANDSHAKE_SECONDS = 10.0
NO_TABLE = bytes(32)
"""Stands for the table's id in a proof that is made in the lobby, before there is one."""

_SPAKE_NAMES = {"idA": b"p2parena/dialler", "idB": b"p2parena/listener"}


class TunnelId(NamedTuple):
    """Every proof covers this. Someone in the middle serves another certificate, so the two ends' differ."""

    dialler_nonce: bytes
    listener_nonce: bytes
    certificate_hash: bytes


@dataclass(frozen=True)
class Tunnel:
    """An encrypted link after the greeting. Until a code or a key is proved on it, anyone could be there."""

    link: Link
    dialled: bool
    """Whether this end opened it."""
    protocol: int
    id: TunnelId
    reached_at: Address | None = None
    """For a dialler, the address that worked. A forwarded port is not one that the listener knows."""

    async def send(self, message: Message) -> None:
        await self.link.send(message.to_bytes())

    def post(self, message: Message) -> None:
        """In place of `send`, once the link is running."""
        self.link.post(message.to_bytes())

    async def expect(self, *kinds: type[M], limit: int = MAX_STRANGER_FRAME_BYTES) -> M:
        """Raises `TableError` for a refusal, `ProtocolError` for any other kind, and `LinkLostError`."""
        return await expect(self.link, *kinds, limit=limit)

    def dialled_addresses(self) -> list[Address]:
        return [] if self.reached_at is None else [self.reached_at]

    def prove(self, table: bytes, key: Key, their_key: bytes) -> bytes:
        """A signature that shows the other end of this tunnel, and nobody else, that this end holds `key`."""
        return key.sign(self._claim(table, self.dialled, key.public, their_key))[:SIGNATURE_BYTES]

    def check(self, table: bytes, my_key: bytes, their_key: bytes, proof: bytes) -> None:
        if not is_signed(proof + self._claim(table, not self.dialled, their_key, my_key), their_key):
            raise ProtocolError("the other end does not hold the key that it claims", "bad-signature")

    async def give_code(self, code: str) -> None:
        """The dialler's side of proving the invite code. Raises `TableError` if the listener has another."""
        spake = SPAKE2_A(password(code), **_SPAKE_NAMES)
        await self.send(CodeExchange(await trio.to_thread.run_sync(spake.start)))
        shared = await _shared_key(spake, await self.expect(CodeExchange))
        await self.send(CodeConfirmation(self._confirmation(shared, dialled=True)))
        theirs = await self.expect(CodeConfirmation)
        if not hmac.compare_digest(theirs.digest, self._confirmation(shared, dialled=False)):
            raise TableError("That table does not know this invite code.", "wrong-code")

    async def take_code(self, invite: Invite, opening: CodeExchange) -> bool:
        """The listener's side. The dialler confirms first, so that each guess is seen and counted."""
        spake = SPAKE2_B(password(invite.code), **_SPAKE_NAMES)
        async with invite.threads:
            my_half = await trio.to_thread.run_sync(spake.start)
        await self.send(CodeExchange(my_half))
        async with invite.threads:
            shared = await _shared_key(spake, opening)
        theirs = await self.expect(CodeConfirmation)
        if invite.dead:
            await self.send(Refusal("dead-code", "That table's code has died of too many wrong tries."))
            return False
        if not hmac.compare_digest(theirs.digest, self._confirmation(shared, dialled=True)):
            invite.count_wrong_try()
            await self.send(Refusal("wrong-code", "The invite code is wrong. Ask the host for it again."))
            return False
        await self.send(CodeConfirmation(self._confirmation(shared, dialled=False)))
        return True

    def _claim(self, table: bytes, dialled: bool, signer: bytes, other: bytes) -> bytes:
        return pack(("p2parena/link", table, _role(dialled), signer, other, *self.id))

    def _confirmation(self, shared: bytes, *, dialled: bool) -> bytes:
        return hmac.digest(shared, pack(("p2parena/confirm", _role(dialled), *self.id)), "sha256")


def _role(dialled: bool) -> str:
    return "dialler" if dialled else "listener"


async def _shared_key(spake: SPAKE2_A | SPAKE2_B, theirs: CodeExchange) -> bytes:
    try:
        shared: bytes = await trio.to_thread.run_sync(spake.finish, theirs.half)
    except Exception as error:  # spake2 raises unrelated types on a malformed message
        raise ProtocolError("the key exchange is malformed", "malformed") from error
    return shared


async def greet_dialler(
    stream: trio.abc.Stream, context: ssl.SSLContext, certificate_hash: bytes, protocol: int
) -> Tunnel:
    """The listener's side. It speaks the version of its table. Raises `TableError` if the dialler cannot."""
    secure = trio.SSLStream(stream, context, server_side=True, https_compatible=True)
    link = Link(secure, remote_host(stream))
    mine, theirs = await _greet_first(link, protocol)
    return Tunnel(link, False, protocol, TunnelId(theirs.nonce, mine.nonce, certificate_hash))


async def greet_listener(stream: trio.abc.Stream, protocol: int | None = None) -> Tunnel:
    """The dialler's side. A newcomer gives no `protocol`, and takes the table's if it knows that version."""
    secure = trio.SSLStream(stream, tls.dialling_context(), https_compatible=True)
    link = Link(secure, remote_host(stream))
    mine, theirs = await _greet_back(link, protocol)
    certificate_hash = tls.certificate_hash(secure.getpeercert(binary_form=True) or b"")
    return Tunnel(
        link,
        True,
        mine.protocol,
        TunnelId(mine.nonce, theirs.nonce, certificate_hash),
        remote_address(stream),
    )


async def _greet_first(link: Link, protocol: int) -> tuple[Greeting, Greeting]:
    """Returns this side's greeting and the other's."""
    mine = Greeting(protocol, os.urandom(32))
    await link.send(mine.to_bytes())
    theirs = await expect(link, Greeting, limit=MAX_STRANGER_FRAME_BYTES)
    _check_same_version(mine, theirs)
    return mine, theirs


async def _greet_back(link: Link, protocol: int | None) -> tuple[Greeting, Greeting]:
    theirs = await expect(link, Greeting, limit=MAX_STRANGER_FRAME_BYTES)
    if protocol is None:
        protocol = theirs.protocol if is_known_protocol(theirs.protocol) else newest_protocol()
    mine = Greeting(protocol, os.urandom(32))
    await link.send(mine.to_bytes())
    _check_same_version(mine, theirs)
    return mine, theirs


def _check_same_version(mine: Greeting, theirs: Greeting) -> None:
    if theirs.protocol != mine.protocol:
        versions = f"protocol version {theirs.protocol}, and this p2parena version {mine.protocol}"
        raise TableError(
            f"The other side speaks {versions}. Whoever has the lower one should upgrade.", "version"
        )
