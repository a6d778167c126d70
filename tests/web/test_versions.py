"""The page follows a table's own rules version, and says when it is an earlier one."""

from playwright.sync_api import expect

from tests.one_roll import installed
from tests.web.clicking import press, say_ready

EARLIER = "One roll (earlier rules, version 1)"


def expect_rules(page, button, title, sides):
    page.get_by_role("button", name=button).click()
    expect(page.locator("dialog[open] header h2")).to_have_text(title)
    expect(page.locator("dialog[open] .prose")).to_have_text(f"Roll a die of {sides} sides.")
    page.keyboard.press("Escape")


def test_the_lobby_the_table_and_the_replay_show_the_earlier_rulebook(start, serve, visit, tmp_path):
    first, second = installed(tmp_path, "FIRST"), installed(tmp_path, "SECOND")
    host = start("host", "one-roll", "--players", 3, "--ui", "json", home="host", env=first)
    lobby = host.expect("lobby")
    joining = ("join", lobby["code"], "--address", lobby["addresses"][0])
    page = visit(serve(*joining, "--ui", "web", "--pace", 0, env=second))
    say_ready(page)
    expect(page.locator(".awaited h2")).to_have_text("Waiting for 1 more player.")
    expect(page.locator(".bar h1")).to_have_text(EARLIER)
    expect_rules(page, "Rules and cards", EARLIER, "six")

    start(*joining, "--bot", "random", home="third", env=second)
    ask = host.expect("ask")
    page.get_by_role("button", name="Standing orders").click()
    expect(page.get_by_label("Be ready for a small die")).to_be_visible()
    page.keyboard.press("Escape")
    expect_rules(page, "Rules and cards", EARLIER, "six")
    host.send({"type": "choose", "id": ask["id"], "option": 0})

    page.get_by_role("button", name="Watch the replay").click()
    press(page, "Leave and watch")
    expect(page.locator(".verdict h2")).to_contain_text("Verified")
    expect(page.locator(".bar h1")).to_have_text(EARLIER)
    expect_rules(page, "Rules and cards", EARLIER, "six")

    page.get_by_role("button", name="Start page").click()
    page.get_by_role("radio", name="One roll").check()
    expect_rules(page, "Read the rules", "One roll", "twenty")
    page.get_by_role("button", name="Play against bots").click()
    expect(page.locator(".question h2")).to_have_text("Ready?")
    expect_rules(page, "Rules and cards", "One roll", "twenty")
