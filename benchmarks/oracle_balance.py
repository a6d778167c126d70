"""Prints the balance figures of Oracle Rumble, from seeded games between bots.

    python benchmarks/oracle_balance.py [--games N] [--players N ...] [--figures NAME ...] [--ruleset FILE]

A share is wins divided by the wins that an even split would give, so 1.00 is fair.
The margins are 95% intervals.
"""

import argparse
from math import sqrt
from random import Random

import p2parena
from p2parena.engine import LocalGame
from p2parena.games.oracle import GAME

FIGURES = ("random", "fighter", "positions", "decks")


def wins(bot: str, against: str, players: int, games: int, ruleset: str | None = None) -> int:
    """How often one `bot` wins at a table of others. The draw for first player evens out its seat."""
    bots = [bot] + [against] * (players - 1)
    return p2parena.simulate(GAME, players=players, games=games, ruleset=ruleset, bots=bots).wins[0]


def tournament_wins(players: int, games: int, *, matched: bool) -> int:
    """How often the template's deck wins, against copies of itself or against decks with no spells."""
    ruleset = GAME.ruleset("tournament")
    assert GAME.deck_template is not None
    deck = GAME.read_deck(GAME.deck_template(ruleset), ruleset)
    decks = [deck] + [deck if matched else None] * (players - 1)
    won = 0
    for seed in range(games):
        game = LocalGame(GAME, players, seed, ruleset=ruleset, decks=decks)
        bots = [GAME.bot("default")(game.setup, Random(f"{seed}/{seat}")) for seat in range(players)]
        won += 0 in game.play(bots, check=False).winners
    return won


def _share(rate: float, games: int, players: int) -> str:
    return f"{rate * players:.2f} +/- {1.96 * sqrt(rate * (1 - rate) / games) * players:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=2000, help="games behind each figure")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4, 6], choices=GAME.players)
    parser.add_argument("--figures", nargs="+", default=FIGURES, choices=FIGURES)
    parser.add_argument("--ruleset", help="a ruleset file, or a built-in ruleset's name")
    args = parser.parse_args()
    games, ruleset = args.games, args.ruleset

    for players in args.players:
        print(f"{players} players, {games} games a figure")
        if "random" in args.figures and players == 2:
            print(f"  default beats random: {wins('default', 'random', 2, games, ruleset)} of {games}")
        if "fighter" in args.figures:
            won = wins("fighter", "default", players, games, ruleset)
            print(f"  fighter's share: {_share(won / games, games, players)}")
        if "decks" in args.figures:
            for matched, against in ((False, "decks with no spells"), (True, "copies of itself")):
                won = tournament_wins(players, games, matched=matched)
                print(f"  a tournament deck's share against {against}: {_share(won / games, games, players)}")
        if "positions" in args.figures:
            means = dict(p2parena.simulate(GAME, players=players, games=games, ruleset=ruleset).means)
            positions = [means.pop(f"won from position {position + 1}") for position in range(players)]
            print("  share by position:", ", ".join(f"{rate * players:.2f}" for rate in positions))
            print(f"  best position: {_share(max(positions), games, players)}")
            print("  per game:", ", ".join(f"{mean:.1f} {name}" for name, mean in means.items()))


if __name__ == "__main__":
    main()
