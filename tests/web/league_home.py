"""Fills a home folder with real games of a small plug-in, whose verifying a test can count and hold up."""

import hashlib
import os
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from p2parena.peer.founding import Founder
from p2parena.storage.finished import note_ending
from p2parena.storage.home import Home
from p2parena.testing.tiny import TINY, Tiny
from p2parena.wire.keys import Key, fingerprint
from tests.table import Table

FIRST_DATE = 1_700_000_000
_DAY = 24 * 60 * 60
_WATCH = "LEAGUE_TEST_FOLDER"


class _Watched(Tiny):
    """In a served process it notes each reading. A table with Slow takes a while, and one with Held waits."""

    def play(self):
        if folder := os.environ.get(_WATCH):
            with Path(folder, "readings").open("a") as readings:
                readings.write(f"{self.table.names[-1]}\n")
            if "Slow" in self.table.names:
                time.sleep(1)
            while "Held" in self.table.names and not Path(folder, "go-on").exists():
                time.sleep(0.02)
        return (yield from super().play())


WATCHED = replace(TINY, rules=_Watched)


def _secret(player):
    """The same in every run, and so is each game."""
    return hashlib.sha256(player.encode()).digest()


class LeagueHome:
    """Ada's. A player is a name, or `NAME#2` for another key under that name."""

    def __init__(self, folder):
        self.folder = folder
        self.home = Home(folder / "home")
        self.home.make(self.home.path)
        (self.home.path / "key").write_bytes(f"p2parena key 1\n{_secret('Ada').hex()}\n".encode())
        self.files = []
        package = folder / "plugins" / "tiny-1.dist-info"
        package.mkdir(parents=True)
        (package / "METADATA").write_text("Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
        (package / "entry_points.txt").write_text(f"[p2parena.games]\ntiny = {__name__}:WATCHED\n")
        paths = [str(package.parent), str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        self.env = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), _WATCH: str(folder)}

    def fingerprint(self, player):
        return fingerprint(Key(_secret(player)).public)

    def table(self, *players, **terms):
        """Not yet played. Each is dated a day after the last."""
        waiting = list(players)

        def founder(game, _, random, **options):
            player = waiting.pop(0)
            return Founder(game, player.partition("#")[0], random, key=Key(_secret(player)), **options)

        number = len(self.files)
        with patch("tests.table.Founder", founder):
            return Table(len(players), seed=number, **{"date": FIRST_DATE + number * _DAY} | terms)

    def keep(self, table):
        """As the game of seat 0. Returns its file."""
        peer = table.peers[0]
        file = self.home.make(self.home.transcripts) / f"{len(self.files):03}.p2pa"
        file.write_bytes(peer.transcript())
        note_ending(self.home, table.tickets[0].charter, 0, replace(peer.end, transcript=file))
        self.files.append(file)
        return file

    def play(self, *players, **terms):
        return self.keep(self.table(*players, **terms).run())

    def readings(self):
        """The last name of each table that the served process has begun to read."""
        file = self.folder / "readings"
        return file.read_text().splitlines() if file.exists() else []

    def go_on(self):
        (self.folder / "go-on").touch()
