"""The start page: how it fits each screen, and what it does with files, fields and names."""

import os

from playwright.sync_api import expect

from tests.web.clicking import play_out, press
from tests.web.feeding import LONG_NAMES, feed, heard, listen_in
from tests.web.looking import PHONE, faults_at_each_size, layout_faults


def listed(players, **more):
    game = {"table": f"{players:064}", "game": "oracle", "seat": 0, "saved_at": 1_700_000_000}
    return game | {"names": LONG_NAMES[:players]} | more


def test_the_start_page_and_the_rulebooks_fit_each_screen(serve, visit):
    page = listen_in(visit(serve("web"), PHONE, touch=True))
    heard(page, "listed")
    heard(page, "tables")
    assert layout_faults(page, ".game-tile", ".new-game > .row button") == []
    saved = [listed(players, running=False) for players in (3, 12)]
    finished = [listed(players, text=f"{LONG_NAMES[1]} wins.") for players in (3, 12)]
    nearby = {"game": "ring", "host": LONG_NAMES[0], "seats": 12, "taken": 3, "addresses": []}
    feed(
        page,
        {"type": "listed", "saved": saved, "finished": finished},
        {"type": "tables", "tables": [nearby], "reason": None},
        {"type": "failure", "code": "no-table", "message": f"{LONG_NAMES[0]} has closed the lobby. " * 2},
    )
    page.locator("details").evaluate_all("(all) => all.forEach((each) => (each.open = true))")
    assert faults_at_each_size(page, ".start-status p") == []
    press(page, "Dismiss")
    expect(page.locator(".start-status p")).to_have_count(0)

    for game in ("Oracle Rumble", "Ring Arena"):
        page.get_by_role("radio", name=game).check()
        press(page, "Read the rules")
        assert faults_at_each_size(page, "dialog[open] header button", "dialog[open] header h2") == []
        last = page.locator(".prose h2").last
        page.get_by_label("Go to a section").select_option(label=last.inner_text())
        expect(last).to_be_in_viewport()
        press(page, "Close")


def test_a_ruleset_file_outlasts_a_switch_of_game_and_can_be_corrected(serve, visit, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("[start]\nlfie = 7\n")
    page = visit(serve("web"))
    page.get_by_role("radio", name="Ring Arena").check()
    page.get_by_text("House rules").click()
    page.get_by_label("Your own ruleset").set_input_files(house)
    page.get_by_role("radio", name="Oracle Rumble").check()
    press(page, "Host a table")
    expect(page.locator(".start-status")).to_contain_text("lfie")

    house.write_text("[start]\nlife = 7\n")
    os.utime(house, (0, house.stat().st_mtime + 60))
    press(page, "Host a table")
    expect(page.locator(".start-status")).to_contain_text("house.toml has changed or moved. Choose it again.")
    page.get_by_label("Your own ruleset").set_input_files(house)
    press(page, "Host a table")
    expect(page.locator(".changes")).to_contain_text("7")


def test_an_emptied_field_that_is_folded_away_is_shown_with_a_message(serve, visit):
    page = visit(serve("web"))
    grace = page.get_by_label("Seconds to wait for a lost player")
    page.get_by_text("House rules").click()
    grace.fill("")
    page.get_by_text("House rules").click()
    expect(grace).to_be_hidden()
    press(page, "Host a table")
    expect(grace).to_be_focused()
    expect(page.locator(".start-status")).to_contain_text("Seconds to wait for a lost player: ")


def test_the_name_is_kept_and_a_game_is_listed_once_its_result_is_left(serve, visit, brief):
    first = serve("web", "--pace", 0)
    page = visit(first)
    page.get_by_label("Your name").fill("Zoë")
    page.get_by_label("Players, with you").fill("2")
    page.get_by_text("House rules").click()
    page.get_by_label("Your own ruleset").set_input_files(brief)
    press(page, "Play against bots")
    play_out(page)
    press(page, "Start page")
    expect(page.locator(".finished li")).to_contain_text("Zoë, Alder")
    page.close()
    first.stop()

    page = visit(serve("web"))
    expect(page.get_by_label("Your name")).to_have_value("Zoë")
    expect(page.locator(".finished li").get_by_role("button", name="Replay")).to_be_visible()
