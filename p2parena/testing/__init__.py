"""Tools that test games, and the protocol itself: `python -m p2parena.testing` runs the fault simulator."""

from p2parena.testing.conformance import check_game
from p2parena.testing.contract import check_layout
from p2parena.testing.violation import Violation

__all__ = ["Violation", "check_game", "check_layout"]
