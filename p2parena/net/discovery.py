"""Finds tables on the LAN by mDNS. Nothing that is announced derives from the invite code.

zeroconf blocks, and listens on every interface whatever it is told. So it runs in threads, and a peer
that is bound to loopback never starts it.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import trio

from p2parena.engine.text import plain_text
from p2parena.errors import TableError
from p2parena.net.addresses import MAX_ADDRESSES, PORT, Address, Binding, told_addresses
from p2parena.wire.limits import MAX_ID_CHARACTERS

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf

SERVICE = "_p2parena._tcp.local."
MAX_SIGHTINGS = 256
BY_ADDRESS = "Ask the host for the address that their screen shows, and add: --address HOST:PORT"
_ADDRESS_CHECK_SECONDS = 5.0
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


def _open(binding: Binding) -> "Zeroconf":
    from zeroconf import Zeroconf

    if binding.loopback:
        raise TableError(f"A peer bound to loopback does not search the LAN. {BY_ADDRESS}", "no-discovery")
    hosts = binding.hosts()
    hosts = [host for host in hosts if ":" not in host] or hosts
    with suppress(OSError, RuntimeError):
        return Zeroconf(interfaces=hosts)
    working = []
    for host in hosts:
        # One idle VPN adapter must not stop the rest.
        with suppress(OSError, RuntimeError):
            Zeroconf(interfaces=[host]).close()
            working.append(host)
    with suppress(OSError, RuntimeError):
        if working:
            return Zeroconf(interfaces=working)
    raise TableError(f"No network interface here can search the LAN. {BY_ADDRESS}", "no-discovery")


def _sighting(info: "ServiceInfo") -> Sighting | None:
    details = {
        key.decode(errors="replace"): plain_text((value or b"").decode(errors="replace"))[:MAX_ID_CHARACTERS]
        for key, value in info.properties.items()
    }
    addresses = told_addresses((host, info.port) for host in info.parsed_addresses())[:MAX_ADDRESSES]
    return Sighting(details, addresses) if addresses and PORT(info.port) else None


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

    zeroconf = await trio.to_thread.run_sync(_open, binding)
    try:
        browser = ServiceBrowser(zeroconf, SERVICE, handlers=[note])
        try:
            with trio.move_on_after(seconds):
                while not enough(list(found.values())):
                    await trio.sleep(0.25)
                    for name in [name for name in list(names) if name not in found]:
                        await trio.to_thread.run_sync(resolve, name)
        finally:
            await _finish(browser.cancel)
    finally:
        await _finish(zeroconf.close)
    return list(found.values())


async def _finish(cleanup: Callable[[], None]) -> None:
    with trio.CancelScope(shield=True):
        await trio.to_thread.run_sync(cleanup)


async def find_tables(*, bind: str | None = None, seconds: float = 2.0) -> list[OpenTable]:
    """The tables announced on the LAN within `seconds`. Raises `TableError` if this peer cannot search."""
    tables: dict[object, OpenTable] = {}
    for index, seen in enumerate(await search(Binding.choose(bind), seconds)):
        game, host = seen.details.get("game", ""), seen.details.get("host", "")
        counts = seen.number("seats"), seen.number("taken")
        table = OpenTable(game, host, *counts, bool(seen.table), tuple(map(str, seen.addresses)))
        tables.setdefault(seen.table or index, table)
    return sorted(tables.values(), key=lambda table: (table.playing, table.host))


class Beacon:
    """Announces one peer for as long as `run` runs, and follows it to new addresses."""

    def __init__(self, binding: Binding, port: int, on_failure: Callable[[TableError], None]) -> None:
        self._binding = binding
        self._port = port
        self._on_failure = on_failure
        self._details: dict[str, str] = {}
        self._changed = trio.Event()

    def announce(self, **details: object) -> None:
        self._details = {key: str(value) for key, value in details.items()}
        self._changed.set()

    async def run(self) -> None:
        if self._binding.loopback:
            return
        await self._changed.wait()
        reported = False
        while True:
            try:
                await self._announce_at(self._binding.hosts())
            except TableError as error:
                if not reported:
                    self._on_failure(error)
                reported = True
                await trio.sleep(_ADDRESS_CHECK_SECONDS)

    async def _announce_at(self, hosts: list[str]) -> None:
        from zeroconf import Error

        zeroconf = await trio.to_thread.run_sync(_open, self._binding)
        try:
            shown: dict[str, str] = {}
            info = None
            while self._binding.hosts() == hosts:
                self._changed = trio.Event()
                if shown != self._details:
                    shown = self._details
                    info = await trio.to_thread.run_sync(self._publish, zeroconf, info, hosts, shown)
                with trio.move_on_after(_ADDRESS_CHECK_SECONDS):
                    await self._changed.wait()
        except (Error, OSError) as error:
            raise TableError(
                f"This peer cannot be announced on the LAN: {error!r}.", "no-discovery"
            ) from error
        finally:
            await _finish(zeroconf.close)

    def _publish(
        self, zeroconf: "Zeroconf", earlier: "ServiceInfo | None", hosts: list[str], details: dict[str, str]
    ) -> "ServiceInfo":
        from zeroconf import ServiceInfo

        # A random name cannot clash, so there is no need to probe for it. People's names go in TXT.
        label = os.urandom(8).hex() if earlier is None else earlier.get_name()
        info = ServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            self._port,
            properties=details,
            server=f"{label}.local.",
            parsed_addresses=hosts,
        )
        if earlier is None:
            zeroconf.register_service(info, cooperating_responders=True)
        else:
            zeroconf.update_service(info)
        return info
