"""A player's whole stay: a lobby, its game, and in a room every later lobby and game."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import trio

from p2parena.errors import ArenaError
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import Tunnel
from p2parena.net.links.mesh import Mesh
from p2parena.peer.records import Ticket
from p2parena.seating.lobby.guest import GuestLobby
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.lobby.messages import Terms
from p2parena.seating.local_seat import LocalSeat
from p2parena.seating.person import Person
from p2parena.seating.saving import HeldFolder
from p2parena.seating.session import Session
from p2parena.seating.station import Station
from p2parena.storage.acquaintances import remember_players
from p2parena.storage.saved import GameFolder

MAX_EARLIER_TABLES = 3
"""How many finished tables a room still answers for, in case a sleeper comes back to one."""


class Begun(NamedTuple):
    """A table whose seats are saved, and can be played."""

    seats: Sequence[LocalSeat]
    addresses: AddressBook
    held: HeldFolder | None
    tell_guests: Callable[[Mesh], None] = lambda mesh: None


class Room:
    """Knows which lobby or table the player is at now, and takes them from the one to the other."""

    def __init__(self, nursery: trio.Nursery, person: Person, protocol: int) -> None:
        self.person = person
        self.station = Station(nursery, person, protocol)
        self.session: Session | None = None
        """That of the latest table."""
        self._earlier: deque[Session] = deque()

    @property
    def lobby(self) -> HostLobby | GuestLobby | None:
        return self.station.reception.lobby

    @property
    def table(self) -> bytes | None:
        """The id of the table that the player is at, or has signed."""
        if isinstance(self.lobby, GuestLobby):
            return self.lobby.signed_table
        return None if self.lobby is not None or self.session is None else self.session.charter.table

    def enter(self, lobby: HostLobby | GuestLobby | None) -> None:
        self.station.reception.lobby = lobby

    async def host(self, lobby: HostLobby) -> Begun:
        tickets, addresses = await lobby.gather()
        try:
            begun = await self.save(tickets, addresses)
        except ArenaError:
            await lobby.call_off()
            raise

        def tell_guests(mesh: Mesh) -> None:
            lobby.begin(tickets[0].certificate, mesh.shared_addresses())

        return begun._replace(tell_guests=tell_guests)

    async def attend(
        self, lobby: GuestLobby, first: tuple[Tunnel, Terms] | None, seated: Callable[[], None]
    ) -> Begun:
        self.enter(lobby)
        pledge = await lobby.attend(first, seated)
        return self._new_game([pledge.ticket], pledge.addresses, pledge.held)

    async def save(self, tickets: Sequence[Ticket], addresses: AddressBook) -> Begun:
        """The first ticket is the player's own, and the rest are its bots'."""
        person = self.person
        home = person.profile.home
        notes = person.notes(self.station.code, {tickets[0].seat: person.port.number}, addresses)
        held = HeldFolder(GameFolder.of(home, tickets[0]))
        try:
            await held.save(home, tickets, notes, person.show)
        except BaseException:
            held.release()
            raise
        return self._new_game(tickets, addresses, held)

    def begin(self, begun: Begun) -> Session:
        """The caller must run the session."""
        if self.session is not None:
            self.session.retire()
            self._earlier.append(self.session)
        if len(self._earlier) > MAX_EARLIER_TABLES:
            self._earlier.popleft().close()
        self.session = Session(self.person, self.station, begun.seats, begun.addresses, begun.held)
        self.person.go_on_after(self.session.charter)
        return self.session

    def _new_game(self, tickets: Sequence[Ticket], addresses: AddressBook, held: HeldFolder) -> Begun:
        own, *bots = tickets
        remember_players(self.person.profile.home, own.charter, own.seat)
        try:
            seats = [LocalSeat(own, self.person.bot, held.folder.open_journal())]
            seats += [
                LocalSeat(bot, self.person.opponents, held.folder.open_journal(bot.seat)) for bot in bots
            ]
        except ArenaError:
            held.release()
            raise
        return Begun(seats, addresses, held)
