"""A phone's pages and its owner's, in a real browser."""

import io
from types import SimpleNamespace

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.web.clicking import next_to_act, place_of, press, press_in_menu, rumble, say, tap_rumble
from tests.web.client import origin_of
from tests.web.looking import LAPTOP, PHONE, SIZES, faults_at_each_size, resize

LOCK = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def owner(serve, visit, brief):
    """Ada's page, in a lobby with her QR code on show."""
    page = visit(serve("host", "--name", "Ada", "--ruleset", brief, "--ui", "web", "--pace", 0), LAPTOP)
    press(page, "Let friends join from phones")
    page.wait_for_function("() => document.querySelector('.phone-code img')?.naturalWidth")
    return page


@pytest.fixture
def scan(owner, visit):
    def open_page():
        picture = Image.open(io.BytesIO(owner.screenshot()))
        url = zxingcpp.read_barcode(picture).text
        page = visit(SimpleNamespace(address=f"{origin_of(url)}/", first_page=url), PHONE, touch=True)
        expect(page.get_by_label("Your name")).to_be_visible()
        return page

    return open_page


def ask_to_play(phone, name):
    phone.get_by_label("Your name").fill(name)
    press(phone, "Ask to play")


def test_a_phone_scans_asks_plays_and_calls_the_next_game(owner, scan):
    phone = scan()
    assert faults_at_each_size(phone, "h1", "input", "form button", ".candour", sizes=SIZES) == []
    ask_to_play(phone, "<b>Bo</b>")
    expect(phone.locator("h1")).to_have_text("Waiting for Ada to let you in.")
    expect(phone.locator(".candour")).to_contain_text("Ada could see your cards")
    assert faults_at_each_size(phone, "h1", "button", sizes=SIZES) == []
    expect(owner.locator(".phone-request")).to_contain_text("<b>Bo</b> asks to play")
    assert faults_at_each_size(owner, ".phone-request button", ".phone-code img", sizes=SIZES) == []
    resize(owner, LAPTOP)
    press(owner, "Let in")
    for page in (owner, phone):
        expect(place_of(page, "<b>Bo</b>")).to_contain_text("Ada")
    assert faults_at_each_size(phone, ".ready-bar button") == []
    assert owner.locator(".code").inner_text() not in phone.content()

    press(phone, "Chat")
    say(phone, "Hello")
    expect(owner.locator(".chat")).to_contain_text("Hello")
    phone.keyboard.press("Escape")
    press(phone, "I am ready")
    press(owner, "Start the game")
    expect(phone.locator(".run-by")).to_have_text("Ada's computer runs your seat, and could see your cards.")
    expect(owner.locator(".run-by")).to_contain_text("Ada's computer runs the seat of <b>Bo</b>")
    while next_to_act([owner, phone], ".prompt") is owner:
        rumble(owner)
    assert faults_at_each_size(phone, ".run-by", ".prompt", ".held", ".seat") == []
    while page := next_to_act([owner, phone], ".prompt"):
        (rumble if page is owner else tap_rumble)(page)
    assert faults_at_each_size(phone, ".ending h2", ".ending .row > *", ".run-by") == []
    press(phone, "Play again")
    expect(owner.locator(".company .place:not(.empty)")).to_have_count(2)

    press(owner, "Leave")
    press(owner, "Close it and leave")
    expect(phone.locator(".doorstep")).to_contain_text("To come back, scan the QR code again.")
    owner.locator(".finished li").get_by_role("button", name="Replay").click()
    expect(owner.locator(".verdict")).to_contain_text("<b>Bo</b> played on a phone. Ada's computer ran")


def test_a_phone_trusts_no_socket_after_a_lock_and_a_second_scan_finds_its_seat(owner, scan):
    phone = scan()
    url, sockets, dead = phone.url, [], set()

    def relay(near):
        """A socket in `dead` stays open, and carries nothing."""
        far = near.connect_to_server()
        sockets.append(near)
        near.on_message(lambda text: near in dead or far.send(text))
        far.on_message(lambda text: near in dead or near.send(text))

    phone.route_web_socket("**/socket", relay)
    ask_to_play(phone, "Bo")
    press(owner, "Let in")
    expect(place_of(phone, "Bo")).to_be_visible()
    phone.evaluate(LOCK, True)
    dead.update(sockets)
    press(owner, "Add a bot")
    expect(owner.locator(".company .place:not(.empty)")).to_have_count(3)
    # No timer that looks at the socket runs from here on, so only the unlocking can mend it.
    phone.evaluate("() => { for (let id = setInterval(() => {}); id; id--) clearInterval(id); }")
    phone.evaluate(LOCK, False)
    expect(phone.locator(".company .place:not(.empty)")).to_have_count(3)

    phone.goto(url)
    expect(place_of(phone, "Bo")).to_contain_text("You")
    press_in_menu(phone, "Leave")
    phone.locator("dialog[open] button.danger").click()
    expect(phone.locator(".doorstep")).to_contain_text("To come back, scan the QR code again.")
    expect(place_of(owner, "Bo")).to_have_count(0)
