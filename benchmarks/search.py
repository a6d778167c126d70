"""How well the `search` bot plays, and how long it thinks. It takes about 18 minutes."""

import math
import runpy
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean, stdev

from benchmarks.figures import Figure
from p2parena import find_game
from p2parena.engine import Bot, Game, LocalGame, Prompt

_EXAMPLES = Path(__file__).parents[1] / "examples"
_FOUR_GAMES, _HEARTS_GAMES, _ORACLE_GAMES = 200, 8, 40
_MOMENTS_TIMED = 8
_Z = 1.96


def _example(name: str) -> Game:
    game: Game = runpy.run_path(str(_EXAMPLES / name / f"{name}.py"))["GAME"]
    return game


def _timed(bot: Bot, seconds: list[float]) -> Bot:
    def choose(prompt: Prompt) -> int:
        began = time.process_time()
        with warnings.catch_warnings():
            # A bot that fell back on random moves must not be measured as if it had searched.
            warnings.simplefilter("error")
            index = bot(prompt)
        if len(prompt.options) > 1:
            seconds.append(time.process_time() - began)
        return index

    return choose


def _match(
    game: Game, players: int, opponents: str, games: int, seconds: list[float]
) -> Iterator[tuple[int, LocalGame]]:
    """Each finished game, with the seat that `search` had. It takes each seat in turn."""
    for number in range(games):
        local, mine = LocalGame(game, players, number), number % players
        names = ["search" if seat == mine else opponents for seat in range(players)]
        bots = [game.bot(name)(local.setup, Random(f"{number}/{seat}")) for seat, name in enumerate(names)]
        bots[mine] = _timed(bots[mine], seconds)
        local.play(bots)
        yield mine, local


def _wins(played: Iterator[tuple[int, LocalGame]]) -> int:
    return sum(local.result is not None and seat in local.result.winners for seat, local in played)


def _share(wins: int, games: int) -> str:
    """With Wilson's interval."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return f"won {wins} of {games} games (95% interval {middle - half:.1%} to {middle + half:.1%})"


def _four(game: Game, seconds: list[float]) -> Iterator[Figure | str]:
    wins = _wins(_match(game, 2, "random", _FOUR_GAMES, seconds))
    yield Figure("Four in a row: wins against random", 100 * wins / _FOUR_GAMES, None, "%", 90, at_least=True)
    yield f"  It {_share(wins, _FOUR_GAMES)}."


def _hearts(game: Game, seconds: list[float]) -> Iterator[Figure | str]:
    played = list(_match(game, 4, "random", _HEARTS_GAMES, seconds))
    hands = [
        (event["points"][seat], (sum(event["points"]) - event["points"][seat]) / 3)
        for seat, local in played
        for event in local.events
        if event["kind"] == "score"
    ]
    ours, theirs = map(mean, zip(*hands, strict=True))
    ratio = ours / theirs
    half = _Z * stdev(own - ratio * other for own, other in hands) / theirs / math.sqrt(len(hands))
    yield Figure("Hearts: points a hand, against a random bot's", ours, theirs, "points", 0.6)
    yield f"  Over {len(hands)} hands, the ratio's 95% interval is {ratio - half:.2f} to {ratio + half:.2f}."
    yield f"  It {_share(_wins(iter(played)), _HEARTS_GAMES)}."


def _oracle(game: Game, seconds: list[float]) -> Iterator[Figure | str]:
    wins = _wins(_match(game, 4, "default", _ORACLE_GAMES, seconds))
    yield f"Oracle Rumble, against three default bots: it {_share(wins, _ORACLE_GAMES)}. Par is 25%."


def _time_moments(game: Game, players: str, seconds: list[float]) -> None:
    """Put questions from the start to the end of one game between other bots to `search`."""
    local = LocalGame(game, min(4, game.players[-1]))
    other, prompts = game.bot(players)(local.setup, Random(0)), []

    def noting(prompt: Prompt) -> int:
        prompts.append(prompt)
        return other(prompt)

    local.play([noting] * len(local.setup.names))
    choices = [prompt for prompt in prompts if len(prompt.options) > 1]
    search = _timed(game.bot("search")(local.setup, Random(0)), seconds)
    for moment in range(_MOMENTS_TIMED):
        search(choices[moment * (len(choices) - 1) // (_MOMENTS_TIMED - 1)])


def measure(scratch: Path) -> Iterator[Figure | str]:
    games = [_example("four_in_a_row"), _example("liars_dice")]
    games += map(find_game, ("holdem", "ring", "hearts", "oracle"))
    matches = {"four": _four, "hearts": _hearts, "oracle": _oracle}
    for game in games:
        seconds: list[float] = []
        if game.id in matches:
            yield from matches[game.id](game, seconds)
        for players in ("default", "random"):
            _time_moments(game, players, seconds)
        yield Figure(f"{game.title}: mean time for a move", mean(seconds), None, "s", 1)
        yield f"  The slowest of {len(seconds)} moves took {max(seconds):.2f} s."
