"""One process's part in a table: its own seat, and any bots that it hosts."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

import trio

from p2parena.engine import Bot
from p2parena.errors import AnswerError, TableError
from p2parena.net.discovery.beacon import Beacon
from p2parena.net.discovery.search import announced_id, search
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.dialler import Connect
from p2parena.net.links.listener import Listener
from p2parena.net.links.mesh import Mesh
from p2parena.net.nurseries import open_nursery
from p2parena.net.transport.tcp import Port, allow_open_files
from p2parena.peer.events import End, Event, Notice, Start
from p2parena.peer.narration.narrator import Audience
from p2parena.peer.peer import Peer
from p2parena.peer.records import Ticket
from p2parena.registry import find_bot
from p2parena.seating.driver import Driver
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.reception import Reception
from p2parena.storage.journal import Journal
from p2parena.storage.notes import Notes
from p2parena.storage.saved import GameFolder
from p2parena.storage.transcripts import TranscriptFile

SEARCH_AGAIN_SECONDS = 5.0
_OTHER_FILES = 200


@dataclass(frozen=True)
class LocalSeat:
    """All that is needed to start the peer of a seat that this process runs."""

    ticket: Ticket
    bot: str | None
    journal: Journal | None = None
    random: Callable[[int], bytes] = os.urandom
    orders: Mapping[str, bool] = field(default_factory=dict)
    """The standing orders as the player left them."""


class Session:
    """Owns all that this process runs for one table, from before the lobby until it leaves.

    It has a port for each of its seats, and the first is the front end's own. From the start it listens on
    them. Once there are tickets, `play` runs a peer for each seat, keeps the notes, and saves the transcript.
    """

    def __init__(
        self,
        nursery: trio.Nursery,
        events: EventQueue,
        transcript: TranscriptFile,
        ports: Sequence[Port],
        protocol: int,
        *,
        connect: Connect | None = None,
        addresses: AddressBook | None = None,
    ) -> None:
        self._nursery = nursery
        self._events = events
        self._transcript = transcript
        self._ports = ports
        self._connect = connect
        self._receptions = [Reception() for _ in ports]
        listeners = [
            Listener(nursery, port, protocol, reception.welcome)
            for port, reception in zip(ports, self._receptions, strict=True)
        ]
        self._drivers: list[Driver] = []
        self._folder: GameFolder | None = None
        """Where the notes go, while the game is being played."""
        self.player: Driver | None = None
        """The driver that takes the front end's answers. There is none in the lobby, or in a demo."""
        self.listener, self.reception = listeners[0], self._receptions[0]
        self.addresses = addresses or AddressBook()
        self.beacon = Beacon(ports[0], self._report_no_discovery)
        nursery.start_soon(self.beacon.run)

    async def play(
        self, seats: Sequence[LocalSeat], folder: GameFolder | None, audience: Audience = "seat"
    ) -> None:
        """Returns when the game has ended for every seat here. `folder` must be locked."""
        own, charter = seats[0].ticket.seat, seats[0].ticket.charter
        for seat, port in zip(seats, self._ports, strict=True):
            self.addresses.learn(seat.ticket.seat, port.addresses())
        # Each local seat has a socket for every other seat, and two while both sides dial.
        allow_open_files(_OTHER_FILES + 2 * len(seats) * len(charter.places))
        self._drivers = await self._make_drivers(seats, audience)
        if audience == "seat":
            self.player = self._drivers[0]
        self.beacon.announce_game(charter, own)
        self._nursery.start_soon(self._search_for_the_missing)
        self._folder = folder
        self._nursery.start_soon(self._keep_notes)
        try:
            async with open_nursery() as running:
                for driver, reception in zip(self._drivers, self._receptions, strict=True):
                    reception.begin_game(driver.mesh)
                    driver.mesh.start_dialling(self._nursery)
                    running.start_soon(driver.run)
        finally:
            if self._transcript.path is None:
                self.save_notes()
                self._save_transcript(ended=False)
            # The journal is the only copy of the game until a transcript is safe.
            if folder is not None and self._events.ended and self._transcript.path is not None:
                folder.mark_finished()
            self._folder = None

    def save_notes(self) -> None:
        if self._folder is None:
            return
        invite, out = self.reception.invite, self._transcript.out
        seats = [driver.peer.seat for driver in self._drivers]
        notes = Notes(
            code=None if invite is None else invite.code,
            out=None if out is None else str(out),
            bind=self._ports[0].binding.host,
            ports={seat: port.number for seat, port in zip(seats, self._ports, strict=True)},
            addresses=self.addresses.by_seat(),
            orders=self._drivers[0].peer.orders,
        )
        self._folder.write_notes(notes)

    async def _make_drivers(self, seats: Sequence[LocalSeat], audience: Audience) -> list[Driver]:
        numbers = [seat.ticket.seat for seat in seats]

        def make_mesh(seat: LocalSeat, peer: Peer, port: Port, connect: Connect | None) -> Mesh:
            return Mesh(seat.ticket, port, self.addresses, lambda: peer.members, numbers, connect)

        bots = [_bot_maker(seat) for seat in seats]
        own = await _start_peer(seats[0], audience)
        mesh = make_mesh(seats[0], own, self._ports[0], self._connect)
        drivers = [Driver(own, mesh, seats[0].journal, self._show, bots[0])]
        for seat, port, bot in zip(seats[1:], self._ports[1:], bots[1:], strict=True):
            peer = await _start_peer(seat, "nobody")
            mesh = make_mesh(seat, peer, port, None)
            drivers.append(Driver(peer, mesh, seat.journal, lambda event: None, bot))
        return drivers

    def _show(self, event: Event) -> None:
        if isinstance(event, End):
            self._save_transcript(ended=True)
            event = replace(event, transcript=self._transcript.path)
            if event.status != "finished":
                self._resign_bots()
        self._events.put(event)
        if isinstance(event, Start):
            self._transcript.make_way(self._drivers[0].peer.charter)

    def _resign_bots(self) -> None:
        """Resigning shrinks the voters. Vanishing with the host could cost the table its majority."""
        for bot in self._drivers[1:]:
            with suppress(AnswerError):
                bot.peer.resign()
                bot.wake()

    def _save_transcript(self, *, ended: bool) -> None:
        peer = self._drivers[0].peer
        seat = None if self.player is None else peer.seat
        self._transcript.save(peer.charter, seat, peer.transcript(), ended=ended)

    def _report_no_discovery(self, error: TableError) -> None:
        text = f"{error.cause} Others must reach this peer by address."
        self._events.put(Notice(error.code, text))

    async def _keep_notes(self) -> None:
        while True:
            self.save_notes()
            await self.addresses.wait_for_change()

    async def _search_for_the_missing(self) -> None:
        """Two peers that have both moved can find each other only by name."""
        own, binding = self._drivers[0], self._ports[0].binding
        table = announced_id(own.peer.charter)
        while not binding.loopback:
            await trio.sleep(SEARCH_AGAIN_SECONDS)
            missing = {*own.peer.members} - {own.peer.seat, *own.mesh.links}
            if not missing:
                continue
            with suppress(TableError):
                for seen in await search(binding, 2.0):
                    if seen.table == table and seen.number("seat") in missing:
                        self.addresses.learn(seen.number("seat"), seen.addresses)


def _bot_maker(seat: LocalSeat) -> Callable[[], Bot] | None:
    """Call it before the seat's peer starts: in a seeded game, the bot gets the first random bytes."""
    if seat.bot is None:
        return None
    charter = seat.ticket.charter
    return partial(find_bot(charter.game, seat.bot), charter.setup, Random(seat.random(32)))


async def _start_peer(seat: LocalSeat, audience: Audience) -> Peer:
    """In a thread, because going through a long journal takes seconds."""
    earlier = () if seat.journal is None else seat.journal.earlier[1:]
    make = partial(
        Peer, journal=earlier, outside_bot=seat.bot is not None, orders=seat.orders, audience=audience
    )
    return await trio.to_thread.run_sync(make, seat.ticket, seat.random, trio.current_time())
