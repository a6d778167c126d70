"""Announces a peer on the LAN by mDNS. Nothing that is announced derives from the invite code."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

import trio

from p2parena.errors import TableError
from p2parena.net.addresses import Binding
from p2parena.net.discovery import SERVICE, finish, open_zeroconf

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf

_ADDRESS_CHECK_SECONDS = 5.0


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
                f"This peer cannot be announced on the LAN: {error!r}.", "no-discovery"
            ) from error
        finally:
            await finish(zeroconf.close)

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
