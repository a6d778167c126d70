"""Oracle Rumble: a free-for-all card battle for 2 to 12 players."""

from p2parena.engine import Game
from p2parena.games.oracle import decks
from p2parena.games.oracle.bots import default_bot, fighter_bot
from p2parena.games.oracle.rulebook import rulebook
from p2parena.games.oracle.rules import OracleRules
from p2parena.games.oracle.ruleset import BUILT_IN, check_ruleset
from p2parena.games.oracle.statistics import statistics

__all__ = ["GAME"]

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
