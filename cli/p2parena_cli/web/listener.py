"""Serves an ASGI app on loopback.

Hypercorn's own accept loop would let one broken connection end the game, and one stalled page hold up
the exit. So connections are accepted here, and each is handed to its trio worker.
"""

from contextlib import suppress
from typing import Any

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState

import p2parena
from p2parena_cli.messages import MAX_MESSAGE_BYTES

LOOPBACK = "127.0.0.1"
MAX_CONNECTIONS = 128
MAX_SOCKET_MESSAGE_BYTES = 4 * MAX_MESSAGE_BYTES
"""A longer message closes the socket. One between the two limits gets an `error`."""


async def listen() -> trio.SocketListener:
    try:
        (listener,) = await trio.open_tcp_listeners(0, host=LOOPBACK)
    except OSError as error:
        raise p2parena.TableError(f"Cannot serve the page on {LOOPBACK}: {error}.") from error
    return listener


async def serve(app: Any, listener: trio.SocketListener) -> None:
    config = Config()
    config.websocket_max_message_size = MAX_SOCKET_MESSAGE_BYTES
    config.include_server_header = False
    context = WorkerContext(None)
    connections = trio.CapacityLimiter(MAX_CONNECTIONS)

    async def attend(stream: Any) -> None:
        if not connections.available_tokens:
            return
        async with connections, trio.open_nursery() as nursery:
            nursery.start_soon(_close_when_cancelled, stream)
            # Hypercorn lets some malformed requests out as exceptions. The app's own it logs itself.
            with suppress(Exception):
                await TCPServer(ASGIWrapper(app), config, context, ConnectionState({}), stream).run()
            nursery.cancel_scope.cancel()

    await trio.serve_listeners(attend, [listener])


async def _close_when_cancelled(stream: trio.SocketStream) -> None:
    """Hypercorn shields its writes, so only this stops one that a page is not reading."""
    async with stream:
        await trio.sleep_forever()
