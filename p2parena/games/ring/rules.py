"""The game from start to finish."""

from contextlib import suppress

from p2parena.engine import Eyes, Option, Play, Record, Result, Rules, Table
from p2parena.games.ring import opening, ready, turns
from p2parena.games.ring.ending import GameOver, finish, settle
from p2parena.games.ring.labels import label
from p2parena.games.ring.narration import narrate
from p2parena.games.ring.shrinking import shrink
from p2parena.games.ring.state import Arena
from p2parena.games.ring.view import Viewer

MAX_ROUNDS = 1000
"""Even with no round limit, a table of bots that cannot hurt each other must stop."""


def play_round(arena: Arena) -> Play[None]:
    arena.round += 1
    arena.phase = "upkeep"
    if arena.round > 1:
        ready.pass_initiative(arena)
    arena.emit("round", round=arena.round, initiative=list(arena.initiative))
    ready.reset_and_channel(arena)
    yield from ready.upkeep(arena)
    arena.phase = "planning"
    yield from ready.planning(arena)
    arena.phase = "deployment"
    yield from turns.deployment(arena)
    arena.phase = "actions"
    yield from turns.in_initiative_order(arena, turns.FIRST_QUICKCAST)
    yield from turns.creature_actions(arena)
    yield from turns.in_initiative_order(arena, turns.FINAL_QUICKCAST)
    yield from ready.end_round(arena)
    yield from settle(arena)
    shrink(arena)


class RingRules(Rules):
    """It never ends a game through `settled`.

    The last player left must still open their seals for the audit, and their open question may be the blow
    that the other resigned to dodge.
    """

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.arena = Arena(table)
        self._viewer = Viewer(self.arena)

    def play(self) -> Play[Result]:
        arena = self.arena
        with suppress(GameOver):
            yield from opening.set_up(arena)
            while arena.round < (arena.ruleset.rounds or MAX_ROUNDS):
                yield from play_round(arena)
        return (yield from finish(arena))

    def view(self, eyes: Eyes) -> Record:
        return self._viewer.view(eyes)

    def label(self, option: Option, eyes: Eyes) -> tuple[str, ...]:
        return label(self.arena, option, eyes)

    def narrate(self, event: Record, eyes: Eyes) -> str:
        return narrate(event, self.arena.ruleset, self.table.names, eyes.seat)
