"""TCP: a port to listen on, and a connection to one of several addresses."""

import errno
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from socket import AF_INET, AF_INET6

import trio

from p2parena.errors import InputError, TableError
from p2parena.net.transport.addresses import Address
from p2parena.net.transport.binding import Binding
from p2parena.net.transport.failures import ConnectError, connect_error, reason

CONNECT_SECONDS = 5.0
_NEXT_ADDRESS_SECONDS = 0.25


@dataclass(frozen=True)
class Port:
    """A port that is bound, with a socket for each of IPv4 and IPv6. A `Listener` accepts from it."""

    binding: Binding
    number: int
    sockets: Sequence[trio.SocketListener]

    def addresses(self) -> tuple[Address, ...]:
        return tuple(Address(host, self.number) for host in self.binding.hosts())


async def open_port(nursery: trio.Nursery, binding: Binding, number: int = 0) -> Port:
    """It stays open until the nursery is cancelled. Port 0 is any free one. Raises `ArenaError`."""
    if type(number) is not int or not 0 <= number <= 65535:
        raise InputError(f"A port is a number from 0 to 65535, not {number!r}.", "bad-address")
    where = Address(binding.host or "0.0.0.0", number)
    try:
        sockets = await trio.open_tcp_listeners(number, host=where.host)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {number} is in use. Choose another, or port 0 for any free one."
            raise TableError(message, "port-in-use") from error
        cause = reason(error)
        if error.errno == errno.EADDRNOTAVAIL:
            cause = "that is not one of this machine's addresses"
        raise TableError(f"Cannot listen on {where}: {cause}.", "cannot-listen") from error
    nursery.start_soon(_close_when_cancelled, sockets)
    number = sockets[0].socket.getsockname()[1]
    if binding.host is None:
        # A machine without IPv6 still has a table.
        with suppress(OSError):
            sockets += await trio.open_tcp_listeners(number, host="::")
    return Port(binding, number, sockets)


async def reopen_port(nursery: trio.Nursery, binding: Binding, number: int) -> Port:
    """The old port if it is free, because that is where the others will call."""
    try:
        return await open_port(nursery, binding, number)
    except TableError:
        return await open_port(nursery, binding)


async def _close_when_cancelled(sockets: Sequence[trio.SocketListener]) -> None:
    try:
        await trio.sleep_forever()
    finally:
        for each in sockets:
            each.socket.close()


async def connect_by_tcp(addresses: Sequence[Address]) -> trio.abc.Stream:
    """A connection to whichever address answers first. Raises `ConnectError` if none does."""
    if not addresses:
        raise ConnectError("no address is known", "")
    winners: list[trio.SocketStream] = []
    errors: list[Exception] = []

    async def attempt(address: Address, delay: float) -> None:
        await trio.sleep(delay)
        try:
            winners.append(await trio.open_tcp_stream(*address))
            nursery.cancel_scope.cancel()
        except (OSError, UnicodeError) as error:
            errors.append(error)

    try:
        with trio.move_on_after(CONNECT_SECONDS):
            async with trio.open_nursery() as nursery:
                for index, address in enumerate(addresses):
                    nursery.start_soon(attempt, address, index * _NEXT_ADDRESS_SECONDS)
        if not winners:
            if len(errors) < len(addresses):
                errors.append(TimeoutError())
            raise connect_error(errors, addresses[0].port)
        return winners.pop(0)
    finally:
        for spare in winners:
            spare.socket.close()


def remote_address(stream: trio.abc.Stream) -> Address | None:
    """None for a stream that is no socket."""
    if isinstance(stream, trio.SocketStream) and stream.socket.family in (AF_INET, AF_INET6):
        with suppress(OSError):
            return Address(*stream.socket.getpeername()[:2])
    return None


def remote_host(stream: trio.abc.Stream) -> str:
    address = remote_address(stream)
    return "" if address is None else address.host


def allow_open_files(count: int) -> None:
    """Raise the process's own limit, as far as the system lets it. It starts at 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
