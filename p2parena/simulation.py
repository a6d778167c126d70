"""Many games between bots under the plain dealer, on every core."""

import inspect
import io
import pickle
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

from p2parena.engine import Game, LocalGame, Record
from p2parena.errors import InputError
from p2parena.given_bots import GivenBot, bot_label, is_maker, maker_of
from p2parena.loading import StrPath, load_ruleset
from p2parena.registry import find_game
from p2parena.shares import BotShare, bot_shares, rotated
from p2parena.workers import map_on_cores

MAX_GAMES = 10_000_000


@dataclass(frozen=True, slots=True)
class Simulation:
    """`wins` is by seat, and so is `bots`, as in the first game. `means` holds the game's own statistics."""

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
    """Per game."""
    shares: tuple[BotShare, ...] = ()
    """With `rotate`, one for each distinct bot."""


class _Outcome(NamedTuple):
    winners: tuple[int, ...]
    decisions: int
    statistics: dict[str, int]


class _Plan(NamedTuple):
    game: Game | str
    version: int
    ruleset: Record
    bots: Sequence[GivenBot]
    seed: int
    rotate: bool


def _play(plan: _Plan, number: int) -> _Outcome:
    game, seed = find_game(plan.game, version=plan.version), f"{plan.seed}/{number}"
    bots = rotated(plan.bots, number) if plan.rotate else plan.bots
    local = LocalGame(game, len(bots), seed, ruleset=plan.ruleset)
    players = [maker_of(game, bot)(local.setup, Random(f"{seed}/{seat}")) for seat, bot in enumerate(bots)]
    result = local.play(players, check=False)
    return _Outcome(result.winners, local.decisions, dict(game.statistics(local.events)))


def _play_packed(packed: bytes, number: int) -> _Outcome | None:
    """None if a worker cannot import a bot, as when its module was loaded from a path."""
    try:
        plan = pickle.loads(packed)
    except Exception:
        return None
    return _play(plan, number)


class _PicklerForWorkers(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # A worker has no notebook's definitions, and has a script's without what the script did to them.
        if getattr(value, "__module__", None) == "__main__":
            raise pickle.PicklingError
        return NotImplemented


def _packed(game: Game, plan: _Plan) -> bytes | None:
    """The plan for a worker, or None if a worker might not play the same games."""
    # An object that is itself the bot can learn from game to game, which its copies would not.
    if not all(isinstance(bot, str) or inspect.isfunction(bot) or is_maker(bot) for bot in plan.bots):
        return None
    file = io.BytesIO()
    try:
        if find_game(game.id, version=game.version) is not game:
            return None
        _PicklerForWorkers(file).dump(plan._replace(game=game.id))
    except Exception:
        # The game is not installed, or a bot cannot be pickled, which can raise anything.
        return None
    return file.getvalue()


def _outcomes(game: Game, plan: _Plan, games: int) -> Iterator[_Outcome]:
    if (packed := _packed(game, plan)) is None:
        return map(partial(_play, plan), range(games))
    outcomes = map_on_cores(partial(_play_packed, packed), range(games))
    return (outcome or _play(plan, number) for number, outcome in enumerate(outcomes))


def _labels(bots: Sequence[GivenBot]) -> tuple[str, ...]:
    """By seat. Different functions of one name are numbered, so that equal labels mean the same bot."""
    labels: list[str] = []
    for seat, bot in enumerate(bots):
        if (first := bots.index(bot)) < seat:
            labels.append(labels[first])
            continue
        label, number = bot_label(bot), 1
        while not isinstance(bot, str) and (label in labels or label in bots):
            number += 1
            label = f"{bot_label(bot)} {number}"
        labels.append(label)
    return tuple(labels)


def simulate(
    game: str | Game,
    *,
    players: int,
    games: int,
    seed: int = 0,
    ruleset: StrPath | Record | None = None,
    bots: Sequence[GivenBot] | None = None,
    progress: Callable[[int], None] | None = None,
    rotate: bool = False,
) -> Simulation:
    """The same arguments give the same figures, on any number of cores. Raises `InputError`.

    `bots` has a name or a function for each seat. With `rotate` they move on by one seat after each game,
    and the result has their `shares`.

    It may start worker processes, so guard a script's top level with `if __name__ == "__main__"`. A function
    that they cannot import, such as a lambda or one of the script's own, keeps it to one core.
    """
    game = find_game(game)
    game.check_players(players)
    if callable(bots) or (bots and isinstance(bots, str)):
        raise InputError(f"`bots` is a list, with a bot for each of the {players} seats.", "unknown-bot")
    given = tuple(bots or ["default"] * players)
    if len(given) != players:
        raise InputError(f"{players} players need {players} bots, not {len(given)}.", "unknown-bot")
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"The number of games runs from 1 to {MAX_GAMES}, not {games}.")
    for bot in given:
        maker_of(game, bot)
    began, wins, totals = time.monotonic(), Counter[int](), Counter[str]()
    results = Counter[tuple[int, tuple[int, ...]]]()
    no_winner = decisions = 0
    plan = _Plan(game, game.version, load_ruleset(game, ruleset), given, seed, rotate)
    for number, outcome in enumerate(_outcomes(game, plan, games)):
        wins.update(outcome.winners)
        results[number % players, tuple(outcome.winners)] += 1
        totals.update(outcome.statistics)
        if not outcome.winners:
            no_winner += 1
        decisions += outcome.decisions
        if progress is not None:
            progress(number + 1)
    by_seat = tuple(wins[seat] for seat in range(players))
    means = {key: total / games for key, total in totals.items()}
    names, seconds = _labels(given), time.monotonic() - began
    shares = bot_shares(names, results) if rotate else ()
    return Simulation(
        game.id, players, games, seed, names, by_seat, no_winner, decisions, seconds, means, shares
    )
