import pytest
from hypothesis import settings

from tests.processes import Running, run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# Network namespaces, and a real browser.
SLOW_FIXTURES = {"lan", "browser"}


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow tests, as CI does")


def pytest_collection_modifyitems(config, items):
    for item in [] if config.getoption("--slow") else items:
        if item.get_closest_marker("slow") or SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.skip(reason="it runs with --slow"))


@pytest.fixture(autouse=True)
def _stay_on_loopback_and_out_of_the_real_home(monkeypatch, tmp_path):
    monkeypatch.setenv("P2PARENA_BIND", "127.0.0.1")
    monkeypatch.setenv("P2PARENA_HOME", str(tmp_path / "home"))


@pytest.fixture
def cli(tmp_path):
    """Runs a command to its end."""
    return lambda *arguments, **options: run(tmp_path / "home", *arguments, **options)


@pytest.fixture
def start(tmp_path):
    """Starts a command. Seats at one table each need a `home` of their own."""
    running = []

    def begin(*arguments, home="home", **options):
        running.append(Running(tmp_path / home, arguments, **options))
        return running[-1]

    yield begin
    for each in running:
        each.stop()
