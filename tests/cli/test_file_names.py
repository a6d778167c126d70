"""On Windows the program expands its own arguments."""

import json
import os
import sys
from types import SimpleNamespace

import click.core
import pytest

from p2parena_cli import main
from p2parena_cli.commands import file_names, seats


@pytest.fixture
def on_windows(monkeypatch, tmp_path):
    """Runs the command in a folder that is also the user's home."""
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(file_names, "SHELL_EXPANDS", False)
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["p2parena", *arguments])
        return main._run()

    return run


@pytest.mark.parametrize("name", ["~", "sc*", "$HOME"])
def test_a_name_stays_as_typed_and_a_path_finds_the_home(on_windows, monkeypatch, tmp_path, name):
    (tmp_path / "scores.txt").touch()
    got = {}
    monkeypatch.setattr(seats, "_sit", lambda opener, display, settings, **more: got.update(settings))
    on_windows("play", "--name", name, "--out", "sc*", "--deck", "~/deck.txt", "--ruleset", "~")
    assert (got["name"], str(got["out"])) == (name, "sc*")
    assert (got["deck"], got["ruleset"]) == (tmp_path / "deck.txt", str(tmp_path))


def test_verify_takes_patterns(on_windows, tmp_path, capsys):
    for name in ("a.p2pa", "b.p2pa", "[a].p2pa"):
        (tmp_path / name).touch()
    on_windows("verify", "--json", "?.p2pa", "[a].p2pa", "none*")
    files = [json.loads(line)["file"] for line in capsys.readouterr().out.splitlines()]
    assert files == ["a.p2pa", "b.p2pa", "[a].p2pa", "none*"]
