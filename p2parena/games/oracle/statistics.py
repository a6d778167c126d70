"""Counts over one game's events, for `simulate`."""

from collections import defaultdict
from collections.abc import Sequence

from p2parena.engine import Record


def statistics(events: Sequence[Record]) -> dict[str, int]:
    events_of: defaultdict[str, list[Record]] = defaultdict(list)
    for event in events:
        events_of[event["kind"]].append(event)
    outs = [event["how"] for event in events_of["out"]]
    counts = {
        "turns": len(events_of["turn"]),
        "acquisitions": len(events_of["acquire"]),
        "spells triggered": len(events_of["spell"]),
        "KILLs": outs.count("killed"),
        "deck-outs": len(events_of["deck-out"]) + outs.count("decked"),
        "eliminated by deck-out": outs.count("decked"),
    }
    winners = [seat for end in events_of["end"] for seat in end["winners"]]
    for start in events_of["start"]:
        for position in range(start["players"]):
            seat = (start["seat"] + position) % start["players"]
            counts[f"won from position {position + 1}"] = int(seat in winners)
    return counts
