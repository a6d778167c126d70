"""Step 0: all that a table agrees on before the deal. Its hash is the table's id."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from p2parena.engine import Game, Record, Setup
from p2parena.engine.match import same
from p2parena.engine.text import is_plain
from p2parena.errors import InputError, ProtocolError
from p2parena.games import find_game
from p2parena.wire import limits, shapes
from p2parena.wire.codec import as_sent, flatten, pack, unflatten, unpack
from p2parena.wire.shapes import COUNTER, HASH, boolean, integer, literal, row, rows, text

_LABEL = "p2parena/charter"
WAIT_MS = integer(limits.MIN_GRACE_SECONDS * 1000, limits.MAX_WAIT_SECONDS * 1000)
TURN_LIMIT_MS = shapes.either(integer(0, 0), WAIT_MS)
PLACE = row(HASH, text(limits.MAX_NAME_CHARACTERS), HASH, boolean, shapes.data)
_SHAPE = row(
    literal(_LABEL),
    integer(1, 127),
    text(limits.MAX_ID_CHARACTERS),
    COUNTER,
    shapes.data,
    WAIT_MS,
    TURN_LIMIT_MS,
    rows(PLACE, limits.MAX_SEATS),
)


class Place(NamedTuple):
    """Who holds a seat. The nonce is fresh, so that no old table's messages fit this one."""

    key: bytes
    name: str
    nonce: bytes
    bot: bool = False
    deck: Any = None

    def to_wire(self) -> tuple[Any, ...]:
        return self._replace(deck=flatten(self.deck))

    @classmethod
    def from_wire(cls, fields: tuple[Any, ...]) -> "Place":
        key, name, nonce, bot, deck = fields
        return cls(key, name, nonce, bot, unflatten(deck))


@dataclass(frozen=True)
class Charter:
    game: Game
    ruleset: Record
    grace_ms: int
    turn_limit_ms: int
    """0 for no limit."""
    places: tuple[Place, ...]

    @cached_property
    def raw(self) -> bytes:
        places = [place.to_wire() for place in self.places]
        rules = (self.game.id, self.game.version, flatten(self.ruleset))
        return pack((_LABEL, limits.PROTOCOL_VERSION, *rules, self.grace_ms, self.turn_limit_ms, places))

    @cached_property
    def table(self) -> bytes:
        return hashlib.sha256(self.raw).digest()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(place.name for place in self.places)

    @property
    def setup(self) -> Setup:
        # Copied through the wire's form, so that the host's rules meet keys in the same order as a guest's.
        decks = as_sent([place.deck for place in self.places])
        return Setup(self.names, as_sent(self.ruleset), tuple(decks))

    def called(self, seat: int) -> str:
        return f"{self.names[seat]} (seat {seat})"


def is_name(name: str) -> bool:
    return 0 < len(name) <= limits.MAX_NAME_CHARACTERS and is_plain(name) and name == name.strip(" ")


def installed_game(game_id: str, version: int, known: Game | None = None) -> Game:
    """The game that can play these rules: `known` if it is that game, or else an installed one."""
    try:
        game = known if known is not None and known.id == game_id else find_game(game_id)
    except InputError as error:
        raise ProtocolError(str(error), "unknown-game") from error
    if game.version != version:
        raise ProtocolError(
            f"It uses {game.title} rules version {version}, and version {game.version} is installed.",
            "version",
        )
    return game


def checked_ruleset(game: Game, flat: Any) -> Record:
    ruleset = unflatten(flat)
    try:
        if isinstance(ruleset, dict) and same(game.check_ruleset(unflatten(flat)), ruleset):
            return ruleset
    except InputError as error:
        raise ProtocolError(f"the table's ruleset is not valid: {error}", "bad-ruleset") from error
    raise ProtocolError("the table's ruleset is incomplete", "bad-ruleset")


def check_seats(game: Game, count: int) -> None:
    if count not in game.players:
        raise ProtocolError(f"{game.title} cannot be played by {count}", "bad-players")


def check_place(game: Game, ruleset: Record, place: Place) -> None:
    if not is_name(place.name):
        raise ProtocolError("a player's name is empty or holds control characters", "bad-name")
    if place.deck is None:
        return
    if not game.public_decks or len(pack(flatten(place.deck))) > limits.MAX_DECK_BYTES:
        raise ProtocolError(f"{place.name}'s deck does not belong in this game", "bad-deck")
    try:
        game.check_deck(place.deck, ruleset)
    except InputError as error:
        raise ProtocolError(f"{place.name}'s deck is not legal: {error}", "bad-deck") from error


def read_charter(raw: bytes, known: Game | None = None) -> Charter:
    """Raises `ProtocolError`, with the code `version` or `unknown-game` if the fault is ours."""
    # Every version starts alike, whatever follows.
    protocol = raw[1:].removeprefix(pack(_LABEL))[:1] if raw[1:].startswith(pack(_LABEL)) else b""
    if b"" < protocol < b"\x80" and protocol[0] != limits.PROTOCOL_VERSION:
        message = (
            f"It uses protocol version {protocol[0]}, and version {limits.PROTOCOL_VERSION} is installed."
        )
        raise ProtocolError(message, "version")
    _, _, game_id, version, ruleset, grace_ms, turn_limit_ms, seats = unpack(raw, _SHAPE, "step 0")
    game = installed_game(game_id, version, known)
    places = tuple(map(Place.from_wire, seats))
    charter = Charter(game, checked_ruleset(game, ruleset), grace_ms, turn_limit_ms, places)
    check_seats(game, len(places))
    if len({place.key for place in places}) < len(places) or len(set(charter.names)) < len(places):
        raise ProtocolError("two seats have the same key or name", "bad-players")
    for place in places:
        check_place(game, charter.ruleset, place)
    return charter
