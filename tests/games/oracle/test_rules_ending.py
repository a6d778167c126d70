"""Rules 17 to 22 of docs/oracle.md: going out, winning and tournaments."""

import pytest

from p2parena.games.oracle import GAME
from p2parena.games.oracle.rules.cards import ELEMENTS, STANDARD_FACES
from tests.games.oracle.helpers import (
    ORACLE,
    Scene,
    Stepped,
    kinds,
    of_kind,
    under_twins_of_5,
)


def test_rule_17_a_kill_takes_all_the_oinks():
    scene = Scene(4)
    scene.players[2].oinks["air"] = 1
    scene.kill(2)
    killer, victim = scene.players[0], scene.players[2]
    assert (killer.kills, killer.oinks) == (1, {"fire": 10, "water": 10, "air": 6, "earth": 10})
    assert (victim.out, sum(victim.oinks.values())) == ("killed", 0)
    assert [scene._match.is_eliminated(seat) for seat in range(4)] == [False, False, True, False]


def test_rule_17_a_death_by_burn_scores_nothing():
    scene = Scene(4)
    victim = scene.players[1]
    victim.life, victim.burn, victim.shield = 1, 2, 5
    scene.skip_turn()
    assert (victim.out, scene.prompt.seat) == ("died", 2)
    assert [(player.kills, player.oinks["air"]) for player in scene.players] == [
        (0, 5),
        (0, 0),
        (0, 5),
        (0, 5),
    ]


@pytest.mark.parametrize(
    ("players", "defender_life", "outs", "result"),
    [(4, 20, ["died", None], None), (6, 1, ["died", "killed"], None), (2, 1, [None, "killed"], (0,))],
)
def test_rule_17_damage_lands_before_reflection(players, defender_life, outs, result):
    scene = Scene(players, specials=["air-1*", "fire-6*"])
    scene.deal(0, "air-1*")
    scene.deal(1, "fire-6*")
    scene.players[0].life, scene.players[1].life = 1, defender_life
    scene.do("attack", "air-1*", target=1)
    scene.do("block", "fire-6*")
    assert [player.out for player in scene.players[:2]] == outs
    assert [player.kills for player in scene.players[:2]] == [defender_life == 1, 0]
    assert (scene.result and scene.result.winners) == result


def test_rule_18_a_new_deck_costs_three_oinks_of_each_element_even_while_defending():
    scene = under_twins_of_5()
    scene.wear_down(1, 1)
    defender = scene.players[1]
    assert kinds(scene.do("block")) == ["block", "draw", "deck-out", "draw"]
    assert defender.oinks == dict.fromkeys(ELEMENTS, 2)
    assert (len(defender.hand), len(defender.deck), defender.discard) == (5, 31, [])


def test_rule_18_who_cannot_pay_is_out_and_it_is_no_kill():
    scene = under_twins_of_5(players=3)
    scene.wear_down(1, 1)
    scene.players[1].oinks["earth"] = 2
    scene.do("block")
    assert (scene.players[1].out, scene.players[0].kills, scene.result) == ("decked", 0, None)


def test_rule_18_drawing_the_last_card_costs_nothing():
    scene = Scene()
    scene.wear_down(0, 1)
    assert not of_kind(scene.skip_turn(), "deck-out")
    assert len(scene.players[0].deck) == 0


def test_rule_19_with_three_players_the_first_kill_wins():
    scene = Scene(3)
    assert kinds(scene.kill(1))[-2:] == ["out", "end"]
    assert scene.result.winners == (0,)


def test_rule_19_the_game_ends_when_nobody_can_pass_the_leader_who_may_be_dead():
    scene = Scene(5)
    scene.kill(4)
    scene.finish_turn()
    for _ in range(3):
        scene.skip_turn()
    scene.players[0].life, scene.players[0].burn = 1, 1
    assert scene.result is None
    scene.players[1].life, scene.players[1].burn = 1, 1
    scene.skip_turn()
    scene.skip_turn()
    assert scene.result is None
    scene.skip_turn()
    assert [player.out for player in scene.players] == ["died", "died", None, None, "killed"]
    assert scene.result.winners == (0,)


def test_rule_20_of_tied_leaders_the_one_who_stayed_longest_wins():
    scene = Scene(4)
    scene.kill(3)
    scene.finish_turn()
    scene.kill(0)
    scene.finish_turn()
    assert scene.result is None
    scene.players[2].oinks["air"] = 0
    scene.wear_down(2, 0)
    scene.skip_turn()
    assert (scene.result.winners, scene.result.details) == ((1,), {"kills": [1, 1, 0, 0]})
    assert scene.events[-1]["why"] == "outlasted"


def test_rule_20_with_no_kills_the_last_to_deck_out_wins():
    scene = Scene(3, start={"oinks": 0})
    while scene.result is None:
        scene.skip_turn()
    assert [event["seat"] for event in of_kind(scene.events, "out")] == [0, 1]
    assert scene.result.winners == (2,)


def test_rule_21_a_leaver_cannot_win_and_does_not_hold_the_lead():
    scene = Scene(4)
    scene.kill(1)
    scene.leave(0)
    assert (scene.result, scene.players[0].out, scene.prompt.seat) == (None, "left", 2)
    scene.leave(2)
    assert scene.result.winners == (3,)


def test_rule_21_one_who_leaves_after_dying_can_still_win():
    scene = Scene(5)
    scene.kill(4)
    scene.finish_turn()
    scene.players[0].life, scene.players[0].burn = 1, 1
    for _ in range(3):
        scene.skip_turn()
    scene.leave(0)
    scene.leave(1)
    assert scene.result.winners == (0,)


@pytest.mark.parametrize("before_the_attack_arrives", [False, True])
def test_rule_21_leaving_cannot_deny_a_kill(before_the_attack_arrives):
    scene = Scene(3)
    scene.players[1].life = 1
    if before_the_attack_arrives:
        scene.leave(1)
    scene.do("attack", kind="solo", target=1)
    if not before_the_attack_arrives:
        scene.leave(1)
    assert (scene.result.winners, scene.players[0].kills, scene.players[1].out) == ((0,), 1, "killed")


def test_rule_21_a_resignation_waits_for_an_attack_that_could_change_the_winner():
    scene = Scene(3)
    scene.players[1].life = 1
    scene.players[2].kills = 1
    scene.players[2].out = "died"
    scene.state.fallen.append(scene.state.living.pop(2))
    scene.leave(1)
    assert scene.result is None
    scene.do("attack", kind="solo")
    assert scene.result.winners == (0,)


@pytest.mark.parametrize("leaver", [0, 1])
def test_rule_21_a_two_player_resignation_ends_the_game_at_once(leaver):
    scene = Scene()
    scene.leave(leaver)
    assert scene.result.winners == (1 - leaver,)
    assert kinds(scene.events)[-2:] == ["out", "end"]


def test_rule_22_tournament_decks_are_public_and_there_is_no_oracle():
    rules = GAME.ruleset("tournament")
    deck = GAME.read_deck("Fire 7*\nMorning Dew", rules)
    game = Stepped(2, 0, ruleset=rules, decks=[deck, None])
    owned = sorted(map(game.eyes(None).get, game.state.players[0].deck.pool))
    assert owned == sorted({*STANDARD_FACES, "fire-7*", "water-1*"} - {"fire-7", "water-1"})
    assert game.rules.view(game.eyes(1))["players"][0]["specials"] == ["fire-7*", "water-1*"]
    game.finish()
    assert not of_kind(game.events, "oracle")


def test_rule_22_a_special_already_owned_cannot_be_acquired():
    scene = Scene(specials=["fire-9*"])
    scene.lay(ORACLE)
    assert {option.move["face"] for option in scene.offered("acquire")} == set(ORACLE.split()[:4])
