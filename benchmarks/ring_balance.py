"""Measures Ring Arena's balance and pace under the plain dealer. docs/ring.md quotes its output."""

import argparse
import itertools
import statistics
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import p2parena
from p2parena.engine import LocalGame, Record

GAME = p2parena.find_game("ring")


class Played(NamedTuple):
    end: Record
    """The closing event."""
    waits: list[int]
    """For each round, the steps that wait for a player."""
    most_options: int


def play(
    ruleset: Record, bots: Sequence[str], seed: str, mages: Sequence[str] = (), *, orders: bool = False
) -> Played:
    """With `orders`, the default standing orders answer for the bots as they would for people."""
    game = LocalGame(GAME, len(bots), seed, ruleset=ruleset)
    players = [GAME.bot(bot)(game.setup, Random(f"{seed}/{seat}")) for seat, bot in enumerate(bots)]
    if mages:
        picks = zip(game.prompts().items(), mages, strict=True)
        game.answer({seat: next(o for o in p.options if o.move["mage"] == mage) for (seat, p), mage in picks})
    steps, most_options = Counter[int](), 0
    while game.result is None:
        prompts = game.prompts()
        number = next((event["round"] for event in reversed(game.events) if event["kind"] == "round"), 0)
        routine = [seat for seat, p in prompts.items() if orders and p.order and GAME.orders[p.order].on]
        steps[number] += len(routine) < len(prompts)
        most_options = max(most_options, *(len(prompt.options) for prompt in prompts.values()))
        chosen = {seat: p.options[0 if seat in routine else players[seat](p)] for seat, p in prompts.items()}
        game.answer(chosen, check=False)
    return Played(game.events[-1], [count for number, count in steps.items() if number], most_options)


def books(ruleset: Record, games: int, seed: int) -> None:
    wins, played = Counter[str](), Counter[str]()
    for pair in itertools.combinations(ruleset["mages"], 2):
        won = Counter[str]()
        for number in range(games):
            mages = pair if number % 2 else pair[::-1]
            end = play(ruleset, ["default"] * 2, f"{seed}/{pair}/{number}", mages).end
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
        wins += play(ruleset, bots, f"{seed}/{number}").end["titles"]["last_alive"] == [bots.index("default")]
    print(f"default beats random in {wins} of {games} games")


def length(ruleset: Record, games: int, seed: int, players: int) -> None:
    ends = [play(ruleset, ["default"] * players, f"{seed}/{number}").end for number in range(games)]
    rounds = [end["round"] for end in ends]
    by_kills = [end["round"] for end in ends if end["how"] != "limit"]
    print(
        f"{players} players: of {games} games, {len(by_kills)} end by kills, "
        f"{sum(last <= 25 for last in by_kills)} of them within 25 rounds; "
        f"rounds median {statistics.median(rounds)}, most {max(rounds)}"
    )


def waits(ruleset: Record, games: int, seed: int, players: int) -> None:
    runs = [play(ruleset, ["default"] * players, f"{seed}/{number}", orders=True) for number in range(games)]
    steps = [count for run in runs for count in run.waits]
    busiest = statistics.mean(max(run.waits) for run in runs)
    print(
        f"{players} players: {statistics.mean(steps):.1f} in a mean round, {busiest:.1f} in the busiest; "
        f"at most {max(run.most_options for run in runs)} options in a question"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["books", "random", "length", "waits"])
    parser.add_argument("--games", type=int, default=100, help="for each pair of books, or in all")
    parser.add_argument("--players", type=int, default=4, help="for length and waits")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--ruleset", help="a built-in ruleset or a file")
    given = parser.parse_args()
    common = p2parena.load_ruleset(GAME, given.ruleset), given.games, given.seed
    if given.measure in ("books", "random"):
        (books if given.measure == "books" else against_random)(*common)
    else:
        (length if given.measure == "length" else waits)(*common, given.players)


if __name__ == "__main__":
    main()
