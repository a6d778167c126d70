"""What a seat or a spectator tells its front end. Every `text` and name is plain and safe to print."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

from p2parena.engine import Record
from p2parena.engine.table import Finding
from p2parena.log.verdict import Removal


@dataclass(frozen=True, slots=True)
class Lobby:
    """The table is open. Goes to the host only, and again if the invite code has to change."""

    code: str
    addresses: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Player:
    """Someone in the lobby."""

    name: str
    fingerprint: str
    bot: bool
    """A bot run by the host, who could read its hand."""
    deck: str
    """The game's one-line account of this player's deck."""


@dataclass(frozen=True, slots=True)
class Roster:
    """Who has come so far, in seat order, of the `seats` that the table needs."""

    game: str
    seats: int
    players: tuple[Player, ...]
    grace: float
    turn_limit: float | None
    rules_version: int = 1


@dataclass(frozen=True, slots=True)
class Start:
    """The game has begun, or has been resumed. `seat` is None for a spectator."""

    table: str
    game: str
    seat: int | None
    names: tuple[str, ...]
    ruleset: Record
    rules_version: int = 1
    """`find_game(game, version=rules_version)` has this table's rulebook and standing orders."""


@dataclass(frozen=True, slots=True)
class Happening:
    """Something that the rules did in a final step. `text` is empty for what is not worth a line."""

    step: int
    event: Record
    text: str


@dataclass(frozen=True, slots=True)
class View:
    """The state as this seat sees it, after the happenings of `step`."""

    step: int
    view: Record


@dataclass(frozen=True, slots=True)
class Choice:
    """One option of an `Ask`."""

    text: str
    steps: tuple[str, ...]
    """The same words as small steps, for a menu: what, then whom."""
    move: Record
    sealed: tuple[Any, ...]
    """What the choice commits to in secret."""


@dataclass(frozen=True, slots=True)
class Ask:
    """This seat must choose. The question is open until it is answered or the game ends."""

    id: int
    topic: str
    text: str
    view: Record
    options: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Waiting:
    """Whom the table is waiting for, sent whenever that changes."""

    deciding: tuple[int, ...]
    """Seats that owe a decision. This seat can be one of them."""
    unreachable: tuple[int, ...]
    """Seats that have not been heard from lately, whether or not they are holding up play."""
    blocking: tuple[int, ...]
    """Seats that will be dropped, if a majority agrees, when `seconds` have passed."""
    seconds: int | None
    majority: bool
    """False while too few seats can be reached to go on or to drop anyone."""
    text: str


@dataclass(frozen=True, slots=True)
class Chat:
    """A player's line of talk, this seat's own included."""

    seat: int
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the player should know and that is no part of the game. `code` is stable."""

    code: str
    text: str


@dataclass(frozen=True, slots=True)
class End:
    """The last event. Only a `finished` game has winners."""

    status: Literal["finished", "resigned", "removed"]
    winners: tuple[int, ...]
    details: Record
    text: str
    transcript: Path | None = None
    findings: tuple[Finding, ...] = ()
    """What the rules of a finished game reported of the players' conduct."""


Event: TypeAlias = Lobby | Roster | Start | Happening | View | Ask | Waiting | Removal | Chat | Notice | End
