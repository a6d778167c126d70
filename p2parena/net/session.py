"""One process's part in a running game: its own seat, and any bots that it hosts."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import trio

from p2parena.errors import AnswerError, StorageError, TableError
from p2parena.net.beacon import Beacon
from p2parena.net.book import Book
from p2parena.net.discovery import search
from p2parena.net.door import Door, Visit
from p2parena.net.driver import Driver
from p2parena.net.files import allow_open_files
from p2parena.net.groups import open_nursery
from p2parena.net.handshake import Tunnel
from p2parena.net.journal import Journal
from p2parena.net.link import MAX_STRANGER_FRAME_BYTES
from p2parena.net.mesh import Mesh
from p2parena.net.profile import Profile
from p2parena.net.saved import GameFolder, Notes
from p2parena.net.seat import Seat
from p2parena.net.talk import LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS, refusal, say
from p2parena.peer.events import End, Event, Notice
from p2parena.peer.peer import Audience, Peer
from p2parena.peer.records import Ticket
from p2parena.registry import find_bot

SEARCH_AGAIN_SECONDS = 5.0
MAX_SPECTATORS = 32
_OTHER_FILES = 200


@dataclass
class Local:
    """A seat that this process runs."""

    ticket: Ticket
    door: Door
    bot: str | None
    journal: Journal | None = None
    random: Callable[[int], bytes] = os.urandom
    orders: dict[str, bool] = field(default_factory=dict)
    """The standing orders as the player left them."""


class Session:
    def __init__(self, seat: Seat, nursery: trio.Nursery, profile: Profile, door: Door) -> None:
        self.book = Book()
        self.beacon = Beacon(door.binding, door.port, self._report_no_discovery)
        self._seat = seat
        self._nursery = nursery
        self._profile = profile
        self._door = door
        self._locals: Sequence[Local] = ()
        self._drivers: list[Driver] = []
        self._spectators = trio.CapacityLimiter(MAX_SPECTATORS)
        door.welcomes["watch"] = self._welcome_spectator
        seat._take_stream = lambda stream: nursery.start_soon(door.serve, stream)
        nursery.start_soon(self.beacon.run)

    async def play_new(self, seats: Sequence[Local]) -> None:
        """Play a game that has just been founded. The first seat is the front end's own."""
        folder = GameFolder.create(self._profile.home, seats[0].ticket)
        with folder.locked():
            for local in reversed(seats):
                local.journal = folder.open_journal(None if local is seats[0] else local.ticket.seat)
                local.journal.append([local.ticket.record()])
            await self.play(seats, folder)

    async def play(
        self, seats: Sequence[Local], folder: GameFolder | None, audience: Audience = "seat"
    ) -> None:
        self._locals = seats
        # Each local seat has a socket for every other seat, and two while both sides dial.
        allow_open_files(_OTHER_FILES + 2 * len(seats) * len(seats[0].ticket.charter.places))
        own = await self._prepare(seats[0], audience, self._show)
        self._drivers = [
            own,
            *[await self._prepare(local, "nobody", lambda event: None) for local in seats[1:]],
        ]
        if audience == "seat":
            self._seat._driver = own
        if folder is not None:
            self.book.on_change = self._seat._on_order = partial(self._take_notes, folder)
            self._take_notes(folder)
        charter = own.peer.charter
        count = len(charter.places)
        table = charter.table.hex()[:16]
        self.beacon.announce(
            game=charter.game.id,
            host=charter.names[0],
            seats=count,
            taken=count,
            table=table,
            seat=own.peer.seat,
        )
        self._nursery.start_soon(self._search_for_the_missing, own, table)
        try:
            async with open_nursery() as drivers:
                for driver in self._drivers:
                    driver.mesh.start(self._nursery, [local.ticket.seat for local in seats])
                    drivers.start_soon(driver.run)
        finally:
            self.book.on_change = self._seat._on_order = lambda: None
            if self._seat.transcript is None:
                with suppress(StorageError):
                    self._save_transcript()
            elif folder is not None:
                folder.finished = True

    async def _prepare(self, local: Local, audience: Audience, show: Callable[[Event], None]) -> Driver:
        earlier = () if local.journal is None else local.journal.earlier[1:]
        bot = None if local.bot is None else find_bot(local.ticket.charter.game, local.bot)
        make = partial(Peer, local.ticket, local.random, journal=earlier, bot=bot, audience=audience)
        peer = await trio.to_thread.run_sync(make, trio.current_time())
        peer.orders = {name: local.orders.get(name, on) for name, on in peer.orders.items()}
        connect = self._profile.connect if local.door is self._door else None
        mesh = Mesh(local.ticket, local.door, self.book, lambda: peer.members, connect)
        return Driver(peer, mesh, local.journal, show)

    def _show(self, event: Event) -> None:
        if isinstance(event, End):
            self._save_transcript()
            event = replace(event, transcript=self._seat.transcript)
            for bot in self._drivers[1:] if event.status != "finished" else ():
                # Resigning shrinks the voters. Vanishing with the host could cost the table its majority.
                with suppress(AnswerError):
                    bot.peer.resign()
                    bot.wake()
        self._seat._show(event)

    def _save_transcript(self) -> None:
        peer, profile = self._drivers[0].peer, self._profile
        seat = None if self._seat._driver is None else peer.seat
        self._seat.transcript = profile.home.save_transcript(
            peer.charter, seat, peer.transcript(), profile.out
        )

    def _take_notes(self, folder: GameFolder) -> None:
        invite, out = self._door.invite, self._profile.out
        notes = Notes(
            code=None if invite is None else invite.code,
            out=None if out is None else str(out),
            bind=self._door.binding.host,
            ports={local.ticket.seat: local.door.port for local in self._locals},
            addresses=self.book.addresses,
            orders=self._drivers[0].peer.orders,
        )
        folder.write_notes(notes)

    def _report_no_discovery(self, error: TableError) -> None:
        text = "This peer cannot be announced on the LAN, so others must reach it by address."
        self._seat._show(Notice(error.code, text))

    async def _search_for_the_missing(self, own: Driver, table: str) -> None:
        """Two peers that have both moved can find each other only by name."""
        while not self._door.binding.loopback:
            await trio.sleep(SEARCH_AGAIN_SECONDS)
            missing = {*own.peer.members} - {own.peer.seat, *own.mesh.links}
            with suppress(TableError):
                for seen in await search(self._door.binding, 2.0) if missing else ():
                    if seen.table == table and seen.number("seat") in missing:
                        self.book.learn(seen.number("seat"), seen.addresses)

    async def _welcome_spectator(self, tunnel: Tunnel, request: tuple[Any, ...]) -> Visit:
        return partial(self._attend_spectator, tunnel)

    async def _attend_spectator(self, tunnel: Tunnel) -> None:
        link = tunnel.link
        if not self._spectators.available_tokens:
            await link.send(refusal("table-full", f"That player already has {MAX_SPECTATORS} spectators."))
            return
        async with self._spectators, link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
            link.frame_limit = MAX_STRANGER_FRAME_BYTES
            await self._door.playing.wait()
            ticket = self._locals[0].ticket
            addresses = self.book.to_wire(
                len(ticket.charter.places), [each.ticket.seat for each in self._locals]
            )
            link.post(say("table", ticket.charter.raw, ticket.certificate, addresses))
            await self._drivers[0].mesh.carry_spectator(link)
