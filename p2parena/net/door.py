"""A peer's listening port. Strangers get little time and little memory, and cannot disturb the table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeAlias

import trio

from p2parena.errors import ArenaError
from p2parena.net import tls
from p2parena.net.addresses import Address, Binding
from p2parena.net.handshake import HANDSHAKE_SECONDS, Tunnel, greet_dialler
from p2parena.net.invite import Invite
from p2parena.net.link import LinkLostError
from p2parena.net.talk import hear, refusal

MAX_STRANGERS = 64

Visit: TypeAlias = Callable[[], Awaitable[None]]
Welcome: TypeAlias = Callable[[Tunnel, tuple[Any, ...]], Awaitable[Visit]]
"""Finishes a handshake, and returns what to do for as long as the link lasts."""


class Door:
    def __init__(self, binding: Binding, listeners: list[trio.SocketListener]) -> None:
        self.binding = binding
        self.port: int = listeners[0].socket.getsockname()[1]
        self.invite: Invite | None = None
        self.on_dead_code: Callable[[], None] = lambda: None
        self.welcomes: dict[str, Welcome] = {}
        """By the kind of the visitor's first message: `seat`, or `join` or `watch` after the invite code."""
        self.playing = trio.Event()
        self._listeners = listeners
        self._context, self._certificate = tls.listening_context()
        self._strangers: dict[trio.CancelScope, None] = {}

    @classmethod
    async def open(cls, nursery: trio.Nursery, binding: Binding, port: int = 0) -> "Door":
        """It listens until the nursery is cancelled."""
        door = cls(binding, await binding.listen(port))
        for listener in door._listeners:
            nursery.start_soon(door._accept, listener, nursery)
        return door

    def addresses(self) -> list[Address]:
        return [Address(host, self.port) for host in self.binding.hosts()]

    async def serve(self, stream: trio.abc.Stream) -> None:
        try:
            with suppress(ArenaError, LinkLostError):
                visit = await self._admit(stream)
                if visit is not None:
                    await visit()
        finally:
            await trio.aclose_forcefully(stream)

    async def _accept(self, listener: trio.SocketListener, nursery: trio.Nursery) -> None:
        async with listener:
            while True:
                try:
                    nursery.start_soon(self.serve, await listener.accept())
                except OSError:
                    # Out of file descriptors, most likely. The table's own links go on.
                    await trio.sleep(0.1)

    async def _admit(self, stream: trio.abc.Stream) -> Visit | None:
        # The oldest stranger makes room, so that idle connections cannot keep a player out.
        if len(self._strangers) >= MAX_STRANGERS:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.cancel()
        with trio.move_on_after(HANDSHAKE_SECONDS) as scope:
            self._strangers[scope] = None
            try:
                return await self._identify(await greet_dialler(stream, self._context, self._certificate))
            finally:
                self._strangers.pop(scope, None)
        return None

    async def _identify(self, tunnel: Tunnel) -> Visit | None:
        request = await hear(tunnel.link, "seat", "invite")
        if request[0] == "seat":
            # Another guest may hear of the start a moment before this one does.
            await self.playing.wait()
        elif self.invite is None:
            await tunnel.link.send(refusal("table-full", "That is not the address of a table's host."))
            return None
        elif await tunnel.take_code(self.invite, request[1]):
            request = await hear(tunnel.link, "join", "watch")
        else:
            if self.invite.dead:
                self.on_dead_code()
            return None
        if request[0] not in self.welcomes:
            reason = "The table is full, and its game has begun. You can still watch it."
            await tunnel.link.send(refusal("table-full", reason))
            return None
        return await self.welcomes[request[0]](tunnel, request)
