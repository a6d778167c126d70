"""Which of this machine's addresses a peer uses."""

import os
from dataclasses import dataclass

from p2parena.errors import InputError
from p2parena.net.transport.adapters import usable_hosts
from p2parena.net.transport.addresses import MAX_ADDRESSES, Address, is_loopback, parse_ip

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Binding:
    """One IP address to listen on, or None for every interface. A peer bound to loopback stays on it."""

    host: str | None

    @classmethod
    def choose(cls, bind: str | None) -> "Binding":
        typed = bind or os.environ.get("P2PARENA_BIND") or "::"
        ip = parse_ip(LOOPBACK if typed == "localhost" else typed.strip("[]"))
        if ip is None:
            raise InputError(f"Cannot bind to {typed!r}: it is not an IP address.", "bad-address")
        return cls(None if ip.is_unspecified else str(ip))

    @property
    def loopback(self) -> bool:
        return self.host is not None and is_loopback(self.host)

    def may_dial(self, address: Address) -> bool:
        return not self.loopback or is_loopback(address.host)

    def hosts(self) -> list[str]:
        """Every address at which a friend might reach this machine, the likeliest first."""
        if self.host is not None:
            return [self.host]
        # One place is left for the address at which the other side sees this machine.
        return usable_hosts()[: MAX_ADDRESSES - 1] or [LOOPBACK]
