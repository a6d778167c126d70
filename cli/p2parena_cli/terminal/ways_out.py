"""The question that a player is asked before leaving, when leaving costs something."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rich.console import RenderableType
from rich.text import Text

from p2parena_cli.leaving import LeavingCost
from p2parena_cli.terminal.layout import grid
from p2parena_cli.terminal.screen import plain
from p2parena_cli.terminal.typed import number, refusal

Way: TypeAlias = Literal["stay", "later", "resign", "put away"]


@dataclass(frozen=True, slots=True)
class WaysOut:
    """A numbered question whose first answer is to stay."""

    question: str
    warning: str
    ways: dict[Way, str]

    def parts(self) -> list[RenderableType]:
        rows = [(Text(f"  {place})", "bold"), Text(way)) for place, way in enumerate(self.ways.values(), 1)]
        question = Text.assemble((f"{self.question} ", "bold"), plain(self.warning, "yellow"))
        return [Text(), question, grid(rows, "rl")]

    def choose(self, line: str) -> Way:
        """Raises `AnswerError`."""
        for place, way in enumerate(self.ways, 1):
            if line == way or number(line) == place:
                return way
        if line in ("", "b", "back"):
            return "stay"
        raise refusal(f"Type a number from 1 to {len(self.ways)}.")


def out_of_a_lobby(warning: str) -> WaysOut | None:
    return WaysOut("Leave the lobby?", warning, {"stay": "Stay", "later": "Leave"}) if warning else None


def out_of_a_game(cost: LeavingCost, *, in_room: bool, maybe_over: bool) -> WaysOut | None:
    """None if leaving costs nothing."""
    if not cost.resumable:
        ways: dict[Way, str] = {"stay": "Stay and watch", "later": "Leave"}
        return WaysOut("Leave the game?", cost.warning, ways) if cost.warning else None
    ways = {
        "stay": "Go on playing",
        "later": "Come back later, with `p2parena resume`",
        "resign": "Resign, for good, and stay to chat" if in_room else "Resign, for good",
    }
    if maybe_over:
        ways["put away"] = "Leave, and put this game away"
    return WaysOut("Leave the game?", cost.warning, ways)
