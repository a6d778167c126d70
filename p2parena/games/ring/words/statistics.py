"""Counts over one game's events, for `simulate`."""

from collections import Counter
from collections.abc import Sequence

from p2parena.engine import Record


def statistics(events: Sequence[Record]) -> dict[str, int]:
    kinds = Counter(event["kind"] for event in events)
    counts = Counter[str]()
    mages = {event["seat"]: event["mage"] for event in events if event["kind"] == "mage"}
    for event in events:
        if event["kind"] == "out":
            counts["kills"] += event["by"] is not None
        elif event["kind"] == "shrink":
            counts["columns removed"] += len(event["columns"])
        elif event["kind"] == "end":
            counts["ended by the round limit"] += event["how"] == "limit"
            counts.update(f"last alive as {mages[seat]}" for seat in event["titles"]["last_alive"])
    return {
        "rounds": kinds["round"],
        "spells cast": kinds["cast"],
        "moves": kinds["move"],
        "strikes": kinds["strike"],
        "enchantments revealed": kinds["reveal"],
        "actions chosen again": kinds["again"],
        **counts,
    }
