"""A layout in the terminal: how it is drawn, and picking its items by name."""

import io
import sys
from itertools import combinations

import pytest
from rich.cells import cell_len

import p2parena
from p2parena.engine import LocalGame
from p2parena.engine.layout import area, card, counter, die, pile, row
from p2parena.peer.narration.story import ask
from p2parena_cli.terminal.looks import look_for
from p2parena_cli.terminal.question import Question
from tests.cli.test_drawing import LONG_NAMES, screen, seated, uncoloured
from tests.layout_scenes import PLAIN_MARKUP, example, hostile, install, played, showing

FACES = ("2♣", "5♣", "J♣", "3♦", "9♦", "K♦", "4♠", "8♠", "Q♠", "2♥", "7♥", "10♥", "A♥")
PASSES = [{"cards": list(three)} for three in combinations(range(13), 3)]


def hand():
    cards = [card(face, colour="red", move={"cards": at}) for at, face in enumerate(FACES)]
    rival = area([row([counter("Score", 7)]), row([card(None)] * 13), pile(0, title="Won")], seat=1)
    return [rival, area([row(cards)], seat=0, active=True)]


def start_of(game, names=("Ada", "Bo")):
    return p2parena.Start("ab" * 32, game.id, 0, names, {})


def frame(game, scene=None, names=("Ada", "Bo"), **options):
    prompt = (scene or LocalGame(game, 2)).prompts()[0]
    return Question(ask(1, prompt), look_for(start_of(game, names)), screen(**options)).frame([])


@pytest.fixture
def asked(monkeypatch, capsys):
    """Puts seat 0's question. Returns what types a line and gives the reply, and the moves that were made."""

    def put(game, scene=None):
        dialogue, seat, _ = seated(start_of(install(monkeypatch, game)))
        question, moves = ask(1, (scene or LocalGame(game, 2)).prompts()[0]), []
        seat.choose.side_effect = lambda _, option: moves.append(question.options[option].move)
        dialogue.ask(dialogue.story, question)

        def type_in(line, at=None):
            capsys.readouterr()
            dialogue.hear(line, at)
            return " ".join(capsys.readouterr().out.split())

        return type_in, moves

    return put


def test_a_hand_is_drawn_without_its_286_options_and_colour_adds_nothing():
    bare, coloured = (frame(showing(hand, PASSES), colour=on) for on in (False, True))
    assert bare[2:] == [
        "  Bo  Score 7  [##] x13  Won: empty",
        "> You  " + " ".join(f"[{face}]" for face in FACES),
        "Which?  (m: menu, ?: help)",
        "  Type what you pick, as in `2c 5c jc`.",
    ]
    assert coloured != bare
    assert [each.rstrip() for each in uncoloured(coloured)] == bare


def test_three_faces_make_the_move_at_once_or_one_by_one(asked):
    type_in, moves = asked(showing(hand, PASSES))
    type_in("QS, 2♥ 10h")
    assert moves == [{"cards": [8, 9, 11]}]
    type_in, moves = asked(showing(hand, PASSES))
    assert "<Q♠> [2♥]" in type_in("qs")
    assert "(1-11, b: back" in type_in("ah")
    assert "<Q♠> [2♥] [7♥] [10♥] [A♥]" in type_in("b")
    assert "66)" in type_in("m")
    type_in("jc")
    assert moves == []
    type_in("2")
    assert moves == [{"cards": [1, 2, 8]}]


def test_a_line_with_a_slip_in_it_picks_nothing(asked):
    type_in, moves = asked(showing(hand, PASSES[:11]))
    assert "`zz` is not on the table" in type_in("2c 5c zz")
    assert "No move has `9d` together with `2c 5c jc`" in type_in("2c 5c jc 9d")
    assert "nothing to choose just then" in type_in("2c 5c jc", at=-1.0)
    assert "That is not a choice" in type_in("hello")
    assert "<" not in type_in("")
    assert moves == []
    type_in, moves = asked(showing(hand, [{"cards": 0}, {"cards": 1}]))
    assert "[5♣] (J♣)" in type_in("")
    assert "`jc` cannot be picked now" in type_in("jc")


def test_a_pick_that_leaves_one_option_by_chance_does_not_make_it(asked):
    dice = [area([row([die(face, move={"face": face}) for face in (1, 2)])])]
    bids = [{"count": 3, "face": 2}, {"count": 4, "face": 1}, {"count": 4, "face": 2}]
    type_in, moves = asked(showing(lambda: dice, bids))
    assert "1) 4 1" in type_in("pick 1")
    assert moves == []


def test_a_square_picks_its_column(asked):
    game = example("four_in_a_row")
    type_in, moves = asked(game)
    assert "a b c d e f g 1 . . . . . . . 2" in type_in("t")
    assert "pick NAME" in type_in("?")
    type_in("b2")
    assert moves == [{"column": 1}]


def test_six_long_names_at_liars_dice_fit_the_window():
    game = example("liars_dice")
    rows = frame(game, played(game, 6, lambda scene, prompt: prompt.view["bid"]), LONG_NAMES[:6])
    assert len(rows) <= 23 and max(map(cell_len, rows)) <= 80
    assert "".join(rows).count("[?]") == 15


def test_hostile_text_stays_text():
    rows = frame(showing(hostile))
    assert max(map(cell_len, rows)) <= 80
    assert PLAIN_MARKUP in "".join(rows) and "\x1b" not in "".join(rows)


def test_suits_are_letters_where_the_terminal_has_no_signs(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="latin-1"))
    drawn = "".join(frame(showing(hand, PASSES), encoding="latin-1"))
    assert "[QS] [2H]" in drawn and drawn.isascii()
