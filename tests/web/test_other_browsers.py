"""What Safari does differently."""

import re
from pathlib import Path

from playwright.sync_api import expect

import p2parena_cli

LIMITED_HISTORY = """() => {
  const replace = history.replaceState.bind(history);
  window.callsLeft = 100;
  history.replaceState = (...given) => {
    if (window.callsLeft-- <= 0) throw new DOMException("Too many calls", "SecurityError");
    replace(...given);
  };
}"""
SCRUB = """(slider) => {
  for (let move = 0; move <= 150; move++) {
    slider.value = move < 150 ? move % 2 : slider.max;
    slider.dispatchEvent(new Event("input"));
  }
  return slider.max;
}"""


def test_a_replay_is_scrubbed_past_the_limit_on_changes_of_address(serve, visit, transcript):
    page = visit(serve("replay", transcript, "--ui", "web"))
    expect(page.locator("output")).to_contain_text("Step")
    page.evaluate(LIMITED_HISTORY)
    last = page.get_by_label("Timeline").evaluate(SCRUB)
    expect(page.locator("output")).to_have_text(re.compile(r"Step (\d+) of \1$"))
    assert page.evaluate("window.callsLeft") < 0
    page.evaluate("window.callsLeft = 100")
    expect(page).to_have_url(re.compile(f"-{last}$"))


def test_every_user_select_has_the_prefix_that_safari_needs():
    sheets = (Path(p2parena_cli.__file__).parent / "web/static/css").glob("*.css")
    css = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    assert re.findall(r" user-select: (\w+)", css) == re.findall(r"-webkit-user-select: (\w+)", css) != []
