import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _stay_on_loopback_and_out_of_the_real_home(monkeypatch, tmp_path):
    monkeypatch.setenv("P2PARENA_BIND", "127.0.0.1")
    monkeypatch.setenv("P2PARENA_HOME", str(tmp_path / "home"))
