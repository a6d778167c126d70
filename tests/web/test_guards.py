"""What the server refuses, and what it keeps to itself."""

import json
import queue
import re
import signal
import socket
import webbrowser
import zipfile
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hatchling.builders.wheel import WheelBuilder

from p2parena_cli.messages import MAX_MESSAGE_BYTES
from p2parena_cli.web import listener, open_pages, uploads
from p2parena_cli.web.launch import launch
from p2parena_cli.web.openers import Settings
from tests.processes import PATIENCE_SECONDS, Running
from tests.web.client import Socket, fetch, origin_of

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "cli/p2parena_cli/web/static"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """One start page for all the tests that only get refused. Its peers are told to use another address."""
    running = Running(tmp_path_factory.mktemp("home"), ("web", "--no-browser", "--bind", "127.0.0.2"))
    yield running.read_until("http://").strip()
    running.process.send_signal(signal.SIGINT)
    try:
        assert running.finish() == 0
    finally:
        running.stop()


def test_the_page_ignores_bind(address):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", address)
    assert fetch(address).status == 200


async def test_the_listener_is_on_loopback_alone():
    async with await listener.listen() as listening:
        assert listening.socket.getsockname()[0] == "127.0.0.1"


def test_every_route_needs_the_token(address):
    origin = origin_of(address)
    for base in (f"{origin}/", f"{origin}/{'x' * 32}/", f"{address[:-2]}/", f"{origin}/%C3%A9/"):
        assert {fetch(base + route).status for route in ("", "js/main.js", "transcript")} == {403}
        assert fetch(f"{base}upload/deck", "PUT", b"Fire 1*", Origin=origin).status == 403
        with Socket(base) as page:
            assert not page.accepted


def test_host_and_origin_are_checked(address):
    port = urlsplit(address).port
    assert fetch(address, Host=f"localhost:{port}").status == 200
    assert fetch(address, Host=f"elsewhere.test:{port}").status == 403
    assert fetch(f"{address}upload/deck", "PUT", b"Fire 1*").status == 403
    for origin in ("http://elsewhere.test", f"http://127.0.0.1:{port + 1}", "null", ""):
        assert fetch(address, Origin=origin).status == 403
        with Socket(address, origin) as page:
            assert not page.accepted
    with Socket(address, f"http://elsewhere.test:{port}", f"elsewhere.test:{port}") as page:
        assert not page.accepted


def test_the_policy_is_strict(address):
    for route in ("", "js/main.js", "missing"):
        policy = fetch(address + route).headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self'; style-src 'self'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def test_only_the_pages_own_files_are_served(address):
    assert fetch(f"{address}js/main.js").headers["content-type"].startswith("text/javascript")
    for route in ("../guard.py", "%2e%2e/guard.py", "js", "transcript"):
        assert fetch(address + route).status == 404


def test_a_malformed_request_stops_nothing(address):
    parts = urlsplit(address)
    for request in (b"\xff\xfe\r\n\r\n", b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + b"\xff" * 40):
        with socket.create_connection((parts.hostname, parts.port)) as connection:
            connection.sendall(request)
            connection.recv(1000)
    assert fetch(address).status == 200


def test_messages_are_limited(address):
    with Socket(address) as page:
        page.send(" " * (MAX_MESSAGE_BYTES + 1))
        assert page.expect("error")["code"] == "too-long"
        page.send(" " * (listener.MAX_SOCKET_MESSAGE_BYTES + 1))
        assert page.expect("error") == 1009


def test_uploads_are_limited_and_have_fixed_places(address):
    def put(kind, size):
        return fetch(f"{address}upload/{kind}", "PUT", b"#" * size, Origin=origin_of(address))

    assert put("ruleset", uploads.MAX_TEXT_UPLOAD_BYTES).status == 204
    refused = put("ruleset", uploads.MAX_TEXT_UPLOAD_BYTES + 1)
    assert (refused.status, json.loads(refused.body)["code"]) == (413, "too-long")
    assert put("key", 1).status == 404


def test_bad_requests_get_errors_and_name_no_path(address, brief):
    play = {"type": "play", "game": "oracle", "players": 2}
    refusals = [
        ("{", "bad-json"),
        ({"type": "choose", "id": 1, "option": 0}, "not-playing"),
        ({"type": "seek", "frame": 0}, "not-playing"),
        (play | {"players": "2"}, "bad-message"),
        (play | {"game": "chess"}, "unknown-game"),
        (play | {"ruleset": str(brief)}, "bad-ruleset"),
        (play | {"deck": str(brief)}, "bad-message"),
        (play | {"deck": True}, "no-upload"),
        ({"type": "replay", "upload": str(brief)}, "bad-message"),
        ({"type": "replay"}, "no-transcript"),
    ]
    with Socket(address) as page:
        for message, code in refusals:
            page.send(message)
            assert page.expect("error")["code"] == code, message


def test_a_page_is_told_only_what_its_seat_may_see(serve):
    running = serve("play", "--players", 3, "--ui", "web", "--pace", 0)
    with Socket(running.address) as page:
        question = page.expect("ask")
        views = [message["view"] for message in page.messages if "view" in message]
        hands = [[card["face"] for card in player["hand"]] for player in question["view"]["players"]]
        assert len(hands[0]) == 5
        assert None not in hands[0]
        # A spell can turn a rival's hand face up, but not before anyone has had a second turn.
        assert {
            card["face"] for view in views for rival in view["players"][1:] for card in rival["hand"]
        } == {None}

        page.send({"type": "play", "game": "oracle", "players": 2})
        assert page.expect("error")["code"] == "busy"
        with ExitStack() as stack:
            others = [stack.enter_context(Socket(running.address)) for _ in range(open_pages.MAX_PAGES)]
            assert [other.expect("ask") for other in others] == [question] * (open_pages.MAX_PAGES - 1) + [
                1013
            ]
            running.process.send_signal(signal.SIGINT)
            assert "p2parena resume" in running.read_until("Your game is saved")
            assert running.finish() == 130


def test_a_command_that_fails_serves_no_page(cli, tmp_path):
    failed = cli("resume", "--ui", "web", "--no-browser")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "no unfinished game" in failed.stderr
    unreadable = cli("replay", tmp_path / "missing.p2pa", "--ui", "web", "--no-browser")
    assert (unreadable.returncode, unreadable.stdout) == (2, "")


def test_the_browser_is_opened_and_a_command_ends_when_nobody_looks(monkeypatch, capsys, transcript):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(open_pages, "FIRST_PAGE_SECONDS", 0)
    assert launch(Settings(), transcript=transcript) == 0
    assert opened.get(timeout=PATIENCE_SECONDS) == capsys.readouterr().out.splitlines()[0]


def test_no_script_turns_text_into_markup():
    scripts = {path: path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js")}
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|DOMParser|\beval\(")
    assert STATIC / "js/main.js" in scripts
    assert [path for path, text in scripts.items() if sinks.search(text)] == []


def test_the_wheel_holds_the_page(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    files = {path.relative_to(ROOT / "cli").as_posix() for path in STATIC.rglob("*.*")}
    assert "p2parena_cli/web/static/index.html" in files
    with zipfile.ZipFile(wheel) as archive:
        assert files <= set(archive.namelist())
