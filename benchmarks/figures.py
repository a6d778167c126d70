"""What a benchmark reports, and how it times."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: float
    baseline: float | None
    unit: str
    bound: float
    """The target for `measured / baseline`, or for `measured` itself if there is no baseline."""
    at_least: bool = False

    def __str__(self) -> str:
        judged = self.measured / (self.baseline or 1)
        met = judged >= self.bound if self.at_least else judged <= self.bound
        baseline, ratio = ("", "") if self.baseline is None else (f"{self.baseline:.5g}", f"{judged:.2f}")
        target = f"{'>=' if self.at_least else '<='} {self.bound:g}"
        columns = (self.work, f"{self.measured:.5g}", baseline, self.unit, ratio, target)
        return _ROW.format(*columns, "met" if met else "MISSED")


_ROW = "{:50} {:>9} {:>9} {:6} {:>7} {:>7}  {}"
HEADING = _ROW.format("Work", "Measured", "Baseline", "", "Ratio", "Target", "")


def best_cpu_ms(*works: Callable[[], object], rounds: int) -> list[float]:
    """The least CPU time of each. They take turns, so that a slow moment of the machine hits all alike."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            began = time.process_time()
            work()
            best[index] = min(best[index], (time.process_time() - began) * 1000)
    return best
