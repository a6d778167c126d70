"""The public call, and its result."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict

from p2parena.engine import Record
from p2parena.errors import InputError
from p2parena.folders import find_transcripts
from p2parena.leagues.admission import Admission
from p2parena.leagues.gathering import Gathered, gather
from p2parena.leagues.members import members_by_key
from p2parena.leagues.ratings import Ratings
from p2parena.leagues.results import LeagueGame, LeagueStanding, SkippedFile
from p2parena.loading import StrPath


class League:
    """What `league` returns."""

    standings: tuple[LeagueStanding, ...]
    """By game, and then with the best rating first."""
    games: tuple[LeagueGame, ...]
    """In the order in which they were rated: by claimed date, and then by table id."""
    skipped: tuple[SkippedFile, ...]
    """By file name."""
    notes: tuple[str, ...]
    """What might have been meant otherwise in the list of members."""

    def __init__(self, gathered: Gathered, admission: Admission, notes: Iterable[str]) -> None:
        self._gathered, self._members = gathered, admission.members
        ratings, games, skipped = Ratings(admission), [], list(gathered.skipped)
        for played in sorted(gathered.played, key=lambda each: (each.verdict.date or "", each.verdict.table)):
            if objection := admission.objection(played.verdict):
                skipped += (SkippedFile(file, *objection, played.verdict.table) for file in played.files)
            else:
                games.append(ratings.add(played))
        self.standings, self.games, self.notes = ratings.standings(), tuple(games), tuple(notes)
        self.skipped = tuple(sorted(skipped, key=lambda each: each.file))

    def allowing(self, *, house_rules: bool = False, run_seats: bool = False) -> "League":
        """The same files under other flags. Nothing is verified again."""
        return League(self._gathered, Admission(self._members, house_rules, run_seats), self.notes)

    def to_json(self) -> Record:
        return {
            "standings": list(map(asdict, self.standings)),
            "skipped": list(map(asdict, self.skipped)),
            "games": list(map(asdict, self.games)),
        }


def league(
    paths: Iterable[StrPath],
    *,
    members: StrPath | Mapping[str, str | Iterable[str]] | None = None,
    house_rules: bool = False,
    run_seats: bool = False,
    progress: Callable[[int], None] | None = None,
) -> League:
    """Verify these transcripts and folders, and add up each table once. Their order changes nothing.

    `members` is a file, or gives each name its fingerprints. `house_rules` lets in games whose ruleset is not
    the standard one, and `run_seats` those in which one player's computer ran another seat. `progress` is
    told how many files are done. Raises `InputError` if a path is missing or the members cannot be read.

    It may start worker processes, so guard a script's top level with `if __name__ == "__main__"`.
    """
    notes: list[str] = []
    by_key = None if members is None else members_by_key(members, notes.append)
    files = sorted(set(find_transcripts(paths)))
    for file in files:
        if not os.path.lexists(file):
            raise InputError(f"There is no file or folder {file}.")
    gathered = gather(files, progress or (lambda done: None))
    return League(gathered, Admission(by_key, house_rules, run_seats), notes)
