"""Opens streams to seats: by TCP, or by whatever an embedding program supplies."""

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeAlias

import trio

from p2parena.net.links.address_book import AddressBook
from p2parena.net.transport.binding import Binding
from p2parena.net.transport.link import LinkLostError
from p2parena.net.transport.tcp import connect_by_tcp

Connect: TypeAlias = Callable[[int], Awaitable[trio.abc.Stream]]


class Dialler:
    """Opens a stream to a seat, by `connect` if there is one, and else at its addresses in the book."""

    def __init__(self, binding: Binding, addresses: AddressBook, connect: Connect | None = None) -> None:
        self._binding = binding
        self._addresses = addresses
        self._connect = connect
        self._attempts = Counter[int]()

    async def reach(self, seat: int) -> trio.abc.Stream:
        """Raises `LinkLostError`."""
        if self._connect is not None:
            try:
                return await self._connect(seat)
            except OSError as error:
                raise LinkLostError(str(error)) from error
        known = list(filter(self._binding.may_dial, self._addresses.of(seat)))
        # Rotated, because something else may have taken over the address that answers first.
        first = self._attempts[seat] % max(1, len(known))
        stream = await connect_by_tcp(known[first:] + known[:first])
        self._attempts[seat] += 1
        return stream

    def reached(self, seat: int) -> None:
        """The last stream did lead to that seat."""
        del self._attempts[seat]
