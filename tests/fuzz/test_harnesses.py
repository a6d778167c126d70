"""Runs each fuzzing harness without atheris: on its samples, on a few mutations and on past findings."""

from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from p2parena.wire.limits import MAX_COUNTER
from tests.fuzz import TARGETS, frames
from tests.fuzz.scripts import load
from tests.fuzz.tables import recorded

pytestmark = pytest.mark.slow

FINDINGS = Path(__file__).with_name("findings")
# What shows that the samples get past the signatures, and so that the fuzzer starts deep inside.
REACHED = {
    "frames": lambda outcomes: all(outcomes[:3] + outcomes[5:]),
    "transcripts": lambda outcomes: set(outcomes) == {"finished", "unfinished"},
    "exports": lambda outcomes: set(outcomes) == {"attested", "unfinished"},
    "lists": all,
    "members": all,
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


def test_the_samples_of_a_room_hold_words_records_and_reports():
    messages = [load(raw) for name in ("friendly", "onlooker") for _, _, raw in recorded(name)[1]]
    assert {"records", "report"} <= {kind for kind, *_ in messages}
    assert any(kind == "signed" and b"p2parena/word" in fields[0] for kind, *fields in messages)


def test_a_stored_finding_still_fits_its_table():
    _, name, cut, *messages = load((FINDINGS / "frames" / "call-past-the-last-epoch").read_bytes())
    peer = frames.peer_after(recorded(name)[0], cut, messages)
    assert peer._member.pool.calls[0].epoch == MAX_COUNTER
