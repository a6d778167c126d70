"""What surrounds a board, on a small screen."""

from playwright.sync_api import expect

from tests.web.clicking import joining, press, say
from tests.web.feeding import absent, ask_again, feed, listen_in
from tests.web.looking import PHONE, SIZES, SMALL_PHONES, layout_faults, resize

MOST_FOR_THE_FRAME = 100
OPEN_CLOSE_UP = """async () => {
    const { showCloseUp } = await import("./js/close-up.js");
    showCloseUp("A card", "Its words");
}"""
MEMORY = "async (name) => (await import('./js/memory.js')).%s"


def test_a_phone_has_one_bar_and_one_strip_and_sees_who_is_away(tiny, visit):
    page = listen_in(visit(tiny(3), PHONE, touch=True))
    press(page, "Got it")
    expect(page.locator(".bar .status")).to_have_text("Your turn")
    for size in (PHONE, *SMALL_PHONES):
        resize(page, size)
        assert layout_faults(page, ".bar .status", ".bar nav button", ".handle button") == []
        assert size[1] - page.locator(".stage").bounding_box()["height"] <= MOST_FOR_THE_FRAME

    feed(page, {"type": "phase", "phase": "game", "outcome": ""}, absent(1, seconds=500))
    for size in (*SIZES, *SMALL_PHONES):
        resize(page, size)
        assert layout_faults(page, ".bar .status", ".absent h2", ".absent button", ".countdown") == []

    resize(page, PHONE)
    page.get_by_role("button", name="Menu").tap()
    assert layout_faults(page, "dialog[open] button") == []
    page.get_by_role("button", name="Leave").tap()
    expect(page.locator("dialog[open] h2")).to_have_text("Leave the table?")


def test_the_strip_shows_the_latest_line_and_counts_unread_chat(serve, visit):
    ada = visit(serve("host", "--name", "Ada", "--ui", "web", home="Ada"))
    bo = visit(serve(*joining(ada), "--name", "Bo", "--ui", "web", home="Bo"), PHONE, touch=True)
    expect(bo.get_by_role("button", name="I am ready")).to_be_visible()
    for words in ("Hello", "Ready?"):
        say(ada, words)
    expect(bo.locator(".latest")).to_have_text("Ada Ready?")
    bo.reload()
    bo.get_by_role("button", name="Chat 2 unread").tap()
    assert layout_faults(bo, ".bar .status", ".said p", ".chat form > *") == []
    assert bo.get_by_label("Say something").evaluate("node => getComputedStyle(node).fontSize") == "16px"
    say(bo, "Soon")
    expect(bo.locator(".said p").last).to_have_text("Bo Soon")
    press(bo, "Close")
    bo.reload()
    expect(bo.locator(".latest")).to_have_text("Bo Soon")
    expect(bo.locator(".unread")).to_have_count(0)
    say(ada, "Good")
    expect(bo.locator(".unread")).to_have_text("1 unread")


def test_a_close_up_is_closed_by_a_tap_outside_or_by_escape(tiny, visit):
    page = visit(tiny(3), PHONE, touch=True)
    expect(page.locator(".question")).to_be_visible()
    for close in (lambda: page.touchscreen.tap(5, 5), lambda: page.keyboard.press("Escape")):
        page.evaluate(OPEN_CLOSE_UP)
        expect(page.get_by_role("dialog", name="A card")).to_contain_text("Its words")
        close()
        expect(page.locator("dialog")).to_have_count(0)


def test_picks_outlast_a_reload_and_not_their_question(tiny, visit):
    page = listen_in(visit(tiny(3)))
    expect(page.locator(".question")).to_be_visible()
    page.evaluate(MEMORY % "remember(name, [4, 2])", "cards")
    page.reload()
    expect(page.locator(".question")).to_be_visible()
    assert page.evaluate(MEMORY % "recall(name)", "cards") == [4, 2]
    ask_again(page, [("Pass",)])
    assert page.evaluate(MEMORY % "recall(name)", "cards") is None
