"""What a guest knows of one lobby, and what it tells the host. It believes nothing that it can check."""

import os
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from p2parena.errors import ArenaError, ProtocolError, TableError
from p2parena.loading import StrPath
from p2parena.log.charter import (
    Charter,
    Place,
    check_place,
    check_seats,
    checked_ruleset,
    read_charter,
    with_the_hosts_bots,
)
from p2parena.net.links.handshake import NO_TABLE, Tunnel
from p2parena.net.links.invite import is_code
from p2parena.net.links.messages import Refusal
from p2parena.peer.events import Notice
from p2parena.peer.founding import Founder, terms_id
from p2parena.seating.evening import Results
from p2parena.seating.lobby.messages import Said, Seated, Sit, Stance, Terms
from p2parena.seating.lobby.rosters import Rosters
from p2parena.seating.lobby.route import stale_roster
from p2parena.seating.lobby.runners import check_seats_run, own_runner, vouch
from p2parena.seating.lobby.talk import MAX_LOBBY_LINES, LobbyTalk
from p2parena.seating.person import Person
from p2parena.wire.codec import flatten
from p2parena.wire.limits import MAX_MESSAGE_BYTES
from p2parena.wire.messages import Message


def refusal_of_terms(error: ArenaError) -> Refusal:
    """A deck's errors would tell the host of a secret deck, and of this machine's paths."""
    reason = str(error) if isinstance(error, ProtocolError) else "Their deck or bot does not fit."
    return Refusal(error.code, reason)


class GuestSeat:
    """A guest's seat in one lobby. It outlasts the links over which it is held."""

    def __init__(self, person: Person, terms: Terms, protocol: int, *, is_first: bool) -> None:
        """Raises `ArenaError`. In a person's first lobby, so does a deck or a bot that does not fit."""
        self.lobby = terms.lobby
        self.tunnel: Tunnel | None = None
        """The link to the host, while it is running."""
        self._person = person
        self._protocol = protocol
        self._talk = LobbyTalk(terms.lobby, person)
        self._unconfirmed: deque[Said] = deque(maxlen=MAX_LOBBY_LINES)
        self._seated: Seated | None = None
        """The roster that was shown for these terms, over this link. Nothing else is signed."""
        self._places: list[Place] = []
        self.terms = self._checked(terms)
        if is_first:
            person.prepare(self.terms)
        else:
            person.adapt(self.terms)
        self._rosters = Rosters(self.terms)
        self.founder = Founder(self.terms.game, person.name, os.urandom, key=person.key, deck=person.deck)

    async def sit_down(self, tunnel: Tunnel, terms: Terms) -> Seated:
        """Returns the first roster. Raises `ArenaError` and `LinkLostError`."""
        person = self._person
        self._seated = None
        *earlier, last = person.keys_to_try()
        for key in (*earlier, last):
            if key.public != self.founder.key.public:
                self.founder = Founder(self.terms.game, person.name, os.urandom, key=key, deck=person.deck)
            proof, stance = tunnel.prove(NO_TABLE, key, terms.host_key), self._stance()
            where = person.port.number, person.port.addresses()
            runner = vouch(person.runner, self.lobby, key.public)
            await tunnel.send(Sit(self.founder.place, proof, *where, stance.terms, stance.ready, *runner))
            try:
                answer = await self._first_roster(tunnel)
                break
            except TableError as error:
                if error.code != "key-taken" or key is last:
                    raise
        person.sit_with(key)
        return answer

    def take_link(self, tunnel: Tunnel) -> None:
        """The tunnel is running. The host gets all that it may have missed."""
        self.tunnel = tunnel
        self.tell_stance()
        for said in self._unconfirmed:
            tunnel.post(said)

    def take_terms(self, told: Terms) -> None:
        """Raises `ArenaError`."""
        terms = self._checked(told)
        if terms_id(terms) != terms_id(self.terms):
            self.terms, self._rosters, self._seated = terms, Rosters(terms), None
            self._person.adapt(terms)
            self.founder.bring(terms.game, self._person.deck)
        self.tell_stance()

    def take_roster(self, seated: Seated) -> None:
        """Raises `ProtocolError`."""
        person = self._person
        check_seats(self.terms.game, seated.seats)
        places = [each.place for each in seated.attendees]
        if self.founder.key.public not in [place.key for place in places]:
            raise ProtocolError("the roster leaves this player out", "bad-charter")
        for place in places:
            check_place(self.terms.game, self.terms.ruleset, place)
        if not is_code(seated.code):
            raise ProtocolError("the roster has no invite code", "malformed")
        runner = own_runner(places, self._seat_among(places), person)
        self.founder.place = self.founder.place._replace(run_by=runner)
        self._seated, self._places = seated, places
        person.show(self._rosters.of(seated, person))

    def take_results(self, results: Results) -> None:
        person = self._person
        if person.evening.learn(results) and person.in_room:
            person.show(person.evening.score())

    def take_line(self, said: Said) -> None:
        for own in [line for line in self._unconfirmed if line.signature == said.signature]:
            self._unconfirmed.remove(own)
        self._talk.hear(said, self._places)

    def judge_draft(self, raw: bytes) -> Charter | None:
        """Step 0, or None if this player has changed their mind since. Raises `ProtocolError`."""
        charter, seated = read_charter(raw, self._person.find_rules), self._seated
        shown = with_the_hosts_bots(replace(self.terms, places=tuple(self._places), date=charter.date))
        if seated is None or charter.raw != shown.raw or not _is_the_promised_size(seated):
            raise ProtocolError("step 0 is not the table that the lobby showed", "bad-charter")
        seat = self._seat_among(charter.places)
        check_seats_run(charter.places, seat, self._person)
        deck = charter.places[seat].deck
        if flatten(deck) != flatten(self.founder.place.deck) or not self._person.is_ready_for(self.terms):
            return None
        return charter

    def chat(self, text: str) -> None:
        said = self._talk.sign(text)
        self.take_line(said)
        self._unconfirmed.append(said)
        if not self.post(said):
            text = "The host cannot be reached, so that line is not sent yet. It goes when they are back."
            self._person.show(Notice("chat-not-sent", text))

    def report_unsent_chat(self) -> None:
        for said in self._unconfirmed:
            self._person.show(Notice("chat-not-sent", f"This line may not have been sent: {said.text}"))

    def set_ready(self, on: bool) -> None:
        shown = self._person.roster
        if on and (shown is None or shown.terms != self._rosters.terms):
            raise stale_roster()
        self._person.accept(self.terms if on else None)
        self.tell_stance()

    def pick_deck(self, file: StrPath | None) -> None:
        self._person.pick_deck(self.terms.game, self.terms.ruleset, file)
        self.founder.bring(self.terms.game, self._person.deck)
        self.tell_stance()
        if self._seated is not None:
            # A secret deck changes nothing that the host would send.
            self._person.show(self._rosters.of(self._seated, self._person))

    def tell_stance(self) -> None:
        self.post(self._stance())

    def post(self, message: Message) -> bool:
        """Returns whether there is a link to post it on."""
        if self.tunnel is not None:
            self.tunnel.post(message)
        return self.tunnel is not None

    async def _first_roster(self, tunnel: Tunnel) -> Seated:
        """The rules may have changed while this guest was sitting down."""
        while not isinstance(answer := await tunnel.expect(Terms, Seated, limit=MAX_MESSAGE_BYTES), Seated):
            assert isinstance(answer, Terms)
            self.take_terms(answer)
        return answer

    def _seat_among(self, places: Sequence[Place]) -> int:
        return [place.key for place in places].index(self.founder.key.public)

    def _stance(self) -> Stance:
        return Stance(terms_id(self.terms), self.founder.place.deck, self._person.is_ready_for(self.terms))

    def _checked(self, terms: Terms) -> Charter:
        """The table with nobody seated."""
        game = self._person.find_rules(terms.game, terms.rules_version)
        ruleset, times = checked_ruleset(game, terms.ruleset), (terms.grace_ms, terms.turn_limit_ms)
        return Charter(self._protocol, game, ruleset, *times, (), terms.mode, terms.previous)


def _is_the_promised_size(seated: Seated) -> bool:
    count = len(seated.attendees)
    return count == seated.seats if seated.starts == "when-full" else count <= seated.seats
