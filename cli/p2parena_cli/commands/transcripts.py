"""Commands that read transcripts. They use no network."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

import p2parena
from p2parena_cli.commands import options
from p2parena_cli.progress import progress_bar
from p2parena_cli.streams import complain, write_json, write_line

_EXIT_STATUS = {"invalid": 1, "unreadable": 2, "unfinished": 3, "finished": 0}
"""Worst first."""

_MEANINGS = {
    "finished": "Every step is valid and the result is countersigned.",
    "unfinished": "Valid as far as it goes.",
}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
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
            conflicts = list(
                _conflicts(file, (other for head, other in earlier.items() if head != verdict.head))
            )
            earlier.setdefault(verdict.head, file)
        if any(conflict.signed_both for _, conflict in conflicts):
            statuses.add("invalid")
        if as_json:
            write_json(_as_json(file, verdict, conflicts))
        else:
            for line in _in_words(file, verdict):
                write_line(line)
            for other, conflict in conflicts:
                write_line(f"  Conflicts with {other}: {conflict.text}")
    return next(code for status, code in _EXIT_STATUS.items() if status in statuses)


@click.command()
@click.argument("file")
@options.as_json
@options.ui("web")
def replay(file: str, as_json: bool, ui: str, no_browser: bool) -> int:
    """Show a verified transcript step by step.

    In a terminal, Enter shows the next step. Otherwise the whole game is printed. A page also shows an
    invalid transcript, as far as it holds.
    """
    if ui == "web":
        if as_json:
            raise click.UsageError("--json cannot go with --ui web.")
        return _replay_in_page(file, no_browser)

    from p2parena_cli.terminal.replay import show_replay

    verdict = p2parena.verify(Path(file))
    if verdict.status not in _MEANINGS:
        complain(f"{file} is {verdict.status}. {verdict.reason}")
        return _EXIT_STATUS[verdict.status]
    if as_json:
        write_json(p2parena.export(Path(file)))
    else:
        show_replay(p2parena.replay(Path(file)))
    return 0


def _verdicts(files: tuple[str, ...]) -> list[p2parena.Verdict]:
    verdicts = []
    with progress_bar("Verifying", len(files)) as progress:
        for verdict in p2parena.verify_all(files):
            verdicts.append(verdict)
            progress(len(verdicts))
    return verdicts


def _replay_in_page(file: str, no_browser: bool) -> int:
    from p2parena_cli.web.launch import launch
    from p2parena_cli.web.openers import Settings

    try:
        return launch(Settings(no_browser=no_browser), transcript=Path(file))
    except p2parena.TranscriptError as error:
        complain(f"{file}: {error}")
        return _EXIT_STATUS["unreadable"]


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


def _in_words(file: str, verdict: p2parena.Verdict) -> Iterator[str]:
    yield f"{file}: {verdict.status}. {_MEANINGS.get(verdict.status) or verdict.reason}"
    if verdict.status not in _MEANINGS:
        return
    yield f"  Game:    {verdict.game}, {verdict.steps} steps, table {str(verdict.table)[:8]}"
    yield f"  Players: {', '.join(verdict.names)}"
    for removal in verdict.removed:
        yield f"  Removed ({removal.why}): {removal.text}"
    if verdict.status == "finished":
        yield f"  Winner:  {', '.join(verdict.names[seat] for seat in verdict.winners) or 'nobody'}"
    for title, seats in verdict.details.get("titles", {}).items():
        holders = ", ".join(verdict.names[seat] for seat in seats) or "nobody"
        yield f"  {title.replace('_', ' ').capitalize()}: {holders}"
