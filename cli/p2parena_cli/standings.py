"""A league in words, and as CSV."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import p2parena
from p2parena_cli.streams import cells

_ADVICE = {
    "house-rules": "To count games under house rules, add --house-rules.",
    "run-by-another": "To count games with a host's bots or with phones, add --run-seats.",
}
# A spreadsheet whose separator is the semicolon starts a new cell there, even inside quotes.
_FORMULA_AFTER_A_SEMICOLON = re.compile(r"(?<=;)(?=\s*[=+\-@\"])")
# A spreadsheet would turn these into a truth value or a date.
_NOT_TEXT = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d+", re.IGNORECASE
)


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def tables(league: p2parena.League) -> Iterator[str]:
    if not league.games:
        yield "No game counts."
    played = Counter(each.game for each in league.games)
    for index, (game, group) in enumerate(groupby(league.standings, lambda row: row.game)):
        rows = list(group)
        width = max(map(cells, ["Player", *(row.name for row in rows)]))
        if index:
            yield ""
        yield f"{p2parena.find_game(game).title}, {_counted(played[game], 'game')}"
        yield f"      {'Player':{width}}  {'Fingerprint':19}  Games   Wins  Rating"
        for row in rows:
            place = 1 + sum(other.rating > row.rating for other in rows)
            who = f"{place:4}  {row.name}{' ' * (width - cells(row.name))}  {row.fingerprint}"
            yield f"{who}  {row.games:5}  {row.wins:5}  {row.rating:6.2f}"


def left_out(league: p2parena.League) -> Iterator[str]:
    """A line for each table, and for each file that is no valid transcript."""
    by_game: dict[str, list[p2parena.SkippedFile]] = {}
    for skipped in league.skipped:
        by_game.setdefault(skipped.table or skipped.file, []).append(skipped)
    if not by_game:
        return
    yield f"{len(by_game)} left out:"
    for first, *others in by_game.values():
        more = f", and {_counted(len(others), 'more file')} of that table" if others else ""
        yield f"  {first.file}{more}: {first.why}. {first.text}"
    for why, advice in _ADVICE.items():
        if any(skipped.why == why for skipped in league.skipped):
            yield advice


def as_csv(league: p2parena.League) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["game", "name", "fingerprint", "games", "wins", "rating"])
    for row in league.standings:
        game, name = _as_text(row.game), _as_text(row.name)
        writer.writerow([game, name, row.fingerprint, row.games, row.wins, row.rating])
    return text.getvalue()


def _as_text(text: str) -> str:
    """After an apostrophe, a spreadsheet sees no formula, number or date."""
    text = _FORMULA_AFTER_A_SEMICOLON.sub("'", p2parena.plain_text(text))
    return text if text[:1].isalpha() and not _NOT_TEXT.fullmatch(text) else f"'{text}"
