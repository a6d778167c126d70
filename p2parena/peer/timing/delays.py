"""How long each seat has held up one step, added up over all the epochs that the step has taken."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from p2parena.peer.voting.progress import Progress


class _Missing(NamedTuple):
    """How many seconds a seat's ack has been missing, and for how many of those it had no excuse."""

    seconds: float
    unexcused: float


class Delays:
    """Adds up the times for which each seat's ack was missing, until the number of the final step rises.

    Without this, a seat could send each ack just before it is named, have the same step acked again in a new
    epoch, and start with a whole grace once more. An honest seat that is connected gets no time added:

    - A wait of less than a `silence` is not counted. Within that, it gets whatever this seat has, and acks.
    - A wait is excused while this seat's own ack cannot succeed, because the other may be right to refuse.
    - If its ack comes after all, it did not refuse, and the whole wait counts.
    """

    def __init__(self, progress: Progress, silence: float, now: float) -> None:
        self._progress = progress
        self._silence = silence
        self._step = progress.chain.tip.number
        self._totals = defaultdict[int, float](float)
        self._position, self._reprieves, self._since = progress.position, progress.reprieves, now
        self._missing: dict[int, _Missing] = {}
        self._forgiven_at: dict[int, float] = {}

    def forgive(self, seat: int, now: float) -> None:
        self._totals.pop(seat, None)
        self._missing.pop(seat, None)
        self._forgiven_at[seat] = now

    def restart(self, now: float) -> None:
        self._totals.clear()
        self._missing.clear()
        self._since = now

    def update(self, now: float, owing: Sequence[int], ack_can_succeed: bool) -> None:
        """`owing` has the seats that have not matched this seat's latest ack."""
        progress = self._progress
        if progress.chain.tip.number != self._step:
            self._step = progress.chain.tip.number
            self.restart(now)
        if progress.reprieves != self._reprieves:
            # A seat that had refused the offer could not ack it until now.
            self._reprieves, self._since = progress.reprieves, now
            self._missing.clear()

        moved_on = progress.position != self._position
        all_came = progress.history.last.position == self._position
        for seat, missing in list(self._missing.items()):
            if all_came or (not moved_on and seat not in owing):
                self._add(seat, missing.seconds)
            elif moved_on:
                self._add(seat, missing.unexcused)
        if moved_on:
            self._position, self._since = progress.position, now

        for seat in owing:
            seconds = now - max(self._since, self._forgiven_at.get(seat, self._since))
            unexcused = self._missing[seat].unexcused if seat in self._missing else 0.0
            self._missing[seat] = _Missing(seconds, seconds if ack_can_succeed else unexcused)

    def seats_over(self, limit: float) -> set[int]:
        """The seats whose delays add up to this many seconds, with the wait that is running now."""
        totals = dict(self._totals)
        for seat, missing in self._missing.items():
            totals[seat] = totals.get(seat, 0.0) + self._counted(missing.unexcused)
        return {seat for seat, total in totals.items() if total >= limit}

    def _add(self, seat: int, seconds: float) -> None:
        del self._missing[seat]
        self._totals[seat] += self._counted(seconds)

    def _counted(self, seconds: float) -> float:
        return seconds if seconds >= self._silence else 0.0
