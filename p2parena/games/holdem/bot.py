"""The default bot. It samples the unseen cards to judge its chances, and weighs those against the price."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import cast

from p2parena.engine import Bot, Prompt, Setup
from p2parena.engine import playing_cards as cards
from p2parena.games.holdem.ranking import strength
from p2parena.games.holdem.types import View

SAMPLES = 60
RAISE_WITH = 0.64
"""The chance of beating one random hand that is worth a bet against one opponent."""
BLUFF_CHANCE = 0.1
SHORT_STACK_BLINDS = 8


def default_bot(setup: Setup, rng: Random) -> Bot:
    return partial(_choose, rng)


def _choose(rng: Random, prompt: Prompt) -> int:
    if len(prompt.options) == 1 or prompt.seat is None:
        return 0
    view, moves = cast(View, prompt.view), [option.move for option in prompt.options]
    me, pot = view["players"][prompt.seat], view["pot"]
    highest = max(player["bet"] for player in view["players"])
    owed = min(highest - me["bet"], me["stack"])
    rivals = sum(player["status"] in ("in", "all-in") for player in view["players"]) - 1
    chance = _chance([face for face in me["cards"] if face], view["board"], rng)
    if highest > (0 if view["board"] else view["big_blind"]):
        # Whoever bets has better than a random hand, and the more so the larger the bet.
        chance **= 1 + 1.2 * owed / pot

    sizes = [move["to"] for move in moves if move["do"] == "raise"]
    is_short = me["stack"] <= SHORT_STACK_BLINDS * view["big_blind"]
    is_bluff = not owed and rivals == 1 and rng.random() < BLUFF_CHANCE
    if sizes and (is_bluff or chance > RAISE_WITH + 0.02 * min(rivals - 1, 4) - 0.06 * is_short):
        wanted = sizes[-1] if is_short and not is_bluff else highest + (pot + owed) * rng.uniform(0.5, 1)
        return moves.index({"do": "raise", "to": min(sizes, key=lambda size: abs(size - wanted))})
    if not owed:
        return moves.index({"do": "check"})
    # Not every rival will stay to the end.
    is_worth_it = chance ** (1 + 0.3 * min(rivals - 1, 3)) > owed / (pot + owed)
    return moves.index({"do": "call" if is_worth_it else "fold"})


def _chance(hole: Sequence[str], board: Sequence[str], rng: Random) -> float:
    """Of beating one random hand. A tie counts as half."""
    unseen = [face for face in cards.DECK if face not in hole and face not in board]
    halves = 0
    for _ in range(SAMPLES):
        drawn = rng.sample(unseen, 7 - len(board))
        mine, theirs = strength([*hole, *board, *drawn[2:]]), strength([*board, *drawn])
        halves += (mine > theirs) + (mine >= theirs)
    return halves / (2 * SAMPLES)
