"""Counts over one game's events, for `simulate`."""

from collections import Counter
from collections.abc import Sequence

from p2parena.engine import Record


def statistics(events: Sequence[Record]) -> dict[str, int]:
    kinds = Counter(event["kind"] for event in events)
    outs = Counter(event["how"] for event in events if event["kind"] == "out")
    counts = {
        "turns": kinds["turn"],
        "acquisitions": kinds["acquire"],
        "spells triggered": kinds["spell"],
        "KILLs": outs["killed"],
        "deck-outs": kinds["deck-out"] + outs["decked"],
        "eliminated by deck-out": outs["decked"],
    }
    winners = [seat for event in events if event["kind"] == "end" for seat in event["winners"]]
    for start in (event for event in events if event["kind"] == "start"):
        for position in range(start["players"]):
            seat = (start["seat"] + position) % start["players"]
            counts[f"won from position {position + 1}"] = int(seat in winners)
    return counts
