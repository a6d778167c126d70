"""Real processes whose output nobody reads, and whose window is closed."""

import json
import os
import re
import signal
import sys
import time
from contextlib import suppress

import pytest

import p2parena
from p2parena_cli.spool import MAX_UNWRITTEN_BYTES
from tests import long_story
from tests.one_roll import installed
from tests.processes import PATIENCE_SECONDS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and terminals")
CTRL_S, CTRL_Q = "\x13", "\x11"
PIPE_BYTES = 65_536
EVERY_LINE = list(range(long_story.LINES))


class Table:
    """A host and its bot, who are a majority. They can drop the guest who fills the table."""

    def __init__(self, start, folder, release, grace):
        self.env = env = installed(folder, release, long_story)
        self._game = getattr(long_story, release)
        flags = ("--players", 3, "--bots", 1, "--grace", grace, "--ui", "json")
        self.host = start("host", "long-story", *flags, home="host", env=env)
        lobby = self.host.expect("lobby")
        self.join = ("join", lobby["code"], "--address", lobby["addresses"][0])

    def play(self, ask=None):
        """Answer to the end, and return the removals."""
        message = ask or self.host.expect("ask")
        while message["type"] == "ask":
            self.host.send({"type": "choose", "id": message["id"], "option": 0})
            message = self.host.expect("ask", "result")
        verdict = p2parena.verify(message["transcript"], game=self._game)
        assert (verdict.status, self.host.finish()) == ("finished", 0)
        return [removal.why for removal in verdict.removed]


@pytest.fixture
def env(tmp_path):
    return installed(tmp_path, "GAME", long_story)


@pytest.fixture
def table(start, tmp_path):
    return Table(start, tmp_path, "GAME", grace=2)


@pytest.fixture
def blocked():
    """A full pipe, at which any write waits."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        for _ in range(1_000_000):
            os.write(writing, b"\n" * 4096)
    os.set_blocking(writing, True)
    yield writing
    os.close(reading)
    os.close(writing)


def test_a_seat_whose_json_is_not_read_finishes_as_a_member_and_loses_no_line(table, start):
    guest = start(*table.join, "--ui", "json", "--bot", "default", env=table.env)
    assert table.play() == []
    assert guest.process.poll() is None
    output = guest.process.stdout.read()
    assert len(output) > 2 * (PIPE_BYTES + MAX_UNWRITTEN_BYTES)
    messages = [json.loads(line) for line in output.splitlines()]
    assert [each["event"]["number"] for each in messages if each["type"] == "event"] == EVERY_LINE
    assert (messages[-1]["status"], guest.finish()) == ("finished", 0)


def test_a_seat_whose_terminal_is_stopped_finishes_as_a_member_and_loses_no_line(table, tty):
    unbuffered = table.env | {"PYTHONUNBUFFERED": "1"}
    guest = tty(*table.join, "--bot", "default", "--pace", 0, env=unbuffered)
    guest.read_until("Looking for")
    guest.type(CTRL_S)
    assert table.play() == []
    assert guest.running.process.poll() is None
    guest.type(CTRL_Q)
    shown = guest.read_all()
    assert len(shown) > 2 * (PIPE_BYTES + MAX_UNWRITTEN_BYTES)
    assert list(map(int, re.findall(r"Line (\d+):", shown))) == EVERY_LINE
    assert ("p2parena verify" in shown, guest.running.finish()) == (True, 0)


@pytest.mark.slow
def test_a_seat_with_a_page_plays_on_though_its_address_cannot_be_written(table, start, blocked):
    start(*table.join, "--ui", "web", "--no-browser", "--bot", "default", env=table.env, stdout=blocked)
    assert table.play() == []


def test_a_bot_that_prints_to_a_full_pipe_plays_on(start, env, blocked):
    flags = ("--bot", "noisy", "--ui", "json")
    assert start("play", "long-story", *flags, env=env, stderr=blocked).expect("result")["winners"] == [0]


@pytest.mark.parametrize(
    ("ui", "number"),
    [
        ("json", signal.SIGTERM),
        pytest.param("json", signal.SIGINT, marks=pytest.mark.slow),
        pytest.param("web", signal.SIGTERM, marks=pytest.mark.slow),
    ],
)
def test_a_signal_ends_a_seat_whose_output_is_blocked_and_saves_its_game(
    start, env, blocked, tmp_path, ui, number
):
    flags = ("--ui", ui, "--no-browser", "--bot", "stuck", "--out", tmp_path / "left.p2pa")
    player = start("play", "long-story", *flags, env=env, stdout=blocked)
    assert player.process.stderr.readline() == b"thinking\n"
    player.process.send_signal(number)
    assert player.finish() == 128 + number
    assert p2parena.verify(tmp_path / "left.p2pa", game=long_story.GAME).status == "unfinished"
    assert start("resume", "--ui", "json", "--bot", "default", env=env).expect("result")["winners"] == [0]


@pytest.mark.slow
def test_one_interrupt_ends_a_seat_whose_terminal_cannot_show_the_ways_out(tty, env):
    player = tty("play", "long-story", "--pace", 0, env=env)
    player.read_until("Go on?")
    player.pause()
    player.press_ctrl_c()
    assert player.running.finish() == 130


@pytest.mark.slow
def test_junk_is_not_read_faster_than_its_errors_are(start):
    host = start("host", "--players", 2, "--ui", "json")
    host.expect("lobby")
    os.set_blocking(host.process.stdin.fileno(), False)
    junk, sent, taken_at = b"?" * 63 + b"\n", 0, time.monotonic()
    while time.monotonic() - taken_at < 0.5:
        assert sent < 10_000, "the errors are piling up in memory"
        try:
            os.write(host.process.stdin.fileno(), junk)
            sent, taken_at = sent + 1, time.monotonic()
        except BlockingIOError:
            time.sleep(0.01)
    assert {host.expect("error")["code"] for _ in range(sent)} == {"bad-json"}


def own_the_terminal():
    import fcntl
    import termios

    os.setsid()
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


@pytest.mark.parametrize(
    "ui", ["terminal", *(pytest.param(ui, marks=pytest.mark.slow) for ui in ("json", "web"))]
)
def test_an_eliminated_seat_resigns_when_its_window_is_closed(start, tty, tmp_path, ui):
    table = Table(start, tmp_path, "KNOCKOUT", grace=PATIENCE_SECONDS / 4)
    flags = ("--ui", ui, "--no-browser", "--bot", "default")
    streams = ("stdin", "stdout", "stderr")
    guest = tty(*table.join, *flags, env=table.env, streams=streams, preexec_fn=own_the_terminal)
    # The host is asked once the guest has signed. Only a final step shows that the guest's game has begun.
    table.host.send({"type": "choose", "id": table.host.expect("ask")["id"], "option": 0})
    ask = table.host.expect("ask")
    guest.read_until({"terminal": "At the table", "json": '"start"', "web": "http://"}[ui])
    guest.close()
    assert guest.running.process.wait() == 128 + signal.SIGHUP
    assert table.play(ask) == ["resigned"]


def test_a_hang_up_that_was_ignored_stays_ignored(start):
    host = start("host", "--players", 2, "--ui", "json", prefix=("nohup",))
    host.expect("lobby")
    host.process.send_signal(signal.SIGHUP)
    for _ in range(3):
        host.send(b"junk")
        host.expect("error")
    host.process.terminate()
    assert host.finish() == 143
