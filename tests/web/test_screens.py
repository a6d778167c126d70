"""The lobby, the generic board, the ending and the replay, at each size and with few and many players."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.clicking import next_to_act, press, press_in_menu
from tests.web.feeding import LONG_NAMES, feed, heard, lengthen_names, listen_in, sent
from tests.web.looking import PHONE, SIZES, faults_at_each_size, layout_faults

LEAST_FOR_A_REPLAYED_BOARD = 0.5
"""Of the window's height."""


def fill_lobby(page, players):
    roster = heard(page, "roster")
    seated = [
        roster["players"][0]
        | {"name": name, "fingerprint": f"key-{seat}", "ready": seat % 3 == 1, "away": seat == 2}
        for seat, name in enumerate(LONG_NAMES[:players])
    ]
    feed(page, roster | {"players": seated, "text": f"Waiting for {LONG_NAMES[2]}, who is away."})
    expect(page.locator(".company .readiness.away")).to_have_count(1)
    expect(page.locator(".company .place:not(.empty)")).to_have_count(players)


def test_a_lobby_and_its_dialogs_fit_and_the_host_is_asked_before_it_closes(serve, visit):
    page = listen_in(visit(serve("host", "--ruleset", "tournament", "--ui", "web"), PHONE, touch=True))
    for players in (3, 12):
        fill_lobby(page, players)
        assert faults_at_each_size(page, ".code", ".awaited h2", ".ready-bar button", ".bar nav button") == []

    press(page, "Change game or rules")
    assert (
        faults_at_each_size(
            page, "dialog[open] .game-tile", "dialog[open] select", "dialog[open] .row button"
        )
        == []
    )
    press(page, "Cancel")
    press(page, f"Remove {LONG_NAMES[11]}")
    assert faults_at_each_size(page, "dialog[open] h2", "dialog[open] button") == []
    press(page, "Let them stay")

    press_in_menu(page, "Leave")
    expect(page.locator("dialog[open] h2")).to_have_text("Close the lobby?")
    assert layout_faults(page, "dialog[open] button") == []
    press(page, "Stay")
    assert sent(page, "leave") == []


def test_the_dialogs_of_a_table_fit_each_screen(serve, visit):
    page = visit(serve("host", "ring", "--bots", 1, "--ui", "web", "--pace", 0), PHONE, touch=True)
    press(page, "Start the game")
    expect(page.locator(".suggest")).to_be_visible()
    for item in ("Invite code", "Standing orders", "Leave"):
        press_in_menu(page, item)
        assert faults_at_each_size(page, "dialog[open] h2", "dialog[open] button", sizes=SIZES) == []
        page.keyboard.press("Escape")


@pytest.mark.parametrize("players", [3, 12])
def test_the_generic_board_and_the_ending_fit_each_screen(tiny, visit, players):
    page = listen_in(visit(tiny(players), PHONE, touch=True))
    heard(page, "ask")
    lengthen_names(page)
    assert faults_at_each_size(page, ".question h2", ".option", ".bar .status") == []
    while next_to_act([page], ".option"):
        page.locator(".option").first.tap()
    assert faults_at_each_size(page, ".ending h2", ".ending .row > *") == []

    # In a room, with a shared win and titles.
    seats = list(range(players))
    shared = {"winners": seats[1:], "text": f"{', '.join(LONG_NAMES[1:players])} win."}
    titles = {"titles": {"first_blood": seats[:1], "survivor": seats[1:], "piggy": []}}
    standings = [{"name": name, "bot": False, "games": 2, "wins": 1} for name in LONG_NAMES[:players]]
    feed(
        page,
        heard(page, "result") | shared | {"details": titles},
        {"type": "phase", "phase": "between", "outcome": shared["text"]},
        {"type": "score", "games": 2, "standings": standings},
    )
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    assert faults_at_each_size(page, ".ending h2", ".ending .row > *") == []
    press(page, "Chat")
    assert layout_faults(page, ".score h2") == []


@pytest.mark.parametrize("players", [3, 12])
def test_a_replay_fits_each_screen(cli, serve, visit, tmp_path, players):
    (tmp_path / "sudden.toml").write_text("[start]\nlife = 1\nshield = 0\n")
    game = ("--players", players, "--seed", 7, "--ruleset", tmp_path / "sudden.toml")
    assert cli("demo", *game, "--out", tmp_path / "game.p2pa").returncode == 0
    page = listen_in(visit(serve("replay", tmp_path / "game.p2pa", "--ui", "web"), PHONE, touch=True))
    heard(page, "frame")
    lengthen_names(page)
    in_sight = (".verdict h2", ".controls button", ".track input", ".drawing", "output", ".bar nav button")
    assert faults_at_each_size(page, *in_sight) == []

    press(page, "Moments")
    assert faults_at_each_size(page, "dialog[open] header button", sizes=SIZES) == []
    page.locator("dialog[open] .entry", has_text="Kill").first.tap()
    expect(page.locator(".story")).to_contain_text("scores a KILL")
    press(page, "To the end")
    expect(page.locator(".verdict .outcome")).to_contain_text("KILL")
    assert faults_at_each_size(page, *in_sight) == []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert layout_faults(page, ".verdict .account > p") == []
        assert page.locator(".stage").bounding_box()["height"] >= LEAST_FOR_A_REPLAYED_BOARD * height


@pytest.mark.parametrize("game", ["ring", "hearts"])
def test_the_other_games_replays_fit_each_screen(cli, serve, visit, tmp_path, game):
    (tmp_path / "brief.toml").write_text("[limits]\nrounds = 3\n" if game == "ring" else "target = 1\n")
    table = ("--players", 3, "--seed", 7, "--ruleset", tmp_path / "brief.toml")
    assert cli("demo", game, *table, "--out", tmp_path / "game.p2pa").returncode == 0
    page = visit(serve("replay", tmp_path / "game.p2pa", "--ui", "web"), PHONE, touch=True)
    press(page, "To the end")
    expect(page.locator("output")).to_have_text(re.compile(r"Step (\d+) of \1$"))
    board = (".map", ".player", ".tabs button") if game == "ring" else (".laid-seat",)
    assert faults_at_each_size(page, ".verdict h2", ".controls button", *board, sizes=SIZES) == []
