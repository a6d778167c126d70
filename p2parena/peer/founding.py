"""From a player's secrets to a ticket: the I/O-free part of starting a table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from p2parena.engine import Game, Record
from p2parena.engine.text import plain_text
from p2parena.errors import InputError, ProtocolError
from p2parena.log.charter import Charter, Place
from p2parena.log.messages import Ack, SignedMessages, signature
from p2parena.log.steps import Certificate, Node, check_certificate
from p2parena.peer.events import Player, Roster
from p2parena.peer.names import is_own_name
from p2parena.peer.records import Ticket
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
    ) -> None:
        self.key = key or Key(random(32))
        self.place = Place(self.key.public, name, random(32), bot, deck if game.public_decks else None)
        self._seed = random(32)
        self._deck = deck

    def agree(self, charter: Charter) -> bytes:
        """This player's ack of step 0. Raises `ProtocolError` unless step 0 seats them as they asked."""
        for seat, place in enumerate(charter.places):
            if place._replace(name=self.place.name).to_wire() != self.place.to_wire():
                continue
            if not is_own_name(place.name, self.place.name):
                raise ProtocolError(f"step 0 calls this player {place.name}", "bad-charter")
            return signature(SignedMessages(charter).sign(self.key, Ack, seat, 0, 0, charter.table))
        raise ProtocolError("step 0 does not hold this player's key, nonce and deck", "bad-charter")

    def ticket(self, charter: Charter, certificate: Certificate) -> Ticket:
        """Raises `ProtocolError` unless every seat has signed."""
        seats = tuple(range(len(charter.places)))
        check_certificate(SignedMessages(charter), certificate, Node(0, charter.table, seats, seats))
        if certificate.epoch != 0:
            raise ProtocolError("step 0 is not of epoch 0", "bad-charter")
        return Ticket(charter, certificate, self.key, self._seed, self._deck)


def found_table(terms: Charter, founders: Sequence[Founder]) -> list[Ticket]:
    """Tickets for players who are all in this process."""
    charter = replace(terms, places=tuple(founder.place for founder in founders))
    certificate = Certificate(0, 0, charter.table, tuple(founder.agree(charter) for founder in founders))
    return [founder.ticket(charter, certificate) for founder in founders]


def table_terms(
    game: Game, ruleset: Record, grace: float = DEFAULT_GRACE_SECONDS, turn_limit: float | None = None
) -> Charter:
    """A charter with nobody seated yet."""
    for what, seconds in (("grace period", grace), ("turn limit", turn_limit)):
        if seconds is not None and not MIN_GRACE_SECONDS <= seconds <= MAX_WAIT_SECONDS:
            span = f"{MIN_GRACE_SECONDS} to {MAX_WAIT_SECONDS} seconds"
            raise InputError(f"The {what} must be {span}, not {seconds}.")
    return Charter(newest_protocol(), game, ruleset, round(grace * 1000), round((turn_limit or 0) * 1000), ())


def roster(table: Charter, seats: int) -> Roster:
    players = []
    for place in table.places:
        deck = plain_text(table.game.describe_deck(place.deck, table.ruleset))
        players.append(Player(place.name, fingerprint(place.key), place.bot, deck))
    return Roster(
        game=table.game.id,
        seats=seats,
        players=tuple(players),
        grace=table.grace_ms / 1000,
        turn_limit=table.turn_limit_ms / 1000 or None,
        rules_version=table.game.version,
    )
