"""An evening, clicked through in a real browser against real processes."""

import re
import signal

import pytest
from playwright.sync_api import expect

import p2parena
from tests.phones.handsets import until
from tests.web.clicking import begin, joining, next_to_act, place_of, play_out, press, rumble, say, say_ready

GRACE = 3
# A page gathers messages for a moment before it draws, but a slow machine can part any two of them.
DRAW_AFTER_EVERY_MESSAGE = """() => {
    const later = window.setTimeout;
    window.setTimeout = (action, ms) => (ms === 15 ? queueMicrotask(action) : later(action, ms));
}"""


@pytest.fixture
def sit(serve, visit):
    """Opens the page of a named player's command. The page gets the `running` process."""

    def open_page(name, *command):
        running = serve(*command, "--name", name, "--ui", "web", "--pace", 0, home=name)
        page = visit(running)
        page.running = running
        return page

    return open_page


def chat_of(page):
    return page.locator(".chat .said p:not(.note)")


def test_a_lobby_is_arranged_by_its_host(serve, visit, sit, brief, tmp_path):
    ada = visit(serve("web", "--name", "Ada", home="Ada"))
    press(ada, "Host a table")
    expect(ada.get_by_role("button", name="Start the game")).to_be_disabled()
    expect(ada.locator(".terms")).to_contain_text("A friendly table. If someone is away for 60 s")
    say(ada, "Welcome")
    bo, cy = sit("Bo", *joining(ada)), sit("Cy", *joining(ada))
    expect(chat_of(bo)).to_have_text(["Ada Welcome"])
    expect(bo.locator(".terms")).to_contain_text("The standard rules.")
    assert bo.get_by_role("button", name=re.compile("Remove|Add a bot|Change|Start|deck")).count() == 0
    say_ready(bo)
    expect(place_of(ada, "Bo").locator(".readiness")).to_have_text("Ready")

    press(ada, "Change game or rules")
    ada.get_by_label("Or your own file").set_input_files(brief)
    press(ada, "Change")
    expect(bo.locator(".changes")).to_contain_text(re.compile(r"life.*3"))
    expect(place_of(ada, "Bo").locator(".readiness")).to_have_text("Not ready")
    bo.reload()
    press(bo, "Read these rules")
    expect(bo.locator("dialog[open] .prose")).to_contain_text("3 life")
    bo.keyboard.press("Escape")

    press(ada, "Change game or rules")
    ada.get_by_role("combobox", name="Ruleset").select_option("tournament")
    press(ada, "Change")
    expect(bo.locator(".changes")).not_to_contain_text(re.compile(r"life.*3"))
    without_a_deck = place_of(bo, "Bo").locator("small").last.inner_text()
    oracle = p2parena.find_game("oracle")
    for text in ("Fire 77*", oracle.deck_template(oracle.ruleset("tournament"))):
        (tmp_path / "deck.txt").write_text(text, encoding="utf-8")
        with bo.expect_file_chooser() as chooser:
            press(bo, "Pick a deck")
        chooser.value.set_files(tmp_path / "deck.txt")
        if text == "Fire 77*":
            expect(bo.locator(".problem")).to_contain_text("The deck list: ")
    expect(place_of(ada, "Bo")).not_to_contain_text(without_a_deck)
    expect(bo.locator(".problem")).to_have_count(0)
    press(bo, "Bring no deck")
    expect(place_of(ada, "Bo")).to_contain_text(without_a_deck)

    for bots in (1, 2):
        press(ada, "Add a bot")
        # The button asks for one more than its own page shows.
        for page in (ada, bo):
            expect(page.get_by_text("A bot of the host's")).to_have_count(bots)
    press(ada, "Remove Alder")
    press(ada, "Remove Cy")
    press(ada, "Remove")
    expect(cy.locator(".ending.failed")).to_contain_text("The host has removed you")
    press(ada, "Leave")
    press(ada, "Stay")
    begin(ada, bo)
    expect(bo.locator(".seat")).to_have_count(3)
    expect(chat_of(bo)).to_have_text(["Ada Welcome"])


def test_an_absent_player_is_waited_for_and_then_played_on_without(sit, serve, visit):
    # The grace is also the time that the countdown stays in sight.
    ada = sit("Ada", "host", "--mode", "friendly", "--grace", 2 * GRACE)
    door = joining(ada)
    bo, cy = sit("Bo", *door), sit("Cy", *door)
    begin(ada, bo, cy)
    eve = visit(serve(*door, "--watch", "--ui", "web", "--pace", 0, home="Eve"))
    expect(bo.locator(".watchers")).to_have_text("1 watching and reading")
    press(bo, "Invite code")
    expect(bo.locator("dialog[open] .code")).to_have_text(door[1])
    press(bo, "Done")

    pages = {"Ada": ada, "Bo": bo, "Cy": cy}
    sleeper = next_to_act([ada, bo, cy], ".prompt")
    name = next(name for name, page in pages.items() if page is sleeper)
    one, other = (page for page in pages.values() if page is not sleeper)
    sleeper.running.process.send_signal(signal.SIGSTOP)
    for page in (one, other, eve):
        expect(page.locator(".bar .status")).to_contain_text(
            f"Cannot reach {name}. Still waiting for {name}."
        )
        expect(page.locator(".seat", has_text=name).locator(".presence")).to_have_text("Offline")
    expect(one.locator(".advice")).to_contain_text("joining with the same code")
    expect(one).to_have_title(re.compile("Play on or wait"))
    press(other, "Wait")
    expect(one.locator(".absent")).to_contain_text("says wait")
    press(one, "Play on")
    expect(other.locator(".absent")).to_contain_text("says play on")
    one.reload()
    expect(one.get_by_role("button", name="Play on")).to_have_attribute("aria-pressed", "true")
    expect(one.get_by_role("timer")).to_have_count(0)

    say(sleeper, "Sorry")
    expect(sleeper.locator(".unsent")).to_contain_text("Sending")
    sleeper.running.process.send_signal(signal.SIGCONT)
    expect(chat_of(one)).to_have_text([f"{name} Sorry"])
    expect(sleeper.locator(".unsent p")).to_have_count(0)
    for page in (one, other):
        expect(page.locator(".absent")).to_have_count(0)

    sleeper.running.process.send_signal(signal.SIGSTOP)
    press(one, "Play on")
    expect(other.get_by_role("timer")).to_have_text(re.compile(r"\d+ s"))
    for page in (one, other, eve):
        expect(page.locator(".seat", has_text=name).locator(".presence")).to_have_text("Dropped")
        expect(page.locator(".absent")).to_have_count(0)
    rumble(next_to_act([one, other], ".prompt"))
    sleeper.running.process.send_signal(signal.SIGCONT)
    expect(sleeper.locator(".ending")).to_contain_text("You can stay for the result and the next game.")
    press(sleeper, "Another game…")
    press(sleeper, "Open the lobby")
    expect(sleeper.locator("#toast")).to_contain_text("The next game can be called once")


def test_the_question_leaves_an_open_move_in_reach_and_a_lobby_keeps_a_seat(sit, start):
    ada = sit("Ada", "host", "ring", "--bots", 1, "--mode", "friendly", "--grace", GRACE)
    command = (*joining(ada), "--name", "Bo", "--ui", "json")
    bo = start(*command, home="Bo")
    expect(place_of(ada, "Bo").locator(".readiness")).to_have_text("Ready")
    bo.stop()
    expect(place_of(ada, "Bo").locator(".readiness")).to_have_text("Away")
    expect(ada.locator(".awaited")).to_contain_text("You can wait for them, or start without them.")
    bo = start(*command, home="Bo")
    expect(ada.locator(".company strong")).to_have_text(["Ada", "Bo", "Alder"])
    expect(place_of(ada, "Bo").locator(".readiness")).to_have_text("Ready")

    press(ada, "Start the game")
    bo.expect("ask")
    bo.process.send_signal(signal.SIGSTOP)
    expect(ada.locator(".absent")).to_contain_text("Bo is away")
    for size in ({"width": 768, "height": 1024}, {"width": 1024, "height": 768}):
        ada.set_viewport_size(size)
        for control in (ada.get_by_role("button", name="Play on"), ada.locator(".mages button").first):
            expect(control).to_be_in_viewport()
    ada.locator(".mages button").first.click()
    expect(ada.locator(".mages")).to_have_count(0)
    press(ada, "Play on")
    expect(ada.locator(".roster .presence.removed")).to_have_text("Dropped")


def test_an_eliminated_player_is_free_to_go_and_stays_for_the_result(sit, tmp_path):
    (tmp_path / "sudden.toml").write_text("[start]\nlife = 1\nshield = 0\n")
    ada = sit("Ada", "host", "--ruleset", tmp_path / "sudden.toml")
    # With three players, the first KILL would win.
    pages = [ada, *(sit(name, *joining(ada)) for name in ("Bo", "Cy", "Di"))]
    begin(*pages)
    while not (asked := next_to_act(pages, ".prompt")).locator(".seat.out").count():
        rumble(asked)
    out = pages[int(asked.locator(".seat.out").get_attribute("data-seat"))]
    for page in pages:
        expect(page.locator(".story")).to_contain_text("eliminated")
        expect(page.locator(".presence.removed")).to_have_count(0)
        assert "resign" not in page.locator(".table").inner_text().lower()
    out.reload()
    expect(out.locator(".strip.eliminated")).to_contain_text("free to go")
    say(out, "Avenge me")
    expect(chat_of(asked)).to_contain_text(["Avenge me"])
    play_out(*pages)
    expect(out.locator(".score tbody th")).to_have_count(4)
    expect(out.get_by_role("button", name="Play again")).to_be_visible()
    expect(out.locator(".strip.eliminated")).to_have_count(0)


def test_a_guest_calls_a_second_game_after_the_host_has_gone(sit, visit, brief, tmp_path):
    ada = sit("Ada", "host", "--ruleset", brief)
    bo, cy = sit("Bo", *joining(ada)), sit("Cy", *joining(ada))
    pages = [ada, bo, cy]
    for guest in (bo, cy):
        guest.evaluate(DRAW_AFTER_EVERY_MESSAGE)
    begin(*pages)
    say(bo, "Good luck")
    play_out(*pages)
    # It is listed only once Ada has heard that the others have the result.
    (game,) = until(lambda: p2parena.finished_games(tmp_path / "Ada"))
    winners = sorted(game.names[seat] for seat in game.winners)
    for each in pages:
        expect(each.locator(".score tbody th")).to_have_count(3)
        expect(each.locator(".score .leading th")).to_have_text(winners)

    say(ada, "Good night")
    expect(chat_of(cy)).to_contain_text(["Good luck", "Good night"])
    press(ada, "Leave")
    expect(ada.locator(".finished li")).to_have_count(1)
    cy.reload()
    cy.get_by_label("Say something").fill("Half a li")
    press(bo, "Another game…")
    bo.get_by_role("radio", name="Ring Arena").check()
    press(bo, "Open the lobby")
    tab = visit(cy.running)
    for each in (bo, cy, tab):
        expect(each.locator(".company strong")).to_have_text(["Bo", "Cy"])
        expect(each.locator(".terms h2")).to_have_text("Ring Arena")
        expect(each.locator(".score")).to_contain_text("Last game: ")
        expect(each.locator(".ending, .seat")).to_have_count(0)
    say_ready(tab)
    say_ready(bo)
    for each in (bo, cy, tab, visit(cy.running)):
        expect(each.locator(".mages button").first).to_be_visible()
        expect(each.locator(".ending, .strip, .presence.eliminated")).to_have_count(0)
        expect(each.locator(".story")).not_to_contain_text("KILL")
        expect(chat_of(each)).to_contain_text(["Good luck", "Good night"])
    expect(cy.get_by_label("Say something")).to_have_value("Half a li")
    expect(cy.get_by_label("Say something")).to_be_focused()


def test_a_newcomer_between_games_is_seated_at_the_next(sit, brief):
    ada = sit("Ada", "host", "--bots", 1, "--ruleset", brief)
    door = joining(ada)
    begin(ada)
    play_out(ada)
    bo = sit("Bo", *door)
    expect(bo.locator(".strip.alert")).to_contain_text("You can wait, or leave.")
    press(ada, "Play again")
    expect(bo.locator(".company strong")).to_have_text(["Ada", "Bo", "Alder"])
    expect(bo.locator(".score tbody th")).to_have_count(2)
    expect(bo.locator(".strip.alert")).to_have_count(0)
    bo.set_viewport_size({"width": 390, "height": 844})
    assert bo.locator(".stage").evaluate("stage => stage.scrollWidth <= stage.clientWidth")
    expect(bo.get_by_role("button", name="I am ready")).to_be_in_viewport(ratio=1)


def test_a_lobby_that_its_host_closes_leads_back_to_the_last_board(sit, brief):
    ada = sit("Ada", "host", "--ruleset", brief)
    bo = sit("Bo", *joining(ada))
    begin(ada, bo)
    play_out(ada, bo)
    press(ada, "Another game…")
    ada.get_by_role("radio", name="Ring Arena").check()
    press(ada, "Open the lobby")
    expect(bo.locator(".bar h1")).to_have_text("Ring Arena")
    expect(ada.locator(".company strong")).to_have_text(["Ada", "Bo"])
    press(ada, "Leave")
    press(ada, "Close it and leave")
    expect(bo.locator(".strip.alert")).to_contain_text("You can call another game")
    expect(bo.locator(".bar h1")).to_have_text("Oracle Rumble")
    press(bo, "Play again")
    expect(bo.locator(".changes")).to_contain_text(re.compile(r"life.*3"))
    expect(bo.locator(".strip.alert")).to_have_count(0)


def test_a_crash_loses_no_chat_and_a_game_that_may_be_over_is_put_away(sit, serve, visit, browser, tmp_path):
    ada = sit("Ada", "host", "--mode", "friendly", "--grace", GRACE)
    running = serve(*joining(ada), "--name", "Bo", "--ui", "web", "--pace", 0, home="Bo")
    # Not `visit`, which takes a lost socket for a fault.
    with browser.new_context() as context:
        bo = context.new_page()
        bo.goto(running.address)
        say(ada, "Before the game")
        begin(ada, bo)
        say(ada, "Before the crash")
        expect(chat_of(bo)).to_have_count(2)
        running.stop()
        expect(bo.locator("#offline")).to_be_visible()
        say(bo, "Hello?")
        expect(bo.locator(".unsent p")).to_contain_text("Hello?Not sent")
    expect(ada.locator(".bar .status")).to_contain_text("Cannot reach Bo")
    say(ada, "Are you there?")
    expect(ada.locator(".chat .note")).to_contain_text("not sent yet")

    bo = visit(serve("web", "--pace", 0, home="Bo"))
    expect(bo.get_by_label("Your name")).to_have_value("Bo")
    bo.get_by_role("button", name="Resume Oracle Rumble as Bo").click()
    expect(chat_of(bo)).to_contain_text(["Before the game", "Before the crash", "Are you there?"])
    expect(chat_of(bo)).to_have_count(3)
    press(bo, "Leave")
    expect(bo.locator("dialog[open]")).to_contain_text("The table waits for you")
    press(bo, "Save and leave")
    press(ada, "Leave")
    press(ada, "Save and leave")
    expect(ada.get_by_role("button", name="Resume Oracle Rumble as Ada")).to_be_enabled()

    bo.get_by_role("button", name="Resume Oracle Rumble as Bo").click()
    press(bo, "Leave and put it away")
    press(bo, "Put it away")
    expect(bo.get_by_role("button", name="Host a table")).to_be_visible()
    press(ada, "Put away")
    press(ada, "Put it away")
    for page, name in ((ada, "Ada"), (bo, "Bo")):
        expect(page.locator(".unfinished li")).to_have_count(0)
        assert p2parena.saved_games(tmp_path / name) == []


def test_a_line_typed_while_the_socket_is_down_is_said_when_it_is_back(serve, browser):
    running = serve("host", "--name", "Ada", "--ui", "web")
    sockets = []
    with browser.new_context() as context:
        page = context.new_page()
        page.route_web_socket(
            re.compile("socket"), lambda line: sockets.append((line, line.connect_to_server()))
        )
        page.clock.install()
        page.goto(running.address)
        expect(page.locator(".lobby .code")).to_be_visible()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        sockets[0][0].close()
        say(page, "Still here")
        expect(page.locator(".unsent p")).to_contain_text("Not sent yet")
        page.clock.resume()
        expect(chat_of(page)).to_have_text(["Ada Still here"])
        expect(page.locator(".unsent p")).to_have_count(0)


def test_the_start_page_replays_saves_and_puts_away_a_finished_game(cli, serve, visit, brief):
    assert cli("play", "--players", 2, "--bot", "default", "--ruleset", brief).returncode == 0
    (game,) = p2parena.finished_games()
    page = visit(serve("web"))
    expect(page.locator(".finished li")).to_contain_text(game.text)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    assert download.value.path().read_bytes() == game.transcript.read_bytes()
    press(page, "Replay")
    expect(page.locator(".verdict h2")).to_contain_text("Verified")
    press(page, "Start page")
    press(page, "Put away")
    press(page, "Put it away")
    expect(page.locator(".finished li")).to_have_count(0)
    assert (p2parena.finished_games(), game.transcript.exists()) == ([], True)
