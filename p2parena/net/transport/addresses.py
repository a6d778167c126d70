"""Addresses, as people type them and as peers tell them."""

import ipaddress
import re
import unicodedata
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
_SCHEME = re.compile(r"^[a-z]+://", re.IGNORECASE)
_HOST_NAME = re.compile(r"(?:[\w-]{1,63}\.)*(?![0-9]+\.?$)[\w-]{1,63}\.?")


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
    """Takes what keyboards and messengers make of an address too. Raises `InputError`."""
    text = "".join(c for c in unicodedata.normalize("NFKC", typed) if unicodedata.category(c) != "Cf")
    text = _SCHEME.sub("", text.strip().strip("<>`\"'")).rstrip("/.,")
    match = _HOST_AND_PORT.fullmatch(text)
    if match is not None and PORT(int(match["port"])):
        host = match["bracketed"] or match["bare"]
        # Many number pads have a comma where others have a dot.
        dotted = re.sub("[,\u3002]", ".", host)
        if parse_ip(dotted) is not None:
            return Address(dotted, int(match["port"]))
        if _HOST_NAME.fullmatch(host):
            return Address(host, int(match["port"]))
    examples = "such as 192.168.1.20:40123 or [fd00::1]:40123"
    raise InputError(f"{typed!r} is not an address. Write HOST:PORT, {examples}.", "bad-address")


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
