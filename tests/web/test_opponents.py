"""Choosing the opponents on the start page and in the lobby."""

import json

from playwright.sync_api import expect

import p2parena
from tests.web.clicking import press
from tests.web.looking import PHONE, faults_at_each_size


def saved_opponents(home):
    [notes] = home.glob("journals/*/notes.json")
    return json.loads(notes.read_text())["opponents"]


def test_a_game_against_bots_has_the_chosen_opponents(serve, visit, tmp_path):
    page = visit(serve("web", "--pace", 0))
    choice = page.get_by_label("Opponents")
    choice.select_option("random")
    page.get_by_role("radio", name="Ring Arena").check()
    expect(choice.locator("option")).to_have_text(
        [f"The {name} bot" for name in p2parena.installed_bots("ring")]
    )
    page.get_by_role("radio", name="Oracle Rumble").check()
    press(page, "Play against bots")
    expect(page.locator(".seat")).to_have_count(3)
    assert saved_opponents(tmp_path / "home") == "random"


def test_the_host_changes_the_opponents_in_the_lobby(serve, visit, tmp_path):
    running = serve("web", "--pace", 0)
    page = visit(running, PHONE, touch=True)
    page.get_by_label("Opponents").select_option("random")
    press(page, "Host a table")
    press(page, "Add a bot")
    here, there = (each.locator(".company").get_by_label("Opponents") for each in (page, visit(running)))
    expect(here).to_have_value("random")
    assert faults_at_each_size(page) == []
    # Each tab follows the other, also after a choice of its own.
    for chooser, follower, name in (
        (here, there, "default"),
        (there, here, "random"),
        (here, there, "default"),
    ):
        chooser.select_option(name)
        expect(follower).to_have_value(name)
    press(page, "Start the game")
    expect(page.locator(".company")).to_have_count(0)
    expect(page.locator(".seat")).to_have_count(2)
    assert saved_opponents(tmp_path / "home") == "default"
