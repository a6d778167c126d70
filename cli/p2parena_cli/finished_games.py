"""Games that are over as a player sees them, and how one is picked and its transcript copied."""

from __future__ import annotations

import shutil
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import p2parena


def _seat(game: p2parena.FinishedGame) -> str:
    return "watched" if game.seat is None else str(game.seat)


def describe_all(games: list[p2parena.FinishedGame], unfinished: list[p2parena.SavedGame]) -> list[str]:
    """A line for each, without its result. Its seat is shown only where the table alone would not do."""
    seats = Counter([*(game.table for game in games), *(game.table for game in unfinished)])
    return [_describe(game, shared=seats[game.table] > 1) for game in games]


def _describe(game: p2parena.FinishedGame, *, shared: bool) -> str:
    label = f"{game.table[:8]}-{_seat(game)}" if shared else game.table[:8]
    names = ", ".join(f"{name} (you)" if seat == game.seat else name for seat, name in enumerate(game.names))
    watched = " (you watched)" if game.seat is None else ""
    return f"{label}  {game.game}  {datetime.fromtimestamp(game.saved_at):%Y-%m-%d %H:%M}  {names}{watched}"


def find(wanted: str, home: Path | None) -> p2parena.FinishedGame:
    """Of several seats at one table, one that saw the result is taken. Raises `TableError`."""
    table, _, seat = wanted.strip().lower().partition("-")
    games = [
        game
        for game in p2parena.finished_games(home)
        if table and game.table.startswith(table) and seat in ("", _seat(game))
    ]
    if len({game.table for game in games}) > 1:
        raise p2parena.TableError(
            f"Several tables start with {wanted!r}. Give more of the id.", "several-saved-games"
        )
    if games:
        return min(games, key=lambda game: game.status != "finished")
    for saved in p2parena.saved_games(home):
        if table and saved.table.startswith(table) and seat in ("", str(saved.seat)):
            advice = f"To go on with it: p2parena resume {saved.table[:8]}"
            raise p2parena.TableError(f"The game at {wanted!r} is not over. {advice}", "unfinished")
    raise p2parena.TableError(f"There is no finished game at a table {wanted!r}.", "no-saved-game")


def save_copy(game: p2parena.FinishedGame, wanted: Path) -> Path:
    """Copy the transcript to a new file, or into a folder. Raises `StorageError`."""
    path = wanted
    try:
        if wanted.is_dir():
            path = wanted / game.transcript.name
        with game.transcript.open("rb") as source:
            copy = path.open("xb")
            try:
                with copy:
                    shutil.copyfileobj(source, copy)
            except BaseException:
                with suppress(OSError):
                    path.unlink()
                raise
    except FileExistsError as error:
        raise p2parena.StorageError(f"{path} exists already. Choose another name.") from error
    except OSError as error:
        raise p2parena.StorageError(f"Cannot save the transcript as {path}: {error.strerror}.") from error
    return path
