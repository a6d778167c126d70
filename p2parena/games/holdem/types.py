"""The views, moves and events of hold'em, for a type checker. This module is public.

At run time they are plain dicts. A seat is a number from 0. A face is one of
`p2parena.engine.playing_cards.DECK`, such as "Qs".
"""

from typing import Literal, TypeAlias, TypedDict

__all__ = [
    "ActEvent",
    "Action",
    "BoardEvent",
    "CallMove",
    "CheckMove",
    "DealEvent",
    "Details",
    "EndEvent",
    "Event",
    "FoldMove",
    "HandEvent",
    "Move",
    "OutEvent",
    "Player",
    "RaiseMove",
    "ReturnEvent",
    "ShowEvent",
    "Showdown",
    "ShownHand",
    "StacksEvent",
    "Status",
    "Street",
    "Topic",
    "View",
    "WinEvent",
]

Topic: TypeAlias = Literal["bet"]
Street: TypeAlias = Literal["preflop", "flop", "turn", "river"]
Status: TypeAlias = Literal["in", "all-in", "folded", "out", "left"]
Action: TypeAlias = Literal["small-blind", "big-blind", "fold", "check", "call", "bet", "raise"]


class Player(TypedDict):
    status: Status
    stack: int
    bet: int
    """In this round of betting."""
    cards: list[str | None]
    """Empty once another player has folded."""


class ShownHand(TypedDict):
    seat: int
    faces: list[str]
    hand: str
    """In words, such as "a pair of nines"."""


class Showdown(TypedDict):
    board: list[str]
    hands: list[ShownHand]


class View(TypedDict):
    hand_number: int
    small_blind: int
    big_blind: int
    button: int | None
    street: Street
    turn: int | None
    board: list[str]
    pot: int
    """With this round's bets."""
    players: list[Player]
    last_showdown: Showdown | None
    """That of the hand before, if it had one."""


class Details(TypedDict):
    hands: int


class FoldMove(TypedDict):
    do: Literal["fold"]


class CheckMove(TypedDict):
    do: Literal["check"]


class CallMove(TypedDict):
    do: Literal["call"]


class RaiseMove(TypedDict):
    """A bet or a raise."""

    do: Literal["raise"]
    to: int
    """The player's whole bet in this round."""


Move: TypeAlias = FoldMove | CheckMove | CallMove | RaiseMove


class HandEvent(TypedDict):
    kind: Literal["hand"]
    hand_number: int
    button: int
    small_blind: int
    big_blind: int


class DealEvent(TypedDict):
    kind: Literal["deal"]
    seat: int
    cards: list[int]
    """Handles."""


class ActEvent(TypedDict):
    kind: Literal["act"]
    seat: int
    action: Action
    bet: int
    """The player's whole bet in this round, after the action."""
    all_in: bool


class BoardEvent(TypedDict):
    kind: Literal["board"]
    street: Street
    board: list[str]


class ShowEvent(TypedDict):
    kind: Literal["show"]
    seat: int
    faces: list[str]


class ReturnEvent(TypedDict):
    kind: Literal["return"]
    seat: int
    chips: int


class WinEvent(TypedDict):
    kind: Literal["win"]
    seat: int
    chips: int
    side_pot: bool
    hand: str | None
    """In words, or None if all the others folded."""


class StacksEvent(TypedDict):
    """Ends a hand."""

    kind: Literal["stacks"]
    stacks: list[int]


class OutEvent(TypedDict):
    kind: Literal["out"]
    seat: int
    left: bool


class EndEvent(TypedDict):
    kind: Literal["end"]
    winner: int | None


Event: TypeAlias = (
    HandEvent
    | DealEvent
    | ActEvent
    | BoardEvent
    | ShowEvent
    | ReturnEvent
    | WinEvent
    | StacksEvent
    | OutEvent
    | EndEvent
)
