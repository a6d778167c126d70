"""Labels, narration, the view and the rules page."""

import re
from pathlib import Path

from p2parena.games.oracle import GAME
from p2parena.games.oracle.files.ruleset import ATTACK_EFFECTS, BLOCK_EFFECTS, SECTIONS
from tests.games.oracle.helpers import Scene, Stepped, ruleset

PAGE = (Path(__file__).parents[3] / "docs" / "oracle.md").read_text(encoding="utf-8")


def duel():
    scene = Scene(specials=["fire-7*"])
    scene.deal(0, "fire-7* air-7")
    return scene


def test_an_attack_is_chosen_in_three_steps_that_say_what_it_does():
    steps = ("Attack", "Twins for 6 damage: Fire 7*, Air 7 (casts Kiln Breath)", "Player 2 (20 life)")
    assert steps in duel().prompt.labels


def test_players_of_one_name_get_distinct_labels():
    scene = Scene(3)
    scene.rules.table.names = ("Al",) * 3
    prompt = scene.prompt
    assert len(set(prompt.labels)) == len(prompt.options)


def test_a_fight_is_told_to_each_onlooker_as_they_saw_it():
    scene = duel()
    events = scene.do("attack", "fire-7* air-7") + scene.do("throw")
    mine, theirs = ([scene.rules.narrate(event, scene.eyes(seat)) for event in events] for seat in (0, 1))
    assert mine[0] == "You attack Player 2 with twins of 7 (Fire 7*, Air 7) for 6 damage."
    assert mine[2:] == [
        "You cast Kiln Breath: +4 damage.",
        "Player 2 takes 6 damage: 14 life left.",
        "Player 2 draws a card.",
    ]
    assert theirs[0].startswith("Player 1 attacks you with")
    assert re.fullmatch(r"You draw \w+ \d\.", theirs[-1])


def test_every_event_but_a_plain_take_has_a_sentence():
    game = Stepped(6, 0)
    game.finish()
    silent = {event["kind"] for event in game.events if not game.rules.narrate(event, game.eyes(0))}
    assert silent == {"take"}


def test_the_view_shows_the_attack_and_its_spell_and_gives_a_spectator_no_prices():
    scene = duel()
    scene.do("attack", "fire-7* air-7")
    view = scene.rules.view(scene.eyes(None))
    assert (view["seat"], view["turn"], view["opponent"], view["attack"]["damage"]) == (None, 0, 1, 6)
    assert [card["face"] for card in view["attack"]["cards"]] == ["fire-7*", "air-7"]
    assert view["spells"]["fire-7*"] == {"name": "Kiln Breath", "text": "Hit: +4 damage."}
    assert {card["price"] for card in view["oracle"]} == {None}


def test_the_rulebook_marks_the_source_of_each_of_the_22_rules():
    marked = re.findall(
        r"^(\d+)\. \*\*(?:Scenario|Ruling|Base game|House rule):", GAME.rulebook(ruleset()), re.M
    )
    assert marked == [str(number) for number in range(1, 23)]


def test_the_rulebook_follows_the_ruleset():
    text = GAME.rulebook(ruleset(start={"life": 33}, bar={"size": 0}, spells={"air-1": {"name": "Zephyr"}}))
    assert all(part in text for part in ("33 life", "no charge bar", "| Zephyr |"))
    assert "20 life" not in text


def test_the_summary_offers_only_the_moves_that_the_ruleset_has():
    def summary(**sections):
        return GAME.rulebook(ruleset(**sections)).partition("## Rules")[0]

    switches = {
        "**acquire**": {"oracle": {"enabled": False}},
        "and ends your turn": {"oracle": {"several_purchases": True}},
        "**bar**": {"bar": {"size": 0}},
    }
    for words, sections in switches.items():
        assert words in summary() and words not in summary(**sections)


def test_the_rules_page_starts_with_the_rulebook():
    assert PAGE.startswith(GAME.rulebook(GAME.ruleset())), "paste in the output of `p2parena rules oracle`"


def test_the_rules_page_lists_every_ruleset_key():
    keys = [
        f"{name}.{key}" for name in SECTIONS if name not in ("damage", "spells") for key in SECTIONS[name]
    ]
    assert [key for key in (*keys, *ATTACK_EFFECTS, *BLOCK_EFFECTS) if f"`{key}`" not in PAGE] == []
