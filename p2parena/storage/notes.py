"""The notes beside a journal, which help a seat to find its way back. The game goes on without them."""

import json
from dataclasses import dataclass, field

from p2parena.net.transport.addresses import PORT, Address, told_addresses

NOTES_VERSION = 1


@dataclass(frozen=True)
class Notes:
    """The invite code, the options that the seat was taken with, and where every seat last listened."""

    code: str | None = None
    out: str | None = None
    bind: str | None = None
    ports: dict[int, int] = field(default_factory=dict)
    """By seat, for the seats that this process runs."""
    addresses: dict[int, list[Address]] = field(default_factory=dict)
    orders: dict[str, bool] = field(default_factory=dict)
    results: str = ""
    """The room's earlier games, as its `results` message in hex."""
    chat: list[tuple[str, str]] = field(default_factory=list)
    """What was said before the game began: each name and line."""
    memo: str = ""
    """The front end's own."""
    opponents: str | None = "default"
    """The bot for the seats that this player fills with bots. None for a function, which cannot be saved."""

    def to_bytes(self) -> bytes:
        return json.dumps({"version": NOTES_VERSION, **vars(self)}).encode()

    @classmethod
    def from_bytes(cls, raw: bytes) -> "Notes":
        """Notes that cannot be read count as empty."""
        try:
            stored = json.loads(raw)
            code, out, bind = (stored[key] and str(stored[key]) for key in ("code", "out", "bind"))
            ports = {int(seat): port for seat, port in stored["ports"].items() if PORT(port)}
            addresses = {
                int(seat): [address for address in told_addresses(known) if PORT(address.port)]
                for seat, known in stored["addresses"].items()
            }
            orders = {name: on is True for name, on in stored.get("orders", {}).items()}
            results = str(stored.get("results", ""))
            chat = [(str(name), str(text)) for name, text in stored.get("chat", [])]
            memo = str(stored.get("memo", ""))
            opponents = None if (name := stored.get("opponents", "default")) is None else str(name)
        except (ValueError, TypeError, KeyError, AttributeError):
            return cls()
        return cls(code, out, bind, ports, addresses, orders, results, chat, memo, opponents)
