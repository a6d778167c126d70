"""The league's screen, on real transcripts in a real home folder."""

import json
import signal
import sys
import time
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import p2parena
from p2parena.testing.tiny import TINY
from tests.processes import PATIENCE_SECONDS, run
from tests.web.clicking import press
from tests.web.client import Socket
from tests.web.feeding import LONG_NAMES, feed, heard, listen_in
from tests.web.league_home import LeagueHome
from tests.web.looking import PHONE, SIZES, faults_at_each_size, layout_faults

MARKUP = "<b>Cy</b>"
BOTS = "Count games with a host's bots or phones"


@pytest.fixture
def ada(tmp_path):
    return LeagueHome(tmp_path)


@pytest.fixture
def open_league(ada, serve, visit):
    def open_page():
        page = listen_in(visit(serve("web", env=ada.env), PHONE))
        press(page, "Open the league")
        return page

    return open_page


def library_league(ada):
    """As the library counts it, in a process that has the plug-in."""
    return json.loads(run(ada.home.path, "league", "--json", env=ada.env).stdout)


def switch(page, words):
    return page.get_by_role("switch", name=words)


def result_of(socket):
    while (message := socket.expect("league"))["result"] is None:
        pass
    return message["result"]


def test_the_standings_are_the_librarys_and_each_game_leads_to_its_replay_and_back(ada, open_league):
    for players in [("Ada", "Bo", MARKUP), ("Ada", "Bo#2"), ("Ada", LONG_NAMES[0], "Bo")] * 2:
        ada.play(*players)
    page, counted = open_league(), library_league(ada)
    rows = page.locator(".standings tbody tr")
    expect(rows).to_have_count(5)
    for index, each in enumerate(counted["standings"]):
        place = 1 + sum(other["rating"] > each["rating"] for other in counted["standings"])
        rating = f"{each['rating']:.2f}".replace("-", "\N{MINUS SIGN}")
        numbers = [str(place), str(each["games"]), str(each["wins"]), rating]
        expect(rows.nth(index).locator("td")).to_have_text(numbers)
        expect(rows.nth(index).locator("bdi, .fingerprint")).to_have_text([each["name"], each["fingerprint"]])
    expect(page.locator(".standings .mine")).to_contain_text(f"Ada You{ada.fingerprint('Ada')}")
    for bo in ("Bo", "Bo#2"):
        expect(page.locator(".line-names")).to_contain_text(f"Bo {ada.fingerprint(bo)[:4]}")
    assert page.locator(".league b").count() == 0
    assert faults_at_each_size(page, sizes=SIZES) == []

    first = counted["games"][0]
    oldest = page.locator(".counted button").last
    expect(oldest.locator("strong")).to_contain_text(first["names"][first["winners"][0]])
    oldest.click()
    assert heard(page, "verdict")["table"] == first["table"]
    expect(page.locator("output")).to_be_visible()
    assert layout_faults(page, ".to-the-league", ".verdict button") == []
    press(page, "Back to the league")
    expect(oldest).to_be_focused()
    expect(oldest).to_be_in_viewport()


def test_the_empty_league_says_why_and_offers_each_switch(ada, open_league):
    page = open_league()
    expect(page.locator(".waiting h2")).to_have_text("No finished games yet")
    press(page, "Start page")

    oracle = p2parena.find_game("oracle")
    brief = oracle.ruleset() | {"start": oracle.ruleset()["start"] | {"life": 1, "shield": 0}}
    ada.play("Ada", "Alder", run_by={1: 0}, game=oracle, ruleset=brief, bot="default")
    damaged = ada.play("Ada", "Bo")
    damaged.write_bytes(damaged.read_bytes()[:-20] + bytes(20))
    press(page, "Open the league")
    expect(page.locator(".waiting")).to_contain_text("1 game of yours had bots or phones.")
    expect(page.locator(".waiting")).to_contain_text("1 game cannot count under any switch.")
    reasons = ["Ada's computer ran Alder.", p2parena.verify(damaged, game=TINY).reason]
    expect(page.locator(".left-out li")).to_have_count(2)
    assert sorted(page.locator(".left-out .why").all_inner_texts()) == sorted(reasons)
    assert faults_at_each_size(page, ".waiting button", sizes=SIZES) == []

    press(page, "Count the bots and phones too")
    expect(switch(page, BOTS)).to_be_checked()
    expect(page.locator(".left-out")).to_contain_text("start.life is 1")
    press(page, "Count the house rules too")
    expect(page.locator(".standings tbody bdi")).to_have_text(["Ada"])
    expect(page.locator(".left-out li")).to_have_count(1)
    switch(page, "Count games under house rules").click()
    expect(page.locator(".waiting h2")).to_have_text("No game counts yet")


def test_verifying_shows_progress_and_is_repeated_only_for_other_files(ada, open_league):
    ada.play("Ada", "Bo")
    ada.play("Ada", "Held")
    page = open_league()
    expect(page.locator(".waiting")).to_contain_text("1 of 2 transcripts verified")
    assert faults_at_each_size(page, "progress", sizes=[PHONE]) == []
    switch(page, BOTS).click()
    expect(switch(page, BOTS)).to_be_checked()
    press(page, "Start page")
    press(page, "Open the league")
    expect(page.locator(".waiting")).to_contain_text("1 of 2 transcripts verified")
    ada.go_on()
    expect(page.locator(".counted li")).to_have_count(2)

    switch(page, BOTS).click()
    expect(switch(page, BOTS)).not_to_be_checked()
    press(page, "Start page")
    press(page, "Open the league")
    expect(page.locator(".counted li")).to_have_count(2)
    assert ada.readings() == ["Bo", "Held"]

    press(page, "Start page")
    ada.play("Ada", "Cy")
    press(page, "Open the league")
    expect(page.locator(".counted li")).to_have_count(3)


def test_the_chart_of_a_crowd_names_a_few_lines_and_follows_any_player(ada, open_league):
    ada.play("Ada", "Bo")
    page = open_league()
    expect(page.locator(".rating-chart circle")).to_have_count(2)

    # Playing 300 games would take too long, so the one is told over again with other players.
    league = heard(page, "league")
    (game,) = league["result"]["games"]
    keys = [ada.fingerprint("Ada"), *(ada.fingerprint(str(number)) for number in range(19))]
    names = ["Ada", *LONG_NAMES, *"MNOPQRS"]
    games = [
        game
        | {"table": f"{number:064}", "ratings": {keys[0]: -number / 50, keys[1 + number % 19]: number / 20}}
        for number in range(300)
    ]
    last = {key: rating for each in games for key, rating in each["ratings"].items()}
    standings = [
        {"game": "tiny", "name": name, "fingerprint": key, "games": 300, "wins": 100, "rating": last[key]}
        for name, key in zip(names, keys, strict=True)
    ]
    standings.sort(key=lambda each: -each["rating"])
    feed(page, league | {"result": {"standings": standings, "games": games, "skipped": []}})
    labels = page.locator(".line-name")
    expect(page.locator(".curves path")).to_have_count(20)
    expect(labels).to_have_text([*(each["name"] for each in standings[:3]), "Ada"])
    for row in (3, 4):
        page.locator(".follow").nth(row).click()
    expect(labels).to_have_count(6)
    pens = page.locator(".curves path:not([data-style='-1'])").evaluate_all(
        "(all) => all.map(getComputedStyle).map((each) => each.strokeDasharray + each.strokeWidth)"
    )
    assert len(set(pens)) == 6
    boxes = [label.bounding_box() for label in labels.all()]
    assert all(above["y"] + above["height"] <= below["y"] + 1 for above, below in pairwise(boxes))
    assert faults_at_each_size(page, sizes=SIZES) == []

    expect(page.locator(".counted li")).to_have_count(10)
    press(page, "Show all 300")
    expect(page.locator(".counted li")).to_have_count(300)


def test_the_start_page_shows_the_fingerprint_or_why_it_cannot(ada, serve, visit):
    ada.play("Ada", "Bo")
    page = visit(serve("web", env=ada.env), PHONE)
    expect(page.locator(".own-key")).to_have_text(f"Your fingerprint: {ada.fingerprint('Ada')}")
    (ada.home.path / "key").write_text("spoilt")
    press(page, "Open the league")
    expect(page.locator(".standings tbody tr")).to_have_count(2)
    expect(page.locator(".standings .mine")).to_have_count(0)
    press(page, "Start page")
    expect(page.locator(".own-key")).to_contain_text("is not a key")
    assert layout_faults(page) == []


def test_a_page_is_told_no_path_and_can_name_none(ada, serve, tmp_path):
    file = ada.play("Ada", "Bo")
    ada.play("Ada", "Alder", run_by={1: 0})
    (tmp_path / "other.p2pa").write_bytes(ada.table("Bo", "Cy").run().peers[0].transcript())
    with Socket(serve("web", env=ada.env).address) as page:
        page.send({"type": "league", "path": str(tmp_path / "other.p2pa"), "house_rules": True})
        result = result_of(page)
        assert (len(result["games"]), len(result["skipped"])) == (1, 1)
        assert ".p2pa" not in json.dumps(page.messages)
        page.send({"type": "league", "run_seats": "yes"})
        assert page.expect("error")["code"] == "bad-message"
        page.send({"type": "replay", "table": str(file)})
        assert page.expect("failure")["code"] == "no-saved-game"
        page.send({"type": "host", "game": "tiny", "room": True})
        page.expect("roster")
        page.send({"type": "league"})
        assert page.expect("error")["code"] == "busy"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal")
@pytest.mark.parametrize("first", ["Held", "Slow"])
@pytest.mark.slow
def test_quitting_does_not_wait_for_the_verifying(ada, serve, first):
    """After a slow game the library hands the rest to worker processes, if there are cores for them."""
    for rival in (first, "Held", "Held", "Held"):
        ada.play("Ada", rival)
    running = serve("web", env=ada.env)
    with Socket(running.address) as page:
        page.send({"type": "league"})
        give_up = time.monotonic() + PATIENCE_SECONDS
        while "Held" not in ada.readings():
            assert time.monotonic() < give_up
            time.sleep(0.02)
        running.process.send_signal(signal.SIGINT)
        assert running.finish() == 0
