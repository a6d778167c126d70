"""Talks to a served page's routes as a script would, with no browser."""

import http.client
import json
import socket
from contextlib import closing, suppress
from urllib.parse import urlsplit

from wsproto import ConnectionType, WSConnection, events

from tests.processes import PATIENCE_SECONDS


def fetch(address, method="GET", body=None, **headers):
    parts = urlsplit(address)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=PATIENCE_SECONDS)) as connection:
        connection.request(method, parts.path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
        return response


def origin_of(address):
    return f"http://{urlsplit(address).netloc}"


class Socket:
    """`origin` is the page's own unless given, and "" sends none."""

    def __init__(self, address, origin=None, host=None):
        parts = urlsplit(address)
        origin = origin_of(address) if origin is None else origin
        self.messages = []
        self._socket = socket.create_connection((parts.hostname, parts.port), PATIENCE_SECONDS)
        self._protocol = WSConnection(ConnectionType.CLIENT)
        self._events = self._read()
        headers = [(b"origin", origin.encode())] if origin else []
        self._write(events.Request(host or parts.netloc, f"{parts.path}socket", extra_headers=headers))
        self.accepted = isinstance(next(self._events), events.AcceptConnection)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def send(self, message):
        self._write(events.TextMessage(message if isinstance(message, str) else json.dumps(message)))

    def expect(self, *types):
        """The next message of one of these types, or the code with which the socket was closed."""
        text = ""
        for event in self._events:
            if isinstance(event, events.CloseConnection):
                return event.code
            text += event.data
            if event.message_finished:
                self.messages.append(json.loads(text))
                text = ""
                if self.messages[-1]["type"] in types:
                    return self.messages[-1]
        raise AssertionError(f"no {types} after {self.messages[-3:]}")

    def _write(self, event):
        self._socket.sendall(self._protocol.send(event))

    def _read(self):
        while data := self._socket.recv(65536):
            self._protocol.receive_data(data)
            yield from self._protocol.events()
