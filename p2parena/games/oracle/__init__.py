"""Oracle Rumble: a free-for-all card battle for 2 to 12 players."""

from functools import cached_property
from typing import cast

from p2parena.engine import Eyes, Game, Option, Play, Record, Result, Rules, Table
from p2parena.games.oracle.bots.decision import default_bot, fighter_bot
from p2parena.games.oracle.files import decks
from p2parena.games.oracle.files.ruleset import BUILT_IN, check_ruleset
from p2parena.games.oracle.rules.ending import settle
from p2parena.games.oracle.rules.play import play
from p2parena.games.oracle.rules.state import State
from p2parena.games.oracle.rules.view import view
from p2parena.games.oracle.types import Event, Move
from p2parena.games.oracle.words.labels import label
from p2parena.games.oracle.words.narration import Narrator
from p2parena.games.oracle.words.phrases import spell_text
from p2parena.games.oracle.words.rulebook import rulebook
from p2parena.games.oracle.words.statistics import statistics

__all__ = ["GAME"]


class OracleRules(Rules):
    """One game as the engine sees it. It joins the rules to the words, and gives records their types."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.state = State(table)

    def play(self) -> Play[Result]:
        return play(self.state)

    def settled(self, left: frozenset[int]) -> Result | None:
        return settle(self.state, left)

    def view(self, eyes: Eyes) -> Record:
        return cast(Record, view(self.state, eyes, self._spell_texts))

    def label(self, option: Option, eyes: Eyes) -> tuple[str, ...]:
        return label(self.state, cast(Move, option.move), eyes)

    def narrate(self, event: Record, eyes: Eyes) -> str:
        return Narrator(self.table.names, self.state.ruleset, eyes).tell(cast(Event, event))

    @cached_property
    def _spell_texts(self) -> dict[str, str]:
        return {face: spell_text(face, spell) for face, spell in self.state.ruleset.spells.items()}


GAME = Game(
    id="oracle",
    title="Oracle Rumble",
    version=1,
    players=range(2, 13),
    rules=OracleRules,
    bots={"default": default_bot, "fighter": fighter_bot},
    rulesets=BUILT_IN,
    check_ruleset=check_ruleset,
    public_decks=True,
    read_deck=decks.read_deck,
    check_deck=decks.check_deck,
    describe_deck=decks.describe_deck,
    deck_template=decks.deck_template,
    rulebook=rulebook,
    statistics=statistics,
)
