"""Counts over one game's events, for `simulate`."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from p2parena.engine import Record
from p2parena.games.ring.types import Event


def statistics(records: Sequence[Record]) -> dict[str, int]:
    events = cast(Sequence[Event], records)
    kinds = Counter(event["kind"] for event in events)
    counts = Counter[str]()
    mages = {event["seat"]: event["mage"] for event in events if event["kind"] == "mage"}
    for event in events:
        # Adding 0 still makes the key, so that the figure is reported.
        if event["kind"] == "out":
            counts["kills"] += 0 if event["by"] is None else 1
        elif event["kind"] == "shrink":
            counts["columns removed"] += len(event["columns"])
        elif event["kind"] == "end":
            counts["ended by the round limit"] += 1 if event["how"] == "limit" else 0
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
