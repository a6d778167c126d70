"""Finds tables on the LAN by mDNS.

zeroconf blocks, and listens on every interface whatever it is told. So it runs in threads, and a peer
that is bound to loopback never starts it.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import trio

from p2parena.engine.text import plain_text
from p2parena.errors import TableError
from p2parena.log.charter import Charter
from p2parena.net.transport.addresses import MAX_ADDRESSES, PORT, Address, told_addresses
from p2parena.net.transport.binding import Binding
from p2parena.net.transport.failures import local_network_hint, reason
from p2parena.wire.limits import MAX_ID_CHARACTERS

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf

SERVICE = "_p2parena._tcp.local."
MAX_SIGHTINGS = 256
BY_ADDRESS = "Ask the host for the address that their screen shows, and add: --address HOST:PORT"
_ASK_MILLISECONDS = 300


@dataclass(frozen=True, slots=True)
class OpenTable:
    """A table as it announces itself. Anyone on the LAN can announce anything."""

    game: str
    host: str
    seats: int
    taken: int
    playing: bool
    addresses: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sighting:
    """One peer's announcement. During a game every peer makes one, with the table's id and its seat."""

    details: dict[str, str]
    addresses: list[Address]

    @property
    def table(self) -> str:
        return self.details.get("table", "")

    def number(self, key: str) -> int:
        text = self.details.get(key, "")
        return int(text) if text.isdecimal() else 0


def announced_id(charter: Charter) -> str:
    return charter.table.hex()[:16]


def announced_lobby(lobby: bytes) -> str:
    return lobby.hex()[:16]


def open_zeroconf(binding: Binding) -> "Zeroconf":
    from zeroconf import Zeroconf

    if binding.loopback:
        raise TableError(
            "A peer bound to loopback does not search the LAN.", "no-discovery", advice=BY_ADDRESS
        )
    hosts = binding.hosts()
    hosts = [host for host in hosts if ":" not in host] or hosts
    try:
        return Zeroconf(interfaces=hosts)
    except (OSError, RuntimeError) as error:
        cause = reason(error)
    working = []
    for host in hosts:
        # One idle VPN adapter must not stop the rest.
        with suppress(OSError, RuntimeError):
            Zeroconf(interfaces=[host]).close()
            working.append(host)
    with suppress(OSError, RuntimeError):
        if working:
            return Zeroconf(interfaces=working)
    message = f"No network interface here can search the LAN: {cause}. {local_network_hint()}"
    raise TableError(message.rstrip(), "no-discovery", advice=BY_ADDRESS)


def _sighting(info: "ServiceInfo") -> Sighting | None:
    details = {
        key.decode(errors="replace"): plain_text((value or b"").decode(errors="replace"))[:MAX_ID_CHARACTERS]
        for key, value in info.properties.items()
    }
    if info.port is None or not PORT(info.port):
        return None
    addresses = told_addresses((host, info.port) for host in info.parsed_addresses())[:MAX_ADDRESSES]
    return Sighting(details, addresses) if addresses else None


async def search(
    binding: Binding, seconds: float, enough: Callable[[list[Sighting]], bool] = lambda found: False
) -> list[Sighting]:
    """What is announced within `seconds`. Raises `TableError` if this peer cannot search."""
    from zeroconf import Error, ServiceBrowser

    names: dict[str, None] = {}
    found: dict[str, Sighting] = {}

    def note(name: str, **_: object) -> None:
        if len(names) < MAX_SIGHTINGS:
            names[name] = None

    def resolve(name: str) -> None:
        with suppress(Error, ValueError):
            info = zeroconf.get_service_info(SERVICE, name, _ASK_MILLISECONDS)
            if info is not None and (sighting := _sighting(info)) is not None:
                found[name] = sighting

    zeroconf = await trio.to_thread.run_sync(open_zeroconf, binding)
    try:
        browser = ServiceBrowser(zeroconf, SERVICE, handlers=[note])
        try:
            with trio.move_on_after(seconds):
                while not enough(list(found.values())):
                    await trio.sleep(0.25)
                    for name in [name for name in list(names) if name not in found]:
                        await trio.to_thread.run_sync(resolve, name)
        finally:
            await run_cleanup(browser.cancel)
    finally:
        await run_cleanup(zeroconf.close)
    return list(found.values())


async def run_cleanup(cleanup: Callable[[], None]) -> None:
    """In a thread, and to its end even if the caller is cancelled."""
    with trio.CancelScope(shield=True):
        await trio.to_thread.run_sync(cleanup)


async def find_tables(*, bind: str | None = None, seconds: float = 2.0) -> list[OpenTable]:
    """The tables announced on the LAN within `seconds`. Raises `TableError` if this peer cannot search."""
    tables: dict[object, OpenTable] = {}
    for index, seen in enumerate(await search(Binding.choose(bind), seconds)):
        if "over" in seen.details:
            continue
        table = OpenTable(
            game=seen.details.get("game", ""),
            host=seen.details.get("host", ""),
            seats=seen.number("seats"),
            taken=seen.number("taken"),
            playing=bool(seen.table),
            addresses=tuple(map(str, seen.addresses)),
        )
        # Every seat of a game announces it, and it is listed once.
        tables.setdefault(seen.table or index, table)
    return sorted(tables.values(), key=lambda table: (table.playing, table.host))
