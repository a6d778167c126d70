"""Where each seat was last known to listen."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from p2parena.net.addresses import MAX_ADDRESSES, Address, is_loopback, told_addresses


class Book:
    def __init__(self) -> None:
        self.addresses: dict[int, list[Address]] = {}
        self.on_change: Callable[[], None] = lambda: None

    def learn(self, seat: int, addresses: Iterable[Address]) -> None:
        """The newest come first, and the old ones stay behind them while there is room."""
        known = self.addresses.get(seat, [])
        merged = list(dict.fromkeys([*addresses, *known]))[:MAX_ADDRESSES]
        if merged != known:
            self.addresses[seat] = merged
            self.on_change()

    def learn_from_peer(self, seat: int, seen_at: str, port: int, told: Iterable[Any]) -> None:
        """`seen_at` is where the link to the teller leads, which is the best guess of all."""
        addresses = told_addresses([(seen_at, port), *told])
        self.learn(seat, (each for each in addresses if is_loopback(seen_at) or not is_loopback(each.host)))

    def to_wire(self, seats: int, local: Collection[int]) -> list[Any]:
        known = [self.addresses.get(seat, []) for seat in range(seats)]
        return [(seat in local, each[0].port if each else 1, each) for seat, each in enumerate(known)]

    def learn_from_wire(self, told: Sequence[Any], teller_seen_at: str) -> None:
        for seat, (with_teller, port, addresses) in enumerate(told):
            if with_teller:
                self.learn_from_peer(seat, teller_seen_at, port, addresses)
            else:
                usable = told_addresses(addresses)
                self.learn(
                    seat, (a for a in usable if is_loopback(teller_seen_at) or not is_loopback(a.host))
                )
