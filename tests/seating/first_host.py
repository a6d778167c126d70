"""A host of protocol version 1 with room for one guest. Its lobby says what the first release's does."""

import os
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import trio

import p2parena
from p2parena.log.steps import Certificate
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.invite import Invite
from p2parena.net.transport.tcp import open_port
from p2parena.peer.founding import Founder, table_terms
from p2parena.registry import rules_finder
from p2parena.seating.lobby.first_version import Draft, Seated, Sit, Terms
from p2parena.seating.lobby.messages import Agree, Begin
from p2parena.seating.person import Person
from p2parena.seating.profile import Profile
from p2parena.seating.seat import Seat, seated
from p2parena.seating.stay import Stay
from p2parena.testing.tiny import TINY

CODE = "7-amber-falcon"


class _Lobby:
    def __init__(self, person):
        self.invite = Invite(CODE)
        self.person = person
        self.addresses = AddressBook({0: person.port.addresses()})
        self.founded = trio.Event()

    async def welcome(self, tunnel):
        host = Founder(TINY, "Ada", os.urandom)
        terms = replace(table_terms(TINY, {}), protocol=1)
        await tunnel.send(Terms(TINY.id, TINY.version, {}, terms.grace_ms, 0, 2, host.key.public))
        request = await tunnel.expect(Sit)
        charter = replace(terms, places=(host.place, request.place))
        await tunnel.send(Seated(charter.places))
        await tunnel.send(Draft(charter.raw))
        signatures = host.agree(charter), (await tunnel.expect(Agree)).signature
        self.ticket = host.ticket(charter, Certificate(0, 0, charter.table, signatures))
        self.addresses.learn(1, request.addresses)
        await tunnel.send(Begin(self.ticket.certificate, self.addresses.shared(2, [0]), CODE))
        self.founded.set()
        return tunnel.link.part


@asynccontextmanager
async def hosted_by_the_first_release():
    """A hosted table, and a way to join it."""

    async def sitting(nursery, events, ready):
        profile = Profile({"name": "Ada"})
        person = Person(
            profile, await open_port(nursery, profile.binding), events, rules_finder(TINY), in_room=False
        )
        stay, lobby = Stay(nursery, person, 1), _Lobby(person)
        stay.room.enter(lobby)
        ready(Seat(events, stay))
        await lobby.founded.wait()
        await stay.play(await stay.room.save([lobby.ticket], lobby.addresses))

    async with seated(sitting) as seat:
        yield seat, partial(p2parena.join, CODE, address=seat.invitation.addresses[0], game=TINY)
