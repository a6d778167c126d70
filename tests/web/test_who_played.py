"""Who is at a table: what a replay says of them, and the lobby's warning about another key."""

from playwright.sync_api import expect

from p2parena.storage.acquaintances import remember_players
from tests.web.clicking import joining, place_of, press
from tests.web.league_home import LeagueHome
from tests.web.looking import PHONE, SIZES, faults_at_each_size


def test_a_replay_says_who_held_each_seat_and_how_they_left(serve, visit, tmp_path):
    ada = LeagueHome(tmp_path)
    players = ("Ada", "<i>Bo</i>", "Cy", "Dee", "Alder")
    table = ada.table(*players, run_by={4: 0}, mode="friendly")
    table.run(until=lambda: any(peer.eliminated for peer in table.peers.values()))
    (out,) = (seat for seat, peer in table.peers.items() if peer.eliminated)
    quitter = next(seat for seat in (3, 2) if seat != out)
    for seat in (out, quitter):
        table.peers[seat].resign()
    table.run(60)
    (tmp_path / "game").write_bytes(table.peers[1].transcript())

    page = visit(serve("replay", tmp_path / "game", "--ui", "web", env=ada.env), PHONE)
    expect(page.locator(".verdict")).to_contain_text("Friendly table, standard rules.")
    expect(page.locator(".to-the-league")).to_have_count(0)
    press(page, "Who played")
    seats = page.locator(".who-played ol > li")
    expect(seats.locator("strong")).to_have_text(players)
    expect(seats.locator(".fingerprint")).to_have_text(list(map(ada.fingerprint, players)))
    expect(seats.first).to_contain_text("A person, on their own computer.")
    expect(seats.last).to_contain_text("A bot, run by Ada's computer")
    expect(seats.nth(out).locator(".tag")).to_have_text("Eliminated")
    expect(seats.nth(quitter).locator(".tag")).to_have_text("Resigned")
    expect(page.locator(".who-played dd")).to_contain_text(
        ["Friendly", "2023", "The standard rules.", "no foul"]
    )
    expect(page.locator(".who-played dl")).to_contain_text("by the host's clock")
    assert faults_at_each_size(page, "dialog[open] header button", sizes=SIZES) == []


def test_a_replay_says_how_the_rules_differed(serve, visit, transcript):
    page = visit(serve("replay", transcript, "--ui", "web"))
    expect(page.locator(".verdict")).to_contain_text("house rules.")
    press(page, "Who played")
    expect(page.locator(".who-played dd li")).to_contain_text(["start.life is 3", "start.shield is 0"])


def test_a_lobby_warns_of_a_known_name_with_another_key(start, serve, visit, tmp_path):
    ada = LeagueHome(tmp_path)
    remember_players(ada.home, ada.table("Ada", "Bo", "Cy").tickets[0].charter, 0)
    page = visit(serve("host", "--name", "Ada", "--ui", "web"), PHONE, touch=True)
    warnings = page.locator(".other-key")
    start(*joining(page), "--name", "Bo", "--ui", "json", "--room", home="Bo")
    expect(warnings).to_contain_text(f"not {ada.fingerprint('Bo')}")
    assert faults_at_each_size(page, ".other-key p", ".other-key button", ".ready-bar", sizes=SIZES) == []
    press(page, "Dismiss")
    page.reload()
    expect(place_of(page, "Bo")).to_be_visible()
    expect(warnings).to_have_count(0)

    start(*joining(page), "--name", "Cy", "--ui", "json", "--room", home="Cy")
    expect(warnings).to_contain_text("This Cy has another key")
    press(page, "Remove Cy")
    press(page, "Remove")
    expect(warnings).to_have_count(0)
