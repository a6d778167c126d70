"""Each check of `looking` finds the fault that it is for."""

import pytest

from tests.web.looking import PHONE, layout_faults, resize, serious_faults

SOUND = """<!doctype html><html lang="en"><title>A page</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>button { width: 40px; height: 40px }</style>
<main><h1>A page</h1><button>Go</button>%s</main>"""
FAULTS = {
    '<p style="width: 500px">Wide</p>': "px wide, and scrolls sideways",
    '<div style="overflow: auto"><p style="width: 500px">Wide</p></div>': 'div "Wide" scrolls sideways',
    '<p style="font-size: 11px">Small</p>': "11.0 px text",
    '<div style="scale: 0.5"><p>Small</p></div>': "8.0 px text",
    '<div style="transform: scale(0.5) rotate(9deg)"><p>Small</p></div>': "8.0 px text",
    '<svg width="50" viewBox="0 0 100 100"><text y="50">Small</text></svg>': "8.0 px text",
    '<button style="height: 39px">Low</button>': "a target of 40x39 px",
    '<p onclick="0" style="width: 30px; height: 50px">Go</p>': "a target of 30x50 px",
}
OUT_OF_SIGHT = {
    "": "nothing matches",
    '<p id="it" hidden>It</p>': "is hidden",
    '<p id="it" style="height: 0">It</p>': "has no size",
    '<p id="it" style="margin-top: 900px">It</p>': "is off screen",
    '<div style="height: 20px; overflow: auto"><div id="it" style="height: 40px"></div></div>': "is cut off",
    '<p id="it">It</p><nav style="position: fixed; inset: 0 90% 0 0"></nav>': "covered by nav",
}


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context(has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        resize(page, PHONE)
        yield page


def test_a_sound_page_has_no_faults(page):
    page.set_content(SOUND % '<p hidden style="font-size: 5px">Hidden</p>')
    assert layout_faults(page, "h1", "button") == []
    assert serious_faults(page) == []


@pytest.mark.parametrize(("markup", "words"), FAULTS.items())
def test_a_fault_of_layout_is_found(page, markup, words):
    page.set_content(SOUND % markup)
    (fault,) = layout_faults(page)
    assert words in fault


@pytest.mark.parametrize(("markup", "words"), OUT_OF_SIGHT.items())
def test_something_out_of_sight_is_found(page, markup, words):
    page.set_content(SOUND % markup)
    (fault,) = layout_faults(page, "#it")
    assert words in fault


def test_axe_finds_a_nameless_button_and_faint_text(page):
    page.set_content(SOUND % '<button></button><p style="color: #ddd">Faint</p>')
    assert [fault.partition(":")[0] for fault in serious_faults(page)] == ["button-name", "color-contrast"]
