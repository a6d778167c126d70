"""Where a peer listens, and where it may dial."""

import contextlib
import errno
import ipaddress
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import ifaddr
import trio

from p2parena.errors import InputError, TableError
from p2parena.wire.shapes import integer, row, rows, text

MAX_ADDRESSES = 16
PORT = integer(1, 65535)
ADDRESSES = rows(row(text(64), PORT), MAX_ADDRESSES)

_HOST_AND_PORT = re.compile(r"(?:\[([^\]\s]+)\]|([^\s\[\]]+)):([0-9]{1,5})")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    ip = _ip(host)
    return host == "localhost" if ip is None else ip.is_loopback


def parse_address(typed: str) -> Address:
    match = _HOST_AND_PORT.fullmatch(typed.strip())
    if match is None or not PORT(int(match[3])):
        examples = "such as 192.168.1.20:40123 or [fd00::1]:40123"
        raise InputError(f"{typed!r} is not an address. Write HOST:PORT, {examples}.", "bad-address")
    return Address(match[1] or match[2], int(match[3]))


def told_addresses(told: Iterable[Any]) -> list[Address]:
    """Of what a peer told us, only plain unicast IP addresses: it may not make us look up a name."""
    # A scope may be any text, and a mapped IPv4 address could hide that it is loopback.
    ips = ((_ip(host), port) for host, port in told if "%" not in host)
    unmapped = ((getattr(ip, "ipv4_mapped", None) or ip, port) for ip, port in ips)
    return [
        Address(str(ip), port)
        for ip, port in unmapped
        if ip and not ip.is_multicast and not ip.is_unspecified
    ]


@dataclass(frozen=True)
class Binding:
    """One IP address to listen on, or None for every interface."""

    host: str | None

    @classmethod
    def choose(cls, bind: str | None) -> "Binding":
        typed = bind or os.environ.get("P2PARENA_BIND") or "::"
        ip = _ip("127.0.0.1" if typed == "localhost" else typed.strip("[]"))
        if ip is None:
            raise InputError(f"Cannot bind to {typed!r}: it is not an IP address.", "bad-address")
        return cls(None if ip.is_unspecified else str(ip))

    @property
    def loopback(self) -> bool:
        return self.host is not None and is_loopback(self.host)

    def may_dial(self, address: Address) -> bool:
        return not self.loopback or is_loopback(address.host)

    def hosts(self) -> list[str]:
        """Every address at which a friend might reach this machine, IPv4 first."""
        if self.host is not None:
            return [self.host]
        ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        # A link-local IPv6 address means nothing to a friend without their own interface's name.
        found = [ip if isinstance(ip, str) else ip[0] for ip in ips if isinstance(ip, str) or not ip[2]]
        usable = sorted(
            (host for host in dict.fromkeys(found) if not is_loopback(host)), key=lambda h: ":" in h
        )
        return usable[: MAX_ADDRESSES - 1] or ["127.0.0.1"]

    async def listen(self, port: int) -> list[trio.SocketListener]:
        if type(port) is not int or not 0 <= port <= 65535:
            raise InputError(f"A port is a number from 0 to 65535, not {port!r}.", "bad-address")
        try:
            listeners = await trio.open_tcp_listeners(port, host=self.host or "0.0.0.0")
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                message = f"Port {port} is in use. Choose another, or port 0 for any free one."
                raise TableError(message, "port-in-use") from error
            where = Address(self.host or "0.0.0.0", port)
            raise TableError(f"Cannot listen on {where}: {error.strerror}.", "cannot-listen") from error
        if self.host is None:
            # A machine without IPv6 still has a table.
            with contextlib.suppress(OSError):
                listeners += await trio.open_tcp_listeners(listeners[0].socket.getsockname()[1], host="::")
        return listeners
