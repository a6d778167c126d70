"""The host's side of the lobby. It gathers the players and their signatures, and then has no more say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import trio

from p2parena.errors import ArenaError, ProtocolError, TableError
from p2parena.log.charter import Charter, Place, check_place
from p2parena.log.messages import Ack, Notary
from p2parena.log.steps import Certificate
from p2parena.net.beacon import Beacon
from p2parena.net.book import Book
from p2parena.net.door import Door, Visit
from p2parena.net.handshake import HANDSHAKE_SECONDS, NO_TABLE, Tunnel
from p2parena.net.invite import Invite, new_code
from p2parena.net.link import MAX_STRANGER_FRAME_BYTES, LinkLostError
from p2parena.net.profile import free_name
from p2parena.net.talk import LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS, hear, refusal, say
from p2parena.peer.events import Event, Lobby, Notice
from p2parena.peer.founding import Founder, roster
from p2parena.peer.records import Ticket
from p2parena.wire.codec import flatten
from p2parena.wire.limits import MAX_DECK_BYTES

MAX_SIT_BYTES = MAX_DECK_BYTES + MAX_STRANGER_FRAME_BYTES


@dataclass(eq=False)
class _Guest:
    tunnel: Tunnel
    place: Place
    port: int
    addresses: Any
    agreed: tuple[bytes, bytes] = (b"", b"")
    """The table that it last signed, and the signature."""
    dismissed: trio.CancelScope = field(default_factory=trio.CancelScope)


class HostLobby:
    def __init__(
        self,
        terms: Charter,
        seats: int,
        locals_: Sequence[tuple[Founder, Door]],
        beacon: Beacon,
        show: Callable[[Event], None],
    ) -> None:
        """The first of `locals_` is the host, and the rest are its bots, who take the last seats."""
        self._terms = terms
        self._seats = seats
        self._locals = locals_
        self._host, self._door = locals_[0]
        self._beacon = beacon
        self._show = show
        self._guests: list[_Guest] = []
        self._changed = trio.Event()
        self._door.welcomes["join"] = self._welcome
        self._door.on_dead_code = self._replace_dead_code
        self._issue_code()
        self._publish()

    async def gather(self, book: Book) -> list[Ticket]:
        """Returns the local players' tickets when every seat has signed."""
        while True:
            while len(self._places()) < self._seats:
                await self._next_change()
            charter, guests = replace(self._terms, places=self._places()), list(self._guests)
            if await self._collect_signatures(charter, guests):
                break
        del self._door.welcomes["join"]
        self._door.on_dead_code = lambda: None
        host, *bots = (founder.agree(charter) for founder, _ in self._locals)
        certificate = Certificate(0, 0, charter.table, (host, *(guest.agreed[1] for guest in guests), *bots))
        tickets = [founder.ticket(charter, certificate) for founder, _ in self._locals]
        for ticket, (_, door) in zip(tickets, self._locals, strict=True):
            book.learn(ticket.seat, door.addresses())
        for seat, guest in enumerate(guests, start=1):
            book.learn_from_peer(seat, guest.tunnel.link.remote_host, guest.port, guest.addresses)
        addresses = book.to_wire(self._seats, [ticket.seat for ticket in tickets])
        for guest in guests:
            guest.tunnel.link.post(say("start", certificate, addresses, self._code))
            guest.dismissed.cancel()
        return tickets

    async def _collect_signatures(self, charter: Charter, guests: list[_Guest]) -> bool:
        for guest in guests:
            guest.tunnel.link.post(say("charter", charter.raw))
        with trio.move_on_after(HANDSHAKE_SECONDS):
            while self._guests == guests and any(guest.agreed[0] != charter.table for guest in guests):
                await self._next_change()
        if self._guests != guests:
            return False
        for seat, guest in enumerate(guests, start=1):
            try:
                Notary(charter).join(Ack, (seat, 0, 0, charter.table), guest.agreed[1].ljust(64, b"\0"))
            except ProtocolError:
                guest.tunnel.link.post(refusal("bad-signature", "This seat did not sign step 0 in time."))
                self._unseat(guest)
        return self._guests == guests

    async def _next_change(self) -> None:
        self._changed = trio.Event()
        await self._changed.wait()

    def _places(self) -> tuple[Place, ...]:
        host, *bots = (founder.place for founder, _ in self._locals)
        return (host, *(guest.place for guest in self._guests), *bots)

    def _issue_code(self) -> None:
        self._code = new_code()
        self._door.invite = Invite(self._code)
        self._show(Lobby(self._code, tuple(map(str, self._door.addresses()))))

    def _replace_dead_code(self) -> None:
        self._show(Notice("new-code", "Too many wrong invite codes were tried, so the table has a new one."))
        self._issue_code()

    def _publish(self) -> None:
        game, places = self._terms.game, self._places()
        self._show(roster(replace(self._terms, places=places), self._seats))
        self._beacon.announce(game=game.id, host=places[0].name, seats=self._seats, taken=len(places))
        for guest in self._guests:
            guest.tunnel.link.post(say("roster", [place.to_wire() for place in places]))
        self._changed.set()

    def _unseat(self, guest: _Guest) -> None:
        guest.dismissed.cancel()
        if guest in self._guests and "join" in self._door.welcomes:
            self._guests.remove(guest)
            self._publish()

    async def _welcome(self, tunnel: Tunnel, request: tuple[Any, ...]) -> Visit:
        terms, link = self._terms, tunnel.link
        rules = (terms.game.id, terms.game.version, flatten(terms.ruleset))
        link.frame_limit = MAX_SIT_BYTES
        timers = (terms.grace_ms, terms.turn_limit_ms)
        await link.send(say("terms", *rules, *timers, self._seats, self._host.key.public))
        # Two players who share a home folder share a key, so the second may try again with a fresh one.
        for _ in range(2):
            try:
                _, fields, proof, port, addresses = await hear(link, "sit")
            except TableError as error:
                self._show(Notice(error.code, f"A player could not join, and was told: {error}"))
                raise
            place = Place.from_wire(fields)
            tunnel.check(NO_TABLE, self._host.key.public, place.key, proof)
            if all(place.key != other.key for other in self._places()):
                return partial(self._attend, _Guest(tunnel, place, port, addresses))
            await link.send(refusal("key-taken", "A player with that key is already at the table."))
        raise LinkLostError

    def _seat(self, guest: _Guest) -> None:
        places = self._places()
        if len(places) >= self._seats:
            raise TableError(f"The table is full: all {self._seats} seats are taken.", "table-full")
        if guest.place.bot or any(guest.place.key == other.key for other in places):
            raise TableError("That key cannot take a seat.", "key-taken")
        check_place(self._terms.game, self._terms.ruleset, guest.place)
        guest.place = guest.place._replace(name=free_name(guest.place.name, [other.name for other in places]))
        self._guests.append(guest)
        self._publish()

    async def _attend(self, guest: _Guest) -> None:
        link = guest.tunnel.link
        try:
            async with link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
                try:
                    self._seat(guest)
                    with guest.dismissed:
                        while True:
                            guest.agreed = (await hear(link, "agree"))[1:]
                            self._changed.set()
                except ArenaError as error:
                    link.post(refusal(error.code, str(error)))
        finally:
            self._unseat(guest)
        await link.part()
