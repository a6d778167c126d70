"""The time between two games: someone calls the next, and everyone finds their way to that lobby."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import trio

from p2parena.engine import Game, Record
from p2parena.errors import AnswerError, ArenaError, ProtocolError, StorageError, TableError
from p2parena.net.links.handshake import Tunnel
from p2parena.net.nurseries import open_nursery
from p2parena.net.transport.link import LinkLostError
from p2parena.peer.events import Notice
from p2parena.peer.narration.story import names_of
from p2parena.peer.peer import Peer
from p2parena.seating.lobby.guest import RETRY_SECONDS, GuestLobby
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.lobby.messages import LOBBY_SILENCE_SECONDS, Terms
from p2parena.seating.lobby.route import Route
from p2parena.seating.room import Begun, Room
from p2parena.seating.session import Session

KNOCK_SECONDS = 3.0


class Interval:
    """Waits beside one table's session until the player sits at the next.

    The call travels over the old table's links, so it needs no host. Whoever has missed it knocks at the
    others' ports with the invite code.
    """

    def __init__(self, room: Room, session: Session, code: str) -> None:
        self._room = room
        self._person = room.person
        self._session = session
        connect = self._person.connect_to([place.key for place in session.charter.places])
        self._route = Route(code, self._person.profile.binding, session.addresses, connect)
        self._own_lobby: HostLobby | None = None
        self._called_at = 0.0
        self._attempt = trio.CancelScope()
        self._declined: int | None = None
        """The seat whose lobby this player has had to leave."""
        self._told_too_late = False
        self._here: frozenset[int] = frozenset()

    def call_next_game(self, game: Game, ruleset: Record) -> None:
        """Raises `AnswerError` if this is not the time, and `InputError` if the game cannot seat everyone."""
        session, room = self._session, self._room
        if self._person.runner is not None:
            raise AnswerError("The player whose computer runs this seat must call the next game.", "not-host")
        if session.end is None or not self._is_free:
            text = (
                "The next game can be called once this one is over, or you and all who are here have left it."
            )
            raise AnswerError(text, "not-over")
        company, lobby = self._peer.company(), room.lobby
        is_hosted = self._own_lobby is not None or company.inviter in company.in_room
        if is_hosted or (isinstance(lobby, GuestLobby) and lobby.has_signed):
            who = "Someone" if company.inviter is None else session.charter.names[company.inviter]
            raise AnswerError(f"{who} has called the next game already.", "already-called")
        if company.moved_on:
            raise AnswerError("The others are playing the next game already.", "already-called")
        last = session.charter
        terms = replace(last, game=game, ruleset=ruleset, places=(), previous=last.table, date=0)
        hosted = HostLobby(self._person, terms, room.station.beacon, players=None, starts="when-ready")
        self._called_at = trio.current_time()
        hosted.seats.expected = self._on_their_way()
        hosted.seats.change(game, None)
        free = hosted.seats.most - 1 - len(hosted.seats.expected)
        hosted.seats.change(game, min(free, sum(place.bot for place in last.places)))

        self._attempt.cancel()
        self._own_lobby = hosted
        self._person.adapt(terms)
        room.enter(hosted)
        hosted.open(self._route.code)
        self._peer.words.invite()
        session.wake()

    async def run(self) -> Begun:
        """Raises `ArenaError` if the player cannot stay in the room."""
        while True:
            await self._session.next_news()
            self._tell_who_has_gone()
            with trio.CancelScope() as self._attempt:
                begun = await self._try_once()
                if begun is not None:
                    return begun

    @property
    def _peer(self) -> Peer:
        assert self._session.player is not None
        return self._session.player.peer

    @property
    def _is_free(self) -> bool:
        """Whether the game is over, or is stuck with those who have gone home."""
        return self._session.result is not None or self._peer.is_abandoned

    async def _try_once(self) -> Begun | None:
        if self._own_lobby is not None:
            return await self._host(self._own_lobby)
        company = self._peer.company()
        if company.inviter != self._declined:
            self._declined = None
        if self._is_free and company.inviter not in (None, self._declined):
            assert company.inviter is not None
            if self._session.end is None:
                self._stop_watching()
                return None
            return await self._knock([company.inviter], pause=RETRY_SECONDS)
        if self._is_free and company.moved_on:
            self._tell_too_late()
            return await self._knock(company.moved_on, pause=KNOCK_SECONDS)
        if self._is_alone():
            return await self._knock(self._other_people(), pause=KNOCK_SECONDS)
        return None

    async def _host(self, lobby: HostLobby) -> Begun | None:
        def is_outbid() -> bool:
            lobby.expect(self._on_their_way())
            return lobby.is_open and self._peer.company().inviter != self._peer.seat

        begun = await self._unless(is_outbid, partial(self._room.host, lobby))
        if begun is None:
            self._own_lobby = None
            self._peer.words.stop_inviting()
            self._room.enter(None)
            await lobby.leave()
        return begun

    async def _knock(self, seats: Iterable[int], pause: float) -> Begun | None:
        for seat in seats:
            try:
                tunnel, terms = await self._route.ask_for_terms(seat)
            except (TableError, ProtocolError, LinkLostError):
                continue
            if terms.previous is not None:
                return await self._visit(tunnel, terms)
            await trio.aclose_forcefully(tunnel.link.stream)
        await trio.sleep(pause)
        return None

    async def _visit(self, tunnel: Tunnel, terms: Terms) -> Begun | None:
        session, room = self._session, self._room
        keys = [place.key for place in session.charter.places]
        host = keys.index(terms.host_key) if terms.host_key in keys else None
        lobby = GuestLobby(self._person, self._route.code, is_first=False)

        def is_outbid() -> bool:
            inviter = self._peer.company().inviter
            if lobby.has_signed or inviter == host or session.end is None:
                return False
            return inviter is not None

        try:
            return await self._unless(
                is_outbid, partial(room.attend, lobby, (tunnel, terms), self._on_seated)
            )
        except StorageError:
            raise
        except ArenaError as error:
            if session.is_closed or (error.code == "removed" and session.end is not None):
                raise
            if session.end is not None and self._peer.company().inviter in (None, host):
                self._declined = None if error.code == "host-lost" else host
                text = f"{error} You can call another game, or wait until someone does."
                self._person.show(Notice("lobby-closed", text))
            return None
        finally:
            if room.lobby is lobby and not lobby.has_signed:
                room.enter(None)

    def _stop_watching(self) -> None:
        """An eliminated player was waiting for a result that will not come. Their `End` follows."""
        with suppress(AnswerError):
            self._peer.resign()
        self._session.wake()

    def _on_seated(self) -> None:
        self._room.station.beacon.announce_over()
        if self._session.end is None:
            text = "The others say that your game ended while you were away. They have called the next."
            self._person.show(Notice("game-over", text))
            self._session.retire()

    async def _unless(
        self, is_outbid: Callable[[], bool], work: Callable[[], Awaitable[Begun]]
    ) -> Begun | None:
        """Do the work, unless a later call for the next game comes first."""
        begun = None

        async def look() -> None:
            while not is_outbid():
                await self._session.next_news()
            nursery.cancel_scope.cancel()

        async with open_nursery() as nursery:
            nursery.start_soon(look)
            begun = await work()
            nursery.cancel_scope.cancel()
        return begun

    def _on_their_way(self) -> dict[bytes, str]:
        """Whoever is in the room, for as long as it can take them to come."""
        if trio.current_time() > self._called_at + LOBBY_SILENCE_SECONDS:
            return {}
        places = (self._session.charter.places[seat] for seat in sorted(self._peer.company().in_room))
        return {place.key: place.name for place in places}

    def _other_people(self) -> list[int]:
        """One for each computer."""
        places = enumerate(self._session.charter.places)
        return [seat for seat, place in places if place.run_by is None and seat != self._peer.seat]

    def _is_alone(self) -> bool:
        """The others may have restarted since they left this table, and so no longer answer for it."""
        return not any(map(self._peer.can_reach, self._other_people()))

    def _tell_who_has_gone(self) -> None:
        """In a game or a lobby, other events say who is there."""
        company = self._peer.company()
        gone, self._here = self._here - company.in_room - company.moved_on, company.in_room
        if gone and self._session.result is not None and company.inviter is None and not company.moved_on:
            who = f"{names_of(self._session.charter, sorted(gone))} {'have' if len(gone) > 1 else 'has'}"
            self._person.show(Notice("left-room", f"{who} left the room, or cannot be reached."))

    def _tell_too_late(self) -> None:
        if not self._told_too_late:
            self._told_too_late = True
            text = "The next game has begun without you. Stay here, and you get a seat at the one after it."
            self._person.show(Notice("next-game-begun", text))
