"""Lessons, the key and suggestions, as any game gets them."""

import re

from playwright.sync_api import expect

from tests.web.clicking import press
from tests.web.feeding import ask_again, feed, heard, listen_in, sent
from tests.web.looking import PHONE, SIZES, SMALL_PHONES, layout_faults, resize, serious_faults

MOST_FOR_A_LESSON = 60
MENU = [("Rest",), ("Attack", "Bo", "Gently"), ("Attack", "Bo", "Hard"), ("Attack", "Cy", "Hard")]


def test_a_lesson_is_given_once_and_can_be_stopped_and_begun_again(tiny, visit):
    page = listen_in(visit(tiny(3), PHONE, touch=True))
    lesson = page.locator(".lesson")
    expect(lesson).to_contain_text("A button with an arrow")
    page.reload()
    expect(lesson).to_be_visible()
    for size in (*SIZES, *SMALL_PHONES):
        resize(page, size)
        assert layout_faults(page, ".lesson > *", ".suggest", ".bar .status") == []
        assert lesson.bounding_box()["height"] <= MOST_FOR_A_LESSON
    ask_again(page, MENU)
    expect(lesson).to_have_count(0)

    # The next launch has another port.
    page = listen_in(visit(tiny(3), SIZES[1], touch=True))
    expect(page.locator(".question")).to_be_visible()
    lesson = page.locator(".lesson")
    expect(lesson).to_have_count(0)
    for ending in ("Got it", "Stop explaining"):
        press(page, "Key")
        press(page, "Explain everything again")
        expect(lesson).to_be_visible()
        press(page, ending)
        expect(lesson).to_have_count(0)
    page.context.clear_cookies(name="p2parena-lessons")
    ask_again(page, MENU)
    expect(lesson).to_have_count(0)

    press(page, "Key")
    expect(page.locator(".key-signs li", has=page.locator(".thinking"))).to_contain_text("deciding")
    expect(page.locator("dialog[open]")).to_contain_text("This button leads to more choices")
    expect(page.locator("dialog[open]")).to_contain_text("Explanations are off.")
    for size in SIZES:
        resize(page, size)
        assert layout_faults(page, "dialog[open] header button") == []
    assert serious_faults(page) == []


def test_a_suggestion_is_shown_and_walked_to_and_never_played(tiny, visit):
    page = listen_in(visit(tiny(3), PHONE, touch=True))
    page.get_by_role("button", name="Suggest a move").tap()
    suggestion = heard(page, "suggestion")
    expect(page.locator(".suggestion")).to_contain_text(suggestion["text"])
    expect(page.locator(".option").nth(suggestion["option"])).to_contain_class("suggested")
    assert layout_faults(page, ".suggestion > *", ".suggested") + serious_faults(page) == []

    # An answer that comes after its question has closed is passed over.
    question = ask_again(page, MENU)
    page.get_by_role("button", name="Suggest a move").tap()
    feed(page, suggestion, suggestion | {"id": question["id"], "option": 2, "text": "Hit Bo hard"})
    expect(page.locator(".suggestion p")).to_have_text(
        "A bot would choose: Hit Bo hard. Nothing is played yet."
    )
    expect(page.locator(".trail")).to_contain_text(re.compile("Attack . Bo$"))
    expect(page.locator(".suggested")).to_have_text("Hard")
    assert sent(page, "choose") == []

    page.reload()
    heard(page, "live")
    feed(page, question)
    expect(page.locator(".trail")).to_contain_text(re.compile("Attack . Bo$"))
    expect(page.locator(".suggestion")).to_contain_text("Hit Bo hard")
    page.locator(".suggested").tap()
    assert sent(page, "choose") == [{"type": "choose", "id": question["id"], "option": 2}]
