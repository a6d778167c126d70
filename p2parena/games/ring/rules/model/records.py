"""Where typed moves become the engine's plain records, and back. `Arena.emit` does the same for events."""

from typing import cast

from p2parena.engine import Answer, Handle, Option, Record
from p2parena.games.ring.types import Move


def offer(move: Move, *, shows: tuple[Handle, ...] = (), seals: tuple[object, ...] = ()) -> Option:
    return Option(cast(Record, move), shows, seals)


def move_of(chosen: Option | Answer) -> Move:
    """The engine accepts only an answer that equals an option, so every move was made by `offer`."""
    return cast(Move, chosen.move)
