"""What someone on the network gets without a phone's secret, from a real process."""

import json
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import psutil
import pytest
from h2.connection import H2Connection
from h2.events import ResponseReceived

from p2parena_cli.phones.connections import (
    MAX_CONNECTIONS_OF_ONE,
    MAX_STRANGER_BYTES,
    MAX_WRONG_TRIES_A_MINUTE,
)
from p2parena_cli.phones.guests import MAX_ASKING_FROM_ONE_ADDRESS, MAX_REQUESTS_A_MINUTE_FROM_ONE_ADDRESS
from tests.phones.handsets import ask, latest
from tests.processes import PATIENCE_SECONDS, lines
from tests.web.client import Socket, fetch, origin_of


def connect(url, source="127.0.0.1"):
    parts = urlsplit(url)
    return socket.create_connection((parts.hostname, parts.port), PATIENCE_SECONDS, (source, 0))


def reply_to(connection, data):
    with suppress(ConnectionError):
        connection.sendall(data)
        return connection.recv(4096)
    return b""


def get(url, path):
    return f"GET {path} HTTP/1.1\r\nHost: {urlsplit(url).netloc}\r\n\r\n".encode()


def is_heard(phone, owner):
    phone.send({"type": "chat", "text": "Still here"})
    return latest(owner, "chat")["text"] == "Still here"


def test_nothing_listens_for_phones_until_it_is_asked_to(laptop):
    ada = laptop("host")
    latest(ada, "lobby")

    def ports():
        held = psutil.Process(ada.running.process.pid).net_connections("tcp")
        return {each.laddr.port for each in held if each.status == psutil.CONN_LISTEN}

    before = ports()
    ada.send({"type": "phones"})
    port = urlsplit(ada.url).port
    assert ports() - before == {port}


def test_without_a_secret_there_is_only_a_refusal_and_with_the_code_only_a_form(ada, scan):
    bo, root = scan(ada, "Bo"), origin_of(ada.url)
    nearly = bo.address[:-2] + ("a/" if bo.address[-2] != "a" else "b/")
    for base in (f"{root}/", f"{root}/wrong/", nearly, f"{root}/%ff%00/"):
        for path in ("", "about", "js/main.js", "transcript"):
            response = fetch(base + path)
            assert response.status == 403
            assert b"Ada" not in response.body
        assert ask(base, "Eve").status == 403
        with Socket(base) as refused:
            assert not refused.accepted

    assert json.loads(fetch(f"{ada.url}about").body) == {"owner": "Ada"}
    assert [fetch(ada.url + path).status for path in ("transcript", "phones.svg")] == [404, 404]
    with Socket(ada.url) as refused:
        assert not refused.accepted

    # A page from elsewhere, or a name that resolves to this address, is refused even with a secret.
    assert fetch(bo.address, host="evil.example").status in (400, 403)
    body = json.dumps({"name": "Eve"})
    for origin in ({}, {"origin": "http://evil.example"}):
        assert fetch(f"{ada.url}ask", "POST", body, **origin).status == 403
    for wrong in ({"origin": ""}, {"origin": "http://evil.example"}, {"host": "evil.example"}):
        with Socket(bo.address, **wrong) as refused:
            assert not refused.accepted
    assert [phone["name"] for phone in latest(ada, "phones")["phones"]] == ["Bo"]
    assert fetch(f"{bo.address}js/main.js").getheader("cache-control") == "no-store"


def test_bad_requests_are_explained_and_a_flood_of_good_ones_stays_off_the_screen(ada):
    post = {"method": "POST", "origin": origin_of(ada.url)}
    for body in (
        b"",
        b"\xff",
        b"[]",
        b"[" * 900,
        b"{}",
        b'{"name": 7}',
        b'{"name": "Eve", "watch": "yes"}',
        b" " * 2000,
    ):
        response = fetch(f"{ada.url}ask", body=body, **post)
        assert response.status == 400
        assert json.loads(response.body)["message"]
    for name in ("", "  ", "x" * 200, "\x1b[2JEve", "Eve\nAda", "\ud800"):
        assert ask(ada.url, name).status == 400, name

    statuses = [ask(ada.url, f"Eve {number}").status for number in range(10)]
    assert statuses == [200] * MAX_ASKING_FROM_ONE_ADDRESS + [429] * (10 - MAX_ASKING_FROM_ONE_ADDRESS)

    # Turning them away makes room for only so many more.
    for number in range(MAX_REQUESTS_A_MINUTE_FROM_ONE_ADDRESS):
        ada.answer(f"Eve {number}", "turn-away")
        latest(ada, "phones", lambda line, gone=f"Eve {number}": gone not in json.dumps(line))
        ask(ada.url, f"Eve {number + MAX_ASKING_FROM_ONE_ADDRESS}")
    shown = {phone["name"] for line in lines(ada, "phones") for phone in line["phones"]}
    assert len(shown) == MAX_REQUESTS_A_MINUTE_FROM_ONE_ADDRESS


@pytest.mark.skipif(not psutil.LINUX, reason="needs a second loopback address")
def test_a_stranger_who_floods_the_port_shuts_out_only_themselves(ada, scan):
    bo, url, stranger = scan(ada, "Bo"), ada.url, "127.0.0.2"
    with connect(url, stranger) as endless:
        assert not reply_to(endless, b"GET /" + b"a" * 4 * MAX_STRANGER_BYTES).startswith(b"HTTP/1.1 2")
    with ExitStack() as held:
        idle = [held.enter_context(connect(url, stranger)) for _ in range(2 * MAX_CONNECTIONS_OF_ONE)]
        assert idle[0].recv(1) == b""
        assert fetch(f"{bo.address}about").status == 200
    for _ in range(MAX_WRONG_TRIES_A_MINUTE + MAX_CONNECTIONS_OF_ONE):
        with connect(url, stranger) as guess:
            reply_to(guess, get(url, "/guess/"))
    with connect(url, stranger) as late:
        assert reply_to(late, get(url, urlsplit(url).path)) == b""
    assert fetch(url).status == 200
    assert is_heard(bo, ada)


def test_a_socket_is_never_compressed(ada, scan):
    """A small compressed message could grow past any limit."""
    address = scan(ada, "Bo").address
    upgrade = (
        f"Origin: {origin_of(address)}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        "Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n"
    )
    with connect(address) as connection:
        reply = reply_to(connection, get(address, f"{urlsplit(address).path}socket")[:-2] + upgrade.encode())
    assert reply.startswith(b"HTTP/1.1 101")
    assert b"deflate" not in reply


def test_one_connection_cannot_carry_many_requests_by_http_2(ada):
    parts, client = urlsplit(ada.url), H2Connection()
    client.initiate_connection()
    head = {":method": "GET", ":scheme": "http", ":authority": parts.netloc, ":path": f"{parts.path}about"}
    client.send_headers(1, list(head.items()), end_stream=True)
    with connect(ada.url) as connection:
        connection.sendall(client.data_to_send())
        responses = []
        while not responses and (data := connection.recv(4096)):
            responses = [event for event in client.receive_data(data) if isinstance(event, ResponseReceived)]
    assert [dict(response.headers)[b":status"] for response in responses] in ([], [b"403"])
