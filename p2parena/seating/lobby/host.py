"""The host's side of the lobby."""

import os
import time
from dataclasses import replace

import trio

from p2parena.engine import Game, Record
from p2parena.errors import ProtocolError
from p2parena.given_bots import GivenBot, maker_of
from p2parena.loading import StrPath
from p2parena.log.charter import Charter
from p2parena.log.messages import Ack, SignedMessages
from p2parena.log.steps import Certificate
from p2parena.net.discovery.beacon import Beacon
from p2parena.net.links.address_book import AddressBook, SeatAddresses
from p2parena.net.links.handshake import HANDSHAKE_SECONDS, Tunnel
from p2parena.net.links.invite import Invite, new_code
from p2parena.net.links.listener import Visit
from p2parena.net.links.messages import Refusal
from p2parena.peer.events import Lobby, Notice, Starts
from p2parena.peer.founding import Founder, match_decks, terms_id
from p2parena.peer.records import Ticket
from p2parena.seating.lobby.guest_links import GuestLinks, game_has_begun
from p2parena.seating.lobby.messages import Begin, Draft, Seated, Terms
from p2parena.seating.lobby.rosters import Rosters
from p2parena.seating.lobby.route import host_lost, starting
from p2parena.seating.lobby.runners import no_runner
from p2parena.seating.lobby.seats import Guest, Seats, removed
from p2parena.seating.lobby.talk import LobbyTalk
from p2parena.seating.person import Person


class HostLobby:
    """Gathers the players and their signatures of step 0. Then the host has no more say than a guest."""

    def __init__(
        self,
        person: Person,
        terms: Charter,
        beacon: Beacon,
        *,
        players: int | None,
        starts: Starts,
    ) -> None:
        """Nothing is shown or announced until `open`."""
        self.is_open = True
        """Until every seat has signed."""
        self.terms = terms
        self.invite = Invite(new_code())
        self._id = os.urandom(32)
        self._person = person
        self._beacon = beacon
        host = Founder(terms.game, person.name, os.urandom, key=person.key)
        self.seats = Seats(host, terms.game, players, starts, in_room=person.in_room)
        self._talk = LobbyTalk(self._id, person)
        self._links = GuestLinks(self, self.seats, self._talk, person, lambda: self._changed.set())
        self._rosters = Rosters(terms)
        self._published: Seated | None = None
        self._changed = trio.Event()
        self._date = 0
        self._is_signed = False
        self._warned_of_the_turn_limit = False

    def open(self, code: str | None = None) -> None:
        """A room keeps its `code` from one table to the next."""
        if code is not None:
            self.invite = Invite(code)
        self.seats.host.bring(self.terms.game, self._person.deck)
        self._show_code()
        self._person.adapt_opponents(self.terms.game)
        self.publish()

    def terms_message(self) -> Terms:
        terms, port = self.terms, self._person.port
        return Terms(
            game=terms.game.id,
            rules_version=terms.game.version,
            ruleset=terms.ruleset,
            grace_ms=terms.grace_ms,
            turn_limit_ms=terms.turn_limit_ms,
            mode=terms.mode,
            previous=terms.previous,
            lobby=self._id,
            host_key=self.seats.host.key.public,
            port=port.number,
            addresses=port.addresses(),
        )

    async def welcome(self, tunnel: Tunnel) -> Visit | None:
        """For someone who has sent `Join`."""
        if not self.is_open:
            await tunnel.send(Refusal("table-full", str(game_has_begun())))
            return None
        return await self._links.welcome(tunnel)

    def replace_dead_code(self) -> None:
        if self.is_open and self.invite.dead:
            text = "Too many wrong invite codes were tried, so the table has a new one."
            self._person.show(Notice("new-code", text))
            self.invite = Invite(new_code())
            self._show_code()
            self.publish()

    def chat(self, text: str) -> None:
        said = self._talk.sign(text)
        self._talk.hear(said, self.seats.places())
        self._links.tell_all(said)

    def set_ready(self, on: bool) -> None:
        self._check_open()
        self._person.accept(self.terms if on else None)
        if not on:
            self.seats.told_to_start = False
        self.publish()

    def pick_deck(self, file: StrPath | None) -> None:
        self._check_open()
        self._person.pick_deck(self.terms.game, self.terms.ruleset, file)
        self.seats.host.bring(self.terms.game, self._person.deck)
        self.publish(anyway=True)

    def start(self) -> None:
        """The game begins as soon as those who are here are ready. Raises `InputError` for too few."""
        if self.is_open:
            self.seats.start()
            self.set_ready(True)

    def remove(self, seat: int) -> None:
        self._check_open()
        guest = self.seats.remove(seat)
        if guest is not None:
            self._links.part(guest, Refusal("removed", str(removed())))
        self.publish()

    def change(self, game: Game, ruleset: Record, bots: int | None, opponents: GivenBot | None) -> None:
        """Raises `InputError`, and then changes nothing."""
        self._check_open()
        if opponents is not None:
            maker_of(game, opponents)
        self.seats.change(game, bots)
        self._person.pick_opponents(game, opponents)
        self._person.adapt_opponents(game)
        terms = replace(self.terms, game=game, ruleset=ruleset)
        if terms_id(terms) != terms_id(self.terms):
            self.terms, self._rosters, self._published = terms, Rosters(terms), None
            self._person.adapt(terms)
            self.seats.host.bring(game, self._person.deck)
            self.seats.told_to_start = False
            for guest in self.seats.guests:
                guest.place, guest.ready = guest.place._replace(deck=None), False
            self._links.tell_all(self.terms_message())
        self.publish(anyway=opponents is not None)

    def expect(self, coming: dict[bytes, str]) -> None:
        """Keep seats for these players of the last table, by key, and for no others."""
        self.seats.expect(coming)
        self.publish()

    def publish(self, *, anyway: bool = False) -> None:
        """Tell everyone how the lobby stands, if that has changed."""
        if not self.is_open:
            return
        seats, person = self.seats, self._person
        for guest in seats.stranded:
            seats.forget(guest)
            self._links.part(guest, Refusal("no-runner", str(no_runner())))
        match_decks(self.terms.game, seats.bots, [seats.host.place, *(guest.place for guest in seats.guests)])
        attendees = seats.attendees(host_is_ready=person.is_ready_for(self.terms))
        seated = Seated(attendees, seats.most, seats.starts, tuple(seats.expected.values()), self.invite.code)
        if seated == self._published and not anyway:
            return
        self._published = seated
        person.show(replace(self._rosters.of(seated, person), opponents=person.shown_opponents))
        self._beacon.announce_lobby(replace(self.terms, places=seats.places()), seats.most, self._id)
        self._links.tell_all(seated)
        self._changed.set()
        if seats.most == 2:
            self._warn_of_the_turn_limit()

    async def gather(self) -> tuple[list[Ticket], AddressBook]:
        """The tickets of the host and its bots, once every seat has signed, and where the guests listen."""
        while True:
            while not (self.seats.can_start() and self._person.is_ready_for(self.terms)):
                await self._next_change()
            # No two drafts are alike, so a signature cannot come late and count for the next.
            self._date = max(int(time.time()), self._date + 1)
            charter = replace(self.terms, places=self.seats.places(), date=self._date)
            signatures = await self._collect_signatures(charter)
            if signatures is not None:
                break
        self.is_open, self._is_signed = False, True
        if len(charter.places) == 2:
            self._warn_of_the_turn_limit()
        founders = (self.seats.host, *self.seats.bots)
        host, *bots = (founder.agree(charter) for founder in founders)
        certificate = Certificate(0, 0, charter.table, (host, *signatures, *bots))
        return [founder.ticket(charter, certificate) for founder in founders], self._addresses()

    def begin(self, certificate: Certificate, addresses: tuple[SeatAddresses, ...]) -> None:
        """Call it once the host's own journal is safe."""
        for guest in self.seats.guests:
            self._links.part(guest, Begin(certificate, addresses, self.invite.code))

    async def leave(self) -> None:
        """Call the table off, unless all have signed. Then it is saved, and can be resumed."""
        if self._is_signed:
            return
        self.is_open = False
        await self.call_off()

    async def call_off(self) -> None:
        for guest in self.seats.guests:
            self._links.part(guest, Refusal("host-lost", str(host_lost())))
        await self._links.wait_until_sent()

    async def _collect_signatures(self, charter: Charter) -> list[bytes] | None:
        """The guests' signatures in seat order, or None if the table is no longer the one in `charter`."""
        guests, published = self.seats.guests, self._published

        def signature_of(guest: Guest) -> bytes | None:
            agreed = guest.agreed
            return agreed.signature if agreed is not None and agreed.table == charter.table else None

        self._links.tell_all(Draft(charter.raw, self._addresses().shared(len(charter.places), [0])))
        with trio.move_on_after(HANDSHAKE_SECONDS):
            while self._published is published and not all(map(signature_of, guests)):
                await self._next_change()
        if self._published is not published:
            return None
        signatures = []
        for seat, guest in enumerate(guests, start=1):
            signature = signature_of(guest)
            if signature is not None and _is_ack_of(charter, seat, signature):
                signatures.append(signature)
            else:
                # They may only be asleep, and can come back like anyone whose link is lost.
                self._links.part(guest)
        self.publish()
        return signatures if self._published is published else None

    def _addresses(self) -> AddressBook:
        addresses = AddressBook({0: self._person.port.addresses()})
        for seat, guest in enumerate(self.seats.guests, start=1):
            addresses.learn_from_seat(seat, guest.seen_at, guest.request.port, guest.request.addresses)
        return addresses

    async def _next_change(self) -> None:
        self._changed = trio.Event()
        await self._changed.wait()

    def _check_open(self) -> None:
        if not self.is_open:
            raise starting()

    def _show_code(self) -> None:
        self._person.show(Lobby(self.invite.code, tuple(map(str, self._person.port.addresses()))))

    def _warn_of_the_turn_limit(self) -> None:
        if self.terms.turn_limit_ms and not self._warned_of_the_turn_limit:
            self._warned_of_the_turn_limit = True
            text = "At two seats the turn limit can drop nobody, because that takes a majority of the table."
            self._person.show(Notice("idle-turn-limit", text))


def _is_ack_of(charter: Charter, seat: int, signature: bytes) -> bool:
    try:
        SignedMessages(charter).rebuild(Ack, (seat, 0, 0, charter.table), signature)
    except ProtocolError:
        return False
    return True
