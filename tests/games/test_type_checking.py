"""mypy accepts a user's program that reads a shipped game's data rightly, and finds each slip in it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = """
from typing import cast

from p2parena.engine import Prompt
from p2parena.games.oracle import types as oracle
from p2parena.games.ring import types as ring


def oracle_bot(prompt: Prompt, event: oracle.Event) -> int:
    view = cast(oracle.View, prompt.view)
    move = cast(oracle.Move, prompt.options[0].move)
    total = view["players"][0]["life"] + min(view["players"][0]["oinks"].values())
    print(view["plyers"])  # slip: plyers
    print(view["players"][0]["oinks"]["mud"])  # slip: mud
    if event["kind"] == "damage":
        total += event["absorbed"]
        print(event["absorbd"])  # slip: absorbd
    if move["do"] == "attack":
        total += move["target"]
        print(move["slot"])  # slip: slot
    return total


def ring_bot(prompt: Prompt, event: ring.Event) -> int:
    view = cast(ring.View, prompt.view)
    move = cast(ring.Move, prompt.options[0].move)
    total = view["players"][0]["mana"]
    print(view["plyers"])  # slip: plyers
    if event["kind"] == "strike":
        total += event["armor"] + event["target"]["seat"]
        print(event["armour"])  # slip: armour
    if move["do"] == "attack":
        total += move["with"]
        print(move["zone"])  # slip: zone
    return total
"""


@pytest.mark.slow
def test_mypy_finds_every_slip_and_nothing_else(tmp_path):
    program = tmp_path / "bot.py"
    program.write_text(PROGRAM, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "--follow-imports=silent"]
    done = subprocess.run(
        [*command, "--cache-dir", tmp_path / "cache", program],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=300,
    )
    errors = {int(line): text for line, text in re.findall(r"bot\.py:(\d+): error: (.*)", done.stdout)}
    slips = {
        number: line.partition("# slip: ")[2]
        for number, line in enumerate(PROGRAM.splitlines(), start=1)
        if "# slip: " in line
    }
    assert errors.keys() == slips.keys(), done.stdout + done.stderr
    for number, key in slips.items():
        assert key in errors[number]
