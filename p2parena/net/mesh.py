"""Keeps a link to every other seat. Either side dials, so one blocked direction does no harm."""

import random
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import trio

from p2parena.errors import ArenaError, ProtocolError
from p2parena.net.book import Book
from p2parena.net.dialler import Connect, Dialler
from p2parena.net.door import Door, Visit
from p2parena.net.handshake import HANDSHAKE_SECONDS, Tunnel, greet_listener
from p2parena.net.link import Link, LinkLostError
from p2parena.net.talk import hear, say
from p2parena.peer.presence import beat_seconds, silence_seconds
from p2parena.peer.records import Ticket

MIN_SILENCE_SECONDS = 3.0
FIRST_REDIAL_SECONDS = 0.1
MAX_REDIAL_SECONDS = 5.0
# The lower seat dials first. If both get through within this time, both keep the lower seat's link.
HEAD_START_SECONDS = 1.0
_INBOX_BATCHES = 64


class Delivery(NamedTuple):
    """Frames from a link. It makes an empty delivery when it opens."""

    number: int
    link: Link
    frames: list[bytes]


class Mesh:
    def __init__(
        self,
        ticket: Ticket,
        door: Door,
        book: Book,
        members: Callable[[], tuple[int, ...]],
        connect: Connect | None,
    ) -> None:
        self._ticket = ticket
        self._seat = ticket.seat
        self._door = door
        self._book = book
        self._dialler = Dialler(door.binding, book, connect)
        self._members = members
        self._beat = beat_seconds(ticket.charter)
        self._silence = max(MIN_SILENCE_SECONDS, silence_seconds(ticket.charter))
        self._head_start = max(HEAD_START_SECONDS, self._beat / 2)
        self._spectator_numbers = count(len(ticket.charter.places))
        self._preferred_since: dict[int, float] = {}
        self._lost: dict[int, trio.Event] = {}
        self._reading: dict[Link, trio.CancelScope] = {}
        self._closing = False
        self.links: dict[int, Link] = {}
        self.on_fault: Callable[[int, ProtocolError], None] = lambda number, error: None
        self._outbox, self.inbox = trio.open_memory_channel[Delivery | None](_INBOX_BATCHES)

    def start(self, nursery: trio.Nursery, local: Collection[int]) -> None:
        """Between two `local` seats, which share a process, no firewall stands. So only the lower dials."""
        self._door.welcomes["seat"] = self._welcome_seat
        self._door.playing.set()
        for seat in self._members():
            if seat > self._seat or seat not in local:
                nursery.start_soon(self._keep_dialling, seat)

    def wake(self) -> None:
        """End a wait for the inbox. If that is full, nobody is waiting."""
        with suppress(trio.WouldBlock):
            self._outbox.send_nowait(None)

    async def close(self) -> None:
        """Send what is queued, and part from everyone."""
        self._closing = True
        lost = [self._lost[number] for number in self.links]
        for scope in self._reading.values():
            scope.cancel()
        for event in lost:
            await event.wait()

    async def carry_spectator(self, link: Link) -> None:
        """The link must be running."""
        number = next(self._spectator_numbers)
        with self._registered(number, link):
            await self._read(number, link)

    def _introduce(self, tunnel: Tunnel, seat: int) -> bytes:
        charter = self._ticket.charter
        proof = tunnel.prove(charter.table, self._ticket.key, charter.places[seat].key)
        return say("seat", charter.table, self._seat, proof, self._door.port, self._door.addresses())

    def _recognise(self, tunnel: Tunnel, message: tuple[Any, ...]) -> int:
        charter = self._ticket.charter
        _, table, seat, proof, port, addresses = message
        if table != charter.table or seat == self._seat or seat >= len(charter.places):
            raise ProtocolError("the other end is not a seat at this table", "wrong-table")
        tunnel.check(table, self._ticket.key.public, charter.places[seat].key, proof)
        self._book.learn_from_peer(seat, tunnel.link.remote_host, port, addresses)
        return int(seat)

    async def _welcome_seat(self, tunnel: Tunnel, request: tuple[Any, ...]) -> Visit:
        seat = self._recognise(tunnel, request)
        await tunnel.link.send(self._introduce(tunnel, seat))
        return partial(self._carry, seat, tunnel)

    async def _keep_dialling(self, seat: int) -> None:
        head_start = self._head_start if seat < self._seat else 0.0
        pause = 0.0
        while True:
            await trio.sleep(head_start + pause * random.uniform(0.5, 1))
            if self._closing or seat not in self._members():
                return
            began = trio.current_time()
            if seat in self.links:
                await self._lost[seat].wait()
            else:
                with suppress(ArenaError, LinkLostError):
                    await self._dial(seat)
            lasted = trio.current_time() - began > 2 * HANDSHAKE_SECONDS
            pause = (
                0.0 if lasted else min(2 * pause + FIRST_REDIAL_SECONDS, MAX_REDIAL_SECONDS, 2 * self._beat)
            )

    async def _dial(self, seat: int) -> None:
        stream = await self._dialler.reach(seat)
        try:
            with trio.move_on_after(HANDSHAKE_SECONDS) as waiting:
                tunnel = await greet_listener(stream)
                await tunnel.link.send(self._introduce(tunnel, seat))
                answered = self._recognise(tunnel, await hear(tunnel.link, "seat"))
            if not waiting.cancelled_caught and answered == seat:
                self._dialler.reached(seat)
                await self._carry(seat, tunnel)
        finally:
            await trio.aclose_forcefully(stream)

    async def _carry(self, seat: int, tunnel: Tunnel) -> None:
        now, preferred = trio.current_time(), tunnel.dialled == (self._seat < seat)
        contested = seat in self.links and now - self._preferred_since.get(seat, -1e9) < self._head_start
        if self._closing or (contested and not preferred):
            return
        if preferred:
            self._preferred_since[seat] = now
        with self._registered(seat, tunnel.link):
            async with tunnel.link.running(self._beat * 1.5, self._silence):
                await self._read(seat, tunnel.link)
            await tunnel.link.part()

    @contextmanager
    def _registered(self, number: int, link: Link) -> Iterator[None]:
        if number in self.links:
            # A seat that returns may find its old link still half open here.
            self.links[number].drop()
        self.links[number] = link
        self._lost[number] = lost = trio.Event()
        try:
            yield
        finally:
            lost.set()
            if self.links.get(number) is link:
                del self.links[number], self._lost[number]
                self.wake()

    async def _deliver(self, delivery: Delivery) -> None:
        try:
            # Unlike `send`, this spends no turn of the event loop.
            self._outbox.send_nowait(delivery)
        except trio.WouldBlock:
            await self._outbox.send(delivery)

    async def _read(self, number: int, link: Link) -> None:
        frames: list[bytes] = []
        try:
            with self._reading.setdefault(link, trio.CancelScope()):
                while not self._closing:
                    await self._deliver(Delivery(number, link, frames))
                    frames = await link.receive_all()
        except ProtocolError as error:
            self.on_fault(number, error)
        finally:
            del self._reading[link]
