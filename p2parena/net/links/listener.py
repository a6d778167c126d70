"""Takes the connections that come in. Strangers get little time and memory, and cannot disturb the table."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

import trio

from p2parena.errors import ArenaError
from p2parena.net.links.handshake import HANDSHAKE_SECONDS, Tunnel, greet_dialler
from p2parena.net.transport import tls
from p2parena.net.transport.link import LinkLostError
from p2parena.net.transport.tcp import Port

MAX_STRANGERS = 64

Visit: TypeAlias = Callable[[], Awaitable[None]]
"""What to do with a link for as long as it lasts."""

Welcome: TypeAlias = Callable[[Tunnel], Awaitable[Visit | None]]
"""Finds out who has dialled, within the handshake's time. It returns None to turn them away."""


class Listener:
    """Accepts from a port until the nursery is cancelled, greets each dialler, and hands it to `welcome`.

    It owns the streams that come in. Whatever goes wrong on one closes that one alone.
    """

    def __init__(self, nursery: trio.Nursery, port: Port, protocol: int, welcome: Welcome) -> None:
        self._nursery = nursery
        self._protocol = protocol
        self._welcome = welcome
        self._context, self._certificate_hash = tls.listening_context()
        self._strangers: list[trio.CancelScope] = []
        """The handshakes that are under way, oldest first."""
        for socket in port.sockets:
            nursery.start_soon(self._accept, socket)

    def take(self, stream: trio.abc.Stream) -> bool:
        """Treat a stream as if it had come in at the port. Returns False once the listener has stopped."""
        if self._nursery.cancel_scope.cancel_called:
            return False
        self._nursery.start_soon(self._serve, stream)
        return True

    async def _accept(self, socket: trio.SocketListener) -> None:
        while True:
            try:
                self._nursery.start_soon(self._serve, await socket.accept())
            except trio.ClosedResourceError:
                return
            except OSError:
                # Out of file descriptors, most likely. The table's own links go on.
                await trio.sleep(0.1)

    async def _serve(self, stream: trio.abc.Stream) -> None:
        try:
            with suppress(ArenaError, LinkLostError):
                visit = await self._shake_hands(stream)
                if visit is not None:
                    await visit()
        finally:
            await trio.aclose_forcefully(stream)

    async def _shake_hands(self, stream: trio.abc.Stream) -> Visit | None:
        # The oldest stranger makes room, so that idle connections cannot keep a player out.
        if len(self._strangers) >= MAX_STRANGERS:
            self._strangers.pop(0).cancel()
        with trio.move_on_after(HANDSHAKE_SECONDS) as scope:
            self._strangers.append(scope)
            try:
                tunnel = await greet_dialler(stream, self._context, self._certificate_hash, self._protocol)
                return await self._welcome(tunnel)
            finally:
                if scope in self._strangers:
                    self._strangers.remove(scope)
        return None
