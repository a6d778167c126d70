"""`python -m p2parena.testing`: runs many fault schedules on every core, and sums them up."""

import argparse
import sys
import time
from collections import Counter

from p2parena.testing.guarantees import progress_bound
from p2parena.testing.world import try_schedule
from p2parena.workers import core_count, map_on_cores


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m p2parena.testing", description=__doc__)
    parser.add_argument("--schedules", type=int, default=10_000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--cores", type=int, default=core_count())
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.schedules)
    began, tally = time.monotonic(), Counter({"finished": 0, "no majority left": 0, "violations": 0})
    longest_waits: dict[int, float] = {}
    for outcome in map_on_cores(try_schedule, seeds, arguments.cores):
        if isinstance(outcome, str):
            tally["violations"] += 1
            sys.stdout.write(outcome + "\n")
            sys.stdout.flush()
        else:
            tally["finished" if outcome.finished else "no majority left"] += 1
            tally.update(f"seats removed as {why}" for why in outcome.removed)
            longest_waits[outcome.cheats] = max(outcome.longest_wait, longest_waits.get(outcome.cheats, 0))
    sys.stdout.write(f"{len(seeds)} schedules in {time.monotonic() - began:.0f} s\n")
    sys.stdout.writelines(f"{number:8} {what}\n" for what, number in tally.items())
    for cheats, graces in sorted(longest_waits.items()):
        bound = f"of {progress_bound(cheats)} allowed, with {cheats} cheating"
        sys.stdout.write(f"{graces:8.1f} graces at most for a step, {bound}\n")
    return 1 if tally["violations"] else 0


if __name__ == "__main__":
    sys.exit(main())
