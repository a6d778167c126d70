"""Opens streams to seats: by TCP, or by whatever an embedding program supplies."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

import trio

from p2parena.net.addresses import Address, Binding
from p2parena.net.book import Book
from p2parena.net.link import LinkLostError

CONNECT_SECONDS = 5.0
_NEXT_ADDRESS_SECONDS = 0.25

Connect: TypeAlias = Callable[[int], Awaitable[trio.abc.Stream]]


async def connect_by_tcp(addresses: Sequence[Address]) -> trio.abc.Stream:
    """A connection to whichever address answers first. Raises `LinkLostError` if none does."""
    winners: list[trio.SocketStream] = []
    refused = 0

    async def attempt(address: Address, delay: float) -> None:
        nonlocal refused
        await trio.sleep(delay)
        try:
            winners.append(await trio.open_tcp_stream(*address))
            nursery.cancel_scope.cancel()
        except (OSError, UnicodeError):
            refused += 1

    try:
        with trio.move_on_after(CONNECT_SECONDS):
            async with trio.open_nursery() as nursery:
                for index, address in enumerate(addresses):
                    nursery.start_soon(attempt, address, index * _NEXT_ADDRESS_SECONDS)
        if not winners:
            raise LinkLostError(
                "nothing listens there" if refused == len(addresses) else "it does not answer"
            )
        return winners.pop(0)
    finally:
        for spare in winners:
            spare.socket.close()


class Dialler:
    def __init__(self, binding: Binding, book: Book, connect: Connect | None = None) -> None:
        self._binding = binding
        self._book = book
        self._connect = connect
        self._attempts = Counter[int]()

    async def reach(self, seat: int) -> trio.abc.Stream:
        """Raises `LinkLostError`."""
        if self._connect is not None:
            try:
                return await self._connect(seat)
            except OSError as error:
                raise LinkLostError(str(error)) from error
        known = list(filter(self._binding.may_dial, self._book.addresses.get(seat, [])))
        # Rotated, because something else may have taken over the address that answers first.
        first = self._attempts[seat] % max(1, len(known))
        stream = await connect_by_tcp(known[first:] + known[:first])
        self._attempts[seat] += 1
        return stream

    def reached(self, seat: int) -> None:
        """The last stream did lead to that seat."""
        del self._attempts[seat]
