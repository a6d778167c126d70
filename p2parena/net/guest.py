"""A guest's side of the lobby. It takes nothing on the host's word that it can check."""

import os
from collections.abc import Callable
from dataclasses import replace

import trio

from p2parena.engine import Game
from p2parena.errors import ArenaError, ProtocolError, TableError
from p2parena.log.charter import (
    Charter,
    Place,
    check_place,
    check_seats,
    checked_ruleset,
    read_charter,
)
from p2parena.log.steps import Certificate
from p2parena.net.book import Book
from p2parena.net.door import Door
from p2parena.net.handshake import HANDSHAKE_SECONDS, NO_TABLE, Tunnel
from p2parena.net.link import LinkLostError
from p2parena.net.profile import Profile
from p2parena.net.talk import LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS, hear, refusal, say
from p2parena.peer.events import Event
from p2parena.peer.founding import Founder, roster
from p2parena.peer.records import Ticket
from p2parena.registry import rules_finder
from p2parena.wire.versions import newest_protocol


class Guest:
    _shown: Charter
    """The table as the lobby last showed it."""
    _founder: Founder
    _seats: int

    def __init__(self, tunnel: Tunnel, door: Door, profile: Profile, show: Callable[[Event], None]) -> None:
        self._tunnel = tunnel
        self._link = tunnel.link
        self._door = door
        self._profile = profile
        self._show = show

    async def attend(self, book: Book, seated: Callable[[], None], game: Game | None) -> tuple[Ticket, str]:
        """Take a seat and wait for the start. Returns the ticket and the table's invite code."""
        try:
            with trio.fail_after(HANDSHAKE_SECONDS):
                await self._sit_down(game)
            seated()
            async with self._link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
                return await self._wait_for_start(book)
        except (LinkLostError, trio.TooSlowError) as error:
            raise TableError(
                "The host closed the table, or was lost, before the game began.", "host-lost"
            ) from error
        except ProtocolError as error:
            raise TableError(f"Cannot play at that table: {str(error).rstrip('.')}.", error.code) from error
        finally:
            await trio.aclose_forcefully(self._link.stream)

    async def _sit_down(self, known: Game | None) -> None:
        link = self._link
        await link.send(say("join"))
        _, game_id, version, ruleset, grace_ms, turn_limit_ms, self._seats, host_key = await hear(
            link, "terms"
        )
        try:
            game = rules_finder(known)(game_id, version)
            check_seats(game, self._seats)
            self._shown = Charter(
                newest_protocol(), game, checked_ruleset(game, ruleset), grace_ms, turn_limit_ms, ()
            )
            deck = self._profile.prepare(game, self._shown.ruleset)
        except ArenaError as error:
            # A deck's errors would tell the host of a secret deck, and of this machine's paths.
            reason = str(error) if isinstance(error, ProtocolError) else "Their deck or bot does not fit."
            await link.send(refusal(error.code, reason))
            raise
        for key in (self._profile.home.key(), None):
            self._founder = Founder(game, self._profile.name, os.urandom, key=key, deck=deck)
            proof = self._tunnel.prove(NO_TABLE, self._founder.key, host_key)
            await link.send(
                say("sit", self._founder.place.to_wire(), proof, self._door.port, self._door.addresses())
            )
            try:
                self._show_roster((await hear(link, "roster"))[1])
            except TableError as error:
                if error.code != "key-taken" or key is None:
                    raise
            else:
                return

    async def _wait_for_start(self, book: Book) -> tuple[Ticket, str]:
        charter: Charter | None = None
        while True:
            kind, *fields = await hear(self._link, "roster", "charter", "start")
            if kind == "roster":
                self._show_roster(fields[0])
            elif kind == "charter":
                charter = read_charter(fields[0], rules_finder(self._shown.game))
                if charter.raw != self._shown.raw or len(charter.places) != self._seats:
                    raise ProtocolError("step 0 is not the table that the lobby showed", "bad-charter")
                self._link.post(say("agree", charter.table, self._founder.agree(charter)))
            elif charter is None:
                raise ProtocolError("the host started the game before step 0 was signed", "bad-charter")
            else:
                book.learn_from_wire(fields[1], self._link.remote_host)
                return self._founder.ticket(charter, Certificate(*fields[0])), fields[2]

    def _show_roster(self, told: tuple[tuple[object, ...], ...]) -> None:
        table = self._shown = replace(self._shown, places=tuple(map(Place.from_wire, told)))
        for place in table.places:
            check_place(table.game, table.ruleset, place)
        self._show(roster(table, self._seats))
