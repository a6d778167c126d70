"""A guest's side of the lobby."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import trio

from p2parena.errors import ArenaError, ProtocolError, TableError
from p2parena.log.charter import Charter, FindRules, check_place, check_seats, checked_ruleset, read_charter
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import HANDSHAKE_SECONDS, NO_TABLE, Tunnel
from p2parena.net.links.messages import Refusal
from p2parena.net.transport.link import LinkLostError
from p2parena.net.transport.tcp import Port
from p2parena.peer.events import Event
from p2parena.peer.founding import Founder, roster
from p2parena.peer.records import Ticket
from p2parena.seating.lobby.messages import (
    LOBBY_BEAT_SECONDS,
    LOBBY_SILENCE_SECONDS,
    Agree,
    Begin,
    Draft,
    Join,
    Seated,
    Sit,
    Terms,
)
from p2parena.seating.profile import Profile
from p2parena.wire.keys import Key
from p2parena.wire.limits import MAX_MESSAGE_BYTES


def host_lost() -> TableError:
    return TableError("The host closed the table, or was lost, before the game began.", "host-lost")


class GuestLobby:
    """Takes a seat over a tunnel to the host, and signs step 0. It believes nothing that it can check."""

    def __init__(
        self,
        tunnel: Tunnel,
        port: Port,
        profile: Profile,
        find_rules: FindRules,
        show: Callable[[Event], None],
    ) -> None:
        self._tunnel = tunnel
        self._port = port
        self._profile = profile
        self._find_rules = find_rules
        self._show = show

    async def attend(self, addresses: AddressBook, seated: Callable[[], None]) -> tuple[Ticket, str]:
        """Take a seat, call `seated`, and wait for the start. Returns the ticket and the table's invite code.

        It closes the tunnel. Raises `ArenaError`.
        """
        link = self._tunnel.link
        try:
            with trio.fail_after(HANDSHAKE_SECONDS):
                await self._tunnel.send(Join())
                terms = await self._tunnel.expect(Terms, limit=MAX_MESSAGE_BYTES)
                table, deck = await self._accept(terms)
                founder, players = await self._sit_down(terms, table, deck)
                table = self._show_players(table, players, terms.seats)
            seated()
            async with link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
                charter, begin = await self._wait_for_start(table, terms.seats, founder)
                addresses.learn_shared(begin.addresses, link.remote_host)
                return founder.ticket(charter, begin.certificate), begin.code
        except (LinkLostError, trio.TooSlowError) as error:
            raise host_lost() from error
        except ProtocolError as error:
            raise TableError(f"Cannot play at that table: {str(error).rstrip('.')}.", error.code) from error
        finally:
            await trio.aclose_forcefully(link.stream)

    async def _accept(self, terms: Terms) -> tuple[Charter, Any]:
        """The table with nobody seated, and this player's deck for it. The host is told of a refusal."""
        try:
            game = self._find_rules(terms.game, terms.rules_version)
            check_seats(game, terms.seats)
            ruleset = checked_ruleset(game, terms.ruleset)
            deck = self._profile.prepare(game, ruleset, self._show)
        except ArenaError as error:
            # A deck's errors would tell the host of a secret deck, and of this machine's paths.
            reason = str(error) if isinstance(error, ProtocolError) else "Their deck or bot does not fit."
            await self._tunnel.send(Refusal(error.code, reason))
            raise
        return Charter(self._tunnel.protocol, game, ruleset, terms.grace_ms, terms.turn_limit_ms, ()), deck

    async def _sit_down(self, terms: Terms, table: Charter, deck: Any) -> tuple[Founder, Seated]:
        async def sit_with(key: Key | None) -> tuple[Founder, Seated]:
            founder = Founder(table.game, self._profile.name, os.urandom, key=key, deck=deck)
            proof = self._tunnel.prove(NO_TABLE, founder.key, terms.host_key)
            await self._tunnel.send(Sit(founder.place, proof, self._port.number, self._port.addresses()))
            return founder, await self._tunnel.expect(Seated, limit=MAX_MESSAGE_BYTES)

        try:
            return await sit_with(self._profile.home.key())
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
                    signed = read_charter(raw, self._find_rules)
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
        self._show(roster(table, seats))
        return table
