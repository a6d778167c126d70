"""Ring Arena in both front ends, and standing orders."""

import io
import json
import re
from functools import cache
from unittest.mock import Mock

import pytest
from rich.cells import cell_len
from rich.console import Console

import p2parena
from p2parena.engine import LocalGame
from p2parena.games.ring.rules.flow import ready
from p2parena.peer.narration import story
from p2parena_cli.terminal.dialogue import Dialogue
from p2parena_cli.terminal.looks import look_for
from p2parena_cli.terminal.phones import PhonesPanel
from p2parena_cli.terminal.question import Question
from p2parena_cli.terminal.screen import Screen
from p2parena_cli.terminal.story import Story
from tests.games.ring.helpers import SHORT, Stage, bots_for, step

GAME = p2parena.find_game("ring")


def screen(height=24, width=80):
    return Screen(
        console=Console(
            file=io.StringIO(), width=width, height=height, force_terminal=True, color_system=None
        )
    )


def start_of(players, seat=0):
    return p2parena.Start("ab" * 32, "ring", seat, tuple(f"P{each}" for each in range(players)), SHORT)


def drawn(stage, seat=0):
    view = stage.rules.view(stage.eyes(seat))
    return screen().render(look_for(start_of(len(stage.mages), seat)).situation(view, 80, compact=False))


@cache
def questions(players):
    game = LocalGame(GAME, players, 1, ruleset=SHORT)
    bots, asks = bots_for(game, ["default"] * players), []
    while game.result is None and game.rules.arena.round < 5:
        if 0 in (prompts := game.prompts()):
            asks.append(story.ask(len(asks), prompts[0]))
        step(game, bots)
    return asks


@pytest.mark.parametrize("players", [2, 12])
@pytest.mark.parametrize("width", [40, 80])
def test_every_question_and_board_fits_the_width_whatever_the_names(players, width):
    window, look = screen(width=width), look_for(start_of(players))
    for ask in questions(players)[::3]:
        for player in ask.view["players"]:
            player["name"] = "豚" * 24 if player["seat"] % 2 else "[/x]" * 6
        rows = Question(ask, look, window).frame([]) + window.render(look.board(ask.view, width))
        assert max(map(cell_len, rows)) <= width
        # A row of the map that had wrapped would lack its right-hand edge.
        assert all(row[-1] in "|#~" for row in rows if re.match(r"[ABC][|#~]", row))


def test_the_map_shows_whose_pieces_are_and_their_state():
    stage = Stage(8)
    boar = stage.put(1, "tusked-boar", "B2")
    boar.guarding, boar.active = True, False
    stage.mark(boar, "burn")
    stage.put(7, "soot-imp", "B24")
    stage.put(2, "moss-bear", "C2")
    stage.put(0, "iron-palings", "A1", "A2")
    stage.put(1, "false-image", stage.mages[0], face_down=True)
    stage.put(0, "fen-archer", "A12")
    text = "\n".join(drawn(stage))
    assert re.search(r"@You 30\* +#", text)
    for token in (">Boar 9G!", "<Imp 5*", "~Bear 15*", ">Tusked Boar B2: burn", "blocks passage", "Whole"):
        assert token in text.replace("\n", " ")
    assert "Fen Archer A12" in text.replace("\n", " ")
    assert "False Image" not in text
    assert "False Image" in " ".join(drawn(stage, 1))


def test_a_compact_map_leaves_out_only_the_immune():
    stage = Stage(8)
    for seat in (0, 2, 1, 2, 1, 2, 7):
        stage.put(seat, "soot-imp", "A1")
    text = "\n".join(
        screen().render(look_for(start_of(8)).situation(stage.rules.view(stage.eyes(0)), 80, compact=True))
    )
    assert (text.count("Imp 5"), "~3 more" in text) == (4, True)


def test_planning_warns_of_what_could_not_be_cast():
    stage, look = Stage(), look_for(start_of(2))
    stage.mages[0].mana = 12
    stage.plan(0, "soot-imp")
    ask = story.ask(0, stage.run(ready.planning(stage.arena)).prompt(0))
    notes = {each.sealed[0]: look.note(each, ask.view) for each in ask.options if each.sealed}
    assert notes["hedge-stoat"].startswith("Only one full spell")
    assert notes["pyre-lance"].startswith("Not enough mana")
    assert notes["ember-dart"].startswith("3 dice flame")


def test_the_square_has_every_zone_once():
    stage = Stage(7)
    rows = screen().render(look_for(start_of(7)).board(stage.rules.view(stage.eyes(0)), 80))
    square = "".join(row for row in rows if re.fullmatch(r"[ .@P]+", row))
    assert (square.count("."), square.count("@"), square.count("P")) == (3 * 23 - 7, 1, 6)


def test_what_the_immune_do_goes_to_the_log_only_until_they_become_neighbours():
    story = Story(start_of(8), screen())
    guard = p2parena.Happening(
        1, {"kind": "guard", "source": {"id": 3, "seat": 3, "card": "x"}}, "P3 guards."
    )
    assert (story.tell(guard), list(story.log)) == ([], ["  P3 guards."])
    story.tell(p2parena.Happening(2, {"kind": "neighbours", "seats": [0, 3]}, "They meet."))
    assert story.tell(guard) == ["  P3 guards."]


def test_the_card_command_finds_a_card_by_part_of_its_name(capsys):
    stage, window = Stage(), screen()
    dialogue = Dialogue(Mock(), Mock(), window, Mock(), PhonesPanel(Mock(), Mock(), Mock()))
    dialogue.begin(start_of(2)).see(stage.rules.view(stage.eyes(0)))
    dialogue.hear("card BOAR", None)
    dialogue.hear("c newt", None)
    found, missing = capsys.readouterr().out.splitlines()
    assert found.startswith("Tusked Boar (10 mana, full). Life 9")
    assert missing.startswith("No card in sight")


def test_orders_are_listed_and_switched_in_the_terminal(cli):
    typed = "orders\norders quickcast\no defend off\norders nonsense\no defend maybe\n"
    done = cli("play", "ring", "--players", 2, typed=typed)
    assert re.findall(r"^quickcast +(on|off) ", done.stdout, re.MULTILINE) == ["on", "off", "off"]
    assert re.findall(r"^defend +(on|off) ", done.stdout, re.MULTILINE) == ["on", "on", "off"]
    assert "There is no standing order 'nonsense'" in done.stdout
    assert "Type `orders NAME on`" in done.stdout


@pytest.mark.slow
def test_a_json_front_end_switches_an_order_and_plays_to_the_titles(start, cli, tmp_path):
    rules = tmp_path / "two-rounds.toml"
    rules.write_text("[limits]\nrounds = 2\n")
    seat = start("play", "ring", "--players", 2, "--ruleset", rules, "--ui", "json")
    assert {each["name"]: each["on"] for each in seat.expect("orders")["orders"]}["quickcast"] is True
    message = seat.expect("ask")
    for line, code in (
        ({"name": "x", "on": True}, "bad-order"),
        ({"name": "reveal", "on": 0}, "bad-message"),
    ):
        seat.send({"type": "order", **line})
        assert seat.expect("error")["code"] == code
    seat.send({"type": "order", "name": "quickcast", "on": False})
    assert {each["name"]: each["on"] for each in seat.expect("orders")["orders"]}["quickcast"] is False

    texts = []
    while message["type"] == "ask":
        texts.append(message["text"])
        seat.send({"type": "choose", "id": message["id"], "option": 0})
        message = seat.expect("ask", "result")
    assert "Before anyone acts: quickcast or reveal?" in texts
    verdict = json.loads(cli("verify", "--json", message["transcript"]).stdout)
    assert verdict["titles"] == message["details"]["titles"]
    assert "First kill: nobody." in cli("replay", message["transcript"]).stdout
