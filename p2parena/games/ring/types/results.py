"""How a game ended."""

from typing import Literal, TypedDict


class Titles(TypedDict):
    """The seats that hold each title. Each of them is a winner."""

    first_kill: list[int]
    most_kills: list[int]
    last_alive: list[int]


class AuditFault(TypedDict):
    """A player who did not pass the audit."""

    seat: int
    outcome: Literal["failed", "skipped"]
    reason: str


class Details(TypedDict):
    """The `details` of a finished game's result, which its verdict has too."""

    titles: Titles
    audit: list[AuditFault]
