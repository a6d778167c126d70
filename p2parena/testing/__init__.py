"""Tools that test the protocol, and games built on it."""

from p2parena.testing.guarantees import Violation
from p2parena.testing.world import Outcome, run_schedule

__all__ = ["Outcome", "Violation", "run_schedule"]
