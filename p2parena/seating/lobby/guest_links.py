"""The host's links to its guests."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

import trio

from p2parena.errors import ArenaError, TableError
from p2parena.log.charter import Charter, check_place
from p2parena.net.links.handshake import NO_TABLE, Tunnel
from p2parena.net.links.listener import Visit
from p2parena.net.links.messages import Refusal
from p2parena.net.transport.link import FAREWELL_SECONDS, MAX_STRANGER_FRAME_BYTES
from p2parena.peer.events import Notice
from p2parena.peer.founding import terms_id
from p2parena.peer.gossip.chat import hearing_rate
from p2parena.seating.lobby.messages import (
    LOBBY_BEAT_SECONDS,
    LOBBY_SILENCE_SECONDS,
    Agree,
    Leave,
    Ping,
    Said,
    Sit,
    Stance,
    Terms,
)
from p2parena.seating.lobby.runners import check_voucher
from p2parena.seating.lobby.seats import Guest, Seats
from p2parena.seating.lobby.talk import LobbyTalk
from p2parena.seating.person import Person
from p2parena.wire.limits import MAX_DECK_BYTES
from p2parena.wire.messages import Message
from p2parena.wire.rate import Rate

MAX_GUEST_FRAME_BYTES = MAX_DECK_BYTES + MAX_STRANGER_FRAME_BYTES
GUEST_MESSAGES_PER_SECOND = 20
PING_SECONDS = 3.0
# Players who share a home folder share a key, so the later ones try again with others.
_TRIES_TO_SIT = 3
# Front ends act on the code of a notice, so a guest may not choose just any.
_REASONS = ("version", "unknown-game", "unknown-bot", "bad-ruleset", "bad-players", "bad-deck", "bad-input")


class Hosting(Protocol):
    """What the links need of the lobby."""

    is_open: bool
    terms: Charter

    def terms_message(self) -> Terms: ...

    def publish(self, *, anyway: bool = False) -> None:
        """Something may have changed."""


class GuestLinks:
    """Takes each guest from `Join` to a seat, listens to them, and keeps the seat when their link is lost."""

    def __init__(
        self, lobby: Hosting, seats: Seats, talk: LobbyTalk, person: Person, agreed: Callable[[], None]
    ) -> None:
        self._lobby = lobby
        self._seats = seats
        self._talk = talk
        self._person = person
        self._agreed = agreed
        self._listening: dict[Tunnel, trio.CancelScope] = {}
        self._sending = 0

    def tell_all(self, message: Message) -> None:
        for guest in self._seats.guests:
            if guest.tunnel is not None:
                guest.tunnel.post(message)

    def part(self, guest: Guest, last: Message | None = None) -> None:
        """End a guest's link, once `last` has been sent."""
        tunnel, guest.tunnel = guest.tunnel, None
        guest.heard.set()
        if tunnel is not None:
            if last is not None:
                tunnel.post(last)
            self._listening.pop(tunnel).cancel()

    async def wait_until_sent(self) -> None:
        with trio.move_on_after(FAREWELL_SECONDS):
            while self._sending:
                await trio.sleep(0.01)

    async def welcome(self, tunnel: Tunnel) -> Visit | None:
        """Tell a newcomer the terms, and hear whether they sit down."""
        terms = self._lobby.terms_message()
        await tunnel.send(terms)
        for _ in range(_TRIES_TO_SIT):
            try:
                request = await tunnel.expect(Sit, limit=MAX_GUEST_FRAME_BYTES)
            except TableError as error:
                self._person.show(_why_not("A player could not join", error))
                raise
            tunnel.check(NO_TABLE, self._seats.host.key.public, request.place.key, request.proof)
            check_voucher(request, terms.lobby)
            if not await self._is_in_use(request):
                return partial(self._attend, tunnel, request)
            await tunnel.send(Refusal("key-taken", "A player with that key is already at the table."))
        return None

    async def _is_in_use(self, request: Sit) -> bool:
        """Whether another live process has this key. A dead one's link can look open for a while."""
        guest = self._seats.find(request.place.key)
        if guest is None or guest.tunnel is None or guest.place.nonce == request.place.nonce:
            return self._seats.is_ours(request.place.key)
        heard = guest.heard = trio.Event()
        guest.tunnel.post(Ping())
        with trio.move_on_after(PING_SECONDS):
            await heard.wait()
        return heard.is_set() and guest.tunnel is not None

    async def _attend(self, tunnel: Tunnel, request: Sit) -> None:
        self._sending += 1
        try:
            async with tunnel.link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
                try:
                    await self._listen_to(self._seat(tunnel, request), tunnel)
                except ArenaError as error:
                    tunnel.post(Refusal(error.code, str(error)))
        finally:
            self._sending -= 1
        await tunnel.link.part()

    def _seat(self, tunnel: Tunnel, request: Sit) -> Guest:
        lobby = self._lobby
        if not lobby.is_open:
            raise game_has_begun()
        if request.place.bot:
            raise TableError("That key cannot take a seat.", "key-taken")
        is_current = request.terms == terms_id(lobby.terms)
        place = request.place if is_current else request.place._replace(deck=None)
        check_place(lobby.terms.game, lobby.terms.ruleset, place)
        guest = self._seats.seat(request, place)
        self.part(guest)
        guest.tunnel = tunnel
        guest.seen_at = tunnel.link.remote_host
        guest.ready = is_current and request.ready
        self._listening[tunnel] = trio.CancelScope()
        if not is_current:
            tunnel.post(lobby.terms_message())
        return guest

    async def _listen_to(self, guest: Guest, tunnel: Tunnel) -> None:
        try:
            with self._listening[tunnel]:
                self._lobby.publish(anyway=True)
                tunnel.post(self._person.evening.results)
                for line in self._talk.lines:
                    tunnel.post(replace(line, earlier=True))
                await self._read(guest, tunnel)
                self._seats.forget(guest)
        except ArenaError as error:
            self._seats.forget(guest)
            if isinstance(error, TableError):
                self._person.show(_why_not(f"{guest.place.name} had to leave", error))
            raise
        finally:
            if guest.tunnel is tunnel:
                self.part(guest)
                self._lobby.publish()

    async def _read(self, guest: Guest, tunnel: Tunnel) -> None:
        """Returns when the guest leaves."""
        now = trio.current_time()
        messages = Rate(GUEST_MESSAGES_PER_SECOND, 2 * GUEST_MESSAGES_PER_SECOND, now)
        chat = hearing_rate(now)
        while True:
            message = await tunnel.expect(Stance, Said, Agree, Leave, limit=MAX_GUEST_FRAME_BYTES)
            guest.heard.set()
            match message:
                case Leave():
                    return
                case Agree():
                    guest.agreed = message
                    self._agreed()
                case Stance() if self._lobby.is_open:
                    self._take_stance(guest, message)
                case Said() if message.key == guest.place.key and chat.allows(trio.current_time()):
                    if self._talk.hear(replace(message, earlier=False), self._seats.places()):
                        self.tell_all(self._talk.lines[-1])
            await trio.sleep(messages.delay(1, trio.current_time()))

    def _take_stance(self, guest: Guest, stance: Stance) -> None:
        terms = self._lobby.terms
        if stance.terms == terms_id(terms):
            place = guest.place._replace(deck=stance.deck)
            check_place(terms.game, terms.ruleset, place)
            guest.place, guest.ready = place, stance.ready
            self._lobby.publish()


def _why_not(what: str, refusal: TableError) -> Notice:
    code = refusal.code if refusal.code in _REASONS else "bad-message"
    return Notice(code, f"{what}, and was told: {refusal}")


def game_has_begun() -> TableError:
    return TableError("The table is full, and its game has begun. You can still watch it.", "table-full")
