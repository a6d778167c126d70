"""Takes a game off the lists. Nothing is destroyed, so it can always be brought back."""

import os
import sys
from pathlib import Path

from p2parena.engine.text import plain_text
from p2parena.errors import TableError
from p2parena.loading import StrPath
from p2parena.storage.endings import FinishedGame, name_of
from p2parena.storage.files import storage_errors, sync_folder, write_whole
from p2parena.storage.finished import listed_games
from p2parena.storage.home import Home
from p2parena.storage.saved import GameFolder, game_folders

MAX_CHOICES_NAMED = 5


def put_away(table: str, *, home: StrPath | None = None) -> Path:
    """Take a game out of `saved_games` or `finished_games`. `table` is as `resume` takes it.

    An unfinished game's folder moves to `put-away` in the home folder, and its new path is returned.
    A finished game's transcript stays where it is, and its path is returned.

    Raises `TableError` if `table` names no game or several, or one that is being played.
    """
    own = Home(home)
    games: dict[str, FinishedGame | GameFolder] = {name_of(game): game for game in listed_games(own)}
    games |= {folder.path.name: folder for folder in game_folders(own)}
    chosen = games[_choose(own, table, list(games))]
    if isinstance(chosen, GameFolder):
        return _move_folder(own, chosen)
    write_whole(own.make(own.put_away) / f"{name_of(chosen)}.finished", b"")
    return chosen.transcript


def _choose(home: Home, wanted: str, names: list[str]) -> str:
    """Each name is TABLE-SEAT."""
    table, _, seat = wanted.strip().lower().partition("-")
    if not table:
        raise TableError("Give the start of the id of the table to put away.", "no-saved-game")
    matches = sorted(
        name for name in names if name.startswith(table[:16]) and seat in ("", name.partition("-")[2])
    )
    if not matches:
        raise TableError(f"There is no game at a table {wanted!r} in {home.path}.", "no-saved-game")
    if len(matches) > 1:
        named = plain_text(", ".join(matches[:MAX_CHOICES_NAMED]))
        more = " and more" if len(matches) > MAX_CHOICES_NAMED else ""
        raise TableError(f"{wanted!r} could mean {named}{more}. Name one of them.", "several-saved-games")
    return matches[0]


def _move_folder(home: Home, folder: GameFolder) -> Path:
    target = home.make(home.put_away) / folder.path.name
    with storage_errors("put the game away as", target):
        with folder.locked():
            if folder.saved_at is None:
                folder.mark_finished()
                raise TableError("That game has just ended.", "no-saved-game")
            if os.path.lexists(target):
                raise OSError("something has that name. Move it away first")
            if sys.platform != "win32":
                folder.path.rename(target)
        if sys.platform == "win32":
            # Windows moves no folder with an open file in it, be that this lock or a player's.
            folder.path.rename(target)
        sync_folder(home.put_away)
        sync_folder(home.journals)
    return target
