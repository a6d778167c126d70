"""A player's process that runs seats for phones, and phones that a script holds."""

import json
import threading
import time
from contextlib import suppress

from tests.processes import PATIENCE_SECONDS, last, lines
from tests.web.client import Socket, fetch, origin_of


def until(condition):
    give_up = time.monotonic() + PATIENCE_SECONDS / 2
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return value


def ask(url, name, **fields):
    return fetch(f"{url}ask", "POST", json.dumps({"name": name, **fields}), origin=origin_of(url))


def latest(reader, kind, wanted=lambda message: True):
    """Waits until the latest message of this type is as wanted."""
    return until(lambda: (message := last(reader, kind)) and wanted(message) and message)


class Owner:
    """A `--ui json` process, whose lines a thread collects."""

    def __init__(self, running):
        self.running, self.messages, self.send = running, running.messages, running.send
        threading.Thread(target=self._collect, daemon=True).start()

    def _collect(self):
        with suppress(ValueError):
            self.messages.extend(map(json.loads, self.running.process.stdout))

    @property
    def url(self):
        return latest(self, "phones", lambda line: line["url"])["url"]

    def phone(self, name, *states):
        """Waits until it is listed in one of these states."""

        def listed():
            phones = (last(self, "phones") or {"phones": []})["phones"]
            return [each for each in phones if each["name"] == name and each["state"] in states]

        return until(listed)[0]

    def answer(self, name, word="let-in"):
        self.send({"type": word, "phone": self.phone(name, "asking")["id"]})


class Handset:
    """Keeps a socket open at a phone's own address, as its page would."""

    def __init__(self, address):
        self.address = address
        self.closed = threading.Event()
        self._socket = Socket(address)
        self._sending = threading.Lock()
        assert self._socket.accepted
        self.messages = self._socket.messages
        for task in (self._collect, self._ping):
            threading.Thread(target=task, daemon=True).start()

    def _collect(self):
        with suppress(AssertionError, OSError):
            self._socket.expect()
        self.closed.set()

    def _ping(self):
        with suppress(Exception):
            while not self.closed.wait(1):
                self.send({"type": "ping"})

    def send(self, message):
        with self._sending:
            self._socket.send(message)

    def refusal(self, message):
        """The error that this message gets."""
        before = len(lines(self, "error"))
        self.send(message)
        return until(lambda: lines(self, "error")[before:])[0]

    def put_down(self):
        self.closed.set()
        self._socket.close()


def address_of(url, response):
    assert response.status == 200, response.body
    return f"{origin_of(url)}/{json.loads(response.body)['secret']}/"


def hidden_cards(messages):
    """Of Oracle Rumble: for each seat, the handles in its hand whose faces these messages show."""
    seen = {}
    for view in (message["view"] for message in messages if "view" in message):
        for seat, player in enumerate(view["players"]):
            seen.setdefault(seat, set()).update(card["handle"] for card in player["hand"] if card["face"])
    return {seat: handles for seat, handles in seen.items() if handles}
