"""Ring Arena: a free-for-all of duelling mages on a ring of zones, for 2 to 32 players."""

from p2parena.engine import Game
from p2parena.games.ring import books
from p2parena.games.ring.bots import Tactician
from p2parena.games.ring.orders import ORDERS
from p2parena.games.ring.rulebook import rulebook
from p2parena.games.ring.rules import RingRules
from p2parena.games.ring.ruleset import BUILT_IN, check_ruleset
from p2parena.games.ring.statistics import statistics

__all__ = ["GAME"]

GAME = Game(
    id="ring",
    title="Ring Arena",
    version=1,
    players=range(2, 33),
    rules=RingRules,
    bots={"default": Tactician},
    orders=ORDERS,
    rulesets=BUILT_IN,
    check_ruleset=check_ruleset,
    read_deck=books.read_deck,
    check_deck=books.check_deck,
    describe_deck=books.describe_deck,
    deck_template=books.deck_template,
    rulebook=rulebook,
    statistics=statistics,
)
