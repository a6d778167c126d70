"""The list of games that are over. Each ending is noted as it happens, and its transcript is found later."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from p2parena.errors import StorageError
from p2parena.loading import StrPath
from p2parena.log.charter import Charter
from p2parena.peer.events import End
from p2parena.storage.endings import (
    Ending,
    FinishedGame,
    holds_table,
    name_of,
    read_ending,
    seat_name,
    write_ending,
)
from p2parena.storage.files import files_in
from p2parena.storage.home import Home
from p2parena.storage.saved import game_folders, saved_games
from p2parena.storage.unnoted import unnoted_games


def note_ending(home: Home, charter: Charter, seat: int | None, end: End) -> None:
    """Call it once the transcript is saved, and again if the result follows a leaving. It never raises."""
    table = charter.table.hex()
    earlier = read_ending(home.finished / f"{seat_name(table, seat)}.json")
    if earlier is not None and earlier.game.status == "finished" and end.status != "finished":
        return
    transcript = end.transcript or (earlier.game.transcript if earlier else None)
    if end.status == "finished":
        left = earlier.left if earlier else ""
        text = f"{left} {end.text}".lstrip()
    else:
        left = text = end.text
    with suppress(OSError, StorageError):
        # A transcript that went to a pipe or a device cannot be read again.
        if transcript is not None and transcript.is_file():
            who = (table, charter.game.id, charter.names, seat)
            game = FinishedGame(*who, end.status, end.winners, text, time.time(), transcript.absolute())
            write_ending(home, Ending(game, transcript.stat().st_size, left))


def finished_games(home: StrPath | None = None) -> list[FinishedGame]:
    """The games that are over and whose transcripts can be found, the latest first.

    None of them is in `saved_games` too. Raises `StorageError` if the home folder cannot be read.
    """
    return listed_games(Home(home))


def listed_games(home: Home) -> list[FinishedGame]:
    away = _put_away(home)
    endings = [ending for path in files_in(home.finished, ".json") if (ending := read_ending(path))]
    games = {name_of(game): game for game in _with_transcripts(home, endings)}

    noted = {name_of(ending.game) for ending in endings}
    unfinished = {folder.path.name for folder in game_folders(home)}
    others = unnoted_games(home, {game.transcript for game in games.values()}, unfinished | away)
    tables = {game.table[:16] for game in games.values()} | {name.partition("-")[0] for name in away}
    for game in sorted(others, key=lambda game: (game.seat is None, game.status != "finished")):
        # A file with no seat in its name may be a copy, and an unfinished one may be from before a resume.
        is_copy = game.seat is None and game.table[:16] in tables
        is_outdated = game.status != "finished" and name_of(game) in noted
        if not is_copy and not is_outdated:
            games.setdefault(name_of(game), game)
            tables.add(game.table[:16])

    # Reading journals is slow, and few games have both a journal and an ending.
    if not unfinished.isdisjoint(games):
        away |= {seat_name(saved.table, saved.seat) for saved in saved_games(home.path)}
    listed = [game for name, game in games.items() if name not in away]
    return sorted(listed, key=lambda game: game.saved_at, reverse=True)


def _put_away(home: Home) -> set[str]:
    """As TABLE-SEAT. An unfinished game is a folder there, and a finished one is a marker."""
    return {path.stem for path in files_in(home.put_away, "")}


def _with_transcripts(home: Home, endings: list[Ending]) -> Iterator[FinishedGame]:
    """A transcript that has lost its name, as when `out` is used again, is looked for by its size."""

    @cache
    def by_size(folder: Path, suffix: str) -> dict[int, list[Path]]:
        found: dict[int, list[Path]] = {}
        with suppress(StorageError, ValueError):
            for path, stat in files_in(folder, suffix).items():
                found.setdefault(stat.st_size, []).append(path)
        return found

    def places(ending: Ending) -> Iterator[Path]:
        path = ending.game.transcript
        yield path
        yield from by_size(path.parent, path.suffix).get(ending.size, ())
        with suppress(OSError, ValueError, RuntimeError):
            behind_links = path.resolve()
            yield from by_size(behind_links.parent, behind_links.suffix).get(ending.size, ())
        yield from by_size(home.transcripts, ".p2pa").get(ending.size, ())

    for ending in endings:
        found = next((path for path in places(ending) if holds_table(path, ending.game.table)), None)
        if found is not None:
            yield replace(ending.game, transcript=found)
