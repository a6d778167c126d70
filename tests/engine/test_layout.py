"""A layout on its way from the rules to a front end, and what becomes of a faulty one."""

import json
import re
from dataclasses import replace

import pytest

import p2parena
from p2parena.engine import LocalGame
from p2parena.engine import layout_reading as limits
from p2parena.engine.layout import area, card, counter, die, grid, pile, row, text
from p2parena.peer.narration.story import ask
from p2parena.testing import Violation
from p2parena.testing.contract import check_layout, check_prompt
from p2parena_cli.messages import event_message
from tests.layout_scenes import MARKUP, PLAIN_MARKUP, example, hostile, played, showing
from tests.protocol.test_schemas import validate
from tests.table import Table


def holding(*items):
    return [area([row(items)])]


def prompt_of(describe):
    return LocalGame(showing(describe), 2).prompts()[0]


def endless():
    move = {}
    move["again"] = move
    return move


FAULTS = {
    "layout must be a list": area([]),
    "layout[0] must be an area": [row([])],
    "layout[0].seat must be None or a seat from 0 to 1, not 2": [area([], seat=2)],
    "layout[0].seat must be None or a seat from 0 to 1, not True": [area([], seat=True)],
    "layout[0].parts[0] must be a row, pile or grid": [area([card("A")])],
    "items[1] must be a card, die, counter or text": holding(die(1), {"kind": "script"}),
    "items[0].face must be text, not 7": holding(card(7)),
    "items[0].value must be a whole number": holding(counter("Pot", 1.5)),
    "of up to 15 digits": holding(die(10**limits.MAX_LAYOUT_DIGITS)),
    "count must be 0 or more": [area([pile(-1)])],
    "rows must all have one length": [area([grid([[text("")], []])])],
    "items[0].move must be a dict or None": holding(die(1, move=3)),
    "move must be plain data": holding(die(1, move={"at": {1, 2}})),
    "limit of 32 values": holding(die(1, move=endless())),
    "limit of 64": [area([])] * (limits.MAX_LAYOUT_AREAS + 1),
    "limit of 256 rows": [area([row([])] * 129)] * 2,
    "limit of 2000 items": holding(*[die(1)] * 1001) * 2,
    "limit of 26": [area([grid([[text("")] * (limits.MAX_LAYOUT_GRID_SIDE + 1)])])],
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_is_named_to_the_author_and_kept_from_front_ends(words):
    prompt = prompt_of(lambda: FAULTS[words])
    with pytest.raises(Violation, match=f"^Layout: .*{re.escape(words)}"):
        check_prompt(showing(list), prompt)
    assert "layout" not in event_message(ask(1, prompt))


@pytest.mark.parametrize(
    ("given", "words", "mended"),
    [
        (text("a", colour="pink"), "colour must be one of plain, red", text("a")),
        (text("a" * 201), "text has 201 characters, over the limit of 200", text("a" * 198 + "..")),
        (card("a" * 13), "face has 13 characters, over the limit of 12", card("a" * 10 + "..")),
    ],
)
def test_a_blemish_is_named_to_the_author_and_mended_for_front_ends(given, words, mended):
    with pytest.raises(Violation, match=words):
        check_layout(holding(given), 2)
    assert prompt_of(lambda: holding(given)).layout == holding(mended)


def test_a_table_outlasts_a_layout_that_raises():
    table = Table(2, showing(lambda: 1 // 0)).run(5)
    assert table.peers[0].end.winners == (0,)
    assert {view.layout for view in table.seen(0, p2parena.View)} == {None}


def test_text_is_made_plain_and_unknown_keys_are_dropped():
    given = holding(card("A", note=MARKUP, move={"say": "\n"}) | {"onclick": "alert(1)"})
    assert prompt_of(lambda: given).layout == holding(card("A", note=PLAIN_MARKUP, move={"say": "\n"}))
    sent = json.dumps(prompt_of(hostile).layout)
    assert "onerror" in sent and "\\u001b" not in sent and "\\u202e" not in sent


def test_a_frozen_prompt_keeps_its_layout_while_the_games_own_data_changes():
    given = holding(die(1, move={"dice": [1]}))
    prompt = prompt_of(lambda: given)
    prompt._freeze()
    given[0]["parts"][0]["items"][0]["move"]["dice"].append(2)
    assert prompt.layout == holding(die(1, move={"dice": [1]}))


@pytest.mark.parametrize(
    ("tie", "expected"),
    [
        ({"do": "pass"}, True),
        ({"cards": 17}, True),
        ({"cards": [1, 17]}, True),
        ({"do": "pass", "cards": 1}, True),
        ({"do": "play", "cards": 1}, False),
        ({"cards": True}, False),
        ({"cards": [17]}, False),
        ({"do": "p"}, False),
        ({"target": None}, False),
        ({}, False),
        (None, False),
    ],
)
def test_an_item_matches_by_value_or_by_being_in_a_list(tie, expected):
    assert p2parena.item_matches(card("A", move=tie), {"do": "pass", "cards": (1, 17)}) is expected


def test_a_line_has_a_layout_only_if_the_game_has_one():
    without = ask(1, prompt_of(lambda: None))
    assert list(event_message(without)) == ["type", "id", "topic", "text", "view", "options"]
    assert list(event_message(p2parena.View(1, {}))) == ["type", "step", "view"]
    layout = prompt_of(hostile).layout
    for event in (replace(without, layout=layout), p2parena.View(1, {}, layout)):
        line = json.loads(json.dumps(event_message(event)))
        validate("output", "line", line)
        validate("layout", "layout", line["layout"])


def test_a_seat_sees_its_own_dice_and_a_replay_does_not(tmp_path):
    game = example("liars_dice")
    table = Table(2, game)
    table.run(until=lambda: any(view.view["bid"] for view in table.seen(0, p2parena.View)))
    (tmp_path / "dice").write_bytes(table.peers[0].transcript())
    *_, replayed = (
        each for each in p2parena.replay(tmp_path / "dice", game=game) if isinstance(each, p2parena.View)
    )

    def shown(view):
        return [[item["value"] is not None for item in each["parts"][0]["items"]] for each in view.layout[1:]]

    assert shown(next(each for each in table.seen(0, p2parena.View) if each.view["bid"])) == [
        [True] * 3,
        [False] * 3,
    ]
    assert shown(replayed) == [[False] * 3] * 2


def test_four_in_a_row_ties_each_square_to_its_column_and_marks_the_four():
    scene = played(example("four_in_a_row"), 2, lambda scene, prompt: True)
    for column in (0, 1, 1, 2, 3, 2, 2, 3, 6, 3, 3):
        [(seat, prompt)] = scene.prompts().items()
        square = prompt.layout[0]["parts"][0]["rows"][column % 6][column]
        [option] = [each for each in prompt.options if p2parena.item_matches(square, each.move)]
        scene.answer({seat: option})
    rows = scene.rules.layout(scene.eyes(None))[0]["parts"][0]["rows"]
    green = [
        (x, y) for y, each in enumerate(rows) for x, item in enumerate(each) if item["colour"] == "green"
    ]
    assert (scene.result.winners, green) == ((0,), [(3, 2), (2, 3), (1, 4), (0, 5)])
