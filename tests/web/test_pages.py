"""Plays by clicking, in a real browser, against real processes."""

import json
import re
import socket
import time
from pathlib import Path

from playwright.sync_api import expect

import p2parena
from tests.web.clicking import next_to_act, press, say_ready

MARKUP = "<img src=x><b>Bo</b>"
VECTORS = Path(__file__).parents[2] / "protocol/vectors/transcripts.json"
SPELL = "<i>**x**</i> [a](b)"


def test_two_pages_play_a_whole_rumble(serve, visit, tmp_path):
    ruleset = tmp_path / "house.toml"
    spells = "".join(f'[spells.fire-{value}]\nname = "{SPELL}"\n' for value in range(1, 10))
    ruleset.write_text(f"[start]\nlife = 3\nshield = 0\n{spells}")
    ada = visit(serve("web", "--pace", 0, home="ada"))
    ada.get_by_label("Your name").fill("Ada")
    ada.get_by_label("Players, with you").fill("2")
    ada.get_by_text("House rules").click()
    ada.get_by_label("Your own ruleset").set_input_files(ruleset)
    ada.get_by_role("button", name="Host a table").click()
    say_ready(ada)
    expect(ada.locator(".awaited h2")).to_have_text("Waiting for 1 more player.")

    bo = visit(serve("web", "--pace", 0, home="bo"))
    bo.get_by_label("Your name").fill(MARKUP)
    address = ada.locator(".invitation code").inner_text()
    bo.get_by_label("Address").fill(address)
    bo.get_by_label("Invite code").fill("1-wrong-words")
    bo.get_by_role("button", name="Join", exact=True).click()
    expect(bo.locator(".start-status .failed")).to_contain_text("code")
    bo.get_by_label("Invite code").fill(ada.locator(".code").inner_text())
    # A table picked from the LAN's list comes with all its addresses, and the first may lead nowhere.
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        bo.get_by_label("Address").fill(f"127.0.0.1:{deaf.getsockname()[1]} {address}")
        bo.get_by_role("button", name="Join", exact=True).click()
        say_ready(bo)
        first = next_to_act([ada, bo], ".prompt")

    second = bo if first is ada else ada
    expect(first).to_have_title(re.compile("Your turn"))
    expect(second).to_have_title("Oracle Rumble")
    expect(second.locator(".bar .status")).to_contain_text("Waiting for")
    expect(first.locator(".offer .price")).to_have_text([re.compile("Free|Oink")] * 5)
    bo.get_by_label("Say something").fill(f"{MARKUP} ça va 🐷")
    bo.keyboard.press("Enter")
    expect(ada.locator(".chat p")).to_have_text(f"{MARKUP} {MARKUP} ça va 🐷")
    ada.get_by_role("button", name="Rules and cards").click()
    expect(ada.get_by_role("cell", name=SPELL, exact=True)).to_have_count(9)
    assert ada.locator("img, i, a, strong b").count() == 0
    ada.keyboard.press("Escape")

    first.locator(".hand .held").first.click()
    expect(first.locator(".commits .primary")).to_contain_text("Solo · 1 damage")
    first.locator(".commits .primary").click()
    expect(second.locator(".prompt")).to_contain_text("attacks you for 1 damage")
    before = second.locator(".table").text_content()
    second.reload()
    expect(second.locator(".table")).to_have_text(before)

    blocked = False
    while page := next_to_act([ada, bo], ".prompt"):
        # One block is enough to show that it works, and more would draw the game out.
        defending = "attacks you" in page.locator(".prompt").inner_text()
        if page.locator(".hints button").count() and not (defending and blocked):
            blocked |= defending
            page.locator(".hints button").first.click()
        page.locator(".commits button").first.click()
    assert sum(page.locator(".ending h2").inner_text() == "You win!" for page in (ada, bo)) == 1
    with bo.expect_download() as download:
        bo.get_by_role("link", name="Save the transcript").click()
    verdict = p2parena.verify(download.value.path())
    assert (verdict.status, verdict.names) == ("finished", ("Ada", MARKUP))

    ada.get_by_role("button", name="Watch the replay").click()
    press(ada, "Leave and watch")
    expect(ada.locator(".verdict h2")).to_contain_text("Verified")
    expect(ada.locator(".legend")).to_contain_text(MARKUP)
    assert ada.locator("img, strong b").count() == 0


def test_a_listed_table_is_picked_joined_and_watched(serve, visit, tmp_path):
    ada = visit(
        serve(
            "host",
            "--players",
            3,
            "--bots",
            1,
            "--turn-limit",
            5000,
            "--name",
            "Ada",
            "--ui",
            "web",
            "--pace",
            0,
            home="ada",
        )
    )
    code, address = ada.locator(".code").inner_text(), ada.locator(".invitation code").inner_text()
    say_ready(ada)

    # A peer on loopback cannot search, so the search is replaced. The LAN tests cover the real one.
    (tmp_path / "sitecustomize.py").write_text(
        "import p2parena\n"
        "async def find_tables(**settings):\n"
        f"    return [p2parena.OpenTable('oracle', {MARKUP!r}, 3, 2, False, ({address!r},))]\n"
        "p2parena.find_tables = find_tables\n"
    )

    def enter(name, button):
        page = visit(serve("web", "--name", name, "--pace", 0, home=name, env={"PYTHONPATH": str(tmp_path)}))
        page.get_by_role("button", name=f"Oracle Rumble, hosted by {MARKUP} 2 of 3 seats taken").click()
        page.keyboard.type(code)
        page.get_by_role("button", name=button, exact=True).click()
        if button == "Join":
            say_ready(page)
        expect(page.locator(".seat")).to_have_count(3)
        return page

    bo, cy = enter("Bo", "Join"), enter("Cy", "Watch")
    asked = next_to_act([ada, bo], ".prompt")
    expect(cy.locator(".bar .status")).to_contain_text(f"Waiting for {'Ada' if asked is ada else 'Bo'}")
    assert cy.locator(".hand, .prompt, .chat form:visible").count() == 0
    told = cy.locator(".story p").count()
    if not asked.locator(".commits button").count():
        asked.locator(".hand .held").first.click()
    asked.locator(".commits button").last.click()
    expect(cy.locator(".story p").nth(told)).to_be_attached()

    # A page that is opened late takes up the countdown where it stands.
    asked = next_to_act([ada, bo], ".prompt")
    asked.clock.set_fixed_time(time.time() + 1500)
    asked.reload()
    expect(asked.locator(".bar .status")).to_contain_text(re.compile(r"Waiting for you, for up to 3\d{3} s"))

    for page, hosting in ((ada, True), (bo, False)):
        page.get_by_role("button", name="Leave").click()
        assert ("Your bots leave with you." in page.locator("dialog[open]").inner_text()) == hosting
    cy.get_by_role("button", name="Leave").click()
    expect(cy.get_by_role("button", name="Host a table")).to_be_visible()


def tab_to(page, selector):
    for _ in range(60):
        if page.locator(f"{selector}:focus-visible").count():
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_keyboard_on_a_tablet_plays_leaves_resumes_and_resigns(serve, visit):
    running = serve("play", "--players", 2, "--ui", "web", "--pace", 0)
    page = visit(running)
    page.set_viewport_size({"width": 768, "height": 1024})
    page.emulate_media(reduced_motion="no-preference")
    while "attacks you" in page.locator(".prompt").inner_text():
        tab_to(page, ".commits button")
        page.keyboard.press("Enter")
    assert page.locator(".stage").evaluate("stage => stage.scrollWidth <= stage.clientWidth")
    expect(page.locator(".moves")).to_be_in_viewport(ratio=1)
    tab_to(page, ".held")
    page.keyboard.press("Space")
    tab_to(page, ".commits .primary")
    page.keyboard.press("Enter")
    expect(page.locator(".story")).to_contain_text("You attack Alder with a solo")
    expect(page.locator(".held:focus-visible")).to_have_count(1)

    question = page.locator(".prompt").inner_text()
    other = visit(running)
    expect(other.locator(".story")).to_have_text(page.locator(".story").text_content())
    other.get_by_role("button", name="Leave").click()
    other.get_by_role("button", name="Save and leave").click()
    page.get_by_role("button", name="Resume Oracle Rumble").click()
    expect(page.locator(".prompt")).to_have_text(question)
    page.get_by_role("button", name="Leave").click()
    page.get_by_role("button", name="Resign").click()
    expect(other.locator(".ending")).to_be_visible()


def test_the_start_page_offers_each_seat_of_a_shared_home(start, serve, visit):
    host = start("host", "--players", 2, "--name", "Ada", "--ui", "json")
    lobby = host.expect("lobby")
    guest = start("join", lobby["code"], "--address", lobby["addresses"][0], "--name", "Bo", "--ui", "json")
    for seat in (host, guest):
        seat.expect("start")
    for seat in (host, guest):
        seat.stop()
    page = visit(serve("resume", "--ui", "web"))
    expect(page.get_by_role("button", name="Resume Oracle Rumble as Ada")).to_be_enabled()
    page.get_by_role("button", name="Resume Oracle Rumble as Bo").click()
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    assert [game.seat for game in p2parena.saved_games() if game.running] == [1]


def test_a_plug_in_game_gets_the_generic_page(serve, visit, tmp_path):
    package = tmp_path / "plugins" / "tiny-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[p2parena.games]\ntiny = p2parena.testing.tiny:TINY\n")
    page = visit(serve("web", "--pace", 0, env={"PYTHONPATH": str(package.parent)}))
    page.get_by_role("radio", name="Tiny").check()
    page.get_by_role("button", name="Play against bots").click()
    expect(page.locator(".question h2")).to_have_text("Play your card, and bid in secret.")
    expect(page.locator(".data dt")).to_have_text(["Scores", "Hands"])
    while next_to_act([page], ".option"):
        page.locator(".option").first.click()

    games = json.loads(VECTORS.read_text())["games"]
    cheated = next(game for game in games if "cheated" in str(game["verdict"]))
    (tmp_path / "cheated.p2pa").write_bytes(bytes.fromhex(cheated["hex"]))
    page.get_by_role("button", name="Start page").click()
    page.get_by_label("Open a transcript").set_input_files(tmp_path / "cheated.p2pa")
    page.locator(".mark.evidence").first.click()
    expect(page.locator(".story")).to_contain_text("was removed for cheating")
    expect(page.locator(".places")).to_contain_text("Cheated")


def test_a_replay_is_scrubbed_both_ways(serve, visit, transcript):
    page = visit(serve("replay", transcript, "--ui", "web"))
    verdict, lines, step = p2parena.verify(transcript), page.locator(".story p"), page.locator("output")
    expect(page.locator(".verdict")).to_contain_text(f"{verdict.names[verdict.winners[0]]} won.")
    expect(page.locator(".chart path")).to_have_count(3)
    opening = step.inner_text()

    page.locator(".mark.kill").click()
    expect(page.locator(".seat.out")).to_have_count(1)
    expect(page.locator(".story")).to_contain_text("scores a KILL")
    ending, told = step.inner_text(), lines.count()
    page.get_by_role("button", name="Step back").click()
    expect(page.locator(".seat.out")).to_have_count(0)
    assert lines.count() < told
    page.get_by_label("Timeline").press("End")
    expect(step).to_have_text(ending)
    page.reload()
    expect(step).to_have_text(ending)
    page.get_by_label("Timeline").fill("0")
    expect(step).to_have_text(opening)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(step).not_to_have_text(opening)


def test_bad_files_are_explained_and_an_invalid_transcript_shows_its_break(
    serve, visit, transcript, tmp_path
):
    altered = bytearray(transcript.read_bytes())
    altered[len(altered) * 9 // 10] ^= 1
    (tmp_path / "altered.p2pa").write_bytes(altered)
    (tmp_path / "junk").write_text("Fire 77*")
    page = visit(serve("web"))
    page.get_by_role("combobox", name="Ruleset").select_option("tournament")
    page.get_by_text("House rules").click()
    page.get_by_label("Your deck list").first.set_input_files(tmp_path / "junk")
    page.get_by_role("button", name="Play against bots").click()
    expect(page.locator(".start-status")).to_contain_text("The deck list: ")
    page.get_by_label("Open a transcript").set_input_files(tmp_path / "junk")
    expect(page.locator(".start-status")).to_contain_text("unreadable")

    page.get_by_label("Open a transcript").set_input_files(tmp_path / "altered.p2pa")
    expect(page.locator(".verdict h2")).to_contain_text("not proved")
    expect(page.locator(".verdict")).to_contain_text(p2parena.verify(bytes(altered)).reason)
    page.locator(".mark.break").click()
    expect(page.locator("output")).to_have_text(re.compile(r"Step (\d+) of \1$"))
    expect(page.locator(".verdict")).not_to_contain_text("won.")
