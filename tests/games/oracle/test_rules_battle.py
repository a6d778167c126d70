"""Rules 10 to 16 of docs/oracle.md: battle, the bar and spells."""

import pytest

from tests.games.oracle.helpers import (
    JUNK,
    Scene,
    kinds,
    of_kind,
    shopping,
    under_twins_of_5,
)


def test_rule_10_battle_excludes_acquiring_and_fixes_the_opponent():
    scene = Scene(4)
    assert {option.move["target"] for option in scene.offered("attack")} == {1, 2, 3}
    scene.do("attack", kind="solo", target=2)
    scene.do("take")
    assert {option.move["target"] for option in scene.offered("attack")} == {2}
    assert scene.choices() == {"attack", "charge", "end"}
    scene.kill(2)
    assert scene.choices() == {"charge", "end"}


def test_rule_11_the_attacker_draws_only_when_the_turn_ends():
    scene = Scene()
    for cards_left in (4, 3):
        scene.do("attack", kind="solo")
        scene.do("take")
        assert len(scene.players[0].hand) == cards_left
    scene.finish_turn()
    assert (len(scene.players[0].hand), scene.players[1].life) == (5, 18)


def test_rule_12_a_block_is_the_same_kind_and_at_least_as_high():
    scene = under_twins_of_5()
    assert scene.offered("block") == scene.offered("block", "water-5 earth-5")
    scene.do("block")
    defender = scene.players[1]
    assert (defender.life, len(defender.hand)) == (20, 5)
    assert scene.faces(None, defender.discard) == ["water-5", "earth-5"]
    assert scene.faces(None, scene.players[0].discard) == ["fire-5", "air-5"]


def test_rule_12_throwing_takes_the_damage_before_the_draw():
    scene = under_twins_of_5()
    assert {len(option.shows) for option in scene.offered("throw")} == {1, 2}
    assert kinds(scene.do("throw", "water-5 earth-5")) == ["throw", "damage", "draw"]
    assert scene.players[1].life == 18
    unlimited = under_twins_of_5(turn={"limit_throws": False})
    assert len(unlimited.offered("throw")) == 31


def test_rule_12_the_defender_is_asked_even_with_no_block():
    scene = Scene()
    scene.deal(0, "fire-9")
    scene.deal(1, JUNK)
    scene.do("attack", "fire-9")
    assert (scene.prompt.seat, scene.choices()) == (1, {"take", "throw"})


@pytest.mark.parametrize(
    ("kind", "cards", "damage", "value"),
    [
        ("solo", "air-6", 1, 6),
        ("twins", "air-6 fire-6", 2, 6),
        ("surge", "air-1 air-4 air-8", 3, 8),
        ("triplets", "air-6 fire-6 water-6", 5, 6),
        ("run", "air-2 fire-3 air-4 water-5 earth-6", 7, 6),
        ("house", "air-2 fire-2 water-2 air-9 fire-9", 8, 2),
        ("power", "air-1 air-2 air-4 air-6 air-8", 9, 8),
        ("quads", "air-6 fire-6 water-6 earth-6", 10, 6),
        ("super", "air-3 air-4 air-5 air-6 air-7", 12, 7),
    ],
)
def test_rule_13_each_combination_has_its_damage_and_value(kind, cards, damage, value):
    scene = Scene()
    scene.deal(0, cards)
    scene.deal(1, cards)
    scene.do("attack", cards, kind=kind, value=value)
    assert scene.offered("block", cards)
    scene.do("take")
    assert scene.players[1].life == 20 - damage


def test_rule_13_the_attacker_names_the_kind_and_runs_do_not_wrap():
    scene = Scene()
    scene.deal(0, "fire-7 air-8 fire-9 water-1 earth-2")
    assert {option.move["kind"] for option in scene.offered("attack")} == {"solo"}
    straight = "air-3 air-4 air-5 air-6 air-7"
    scene.deal(0, straight)
    assert {option.move["kind"] for option in scene.offered("attack", straight)} == {"run", "power", "super"}
    scene.deal(1, "fire-1 fire-2 fire-3 fire-4 fire-9")
    scene.do("attack", kind="run")
    assert not scene.offered("block")


def test_rule_14_the_bar_holds_two_hidden_cards_that_attack_but_never_defend():
    scene = Scene()
    for face in ("fire-9", "air-9"):
        scene.deal(0, face)
        scene.do("charge", face)
        scene.deal(0, JUNK)
        scene.do("attack", kind="solo")
        assert not scene.offered("block", face) + scene.offered("throw", face)
        scene.do("take")
        scene.finish_turn()
    player = scene.players[0]
    assert (scene.faces(1, player.bar), len(player.hand)) == ([None, None], 5)
    assert "charge" not in scene.choices()
    scene.deal(0, "water-9")
    scene.do("attack", "fire-9 air-9 water-9", kind="triplets")
    assert (player.bar, len(player.hand)) == ([], 4)


@pytest.mark.parametrize("allowed", [True, False])
def test_rule_14_the_newest_special_may_be_fetched_as_the_turn_starts(allowed):
    scene = shopping(bar={"fetch": allowed})
    scene.do("acquire", face="fire-1*")
    assert "fetch" not in scene.choices()
    scene.finish_turn()
    scene.skip_turn()
    assert ("fetch" in scene.choices()) == allowed
    if allowed:
        scene.do("fetch")
        assert scene.faces(None, scene.players[0].bar) == ["fire-1*"]
        assert scene.choices() == {"attack", "acquire", "charge", "discard"}


def test_rule_15_a_turn_must_use_a_card():
    scene = Scene()
    assert "end" not in scene.choices()
    assert {len(option.shows) for option in scene.offered("discard")} == {1, 2, 3, 4, 5}
    scene.do("discard", " ".join(scene.hand(0)))
    assert (len(scene.players[0].discard), len(scene.players[0].hand), scene.prompt.seat) == (5, 5, 1)
    assert len(Scene(turn={"discard_limit": 1}).offered("discard")) == 5


@pytest.mark.parametrize(("defence", "cast"), [("block", ["water-6*"]), ("throw", ["fire-4*"])])
def test_rule_16_a_spell_needs_an_unblocked_attack_or_a_block(defence, cast):
    scene = Scene(specials=["fire-4*", "water-6*"])
    scene.deal(0, "fire-4* air-4")
    scene.deal(1, "water-6* air-6")
    scene.do("attack", "fire-4* air-4", kind="twins", value=4)
    events = scene.do(defence, "water-6* air-6")
    assert [event["face"] for event in of_kind(events, "spell")] == cast
    assert max(player.life for player in scene.players) == 20


def test_a_turn_that_is_plainly_over_is_not_asked_about():
    scene = Scene()
    scene.deal(0, "air-1 air-2 air-4 air-6 air-8")
    scene.do("attack", kind="power")
    scene.do("take")
    assert (scene.prompt.seat, scene.prompt.topic) == (1, "turn")
