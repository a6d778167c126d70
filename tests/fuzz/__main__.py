"""Fuzzes one target: `python -m tests.fuzz TARGET FOLDER [libFuzzer flags]`.

FOLDER gets the corpus, and a `finding-*` file for each place that raised. The run goes on after one of
those, but libFuzzer ends it at a hang or at the memory limit. Keep a finding in `findings/TARGET/`.
"""

import hashlib
import sys
import traceback
from importlib import import_module
from pathlib import Path
from random import Random

import atheris

from tests.fuzz import TARGETS

LIMITS = ["-max_total_time=600", "-timeout=10", "-rss_limit_mb=500", "-max_len=70000", "-len_control=100"]


def main(name, folder, *flags):
    with atheris.instrument_imports(include=["p2parena", "p2parena_cli"]):
        harness = import_module(f"tests.fuzz.{name}")
        samples = harness.samples()
        # Some modules are imported on first use, and must be instrumented too.
        for sample in samples:
            harness.target(sample)
    corpus = Path(folder, "corpus")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(samples):
        (corpus / f"sample-{number}").write_bytes(sample)
    places = set()

    def attempt(data):
        try:
            harness.target(data)
        except Exception as raised:
            error = raised
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            last = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (type(error), last.filename, last.lineno)) not in places:
                places.add(place)
                path = Path(folder, f"finding-{hashlib.sha256(data).hexdigest()[:12]}")
                path.write_bytes(data)
                print(f"FINDING {path}\n{traceback.format_exc(-6)}", file=sys.stderr)

    def mutate(data, most, seed):
        rng = Random(seed)
        changed = harness.mutate(data, rng) if rng.random() < 0.7 else None
        return atheris.Mutate(data, most) if changed is None else changed[:most]

    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", *LIMITS, *flags]
    atheris.Setup([*arguments, "-print_final_stats=1"], attempt, custom_mutator=mutate)
    atheris.Fuzz()


if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
main(*sys.argv[1:])
