"""`python -m p2parena.testing`: runs many fault schedules on every core, and sums them up."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial

from p2parena.log.charter import MODES, Mode
from p2parena.testing.runs import try_schedule
from p2parena.workers import core_count, map_on_cores


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m p2parena.testing", description=__doc__)
    parser.add_argument("--mode", choices=MODES, help="the kind of table (default: each in turn)")
    parser.add_argument("--schedules", type=int, default=10_000, help="how many, of each kind")
    parser.add_argument("--shared-deck", action="store_true", help="play a game that mixes, deals and flips")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cores", type=int, default=core_count())
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.schedules)
    modes = [arguments.mode] if arguments.mode else MODES
    return 1 if sum(_run(mode, seeds, arguments.cores, arguments.shared_deck) for mode in modes) else 0


def _run(mode: Mode, seeds: Sequence[int], cores: int, shared_deck: bool) -> int:
    """Returns the number of violations."""
    unfinished = "no majority left" if mode == "strict" else "no majority left that would play on"
    began, tally = time.monotonic(), Counter({"finished": 0, unfinished: 0, "violations": 0})
    stages: Counter[tuple[str, str]] = Counter()
    longest_waits: dict[tuple[int, int], float] = {}
    for outcome in map_on_cores(partial(try_schedule, mode=mode, shared_deck=shared_deck), seeds, cores):
        if isinstance(outcome, str):
            tally["violations"] += 1
            sys.stdout.write(f"{mode} {outcome}\n")
            sys.stdout.flush()
        else:
            tally["finished" if outcome.finished else unfinished] += 1
            tally.update(f"seats removed as {why}" for why in outcome.removed)
            stages.update(outcome.left_at)
            kind = outcome.cheats, outcome.bound
            longest_waits[kind] = max(outcome.longest_wait, longest_waits.get(kind, 0))
    sys.stdout.write(f"{len(seeds)} {mode} schedules in {time.monotonic() - began:.0f} s\n")
    sys.stdout.writelines(f"{number:8} {what}\n" for what, number in tally.items())
    for (why, stage), number in sorted(stages.items()):
        sys.stdout.write(f"{number:8} {why} at the stage {stage}\n")
    for (cheats, bound), graces in sorted(longest_waits.items()):
        allowed = f"of {bound} allowed, with {cheats} cheating"
        sys.stdout.write(f"{graces:8.1f} graces at most for a step, {allowed}\n")
    return tally["violations"]


if __name__ == "__main__":
    sys.exit(main())
