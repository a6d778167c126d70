"""Each bot's share of the wins, when the bots take the seats in turn."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import TypeVar

T = TypeVar("T")

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class BotShare:
    """How one bot did. It wins a game if any of its seats does, so a game counts once for it."""

    bot: str
    seats: int
    """How many it held in each game."""
    wins: int
    share: float
    """`wins`, over all the games played."""
    low: float
    """With `high`, the 95% Wilson score interval of `share`."""
    high: float
    fair: float
    """The share to expect if all the bots played alike, given its seats and each game's winners."""


def rotated(bots: Sequence[T], number: int) -> list[T]:
    """By seat, for the game with this number. After each game, every bot moves on to the next seat."""
    return [bots[(seat - number) % len(bots)] for seat in range(len(bots))]


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Unlike two standard errors, it holds up for few games, and for a bot that wins none or all."""

    def low(count: int) -> float:
        spread = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4)
        return (count + _Z**2 / 2 - spread) / (games + _Z**2) if count else 0.0

    return low(wins), 1 - low(games - wins)


def bot_shares(
    bots: Sequence[str], results: Mapping[tuple[int, tuple[int, ...]], int]
) -> tuple[BotShare, ...]:
    """`bots` is by seat in the first game. `results` counts the games by their rotation and their winners."""
    games = sum(results.values())
    seatings = [rotated(bots, turn) for turn in range(len(bots))]
    shares = []
    for bot in dict.fromkeys(bots):
        wins = chances = 0
        for (turn, winners), count in results.items():
            has_won = [any(seating[seat] == bot for seat in winners) for seating in seatings]
            wins += count * has_won[turn]
            # Among equal bots, the same seats would have won in any other rotation.
            chances += count * sum(has_won)
        low, high = wilson_interval(wins, games)
        fair = chances / (games * len(bots))
        shares.append(BotShare(bot, bots.count(bot), wins, wins / games, low, high, fair))
    return tuple(shares)
