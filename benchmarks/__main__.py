"""`python -m benchmarks [NAME ...]` prints each figure beside its baseline. Run it on idle Linux."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.figures import HEADING

NAMES = (
    "proofs",
    "shared_deck",
    "verifying",
    "leagues",
    "latency",
    "seats",
    "demos",
    "decisions",
    "footprint",
    "search",
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    for unknown in set(names) - set(NAMES):
        parser.error(f"there is no benchmark {unknown!r}")
    os.environ["P2PARENA_BIND"] = "127.0.0.1"
    print(HEADING)
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["P2PARENA_HOME"] = scratch
            for figure in import_module(f"benchmarks.{name}").measure(Path(scratch)):
                print(figure, flush=True)
