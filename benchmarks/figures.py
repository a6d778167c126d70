"""What a benchmark reports, and the helpers that they share."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: float
    baseline: float
    unit: str
    bound: float
    """The target for `measured / baseline`."""
    at_least: bool = False

    def __str__(self) -> str:
        ratio = self.measured / self.baseline
        met = ratio >= self.bound if self.at_least else ratio <= self.bound
        target = f"{'>=' if self.at_least else '<='} {self.bound:g}"
        amounts = f"{self.measured:10.5g} {self.baseline:10.5g} {self.unit:6}"
        return f"{self.work:46} {amounts} {ratio:7.2f} {target:>7}  {'met' if met else 'MISSED'}"


HEADING = f"{'Work':46} {'Measured':>10} {'Baseline':>10} {'':6} {'Ratio':>7} {'Target':>7}"


def best_cpu_ms(*works: Callable[[], object], rounds: int) -> list[float]:
    """The least CPU time of each. They take turns, so that a slow moment of the machine hits all alike."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            began = time.process_time()
            work()
            best[index] = min(best[index], (time.process_time() - began) * 1000)
    return best
