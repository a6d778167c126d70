"""Measures Ring Arena's balance and pace under the plain dealer. docs/ring.md quotes its output."""

import argparse
import itertools
import statistics
from collections import Counter
from collections.abc import Sequence
from random import Random

import p2parena
from p2parena.engine import LocalGame, Record

GAME = p2parena.find_game("ring")


def play(
    ruleset: Record, bots: Sequence[str], seed: str, mages: Sequence[str] = ()
) -> tuple[Record, list[int]]:
    """The closing event, and for each round the steps that would wait for a person with default orders."""
    game = LocalGame(GAME, len(bots), seed, ruleset=ruleset)
    players = [GAME.bot(bot)(game.setup, Random(f"{seed}/{seat}")) for seat, bot in enumerate(bots)]
    if mages:
        picks = zip(game.prompts().items(), mages, strict=True)
        game.answer({seat: next(o for o in p.options if o.move["mage"] == mage) for (seat, p), mage in picks})
    waits = Counter[int]()
    while game.result is None:
        prompts = game.prompts()
        number = next((event["round"] for event in reversed(game.events) if event["kind"] == "round"), 0)
        waits[number] += any(not (p.order and GAME.orders[p.order].on) for p in prompts.values())
        game.answer({seat: p.options[players[seat](p)] for seat, p in prompts.items()}, check=False)
    return game.events[-1], [count for number, count in waits.items() if number]


def books(ruleset: Record, games: int, seed: int) -> None:
    wins, played = Counter[str](), Counter[str]()
    for pair in itertools.combinations(ruleset["mages"], 2):
        won = Counter[str]()
        for number in range(games):
            mages = pair if number % 2 else pair[::-1]
            end, _ = play(ruleset, ["default"] * 2, f"{seed}/{pair}/{number}", mages)
            won.update(mages[seat] for seat in end["titles"]["last_alive"])
        print(f"  {pair[0]} {won[pair[0]]} : {won[pair[1]]} {pair[1]}")
        wins.update(won)
        played.update(dict.fromkeys(pair, games))
    for mage, count in played.items():
        print(f"{mage} wins {wins[mage] / count:.1%} of {count} games")


def against_random(ruleset: Record, games: int, seed: int) -> None:
    wins = 0
    for number in range(games):
        bots = ["default", "random"] if number % 2 else ["random", "default"]
        wins += play(ruleset, bots, f"{seed}/{number}")[0]["titles"]["last_alive"] == [bots.index("default")]
    print(f"default beats random in {wins} of {games} games")


def pace(ruleset: Record, games: int, seed: int) -> None:
    for players in (2, 4, 8, 16, 32):
        count = max(1, 2 * games // players)
        runs = [play(ruleset, ["default"] * players, f"{seed}/{number}") for number in range(count)]
        rounds = [end["round"] for end, _ in runs]
        by_kills = sum(end["how"] != "limit" and end["round"] <= 25 for end, _ in runs)
        waits = [steps for _, each in runs for steps in each]
        print(
            f"{players:2} players: {by_kills} of {count} end by kills within 25 rounds; "
            f"rounds median {statistics.median(rounds)}, most {max(rounds)}; "
            f"waits in a round mean {statistics.mean(waits):.1f}, most {max(waits)}"
        )


def main() -> None:
    measures = {"books": books, "random": against_random, "pace": pace}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=100, help="for each pair of books; fewer at big tables")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--ruleset", help="a built-in ruleset or a file")
    given = parser.parse_args()
    measures[given.measure](p2parena.load_ruleset(GAME, given.ruleset), given.games, given.seed)


if __name__ == "__main__":
    main()
