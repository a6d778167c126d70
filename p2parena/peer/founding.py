"""From a player's secrets to a ticket: the I/O-free part of starting a table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Any

from p2parena.engine import Game, Record
from p2parena.engine.changes import ruleset_changes
from p2parena.engine.text import plain_text
from p2parena.errors import InputError, ProtocolError
from p2parena.log.charter import MODES, Charter, Mode, Place
from p2parena.log.messages import Ack, SignedMessages, signature
from p2parena.log.steps import Certificate, Node, check_certificate
from p2parena.peer.events import Player, Roster
from p2parena.peer.names import is_own_name
from p2parena.peer.records import Ticket
from p2parena.wire.codec import digest, flatten
from p2parena.wire.keys import Key, fingerprint
from p2parena.wire.limits import MAX_WAIT_SECONDS, MIN_GRACE_SECONDS
from p2parena.wire.versions import newest_protocol

DEFAULT_GRACE_SECONDS = 60


class Founder:
    """A player who is about to sign step 0. Its nonce and seed are for this one table."""

    def __init__(
        self,
        game: Game,
        name: str,
        random: Callable[[int], bytes],
        *,
        key: Key | None = None,
        deck: Any = None,
        bot: bool = False,
        run_by: int | None = None,
    ) -> None:
        self.key = key or Key(random(32))
        self.place = Place(self.key.public, name, random(32), bot, run_by=run_by)
        self._seed = random(32)
        self.bring(game, deck)

    def bring(self, game: Game, deck: Any) -> None:
        """Use this deck, or none. The others see it only if the game's decks are public."""
        self.deck = deck
        self.place = self.place._replace(deck=deck if game.public_decks else None)

    def agree(self, charter: Charter) -> bytes:
        """This player's ack of step 0. Raises `ProtocolError` unless step 0 seats them as they asked."""
        for seat, place in enumerate(charter.places):
            if place._replace(name=self.place.name).to_wire() != self.place.to_wire():
                continue
            if charter.has_room and place.run_by != self.place.run_by:
                raise ProtocolError("step 0 says that someone else runs this player's seat", "bad-charter")
            if not is_own_name(place.name, self.place.name):
                raise ProtocolError(f"step 0 calls this player {place.name}", "bad-charter")
            return signature(SignedMessages(charter).sign(self.key, Ack, seat, 0, 0, charter.table))
        raise ProtocolError("step 0 does not hold this player's key, nonce and deck", "bad-charter")

    def ticket(self, charter: Charter, certificate: Certificate) -> Ticket:
        """Raises `ProtocolError` unless every seat has signed."""
        return certified(self.uncertified_ticket(charter), certificate)

    def uncertified_ticket(self, charter: Charter) -> Ticket:
        """What a guest saves before it signs, so that it can play if the table starts."""
        return Ticket(charter, Certificate(0, 0, charter.table, ()), self.key, self._seed, self.deck)


def certified(ticket: Ticket, certificate: Certificate) -> Ticket:
    """Raises `ProtocolError` unless every seat has signed."""
    charter = ticket.charter
    seats = tuple(range(len(charter.places)))
    check_certificate(SignedMessages(charter), certificate, Node(0, charter.table, seats, seats))
    if certificate.epoch != 0:
        raise ProtocolError("step 0 is not of epoch 0", "bad-charter")
    return replace(ticket, certificate=certificate)


def match_decks(game: Game, bots: Sequence[Founder], people: Sequence[Place]) -> None:
    """Give each bot a copy of a person's public deck, in turn, so that no deck outclasses theirs."""
    for bot, person in zip(bots, cycle(people)):
        bot.bring(game, person.deck)


def found_table(terms: Charter, founders: Sequence[Founder]) -> list[Ticket]:
    """Tickets for players who are all in this process."""
    charter = replace(terms, places=tuple(founder.place for founder in founders))
    certificate = Certificate(0, 0, charter.table, tuple(founder.agree(charter) for founder in founders))
    return [founder.ticket(charter, certificate) for founder in founders]


def table_terms(
    game: Game,
    ruleset: Record,
    grace: float = DEFAULT_GRACE_SECONDS,
    turn_limit: float | None = None,
    mode: Mode = "strict",
) -> Charter:
    """A charter with nobody seated yet."""
    if mode not in MODES:
        raise InputError(f"A table's mode is friendly or strict, not {mode!r}.")
    for what, seconds in (("grace period", grace), ("turn limit", turn_limit)):
        if seconds is not None and not MIN_GRACE_SECONDS <= seconds <= MAX_WAIT_SECONDS:
            span = f"{MIN_GRACE_SECONDS} to {MAX_WAIT_SECONDS} seconds"
            raise InputError(f"The {what} must be {span}, not {seconds}.")
    times = round(grace * 1000), round((turn_limit or 0) * 1000)
    return Charter(newest_protocol(), game, ruleset, *times, (), mode)


def terms_id(table: Charter) -> bytes:
    """Stands for all that a player accepts by being ready."""
    rules = table.game.id, table.game.version, flatten(table.ruleset)
    return digest("terms", *rules, table.grace_ms, table.turn_limit_ms, table.mode)


def players_of(table: Charter) -> tuple[Player, ...]:
    players = []
    for place in table.places:
        deck = plain_text(table.game.describe_deck(place.deck, table.ruleset))
        players.append(Player(place.name, fingerprint(place.key), place.bot, deck, run_by=place.run_by))
    return tuple(players)


def roster(table: Charter, seats: int) -> Roster:
    return Roster(
        game=table.game.id,
        seats=seats,
        players=players_of(table),
        grace=table.grace_ms / 1000,
        turn_limit=table.turn_limit_ms / 1000 or None,
        rules_version=table.game.version,
        mode=table.mode,
        ruleset=table.setup.ruleset,
        changes=ruleset_changes(table.game, table.ruleset),
        terms=terms_id(table)[:8].hex(),
    )
