"""Two laptops and three touch phones, on five machines, play both games through a freeze and a crash."""

import json
import os
import re
import shlex
import signal
import time
from contextlib import contextmanager
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.phones.handsets import Owner, latest
from tests.processes import last, lines
from tests.web.browsers import FLAGS, chromium
from tests.web.clicking import tap_rumble
from tests.web.looking import PHONE
from tests.web.ring_tapping import RING_QUESTION, RING_ROLL, tap_ring

GRACE = 3
PATIENCE_SECONDS = 300
ROOM = ("--ui", "json", "--room", "--pace", 0)
A_CARD = re.compile(r"(Fire|Water|Air|Earth) \d")


class Phone:
    """A browser on a machine of its own. It keeps every message that its sockets carry."""

    def __init__(self, playwright, machine, launcher):
        launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*machine.prefix, chromium()])} "$@"\n')
        launcher.chmod(0o700)
        self.machine, self.messages, self.errors = machine, [], []
        browser = playwright.chromium.launch(executable_path=launcher, args=FLAGS)
        size = dict(zip(("width", "height"), PHONE, strict=True))
        self.page = browser.new_page(viewport=size, has_touch=True, is_mobile=True, reduced_motion="reduce")
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("websocket", self._listen)

    def _listen(self, socket):
        socket.on("framereceived", lambda data: self.messages.append(json.loads(data)))

    def tap(self, words):
        self.page.get_by_role("button", name=words, exact=True).tap()

    def move(self, attacks):
        if self.page.locator(".prompt").count():
            tap_rumble(self.page, attacks)
        elif self.page.locator(RING_QUESTION).count():
            tap_ring(self.page)

    def screen(self):
        return self.page.locator("#room > *").element_handle()

    def expect_back(self, old_screen):
        """The banner goes as the socket opens. The old question stays until the first message comes."""
        expect(self.page.locator("#offline")).to_be_hidden()
        old_screen.wait_for_element_state("hidden")

    @contextmanager
    def frozen(self):
        """As when it is locked: nothing runs, no packet gets through, and no socket is closed."""
        stopped = self.machine.processes()
        self.machine.firewall("drop", "drop")
        for pid in stopped:
            os.kill(pid, signal.SIGSTOP)
        try:
            yield
        finally:
            self.machine.firewall()
            for pid in stopped:
                os.kill(pid, signal.SIGCONT)


class Laptop(Owner):
    """In Oracle Rumble it attacks and never blocks. In Ring Arena it plans spells and casts none."""

    answered = None

    def move(self, attacks):
        question = last(self, "ask")
        if question is not self.answered:
            self.answered = question
            moves = [option["move"]["do"] for option in question["options"]]
            rumble = ("attack", "take", "end") if attacks else ("discard", "end")
            liked = rumble if "oracle" in question["view"] else ("plan", "pass", "rest")
            option = next((moves.index(do) for do in liked if do in moves), 0)
            self.send({"type": "choose", "id": question["id"], "option": option})


def play(players, until, attacks=True):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not until():
        assert time.monotonic() < give_up, "the table never got there"
        for player in players:
            player.move(attacks)
        time.sleep(0.02)


def hidden_cards_of(view, seat):
    """The cards of this seat that nobody else may see, or None in place of each."""
    if "oracle" in view:
        return [card["face"] for card in view["players"][seat]["hand"] + view["players"][seat]["bar"]]
    return [plan["card"] for player in view["players"][seat : seat + 1] for plan in player["plans"]]


def check_secrecy(messages):
    """Returns how many of the others' hidden cards the views had a blank for."""
    blanks = 0
    for message in messages:
        if message["type"] == "start":
            seat, others = message["seat"], set(range(len(message["names"]))) - {message["seat"]}
        if view := message.get("view"):
            assert view["seat"] == seat
            hidden = [card for other in others for card in hidden_cards_of(view, other)]
            assert not any(hidden)
            blanks += len(hidden)
        elif message["type"] == "event" and message["event"]["kind"] == "draw":
            assert message["event"]["seat"] == seat or not A_CARD.search(message["text"])
        elif message["type"] not in ("event", "game", "start", "room", "roster"):
            assert not re.search(r"(fire|water|air|earth)[- ]\d", json.dumps(message), re.I), message
    return blanks


@pytest.fixture
def playwright(lan):
    with sync_playwright() as running:
        yield running


def test_two_laptops_and_three_phones(lan, playwright, start, cli, tmp_path):
    expect.set_options(timeout=60_000)
    (tmp_path / "oracle.toml").write_text("[start]\nlife = 12\nshield = 0\n")
    (tmp_path / "ring.toml").write_text("[limits]\nrounds = 3\n")
    machines = dict(zip(("Ada", "Bo", "Cy", "Di", "Ed"), lan.hosts(5), strict=True))

    def laptop(name, *arguments):
        return Laptop(start(*arguments, *ROOM, home=name, **machines[name].options))

    house_rules = ("--ruleset", tmp_path / "oracle.toml", "--mode", "friendly", "--grace", GRACE)
    ada = laptop("Ada", "host", "--name", "Ada", "--phones", *house_rules)
    bo = laptop("Bo", "join", latest(ada, "lobby")["code"], "--name", "Bo", "--phones")
    phones = cy, di, ed = [
        Phone(playwright, machines[name], tmp_path / f"{name}.sh") for name in ("Cy", "Di", "Ed")
    ]
    for phone, name, owner in ((cy, "Cy", ada), (di, "Di", ada), (ed, "Ed", bo)):
        phone.page.goto(owner.url)
        phone.page.get_by_label("Your name").fill(name)
        phone.tap("Ask to play")
        owner.answer(name)

    def begin(host, guest):
        for phone in phones:
            expect(phone.page.locator(".company .place:not(.empty)")).to_have_count(5)
        for phone in phones:
            phone.tap("I am ready")
        guest.send({"type": "ready"})
        host.send({"type": "start"})
        for phone in phones:
            expect(phone.page.locator(".rumble, .mages")).to_be_visible()

    def is_over(games):
        """For the phones too, who may have been out long before."""
        scores = [last(each, "score") for each in (ada, bo, *phones)]
        return all(score and score["games"] == games for score in scores)

    begin(ada, bo)
    expect(cy.page.locator(".run-by")).to_have_text(
        "Ada's computer runs your seat, and could see your cards."
    )

    # One phone is frozen while the table waits for it, and nobody is asked to drop it.
    # Nobody attacks before the crash, since the table would not wait for an eliminated seat.
    play_in_peace = partial(play, attacks=False)
    play_in_peace([ada, bo, di, ed], until=lambda: cy.page.locator(".prompt").count())
    screen = cy.screen()
    with cy.frozen():
        thaw_at = time.monotonic() + 3 * GRACE
        play_in_peace([ada, bo, di, ed], until=lambda: time.monotonic() > thaw_at and ada.phone("Cy", "away"))
    assert lines(bo, "absent") == []
    ada.phone("Cy", "here")
    cy.expect_back(screen)
    events = len(lines(bo, "event"))
    play_in_peace([cy], until=lambda: len(lines(bo, "event")) > events)

    # Its owner, who is the host, is killed and resumed. The phones are not touched.
    ada.running.process.kill()
    for phone in (cy, di):
        expect(phone.page.locator("#offline")).to_contain_text("Looking for Ada's computer")
    latest(bo, "waiting", lambda waiting: len(waiting["unreachable"]) == 3)
    screens = {phone: phone.screen() for phone in (cy, di)}
    ada = laptop("Ada", "resume")
    for phone, screen in screens.items():
        phone.expect_back(screen)
    play([ada, bo, *phones], until=lambda: is_over(1))

    bo.send({"type": "again", "game": "ring", "ruleset": str(tmp_path / "ring.toml")})
    latest(ada, "roster", lambda roster: roster["game"] == "ring")
    begin(bo, ada)
    play([ada, bo, *phones], until=lambda: is_over(2))
    # Who fights whom depends on the order in which the phones took their seats.
    assert any(phone.page.locator(RING_ROLL).is_visible() for phone in phones)
    for phone in phones:
        assert check_secrecy(phone.messages) > 100
        assert phone.errors == []

    transcripts = sorted(tmp_path.glob("*/transcripts/*.p2pa"))
    checked = cli("verify", *transcripts, "--json")
    verdicts = [json.loads(line) for line in checked.stdout.splitlines()]
    assert {(each["game"], each["status"]) for each in verdicts} == {
        ("oracle", "finished"),
        ("ring", "finished"),
    }
    for verdict in verdicts:
        assert all(each["why"] != "silent" for each in verdict["removed"])
        names = verdict["names"]
        runners = {
            each["name"]: names[each["run_by"]] for each in verdict["players"] if each["run_by"] is not None
        }
        assert runners == {"Cy": "Ada", "Di": "Ada", "Ed": "Bo"}
