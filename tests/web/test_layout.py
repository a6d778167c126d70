"""Games that are drawn from their layouts, on a real page."""

import pytest
from playwright.sync_api import expect

from p2parena import find_game
from p2parena.engine import LocalGame
from tests.layout_scenes import (
    PLAIN_MARKUP,
    as_plug_in,
    example,
    full_holdem,
    hostile,
    install,
    played,
    showing,
)
from tests.web.clicking import press
from tests.web.looking import LAPTOP, PHONE, SIZES, faults_at_each_size
from tests.web.showing import Shown

TOGETHER = (".laid-asked h2", ".laid-own .laid-piece", ".laid-seat", ".laid-middle .laid-piece")
HAND = ".laid-own button.laid-piece"
PICKED = ".laid-piece[aria-pressed=true]"


@pytest.fixture
def shown(serve, visit):
    return Shown(visit(serve("web"), PHONE, touch=True), find_game("hearts"))


def passing():
    return played(find_game("hearts"), 4, lambda scene, prompt: len(prompt.options) == 286)


def test_three_cards_are_picked_kept_over_a_reload_and_passed(shown):
    scene = passing()
    handles = [card["handle"] for card in scene.prompts()[0].view["players"][0]["hand"]]
    page = shown.show(scene)
    expect(page.locator(".lesson")).to_contain_text("gold edge")
    page.locator(HAND).nth(0).tap()
    press(page, "List 66 options")
    expect(page.locator(".option").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(PICKED)).to_have_count(0)
    press(page, "Hide the list")
    # The fourth takes the place of the first.
    for index in (1, 12, 4, 8):
        page.locator(HAND).nth(index).tap()
    expect(shown.reload().locator(PICKED)).to_have_count(3)
    assert faults_at_each_size(page, *TOGETHER, ".laid-commit") == []
    assert shown.moves == []
    page.locator(".laid-commit").tap()
    expect(page.locator(PICKED)).to_have_count(0)
    assert sorted(shown.moves[0]["cards"]) == sorted(handles[index] for index in (4, 8, 12))


def test_a_suggestion_is_picked_and_only_legal_cards_can_be(shown):
    def must_follow(scene, prompt):
        return len(prompt.view["trick"]) == 3 and prompt.view["tricks"] and 1 < len(prompt.options) < 6

    scene = played(find_game("hearts"), 4, must_follow)
    page, prompt = shown.show(scene), scene.prompts()[0]
    expect(page.locator(HAND)).to_have_count(len(prompt.options))
    shown.suggest(prompt.options[1])
    expect(page.locator(PICKED)).to_have_count(1)
    expect(page.locator(".laid-commit")).to_have_text(" ".join(prompt.labels[1]))
    assert faults_at_each_size(page, *TOGETHER, sizes=SIZES) == []
    page.get_by_role("button", name="Menu").tap()
    press(page, "Key")
    expect(page.locator("dialog[open].key")).to_contain_text("A gold edge marks what you can pick")
    assert faults_at_each_size(page, sizes=[PHONE]) == []
    assert shown.moves == []


def test_nine_seats_of_holdem_fit_for_a_player_and_a_spectator(shown):
    scene = full_holdem(lambda view: len(view["board"]) == 4)
    page = shown.switch_to(find_game("holdem")).show(scene)
    assert faults_at_each_size(page, *TOGETHER, ".option", sizes=SIZES) == []
    shown.show(full_holdem(lambda view: view["last_showdown"]))
    assert faults_at_each_size(page, *TOGETHER[:3], ".laid-area", ".option", sizes=SIZES) == []
    expect(shown.show(scene, seat=None).locator(".laid-seat")).to_have_count(9)
    assert faults_at_each_size(page, *TOGETHER[2:], sizes=SIZES) == []


def test_a_die_narrows_the_bids_and_the_menu_does_the_rest(shown, monkeypatch):
    game = install(monkeypatch, example("liars_dice"))
    page = shown.switch_to(game).show(played(game, 6, lambda scene, prompt: prompt.view["bid"]))
    expect(page.get_by_role("button", name="Liar!")).to_be_visible()
    page.get_by_role("button", name="die showing 4").tap()
    expect(page.get_by_role("button", name="Liar!")).to_have_count(0)
    assert faults_at_each_size(page, *TOGETHER, sizes=SIZES) == []
    press(page, "Bid 3")
    expect(page.locator(PICKED)).to_have_count(0)
    assert shown.moves == [{"do": "bid", "count": 3, "face": 4}]


def test_hostile_text_stays_text_and_inside_the_screen(shown, monkeypatch):
    game = install(monkeypatch, showing(hostile))
    page = shown.switch_to(game).show(LocalGame(game, 2))
    expect(page.locator(".laid-middle .laid-heading")).to_have_text(PLAIN_MARKUP)
    assert page.locator(".laid img, .laid [data-colour*=url]").count() == 0
    assert faults_at_each_size(page, ".laid-asked h2", ".option", sizes=SIZES) == []


def test_a_grid_game_is_played_by_keyboard_and_by_click_and_replayed(serve, visit, tmp_path):
    page = visit(serve("web", "--pace", 0, env=as_plug_in(tmp_path, "four_in_a_row")), LAPTOP)
    titles = ["Oracle Rumble", "Ring Arena", "Hearts", "Texas hold'em", "Four in a row"]
    expect(page.locator(".game-tile > strong")).to_have_text(titles)
    page.get_by_role("radio", name="Four in a row").check()
    press(page, "Play against bots")
    page.get_by_role("button", name="a1: empty").focus()
    for key in ("ArrowRight", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(page.locator(PICKED)).to_have_count(6)
    expect(page.get_by_role("button", name="Drop in column b")).to_be_focused()
    assert faults_at_each_size(page, *TOGETHER, ".laid-commit", sizes=SIZES) == []
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="b6: red X")).to_be_visible()
    while True:
        page.locator("button.laid-piece, .ending").first.wait_for()
        if page.locator(".ending").count():
            break
        page.locator("button.laid-piece").first.click()
        page.locator(".laid-commit").click()
    discs = page.locator(".laid-grid .laid-disc")
    at_the_end = discs.count()
    press(page, "Start page")
    press(page, "Replay")
    expect(discs).to_have_count(1)
    press(page, "To the end")
    expect(discs).to_have_count(at_the_end)
    assert faults_at_each_size(page, ".laid-seat", sizes=SIZES) == []
