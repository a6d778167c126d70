"""`tables` lists finished games, and they can be replayed, saved and put away by their ids."""

import json
import re
import shutil
from dataclasses import replace

import pytest

import p2parena
from p2parena.storage.home import Home
from tests.cli.test_commands import in_process
from tests.cli.test_output import BOTH
from tests.storage.test_finished import FIRST, note


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return note(Home(None), "ring", tmp_path / "out.p2pa").table.hex()


def listing(*arguments):
    return in_process("tables", "--wait", 0, *arguments)[1]


def test_with_no_games_the_listing_ends_as_it_always_did():
    assert listing().endswith("\n\nYou have no unfinished games.\n")


def test_the_latest_are_listed_with_their_results(table, monkeypatch):
    assert re.search(rf"Your finished games:\n  {table[:8]}  ring  .* \(you\).*\n    Bo wins.\n", listing())
    (game,) = p2parena.finished_games()
    games = [replace(game, table=f"{n:08}" * 8) for n in range(11)] + [
        replace(game, table="0" * 64, seat=None)
    ]
    monkeypatch.setattr(p2parena, "finished_games", lambda home: games)
    assert listing().count("Bo wins.") == 10
    assert "To list all 12: p2parena tables --all" in listing()
    assert listing("--all").count("Bo wins.") == 12
    assert all(f"  00000000-{seat}  ring" in listing("--all") for seat in (0, "watched"))
    with pytest.raises(p2parena.TableError, match="Several tables"):
        listing("--save", "0000", "copy.p2pa")


def test_saving_overwrites_nothing_and_comes_before_putting_away(table, tmp_path):
    (tmp_path / "taken").write_text("mine")
    (tmp_path / "folder").mkdir()
    for name, why in (("taken", "exists already"), ("no/such", "Cannot save"), (".", "exists already")):
        with pytest.raises(p2parena.StorageError, match=why):
            listing("--save", table[:8], name, "--put-away", table[:8])
    assert (tmp_path / "taken").read_text() == "mine"
    listing("--save", table[:8], "folder")
    said = listing("--save", table[:8], "copy.p2pa", "--put-away", table[:8])
    assert said.startswith("Saved as copy.p2pa\nThe game is put away.")
    for name in ("out.p2pa", "copy.p2pa", "folder/out.p2pa"):
        assert (tmp_path / name).read_bytes() == (FIRST / "ring.p2pa").read_bytes()
    assert table[:8] not in listing()


@pytest.mark.slow
def test_replay_takes_a_table_unless_a_file_has_that_name(table, tmp_path):
    assert json.loads(in_process("replay", table[:8], "--json")[1])["verdict"]["table"] == table
    (tmp_path / table[:8]).write_text("no transcript")
    for unreadable in (table[:8], table[:3], f"{table[:8]}-1"):
        assert in_process("replay", unreadable, "--json") == (2, "")


@pytest.mark.slow
def test_both_lists_fit_a_terminal_and_an_unfinished_game_is_put_away(cli, tty, tmp_path):
    home = tmp_path / "both"
    shutil.copytree(FIRST / "home", home)
    note(Home(home), "ring", tmp_path / "out.p2pa")
    shown = tty("tables", "--home", home, streams=BOTH).read_all()
    assert "Your unfinished games:" in shown and "--put-away TABLE" in shown and "Bo wins." in shown
    assert max(map(len, shown.splitlines())) <= 80
    (saved,) = p2parena.saved_games(home)
    refused = cli("replay", saved.table[:8], "--home", home)
    assert (refused.returncode, "is not over" in refused.stderr) == (2, True)
    assert f"into {home / 'journals'}" in cli("tables", "--put-away", saved.table[:8], "--home", home).stdout
    assert p2parena.saved_games(home) == []
