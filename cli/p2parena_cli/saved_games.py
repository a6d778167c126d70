"""Unfinished games as a player sees them, and the question of which to resume."""

from __future__ import annotations

import sys
from datetime import datetime
from pathlib import Path

import p2parena
from p2parena_cli.streams import write, write_wrapped


def seat_id(table: str, seat: int | None) -> str:
    """What `resume` takes to return to this seat and no other."""
    return f"{table[:8]}-{seat}"


def describe(game: p2parena.SavedGame, among: list[p2parena.SavedGame]) -> str:
    """Its seat's number is shown only where it is needed."""
    shared = sum(other.table == game.table for other in among) > 1
    label = seat_id(game.table, game.seat) if shared else game.table[:8]
    when = "open now" if game.running else f"{datetime.fromtimestamp(game.saved_at):%Y-%m-%d %H:%M}"
    names = ", ".join(f"{name} (you)" if seat == game.seat else name for seat, name in enumerate(game.names))
    return f"{label}  {game.game}  {when}  {names}"


def choices(table: str | None, home: Path | None) -> list[p2parena.SavedGame]:
    """The games that `resume TABLE` could mean. None match if TABLE names a seat."""
    start = (table or "").strip().lower()
    return [game for game in p2parena.saved_games(home) if game.table.startswith(start) and not game.running]


def can_ask() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask_which(games: list[p2parena.SavedGame]) -> str:
    """The chosen seat, as `resume` takes it. Raises `TableError` if the input ends."""
    numbered = {str(number): game for number, game in enumerate(games, 1)}
    write_wrapped("There are several games to return to:")
    for number, game in numbered.items():
        write_wrapped(f"  {number}. {describe(game, games)}", 5)
    while True:
        write(f"Which one? (1-{len(games)}) ")
        line = sys.stdin.readline()
        if not line:
            write("\n")
            raise p2parena.TableError("No game was chosen.", "several-saved-games")
        if chosen := numbered.get(line.strip()):
            return f"{chosen.table}-{chosen.seat}"
