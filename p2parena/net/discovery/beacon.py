"""Announces a peer on the LAN by mDNS. Nothing that is announced derives from the invite code."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

import trio

from p2parena.errors import TableError
from p2parena.log.charter import Charter
from p2parena.net.discovery.search import SERVICE, announced_id, announced_lobby, open_zeroconf, run_cleanup
from p2parena.net.transport.failures import reason
from p2parena.net.transport.tcp import Port

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf

_ADDRESS_CHECK_SECONDS = 5.0


class Beacon:
    """Announces one peer for as long as `run` runs, and follows it to new addresses."""

    def __init__(self, port: Port, on_failure: Callable[[TableError], None]) -> None:
        self._binding = port.binding
        self._port = port.number
        self._on_failure = on_failure
        self._details: dict[str, str] = {}
        self._changed = trio.Event()

    def announce_lobby(self, charter: Charter, seats: int, lobby: bytes) -> None:
        """`charter` has the players who have come so far."""
        self._announce(charter, seats=seats, lobby=announced_lobby(lobby))

    def announce_game(self, charter: Charter, seat: int) -> None:
        self._announce(charter, seats=len(charter.places), table=announced_id(charter), seat=seat)

    def announce_over(self) -> None:
        """The player is a guest in the next lobby. A sleeper can find them, but no list shows the game."""
        self._details = self._details | {"over": "1"}
        self._changed.set()

    def _announce(self, charter: Charter, **more: object) -> None:
        details = {"game": charter.game.id, "host": charter.names[0], "taken": len(charter.places), **more}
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

        zeroconf = await trio.to_thread.run_sync(open_zeroconf, self._binding)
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
                f"This peer cannot be announced on the LAN: {reason(error)}.", "no-discovery"
            ) from error
        finally:
            await run_cleanup(zeroconf.close)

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
