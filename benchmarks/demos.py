"""Tables of bots in one process, against the first release, which is taken from this clone's history."""

import compileall
import io
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

import p2parena
from benchmarks.figures import Figure
from benchmarks.processes import Usage, run_command

_FIRST_RELEASE = "7a39059"
_ROUNDS = 3
_ROOT = Path(__file__).parents[1]


def _unpack_the_first_release(folder: Path) -> Path:
    archive = subprocess.run(["git", "-C", _ROOT, "archive", _FIRST_RELEASE], capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def _demo(game: str, players: int, scratch: Path, checkout: Path) -> tuple[Usage, float]:
    """What it cost, and its milliseconds for each step."""
    out = scratch / f"{checkout.name}-{game}-{players}.p2pa"
    usage = run_command("demo", game, "--players", players, "--seed", 1, "--out", out, checkout=checkout)
    verdict = p2parena.verify(out)
    assert verdict.status == "finished"
    return usage, 1000 * usage.seconds / verdict.steps


def measure(scratch: Path) -> Iterator[Figure]:
    first = _unpack_the_first_release(scratch / "first")
    for checkout in (first, _ROOT):
        for package in ("p2parena", "cli"):
            compileall.compile_dir(checkout / package, quiet=1)
    for game, players in (("oracle", 12), ("ring", 8)):
        runs = [[_demo(game, players, scratch, each)[1] for each in (first, _ROOT)] for _ in range(_ROUNDS)]
        then, now = map(min, zip(*runs, strict=True))
        work = f"Steps of `demo {game}` at {players} seats"
        yield Figure(work, 1000 / now, 1000 / then, "per s", 5, at_least=True)
    usage, _ = _demo("ring", 32, scratch, _ROOT)
    yield Figure("A whole `demo ring` at 32 seats", usage.seconds / 60, None, "min", 10)
    yield Figure("Its peak memory", usage.peak_megabytes, None, "MB", 300)
