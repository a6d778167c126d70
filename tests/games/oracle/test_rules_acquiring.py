"""Rules 1 to 9 of docs/oracle.md: set-up and the oracle."""

import pytest

from p2parena.engine import LocalGame
from p2parena.engine.requests import Chance
from p2parena.games.oracle import GAME
from p2parena.games.oracle.rules.cards import ELEMENTS, SPECIAL_FACES, STANDARD_FACES, VALUE
from tests.games.oracle.helpers import (
    JUNK,
    ORACLE,
    Scene,
    Stepped,
    of_kind,
    shopping,
)


def test_rule_01_everyone_has_life_oinks_and_a_standard_deck():
    scene = Scene(3)
    for player in scene.players:
        assert (player.life, player.oinks) == (20, dict.fromkeys(ELEMENTS, 5))
        assert sorted(scene.faces(player.seat, player.hand + player.deck.pool)) == sorted(STANDARD_FACES)
    assert len(set(STANDARD_FACES)) == 36
    other = Scene(start={"life": 7, "oinks": 2}).players[1]
    assert (other.life, other.oinks["air"]) == (7, 2)


def test_rule_02_the_highest_card_starts_and_only_the_tied_draw_again():
    redraws = 0
    for seed in range(20):
        game = LocalGame(GAME, 6, seed)
        seats, seen = list(range(6)), []
        for draw in of_kind(game.events, "first-draw"):
            assert draw["seats"] == seats
            values = [VALUE[face] for face in draw["faces"]]
            seats = [seat for seat, value in zip(seats, values, strict=True) if value == max(values)]
            seen += draw["faces"]
        redraws += len(seen) > 6
        assert list(game.prompts()) == seats
        assert len(set(seen)) == len(seen)
    assert redraws


def test_rule_02_the_common_deck_is_shuffled_when_it_comes_round():
    game = Stepped(2, 0)
    pool = list(STANDARD_FACES)
    for _ in range(18):
        first = pool.pop(0)
        twin = next(index for index, face in enumerate(pool) if VALUE[face] == VALUE[first])
        pool.pop(twin)
        game._match.roll([0, twin])
    assert game.request == Chance((36, 35))


def test_rule_02_play_goes_up_through_the_seats():
    scene = Scene(4)
    for _ in range(5):
        scene.skip_turn()
    turns = [(event["round"], event["seat"]) for event in of_kind(scene.events, "turn")]
    assert turns == [(1, 0), (1, 1), (1, 2), (1, 3), (2, 0), (2, 1)]


def test_rule_03_five_of_the_36_spells_form_the_oracle():
    state = Scene().state
    assert len(state.oracle) == 5
    assert sorted(state.oracle + state.spell_deck.pool) == sorted(SPECIAL_FACES)


@pytest.mark.parametrize(("players", "shield"), [(2, 2), (3, 2), (4, 0)])
def test_rule_04_private_hands_of_five_and_shields_at_small_tables(players, shield):
    game = LocalGame(GAME, players, 5)
    ((starter, prompt),) = game.prompts().items()
    for seat, player in enumerate(prompt.view["players"]):
        assert [card["face"] is not None for card in player["hand"]] == [seat == starter] * 5
        assert player["shield"] == (0 if seat == starter else shield)


def test_rule_05_the_counterpart_leaves_and_the_special_goes_under_the_deck():
    scene = shopping()
    player = scene.players[0]
    scene.do("acquire", face="fire-1*")
    assert scene.faces(0, player.deck.bottom) == ["fire-1*"]
    assert "fire-1" not in scene.faces(0, player.hand + player.deck.pool + player.discard)
    assert len(player.hand) == 5

    old = set(player.deck.pool + player.deck.bottom)
    scene.do("acquire", face="water-2*")
    assert scene.faces(0, player.deck.bottom) == ["water-2*"]
    assert "fire-1*" in scene.faces(0, player.deck.pool + player.hand)
    assert old.isdisjoint(player.deck.pool + player.hand)


@pytest.mark.parametrize(("move", "source"), [("discard", "discard"), ("charge", "bar"), (None, "deck")])
def test_rule_05_the_counterpart_is_shown_and_taken_from_wherever_it_is(move, source):
    scene = shopping()
    scene.deal(0, "air-9" if move else "air-8 air-7 air-6 air-5 air-4")
    scene.do(move or "discard", "air-9" if move else "air-8")
    scene.skip_turn()
    scene.deal(0, JUNK)
    scene.lay(ORACLE)
    player = scene.players[0]
    (option,) = scene.offered("acquire", face="air-9*", price="oink")
    discards = [card for card in player.discard if card != option.move["card"]]
    events = scene.do("acquire", face="air-9*")
    assert events[0]["source"] == source
    assert scene.eyes(None).get(option.move["card"]) == "air-9"
    assert (player.discard, player.bar) == (discards, [])


def test_rule_06_a_counterpart_in_hand_makes_it_free_and_the_turn_goes_on():
    scene = shopping()
    assert {option.move["face"] for option in scene.offered("acquire", price="free")} == set(
        ORACLE.split()[:2]
    )
    scene.do("acquire", face="fire-1*")
    scene.do("acquire", face="water-2*", price="free")
    assert (scene.prompt.seat, scene.choices()) == (0, {"acquire", "end"})
    assert scene.players[0].oinks == dict.fromkeys(ELEMENTS, 5)


def test_rule_07_otherwise_it_costs_an_oink_and_ends_the_turn():
    scene = shopping()
    scene.do("acquire", face="fire-1*")
    scene.deal(0, "water-2 water-3 water-4 water-5 water-6")
    scene.do("acquire", face="air-9*", price="oink")
    assert scene.players[0].oinks == {"fire": 5, "water": 5, "air": 4, "earth": 5}
    assert scene.prompt.seat == 1


def test_rule_07_no_oink_of_its_element_no_purchase():
    scene = shopping()
    scene.players[0].oinks["fire"] = 0
    assert not scene.offered("acquire", face="fire-9*")
    assert [card["price"] for card in scene.prompt.view["oracle"]] == ["free"] * 2 + ["oink"] * 2 + [
        "unaffordable"
    ]


def test_a_card_that_a_tournament_deck_already_has_shows_no_price():
    scene = Scene(specials=["fire-9*"])
    scene.lay(ORACLE)
    assert not scene.offered("acquire", face="fire-9*")
    assert [card["price"] is None for card in scene.prompt.view["oracle"]] == [False] * 4 + [True]


def test_rule_07_an_option_allows_several_purchases_at_an_oink_each():
    scene = shopping(oracle={"several_purchases": True})
    scene.do("acquire", face="air-9*")
    assert {card["price"] for card in scene.prompt.view["oracle"]} == {"oink"}
    scene.do("acquire", face="fire-1*")
    assert scene.players[0].oinks == {"fire": 4, "water": 5, "air": 4, "earth": 5}
    assert scene.choices() == {"acquire", "end"}


def test_rule_08_the_slot_is_refilled_until_the_spell_deck_is_empty():
    scene = shopping()
    scene.state.spell_deck.pool = ["air-5*"]
    scene.do("acquire", face="water-2*")
    assert scene.state.oracle == ORACLE.replace("water-2*", "air-5*").split()
    scene.do("acquire", face="fire-1*")
    assert scene.state.oracle == ["air-5*", "air-9*", "earth-9*", "fire-9*"]


def test_rule_09_a_cycle_without_acquisition_refreshes_the_oracle():
    scene = shopping(players=3)
    scene.do("acquire", face="air-9*")
    before = list(scene.state.oracle)
    scene.skip_turn()
    scene.skip_turn()
    assert scene.state.oracle == before
    scene.skip_turn()
    assert scene.state.spell_deck.bottom == before
    assert len(set(scene.state.oracle) - set(before)) == 5
    assert not of_kind(scene.skip_turn() + scene.skip_turn(), "oracle")
    assert of_kind(scene.skip_turn(), "oracle")


def test_rule_09_the_cycle_does_not_wait_for_the_dead():
    scene = Scene(5)
    scene.kill(4)
    scene.finish_turn()
    assert not of_kind(scene.skip_turn() + scene.skip_turn(), "oracle")
    assert of_kind(scene.skip_turn(), "oracle")
