"""The command that checks transcripts. It uses no network."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

import p2parena
from p2parena_cli.commands import options
from p2parena_cli.commands.file_names import matching_files
from p2parena_cli.progress import progress_bar
from p2parena_cli.streams import write_json, write_wrapped
from p2parena_cli.verdicts import facts

EXIT_STATUS = {"invalid": 1, "unreadable": 2, "unfinished": 3, "attested": 4, "finished": 0}
"""Worst first."""

_MEANINGS = {
    "finished": "Every step is valid and the result is countersigned.",
    "attested": "Every signature, secret and proof holds, and the events and the result are countersigned.",
    "unfinished": "Valid as far as it goes.",
}
"""The statuses of a valid transcript. Any other comes with a reason of its own."""


@click.command()
@click.argument(
    "files", type=options.FILE, callback=matching_files, nargs=-1, required=True, metavar="PATH..."
)
@click.option(
    "--export",
    type=options.PATH,
    metavar="FILE",
    help="The transcript's export, which can stand in for its rules.",
)
@options.as_json
def verify(files: Sequence[str], export: Path | None, as_json: bool) -> int:
    """Check transcripts, offline.

    A PATH is a transcript or a folder of them. Transcripts of one table are also compared with each other.

    Exits with 0 if all are finished, 1 if any is invalid, 2 if any is unreadable, 3 if any is unfinished, and
    4 for one that is attested, which means checked without its game's rules.
    """
    files = p2parena.find_transcripts(files)
    if export is not None and len(files) > 1:
        raise click.UsageError(f"--export goes with one transcript, not {len(files)}.")
    verdicts = _verdicts(files) if export is None else [p2parena.verify(files[0], export=export)]
    statuses = set()
    # One file for each last head of a table: the players' own copies are usually all alike.
    by_table: dict[str | None, dict[str | None, str]] = {}
    for file, verdict in zip(files, verdicts, strict=True):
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
                for line in facts(verdict):
                    write_wrapped(line, len("  Players: "))
            for other, conflict in conflicts:
                write_wrapped(f"  Conflicts with {other}: {conflict.text}", 4)
    return next(code for status, code in EXIT_STATUS.items() if status in statuses)


def _verdicts(files: Sequence[str]) -> list[p2parena.Verdict]:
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
