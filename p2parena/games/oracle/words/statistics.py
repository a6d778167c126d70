"""Counts over one game's events, for `simulate`."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from p2parena.engine import Record
from p2parena.games.oracle.types import Event


def statistics(records: Sequence[Record]) -> dict[str, int]:
    events = cast(Sequence[Event], records)
    kinds = Counter([event["kind"] for event in events])
    # One pass finds the few that are read further.
    events = [event for event in events if event["kind"] in {"out", "end", "start"}]
    outs = [event["how"] for event in events if event["kind"] == "out"]
    counts = {
        "turns": kinds["turn"],
        "acquisitions": kinds["acquire"],
        "spells triggered": kinds["spell"],
        "KILLs": outs.count("killed"),
        "deck-outs": kinds["deck-out"] + outs.count("decked"),
        "eliminated by deck-out": outs.count("decked"),
    }
    winners = [seat for event in events if event["kind"] == "end" for seat in event["winners"]]
    starts = [event for event in events if event["kind"] == "start"]
    for start in starts:
        for position in range(start["players"]):
            seat = (start["seat"] + position) % start["players"]
            counts[f"won from position {position + 1}"] = 1 if seat in winners else 0
    return counts
