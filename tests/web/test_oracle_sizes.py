"""Oracle Rumble at its fullest, on each screen."""

import pytest

from tests.web.clicking import press
from tests.web.looking import PHONE, SIZES, faults_at_each_size
from tests.web.oracle_scenes import every_spell, fullest, played, under_a_house

TOGETHER = (".prompt", ".held", ".hints button", ".seat", ".bar .status", ".bar button")


@pytest.mark.parametrize("players", [3, 12])
def test_a_turn_shows_the_question_the_hand_the_prices_and_every_rival(oracle, players):
    page = oracle.show(fullest(players))
    in_sight = (*TOGETHER, ".offer", ".price")
    assert faults_at_each_size(page, *in_sight, ".lesson > *") == []
    press(page, "Stop explaining")
    page.locator(".hints button").first.tap()
    page.locator(".aim").last.tap()
    assert faults_at_each_size(page, *in_sight, ".commits button") == []


@pytest.mark.parametrize("players", [3, 12])
def test_a_defence_shows_the_attack_with_the_hand(oracle, players):
    page = oracle.show(under_a_house(players), seat=1)
    page.locator(".hints button").first.tap()
    assert faults_at_each_size(page, *TOGETHER, ".pile", ".clash", ".commits button") == []


@pytest.mark.parametrize("players", [3, 12])
def test_a_spectator_and_an_ending_fit(oracle, players):
    page = oracle.show(played(players, 1, lambda scene: scene.decisions > 6 * players), seat=None)
    assert faults_at_each_size(page, ".seat", ".offer", sizes=SIZES) == []
    page = oracle.show(played(players, 1, lambda scene: scene.result))
    assert faults_at_each_size(page, ".ending h2", ".rumble-outcome p", ".ending .row > *", sizes=SIZES) == []


def test_any_card_a_player_and_the_key_open_large(oracle):
    page = oracle.show(under_a_house(12), seat=1)
    for opener in (".pile", ".my-cards .look", '[data-seat="0"] button', ".bar nav button"):
        page.locator(opener).first.tap()
        assert faults_at_each_size(page, "dialog[open] header > *", sizes=(PHONE, SIZES[2])) == []
        page.keyboard.press("Escape")


def test_no_spell_has_small_or_clipped_text(oracle):
    clipped = (
        "(all) => all.filter((each) => each.scrollHeight > each.clientHeight + 1).map((each) => each.title)"
    )
    for scene in every_spell():
        page = oracle.show(scene)
        page.locator(".my-cards .look").tap()
        for face in scene.state.oracle:
            assert scene.rules.view(scene.eyes(0))["spells"][face]["text"] in page.inner_text("dialog[open]")
        assert page.locator("dialog[open] .card").evaluate_all(clipped) == []
