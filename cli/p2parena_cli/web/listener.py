"""Serves an ASGI app: on loopback, or on connections that the caller has accepted.

Hypercorn's own accept loop would let one broken connection end the game, and one stalled page hold up
the exit. So connections are accepted here, and each is handed to its trio worker.
"""

from contextlib import suppress
from typing import Any

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.protocol import ws_stream
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState

import p2parena
from p2parena_cli.messages import MAX_MESSAGE_BYTES

LOOPBACK = "127.0.0.1"
MAX_CONNECTIONS = 128
MAX_SOCKET_MESSAGE_BYTES = 4 * MAX_MESSAGE_BYTES
"""A longer message closes the socket. One between the two limits gets an `error`."""

_CONFIG = Config.from_mapping(
    websocket_max_message_size=MAX_SOCKET_MESSAGE_BYTES, include_server_header=False
)
# Hypercorn has no setting for this, and inflates a message a thousandfold before it looks at the size.
vars(ws_stream)["server_extensions_handshake"] = lambda offered, supported: None


async def listen() -> trio.SocketListener:
    try:
        (listener,) = await trio.open_tcp_listeners(0, host=LOOPBACK)
    except OSError as error:
        raise p2parena.TableError(f"Cannot serve the page on {LOOPBACK}: {error}.") from error
    return listener


async def serve(app: Any, listener: trio.SocketListener) -> None:
    connections = trio.CapacityLimiter(MAX_CONNECTIONS)

    async def welcome(stream: trio.SocketStream) -> None:
        if connections.available_tokens:
            async with connections:
                await attend(app, stream, {})

    await trio.serve_listeners(welcome, [listener])


async def attend(app: Any, stream: Any, state: dict[str, Any]) -> None:
    """Serve one connection, and close it. The app finds `state` in each request's scope."""
    async with trio.open_nursery() as nursery:
        nursery.start_soon(_close_when_cancelled, stream)
        # Hypercorn lets some malformed requests out as exceptions. The app's own it logs itself.
        with suppress(Exception):
            await TCPServer(
                ASGIWrapper(app), _CONFIG, WorkerContext(None), ConnectionState(state), stream
            ).run()
        nursery.cancel_scope.cancel()


async def _close_when_cancelled(stream: trio.SocketStream) -> None:
    """Hypercorn shields its writes, so only this stops one that a page is not reading."""
    try:
        await trio.sleep_forever()
    finally:
        await trio.aclose_forcefully(stream)
