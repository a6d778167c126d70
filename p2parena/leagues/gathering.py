"""From many files to one verdict for each table."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from p2parena.leagues.results import Reason, SkippedFile
from p2parena.log.conflict import Conflict
from p2parena.log.verdict import Verdict
from p2parena.transcripts import compare, verify_all
from p2parena.workers import map_on_cores


class Played(NamedTuple):
    """A table with one result."""

    verdict: Verdict
    file: str
    """One that holds the result."""
    files: list[str]
    """All of its valid transcripts, those of players who left early among them."""


class Gathered(NamedTuple):
    played: list[Played]
    skipped: list[SkippedFile]


class _Story(NamedTuple):
    """The transcripts of a table that end at one head."""

    verdict: Verdict
    files: list[str]


def gather(files: Sequence[str], progress: Callable[[int], None]) -> Gathered:
    """A file that does not hold counts against no table, or anyone could undo a game by forging one."""
    skipped: list[SkippedFile] = []
    tables: dict[str | None, dict[str | None, _Story]] = {}
    for alike, verdict in _verdicts(files, progress):
        if verdict.status == "invalid" or verdict.status == "unreadable":
            skipped += (SkippedFile(file, verdict.status, verdict.reason or "", None) for file in alike)
        else:
            stories = tables.setdefault(verdict.table, {})
            stories.setdefault(verdict.head, _Story(verdict, [])).files.extend(alike)

    ranked = [sorted(stories.values(), key=_fullest_first) for stories in tables.values()]
    pairs = [(first.files[0], other.files[0]) for first, *others in ranked for other in others]
    conflicts = dict(zip(pairs, map_on_cores(_compare, pairs), strict=True))
    played = []
    for first, *others in ranked:
        every_file = [file for story in (first, *others) for file in story.files]
        forks = [(other.verdict, conflicts[first.files[0], other.files[0]]) for other in others]
        if fault := _fault(first.verdict, forks):
            skipped += (SkippedFile(file, *fault, first.verdict.table) for file in every_file)
        else:
            played.append(Played(first.verdict, min(first.files), every_file))
    return Gathered(played, skipped)


def _verdicts(files: Sequence[str], progress: Callable[[int], None]) -> Iterator[tuple[list[str], Verdict]]:
    """Each with the files that have the same bytes, as the players' copies of one game usually do."""
    by_content: dict[bytes | str, list[str]] = {}
    for file in files:
        by_content.setdefault(_digest(Path(file)) or file, []).append(file)
    groups, done = list(by_content.values()), 0
    for alike, verdict in zip(groups, verify_all([alike[0] for alike in groups]), strict=True):
        done += len(alike)
        progress(done)
        yield alike, verdict


def _digest(path: Path) -> bytes | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return None


def _fullest_first(story: _Story) -> tuple[bool, int, str | None]:
    return story.verdict.status != "finished", -story.verdict.steps, story.verdict.head


def _compare(pair: tuple[str, str]) -> Conflict | None:
    return compare(*pair)


def _fault(verdict: Verdict, forks: list[tuple[Verdict, Conflict | None]]) -> tuple[Reason, str] | None:
    for other, conflict in forks:
        # A player who was voted out may hold a last step that nobody else saw, and that undoes no result.
        if conflict is not None and (conflict.signed_both or other.status == "finished"):
            return "conflict", conflict.text
    if verdict.status != "finished":
        return "unfinished", f"No transcript of it goes past step {verdict.steps}, so it has no result."
    return None
