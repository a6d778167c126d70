"""Keeps a link to every other seat. Either side dials, so one blocked direction does no harm."""

import random
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import inf
from typing import TypeAlias

import trio

from p2parena.errors import ArenaError, ProtocolError
from p2parena.net.links.address_book import AddressBook, SeatAddresses
from p2parena.net.links.dialler import Connect, Dialler
from p2parena.net.links.handshake import HANDSHAKE_SECONDS, Tunnel, greet_listener
from p2parena.net.links.listener import Visit
from p2parena.net.links.messages import SeatHello
from p2parena.net.transport.link import MAX_STRANGER_FRAME_BYTES, Link, LinkLostError
from p2parena.net.transport.tcp import Port
from p2parena.peer.presence import beat_seconds, silence_seconds
from p2parena.peer.records import Ticket
from p2parena.wire.limits import MAX_MESSAGE_BYTES

MIN_SILENCE_SECONDS = 3.0
FIRST_REDIAL_SECONDS = 0.1
MAX_REDIAL_SECONDS = 5.0
# The lower seat dials first. If both get through within this time, both keep the lower seat's link.
HEAD_START_SECONDS = 1.0
_INBOX_BATCHES = 64


@dataclass(frozen=True, slots=True)
class Opened:
    """There is a new link with this number: a seat's own number, or a higher one for a spectator."""

    number: int
    link: Link


@dataclass(frozen=True, slots=True)
class Received:
    number: int
    link: Link
    frames: list[bytes]


@dataclass(frozen=True, slots=True)
class Faulted:
    """A link is being closed, because it brought a frame that no honest peer sends."""

    number: int
    error: ProtocolError


Delivery: TypeAlias = Opened | Received | Faulted


class Mesh:
    """One seat's links during a game: to each other member, and to its own spectators.

    It dials, redials and reads, and puts all that comes into `inbox` for the driver. It does not look inside
    the frames. `members` says which seats are still worth dialling, and `local` has those in this process,
    which need no link.
    """

    def __init__(
        self,
        ticket: Ticket,
        port: Port,
        addresses: AddressBook,
        members: Callable[[], tuple[int, ...]],
        local: Collection[int],
        connect: Connect | None,
    ) -> None:
        self.ticket = ticket
        self.links: dict[int, Link] = {}
        self._to_inbox, self.inbox = trio.open_memory_channel[Delivery | None](_INBOX_BATCHES)
        self._charter = charter = ticket.charter
        self._seat = ticket.seat
        self._port = port
        self._addresses = addresses
        self._members = members
        self._local = local
        self._dialler = Dialler(port.binding, addresses, connect)
        self._beat = beat_seconds(charter)
        self._silence = max(MIN_SILENCE_SECONDS, silence_seconds(charter))
        self._head_start = max(HEAD_START_SECONDS, self._beat / 2)
        self._spectator_numbers = count(len(charter.places))
        self._preferred_since: dict[int, float] = {}
        self._lost: dict[int, trio.Event] = {}
        self._readers: set[trio.CancelScope] = set()
        self._closing = False

    def start_dialling(self, nursery: trio.Nursery) -> None:
        for seat in self._members():
            if seat not in self._local:
                nursery.start_soon(self._keep_dialling, seat)

    def shared_addresses(self) -> tuple[SeatAddresses, ...]:
        return self._addresses.shared(len(self._charter.places), self._local)

    def wake(self) -> None:
        """End a wait for the inbox, by putting None in it. If it is full, nobody is waiting."""
        with suppress(trio.WouldBlock):
            self._to_inbox.send_nowait(None)

    def drop_links(self) -> None:
        """But for spectators. A seat that dials again is still answered."""
        for number, link in self.links.items():
            if number < len(self._charter.places):
                link.drop()

    async def close(self) -> None:
        """Send what is queued, and part from everyone."""
        self._closing = True
        lost = [self._lost[number] for number in self.links]
        for reader in self._readers:
            reader.cancel()
        for event in lost:
            await event.wait()

    async def welcome_seat(self, tunnel: Tunnel, hello: SeatHello) -> Visit:
        """Answer a seat that has dialled this one. Raises `ProtocolError` if it is no seat of this table."""
        self._recognise(tunnel, hello)
        await tunnel.send(self._hello(tunnel, hello.seat))
        return partial(self._carry, hello.seat, tunnel)

    async def carry_spectator(self, link: Link) -> None:
        """The link must be running."""
        number = next(self._spectator_numbers)
        with self._registered(number, link):
            await self._read(number, link, MAX_STRANGER_FRAME_BYTES)

    def _hello(self, tunnel: Tunnel, seat: int) -> SeatHello:
        table = self._charter.table
        proof = tunnel.prove(table, self.ticket.key, self._charter.places[seat].key)
        return SeatHello(table, self._seat, proof, self._port.number, self._port.addresses())

    def _recognise(self, tunnel: Tunnel, hello: SeatHello) -> None:
        charter = self._charter
        if hello.table != charter.table or hello.seat == self._seat or hello.seat >= len(charter.places):
            raise ProtocolError("the other end is not a seat at this table", "wrong-table")
        tunnel.check(charter.table, self.ticket.key.public, charter.places[hello.seat].key, hello.proof)
        self._addresses.learn_from_seat(hello.seat, tunnel.link.remote_host, hello.port, hello.addresses)

    async def _keep_dialling(self, seat: int) -> None:
        head_start = self._head_start if seat < self._seat else 0.0
        longest_pause = min(MAX_REDIAL_SECONDS, 2 * self._beat)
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
            # A link that outlasted any attempt did work, so it is made again at once.
            did_work = trio.current_time() - began > 2 * HANDSHAKE_SECONDS
            pause = 0.0 if did_work else min(2 * pause + FIRST_REDIAL_SECONDS, longest_pause)

    async def _dial(self, seat: int) -> None:
        stream = await self._dialler.reach(seat)
        try:
            with trio.move_on_after(HANDSHAKE_SECONDS) as waiting:
                tunnel = await greet_listener(stream, self._charter.protocol)
                await tunnel.send(self._hello(tunnel, seat))
                answer = await tunnel.expect(SeatHello)
                self._recognise(tunnel, answer)
            if not waiting.cancelled_caught and answer.seat == seat:
                self._dialler.reached(seat)
                await self._carry(seat, tunnel)
        finally:
            await trio.aclose_forcefully(stream)

    async def _carry(self, seat: int, tunnel: Tunnel) -> None:
        now = trio.current_time()
        # Of two links that cross, both ends keep the one that the lower seat dialled.
        preferred = tunnel.dialled == (self._seat < seat)
        just_preferred = seat in self.links and now - self._preferred_since.get(seat, -inf) < self._head_start
        if self._closing or (just_preferred and not preferred):
            return
        if preferred:
            self._preferred_since[seat] = now
        with self._registered(seat, tunnel.link):
            async with tunnel.link.running(self._beat * 1.5, self._silence):
                await self._read(seat, tunnel.link, MAX_MESSAGE_BYTES)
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

    async def _read(self, number: int, link: Link, limit: int) -> None:
        """Returns when the mesh closes, or at a frame of more than `limit` bytes."""
        if self._closing:
            return
        with trio.CancelScope() as reader:
            self._readers.add(reader)
            try:
                await self._deliver(Opened(number, link))
                while not self._closing:
                    await self._deliver(Received(number, link, await link.receive_all(limit)))
            except ProtocolError as error:
                await self._deliver(Faulted(number, error))
            finally:
                self._readers.remove(reader)

    async def _deliver(self, delivery: Delivery) -> None:
        try:
            # Unlike `send`, this spends no turn of the event loop.
            self._to_inbox.send_nowait(delivery)
        except trio.WouldBlock:
            await self._to_inbox.send(delivery)
