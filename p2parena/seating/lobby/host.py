"""The host's side of the lobby."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import trio

from p2parena.errors import ArenaError, ProtocolError, TableError
from p2parena.log.charter import Charter, Place, check_place
from p2parena.log.messages import Ack, SignedMessages
from p2parena.log.steps import Certificate
from p2parena.net.discovery.beacon import Beacon
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import HANDSHAKE_SECONDS, NO_TABLE, Tunnel
from p2parena.net.links.invite import Invite, new_code
from p2parena.net.links.listener import Visit
from p2parena.net.links.messages import Refusal
from p2parena.net.transport.link import MAX_STRANGER_FRAME_BYTES
from p2parena.net.transport.tcp import Port
from p2parena.peer.events import Event, Lobby, Notice
from p2parena.peer.founding import Founder, roster
from p2parena.peer.names import free_name
from p2parena.peer.records import Ticket
from p2parena.seating.lobby.messages import (
    LOBBY_BEAT_SECONDS,
    LOBBY_SILENCE_SECONDS,
    Agree,
    Begin,
    Draft,
    Seated,
    Sit,
    Terms,
)
from p2parena.wire.limits import MAX_DECK_BYTES, MAX_MESSAGE_BYTES

MAX_SIT_BYTES = MAX_DECK_BYTES + MAX_STRANGER_FRAME_BYTES
# Two players who share a home folder share a key, so the second may try again with a fresh one.
_TRIES_TO_SIT = 2


@dataclass(eq=False)
class _Guest:
    tunnel: Tunnel
    request: Sit
    place: Place
    """As it was asked for, but with a name that nobody else has."""
    agreed: Agree | None = None
    listening: trio.CancelScope = field(default_factory=trio.CancelScope)

    def has_agreed_to(self, charter: Charter) -> bool:
        return self.agreed is not None and self.agreed.table == charter.table


class HostLobby:
    """Gathers the players and their signatures of step 0. After that the host has no more say than a guest.

    `founders` and `ports` are those of the host and then of its bots. The host takes seat 0, the guests
    follow in the order in which they came, and the bots take the last seats.
    """

    def __init__(
        self,
        terms: Charter,
        seats: int,
        founders: Sequence[Founder],
        ports: Sequence[Port],
        beacon: Beacon,
        show: Callable[[Event], None],
    ) -> None:
        self.is_open = True
        """Until every seat has signed."""
        self._terms = terms
        self._seats = seats
        self._founders = founders
        self._host_key = founders[0].key.public
        self._ports = ports
        self._beacon = beacon
        self._show = show
        self._guests: list[_Guest] = []
        self._changed = trio.Event()
        self.invite = self._new_invite()
        self._publish()

    async def gather(self, addresses: AddressBook) -> list[Ticket]:
        """Returns the founders' tickets when every seat has signed, and notes where each seat listens."""
        while True:
            while len(self._places()) < self._seats:
                await self._next_change()
            charter = replace(self._terms, places=self._places())
            signatures = await self._collect_signatures(charter)
            if signatures is not None:
                break
        self.is_open = False
        host, *bots = (founder.agree(charter) for founder in self._founders)
        certificate = Certificate(0, 0, charter.table, (host, *signatures, *bots))
        tickets = [founder.ticket(charter, certificate) for founder in self._founders]

        for ticket, port in zip(tickets, self._ports, strict=True):
            addresses.learn(ticket.seat, port.addresses())
        for seat, guest in enumerate(self._guests, start=1):
            seen_at = guest.tunnel.link.remote_host
            addresses.learn_from_seat(seat, seen_at, guest.request.port, guest.request.addresses)
        shared = addresses.shared(self._seats, [ticket.seat for ticket in tickets])
        for guest in self._guests:
            guest.tunnel.post(Begin(certificate, shared, self.invite.code))
            guest.listening.cancel()
        return tickets

    def replace_dead_code(self) -> None:
        if self.is_open and self.invite.dead:
            text = "Too many wrong invite codes were tried, so the table has a new one."
            self._show(Notice("new-code", text))
            self.invite = self._new_invite()

    async def welcome(self, tunnel: Tunnel) -> Visit | None:
        """Tell a newcomer the terms, and hear whether they sit down."""
        terms = self._terms
        await tunnel.send(
            Terms(
                game=terms.game.id,
                rules_version=terms.game.version,
                ruleset=terms.ruleset,
                grace_ms=terms.grace_ms,
                turn_limit_ms=terms.turn_limit_ms,
                seats=self._seats,
                host_key=self._host_key,
            )
        )
        for _ in range(_TRIES_TO_SIT):
            try:
                request = await tunnel.expect(Sit, limit=MAX_SIT_BYTES)
            except TableError as error:
                self._show(Notice(error.code, f"A player could not join, and was told: {error}"))
                raise
            tunnel.check(NO_TABLE, self._host_key, request.place.key, request.proof)
            if not self._is_taken(request.place.key):
                return partial(self._attend, tunnel, request)
            await tunnel.send(Refusal("key-taken", "A player with that key is already at the table."))
        return None

    async def _attend(self, tunnel: Tunnel, request: Sit) -> None:
        async with tunnel.link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
            try:
                await self._listen_to(self._seat(tunnel, request))
            except ArenaError as error:
                tunnel.post(Refusal(error.code, str(error)))
        await tunnel.link.part()

    async def _listen_to(self, guest: _Guest) -> None:
        try:
            with guest.listening:
                while True:
                    guest.agreed = await guest.tunnel.expect(Agree, limit=MAX_MESSAGE_BYTES)
                    self._changed.set()
        finally:
            self._unseat(guest)

    def _seat(self, tunnel: Tunnel, request: Sit) -> _Guest:
        place, others = request.place, self._places()
        if len(others) >= self._seats:
            raise TableError(f"The table is full: all {self._seats} seats are taken.", "table-full")
        if place.bot or self._is_taken(place.key):
            raise TableError("That key cannot take a seat.", "key-taken")
        check_place(self._terms.game, self._terms.ruleset, place)
        name = free_name(place.name, [other.name for other in others])
        guest = _Guest(tunnel, request, place._replace(name=name))
        self._guests.append(guest)
        self._publish()
        return guest

    def _unseat(self, guest: _Guest) -> None:
        guest.listening.cancel()
        if self.is_open and guest in self._guests:
            self._guests.remove(guest)
            self._publish()

    async def _collect_signatures(self, charter: Charter) -> list[bytes] | None:
        """The guests' signatures in seat order, or None if the table is no longer the one in `charter`."""
        guests = list(self._guests)
        for guest in guests:
            guest.tunnel.post(Draft(charter.raw))
        with trio.move_on_after(HANDSHAKE_SECONDS):
            while self._guests == guests and not all(guest.has_agreed_to(charter) for guest in guests):
                await self._next_change()
        if self._guests != guests:
            return None
        signatures = []
        for seat, guest in enumerate(guests, start=1):
            if guest.agreed is not None and _is_ack_of(charter, seat, guest.agreed.signature):
                signatures.append(guest.agreed.signature)
            else:
                guest.tunnel.post(Refusal("bad-signature", "This seat did not sign step 0 in time."))
                self._unseat(guest)
        return signatures if self._guests == guests else None

    async def _next_change(self) -> None:
        self._changed = trio.Event()
        await self._changed.wait()

    def _places(self) -> tuple[Place, ...]:
        host, *bots = (founder.place for founder in self._founders)
        return (host, *(guest.place for guest in self._guests), *bots)

    def _is_taken(self, key: bytes) -> bool:
        return any(place.key == key for place in self._places())

    def _new_invite(self) -> Invite:
        invite = Invite(new_code())
        self._show(Lobby(invite.code, tuple(map(str, self._ports[0].addresses()))))
        return invite

    def _publish(self) -> None:
        table = replace(self._terms, places=self._places())
        self._show(roster(table, self._seats))
        self._beacon.announce_lobby(table, self._seats)
        for guest in self._guests:
            guest.tunnel.post(Seated(table.places))
        self._changed.set()


def _is_ack_of(charter: Charter, seat: int, signature: bytes) -> bool:
    try:
        SignedMessages(charter).rebuild(Ack, (seat, 0, 0, charter.table), signature)
    except ProtocolError:
        return False
    return True
