"""Runs the command as a user does: in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from random import Random

from p2parena.seating.driver import MIN_SLEEP_SECONDS

COMMAND = [sys.executable, "-m", "p2parena_cli"]
PATIENCE_SECONDS = 120
"""For one wait. Only so that a hang fails, rather than stopping the whole run."""
LIFETIME_SECONDS = 600
"""The same for one process, which must outlast all of a test's waits on a busy machine."""


def _environment(home, extra):
    ours = {"P2PARENA_HOME": str(home), "P2PARENA_BIND": "127.0.0.1", "COLUMNS": "80"}
    inherited = {key: value for key, value in os.environ.items() if key not in ("FORCE_COLOR", "NO_COLOR")}
    return inherited | ours | (extra or {})


def run(home, *arguments, typed="", env=None, prefix=()):
    done = subprocess.run(
        [*prefix, *COMMAND, *map(str, arguments)],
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

    def __init__(self, home, arguments, env=None, prefix=(), **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*prefix, *COMMAND, *map(str, arguments)]
        self.process = subprocess.Popen(command, env=_environment(home, env), **pipes | streams)
        self.messages = []
        self._watchdog = threading.Timer(LIFETIME_SECONDS, self.process.kill)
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

    @contextmanager
    def asleep(self):
        """Stopped for the block, and for long enough to notice it.

        A grace can end sooner than that, because it runs from the last beat that the others heard.
        """
        self.process.send_signal(signal.SIGSTOP)
        wakes_at = time.monotonic() + MIN_SLEEP_SECONDS + 0.5
        yield
        time.sleep(max(0, wakes_at - time.monotonic()))
        self.process.send_signal(signal.SIGCONT)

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


class Players:
    """Answers at random for several `--ui json` processes, as many moves as it is allowed."""

    def __init__(self):
        self._allowed = 0
        self._open = {}
        self._rng = Random(0)
        self.candidates = lambda ask: range(len(ask["options"]))
        """The options among which to choose."""

    def add(self, running):
        def read():
            with suppress(ValueError):
                for line in running.process.stdout:
                    message = json.loads(line)
                    running.messages.append(message)
                    if message["type"] == "ask":
                        self._open[running] = message

        threading.Thread(target=read, daemon=True).start()
        return running

    def wait(self, condition):
        """Answer questions until the condition holds, and return its value."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            assert time.monotonic() < give_up, "the table never got there"
            for running in list(self._open)[: self._allowed]:
                ask = self._open.pop(running)
                if running.process.poll() is None:
                    self._allowed -= 1
                    option = self._rng.choice(self.candidates(ask))
                    running.send({"type": "choose", "id": ask["id"], "option": option})
                    # A game of random moves can be long, and one that moves does not hang.
                    give_up = time.monotonic() + PATIENCE_SECONDS
            time.sleep(0.005)
        return value

    def move(self, count):
        self._allowed = count
        self.wait(lambda: self._allowed == 0)

    def settle(self):
        """Wait for the next question, and say whose it is."""
        return self.wait(lambda: [each for each in list(self._open) if each.process.poll() is None])[0]

    def play_until(self, condition):
        self._allowed = 100_000
        value = self.wait(condition)
        self._allowed = 0
        return value

    def finish(self, *processes):
        self._allowed = 100_000
        return [self.wait(lambda each=each: last(each, "result")) for each in processes]


def last(running, kind):
    return next((message for message in running.messages[::-1] if message["type"] == kind), None)


def lines(running, kind):
    return [message for message in list(running.messages) if message["type"] == kind]
