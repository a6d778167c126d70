"""What a program can do with a transcript. Each call follows the table's own versions, and needs no network.

A transcript is given as a path or as bytes. Pass `game` for a game that is not installed.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from p2parena.engine import Game, Record
from p2parena.log.conflict import Conflict, find_conflict
from p2parena.log.exports.attesting import attest
from p2parena.log.exports.writing import NotingMatch, write_export
from p2parena.log.reader import Reader, Source
from p2parena.log.verdict import Removal, Verdict, judge, verdict_of
from p2parena.peer.events import Event, Happening
from p2parena.peer.narration.story import retell
from p2parena.registry import rules_finder
from p2parena.workers import map_on_cores


def _reader(source: Source, game: Game | None) -> Reader:
    return Reader(source, rules_finder(game))


def verify(source: Source, *, game: Game | None = None, export: Source | Record | None = None) -> Verdict:
    """Check a transcript, given as a path or as bytes. A bad file gives a verdict, never an exception.

    For a game that is not installed, pass `game`, or else its `export` as a path, bytes or a dict. An export
    is always checked against the transcript. With no rules to go by, the best status is `attested`.
    """
    verdict = judge(_reader(source, game))
    if export is None or verdict.status == "invalid":
        return verdict
    without_rules = attest(source, export)
    both_hold = verdict.status != "unreadable" and without_rules.status in ("attested", "unfinished")
    return verdict if both_hold else without_rules


def verify_all(sources: Iterable[Source]) -> Iterator[Verdict]:
    """`verify` each, in order, on every core.

    It may start worker processes, so guard a script's top level with `if __name__ == "__main__"`.
    """
    if isinstance(sources, str | bytes):
        raise TypeError("verify_all takes a list of transcripts. For one, call verify.")
    return map_on_cores(verify, list(sources))


def compare(first: Source, second: Source, *, game: Game | None = None) -> Conflict | None:
    """Where two transcripts part ways. None if they are of different tables, or if one contains the other.

    Raises `TranscriptError` unless both are valid.
    """
    return find_conflict(_reader(first, game), _reader(second, game))


def replay(source: Source, *, game: Game | None = None) -> Iterator[Event]:
    """The events of a transcript as a spectator saw them. An unfinished one has no `End`.

    Raises `TranscriptError` on reaching a fault, so `verify` first if nothing unproved may be shown.
    """
    return retell(_reader(source, game))


def export(source: Source, *, game: Game | None = None) -> Record:
    """The game as data, ready for `json.dump`. With it, `verify` needs no rules for this transcript.

    Raises `TranscriptError` unless the transcript is `finished` or `unfinished`.
    """
    reader = Reader(source, rules_finder(game), NotingMatch)
    story = []
    for event in retell(reader, views=False):
        if isinstance(event, Happening):
            story.append({"type": "event", **asdict(event)})
        elif isinstance(event, Removal):
            story.append({"type": "removal", **asdict(event)})
    assert reader.chain is not None
    return write_export(reader.chain, verdict_of(reader), story)
