"""A league of 1,000 transcripts: its time against `verify`, and its memory against a league of 100."""

from collections.abc import Iterator
from pathlib import Path

import p2parena
from benchmarks import club
from benchmarks.figures import Figure
from benchmarks.processes import run_command

_FILES = 1000
_FEW_FILES = 100
# Short games leave less verifying for the league's own work to hide behind, and are quicker to make.
_WHOLE_GAMES = 0.2


def measure(scratch: Path) -> Iterator[Figure]:
    many, few = scratch / "many", scratch / "few"
    expected = club.fill(many, _FILES, whole_games=_WHOLE_GAMES)
    club.fill(few, _FEW_FILES, whole_games=_WHOLE_GAMES)
    assert expected.agrees_with(p2parena.league([many])), "the standings are wrong"
    large, small = run_command("league", many), run_command("league", few)
    verifying = run_command("verify", many, status=1)
    yield Figure(f"A league of {_FILES} files, against `verify`", large.seconds, verifying.seconds, "s", 1.2)
    yield Figure(
        f"Its memory, against a league of {_FEW_FILES}", large.peak_megabytes, small.peak_megabytes, "MB", 1.5
    )
