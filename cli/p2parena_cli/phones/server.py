"""Listens for phones on this computer's address, and follows that address when it changes."""

from collections.abc import Callable
from contextlib import suppress

import trio

import p2parena
from p2parena_cli.phones.guests import Guests
from p2parena_cli.phones.routes import application
from p2parena_cli.web.listener import attend

_LOOK_SECONDS = 3.0


class Server:
    """It listens on one address only: that of `--bind`, or else the one that is likeliest to be reached."""

    def __init__(self, guests: Guests, port: int, changed: Callable[[], None]) -> None:
        """`port` is the one to try first. `changed` is called when `address` is new."""
        self.port = port
        self.address: str | None = None
        self._guests = guests
        self._changed = changed

    async def run(self) -> None:
        """Never returns. While it cannot listen, it tells the owner why and keeps trying."""
        while True:
            host = (await self._hosts())[0]
            try:
                listener = await self._listen(host)
            except OSError as error:
                self._guests.around.tell_owner(f"Cannot listen for phones on {host}: {error.strerror}.")
                await trio.sleep(_LOOK_SECONDS)
                continue
            self.port = listener.socket.getsockname()[1]
            self.address = f"{host}:{self.port}"
            self._changed()
            async with listener, trio.open_nursery() as nursery:
                nursery.start_soon(self._serve, listener, self.address)
                while host in await self._hosts():
                    await trio.sleep(_LOOK_SECONDS)
                nursery.cancel_scope.cancel()
            self.address = None

    async def _hosts(self) -> list[str]:
        def look() -> p2parena.Lobby | None:
            return self._guests.around.owner.invitation

        # Asking the system about its adapters can take a tenth of a second.
        invitation = await trio.to_thread.run_sync(look, abandon_on_cancel=True)
        assert invitation is not None
        return [address.rpartition(":")[0] for address in invitation.addresses]

    async def _listen(self, host: str) -> trio.SocketListener:
        """On the old port if it is free, because that is where the phones will call."""
        with suppress(OSError, OverflowError):
            return (await trio.open_tcp_listeners(self.port, host=host.strip("[]")))[0]
        return (await trio.open_tcp_listeners(0, host=host.strip("[]")))[0]

    async def _serve(self, listener: trio.SocketListener, address: str) -> None:
        app, connections = application(self._guests, address), self._guests.connections

        async def welcome(stream: trio.SocketStream) -> None:
            with suppress(OSError):
                connection = connections.accept(stream, stream.socket.getpeername()[0])
                if connection is not None:
                    try:
                        with connection.scope:
                            await attend(app, connection, {"connection": connection})
                    finally:
                        connections.close(connection)

        await trio.serve_listeners(welcome, [listener])
