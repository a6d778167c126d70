"""A seat that a player's computer runs for someone else, such as a friend who has only a phone."""

from contextlib import AbstractAsyncContextManager

import trio

from p2parena.errors import TableError
from p2parena.net.links.calling import call_at
from p2parena.net.transport.addresses import Address
from p2parena.net.transport.binding import LOOPBACK
from p2parena.net.transport.tcp import open_port
from p2parena.seating.blocking import BlockingSeat
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.joining import take_a_seat
from p2parena.seating.person import Person
from p2parena.seating.profile import Profile, player_name
from p2parena.seating.returning import return_to
from p2parena.seating.room import Room
from p2parena.seating.seat import Ready, Seat, seated
from p2parena.seating.stay import Stay
from p2parena.storage.saved import game_folders


def join_through(owner: Seat | BlockingSeat, name: str) -> AbstractAsyncContextManager[Seat]:
    """Take a seat at `owner`'s table for another person, and run it on this computer.

    It is a peer of its own, and is always in the room. Every lobby and the transcript say that `owner` runs
    it. Its key and files are kept under `name` in the owner's home folder, so after the owner's `resume` the
    same call returns to the seat. Leave it before leaving `owner`.
    """

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        room, code = _room_of(owner)
        runner = room.person
        binding, own_name = runner.port.binding, player_name(given=name)
        home = runner.profile.home.of_guest(own_name)
        profile = Profile({"name": own_name, "home": home, "bind": binding.host or "::"})
        for folder in game_folders(profile.home):
            if room.table is not None and room.table.hex().startswith(folder.table):
                await return_to(
                    folder, profile, runner.find_rules, nursery, events, ready, room=True, runner=runner
                )
                return
        port = await open_port(nursery, binding)
        tunnel = await call_at([Address(binding.host or LOOPBACK, runner.port.number)], code)
        person = Person(profile, port, events, runner.find_rules, in_room=True, runner=runner)
        stay = Stay(nursery, person, tunnel.protocol)
        await stay.play(await take_a_seat(stay.room, tunnel, code, lambda: ready(Seat(events, stay))))

    return seated(sitting)


def _room_of(owner: Seat | BlockingSeat) -> tuple[Room, str]:
    seat = owner._taken_seat() if isinstance(owner, BlockingSeat) else owner
    room = seat._own_stay().room
    if room.station.protocol == 1:
        raise TableError("The host has an older p2parena, which has no seats for others to run.", "version")
    if room.station.code is None or room.person.runner is not None:
        raise TableError(
            "Only a player with a computer of their own, and an invite code, can run a seat.", "no-runner"
        )
    return room, room.station.code
