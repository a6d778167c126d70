"""A game that is over, and the small files that spare a listing from verifying its transcript."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from p2parena.engine import Record
from p2parena.engine.text import plain_text
from p2parena.errors import ArenaError
from p2parena.log.transcript import read_transcript
from p2parena.storage.files import open_regular, write_whole
from p2parena.storage.home import Home

ENDINGS_VERSION = 1
MAX_ENDING_BYTES = 64 * 1024
SPECTATOR = "watched"
"""What stands for the seat in the name of a game that was only watched."""

# The start of the year 3000, about where Windows stops turning times into dates.
_LAST_TIME = 32_503_680_000


@dataclass(frozen=True, slots=True)
class FinishedGame:
    """A game that is over for the owner of a home folder. `seat` is None if they only watched it.

    Only a `finished` game has winners. It is a note of what was seen, and `verify` is the proof.
    """

    table: str
    game: str
    names: tuple[str, ...]
    seat: int | None
    status: Literal["finished", "resigned", "removed"]
    winners: tuple[int, ...]
    text: str
    saved_at: float
    transcript: Path


@dataclass(frozen=True, slots=True)
class Ending:
    """What the home folder keeps of a `FinishedGame`."""

    game: FinishedGame
    size: int
    """Of the transcript, which helps to find it under another name."""
    left: str = ""
    """What the player was told on leaving before the result."""


def seat_name(table: str, seat: int | None) -> str:
    """TABLE-SEAT, which is also the name of an unfinished game's folder."""
    return f"{table[:16]}-{SPECTATOR if seat is None else seat}"


def name_of(game: FinishedGame) -> str:
    return seat_name(game.table, game.seat)


def first_record(path: Path) -> bytes | None:
    """A transcript's step 0, or None if the file is gone or is no transcript."""
    try:
        with open_regular(path) as file:
            return next(read_transcript(file), None)
    except (OSError, ArenaError):
        return None


def holds_table(path: Path, table: str) -> bool:
    first = first_record(path)
    return first is not None and hashlib.sha256(first).hexdigest() == table


def write_record(home: Home, path: Path, record: Record) -> None:
    """Raises `StorageError`."""
    home.make(path.parent)
    write_whole(path, json.dumps({"version": ENDINGS_VERSION, **record}).encode())


def read_record(path: Path) -> Record:
    """Empty if the file is missing, damaged or of another version."""
    try:
        with open_regular(path) as file:
            stored = json.loads(file.read(MAX_ENDING_BYTES))
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) and stored.get("version") == ENDINGS_VERSION else {}


def game_to_json(game: FinishedGame) -> Record:
    return asdict(game) | {"transcript": str(game.transcript)}


def game_from_json(stored: object) -> FinishedGame | None:
    """None unless every field is of the right kind."""
    match stored:
        case {
            "table": str(table),
            "game": str(game),
            "names": list(names),
            "seat": None | int() as seat,
            "status": "finished" | "resigned" | "removed" as status,
            "winners": list(winners),
            "text": str(text),
            "saved_at": int() | float() as saved_at,
            "transcript": str(transcript),
        } if (
            all(isinstance(name, str) for name in names)
            and all(type(each) is int and 0 <= each < len(names) for each in winners)
            and (seat is None or (type(seat) is int and 0 <= seat < len(names)))
            and 0 <= saved_at < _LAST_TIME
        ):
            who = (plain_text(table), plain_text(game), tuple(map(plain_text, names)), seat)
            return FinishedGame(*who, status, tuple(winners), plain_text(text), saved_at, Path(transcript))
    return None


def write_ending(home: Home, ending: Ending) -> None:
    """Raises `StorageError`."""
    record = {"game": game_to_json(ending.game), "size": ending.size, "left": ending.left}
    write_record(home, home.finished / f"{name_of(ending.game)}.json", record)


def read_ending(path: Path) -> Ending | None:
    match read_record(path):
        case {"game": stored, "size": int(size), "left": str(left)} if game := game_from_json(stored):
            return Ending(game, size, left)
    return None
