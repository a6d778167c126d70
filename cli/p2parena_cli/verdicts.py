"""What a valid transcript says of its table and its players, in lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import p2parena
from p2parena_cli.runners import who_runs_whom
from p2parena_cli.versions import with_version

_WITHOUT_RULES = "The rules were not run. Nothing shows that the moves were legal, or led to these events."


def facts(verdict: p2parena.Verdict) -> Iterator[str]:
    yield _line("Game", f"{_game(verdict)}, {verdict.steps} steps")
    yield _line("Table", f"{verdict.table}")
    yield _line("Players", ", ".join(verdict.names))
    yield from who_played(verdict)
    for sentence in who_runs_whom(verdict.players, past=True):
        yield _line("Phones", sentence)
    for removal in verdict.removed:
        yield _line("Removed", removal.text)
    for finding in verdict.findings:
        yield _line("Foul" if finding.proved else "Note", finding.text)
    if verdict.status != "unfinished":
        yield _line("Winner", _names(verdict, verdict.winners))
    if verdict.changes is None:
        yield _line("Note", _WITHOUT_RULES)
        return
    for title, seats in verdict.details.get("titles", {}).items():
        yield f"  {title.replace('_', ' ').capitalize()}: {_names(verdict, seats)}"


def who_played(table: p2parena.Verdict | p2parena.Start) -> Iterator[str]:
    """Each seat's key, and the terms that they signed."""
    for seat, player in enumerate(table.players):
        yield _line(f"Seat {seat}", f"{player.fingerprint}  {_described(player, table.names)}")
    yield _line("Mode", f"{table.mode}")
    yield _line("Date", _date(table.date))
    if table.changes is not None:
        for sentence in table.changes or ["The standard ones."]:
            yield _line("Rules", sentence)


def _line(label: str, text: str) -> str:
    return f"  {label + ':':8} {text}"


def _game(verdict: p2parena.Verdict) -> str:
    assert verdict.game is not None
    if verdict.changes is None:
        return f"{verdict.game} (rules version {verdict.rules_version}, not installed)"
    return with_version(verdict.game, p2parena.find_game(verdict.game, version=verdict.rules_version))


def _described(player: p2parena.Participant, names: Sequence[str]) -> str:
    if player.run_by is not None:
        return f"{player.name}, {'a bot ' if player.bot else ''}run by {names[player.run_by]}"
    return f"{player.name}, a bot" if player.bot else player.name


def _date(date: str | None) -> str:
    return "None is given." if date is None else f"{date[:10]} {date[11:16]} UTC, by the host's clock."


def _names(verdict: p2parena.Verdict, seats: Sequence[int]) -> str:
    return ", ".join(verdict.names[seat] for seat in seats) or "nobody"
