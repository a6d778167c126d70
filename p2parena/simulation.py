"""Many games between bots under the plain dealer, on every core."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from p2parena.engine import Game, LocalGame, Record
from p2parena.errors import InputError
from p2parena.loading import StrPath, load_ruleset
from p2parena.registry import find_bot, find_game
from p2parena.workers import map_on_cores

MAX_GAMES = 10_000_000


@dataclass(frozen=True, slots=True)
class Simulation:
    """`wins` is by seat. `means` holds the game's own statistics, per game."""

    game: str
    players: int
    games: int
    seed: int
    bots: tuple[str, ...]
    wins: tuple[int, ...]
    no_winner: int
    decisions: int
    seconds: float
    means: dict[str, float]


class _Outcome(NamedTuple):
    winners: tuple[int, ...]
    decisions: int
    statistics: dict[str, int]


def _play(
    game_or_id: Game | str, version: int, ruleset: Record, bots: Sequence[str], seed: int, number: int
) -> _Outcome:
    game = find_game(game_or_id, version=version)
    local = LocalGame(game, len(bots), f"{seed}/{number}", ruleset=ruleset)
    players = [
        find_bot(game, bot)(local.setup, Random(f"{seed}/{number}/{seat}")) for seat, bot in enumerate(bots)
    ]
    result = local.play(players, check=False)
    return _Outcome(result.winners, local.decisions, dict(game.statistics(local.events)))


def _installed(game: Game) -> bool:
    try:
        return find_game(game.id, version=game.version) is game
    except InputError:
        return False


def _outcomes(game: Game, ruleset: Record, bots: Sequence[str], seed: int, games: int) -> Iterator[_Outcome]:
    if _installed(game):
        return map_on_cores(partial(_play, game.id, game.version, ruleset, bots, seed), range(games))
    # A worker could not import it.
    return map(partial(_play, game, game.version, ruleset, bots, seed), range(games))


def simulate(
    game: str | Game,
    *,
    players: int,
    games: int,
    seed: int = 0,
    ruleset: StrPath | Record | None = None,
    bots: Sequence[str] | None = None,
    progress: Callable[[int], None] | None = None,
) -> Simulation:
    """The same arguments give the same figures, on any number of cores. Raises `InputError`.

    It may start worker processes, so guard a script's top level with `if __name__ == "__main__"`.
    """
    game = find_game(game)
    game.check_players(players)
    names = tuple(bots or ["default"] * players)
    if len(names) != players:
        raise InputError(f"{players} players need {players} bots, not {len(names)}.", "unknown-bot")
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"The number of games runs from 1 to {MAX_GAMES}, not {games}.")
    for name in names:
        find_bot(game, name)
    began, wins, totals = time.monotonic(), Counter[int](), Counter[str]()
    no_winner = decisions = 0
    for done, outcome in enumerate(_outcomes(game, load_ruleset(game, ruleset), names, seed, games), start=1):
        wins.update(outcome.winners)
        totals.update(outcome.statistics)
        if not outcome.winners:
            no_winner += 1
        decisions += outcome.decisions
        if progress is not None:
            progress(done)
    by_seat = tuple(wins[seat] for seat in range(players))
    means = {key: total / games for key, total in totals.items()}
    seconds = time.monotonic() - began
    return Simulation(game.id, players, games, seed, names, by_seat, no_winner, decisions, seconds, means)
