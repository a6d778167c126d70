"""Checking transcripts: against libsodium alone, on two cores against one, and at ten times the length."""

import inspect
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import FrameType

import trio

import p2parena
from benchmarks.figures import Figure, best_cpu_ms
from benchmarks.processes import run_command
from p2parena.dealer import group

_FILES = 100
_SEED = 1
_LONG_RULESET = """
[start]
life = 75
oinks = 20
[deck_out]
cost = 1
[damage]
solo = 1
twins = 1
surge = 1
triplets = 1
run = 1
house = 1
power = 1
quads = 1
super = 1
"""


async def _demo(out: Path, seed: int, ruleset: Path | None = None) -> Path:
    async with p2parena.demo(
        "oracle", players=4, seed=seed, ruleset=ruleset, out=out, home=out.parent
    ) as seat:
        async for _ in seat:
            pass
    return out


def _verify(path: Path) -> p2parena.Verdict:
    # As in a new process.
    group._card_point.cache_clear()
    verdict = p2parena.verify(path)
    assert verdict.status == "finished"
    return verdict


def _sodium_calls(work: Callable[[], object]) -> list[Callable[[], object]]:
    calls: list[Callable[[], object]] = []

    def is_binding(frame: FrameType | None) -> bool:
        return frame is not None and frame.f_globals["__name__"].startswith("nacl.bindings.")

    def record(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and is_binding(frame) and not is_binding(frame.f_back):
            names, _, _, values = inspect.getargvalues(frame)
            calls.append(partial(frame.f_globals[frame.f_code.co_name], *(values[name] for name in names)))

    sys.setprofile(record)
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


def _against_sodium(path: Path) -> Figure:
    calls = _sodium_calls(partial(_verify, path))
    whole, bare = best_cpu_ms(partial(_verify, path), lambda: [call() for call in calls], rounds=20)
    return Figure(
        f"Verify four players' {_verify(path).steps} steps, against libsodium", whole, bare, "ms", 1.3
    )


def _two_cores_against_one(path: Path) -> Figure:
    copies = [shutil.copy(path, path.with_name(f"copy{number}.p2pa")) for number in range(_FILES)]
    cores = sorted(os.sched_getaffinity(0))
    turns = [[run_command("verify", *copies, cores=cores[:n]).seconds for n in (2, 1)] for _ in range(3)]
    two, one = (_FILES / min(seconds) for seconds in zip(*turns, strict=True))
    return Figure(
        f"Verify {_FILES} transcripts, two cores against one", two, one, "per s", 1.7, at_least=True
    )


def _long_against_usual(long: Path, usual: Path) -> Iterator[Figure]:
    length = _verify(long).steps / _verify(usual).steps
    assert length >= 10, length
    long_ms, usual_ms = best_cpu_ms(partial(_verify, long), partial(_verify, usual), rounds=5)
    yield Figure(f"Verify {length:.1f} times the steps: time", long_ms, usual_ms, "ms", 11)
    long_peak, usual_peak = (run_command("verify", path).peak_megabytes for path in (long, usual))
    yield Figure(f"Verify {length:.1f} times the steps: memory", long_peak, usual_peak, "MB", 1.5)


def measure(scratch: Path) -> Iterator[Figure]:
    usual = trio.run(_demo, scratch / "usual.p2pa", _SEED)
    yield _against_sodium(usual)
    yield _two_cores_against_one(usual)
    (ruleset := scratch / "long.toml").write_text(_LONG_RULESET)
    yield from _long_against_usual(trio.run(_demo, scratch / "long.p2pa", _SEED, ruleset), usual)
