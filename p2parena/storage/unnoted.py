"""The games behind transcripts in the home folder whose endings nobody noted, as in the first release.

Only verifying a transcript tells how it ended. That is slow, so each is verified once and the answer is kept.
"""

import hashlib
import os
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from p2parena.errors import ArenaError, StorageError
from p2parena.log.charter import Charter, read_charter
from p2parena.log.reader import Reader
from p2parena.log.verdict import judge
from p2parena.peer.narration.story import finish
from p2parena.registry import rules_finder
from p2parena.storage.endings import (
    FinishedGame,
    first_record,
    game_from_json,
    game_to_json,
    read_record,
    seat_name,
    write_record,
)
from p2parena.storage.files import files_in
from p2parena.storage.home import Home

_SEAT = re.compile(r"-seat([0-9]{1,2})(?:-[0-9]+)?$")


def unnoted_games(home: Home, noted: Collection[Path], unfinished: Collection[str]) -> list[FinishedGame]:
    """Passes over the `noted` files, and the transcripts of `unfinished` seats, named TABLE-SEAT."""
    games = (
        _game_in(home, path, stat, unfinished)
        for path, stat in files_in(home.transcripts, ".p2pa").items()
        if path not in noted
    )
    return [game for game in games if game is not None]


def _game_in(
    home: Home, path: Path, stat: os.stat_result, unfinished: Collection[str]
) -> FinishedGame | None:
    first = first_record(path)
    if first is None:
        return None
    table = hashlib.sha256(first).hexdigest()
    named = _SEAT.search(path.stem)
    seat = int(named[1]) if named else None
    if seat_name(table, seat) in unfinished:
        return None
    kept_in = home.finished / "checked" / f"{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:32]}.json"
    stamp = [table, stat.st_size, stat.st_mtime_ns]
    kept = read_record(kept_in)
    if kept.get("stamp") == stamp:
        if kept.get("game") is None:
            return None
        if game := game_from_json(kept["game"]):
            return replace(game, transcript=path)
    try:
        charter = read_charter(first, rules_finder())
    except ArenaError:
        # Nothing is kept, because its game may be installed later.
        return None
    game = _judged(path, charter, seat, stat.st_mtime)
    with suppress(StorageError):
        write_record(home, kept_in, {"stamp": stamp, "game": game and game_to_json(game)})
    return game


def _judged(path: Path, charter: Charter, seat: int | None, saved_at: float) -> FinishedGame | None:
    """None for a demo, a file that does not hold, or a game that a spectator did not watch to its end."""
    if seat is not None and seat >= len(charter.places):
        seat = None
    if seat is None and all(place.bot for place in charter.places):
        return None
    reader = Reader(path, rules_finder())
    verdict = judge(reader)
    # A journal goes only when its seat's game is over, and a leaver's transcript may not say why.
    who = (charter.table.hex(), charter.game.id, charter.names, seat)
    game = FinishedGame(*who, "resigned", (), "You left before the end.", saved_at, path)
    own = next((removal for removal in verdict.removed if removal.seat == seat), None)
    if verdict.status == "finished" and reader.chain is not None:
        result = finish(reader.chain).text
        text = result if own is None else f"{own.text} {result}"
        return replace(game, status="finished", winners=verdict.winners, text=text)
    if verdict.status != "unfinished" or seat is None:
        return None
    if own is None:
        return game
    return replace(game, status="resigned" if own.why == "resigned" else "removed", text=own.text)
