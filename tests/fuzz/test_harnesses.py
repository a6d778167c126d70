"""Runs each fuzzing harness without atheris: on its samples, on a few mutations and on past findings."""

from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from tests.fuzz import TARGETS

pytestmark = pytest.mark.slow

FINDINGS = Path(__file__).with_name("findings")
# What shows that the samples get past the signatures, and so that the fuzzer starts deep inside.
REACHED = {
    "frames": lambda outcomes: all(outcomes[:3] + outcomes[5:]),
    "transcripts": lambda outcomes: set(outcomes) == {"finished", "unfinished"},
    "lists": all,
    "json_input": all,
}


@pytest.mark.parametrize("name", TARGETS)
def test_a_harness_survives_its_samples_and_past_findings(name):
    harness, rng = import_module(f"tests.fuzz.{name}"), Random(0)
    samples = harness.samples()
    assert REACHED[name]([harness.target(sample) for sample in samples])
    for sample in rng.choices(samples, k=8):
        harness.target(harness.mutate(sample, rng) or sample[:-1])
    for path in sorted(FINDINGS.glob(f"{name}/*")):
        harness.target(path.read_bytes())
