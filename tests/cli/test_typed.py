import json
from dataclasses import replace

import pytest

import p2parena
from p2parena.testing.tiny import TINY
from tests.cli.test_commands import in_process


def test_check_says_what_it_read_as_a_heading(tmp_path):
    path, note = tmp_path / "deck.txt", 'line 1: "Openers:" was read as a heading'
    path.write_text("Openers:\nFire 7*")
    assert note in in_process("check", "oracle", path)[1]
    assert json.loads(in_process("check", "oracle", path, "--json")[1])["notes"] == [note]


def test_a_ruleset_that_an_editor_saved_as_txt_is_checked_as_a_ruleset(tmp_path):
    path = tmp_path / "house.toml.txt"
    path.write_text("[start]\nlife = 7")
    assert json.loads(in_process("check", "oracle", path, "--json")[1])["ruleset"]["start"]["life"] == 7


@pytest.mark.parametrize(
    ("allowed", "default", "words"),
    [(range(2, 3), 2, "for 2 players"), (range(5, 8, 2), 5, "for 5 or 7 players")],
)
def test_the_default_number_of_players_is_one_that_the_game_allows(monkeypatch, allowed, default, words):
    game = replace(TINY, players=allowed)
    monkeypatch.setattr("p2parena.registry._newest", lambda name: game)
    assert json.loads(in_process("simulate", "tiny", "--games", 1, "--json")[1])["players"] == default
    with pytest.raises(p2parena.InputError, match=f"{words}, not 3"):
        game.check_players(3)
