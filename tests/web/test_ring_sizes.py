"""Ring Arena on each screen, in games that bots have played into a tangle."""

import pytest

from tests.web.clicking import press, press_in_menu
from tests.web.looking import LAPTOP, PHONE, SIZES, SMALL_PHONES, faults_at_each_size
from tests.web.ring_scenes import brawl, is_a_melee, played

TOGETHER = (".decision h2", ".plans > *", ".option >> nth=0", ".tabs button", ".bar .status", ".bar button")


@pytest.mark.parametrize("players", [3, 12])
def test_a_turn_shows_the_question_the_plans_the_dice_and_every_piece_nearby(ring, players):
    page = ring.show(played(players, is_a_melee))
    in_sight = (*TOGETHER, ".piece", ".roll .dice", ".roll p", ".player:not(.far)")
    assert faults_at_each_size(page, *in_sight, ".lesson > *", sizes=SIZES) == []
    # On these, a crowded zone may have to scroll.
    assert faults_at_each_size(page, *TOGETHER, ".zone", ".roll .dice", sizes=SMALL_PHONES) == []
    press(page, "Stop explaining")
    page.locator(".piece.lit").first.tap()
    assert faults_at_each_size(page, *in_sight, ".trail button", sizes=SIZES) == []
    press(page, "Whole ring")
    assert faults_at_each_size(page, ".map", ".player", ".decision h2", ".tabs button", sizes=SIZES) == []


def test_a_crowded_zone_hides_no_piece(ring):
    page = ring.show(brawl())
    assert faults_at_each_size(page, *TOGETHER, ".piece", sizes=SIZES) == []
    page.locator(".piece.foe", has_text="Moss Bear").tap()
    assert faults_at_each_size(page, "dialog[open] header > *", "dialog[open] .spell-card") == []
    press(page, "Close")
    press_in_menu(page, "Key")
    assert faults_at_each_size(page, "dialog[open] header > *", sizes=(PHONE, LAPTOP)) == []


def test_the_mages_and_the_spellbook_fit(ring):
    page = ring.show(played(3, lambda prompt: True))
    assert faults_at_each_size(page, ".mages h2", ".choose", sizes=SIZES) == []
    page = ring.show(
        played(12, lambda prompt: prompt.view["round"] == 2 and prompt.view["players"][0]["plans"])
    )
    page.locator(".book button").first.tap()
    assert faults_at_each_size(page, *TOGETHER[:2], ".decision .primary", ".book [aria-pressed=true]") == []


@pytest.mark.parametrize("players", [3, 12])
def test_a_spectator_sees_the_whole_ring(ring, players):
    page = ring.show(played(players, is_a_melee), seat=None)
    assert faults_at_each_size(page, ".map", ".player", ".tabs button", sizes=SIZES) == []
    press(page, "Close up")
    assert faults_at_each_size(page, ".piece", ".tabs button", sizes=SIZES) == []
