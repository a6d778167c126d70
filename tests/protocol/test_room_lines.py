"""Every line that goes into and out of a real room is held to the closed schemas."""

import json
import threading
import time
from contextlib import suppress

import pytest

from tests.phones.handsets import ask
from tests.processes import PATIENCE_SECONDS
from tests.protocol.test_schemas import JSON, ROOM_LINES, Checker, kinds, send

ROOM = ("--room", *JSON)


class Player:
    """A command whose lines a thread collects, so that it never waits for the test."""

    def __init__(self, running):
        self.running = running
        self.lines = []
        self.sent = set()
        self._read = 0
        threading.Thread(target=self._collect, daemon=True).start()

    def _collect(self):
        with suppress(ValueError):
            for line in self.running.process.stdout:
                self.lines.append(json.loads(line))

    def send(self, kind, **fields):
        self.sent.add(kind)
        send(self.running, type=kind, **fields)

    def next(self, kind, wanted=lambda line: True):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            if self._read == len(self.lines):
                time.sleep(0.01)
                continue
            line, self._read = self.lines[self._read], self._read + 1
            assert line["type"] != "error", line
            if line["type"] == kind and wanted(line):
                return line
        raise AssertionError(f"no such {kind} after {self.lines[-3:]}")


@pytest.mark.slow
def test_an_evening_takes_and_prints_every_line_of_a_room(start, cli, tmp_path):
    # Enough life that both bots outlast the turns before Bo's. Ada needs their votes to drop him.
    house = tmp_path / "house.toml"
    house.write_text("[start]\nlife = 19\n")
    ada = Player(start("host", "--bot", "default", "--mode", "friendly", "--grace", 3, *ROOM))
    lobby = ada.next("lobby")
    joining = ("join", lobby["code"], "--address", lobby["addresses"][0])
    ada.send("chat", text="Welcome")
    ada.send("change", game="oracle", ruleset=str(house), bots=3)
    ada.send("remove", seat=3)
    ada.next("roster", lambda roster: len(roster["players"]) == 3)

    ada.send("phones")
    url = ada.next("phones", lambda line: line["url"])["url"]
    assert ask(url, "Cy", watch=True).status == 200
    (phone,) = ada.next("phones", lambda line: line["phones"])["phones"]
    ada.send("let-in", phone=phone["id"])
    ada.send("turn-away", phone=phone["id"])
    ada.next("phones", lambda line: not line["phones"])

    # Bo never moves, so the game cannot end before he is missed.
    bo = Player(start(*joining, "--name", "Bo", *ROOM, home="bo"))
    roster = bo.next("roster")
    assert roster["changes"] and bo.next("chat")["earlier"]
    bo.send("deck")
    bo.send("ready", on=True, terms=roster["terms"])
    ada.send("start")
    assert ada.next("start")["mode"] == "friendly"
    watcher = Player(start(*joining, "--watch", *JSON, home="watcher"))
    assert ada.next("spectators")["count"] == 1
    bo.running.process.kill()

    assert ada.next("absent")["seat"] == 1
    ada.send("wait", seat=1)
    ada.next("absent", lambda question: question["waiting"] == [0])
    ada.send("play-on", seat=1)
    result = ada.next("result")
    assert ada.next("score")["games"] == 1
    ada.send("again")
    assert ada.next("roster")["starts"] == "when-ready"

    checker = Checker("oracle")
    checker.lines([*ada.lines, *bo.lines, *watcher.lines])
    assert checker.seen["line"] >= ROOM_LINES
    assert ada.sent | bo.sent == kinds("input", "line").keys() - {"choose", "suggest", "order", "resign"}
    (verdict,) = checker.verdicts(cli("verify", "--json", result["transcript"]))
    assert {"seat": 1, "why": "silent"} in verdict["removed"]
