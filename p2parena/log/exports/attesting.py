"""Checks a transcript with its export in place of the rules."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from p2parena.engine import Record
from p2parena.engine.match import same
from p2parena.errors import TranscriptError
from p2parena.log.chain import Applied, Chain
from p2parena.log.exports.reading import read_export
from p2parena.log.exports.stand_in import StandInMatch, misfit, stand_in_game
from p2parena.log.exports.writing import signed_steps
from p2parena.log.reader import Reader, Source
from p2parena.log.steps import Certificate
from p2parena.log.verdict import Verdict, judge


class _ExportReader(Reader):
    """Also holds the export to the transcript: each head as it comes, and the rest at the end."""

    def __init__(self, source: Source, export: Record) -> None:
        super().__init__(source, partial(stand_in_game, export), StandInMatch)
        self._export = export

    def _walk(self, records: Iterator[bytes]) -> Iterator[Applied | Certificate]:
        steps = self._export["steps"]
        for item in super()._walk(records):
            assert self.chain is not None
            if isinstance(item, Applied) and steps[item.number]["head"] != self.chain.tip.head.hex():
                differs = "this step's entries, or the events or result before it, differ"
                raise misfit(differs if item.number else "it is of another table")
            yield item
        assert self.chain is not None
        self._number = self.chain.tip.number
        _check_the_rest(self._export, self.chain)


def _check_the_rest(export: Record, chain: Chain) -> None:
    charter, steps, result = chain.charter, signed_steps(chain), export["result"]
    if len(steps) != len(export["steps"]):
        raise misfit("it has too many steps")
    if any(mine["events"] != its["events"] for mine, its in zip(steps, export["steps"], strict=True)):
        raise misfit("it has events that nobody signed")
    if (result is not None) != chain.closed:
        raise misfit("only one of them has a result")
    if not same(export["ruleset"], charter.ruleset):
        raise misfit("it has another ruleset")

    signed = [(number, event) for number, step in enumerate(steps) for event in step["events"]]
    told = [(item.get("step"), item.get("event")) for item in export["story"] if item.get("type") == "event"]
    if not same(told if chain.closed else told[: len(signed)], signed):
        raise misfit("its story has other events than were signed")
    proved = {
        "table": charter.table.hex(),
        "game": charter.game.id,
        "names": charter.names,
        "steps": chain.tip.number,
        "winners": [] if result is None else result["winners"],
    }
    for key, value in proved.items():
        if not same(export["verdict"].get(key), value):
            raise misfit(f"its verdict is wrong about the {key}")


def attest(source: Source, export: Source | Record) -> Verdict:
    """What a transcript and its export prove together. No rules are looked for."""
    try:
        verdict = judge(_ExportReader(source, read_export(export)))
    except TranscriptError as error:
        return Verdict("unreadable", reason=str(error))
    if verdict.status == "finished":
        reason = "The rules were not run, so nothing shows that the moves were legal or led to these events."
        return replace(verdict, status="attested", reason=reason)
    if verdict.status == "unfinished":
        return replace(verdict, reason=f"{verdict.reason} The rules were not run.")
    return verdict
