"""Texas hold'em: a no-limit freeze-out for two to nine players, with play chips."""

from typing import cast

from p2parena.engine import Eyes, Game, Option, Play, Record, Result, Rules, Table
from p2parena.games.holdem.bot import default_bot
from p2parena.games.holdem.rulebook import BUILT_IN, check_ruleset, rulebook
from p2parena.games.holdem.rules import finish, play
from p2parena.games.holdem.state import State
from p2parena.games.holdem.types import Event, Move
from p2parena.games.holdem.view import lay_out, view
from p2parena.games.holdem.words import label, narrate, statistics

__all__ = ["GAME"]


class HoldemRules(Rules):
    """One game as the engine sees it. It joins the rules to the words, and gives records their types."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.state = State(table)

    def play(self) -> Play[Result]:
        return play(self.state)

    def settled(self, left: frozenset[int]) -> Result | None:
        staying = [seat for seat in self.state.playing if seat not in left]
        return finish(self.state, left) if len(staying) <= 1 else None

    def view(self, eyes: Eyes) -> Record:
        return cast(Record, view(self.state, eyes))

    def layout(self, eyes: Eyes) -> list[Record]:
        return lay_out(self.state, eyes)

    def label(self, option: Option, eyes: Eyes) -> tuple[str, ...]:
        assert self.state.turn is not None, "only an open question has options"
        return label(self.state, self.state.turn, cast(Move, option.move))

    def narrate(self, event: Record, eyes: Eyes) -> str:
        return narrate(cast(Event, event), self.table.names, eyes)


GAME = Game(
    id="holdem",
    title="Texas hold'em",
    version=1,
    players=range(2, 10),
    rules=HoldemRules,
    bots={"default": default_bot},
    rulesets=BUILT_IN,
    check_ruleset=check_ruleset,
    rulebook=rulebook,
    statistics=statistics,
)
