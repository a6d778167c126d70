"""What a league is made of."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Reason: TypeAlias = Literal[
    "unreadable",
    "invalid",
    "unfinished",
    "conflict",
    "stranger",
    "member-twice",
    "run-by-another",
    "house-rules",
]


@dataclass(frozen=True, slots=True)
class LeagueStanding:
    """One player at one game. A member stands under their first fingerprint, whichever they played with."""

    game: str
    name: str
    fingerprint: str
    games: int
    wins: int
    rating: float


@dataclass(frozen=True, slots=True)
class LeagueGame:
    """A game that counted."""

    file: str
    table: str
    game: str
    date: str | None
    names: tuple[str, ...]
    winners: tuple[int, ...]
    ratings: dict[str, float]
    """Each player's rating after this game, by the fingerprint that they stand under."""


@dataclass(frozen=True, slots=True)
class SkippedFile:
    """A file whose game did not count. `why` is stable, and `text` is for people."""

    file: str
    why: Reason
    text: str
    table: str | None
    """None unless the file is a valid transcript."""
