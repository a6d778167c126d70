import subprocess
import sys
from pathlib import Path

import p2parena
from p2parena import workers


def test_workers_give_the_same_verdicts_in_the_same_order(monkeypatch):
    used, in_workers = [], workers._in_workers
    monkeypatch.setattr(workers, "_SAMPLE_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTH_WORKERS_SECONDS", 0)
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
