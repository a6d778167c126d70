"""A click never commits what was not seen. The page's clock is stopped, so that load changes nothing."""

import pytest
from playwright.sync_api import expect

from tests.web.clicking import press
from tests.web.feeding import ask_again, listen_in, sent
from tests.web.looking import PHONE

MENU = [("Rest",), ("Attack", "Bo"), ("Attack", "Cy"), ("Take 2 damage",)]
A_DRAW_MS = 20
LONG_ENOUGH_MS = 500


def middle_of(page, words):
    box = page.get_by_role("button", name=words).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def chosen(page):
    return [message["option"] for message in sent(page, "choose")]


@pytest.fixture(params=["mouse", "touch"])
def asked(request, tiny, visit):
    """A page with MENU open. `poke(x, y)` clicks or taps it, and waits for nothing."""
    touch = request.param == "touch"
    page = visit(tiny(3), PHONE, touch=touch)
    page.clock.install()
    listen_in(page)
    press(page, "Stop explaining")
    ask_again(page, MENU)
    page.poke = page.touchscreen.tap if touch else page.mouse.click
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.clock.run_for(LONG_ENOUGH_MS)
    return page


def test_a_double_click_commits_nothing_new_and_a_click_elsewhere_need_not_wait(asked):
    page = asked
    spot = middle_of(page, "Rest")
    first = middle_of(page, "Attack")
    page.poke(*first)
    expect(page.locator(".trail")).to_be_visible()
    page.poke(*first)
    expect(page.locator(".click-shield.struck")).to_have_count(1)
    page.poke(*middle_of(page, "Cy"))
    assert chosen(page) == [2]

    # The next question comes at once, with the same button in the same place.
    ask_again(page, MENU, wait=False)
    page.clock.run_for(A_DRAW_MS)
    page.poke(*spot)
    assert chosen(page) == [2]
    page.clock.run_for(LONG_ENOUGH_MS)
    page.poke(*spot)
    assert chosen(page) == [2, 0]
    ask_again(page, MENU, wait=False)
    page.clock.run_for(A_DRAW_MS)
    page.clock.run_for(300)
    page.poke(*spot)
    assert chosen(page) == [2, 0]

    # An ordinary click of Playwright's waits for the shield, and is not lost.
    page.clock.resume()
    press(page, "Take 2 damage")
    assert chosen(page) == [2, 0, 3]


def test_a_held_key_or_button_and_a_double_click_on_a_dialog_commit_nothing(tiny, visit):
    page = visit(tiny(3))
    page.clock.install()
    listen_in(page)
    press(page, "Stop explaining")
    ask_again(page, MENU)
    page.get_by_role("button", name="Attack").focus()
    for _ in range(5):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.get_by_role("button", name="Bo")).to_be_focused()
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Rest").hover()
    page.mouse.down()
    ask_again(page, [("Give up",), ("Flee", "Bo"), ("Flee", "Cy"), ("Pass",)])
    expect(page.locator(".click-shield")).to_have_count(0)
    page.mouse.up()
    assert chosen(page) == []

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.mouse.dblclick(*middle_of(page, "Leave"))
    expect(page.locator("dialog[open] .click-shield.struck")).to_have_count(1)
