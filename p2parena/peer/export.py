"""A transcript as readable data."""

from dataclasses import asdict

from p2parena.engine import Game, Record
from p2parena.errors import TranscriptError
from p2parena.log.reader import Source
from p2parena.log.verdict import Removal, verify
from p2parena.peer.events import Happening, Start
from p2parena.peer.narrator import replay


def export(source: Source, *, game: Game | None = None) -> Record:
    """The verdict, the ruleset and the story, ready for `json.dump`. It holds no signatures.

    Raises `TranscriptError` unless the transcript is `finished` or `unfinished`.
    """
    verdict = verify(source, game=game)
    if verdict.status in ("invalid", "unreadable"):
        raise TranscriptError(str(verdict.reason), verdict.status)
    exported: Record = {"verdict": verdict.to_json(), "ruleset": None, "story": []}
    for event in replay(source, game=game):
        if isinstance(event, Start):
            exported["ruleset"] = event.ruleset
        elif isinstance(event, Happening | Removal):
            exported["story"].append(
                {"type": "event" if isinstance(event, Happening) else "removal", **asdict(event)}
            )
    return exported
