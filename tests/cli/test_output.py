"""What differs between a terminal, a pipe and a full disk."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from p2parena_cli import streams
from tests.processes import PATIENCE_SECONDS

BOTH = ("stdout", "stderr")


@pytest.mark.parametrize(("command", "doing"), [("simulate", "Playing"), ("verify", "Verifying")])
def test_a_progress_bar_is_shown_on_a_terminal_only(cli, tty, demo, command, doing):
    arguments = (command, *(("--games", 2) if command == "simulate" else (demo[2], demo[2])), "--json")
    watched = tty(*arguments, streams=("stderr",))
    assert doing in watched.read_all()
    assert watched.running.process.stdout.read().startswith(b"{")
    piped = cli(*arguments, env={"FORCE_COLOR": "1"})
    assert (piped.returncode, piped.stderr, piped.stdout[0]) == (0, "", "{")


def test_a_terminated_simulation_gives_the_cursor_back(tty):
    watched = tty("simulate", "--games", 100_000, streams=("stderr",))
    watched.read_until("Playing")
    watched.running.process.terminate()
    assert "\x1b[?25h" in watched.read_all()
    assert watched.running.process.wait() == 143


TERMINATED_IN_A_FINALIZER = """
import signal, time
from p2parena_cli.progress import progress_bar

class Litter:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

with progress_bar("Playing", 2) as progress:
    Litter()
    {then}
print("It went on.")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("then", ["progress(1); print('It went on.')", "time.sleep(600)", "pass"])
def test_a_termination_is_not_lost_in_a_finalizer(then):
    """Python drops whatever is raised there, and every import ends in one."""
    command = [sys.executable, "-c", TERMINATED_IN_A_FINALIZER.format(then=then)]
    done = subprocess.run(command, capture_output=True, timeout=PATIENCE_SECONDS, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (143, b"", b"")


@pytest.mark.parametrize("command", ["verify", "tables", "join"])
@pytest.mark.slow
def test_a_terminal_gets_rows_that_fit_and_a_pipe_gets_whole_lines(cli, tty, demo, command):
    arguments = {"verify": [demo[2]], "tables": [], "join": ["7-amber-falcon"]}[command]
    shown = re.sub(r"\x1b\[\d+m", "", tty(command, *arguments, streams=BOTH).read_all())
    piped = cli(command, *arguments)
    whole = piped.stdout + piped.stderr
    assert shown.split() == whole.split()
    assert max(map(len, whole.splitlines())) > 80
    assert all(len(row) <= 80 or str(demo[2]) in row.split(":")[0] for row in shown.splitlines())


def test_wrapping_counts_cells_and_splits_no_word(monkeypatch, capsys):
    monkeypatch.setattr(streams, "_columns", lambda stream: 30)
    streams.write_wrapped(f"  Players:  {'豚' * 6} {'龍' * 6} {'x' * 40} Bo", 4)
    rows = capsys.readouterr().out.splitlines()
    assert rows == [f"  Players:  {'豚' * 6}", f"    {'龍' * 6}", f"    {'x' * 40}", "    Bo"]


def test_a_terminal_gets_a_files_problems_as_a_list(tty, tmp_path):
    (tmp_path / "bad.toml").write_text("[start]\nlif = 3\noinks = 99\n")
    rows = tty("check", "oracle", tmp_path / "bad.toml", streams=BOTH).read_all().splitlines()
    assert [row.split()[0] for row in rows[-2:]] == ["start:", "start.oinks:"]


def test_a_stray_argument_cannot_steer_the_terminal(tty):
    shown = tty("rules", "oracle", "\x1b]0;title\x07", streams=BOTH).read_all()
    assert ("?]0;title?" in shown, "\x1b" in shown) == (True, False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["rules", "demo --players 2 --ui json"])
def test_output_to_a_full_disk_fails_with_one_line(start, arguments):
    with Path("/dev/full").open("wb") as full:
        process = start(*arguments.split(), stdout=full).process
    errors = process.stderr.read().decode()
    assert (process.wait(), errors) == (
        1,
        "p2parena: Cannot write to standard output: No space left on device.\n",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell's quoting")
@pytest.mark.slow
def test_the_command_to_come_back_can_be_pasted_into_a_shell(cli, tmp_path):
    home = tmp_path / 'it\'s $(here) "now"'
    command = shlex.split(cli("play", "--players", 2, "--home", home).stdout.splitlines()[-1])
    assert command[3:] == ["--home", str(home)]
    assert "Your game is saved" in cli(*command[1:]).stdout
