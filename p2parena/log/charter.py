"""Step 0: all that a table agrees on before the deal. Its hash is the table's id."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_args

from p2parena.engine import Game, Record, Setup
from p2parena.engine.match import same
from p2parena.engine.text import is_plain
from p2parena.errors import InputError, ProtocolError
from p2parena.wire import limits, shapes, versions
from p2parena.wire.codec import as_sent, flatten, pack, unflatten, unpack
from p2parena.wire.messages import Field
from p2parena.wire.shapes import COUNTER, HASH, boolean, integer, literal, row, rows, text

FindRules: TypeAlias = Callable[[str, int], Game]
"""Gives the game with this id and rules version, or raises `ProtocolError`. The log knows no game itself."""

Mode: TypeAlias = Literal["strict", "friendly"]
"""A strict table drops a seat that stays away. A friendly one first asks the players."""
MODES: tuple[Mode, ...] = get_args(Mode)

_LABEL = "p2parena/charter"
# The highest number that msgpack writes in one byte.
_MAX_PROTOCOL_VERSION = 127
WAIT_MS = integer(limits.MIN_GRACE_SECONDS * 1000, limits.MAX_WAIT_SECONDS * 1000)
TURN_LIMIT_MS = shapes.either(integer(0, 0), WAIT_MS)
PLACE = row(HASH, text(limits.MAX_NAME_CHARACTERS), HASH, boolean, shapes.data)
RawCharter: TypeAlias = Annotated[bytes, Field(shapes.blob_up_to(limits.MAX_CHARTER_BYTES))]
MODE = shapes.one_of(*MODES)
_FIRST_FIELDS = (
    literal(_LABEL),
    integer(1, _MAX_PROTOCOL_VERSION),
    text(limits.MAX_ID_CHARACTERS),
    COUNTER,
    shapes.data,
    WAIT_MS,
    TURN_LIMIT_MS,
    rows(PLACE, limits.MAX_SEATS),
)
_LATER_FIELDS = (MODE, rows(shapes.optional(shapes.SEAT), limits.MAX_SEATS), shapes.optional(HASH), COUNTER)


class Place(NamedTuple):
    """Who holds a seat. The nonce is fresh, so that no old table's messages fit this one."""

    key: bytes
    name: str
    nonce: bytes
    bot: bool = False
    deck: Any = None
    run_by: int | None = None
    """The seat whose process runs this one, if not its own. Step 0 lists these apart from the places."""

    def to_wire(self) -> tuple[Any, ...]:
        return self.key, self.name, self.nonce, self.bot, flatten(self.deck)

    @classmethod
    def from_wire(cls, fields: tuple[Any, ...]) -> "Place":
        key, name, nonce, bot, deck = fields
        return cls(key, name, nonce, bot, unflatten(deck))


@dataclass(frozen=True)
class Charter:
    """Step 0. It names the table's versions, so it has the same bytes under every later release."""

    protocol: int
    game: Game
    """In the table's rules version, which need not be the newest."""
    ruleset: Record
    grace_ms: int
    turn_limit_ms: int
    """0 for no limit."""
    places: tuple[Place, ...]
    mode: Mode = "strict"
    previous: bytes | None = None
    """The id of the table that the same room played before this one."""
    date: int = 0
    """What the host's clock said, in seconds since 1970, or 0. Nothing depends on it."""

    @property
    def has_room(self) -> bool:
        """Whether the table's protocol has a room. Version 1 has none, and is always strict."""
        return self.protocol >= 2

    @cached_property
    def raw(self) -> bytes:
        places = [place.to_wire() for place in self.places]
        rules = (self.game.id, self.game.version, flatten(self.ruleset))
        fields = (_LABEL, self.protocol, *rules, self.grace_ms, self.turn_limit_ms, places)
        if self.protocol == 1:
            return pack(fields)
        runners = [place.run_by for place in self.places]
        return pack((*fields, self.mode, runners, self.previous, self.date))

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

    def person_at(self, seat: int) -> int:
        """The seat of the person whose process runs this seat."""
        runner = self.places[seat].run_by
        return seat if runner is None else runner

    @property
    def people(self) -> list[int]:
        """The seats that have a person of their own: all but the bots that another seat runs."""
        return [seat for seat, place in enumerate(self.places) if place.run_by is None or not place.bot]

    def called(self, seat: int) -> str:
        return f"{self.names[seat]} (seat {seat})"


def is_name(name: str) -> bool:
    return 0 < len(name) <= limits.MAX_NAME_CHARACTERS and is_plain(name) and name == name.strip(" ")


def checked_ruleset(game: Game, ruleset: Any) -> Record:
    """A table's ruleset must be whole, so that it means the same whatever the standard one becomes."""
    try:
        if isinstance(ruleset, dict) and same(game.check_ruleset(as_sent(ruleset)), ruleset):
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


def _check_protocol(raw: bytes) -> None:
    """Step 0 of every version starts with an array's length, the label and the version, whatever follows."""
    label = pack(_LABEL)
    version_at = 1 + len(label)
    if raw[1:version_at] != label or len(raw) <= version_at:
        return
    version = raw[version_at]
    if version <= _MAX_PROTOCOL_VERSION and not versions.is_known_protocol(version):
        installed = versions.installed_text(versions.PROTOCOL_VERSIONS)
        raise ProtocolError(f"It uses protocol version {version}, and {installed}.", "version")


def _has_the_shape_of_its_version(value: Any) -> bool:
    if row(*_FIRST_FIELDS)(value):
        return bool(value[1] == 1)
    return row(*_FIRST_FIELDS, *_LATER_FIELDS)(value) and value[1] > 1


def with_the_hosts_bots(charter: Charter) -> Charter:
    """Only the host runs bots. Version 1 does not even say so."""
    others = (place._replace(run_by=0) if place.bot else place for place in charter.places[1:])
    return replace(charter, places=(*charter.places[:1], *others))


def check_runners(runners: Sequence[int | None], seats: int) -> None:
    computers = {seat for seat, runner in enumerate(runners) if runner is None}
    if len(runners) != seats or not computers.issuperset(set(runners) - {None}):
        raise ProtocolError("a seat is run by one that does not run itself", "bad-players")


def _with_later_fields(
    charter: Charter, mode: Mode, runners: tuple[int | None, ...], previous: bytes | None, date: int
) -> Charter:
    check_runners(runners, len(charter.places))
    places = tuple(place._replace(run_by=each) for place, each in zip(charter.places, runners, strict=True))
    return replace(charter, places=places, mode=mode, previous=previous, date=date)


def read_charter(raw: bytes, find_rules: FindRules) -> Charter:
    """Raises `ProtocolError`. Its code is `version` or `unknown-game` if something is not installed."""
    _check_protocol(raw)
    fields = unpack(raw, _has_the_shape_of_its_version, "step 0")
    _, protocol, game_id, version, ruleset, grace_ms, turn_limit_ms, seats, *later = fields
    game = find_rules(game_id, version)
    places = tuple(map(Place.from_wire, seats))
    charter = Charter(
        protocol, game, checked_ruleset(game, unflatten(ruleset)), grace_ms, turn_limit_ms, places
    )
    charter = _with_later_fields(charter, *later) if later else with_the_hosts_bots(charter)
    check_seats(game, len(places))
    if len({place.key for place in places}) < len(places) or len(set(charter.names)) < len(places):
        raise ProtocolError("two seats have the same key or name", "bad-players")
    for place in places:
        check_place(game, charter.ruleset, place)
    return charter
