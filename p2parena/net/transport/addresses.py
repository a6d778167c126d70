"""Addresses, as people type them and as peers tell them."""

import ipaddress
import re
from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple, TypeAlias

from p2parena.errors import InputError
from p2parena.wire.messages import Field
from p2parena.wire.shapes import integer, row, rows, text

MAX_ADDRESSES = 16
PORT = integer(1, 65535)
ADDRESSES = rows(row(text(64), PORT), MAX_ADDRESSES)

_HOST_AND_PORT = re.compile(
    r"(?: \[ (?P<bracketed> [^\]\s]+ ) \] | (?P<bare> [^\s\[\]]+ ) ) : (?P<port> [0-9]{1,5} )", re.VERBOSE
)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def addresses_from_wire(told: Iterable[Any]) -> tuple[Address, ...]:
    return tuple(map(Address._make, told))


PortNumber: TypeAlias = Annotated[int, Field(PORT)]
Addresses: TypeAlias = Annotated[tuple[Address, ...], Field(ADDRESSES, read=addresses_from_wire)]


def parse_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    ip = parse_ip(host)
    return host == "localhost" if ip is None else ip.is_loopback


def parse_address(typed: str) -> Address:
    match = _HOST_AND_PORT.fullmatch(typed.strip())
    if match is None or not PORT(int(match["port"])):
        examples = "such as 192.168.1.20:40123 or [fd00::1]:40123"
        raise InputError(f"{typed!r} is not an address. Write HOST:PORT, {examples}.", "bad-address")
    return Address(match["bracketed"] or match["bare"], int(match["port"]))


def told_addresses(told: Iterable[tuple[str, int]]) -> list[Address]:
    """Of what a peer told us, only plain unicast IP addresses: it may not make us look up a name."""
    usable = []
    for host, port in told:
        # A scope may be any text.
        ip = None if "%" in host else parse_ip(host)
        # A mapped IPv4 address could hide that it is loopback.
        if isinstance(ip, ipaddress.IPv6Address) and ip.ipv4_mapped is not None:
            ip = ip.ipv4_mapped
        if ip is not None and not ip.is_multicast and not ip.is_unspecified:
            usable.append(Address(str(ip), port))
    return usable
