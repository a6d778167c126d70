"""A guest's side of the lobby: it keeps its seat across lost links, and signs step 0."""

from collections.abc import Callable
from math import inf

import trio

from p2parena.errors import AnswerError, ArenaError, ProtocolError, TableError
from p2parena.loading import StrPath
from p2parena.net.discovery.search import announced_id, announced_lobby
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import HANDSHAKE_SECONDS, Tunnel
from p2parena.net.links.invite import Invite
from p2parena.net.links.listener import Visit
from p2parena.net.nurseries import open_nursery
from p2parena.net.transport.failures import ConnectError
from p2parena.net.transport.link import FAREWELL_SECONDS, LinkLostError
from p2parena.peer.events import Notice
from p2parena.peer.founding import certified
from p2parena.seating.evening import Results
from p2parena.seating.lobby.guest_seat import GuestSeat, refusal_of_terms
from p2parena.seating.lobby.messages import (
    LOBBY_BEAT_SECONDS,
    LOBBY_SILENCE_SECONDS,
    Agree,
    Begin,
    Draft,
    Elsewhere,
    Leave,
    Ping,
    Said,
    Seated,
    Terms,
)
from p2parena.seating.lobby.pledge import Pledge
from p2parena.seating.lobby.route import Route, blaming_the_host, host_lost, starting
from p2parena.seating.person import Person
from p2parena.seating.saving import HeldFolder
from p2parena.storage.saved import GameFolder
from p2parena.wire.limits import MAX_MESSAGE_BYTES
from p2parena.wire.messages import Message
from p2parena.wire.rate import Rate

HOST_MESSAGES_PER_SECOND = 50
RETRY_SECONDS = 0.5
_SECONDS_BEFORE_SEARCHING = 3.0
# The host has said that no game with this guest will come of the lobby.
_LAST_WORDS = ("removed", "host-lost")


class GuestLobby:
    """Holds a seat in one host's lobby until the game begins.

    A lost link is made again. Before the guest signs, all that it needs to play is on disk, as a `Pledge`.
    """

    def __init__(self, person: Person, code: str, *, is_first: bool, pledge: Pledge | None = None) -> None:
        """One who comes back after a crash brings their `pledge`, which this lobby then owns."""
        self.invite = Invite(code)
        self._person = person
        self._is_first = is_first
        self._pledge = pledge
        self._host_key = b"" if pledge is None else pledge.ticket.charter.places[0].key
        host = AddressBook({} if pledge is None else {0: pledge.addresses.of(0)})
        self._route = self._route_to_host(host)
        self._seat: GuestSeat | None = None
        self._seated: Callable[[], None] = lambda: None
        self._asking_around = trio.CancelScope()
        self._listening = trio.CancelScope()
        self._left = trio.Event()
        self._has_sat = pledge is not None
        self._lost_at: float | None = None

    @property
    def has_signed(self) -> bool:
        return self._pledge is not None

    @property
    def signed_table(self) -> bytes | None:
        return None if self._pledge is None else self._pledge.ticket.charter.table

    async def attend(self, first: tuple[Tunnel, Terms] | None, seated: Callable[[], None]) -> Pledge:
        """Take a seat, call `seated`, and wait for the start. The caller owns the certified pledge.

        It closes the tunnel. Raises `ArenaError`.
        """
        self._seated = seated
        try:
            with blaming_the_host():
                async with open_nursery() as self._nursery:
                    if self._pledge is not None:
                        self._ask_around(self._pledge)
                    await self._keep_the_seat(first)
                    self._nursery.cancel_scope.cancel()
            assert self._pledge is not None
            home, ticket = self._person.profile.home, self._pledge.ticket
            await self._pledge.held.save(home, [ticket], None, self._person.show)
        except BaseException:
            if self._pledge is not None:
                self._pledge.held.release()
            raise
        finally:
            if self._seat is not None:
                self._seat.report_unsent_chat()
        return self._pledge

    async def welcome(self, tunnel: Tunnel) -> Visit | None:
        """For someone who has sent `Join` to this guest."""
        await tunnel.send(Elsewhere(self._route.addresses.shared(1, ())))
        return None

    def chat(self, text: str) -> None:
        self._own_seat().chat(text)

    def set_ready(self, on: bool) -> None:
        if not (on and self.has_signed):
            self._unsigned_seat().set_ready(on)

    def pick_deck(self, file: StrPath | None) -> None:
        self._unsigned_seat().pick_deck(file)

    async def leave(self) -> None:
        """Free the seat. One who has signed keeps it, and can resume."""
        if self._seat is not None and not self.has_signed and self._seat.post(Leave()):
            self._listening.cancel()
            with trio.move_on_after(FAREWELL_SECONDS):
                await self._left.wait()

    def _own_seat(self) -> GuestSeat:
        if self._seat is None:
            raise AnswerError("You are not in the lobby yet.", "not-in-lobby")
        return self._seat

    def _unsigned_seat(self) -> GuestSeat:
        if self.has_signed:
            raise starting()
        return self._own_seat()

    def _route_to_host(self, host: AddressBook) -> Route:
        connect = self._person.connect_to([self._host_key])
        return Route(self.invite.code, self._person.port.binding, host, connect)

    async def _keep_the_seat(self, first: tuple[Tunnel, Terms] | None) -> None:
        """Returns when the host has sent the certificate."""
        while True:
            try:
                await self._sit(*(first or await self._route.ask_for_terms(0)))
                return
            except (LinkLostError, trio.TooSlowError) as error:
                self._bear_the_loss(error)
            except TableError as error:
                if error.code in _LAST_WORDS:
                    self._take_back_pledge()
                if self.has_signed:
                    self._bear_the_loss(error)
                elif error.code != "no-runner" or self._person.runner is None:
                    raise
            first = None
            await trio.sleep(RETRY_SECONDS)
            await self._search_if_lost_for_long()

    async def _search_if_lost_for_long(self) -> None:
        if self._lost_at is None or trio.current_time() < self._lost_at + _SECONDS_BEFORE_SEARCHING:
            return
        if self._pledge is not None:
            await self._pledge.route.search("table", announced_id(self._pledge.ticket.charter))
        if self._seat is not None:
            await self._route.search("lobby", announced_lobby(self._seat.lobby))

    def _bear_the_loss(self, error: Exception) -> None:
        """Raises `TableError` once there is no point in trying again."""
        pledge, now = self._pledge, trio.current_time()
        is_closed = isinstance(error, ConnectError) and error.is_refusal
        if pledge is None and (is_closed or not self._has_sat):
            raise host_lost() from error
        if self._lost_at is None:
            self._lost_at = now
            text = "The link to the host is broken. Your seat is kept, and it reconnects by itself."
            if pledge is not None:
                text = "You have signed this table, and are asking the others whether its game has begun."
            self._person.show(Notice("reconnecting", f"{text} You can wait here, or leave."))
        patience = LOBBY_SILENCE_SECONDS
        if pledge is not None:
            patience = max(patience, pledge.ticket.charter.grace_ms / 1000)
        if now - self._lost_at > (inf if self._person.in_room else patience):
            raise host_lost() from error

    async def _sit(self, tunnel: Tunnel, terms: Terms) -> None:
        try:
            with trio.fail_after(HANDSHAKE_SECONDS):
                seat = await self._accept(tunnel, terms)
                answer = await seat.sit_down(tunnel, terms)
            async with tunnel.link.running(LOBBY_BEAT_SECONDS, LOBBY_SILENCE_SECONDS):
                seat.take_link(tunnel)
                error = await self._listen(seat, tunnel, answer)
            if error is not None:
                raise error
            if self._listening.cancelled_caught:
                await tunnel.link.part()
                self._left.set()
                await trio.sleep_forever()
        finally:
            if self._seat is not None:
                self._seat.tunnel = None
            await trio.aclose_forcefully(tunnel.link.stream)

    async def _accept(self, tunnel: Tunnel, terms: Terms) -> GuestSeat:
        """The host is told of a refusal."""
        if self._host_key not in (b"", terms.host_key):
            raise LinkLostError
        self._host_key = terms.host_key
        host = self._route.addresses
        host.learn_from_seat(0, tunnel.link.remote_host, terms.port, terms.addresses)
        host.learn(0, tunnel.dialled_addresses())
        self._route = self._route_to_host(host)
        try:
            if self._seat is None or self._seat.lobby != terms.lobby:
                self._seat = GuestSeat(self._person, terms, tunnel.protocol, is_first=self._is_first)
            self._seat.take_terms(terms)
        except ArenaError as error:
            await tunnel.send(refusal_of_terms(error))
            raise
        return self._seat

    async def _listen(self, seat: GuestSeat, tunnel: Tunnel, message: Message) -> ArenaError | None:
        """Returns when the game begins or the guest leaves, or with why it cannot stay."""
        rate = Rate(HOST_MESSAGES_PER_SECOND, 4 * HOST_MESSAGES_PER_SECOND, trio.current_time())
        with trio.CancelScope() as self._listening:
            while not isinstance(message, Begin):
                if isinstance(message, Terms):
                    try:
                        seat.take_terms(message)
                    except ArenaError as error:
                        tunnel.post(refusal_of_terms(error))
                        return error
                else:
                    await self._take(seat, tunnel, message)
                await trio.sleep(rate.delay(1, trio.current_time()))
                kinds = Terms, Seated, Results, Said, Ping, Draft, Begin
                message = await tunnel.expect(*kinds, limit=MAX_MESSAGE_BYTES)
            if self._pledge is None:
                raise ProtocolError("the host started the game before step 0 was signed", "bad-charter")
            self._pledge.ticket = certified(self._pledge.ticket, message.certificate)
            self._pledge.addresses.learn_shared(message.addresses, tunnel.link.remote_host)
        return None

    async def _take(self, seat: GuestSeat, tunnel: Tunnel, message: Message) -> None:
        match message:
            case Seated():
                self._take_back_pledge()
                self._take_roster(seat, message)
            case Results():
                seat.take_results(message)
            case Said():
                seat.take_line(message)
            case Ping():
                seat.tell_stance()
            case Draft():
                await self._sign(seat, tunnel, message)

    def _take_roster(self, seat: GuestSeat, seated: Seated) -> None:
        if self._lost_at is not None:
            self._lost_at = None
            self._person.show(Notice("reconnected", "You are back in the lobby."))
        seat.take_roster(seated)
        if seated.code != self.invite.code:
            self.invite = Invite(seated.code)
            self._route.code = seated.code
        if not self._has_sat:
            self._has_sat = True
            self._seated()

    async def _sign(self, seat: GuestSeat, tunnel: Tunnel, draft: Draft) -> None:
        charter, person = seat.judge_draft(draft.charter), self._person
        if charter is None or self._pledge is not None:
            return
        signature, ticket = seat.founder.agree(charter), seat.founder.uncertified_ticket(charter)
        addresses = AddressBook()
        addresses.learn_shared(draft.addresses[: len(charter.places)], tunnel.link.remote_host)
        addresses.learn(0, self._route.addresses.of(0))
        connect = person.connect_to([place.key for place in charter.places])
        route = Route(self.invite.code, person.port.binding, addresses, connect)
        self._pledge = pledge = Pledge(ticket, HeldFolder(GameFolder.of(person.profile.home, ticket)), route)
        notes = person.notes(route.code, {ticket.seat: person.port.number}, addresses)
        try:
            await pledge.held.save(person.profile.home, [ticket], notes, person.show)
        except BaseException:
            self._take_back_pledge()
            raise
        tunnel.post(Agree(charter.table, signature))
        self._ask_around(pledge)

    def _ask_around(self, pledge: Pledge) -> None:
        self._asking_around = scope = trio.CancelScope()

        async def ask() -> None:
            with scope:
                if await pledge.ask_around():
                    self._nursery.cancel_scope.cancel()
                else:
                    self._take_back_pledge()

        self._nursery.start_soon(ask)

    def _take_back_pledge(self) -> None:
        if self._pledge is not None and not self._pledge.ticket.is_certified:
            self._asking_around.cancel()
            self._pledge.held.discard()
            self._pledge = None
