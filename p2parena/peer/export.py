"""A transcript as readable data."""

from dataclasses import asdict

from p2parena.engine import Game, Record
from p2parena.log.reader import Reader, Source
from p2parena.log.verdict import Removal, verdict_of
from p2parena.peer.events import Happening, Start
from p2parena.peer.narrator import retell


def export(source: Source, *, game: Game | None = None) -> Record:
    """The verdict, the ruleset and the story, ready for `json.dump`. It holds no signatures.

    Raises `TranscriptError` unless the transcript is `finished` or `unfinished`.
    """
    reader, ruleset, story = Reader(source, game), None, []
    for event in retell(reader, views=False):
        if isinstance(event, Start):
            ruleset = event.ruleset
        elif isinstance(event, Happening | Removal):
            story.append({"type": "event" if isinstance(event, Happening) else "removal", **asdict(event)})
    return {"verdict": verdict_of(reader).to_json(), "ruleset": ruleset, "story": story}
