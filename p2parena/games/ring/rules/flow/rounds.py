"""The game from start to finish, and the phases of one round."""

from contextlib import suppress

from p2parena.engine import Play, Result
from p2parena.games.ring.rules.flow import opening, ready, turns
from p2parena.games.ring.rules.flow.ending import GameOver, eliminate_players, finish
from p2parena.games.ring.rules.flow.initiative import pass_initiative
from p2parena.games.ring.rules.flow.shrinking import shrink
from p2parena.games.ring.rules.model.state import Arena, Player
from p2parena.games.ring.types import RoundEvent

MAX_ROUNDS = 1000
"""Even with no round limit, a table of bots that cannot hurt each other must stop."""
_POINTS_PER_LIFE = 3


def play_round(arena: Arena) -> Play[None]:
    arena.round += 1
    arena.phase = "upkeep"
    if arena.round > 1:
        pass_initiative(arena)
    arena.emit(RoundEvent(kind="round", round=arena.round, initiative=list(arena.initiative)))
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
    yield from eliminate_players(arena)
    shrink(arena)
    arena.table.score(_standing(arena, player) for player in arena.players)


def _standing(arena: Arena, player: Player) -> int:
    """For bots: KILLs, the mage's life, and the mana that its cards in play cost."""
    mage = player.mage
    life = mage.life - mage.damage if player.alive else 0
    in_play = sum(piece.card.cost for piece in arena.board.owned(player.seat) if not piece.is_mage)
    return _POINTS_PER_LIFE * (life + mage.life * arena.kills(player.seat)) + in_play


def play_game(arena: Arena) -> Play[Result]:
    with suppress(GameOver):
        yield from opening.set_up(arena)
        while arena.round < (arena.ruleset.rounds or MAX_ROUNDS):
            yield from play_round(arena)
    return (yield from finish(arena))
