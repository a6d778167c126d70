"""A guest's side of the lobby of protocol version 1, for a host who has not upgraded. It has no room."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

import trio

from p2parena.errors import ArenaError, ProtocolError, TableError
from p2parena.log.charter import (
    PLACE,
    Charter,
    Place,
    RawCharter,
    check_place,
    check_seats,
    checked_ruleset,
    read_charter,
)
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import HANDSHAKE_SECONDS, NO_TABLE, Tunnel
from p2parena.net.transport.addresses import Addresses, PortNumber
from p2parena.peer.founding import Founder, roster
from p2parena.peer.records import Ticket
from p2parena.seating.lobby.guest_seat import refusal_of_terms
from p2parena.seating.lobby.messages import (
    LOBBY_BEAT_SECONDS,
    LOBBY_SILENCE_SECONDS,
    Agree,
    Begin,
    Grace,
    Join,
    PlaceField,
    TurnLimit,
)
from p2parena.seating.lobby.route import blaming_the_host
from p2parena.seating.person import Person
from p2parena.wire import shapes
from p2parena.wire.keys import Key
from p2parena.wire.limits import MAX_MESSAGE_BYTES, MAX_SEATS
from p2parena.wire.messages import Count, Field, GameData, Hash, Id, Message, Signature


def _read_places(told: Any) -> tuple[Place, ...]:
    return tuple(map(Place.from_wire, told))


def _write_places(places: tuple[Place, ...]) -> list[Any]:
    return [place.to_wire() for place in places]


@dataclass(frozen=True, slots=True)
class Terms(Message):
    """What the host's table plays. A guest checks all of it before it sits down."""

    TAG = "terms"
    game: Id
    rules_version: Count
    ruleset: GameData
    grace_ms: Grace
    turn_limit_ms: TurnLimit
    seats: Count
    host_key: Hash


@dataclass(frozen=True, slots=True)
class Sit(Message):
    """The place that a guest asks for, the proof that it holds that key, and where it listens."""

    TAG = "sit"
    place: PlaceField
    proof: Signature
    port: PortNumber
    addresses: Addresses


@dataclass(frozen=True, slots=True)
class Seated(Message):
    """Who has come so far, in seat order. Every guest gets it at each change."""

    TAG = "roster"
    places: Annotated[
        tuple[Place, ...], Field(shapes.rows(PLACE, MAX_SEATS), read=_read_places, write=_write_places)
    ]


@dataclass(frozen=True, slots=True)
class Draft(Message):
    """The table is full, and this is step 0 to sign. It comes again if a guest leaves and another comes."""

    TAG = "charter"
    charter: RawCharter


class FirstVersionGuest:
    """Takes a seat over a tunnel to the host, and signs step 0. It believes nothing that it can check."""

    def __init__(self, tunnel: Tunnel, person: Person) -> None:
        self._tunnel = tunnel
        self._person = person

    async def attend(self, addresses: AddressBook, seated: Callable[[], None]) -> tuple[Ticket, str]:
        """Take a seat, call `seated`, and wait for the start. Returns the ticket and the table's invite code.

        It closes the tunnel. Raises `ArenaError`.
        """
        link = self._tunnel.link
        try:
            with blaming_the_host():
                with trio.fail_after(HANDSHAKE_SECONDS):
                    await self._tunnel.send(Join())
                    terms = await self._tunnel.expect(Terms, limit=MAX_MESSAGE_BYTES)
                    table = await self._accept(terms)
                    founder, players = await self._sit_down(terms, table)
                    table = self._show_players(table, players, terms.seats)
                seated()
                async with link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
                    charter, begin = await self._wait_for_start(table, terms.seats, founder)
                    addresses.learn_shared(begin.addresses, link.remote_host)
                    return founder.ticket(charter, begin.certificate), begin.code
        finally:
            await trio.aclose_forcefully(link.stream)

    async def _accept(self, terms: Terms) -> Charter:
        """The table with nobody seated. The host is told of a refusal."""
        try:
            game = self._person.find_rules(terms.game, terms.rules_version)
            check_seats(game, terms.seats)
            table = Charter(
                1, game, checked_ruleset(game, terms.ruleset), terms.grace_ms, terms.turn_limit_ms, ()
            )
            self._person.prepare(table)
        except ArenaError as error:
            await self._tunnel.send(refusal_of_terms(error))
            raise
        return table

    async def _sit_down(self, terms: Terms, table: Charter) -> tuple[Founder, Seated]:
        person = self._person

        async def sit_with(key: Key | None) -> tuple[Founder, Seated]:
            founder = Founder(table.game, person.name, os.urandom, key=key, deck=person.deck)
            proof = self._tunnel.prove(NO_TABLE, founder.key, terms.host_key)
            await self._tunnel.send(Sit(founder.place, proof, person.port.number, person.port.addresses()))
            return founder, await self._tunnel.expect(Seated, limit=MAX_MESSAGE_BYTES)

        try:
            return await sit_with(person.key)
        except TableError as error:
            if error.code != "key-taken":
                raise
        # Someone who shares this home folder is there already, so this player takes a key for the one game.
        return await sit_with(None)

    async def _wait_for_start(self, shown: Charter, seats: int, founder: Founder) -> tuple[Charter, Begin]:
        """`shown` is the table as the player last saw it, and nothing else is signed."""
        signed: Charter | None = None
        while True:
            match await self._tunnel.expect(Seated, Draft, Begin, limit=MAX_MESSAGE_BYTES):
                case Seated() as players:
                    shown = self._show_players(shown, players, seats)
                case Draft(raw):
                    signed = read_charter(raw, self._person.find_rules)
                    if signed.raw != shown.raw or len(signed.places) != seats:
                        raise ProtocolError("step 0 is not the table that the lobby showed", "bad-charter")
                    self._tunnel.post(Agree(signed.table, founder.agree(signed)))
                case Begin() as begin:
                    if signed is None:
                        raise ProtocolError(
                            "the host started the game before step 0 was signed", "bad-charter"
                        )
                    return signed, begin

    def _show_players(self, table: Charter, players: Seated, seats: int) -> Charter:
        for place in players.places:
            check_place(table.game, table.ruleset, place)
        table = replace(table, places=players.places)
        self._person.show(roster(table, seats))
        return table
