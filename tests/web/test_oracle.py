"""What Oracle Rumble's table tells a player, and how it takes a move."""

import re

import pytest
from playwright.sync_api import expect

import p2parena
from tests.games.oracle.helpers import JUNK, Scene, shopping, under_twins_of_5
from tests.web.clicking import next_to_act, press_in_menu, tap_rumble
from tests.web.looking import LAPTOP, PHONE, SIZES, layout_faults, resize
from tests.web.oracle_scenes import fullest


def held(page, words):
    return page.locator(".held").filter(has=page.get_by_role("img", name=words))


def test_a_phone_taps_through_a_whole_game_with_nothing_out_of_sight(serve, visit, brief):
    game = serve("play", "--players", 3, "--ruleset", brief, "--ui", "web", "--pace", 0)
    page = visit(game, PHONE, touch=True)
    while next_to_act([page], ".prompt"):
        assert layout_faults(page, ".prompt", ".held", ".seat") == []
        tap_rumble(page)
    expect(page.locator(".rumble-outcome")).to_contain_text(re.compile("wins? .*KILL"))


@pytest.mark.parametrize(("life", "headline"), [(20, "3 damage"), (3, "KILL!")])
def test_damage_that_gets_through_a_block_is_not_called_blocked(oracle, life, headline):
    scene = Scene(3, ["air-9*"])
    scene.deal(0, "air-9*")
    scene.deal(1, "fire-9")
    scene.players[1].life = life
    scene.do("attack", "air-9*", target=1)
    page = oracle.show(scene, seat=1)
    expect(page.locator(".bar .status")).to_have_text("Defend")
    held(page, "Fire 9").tap()
    block = page.locator(".commits .primary")
    expect(block).to_contain_text("That kills you" if life == 3 else "3 gets through")
    block.tap()
    expect(page.locator(".clash strong")).to_have_text(headline)
    expect(page.locator(".clash")).to_contain_text("Through the block")


def test_after_an_attack_the_oracle_is_dimmed_and_says_why(oracle):
    scene = shopping()
    page = oracle.show(scene)
    expect(page.locator(".price.free")).to_have_count(2)
    scene.do("attack", "fire-6"), scene.do("take")
    oracle.catch_up()
    expect(page.locator(".oracle.shut")).to_contain_text("You attacked, so you cannot acquire this turn.")
    expect(page.locator(".price")).to_have_count(0)
    page.locator(".offer").first.tap()
    expect(page.locator("dialog[open] .card")).to_be_visible()


def test_a_move_that_decks_you_out_is_warned_of(oracle):
    scene = Scene(start={"oinks": 2})
    scene.deal(0, "fire-5 air-5")
    scene.wear_down(0, 1)
    page = oracle.show(scene)
    held(page, "Fire 5").tap()
    expect(page.locator(".commits .primary")).to_be_visible()
    expect(page.locator(".warning")).to_have_count(0)
    held(page, "Air 5").tap()
    expect(page.locator(".warning")).to_contain_text("this decks you out")
    expect(page.locator(".commits .primary")).to_contain_text("Decks you out")


def test_the_ending_says_why_a_dead_player_won_and_who_wins_if_you_resign(oracle):
    scene = Scene(3)
    scene.kill(1)
    assert scene.result.winners == (0,)
    scene.players[0].out = "killed"
    outcome = oracle.show(scene, seat=2).locator(".rumble-outcome")
    expect(outcome).to_contain_text("Player 1 wins with 1 KILL, which nobody can beat. KILLs still count")
    expect(outcome.get_by_role("img", name="1 KILL")).to_be_visible()

    oracle.show(Scene(2), result=p2parena.End("resigned", (), {}, "You resigned."))
    expect(outcome).to_contain_text("With you gone, Player 2 wins")


def test_picks_outlast_a_reload_and_escape_takes_them_back(oracle):
    page = oracle.show(shopping())
    for pick in (held(page, "Fire 6"), page.locator(".offer").first):
        pick.tap()
        oracle.reload()
        expect(pick).to_have_attribute("aria-pressed", "true")
        page.keyboard.press("Escape")
        expect(page.locator(".rumble [aria-pressed=true]")).to_have_count(0)
    assert oracle.moves == []


def test_a_few_keys_make_an_attack_and_a_screen_reader_is_told_what_numbers_are(oracle):
    resize(oracle.page, LAPTOP)
    page = oracle.show(fullest(12))
    expect(page.locator('[data-seat="1"]').get_by_role("img", name="19 of 20 life")).to_be_visible()
    for key in ("a", "r", "r", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".clash")).to_be_visible()
    assert [(move["do"], move["kind"], move["target"]) for move in oracle.moves] == [("attack", "house", 2)]


def test_a_suggestion_picks_its_cards_and_rival_and_plays_nothing(oracle):
    scene = Scene(3)
    scene.deal(0, JUNK)
    page = oracle.show(scene)
    [attack] = scene.offered("attack", "earth-4", target=2)
    oracle.suggest(attack)
    expect(page.locator(".held[aria-pressed=true] .card")).to_have_attribute("aria-label", "Earth 4")
    expect(page.locator(".commits .primary")).to_contain_text("Attack Player 3")
    assert oracle.moves == []


def test_each_kind_of_decision_has_its_own_lesson(oracle):
    scene = under_twins_of_5()
    page = oracle.show(scene, seat=1)
    expect(page.locator(".lesson")).to_contain_text("Block with the same kind")
    scene.do("take"), scene.finish_turn()
    oracle.catch_up()
    expect(page.locator(".lesson")).to_contain_text("then a rival to attack")
    press_in_menu(page, "Key")
    expect(page.locator("dialog[open]")).to_contain_text("A shield takes this much damage")


def test_a_table_at_rest_is_still(oracle):
    oracle.page.emulate_media(reduced_motion="no-preference")
    scene = Scene(3)
    scene.kill(2)
    for seat in (0, 2):
        page = oracle.show(scene, seat)
        for size in SIZES:
            resize(page, size)
            page.wait_for_function(
                "() => document.querySelector('.rumble').getAnimations({subtree: true}).length === 0"
            )
