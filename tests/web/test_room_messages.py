"""The room over the page's socket, with no browser."""

import pytest

from tests.web.client import Socket, fetch, origin_of

pytestmark = pytest.mark.slow

HOST = {"type": "host", "game": "oracle", "room": True}


def refusal(page, message):
    page.send(message)
    return page.expect("error")["code"]


def play_to_the_result(page):
    while (message := page.expect("ask", "result"))["type"] == "ask":
        attacks = [n for n, option in enumerate(message["options"]) if option["text"].startswith("Attack")]
        page.send({"type": "choose", "id": message["id"], "option": (attacks or [0])[0]})
    return message


def upload(address, kind, contents):
    assert fetch(f"{address}upload/{kind}", "PUT", contents, Origin=origin_of(address)).status == 204


def test_a_page_in_a_room_cannot_name_a_file(serve, brief, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("the combination is 1234")
    # A name with no folder in it is a path too.
    (tmp_path / "house").write_bytes(brief.read_bytes())
    address = serve("web", "--pace", 0, cwd=tmp_path).address
    with Socket(address) as page:
        page.send(HOST | {"bots": 1})
        page.expect("roster")
        for message, code in [
            ({"type": "deck", "file": str(secret)}, "bad-message"),
            ({"type": "deck", "upload": str(secret)}, "bad-message"),
            ({"type": "deck", "upload": True, "file": str(secret)}, "no-upload"),
            ({"type": "change", "ruleset": str(brief)}, "bad-ruleset"),
            ({"type": "change", "ruleset": "house"}, "bad-ruleset"),
            ({"type": "change", "game": "ring", "ruleset": str(secret)}, "bad-ruleset"),
            ({"type": "change", "game": str(secret)}, "unknown-game"),
            ({"type": "put-away", "table": str(secret)}, "no-saved-game"),
        ]:
            assert refusal(page, message) == code, message

        upload(address, "ruleset", brief.read_bytes())
        page.send({"type": "change", "ruleset": True})
        assert page.expect("roster")["ruleset"]["start"]["life"] == 3
        page.send({"type": "start"})
        play_to_the_result(page)
        for path in (str(brief), "house"):
            assert refusal(page, {"type": "again", "ruleset": path}) == "bad-ruleset"
        page.send({"type": "replay", "table": str(secret)})
        assert page.expect("failure")["code"] == "no-saved-game"
        assert "1234" not in str([message for message in page.messages if "message" in message])
    assert fetch(f"{address}transcript/secret.txt").status == 404


def test_a_program_that_does_not_ask_for_the_room_sees_none(serve, brief):
    address = serve("web", "--pace", 0).address
    with Socket(address) as page:
        assert refusal(page, {"type": "host", "game": "oracle"}) == "bad-message"
        upload(address, "ruleset", brief.read_bytes())
        page.send({"type": "host", "game": "oracle", "players": 2, "bots": 1, "ruleset": True})
        assert page.expect("start")["mode"] == "strict"
        play_to_the_result(page)
        assert fetch(f"{address}transcript").status == 200
        assert refusal(page, {"type": "again"}) == "not-in-room"
        page.send({"type": "replay"})
        assert page.expect("verdict")["status"] == "finished"
        assert not {"phase", "score"} & {message["type"] for message in page.messages}


def test_a_command_ends_between_games_once_nobody_looks(serve, brief):
    running = serve("host", "--bots", 1, "--ruleset", brief, "--ui", "web", "--pace", 0)
    with Socket(running.address) as page:
        page.send({"type": "start"})
        play_to_the_result(page)
        assert page.expect("phase")["phase"] == "between"
        assert fetch(f"{running.address}transcript").status == 200
    running.read_until("The transcript is saved")
    assert running.finish() == 0


def test_a_line_that_is_sent_again_is_said_once(serve):
    with Socket(serve("web").address) as page:
        page.send(HOST)
        page.expect("roster")
        for receipt, text in ((1, "one"), (1, "one"), (2, " "), (3, "two")):
            page.send({"type": "chat", "text": text, "receipt": receipt})
            assert (page.expect("receipt")["problem"] is None) == (receipt != 2)
        page.send({"type": "chat", "text": "last"})
        while page.expect("chat")["text"] != "last":
            pass
        said = [message["text"] for message in page.messages if message["type"] == "chat"]
        assert said == ["one", "two", "last"]
