"""Follows a game from one seat, and turns to another when that one goes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import trio

from p2parena.engine import Game
from p2parena.errors import ProtocolError, StorageError, TableError
from p2parena.log.charter import read_charter
from p2parena.log.steps import Certificate
from p2parena.net.book import Book
from p2parena.net.calling import call, call_over
from p2parena.net.dialler import Dialler
from p2parena.net.handshake import Tunnel
from p2parena.net.link import LinkLostError
from p2parena.net.profile import Profile
from p2parena.net.seat import Seat
from p2parena.net.talk import LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS, hear, say
from p2parena.peer.events import End, Notice
from p2parena.peer.watcher import Watcher
from p2parena.registry import rules_finder

RETRY_SECONDS = 1.0


class Spectator:
    def __init__(self, seat: Seat, profile: Profile, code: str, game: Game | None) -> None:
        self._seat = seat
        self._profile = profile
        self._code = code
        self._game = game
        self._book = Book()
        self._watcher: Watcher | None = None
        self._connected_at = 0.0

    async def run(self, address: str | None, ready: Callable[[], None]) -> None:
        tunnel = await call(self._code, address, self._profile)
        ready()
        self._seat._show(Notice("watching", "You are watching this table. Its game shows once it has begun."))
        try:
            await self._follow(tunnel)
            if self._watcher is None:
                raise TableError(
                    "The host closed the table, or was lost, before the game began.", "host-lost"
                )
            await self._follow_others(self._watcher)
        finally:
            if self._watcher is not None and self._seat.transcript is None:
                with suppress(StorageError):
                    self._save(self._watcher)

    async def _follow_others(self, watcher: Watcher) -> None:
        grace = watcher.charter.grace_ms / 1000
        dialler = Dialler(self._profile.binding, self._book, self._profile.connect)
        while watcher.end is None:
            if trio.current_time() - self._connected_at > max(grace, LOBBY_SILENCE_SECONDS):
                raise TableError("None of the players can be reached any more.", "unreachable")
            for seat in range(len(watcher.charter.places)):
                with suppress(TableError, LinkLostError):
                    if watcher.end is None:
                        await self._follow(await call_over(await dialler.reach(seat), self._code))
            await trio.sleep(0 if watcher.end else RETRY_SECONDS)

    async def _follow(self, tunnel: Tunnel) -> None:
        link = tunnel.link
        try:
            async with link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
                link.post(say("watch"))
                _, charter, certificate, addresses = await hear(link, "table")
                watcher = self._watcher or Watcher(
                    read_charter(charter, rules_finder(self._game)),
                    Certificate(*certificate),
                    trio.current_time(),
                )
                self._watcher = watcher
                self._book.learn_from_wire(addresses, link.remote_host)
                link.post(await trio.to_thread.run_sync(watcher.follow))
                try:
                    while self._show(watcher):
                        message = await link.receive()
                        if reply := await trio.to_thread.run_sync(
                            watcher.receive, message, trio.current_time()
                        ):
                            link.post(reply)
                finally:
                    self._connected_at = trio.current_time()
        except LinkLostError:
            pass
        except ProtocolError as error:
            if self._watcher is None:
                raise TableError(f"Cannot watch that table: {str(error).rstrip('.')}.", error.code) from error
            self._seat._show(Notice("bad-message", f"A player sent a record that does not hold: {error}."))
        finally:
            await trio.aclose_forcefully(link.stream)

    def _show(self, watcher: Watcher) -> bool:
        """Returns whether there is more to come."""
        for event in watcher.take_events():
            if isinstance(event, End):
                self._save(watcher)
                event = replace(event, transcript=self._seat.transcript)
            self._seat._show(event)
        return watcher.end is None

    def _save(self, watcher: Watcher) -> None:
        home, out = self._profile.home, self._profile.out
        self._seat.transcript = home.save_transcript(watcher.charter, None, watcher.transcript(), out)
