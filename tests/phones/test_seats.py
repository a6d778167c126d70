"""What a phone's own secret opens, in real processes."""

import json
import time

import pytest

from tests.phones.handsets import Owner, ask, hidden_cards, latest, until
from tests.processes import last, lines
from tests.web.client import fetch, origin_of


def begin(ada, *phones):
    for phone in phones:
        latest(phone, "roster")
        phone.send({"type": "ready"})
    ada.send({"type": "start"})
    return [latest(each, "start") for each in (ada, *phones)]


def play(*players, stop):
    """Each attacks if it can, and blocks nothing."""
    answered = {}

    def move():
        for player in players:
            question = last(player, "ask")
            if question and answered.get(player) is not question:
                answered[player] = question
                moves = [option["move"]["do"] for option in question["options"]]
                option = next((moves.index(do) for do in ("attack", "take", "end") if do in moves), 0)
                player.send({"type": "choose", "id": question["id"], "option": option})
        return stop()

    until(move)


def play_out(*players):
    play(*players, stop=lambda: all(last(each, "result") for each in players))


def test_phones_play_a_game_see_only_their_own_and_call_the_next(ada, scan, cli, tmp_path):
    phones = bo, cy = scan(ada, "Bo"), scan(ada, "Cy")
    watcher = scan(ada, "Di", watch=True)
    bo.send({"type": "chat", "text": "hello"})
    assert latest(ada, "chat")["name"] == "Bo"
    starts = begin(ada, *phones)
    play_out(ada, *phones)
    latest(watcher, "result")

    assert [set(hidden_cards(each.messages)) for each in phones] == [{each["seat"]} for each in starts[1:]]
    assert lines(watcher, "view") and hidden_cards(watcher.messages) == {}
    told = json.dumps([each.messages for each in (*phones, watcher)])
    for private in (last(ada, "lobby")["code"], str(tmp_path), "p2parena-", ada.url.split("/")[3]):
        assert private not in told

    (tmp_path / "saved.p2pa").write_bytes(fetch(f"{cy.address}transcript").body)
    verdict = json.loads(cli("verify", "--json", tmp_path / "saved.p2pa").stdout)
    assert (verdict["status"], [each["run_by"] for each in verdict["players"]]) == ("finished", [None, 0, 0])
    words = " ".join(cli("verify", tmp_path / "saved.p2pa").stdout.split())
    assert "Ada's computer ran the seats of Bo and Cy, and could see their cards." in words

    latest(cy, "phase", lambda line: line["phase"] == "between")
    cy.send({"type": "again", "game": "ring"})
    for each in (ada, *phones):
        latest(each, "roster", lambda roster: roster["game"] == "ring" and len(roster["players"]) == 3)
        each.send({"type": "ready"})
    for each in (*phones, watcher):
        latest(each, "start", lambda start: start["game"] == "ring")


@pytest.mark.slow
def test_a_phone_opens_nothing_but_its_seat(ada, scan, tmp_path):
    bo = scan(ada, "Bo")
    other = scan(ada, "Cy", waits=True)
    number = ada.phone("Cy", "asking")["id"]
    secret = tmp_path / "secret.txt"
    secret.write_text("The owner's own")
    for message in (
        *({"type": kind, "phone": number} for kind in ("let-in", "turn-away", "phones")),
        *({"type": kind} for kind in ("host", "play", "resume", "replay", "search", "put-away", "start")),
        {"type": "remove", "seat": 0},
        {"type": "change", "bots": 3},
        {"type": "deck", "file": str(secret)},
        {"type": "change", "ruleset": str(secret)},
        {"type": "again", "ruleset": str(secret)},
        {"type": "again", "game": "os:system"},
        {"type": ["chat"]},
        {"type": "chat", "text": "x" * 20_000},
        {"type": "suggest", "id": 1},
        "[" * 5000,
        "not JSON",
    ):
        assert "owner's own" not in bo.refusal(message)["message"]
    assert other.refusal({"type": "chat", "text": "let me in"})["code"] == "not-playing"
    assert {message["type"] for message in other.messages} <= {"room", "live", "error", "pong"}

    for path in ("transcript", "transcript/abc", "phones.svg", "../../secret.txt", "js/../../../key", "ask"):
        assert fetch(bo.address + path).status == 404
    for phone, kind in ((bo, "ruleset"), (bo, "transcript"), (other, "deck")):
        put = fetch(f"{phone.address}upload/{kind}", "PUT", b"x", origin=origin_of(bo.address))
        assert put.status in (404, 405)
    bo.send("x" * 70_000)
    assert bo.closed.wait(30)
    assert [player["name"] for player in last(ada, "roster")["players"]] == ["Ada", "Bo"]
    assert not lines(ada, "chat")


@pytest.mark.slow
def test_a_phone_that_is_turned_away_or_removed_is_told_and_its_secret_dies(ada, scan):
    bo, cy, mallory = scan(ada, "Bo"), scan(ada, "Cy"), scan(ada, "Mallory", waits=True)
    ada.answer("Mallory", "turn-away")
    assert latest(mallory, "room", lambda room: room["room"] == "closed")["text"] == "Ada did not let you in."
    seat = begin(ada, bo, cy)[1]["seat"]
    latest(bo, "stake", lambda stake: stake["resumable"])
    ada.send({"type": "turn-away", "phone": ada.phone("Bo", "here")["id"]})
    assert "removed you" in latest(bo, "room", lambda room: room["room"] == "closed")["text"]
    play(ada, cy, stop=lambda: last(ada, "removal"))
    assert (lines(ada, "removal")[0]["seat"], lines(ada, "removal")[0]["why"]) == (seat, "resigned")
    for phone in (bo, mallory):
        assert phone.closed.wait(30)
        assert fetch(phone.address).status == 403


@pytest.mark.slow
def test_a_withdrawn_code_is_dead_and_those_who_are_in_stay(ada, scan):
    old, bo, cy = ada.url, scan(ada, "Bo"), scan(ada, "Cy", waits=True)
    ada.send({"type": "phones", "on": False})
    latest(cy, "room", lambda room: room["room"] == "closed")
    latest(ada, "phones", lambda line: line["url"] is None)
    ada.send({"type": "phones"})
    assert ada.url != old
    assert (ask(old, "Di").status, fetch(bo.address).status) == (403, 200)


@pytest.mark.slow
def test_a_lost_secret_is_replaced_only_when_its_phone_is_away_and_the_owner_agrees(ada, scan, pick_up):
    bo = scan(ada, "Bo")
    seat = begin(ada, bo)[1]["seat"]
    assert json.loads(ask(ada.url, "bo").body)["code"] == "name-taken"
    bo.put_down()
    ada.phone("Bo", "away")
    new = scan(ada, "Bo", waits=True)
    assert ada.phone("Bo", "asking")["returning"]
    assert hidden_cards(new.messages) == {}
    ada.answer("Bo")
    assert new.closed.wait(30)
    assert fetch(bo.address).status == 403
    again = pick_up(new.address)
    assert latest(again, "start")["seat"] == seat
    play_out(ada, again)


@pytest.mark.slow
def test_after_a_crash_resume_gives_each_phone_its_seat_at_the_same_address(ada, scan, laptop, pick_up):
    bo, cy, url = scan(ada, "Bo"), scan(ada, "Cy"), ada.url
    seats = [start["seat"] for start in begin(ada, bo, cy)[1:]]
    latest(bo, "view")
    ada.running.stop()
    ada = laptop("resume")
    assert ada.url == url
    phones = [pick_up(phone.address) for phone in (bo, cy)]
    assert [latest(phone, "start")["seat"] for phone in phones] == seats
    play_out(ada, *phones)
    assert last(phones[0], "result")["status"] == "finished"


@pytest.mark.slow
def test_a_phone_that_comes_late_watches_and_then_gets_a_seat_at_the_next_game(ada, scan):
    bo = scan(ada, "Bo")
    begin(ada, bo)
    cy = scan(ada, "Cy")
    assert latest(cy, "start")["seat"] is None
    play_out(ada, bo)
    latest(ada, "score")
    ada.send({"type": "again"})
    roster = latest(cy, "roster", lambda roster: len(roster["players"]) == 3)
    assert roster["players"][roster["seat"]]["name"] == "Cy"


@pytest.mark.slow
def test_outside_a_room_phones_fill_a_table_and_the_process_ends_after_the_result(start, scan, tmp_path):
    (tmp_path / "short.toml").write_text("[start]\nlife = 3\nshield = 0\n")
    table = ("--players", 3, "--phones", "--ruleset", tmp_path / "short.toml", "--pace", 0)
    ada = Owner(start("host", *table, "--bot", "default", "--ui", "json"))
    phones = scan(ada, "Bo"), scan(ada, "Cy")
    for phone in phones:
        latest(phone, "roster", lambda roster: len(roster["players"]) == 3)
        phone.send({"type": "ready"})
    play_out(*phones)
    assert ada.running.finish() == 0


@pytest.mark.slow
@pytest.mark.parametrize("delay", [0, 0.01, 0.03])
def test_a_phone_that_leaves_as_the_game_starts_leaves_no_seat_behind(ada, scan, delay):
    bo, cy = scan(ada, "Bo"), scan(ada, "Cy")
    for phone in (bo, cy):
        latest(phone, "roster")
        phone.send({"type": "ready"})
    latest(ada, "roster", lambda roster: [each["ready"] for each in roster["players"][1:]] == [True, True])
    time.sleep(0.1)
    ada.send({"type": "start"})
    time.sleep(delay)
    bo.send({"type": "leave"})
    if "Bo" in latest(ada, "start")["names"]:
        assert latest(ada, "removal")["why"] == "resigned"


@pytest.mark.slow
def test_a_late_phone_gets_its_seat_while_the_last_game_is_still_being_told(start, scan, tmp_path):
    (tmp_path / "short.toml").write_text("[start]\nlife = 3\nshield = 0\n")
    table = ("--ruleset", tmp_path / "short.toml", "--pace", 30, "--bots", 1)
    ada = Owner(start("host", *table, "--phones", "--ui", "json", "--room"))
    latest(ada, "roster")
    begin(ada)
    cy = scan(ada, "Cy")
    latest(cy, "start")
    time.sleep(0.2)
    play_out(ada)
    latest(ada, "score")
    ada.send({"type": "again"})
    latest(ada, "roster", lambda roster: "Cy" in [each["name"] for each in roster["players"]])
    assert not lines(cy, "result")


@pytest.mark.slow
def test_a_phone_is_sent_a_layout_with_only_its_own_cards_face_up(laptop, scan):
    ada = laptop("host", "hearts", "--name", "Ada", "--phones", "--bots", 1)
    bo = scan(ada, "Bo")
    _, start = begin(ada, bo)
    faces = {
        area["seat"]: [item.get("face") for part in area["parts"] for item in part.get("items", ())]
        for area in latest(bo, "ask")["layout"]
    }
    assert [seat for seat, shown in faces.items() if any(shown)] == [start["seat"]]
