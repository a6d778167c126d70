"""The page shows what the rules found of the players' conduct."""

from playwright.sync_api import expect

from tests.games.ring.cheating import FAILED, SKIPPED, table_with_cheats
from tests.web.clicking import press


def test_a_replay_shows_them_with_the_verdict(serve, visit, tmp_path):
    (tmp_path / "game").write_bytes(table_with_cheats().peers[0].transcript())
    page = visit(serve("replay", tmp_path / "game", "--ui", "web"))
    expect(page.locator(".verdict .findings li")).to_have_text([SKIPPED, FAILED])
    expect(page.locator(".verdict .findings .proved")).to_have_text(FAILED)
    press(page, "Who played")
    expect(page.locator(".who-played .findings li")).to_have_text([SKIPPED, FAILED])


def test_the_end_of_a_game_shows_them(start, serve, visit):
    host = start("host", "ring", "--players", 2, "--name", "Ada", "--ui", "json", home="host")
    lobby = host.expect("lobby")
    joining = ("join", lobby["code"], "--address", lobby["addresses"][0], "--bot", "default")
    page = visit(serve(*joining, "--ui", "web", "--pace", 0))
    host.expect("ask")
    host.send({"type": "resign"})
    expect(page.locator(".ending .findings li")).to_contain_text("Ada skipped the audit")
    expect(page.locator(".ending .findings .proved")).to_have_count(0)
