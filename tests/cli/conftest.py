"""Runs the command as a user does: in a process of its own."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "p2parena_cli"]
PATIENCE_SECONDS = 120
"""Only so that a hang fails, rather than stopping the whole run."""


def _environment(home, extra):
    ours = {"P2PARENA_HOME": str(home), "P2PARENA_BIND": "127.0.0.1", "COLUMNS": "80"}
    inherited = {key: value for key, value in os.environ.items() if key not in ("FORCE_COLOR", "NO_COLOR")}
    return inherited | ours | (extra or {})


def _run(home, *arguments, typed="", env=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=_environment(home, env),
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


class Running:
    """A command that is still running, with pipes unless `streams` says otherwise."""

    def __init__(self, home, arguments, env, streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*COMMAND, *map(str, arguments)]
        self.process = subprocess.Popen(command, env=_environment(home, env), **pipes | streams)
        self.messages = []
        self._watchdog = threading.Timer(PATIENCE_SECONDS, self.process.kill)
        self._watchdog.start()

    def send(self, line):
        self.process.stdin.write((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n")
        self.process.stdin.flush()

    def expect(self, *types):
        """The next JSON message of one of these types."""
        for line in self.process.stdout:
            self.messages.append(json.loads(line))
            if self.messages[-1]["type"] in types:
                return self.messages[-1]
        raise AssertionError(f"no {types} after {self.messages[-3:]}: {self.process.stderr.read().decode()}")

    def read_until(self, words):
        text = ""
        for line in self.process.stdout:
            text += line.decode()
            if words in text:
                return text
        raise AssertionError(f"no {words!r} in {text}{self.process.stderr.read().decode()}")

    def finish(self):
        """The exit status, with standard input still open: a blocked reader must not hold up the exit."""
        errors = self.process.stderr.read().decode()
        assert errors == ""
        return self.process.wait()

    def stop(self):
        self._watchdog.cancel()
        self.process.kill()
        with self.process:
            pass


@pytest.fixture
def cli(tmp_path):
    """Runs a command to its end."""
    return lambda *arguments, **settings: _run(tmp_path / "home", *arguments, **settings)


@pytest.fixture
def start(tmp_path):
    """Starts a command. Seats at one table each need a `home` of their own."""
    running = []

    def begin(*arguments, home="home", env=None, **streams):
        running.append(Running(tmp_path / home, arguments, env, streams))
        return running[-1]

    yield begin
    for each in running:
        each.stop()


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
    done = _run(home, *arguments, "--out", home / "demo.p2pa")
    assert done.returncode == 0, done.stderr
    return arguments, done.stdout, home / "demo.p2pa"


@pytest.fixture(scope="session")
def unfinished(tmp_path_factory) -> Path:
    """The transcript of a game that was left at its first question."""
    home = tmp_path_factory.mktemp("unfinished")
    _run(home, "play", "--players", 2, "--out", home / "left.p2pa")
    return home / "left.p2pa"
