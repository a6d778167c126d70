"""Into a lobby with its invite code."""

from collections.abc import Callable

import trio

from p2parena.errors import TableError
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import Tunnel
from p2parena.peer.events import Notice
from p2parena.seating.lobby.first_version import FirstVersionGuest
from p2parena.seating.lobby.guest import GuestLobby
from p2parena.seating.lobby.messages import Terms
from p2parena.seating.lobby.route import Route, ask_for_terms, blaming_the_host
from p2parena.seating.room import Begun, Room

KNOCK_SECONDS = 1.0


async def take_a_seat(room: Room, tunnel: Tunnel, code: str, seated: Callable[[], None]) -> Begun:
    """Calls `seated` once, when there is something to show. Raises `ArenaError`."""
    person = room.person
    if tunnel.protocol == 1:
        addresses = AddressBook()
        ticket, table_code = await FirstVersionGuest(tunnel, person).attend(addresses, seated)
        room.station.reception.admit_spectators(table_code)
        return await room.save([ticket], addresses)

    lobby = GuestLobby(person, code, is_first=True)
    route = Route(
        code, person.port.binding, AddressBook({0: tunnel.dialled_addresses()}), person.profile.connect
    )
    with blaming_the_host():
        try:
            first = await ask_for_terms(tunnel, code, person.port.binding)
        except TableError as error:
            if error.code != "between-games" or not person.in_room:
                raise
            person.show(
                Notice(error.code, f"{error} You get a seat when someone does. You can wait, or leave.")
            )
            seated()
            return await room.attend(lobby, await _wait_for_the_call(route), lambda: None)
    return await room.attend(lobby, first, seated)


async def _wait_for_the_call(route: Route) -> tuple[Tunnel, Terms]:
    while True:
        await trio.sleep(KNOCK_SECONDS)
        try:
            return await route.ask_for_terms(0)
        except TableError as error:
            if error.code != "between-games":
                raise
