import multiprocessing
import subprocess
import sys
import time
from pathlib import Path

import pytest

import p2parena
from p2parena import workers


def test_workers_give_the_same_verdicts_in_the_same_order(eager, monkeypatch):
    used, in_workers = [], workers._in_workers
    monkeypatch.setattr(workers, "core_count", lambda: 2)
    monkeypatch.setattr(workers, "_in_workers", lambda *job: used.append(job) or in_workers(*job))
    sources = [b"junk", *Path(__file__).parent.glob("promises/recorded/first/*.p2pa"), "no-such-file"]
    assert list(p2parena.verify_all(sources)) == list(map(p2parena.verify, sources))
    assert len(used) == 1


def test_a_script_with_no_main_guard_gets_its_results_and_does_not_hang(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "from p2parena import workers\n"
        "workers._SAMPLE_SECONDS = workers._WORTH_WORKERS_SECONDS = 0\n"
        "print(list(workers.map_on_cores(abs, range(-5, 0), cores=2)))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60, check=True)
    assert done.stdout == "[5, 4, 3, 2, 1]\n"
    assert "__main__" in done.stderr


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(workers, "_SAMPLE_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTH_WORKERS_SECONDS", 0)
    monkeypatch.setattr(workers, "_BATCH_SECONDS", 0)


@pytest.mark.parametrize("victim", [0, 1])
def test_the_work_is_finished_here_if_a_busy_or_an_idle_worker_is_killed(eager, victim):
    others = set(multiprocessing.active_children())
    results = workers.map_on_cores(time.sleep, [0.01, 0.01, 0.5], cores=2)
    first = [next(results), next(results)]
    sorted(set(multiprocessing.active_children()) - others, key=lambda worker: worker.pid)[victim].kill()
    assert first + list(results) == [None] * 3


def test_a_caller_who_stops_early_leaves_no_worker_behind(eager):
    others = set(multiprocessing.active_children())
    results = workers.map_on_cores(time.sleep, [0.01, 0.01, 3600], cores=2)
    next(results), next(results)
    assert len(set(multiprocessing.active_children()) - others) == 2
    results.close()
    assert set(multiprocessing.active_children()) <= others
