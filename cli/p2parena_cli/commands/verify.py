"""The command that checks transcripts. It uses no network."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

import p2parena
from p2parena_cli.commands import options
from p2parena_cli.commands.file_names import matching_files
from p2parena_cli.progress import progress_bar
from p2parena_cli.runners import who_runs_whom
from p2parena_cli.streams import write_json, write_wrapped
from p2parena_cli.versions import with_version

EXIT_STATUS = {"invalid": 1, "unreadable": 2, "unfinished": 3, "finished": 0}
"""Worst first."""

_MEANINGS = {
    "finished": "Every step is valid and the result is countersigned.",
    "unfinished": "Valid as far as it goes.",
}
"""The statuses of a valid transcript. Any other comes with a reason of its own."""


@click.command()
@click.argument(
    "files", type=options.FILE, callback=matching_files, nargs=-1, required=True, metavar="FILE..."
)
@options.as_json
def verify(files: tuple[str, ...], as_json: bool) -> int:
    """Check transcripts, offline.

    Exits with 0 if all are finished, 1 if any is invalid, 2 if any is unreadable, and 3 if any is unfinished.
    Transcripts of one table are also compared with each other.
    """
    statuses = set()
    # One file for each last head of a table: the players' own copies are usually all alike.
    by_table: dict[str | None, dict[str | None, str]] = {}
    for file, verdict in zip(files, _verdicts(files), strict=True):
        statuses.add(verdict.status)
        conflicts = []
        if verdict.status in _MEANINGS:
            earlier = by_table.setdefault(verdict.table, {})
            differing = [other for head, other in earlier.items() if head != verdict.head]
            conflicts = list(_conflicts(file, differing))
            earlier.setdefault(verdict.head, file)
        if any(conflict.signed_both for _, conflict in conflicts):
            statuses.add("invalid")
        if as_json:
            write_json(_as_json(file, verdict, conflicts))
        else:
            write_wrapped(f"{file}: {verdict.status}. {_MEANINGS.get(verdict.status) or verdict.reason}", 2)
            if verdict.status in _MEANINGS:
                for line in _facts(verdict):
                    write_wrapped(line, len("  Players: "))
            for other, conflict in conflicts:
                write_wrapped(f"  Conflicts with {other}: {conflict.text}", 4)
    return next(code for status, code in EXIT_STATUS.items() if status in statuses)


def _verdicts(files: tuple[str, ...]) -> list[p2parena.Verdict]:
    verdicts = []
    with progress_bar("Verifying", len(files)) as progress:
        for verdict in p2parena.verify_all(files):
            verdicts.append(verdict)
            progress(len(verdicts))
    return verdicts


def _conflicts(file: str, earlier: Iterable[str]) -> Iterator[tuple[str, p2parena.Conflict]]:
    for other in earlier:
        if conflict := p2parena.compare(Path(other), Path(file)):
            yield other, conflict


def _as_json(
    file: str, verdict: p2parena.Verdict, conflicts: list[tuple[str, p2parena.Conflict]]
) -> dict[str, Any]:
    message = {"file": file, **verdict.to_json()}
    if conflicts:
        other, worst = max(conflicts, key=lambda pair: len(pair[1].signed_both))
        message["conflict"] = {"with": other, "step": worst.step, "signed_both": worst.signed_both}
    return message


def _facts(verdict: p2parena.Verdict) -> Iterator[str]:
    assert verdict.game is not None
    game = p2parena.find_game(verdict.game, version=verdict.rules_version)
    yield f"  Game:    {with_version(game.id, game)}, {verdict.steps} steps"
    yield f"  Table:   {verdict.table}"
    yield f"  Players: {', '.join(verdict.names)}"
    for sentence in who_runs_whom(verdict.players, past=True):
        yield f"  Phones:  {sentence}"
    for removal in verdict.removed:
        yield f"  Removed: {removal.text}"
    for finding in verdict.findings:
        label = "Foul:" if finding.proved else "Note:"
        yield f"  {label:8} {finding.text}"
    if verdict.status == "finished":
        yield f"  Winner:  {', '.join(verdict.names[seat] for seat in verdict.winners) or 'nobody'}"
    for title, seats in verdict.details.get("titles", {}).items():
        holders = ", ".join(verdict.names[seat] for seat in seats) or "nobody"
        yield f"  {title.replace('_', ' ').capitalize()}: {holders}"
