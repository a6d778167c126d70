"""Ring Arena played by clicking, in a real browser, against a real process."""

from playwright.sync_api import expect

import p2parena
from tests.table import GRACE, Table
from tests.web.clicking import next_to_act
from tests.web.looking import PHONE
from tests.web.ring_tapping import RING_QUESTION, RING_ROLL, tap_ring


def test_rounds_of_ring_arena(serve, visit, tmp_path):
    ruleset = tmp_path / "two-rounds.toml"
    ruleset.write_text("[limits]\nrounds = 2\n")
    page = visit(serve("play", "ring", "--players", 4, "--ruleset", ruleset, "--ui", "web", "--pace", 0))
    page.emulate_media(reduced_motion="no-preference")
    page.get_by_role("button", name="Standing orders").click()
    page.get_by_label("Pass up my quickcast").check()
    page.reload()
    page.get_by_role("button", name="Standing orders").click()
    expect(page.get_by_label("Pass up my quickcast")).to_be_checked()
    page.get_by_role("button", name="Done").click()
    page.locator(".mages button").first.click()

    spell = page.locator(".book .type-conjuration").first
    name = spell.locator("strong").inner_text()
    expect(page.locator(".map .cell")).to_have_count(3 * 12)
    expect(page.locator(".map .token.immune")).to_have_count(1)
    expect(page.locator(".roster .icon-initiative")).to_have_count(2)
    spell.click()
    page.get_by_role("button", name=f"Plan {name}").click()
    expect(page.locator(".plans")).to_contain_text(name)
    page.get_by_role("button", name="Plan nothing more").click()
    expect(page.locator(".zone.lit")).to_have_count(3)
    page.get_by_role("button", name="Choose B1").press("Enter")
    page.get_by_role("button", name=f"Cast {name}").click()
    page.get_by_role("button", name="Choose A1").click(position={"x": 4, "y": 4})
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".decision h2")).to_contain_text("Plan your first spell")
    page.get_by_role("button", name="My stretch").click()
    expect(page.locator('[data-zone="A1"]')).to_contain_text(name)
    expect(page.locator('[data-zone="B1"] [data-piece="0"]')).to_be_visible()
    while next_to_act([page], ".decision"):
        page.locator(".decision .option").first.click()
    expect(page.locator(".titles small")).to_have_text(["First kill", "Most kills", "Last alive"])
    page.get_by_role("button", name="Whole ring").click()
    expect(page.locator(".stretch")).to_have_count(0)

    # Two opposite players leave, so that the others are out of touch and the ring closes.
    game = p2parena.find_game("ring")
    table = Table(4, game, ruleset=p2parena.load_ruleset(game, ruleset))
    table.run(until=lambda: table.step() > 3)
    for seat in (1, 3):
        table.peers[seat].resign()
    (tmp_path / "shrunk.p2pa").write_bytes(table.run(GRACE).peers[0].transcript())
    page.get_by_role("button", name="Start page").click()
    page.get_by_label("Open a transcript").set_input_files(tmp_path / "shrunk.p2pa")
    expect(page.locator(".mark.removal")).to_have_count(2)
    page.get_by_role("button", name="To the end").click()
    expect(page.locator(".story")).to_contain_text("The ring shrinks")
    assert 0 < page.locator(".map .cell").count() < 3 * 12


def test_a_phone_taps_its_way_to_a_dice_roll(serve, visit):
    page = visit(serve("play", "ring", "--players", 3, "--ui", "web", "--pace", 0), PHONE, touch=True)
    for _ in range(20):
        page.locator(RING_QUESTION).wait_for()
        if page.locator(RING_ROLL).count():
            break
        tap_ring(page)
    expect(page.locator(RING_ROLL)).to_be_attached()
