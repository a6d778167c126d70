"""Ring Arena: a free-for-all of duelling mages on a ring of zones, for 2 to 32 players."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from typing import Any, cast

from p2parena.engine import Eyes, Game, Handle, Option, Play, Record, Result, Rules, Table, search_bot
from p2parena.games.ring.bots.guessing import guess
from p2parena.games.ring.bots.tactician import Tactician
from p2parena.games.ring.files import decks
from p2parena.games.ring.files.ruleset import BUILT_IN, check_new_ruleset, check_ruleset
from p2parena.games.ring.rules.flow.rounds import play_game
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.rules.orders import ORDERS
from p2parena.games.ring.rules.view import Viewer
from p2parena.games.ring.types import Event
from p2parena.games.ring.words.labels import label
from p2parena.games.ring.words.narration import narrate
from p2parena.games.ring.words.phrases import describe_cards
from p2parena.games.ring.words.rulebook import rulebook
from p2parena.games.ring.words.statistics import statistics

__all__ = ["GAME"]


class RingRules(Rules):
    """One game as the engine sees it. It joins the rules to the words that tell of them.

    It does not override `settled`, so a game never ends at the moment that players leave. The last player
    must still open their seals for the audit, and their open question may be the blow that the other
    resigned to dodge.
    """

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.arena = Arena(table)

    def play(self) -> Play[Result]:
        return play_game(self.arena)

    def view(self, eyes: Eyes) -> Record:
        return cast(Record, self._viewer.view(eyes))

    def guess_sealed(self, eyes: Eyes, rng: Random) -> Mapping[Handle, Any]:
        return guess(self.arena, eyes, rng)

    def label(self, option: Option, eyes: Eyes) -> tuple[str, ...]:
        return label(self.arena, option, eyes)

    def narrate(self, event: Record, eyes: Eyes) -> str:
        return narrate(cast(Event, event), self.arena.ruleset, self.table.names, eyes.seat)

    @cached_property
    def _viewer(self) -> Viewer:
        return Viewer(self.arena, describe_cards(self.arena.ruleset))


_NEWEST = Game(
    id="ring",
    title="Ring Arena",
    version=2,
    players=range(2, 33),
    rules=RingRules,
    # A step of these rules takes several times as long as one of a card game.
    bots={"default": Tactician, "search": search_bot(playouts=25)},
    orders=ORDERS,
    rulesets=BUILT_IN,
    check_ruleset=check_ruleset,
    check_new_ruleset=check_new_ruleset,
    read_deck=decks.read_deck,
    check_deck=decks.check_deck,
    describe_deck=decks.describe_deck,
    deck_template=decks.deck_template,
    rulebook=partial(rulebook, version=2),
    statistics=statistics,
)
GAME = replace(_NEWEST, earlier=[replace(_NEWEST, version=1, rulebook=partial(rulebook, version=1))])
