"""Settles who is at the other end of a TLS tunnel: by the invite code, or by a seat's key."""

import hmac
import os
import ssl
from contextlib import suppress
from dataclasses import dataclass

import trio
from spake2 import SPAKE2_A, SPAKE2_B

from p2parena.errors import ProtocolError, TableError
from p2parena.net import tls
from p2parena.net.invite import Invite, password
from p2parena.net.link import Link
from p2parena.net.talk import hear, refusal, say
from p2parena.wire.codec import pack
from p2parena.wire.keys import SIGNATURE_BYTES, Key, is_signed
from p2parena.wire.versions import newest_protocol

HANDSHAKE_SECONDS = 10.0
NO_TABLE = bytes(32)
_SPAKE_NAMES = {"idA": b"p2parena/dialler", "idB": b"p2parena/listener"}


@dataclass(frozen=True)
class Tunnel:
    """A link, and what binds proofs to it. Someone in the middle would have served another certificate."""

    link: Link
    dialled: bool
    binding: tuple[bytes, bytes, bytes]
    """The dialler's nonce, the listener's nonce and the hash of the listener's certificate."""

    def prove(self, table: bytes, key: Key, their_key: bytes) -> bytes:
        return key.sign(self._claim(table, self.dialled, key.public, their_key))[:SIGNATURE_BYTES]

    def check(self, table: bytes, my_key: bytes, their_key: bytes, signature: bytes) -> None:
        if not is_signed(signature + self._claim(table, not self.dialled, their_key, my_key), their_key):
            raise ProtocolError("the other end does not hold the key that it claims", "bad-signature")

    def _claim(self, table: bytes, dialled: bool, signer: bytes, other: bytes) -> bytes:
        return pack(("p2parena/link", table, _role(dialled), signer, other, *self.binding))

    def _confirmation(self, shared: bytes, dialled: bool) -> bytes:
        return hmac.digest(shared, pack(("p2parena/confirm", _role(dialled), *self.binding)), "sha256")

    async def give_code(self, code: str) -> None:
        """Raises `TableError` if the listener has another code."""
        spake = SPAKE2_A(password(code), **_SPAKE_NAMES)
        await self.link.send(say("invite", await trio.to_thread.run_sync(spake.start)))
        shared = await _finish(spake, (await hear(self.link, "invite"))[1])
        await self.link.send(say("confirm", self._confirmation(shared, True)))
        if not hmac.compare_digest((await hear(self.link, "confirm"))[1], self._confirmation(shared, False)):
            raise TableError("That table does not know this invite code.", "wrong-code")

    async def take_code(self, invite: Invite, their_message: bytes) -> bool:
        """The dialler confirms first, so that each guess is seen and counted."""
        spake = SPAKE2_B(password(invite.code), **_SPAKE_NAMES)
        async with invite.threads:
            my_message = await trio.to_thread.run_sync(spake.start)
        await self.link.send(say("invite", my_message))
        async with invite.threads:
            shared = await _finish(spake, their_message)
        _, confirmation = await hear(self.link, "confirm")
        if invite.dead:
            await self.link.send(refusal("dead-code", "That table's code has died of too many wrong tries."))
        elif hmac.compare_digest(confirmation, self._confirmation(shared, True)):
            await self.link.send(say("confirm", self._confirmation(shared, False)))
            return True
        else:
            invite.wrong_tries += 1
            await self.link.send(
                refusal("wrong-code", "The invite code is wrong. Ask the host for it again.")
            )
        return False


def _role(dialled: bool) -> str:
    return "dialler" if dialled else "listener"


async def _finish(spake: SPAKE2_A | SPAKE2_B, message: bytes) -> bytes:
    try:
        shared: bytes = await trio.to_thread.run_sync(spake.finish, message)
    except Exception as error:  # spake2 raises unrelated types on a malformed message
        raise ProtocolError("the key exchange is malformed", "malformed") from error
    return shared


async def _greet(link: Link) -> tuple[bytes, bytes]:
    """Every version of the protocol starts like this, so that any two can name their versions."""
    nonce = os.urandom(32)
    await link.send(say("p2parena", newest_protocol(), nonce))
    _, version, their_nonce = await hear(link, "p2parena")
    if version != newest_protocol():
        mine = newest_protocol()
        message = f"The other side speaks protocol version {version}, and this p2parena version {mine}."
        raise TableError(f"{message} Whoever has the lower one should upgrade.", "version")
    return nonce, their_nonce


def remote_host(stream: trio.abc.Stream) -> str:
    if isinstance(stream, trio.SocketStream):
        with suppress(OSError):
            return str(stream.socket.getpeername()[0])
    return ""


async def greet_dialler(stream: trio.abc.Stream, context: ssl.SSLContext, certificate: bytes) -> Tunnel:
    link = Link(trio.SSLStream(stream, context, server_side=True, https_compatible=True), remote_host(stream))
    mine, theirs = await _greet(link)
    return Tunnel(link, False, (theirs, mine, certificate))


async def greet_listener(stream: trio.abc.Stream) -> Tunnel:
    secure = trio.SSLStream(stream, tls.dialling_context(), https_compatible=True)
    link = Link(secure, remote_host(stream))
    mine, theirs = await _greet(link)
    return Tunnel(
        link, True, (mine, theirs, tls.certificate_hash(secure.getpeercert(binary_form=True) or b""))
    )
