"""Hearts: the trick-taking classic for three or four players."""

from typing import cast

from p2parena.engine import Eyes, Game, Option, Play, Record, Result, Rules, StandingOrder, Table
from p2parena.games.hearts.bot import default_bot
from p2parena.games.hearts.rulebook import BUILT_IN, check_ruleset, rulebook
from p2parena.games.hearts.rules import OPENING_ORDER, finish, play
from p2parena.games.hearts.state import State
from p2parena.games.hearts.types import Event, Move
from p2parena.games.hearts.view import lay_out, view
from p2parena.games.hearts.words import label, narrate, statistics

__all__ = ["GAME"]


class HeartsRules(Rules):
    """One game as the engine sees it. It joins the rules to the words, and gives records their types."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.state = State(table)

    def play(self) -> Play[Result]:
        return play(self.state)

    def settled(self, left: frozenset[int]) -> Result | None:
        return finish(self.state, left) if len(self.table.seats) - len(left) <= 1 else None

    def view(self, eyes: Eyes) -> Record:
        return cast(Record, view(self.state, eyes))

    def layout(self, eyes: Eyes) -> list[Record]:
        return lay_out(self.state, eyes)

    def label(self, option: Option, eyes: Eyes) -> tuple[str, ...]:
        return label(cast(Move, option.move), eyes)

    def narrate(self, event: Record, eyes: Eyes) -> str:
        return narrate(cast(Event, event), self.table.names, eyes)


GAME = Game(
    id="hearts",
    title="Hearts",
    version=1,
    players=range(3, 5),
    rules=HeartsRules,
    bots={"default": default_bot},
    orders={OPENING_ORDER: StandingOrder("Lead the 2♣ for me, or say that I do not hold it")},
    rulesets=BUILT_IN,
    check_ruleset=check_ruleset,
    rulebook=rulebook,
    statistics=statistics,
)
