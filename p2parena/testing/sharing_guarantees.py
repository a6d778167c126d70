"""What the transcript of a simulated game with a shared deck must show."""

from p2parena.dealer.stages import Stage
from p2parena.log.chain import Applied
from p2parena.log.reader import Reader
from p2parena.registry import rules_finder
from p2parena.testing.sharing import SHARING, faces_for
from p2parena.testing.violation import demand


def check_shared_cards(transcript: bytes) -> tuple[tuple[str, str], ...]:
    """No card is added, lost or doubled. Returns why each seat left, and the stage at which it did."""
    reader, left_at = Reader(transcript, rules_finder(SHARING)), []
    stage: Stage | None = None
    for applied in reader:
        if isinstance(applied, Applied) and reader.chain is not None:
            left_at += [(drop.why, stage.value) for drop in applied.drops if stage is not None]
            stage, whole = reader.chain.dealer.stage, faces_for(len(reader.chain.charter.places))
            for event in applied.events:
                is_whole = event["kind"] != "shown" or sorted(event["faces"]) == whole
                demand(is_whole, "No false cards", f"the deck ends as {event}")
    return tuple(left_at)
