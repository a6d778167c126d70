"""The views, moves and events of Hearts, for a type checker. This module is public.

At run time they are plain dicts. A seat is a number from 0. A handle is the number by which moves name a
card that may be face down. A face is one of `p2parena.engine.playing_cards.DECK`, such as "Qs".
"""

from typing import Literal, TypeAlias, TypedDict

__all__ = [
    "Card",
    "DealEvent",
    "Details",
    "Direction",
    "EndEvent",
    "Event",
    "Foul",
    "FoulEvent",
    "Move",
    "PassEvent",
    "PassMove",
    "PlayEvent",
    "PlayMove",
    "Played",
    "Player",
    "ScoreEvent",
    "ThrowInEvent",
    "Topic",
    "TrickEvent",
    "TurnUpEvent",
    "View",
    "WaitMove",
]

Topic: TypeAlias = Literal["pass", "open", "play"]
Direction: TypeAlias = Literal["left", "right", "across", "hold"]
Foul: TypeAlias = Literal["no-opening", "revoke", "early-points", "early-heart"]


class Card(TypedDict):
    handle: int
    face: str | None


class Played(TypedDict):
    seat: int
    face: str


class Player(TypedDict):
    hand: list[Card]
    taken: int
    """The points in this hand's tricks."""
    score: int
    left: bool
    fouled: bool


class View(TypedDict):
    hand_number: int
    target: int
    direction: Direction
    phase: Topic | Literal["deal", "over"]
    turn: int | None
    broken: bool
    trick: list[Played]
    tricks: list[list[Played]]
    """This hand's finished tricks."""
    players: list[Player]


class Details(TypedDict):
    scores: list[int]


class PassMove(TypedDict):
    do: Literal["pass"]
    cards: list[int]
    """In the order of their handles, since any other could tell of their faces."""


class PlayMove(TypedDict):
    do: Literal["play"]
    card: int


class WaitMove(TypedDict):
    """Says that the player does not hold the two of clubs."""

    do: Literal["wait"]


Move: TypeAlias = PassMove | PlayMove | WaitMove


class DealEvent(TypedDict):
    kind: Literal["deal"]
    hand_number: int
    seats: list[int]
    direction: Direction


class PassEvent(TypedDict):
    kind: Literal["pass"]
    seat: int
    to: int
    cards: list[int]


class PlayEvent(TypedDict):
    kind: Literal["play"]
    seat: int
    face: str
    breaks: bool
    """Whether this card breaks hearts."""


class TrickEvent(TypedDict):
    kind: Literal["trick"]
    seat: int
    points: int


class TurnUpEvent(TypedDict):
    kind: Literal["turn-up"]
    seat: int
    faces: list[str]


class ThrowInEvent(TypedDict):
    kind: Literal["throw-in"]


class FoulEvent(TypedDict):
    kind: Literal["foul"]
    seat: int
    foul: Foul
    trick: int
    """The trick in which the rule was broken, counted from 1."""
    face: str
    """The card that proves it."""


class ScoreEvent(TypedDict):
    kind: Literal["score"]
    points: list[int]
    scores: list[int]
    moon: int | None
    """The seat that shot the moon."""


class EndEvent(TypedDict):
    kind: Literal["end"]
    winners: list[int]


Event: TypeAlias = (
    DealEvent
    | PassEvent
    | PlayEvent
    | TrickEvent
    | TurnUpEvent
    | ThrowInEvent
    | FoulEvent
    | ScoreEvent
    | EndEvent
)
