"""What a person does on the page, for the tests that use a browser."""

import time

from playwright.sync_api import Locator, expect

from tests.processes import PATIENCE_SECONDS


def press(page, words):
    page.get_by_role("button", name=words, exact=True).click()


def press_in_menu(page, words):
    press(page, "Menu")
    press(page, words)


def say_ready(page):
    press(page, "I am ready")


def say(page, words):
    page.get_by_label("Say something").fill(words)
    page.keyboard.press("Enter")


def place_of(page, name):
    return page.locator(".company .place").filter(has=page.get_by_text(name, exact=True))


def joining(host):
    """The arguments that join the lobby which this page hosts."""
    code, address = host.locator(".code").inner_text(), host.locator(".invitation code").inner_text()
    return "join", code, "--address", address


def begin(host, *guests):
    """Start a lobby that waits for its host's word."""
    for guest in guests:
        say_ready(guest)
    press(host, "Start the game")
    for page in (host, *guests):
        expect(page.locator(".seat").first).to_be_visible()


def next_to_act(pages, selector):
    """The first page that shows `selector`, or None once all show the ending."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not all(page.locator(".ending").count() for page in pages):
        assert time.monotonic() < give_up, "nobody is asked"
        for page in pages:
            if page.locator(selector).count():
                return page
        pages[0].wait_for_timeout(20)
    return None


def _attack_or_take(page, touch, attacks=True):
    question = page.locator(".prompt").element_handle()
    hardest = page.get_by_role("group", name="Attacks", exact=True).get_by_role("button").first
    if hardest.count():
        if hardest.get_attribute("aria-pressed") != "true":
            touch(hardest)
        expect(hardest).to_have_attribute("aria-pressed", "true")
    if hardest.count() and attacks:
        if page.locator(".commits .preview").count():
            touch(page.locator(".aim").first)
        touch(page.locator(".commits .primary"))
    else:
        touch(page.locator(".commits button").last)
    # The next question gets a node of its own, however soon it comes.
    question.wait_for_element_state("hidden")


def rumble(page):
    """Make one move of Oracle Rumble: attack the first rival as hard as possible, and never block."""
    _attack_or_take(page, Locator.click)


def tap_rumble(page, attacks=True):
    """The same move as `rumble`, on a touch screen. Unless it `attacks`, it discards those cards."""
    _attack_or_take(page, Locator.tap, attacks)


def play_out(*pages):
    while page := next_to_act(pages, ".prompt"):
        rumble(page)
