"""A player as they go from lobby to table to lobby."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import trio

from p2parena.engine import Game, Record
from p2parena.errors import InputError
from p2parena.given_bots import GivenBot, bot_label, maker_of
from p2parena.loading import StrPath, load_deck
from p2parena.log.charter import Charter, FindRules
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.dialler import Connect
from p2parena.net.transport.tcp import Port
from p2parena.peer.events import Chat, Event, Notice, Roster
from p2parena.peer.founding import terms_id
from p2parena.peer.records import Ticket
from p2parena.seating.evening import Evening
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.key_watch import KeyWatch
from p2parena.seating.profile import Profile
from p2parena.storage.notes import Notes
from p2parena.storage.transcripts import next_out
from p2parena.wire.codec import digest
from p2parena.wire.keys import Key


class Person:
    """All that a player takes from one table to the next: key, port, deck, bots and the evening so far."""

    def __init__(
        self,
        profile: Profile,
        port: Port,
        events: EventQueue,
        find_rules: FindRules,
        *,
        in_room: bool,
        runner: "Person | None" = None,
    ) -> None:
        """`runner` is the player whose computer this is, if it is not this person's own."""
        self.runner = runner
        self.runs: set[bytes] = set()
        """The keys of the people for whom this one has offered to run a seat."""
        self.memo = ""
        self.profile = profile
        self.port = port
        self.find_rules = find_rules
        self.in_room = in_room
        self.name = profile.name
        self.bot: GivenBot | None = profile.bot
        self.opponents: GivenBot = "default"
        """What plays the seats that this player fills with bots."""
        self.out: Path | None = profile.out
        """Where the next transcript goes."""
        self.deck: Any = None
        self.evening = Evening()
        self.roster: Roster | None = None
        events.outlasts_the_game = in_room
        self._events = events
        self._first_out: Path | None = None
        self._key: Key | None = None
        self._deck_file = profile.deck
        self._deck_is_for = ""
        self._accepted: bytes | None = None
        self._key_watch = KeyWatch(profile.home)
        self._first_table: list[bytes] | None = None
        """The keys of the first table's seats, by which a program's `connect` knows them."""

    @property
    def key(self) -> Key:
        """Raises `StorageError`."""
        if self._key is None:
            self._key = self.profile.home.key()
        return self._key

    def keys_to_try(self) -> list[Key]:
        """Someone who shares this home folder may be there already. The second is the same after a crash."""
        return [self.key, Key(digest("twin", self.key.seed, self.name)), Key(os.urandom(32))]

    def sit_with(self, key: Key) -> None:
        self._key = key

    def return_to(self, ticket: Ticket, notes: Notes) -> None:
        """Be again the player of a saved game."""
        self._key, self.name = ticket.key, ticket.charter.names[ticket.seat]
        self.deck, self._deck_is_for = ticket.deck, ticket.charter.game.id
        self._accepted = terms_id(ticket.charter)
        self.evening.restore(notes.results, notes.chat)
        self.memo, self.opponents = notes.memo, notes.opponents or "default"
        if self.out is None and notes.out:
            self.out = Path(notes.out)

    def show(self, event: Event) -> None:
        if isinstance(event, Chat):
            self.evening.chat.append(event)
        elif isinstance(event, Roster):
            if event == self.roster:
                return
            self.roster = event
        self._events.put(event)
        if isinstance(event, Roster) and not event.under_way:
            for notice in self._key_watch.notices(event, self.key):
                self._events.put(notice)

    def is_ready_for(self, terms: Charter) -> bool:
        return not self.in_room or self._accepted == terms_id(terms)

    def accept(self, terms: Charter | None) -> None:
        self._accepted = None if terms is None else terms_id(terms)

    def prepare(self, terms: Charter) -> None:
        """For the first lobby. Raises `InputError` if the deck or the bot does not fit."""
        if self.bot is not None:
            maker_of(terms.game, self.bot)
        if self._deck_file is not None:
            self.pick_deck(terms.game, terms.ruleset, self._deck_file)

    def adapt(self, terms: Charter) -> None:
        """For other rules. In a room, a deck or a bot that no longer fits is put aside."""
        if self._accepted != terms_id(terms):
            self._accepted = None
        if not self.in_room:
            self.prepare(terms)
            return
        self._adapt_bot(terms.game)
        if self.deck is not None and self._deck_is_for == terms.game.id:
            with suppress(InputError):
                terms.game.check_deck(self.deck, terms.ruleset)
                return
        had_one, self.deck = self.deck is not None, None
        if self._deck_file is not None:
            with suppress(InputError):
                self.pick_deck(terms.game, terms.ruleset, self._deck_file)
        if had_one and self.deck is None:
            text = "Your deck does not fit these rules, so you have none of your own. You can pick another."
            self.show(Notice("deck-unfit", text))

    @property
    def shown_opponents(self) -> str | None:
        """For a host's roster. A program that knows of neither opponents nor the room sees no change."""
        return bot_label(self.opponents) if self.in_room or self.opponents != "default" else None

    def pick_opponents(self, game: Game, opponents: GivenBot | None) -> None:
        """None leaves them as they are. Raises `InputError`, and then changes nothing."""
        if opponents is not None:
            maker_of(game, opponents)
            self.opponents = opponents

    def adapt_opponents(self, game: Game) -> None:
        """For a game in which this player runs the bots."""
        try:
            maker_of(game, self.opponents)
        except InputError as error:
            self.opponents = "default"
            self.show(Notice("opponents-changed", f"{error} The default bot plays the bots' seats."))

    def pick_deck(self, game: Game, ruleset: Record, file: StrPath | None) -> None:
        """Raises `InputError`, and then changes nothing."""

        def note(text: str) -> None:
            self.show(Notice("deck-note", f"Your deck list, {text}."))

        self.deck = None if file is None else load_deck(game, file, ruleset, note=note)
        self._deck_file, self._deck_is_for = file, game.id

    def go_on_after(self, table: Charter) -> None:
        """This table has begun, so whatever is prepared from now on is for the next."""
        self._accepted = None
        self._first_out = self._first_out or self.out
        if self.in_room:
            self.out = next_out(self._first_out, self.out)
        if self._first_table is None:
            self._first_table = [place.key for place in table.places]

    def connect_to(self, keys: Sequence[bytes]) -> Connect | None:
        """The program's own `connect`, if it has one, for a table whose seats have these keys."""
        connect, first = self.profile.connect, self._first_table
        if connect is None or first is None:
            return connect

        async def renumbered(seat: int) -> trio.abc.Stream:
            if keys[seat] not in first:
                raise OSError("that player was not at the first table")
            return await connect(first.index(keys[seat]))

        return renumbered

    def notes(self, code: str | None, ports: Mapping[int, int], addresses: AddressBook) -> Notes:
        """What a new table's seat needs to find its way back."""
        return Notes(
            code=code,
            out=None if self.out is None else str(self.out),
            bind=self.port.binding.host,
            ports=dict(ports),
            addresses=addresses.by_seat(),
            results=self.evening.results.to_bytes().hex(),
            chat=[(line.name, line.text) for line in self.evening.chat],
            memo=self.memo,
            opponents=self.opponents if isinstance(self.opponents, str) else None,
        )

    def _adapt_bot(self, game: Game) -> None:
        self.bot = self.profile.bot
        if self.bot is not None:
            try:
                maker_of(game, self.bot)
            except InputError as error:
                self.show(Notice(error.code, f"{error} Its default bot plays your seat."))
                self.bot = "default"
