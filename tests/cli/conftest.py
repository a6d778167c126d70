import sys
from pathlib import Path

import pytest

from tests.cli.terminal import Tty
from tests.processes import run


@pytest.fixture
def tty(start):
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    opened = []
    yield lambda *arguments, **options: opened.append(Tty(start, *arguments, **options)) or opened[-1]
    for each in opened:
        each.close()


@pytest.fixture(scope="session")
def short_game(tmp_path_factory) -> Path:
    """A ruleset whose games take a few turns."""
    path = tmp_path_factory.mktemp("ruleset") / "short.toml"
    path.write_text("[start]\nlife = 6\n")
    return path


@pytest.fixture(scope="session")
def demo(tmp_path_factory, short_game):
    """One finished demo: its arguments, what it printed and its transcript."""
    home = tmp_path_factory.mktemp("demo")
    arguments = ("demo", "--players", 3, "--seed", 7, "--ruleset", short_game)
    done = run(home, *arguments, "--out", home / "demo.p2pa")
    assert done.returncode == 0, done.stderr
    return arguments, done.stdout, home / "demo.p2pa"


@pytest.fixture(scope="session")
def unfinished(tmp_path_factory) -> Path:
    """The transcript of a game that was left at its first question."""
    home = tmp_path_factory.mktemp("unfinished")
    run(home, "play", "--players", 2, "--out", home / "left.p2pa")
    return home / "left.p2pa"
