"""Limits how often something may happen."""


class Rate:
    """A token bucket. It is told the time, so that it works on a peer's fake clock too."""

    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self._per_second = per_second
        self._burst = self._tokens = burst
        self._at = now

    def allows(self, now: float) -> bool:
        """Spend one token, if there is one."""
        self._refill(now)
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def delay(self, cost: float, now: float) -> float:
        """Spend tokens on credit, and say how many seconds it takes to be out of debt."""
        self._refill(now)
        self._tokens -= cost
        return max(0.0, -self._tokens / self._per_second)

    def _refill(self, now: float) -> None:
        self._tokens = min(self._burst, self._tokens + (now - self._at) * self._per_second)
        self._at = now
