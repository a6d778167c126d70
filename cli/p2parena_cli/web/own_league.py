"""The league of the player's own finished games, as the page is told of it."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import trio

import p2parena
from p2parena_cli.web.feed import Feed
from p2parena_cli.web.verifying import Files, Verifying, stamp

SWITCHES = ("house_rules", "run_seats")
_PROGRESS_SECONDS = 0.2


class OwnLeague:
    """Outlasts its screen, so that the same files are verified once however often it is opened."""

    def __init__(self, home: Path | None, feed: Feed) -> None:
        self.switches = dict.fromkeys(SWITCHES, False)
        self._home = home
        self._feed = feed
        self._verifying: Verifying | None = None
        self._begin, self._begun = trio.open_memory_channel[Verifying](0)

    async def run(self) -> None:
        """Does the verifying, whichever screen is shown meanwhile. Never returns."""
        async for verifying in self._begun:
            await verifying.run()

    def stop(self) -> None:
        """Give up any verifying that is under way. A league that is complete is kept."""
        if self._verifying is not None:
            self._verifying.stop()

    async def show(self) -> None:
        """Tell the pages the progress, and then the league under the switches. Raises `ArenaError`."""
        games, files = await trio.to_thread.run_sync(self._find, abandon_on_cancel=True)
        verifying = await self._verifying_of(files)
        told = None
        while not verifying.over.is_set():
            if told != verifying.done:
                told = verifying.done
                self._tell(verifying, None)
            with trio.move_on_after(_PROGRESS_SECONDS):
                await verifying.over.wait()
        if verifying.error is not None:
            raise verifying.error
        if verifying.league is not None:
            count = partial(_result, verifying.league, dict(self.switches), games)
            self._tell(verifying, await trio.to_thread.run_sync(count, abandon_on_cancel=True))

    def _find(self) -> tuple[dict[str, p2parena.FinishedGame], Files]:
        """The games by the file of each, and those files as they are now."""
        games = p2parena.finished_games(self._home)
        files = {game.transcript: stamp(game.transcript) for game in games}
        return {str(game.transcript): game for game in games}, files

    async def _verifying_of(self, files: Files) -> Verifying:
        if self._verifying is None or self._verifying.files != files or self._verifying.is_given_up:
            self.stop()
            fresh = Verifying(files)
            await self._begin.send(fresh)
            self._verifying = fresh
        return self._verifying

    def _tell(self, verifying: Verifying, result: dict[str, Any] | None) -> None:
        progress = {"done": verifying.done, "files": len(verifying.files)}
        self._feed.add({"type": "league", **self.switches, **progress, "result": result})


def _result(
    verified: p2parena.League, switches: dict[str, bool], own: dict[str, p2parena.FinishedGame]
) -> dict[str, Any]:
    """A game goes by its table and seat, as on the start page, and never by its file."""
    league = verified.allowing(**switches)
    games = [
        {key: value for key, value in asdict(game).items() if key != "file"} | {"seat": own[game.file].seat}
        for game in league.games
    ]
    # A home folder that held two seats of a table has two files of one game.
    skipped = {(own[each.file].table, each.why): _left_out(each, own[each.file]) for each in league.skipped}
    return {
        "standings": list(map(asdict, league.standings)),
        "games": games,
        "skipped": sorted(skipped.values(), key=lambda each: each["saved_at"]),
    }


def _left_out(skipped: p2parena.SkippedFile, game: p2parena.FinishedGame) -> dict[str, Any]:
    which = {"table": game.table, "seat": game.seat, "game": game.game, "names": game.names}
    return which | {"saved_at": game.saved_at, "why": skipped.why, "text": skipped.text}
