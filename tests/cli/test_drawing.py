"""What the terminal draws, and what typed lines do, over games with no network."""

import io
import re
import time
from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

import p2parena
from p2parena.engine import LocalGame
from p2parena.peer.narration.story import ask as worded
from p2parena_cli.leaving import LeavingCost
from p2parena_cli.terminal import lobby
from p2parena_cli.terminal.dialogue import Dialogue
from p2parena_cli.terminal.looks import look_for
from p2parena_cli.terminal.phones import PhonesPanel
from p2parena_cli.terminal.question import Question
from p2parena_cli.terminal.screen import Screen
from p2parena_cli.terminal.story import Story
from p2parena_cli.terminal.waiting import WaitingLine

GAME = p2parena.find_game("oracle")
LONG_NAMES = tuple(letter * 24 for letter in "豚W龍M猫X犬Q鳥Z魚K")
MARKUP = "[/x][red]:pig:"


def screen(height=24, *, colour=False, encoding="utf-8"):
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    system = "256" if colour else None
    return Screen(
        console=Console(file=file, width=80, height=height, force_terminal=True, color_system=system)
    )


def questions(names, limit=1):
    """The start and the question, for the first questions of a game between bots."""
    game = LocalGame(GAME, len(names), seed=3)
    bot = GAME.bot("default")(game.setup, Random(0))
    for number in range(limit):
        [(seat, prompt)] = game.prompts().items()
        ask = worded(number, prompt)
        answer = prompt.options[bot(prompt)]
        for player, name in zip(ask.view["players"], names, strict=True):
            player["name"] = name
        yield p2parena.Start("ab" * 32, "oracle", seat, names, game.setup.ruleset), ask
        game.answer({seat: answer})


def uncoloured(rows):
    return [Text.from_ansi(row).plain for row in rows]


@pytest.mark.parametrize("height", [24, 50])
def test_twelve_long_names_fit_80_columns_with_nothing_cut_but_names(height):
    for start, ask in list(questions(LONG_NAMES, 200))[::9]:
        rows = Question(ask, look_for(start), screen(height)).frame([Text("Something happened.")])
        text = "\n".join(rows)
        assert max(map(cell_len, rows)) <= 80
        assert "…" not in text
        if ask.view["opponent"] is None:
            for player in ask.view["players"]:
                assert player["out"] or "F{fire} W{water} A{air} E{earth}".format(**player["oinks"]) in text


def test_a_small_window_keeps_the_players_the_news_and_the_menu_in_sight():
    [(start, ask)] = questions(LONG_NAMES)
    rows = Question(ask, look_for(start), screen()).frame(
        [*[Text("Old news.")] * 5, Text("Bo takes 3 damage.")]
    )
    visible = "\n".join(rows[-23:])
    assert visible.count("F5 W5 A5 E5") == 12
    assert all(words in visible for words in ("Bo takes 3 damage.", "Your hand", "1) Attack"))


def test_colour_adds_nothing_that_the_words_do_not_say():
    [(start, ask)] = questions(("Ada", "Bo"))
    coloured, bare = (Question(ask, look_for(start), screen(40, colour=on)).frame([]) for on in (True, False))
    assert coloured != bare
    assert [row.rstrip() for row in uncoloured(coloured)] == bare
    for card in ask.view["players"][start.seat]["hand"]:
        assert f"[{card['face'].replace('-', ' ').capitalize()}]" in "\n".join(bare)
    for slot in ask.view["oracle"]:
        price = {"free": "FREE", "oink": "1 Oink"}[slot["price"]]
        assert re.search(f"{slot['name']} +{price} +{re.escape(slot['text'][:20])}", "\n".join(bare))


def test_a_terminal_without_utf8_gets_only_ascii():
    [(start, ask)] = questions(("W" * 24,) * 12)
    assert "".join(
        Question(ask, look_for(start), screen(encoding="latin-1")).frame([Text("News.")])
    ).isascii()


def test_names_are_never_markup_or_control_codes():
    names = (MARKUP, "\x1b[2J\u202e")
    [(start, ask)] = questions(names)
    story = Story(start, screen(40))
    story.see(ask.view)
    players = tuple(p2parena.Player(name, "ab12", True, name) for name in names)
    for rows in (
        story.title(),
        story.board(),
        story.tell(p2parena.Removal(0, "silent", " ".join(names))),
        screen().render(lobby.roster(p2parena.Roster("oracle", 3, players, 60, None))),
    ):
        text = "".join(rows)
        assert MARKUP in text
        assert "?[2J?" in text


def test_an_unknown_game_gets_a_plain_board():
    ask = p2parena.Ask(1, "go", "Well?", {"pot": [1, MARKUP]}, (p2parena.Choice("Fold", ("Fold",), {}, ()),))
    look = look_for(p2parena.Start("ab", "other", 0, ("Ada",), {}))
    text = "\n".join(Question(ask, look, screen()).frame([]))
    assert f'[1, "{MARKUP}"]' in text
    assert "1) Fold" in text


def test_the_waiting_line_counts_up_and_down():
    waiting, start = WaitingLine(screen()), p2parena.Start("ab", "oracle", 0, ("Ada", "Bo", "Cy 60 s."), {})
    waiting.update(p2parena.Waiting((1,), (), (), None, True, "Waiting for Bo."), start, now=100)
    assert waiting.line(100.5, asked=False) is None
    assert waiting.line(165, asked=False).plain == "Waiting for Bo. (1:05 so far)"
    assert waiting.line(165, asked=True) is None
    waiting.update(p2parena.Waiting((1,), (1, 2), (1,), 60, True, "Any words."), start, now=170)
    away = "Cannot reach Bo and Cy 60 s.."
    assert waiting.line(180, asked=True).plain == f"{away} Waiting for Bo, for up to 50 s. (1:20 so far)"
    waiting.update(p2parena.Waiting((0,), (), (0,), 9, True, "Any words."), start, now=200)
    assert waiting.line(204, asked=True).plain == "Waiting for you, for up to 5 s. (0:04 so far)"
    waiting.update(p2parena.Waiting((0,), (1, 2), (1,), 9, False, "Too few."), start, now=205)
    assert waiting.line(206, asked=True).plain == "Too few. (0:06 so far)"


def seated(start, *before, eliminated=False, saved=None):
    """A dialogue at a game that has begun after these events, its seat, and what it calls to leave."""
    seat, leave = Mock(spec=["choose", "resign"], eliminated=eliminated, roster=saved), Mock()
    seat.in_room, seat.invitation = False, None
    dialogue = Dialogue(
        seat, LeavingCost(seat, resumed=saved is not None), screen(), leave, PhonesPanel(Mock(), Mock(), seat)
    )
    for event in (*before, start):
        dialogue.cost.note(event)
    dialogue.begin(start)
    return dialogue, seat, leave


@pytest.mark.parametrize(
    ("role", "warning"),
    [
        ("host", "Your bots leave with you."),
        ("resumed host", "Your bots leave with you."),
        ("resumed guest", None),
        ("guest", None),
        ("alone", None),
    ],
)
def test_an_eliminated_player_leaves_at_once_unless_bots_would_go_too(capsys, role, warning):
    [(start, _)] = questions(("Ada", "Bo"))
    roster = p2parena.Roster("oracle", 2, (p2parena.Player("Bo", "ab12", True, ""),), 60, None, code="7-a-b")
    before = {"host": [p2parena.Lobby("7-amber-falcon", ()), roster], "guest": [roster]}.get(role, [])
    start = replace(start, seat=1 if "guest" in role else 0)
    saved = roster if "resumed" in role else None
    dialogue, seat, leave = seated(start, *before, eliminated=True, saved=saved)
    dialogue.hear("q", at=None)
    if warning:
        assert warning in capsys.readouterr().out
        dialogue.hear("3", at=None)
        leave.assert_not_called()
        dialogue.hear("2", at=None)
    leave.assert_called_once()
    seat.resign.assert_not_called()


def test_card_finds_a_spell_by_its_name_or_its_face(capsys):
    [(start, ask)] = questions(("Ada", "Bo"))
    dialogue, _, _ = seated(start)
    dialogue.story.see(ask.view)
    spell = ask.view["oracle"][0]
    face = spell["face"].replace("-", " ")
    for typed in (f"c {spell['name'].upper()}", f"card {face}"):
        dialogue.hear(typed, at=None)
        assert (
            capsys.readouterr().out.split()
            == f"[{face.capitalize()}] {spell['name']} {spell['text']}".split()
        )


def test_only_a_number_typed_at_an_open_question_answers_it(capsys):
    [(start, ask)] = questions(("Ada", "Bo"))
    only = p2parena.Ask(4, ask.topic, ask.text, ask.view, ask.options[:1])
    dialogue, seat, leave = seated(start)
    story = dialogue.story

    dialogue.hear("1", at=time.monotonic())
    dialogue.ask(story, only)
    dialogue.hear("1", at=-1.0)
    for typed in ("", "2", "0", "-1", "one", "²", "1 1", "9" * 5000, "?", "t", "l", "b", "say"):
        dialogue.hear(typed, at=time.monotonic())
    seat.choose.assert_not_called()
    assert "That is not a choice. Type 1" in capsys.readouterr().out

    dialogue.hear(" 1 ", at=time.monotonic())
    dialogue.hear("1", at=time.monotonic())
    seat.choose.assert_called_once_with(4, 0)
    leave.assert_not_called()
