"""Says whom the table is waiting for, and for how long."""

from collections.abc import Mapping, Sequence
from math import ceil

from p2parena.log.charter import Charter
from p2parena.peer.events import Waiting
from p2parena.peer.narrator import listed


def waiting(
    charter: Charter,
    deciding: Sequence[int],
    unreachable: Sequence[int] = (),
    seconds_left: Mapping[int, float] | None = None,
    majority: bool = True,
) -> Waiting:
    blocking = sorted(seconds_left or ())
    seconds = max(0, ceil(min(seconds_left.values()))) if seconds_left else None
    away = f"Cannot reach {listed(charter, unreachable)}. " if unreachable else ""
    if not majority:
        text = f"{away}Too few players are here to go on, so the table waits."
    elif blocking and seconds:
        text = f"{away}Waiting for {listed(charter, blocking)}, for up to {seconds} s."
    elif blocking:
        text = f"{away}Time is up for {listed(charter, blocking)}. Dropping a player takes a majority."
    else:
        text = f"{away}Waiting for {listed(charter, deciding)}." if deciding else away.strip()
    return Waiting(tuple(deciding), tuple(unreachable), tuple(blocking), seconds, majority, text)
