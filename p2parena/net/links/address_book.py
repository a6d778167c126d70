"""Where each seat was last known to listen."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias

import trio

from p2parena.net.transport.addresses import (
    ADDRESSES,
    MAX_ADDRESSES,
    PORT,
    Address,
    addresses_from_wire,
    is_loopback,
    told_addresses,
)
from p2parena.wire.limits import MAX_SEATS
from p2parena.wire.messages import Field
from p2parena.wire.shapes import boolean, row, rows


class SeatAddresses(NamedTuple):
    """What one peer tells another of where a seat listens."""

    with_sender: bool
    """Whether the seat runs on the sender's machine. If so, `port` is tried where the sender is seen."""
    port: int
    addresses: tuple[Address, ...]


def _shared_from_wire(told: Any) -> tuple[SeatAddresses, ...]:
    return tuple(SeatAddresses(here, port, addresses_from_wire(each)) for here, port, each in told)


SharedAddresses: TypeAlias = Annotated[
    tuple[SeatAddresses, ...], Field(rows(row(boolean, PORT, ADDRESSES), MAX_SEATS), read=_shared_from_wire)
]
"""By seat."""


class AddressBook:
    """Every seat's addresses, the likeliest first. They are hints: a link proves who is at its other end."""

    def __init__(self, known: Mapping[int, Sequence[Address]] | None = None) -> None:
        self._addresses = {seat: list(addresses) for seat, addresses in (known or {}).items()}
        self._changed = trio.Event()

    def of(self, seat: int) -> list[Address]:
        return self._addresses.get(seat, [])

    def by_seat(self) -> dict[int, list[Address]]:
        return dict(self._addresses)

    async def wait_for_change(self) -> None:
        await self._changed.wait()

    def learn(self, seat: int, addresses: Iterable[Address]) -> None:
        """The newest come first, and the old ones stay behind them while there is room."""
        merged = list(dict.fromkeys([*addresses, *self.of(seat)]))[:MAX_ADDRESSES]
        if merged != self.of(seat):
            self._addresses[seat] = merged
            self._changed.set()
            self._changed = trio.Event()

    def learn_from_seat(self, seat: int, seen_at: str, port: int, told: Iterable[Address]) -> None:
        """`seen_at` is where the link to that seat leads, which is the best guess of all."""
        self._learn_told(seat, [Address(seen_at, port), *told], seen_at)

    def shared(self, seats: int, local: Collection[int]) -> tuple[SeatAddresses, ...]:
        """The book as it is told to another peer. `local` has the seats that this process runs."""
        told = []
        for seat in range(seats):
            addresses = self.of(seat)
            # The field must hold a port even if none is known.
            port = addresses[0].port if addresses else 1
            told.append(SeatAddresses(seat in local, port, tuple(addresses)))
        return tuple(told)

    def learn_shared(self, shared: Sequence[SeatAddresses], sender_seen_at: str) -> None:
        for seat, told in enumerate(shared):
            if told.with_sender:
                self.learn_from_seat(seat, sender_seen_at, told.port, told.addresses)
            else:
                self._learn_told(seat, told.addresses, sender_seen_at)

    def _learn_told(self, seat: int, told: Iterable[Address], sender_seen_at: str) -> None:
        addresses = told_addresses(told)
        # Another machine's loopback address would lead to this machine.
        if not is_loopback(sender_seen_at):
            addresses = [each for each in addresses if not is_loopback(each.host)]
        self.learn(seat, addresses)
