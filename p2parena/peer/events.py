"""What a seat or a spectator tells its front end. Every `text` and name is plain and safe to print."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from p2parena.engine import Record
from p2parena.engine.layout import Layout
from p2parena.engine.table import Finding
from p2parena.log.charter import Mode
from p2parena.log.verdict import Participant, Removal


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
    ready: bool = True
    """Whether they accept the table as it stands. A player who is not in the room always does."""
    away: bool = False
    """Their seat is kept for them, while the host cannot reach them."""
    run_by: int | None = None
    """The player whose computer runs this seat, and could read its hand. None if that is its own."""


Starts: TypeAlias = Literal["when-full", "when-ready", "when-told"]
"""Everyone must be ready. Then the game starts once the seats are full, or at once, or when the host says."""


@dataclass(frozen=True, slots=True)
class Roster:
    """Who has come so far, in seat order, and what they are to play. `seats` is the most that can sit."""

    game: str
    seats: int
    players: tuple[Player, ...]
    grace: float
    turn_limit: float | None
    rules_version: int = 1
    mode: Mode = "strict"
    ruleset: Record = field(default_factory=dict, hash=False)
    changes: tuple[str, ...] = ()
    """How the ruleset differs from the standard one."""
    terms: str = ""
    """Stands for the game, ruleset, mode and times. A player stays ready for as long as it is the same."""
    starts: Starts = "when-full"
    expected: tuple[str, ...] = ()
    """Players of the last table who are on their way."""
    code: str | None = None
    seat: int | None = None
    """Which of the `players` this is, for a front end in the room. The host is 0."""
    text: str = ""
    """What the lobby is waiting for."""
    under_way: bool = False
    """True if it is no lobby's, but that of a game which this seat has come back to."""
    opponents: str | None = None
    """The name of the bot that plays the bots' seats. Only the host is told, and outside a room only if it
    is not the default one."""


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
    mode: Mode = "strict"
    code: str | None = None
    """With it a friend can watch, and a player can return. Only a player is given it."""
    players: tuple[Participant, ...] = ()
    date: str | None = None
    """When the table began by the host's clock, as in 2030-01-31T19:30:00Z."""
    changes: tuple[str, ...] = ()
    """How the ruleset differs from the standard one."""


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
    layout: Layout | None = None
    """The same state as something to draw, if the game has a layout."""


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
    layout: Layout | None = None
    """The table to draw, if the game has a layout. `item_matches` ties its items to the `options`."""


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
    asks: bool = False
    """Whether the players will be asked about the `blocking` seats, and nobody dropped without their word."""
    advice: str = ""
    """What a player can do about it, if anything is amiss."""


@dataclass(frozen=True, slots=True)
class Absent:
    """A friendly table has waited its grace for a seat, and asks whether to play on without it.

    It comes again at each answer, and is open until an `AbsenceOver`.
    """

    seat: int
    agreed: tuple[int, ...]
    """The players who have said to play on."""
    waiting: tuple[int, ...]
    """The players who have said to wait."""
    seconds: int | None
    """Once someone has said to play on, how long the others have to say wait."""
    text: str


@dataclass(frozen=True, slots=True)
class AbsenceOver:
    """There is no longer a question about this seat."""

    seat: int
    text: str


@dataclass(frozen=True, slots=True)
class Spectators:
    """How many people are watching, sent when that changes. They read the chat."""

    count: int
    text: str


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's evening."""

    name: str
    fingerprint: str
    bot: bool
    games: int
    wins: int


@dataclass(frozen=True, slots=True)
class Score:
    """The room's finished games added up, with the most wins first."""

    games: int
    standings: tuple[Standing, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Chat:
    """A player's line of talk, this seat's own included."""

    seat: int | None
    """None only in a room, for someone who has no seat at the present table."""
    name: str
    text: str
    earlier: bool = False
    """Whether it was said before this seat came, or came back."""


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the player should know and that is no part of the game. `code` is stable."""

    code: str
    text: str


@dataclass(frozen=True, slots=True)
class End:
    """The game is over for this seat. Outside a room it is the last event. Only `finished` has winners."""

    status: Literal["finished", "resigned", "removed"]
    winners: tuple[int, ...]
    details: Record
    text: str
    transcript: Path | None = None
    findings: tuple[Finding, ...] = ()
    """What the rules of a finished game reported of the players' conduct."""


_OfTheGame: TypeAlias = Start | Happening | View | Ask | Waiting | Removal | End
_OfThePeople: TypeAlias = Lobby | Roster | Chat | Absent | AbsenceOver | Spectators | Score
Event: TypeAlias = _OfTheGame | _OfThePeople | Notice
