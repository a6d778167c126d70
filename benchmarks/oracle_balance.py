"""Prints the balance figures of Oracle Rumble, from seeded games between bots.

    python benchmarks/oracle_balance.py [--games N] [--players N ...] [--figures NAME ...] [--ruleset FILE]

A share is wins divided by the wins that an even split would give, so 1.00 is fair.
The margins are 95% intervals.
"""

import argparse
import tomllib
from collections import Counter
from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from random import Random

from p2parena.engine import LocalGame, Record
from p2parena.games.oracle import GAME

FIGURES = ("random", "fighter", "positions")


def play(bots: Sequence[str], seed: str, ruleset: Record) -> LocalGame:
    game = LocalGame(GAME, len(bots), seed, ruleset=ruleset)
    rng = Random(f"bots {seed}")
    game.play([GAME.bot(name)(game.setup, rng) for name in bots], check=False)
    return game


def wins(bot: str, against: str, players: int, games: int, ruleset: Record) -> int:
    """How often one `bot` wins at a table of others. The draw for first player evens out its seat."""
    bots = [bot] + [against] * (players - 1)
    results = (play(bots, f"{bot} {players} {number}", ruleset).result for number in range(games))
    return sum(result is not None and result.winners == (0,) for result in results)


def totals(players: int, games: int, ruleset: Record) -> Counter[str]:
    """The statistics of games between default bots, summed."""
    counts: Counter[str] = Counter()
    for number in range(games):
        counts.update(GAME.statistics(play(["default"] * players, f"{players} {number}", ruleset).events))
    return counts


def _share(won: int, games: int, players: int) -> str:
    rate = won / games
    return f"{rate * players:.2f} +/- {1.96 * sqrt(rate * (1 - rate) / games) * players:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=2000, help="games behind each figure")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4, 6], choices=GAME.players)
    parser.add_argument("--figures", nargs="+", default=FIGURES, choices=FIGURES)
    parser.add_argument("--ruleset", type=Path, help="a TOML file of changes to the standard ruleset")
    args = parser.parse_args()
    games = args.games
    ruleset = GAME.check_ruleset(tomllib.loads(args.ruleset.read_text("utf-8")) if args.ruleset else {})

    for players in args.players:
        print(f"{players} players, {games} games a figure")
        if "random" in args.figures and players == 2:
            print(f"  default beats random: {wins('default', 'random', 2, games, ruleset)} of {games}")
        if "fighter" in args.figures:
            won = wins("fighter", "default", players, games, ruleset)
            print(f"  fighter's share: {_share(won, games, players)}")
        if "positions" in args.figures:
            counts = totals(players, games, ruleset)
            positions = [counts.pop(f"won from position {position + 1}") for position in range(players)]
            print("  share by position:", ", ".join(f"{won * players / games:.2f}" for won in positions))
            print(f"  best position: {_share(max(positions), games, players)}")
            print("  per game:", ", ".join(f"{count / games:.1f} {name}" for name, count in counts.items()))


if __name__ == "__main__":
    main()
