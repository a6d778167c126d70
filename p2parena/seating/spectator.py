"""Watches a table over the network."""

from contextlib import suppress
from dataclasses import replace
from math import inf

import trio

from p2parena.errors import ProtocolError, TableError
from p2parena.log.charter import FindRules, read_charter
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.calling import call_over
from p2parena.net.links.dialler import Dialler
from p2parena.net.links.handshake import Tunnel
from p2parena.net.links.mesh import MIN_SILENCE_SECONDS
from p2parena.net.transport.link import Link, LinkLostError
from p2parena.peer.events import End, Notice, Start
from p2parena.peer.presence import silence_seconds
from p2parena.peer.watcher import Watcher
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.lobby.messages import LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS, Watch, WatchedTable
from p2parena.seating.lobby.route import host_lost
from p2parena.seating.profile import Profile
from p2parena.storage.finished import note_ending
from p2parena.storage.transcripts import TranscriptFile
from p2parena.wire.limits import MAX_MESSAGE_BYTES

RETRY_SECONDS = 1.0


class Spectator:
    """Does a `Watcher`'s I/O. It follows the game from one seat, and turns to another when that one goes."""

    def __init__(
        self,
        events: EventQueue,
        transcript: TranscriptFile,
        profile: Profile,
        code: str,
        find_rules: FindRules,
    ) -> None:
        self._events = events
        self._transcript = transcript
        self._home = profile.home
        self._code = code
        self._find_rules = find_rules
        self._addresses = AddressBook()
        self._dialler = Dialler(profile.binding, self._addresses, profile.connect)
        self._watcher: Watcher | None = None
        """None until the game has begun."""
        self._last_connected = 0.0

    async def run(self, tunnel: Tunnel) -> None:
        """Returns when the game has ended. `tunnel` leads to the first seat to ask. Raises `ArenaError`."""
        self._events.put(Notice("watching", "You are watching this table. Its game shows once it has begun."))
        try:
            await self._follow(tunnel)
            if self._watcher is None:
                raise host_lost()
            await self._follow_others(self._watcher)
        finally:
            if self._watcher is not None and self._transcript.path is None:
                self._save(self._watcher, ended=False)

    async def _follow_others(self, watcher: Watcher) -> None:
        patience = max(watcher.charter.grace_ms / 1000, LOBBY_SILENCE_SECONDS)
        while watcher.end is None:
            if trio.current_time() - self._last_connected > patience:
                raise TableError("None of the players can be reached any more.", "unreachable")
            for seat in _in_order_of_promise(watcher):
                with suppress(TableError, LinkLostError, trio.TooSlowError):
                    with trio.fail_after(self._silence()):
                        tunnel = await call_over(await self._dialler.reach(seat), self._code)
                    await self._follow(tunnel)
                if watcher.end is not None:
                    return
            if trio.current_time() - self._last_connected > self._silence():
                watcher.lose_sight()
                self._show_events(watcher)
            await trio.sleep(RETRY_SECONDS)

    def _silence(self) -> float:
        """How long a seat may say nothing. One of protocol version 1 speaks only when there is a step."""
        if self._watcher is None or not self._watcher.charter.has_room:
            return inf
        return max(MIN_SILENCE_SECONDS, silence_seconds(self._watcher.charter))

    async def _follow(self, tunnel: Tunnel) -> None:
        link = tunnel.link
        try:
            async with link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
                tunnel.post(Watch())
                with trio.fail_after(self._silence()):
                    table = await tunnel.expect(WatchedTable, limit=MAX_MESSAGE_BYTES)
                if self._watcher is None:
                    charter = read_charter(table.charter, self._find_rules)
                    self._watcher = Watcher(charter, table.certificate, trio.current_time())
                elif table.charter != self._watcher.charter.raw:
                    raise TableError("That player has gone on to another table.", "other-table")
                self._addresses.learn_shared(table.addresses, link.remote_host)
                await self._read_steps(link, self._watcher)
        except (LinkLostError, trio.TooSlowError):
            pass
        except ProtocolError as error:
            if self._watcher is None:
                raise TableError(f"Cannot watch that table: {str(error).rstrip('.')}.", error.code) from error
            self._events.put(Notice("bad-message", f"A player sent a record that does not hold: {error}."))
        finally:
            await trio.aclose_forcefully(link.stream)

    async def _read_steps(self, link: Link, watcher: Watcher) -> None:
        """The watcher works in a thread, because it checks proofs."""
        link.post(await trio.to_thread.run_sync(watcher.follow))
        try:
            self._show_events(watcher)
            while watcher.end is None:
                with trio.fail_after(self._silence()):
                    message = await link.receive(MAX_MESSAGE_BYTES)
                reply = await trio.to_thread.run_sync(watcher.receive, message, trio.current_time())
                if reply is not None:
                    link.post(reply)
                self._show_events(watcher)
        finally:
            self._last_connected = trio.current_time()

    def _show_events(self, watcher: Watcher) -> None:
        for event in watcher.take_events():
            if isinstance(event, End):
                self._save(watcher, ended=True)
                event = replace(event, transcript=self._transcript.path)
                note_ending(self._home, watcher.charter, None, event)
            self._events.put(event)
            if isinstance(event, Start):
                self._transcript.make_way(watcher.charter)

    def _save(self, watcher: Watcher, *, ended: bool) -> None:
        self._transcript.save(watcher.charter, None, watcher.transcript(), ended=ended)


def _in_order_of_promise(watcher: Watcher) -> list[int]:
    """The seats that take spectators. The one that has just failed comes last, after any that were away."""
    report, members = watcher.report, watcher.chain.tip.members
    people = [seat for seat, place in enumerate(watcher.charter.places) if place.run_by is None]
    if report is None:
        return people
    return sorted(
        people, key=lambda seat: (seat == report.seat, seat in report.unreachable, seat not in members)
    )
