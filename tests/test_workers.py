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
