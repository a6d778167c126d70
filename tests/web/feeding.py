"""Hands a real page messages that a table would take luck or many processes to send."""

import json
import re
import time

from playwright.sync_api import expect

LONG_NAMES = [f"{first}{'W' * 10}olfeschlegels"[:24] for first in "ABCDEFGHIJKL"]

_MADE_UP = 1000
"""Questions with ids from here on are a test's own, and the process never hears of their answers."""
_LISTEN = """
const MADE_UP = %d;
window.heard = {};
window.sent = [];
window.told = [];
window.WebSocket = class extends WebSocket {
    constructor(address) {
        super(address);
        window.line = this;
        this.addEventListener("message", ({ data }) => {
            const message = JSON.parse(data);
            heard[message.type] = message;
            told = message.type === "room" ? [message] : [...told, message];
        });
    }
    send(data) {
        sent.push(JSON.parse(data));
        if (!(sent.at(-1).id >= MADE_UP)) super.send(data);
    }
};
"""
_FEED = """(messages) => messages.forEach((message) =>
    line.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(message) })))"""


def listen_in(page):
    """Reload the page, so that the other functions can reach its socket."""
    page.add_init_script(_LISTEN % _MADE_UP)
    page.reload()
    heard(page, "live")
    return page


def heard(page, kind):
    """The latest message of this type that the page was sent. It waits for one."""
    return page.wait_for_function("(kind) => window.heard[kind]", arg=kind).json_value()


def sent(page, kind):
    return [message for message in page.evaluate("window.sent") if message["type"] == kind]


def feed(page, *messages):
    page.evaluate(_FEED, list(messages))


def lengthen_names(page):
    """Tell the page everything again, with the longest names there can be in place of the players' own."""
    longer = dict(zip(heard(page, "start")["names"], LONG_NAMES, strict=False))
    told = json.dumps(page.evaluate("window.told"))
    feed(page, *json.loads(re.sub(rf"\b({'|'.join(longer)})\b", lambda name: longer[name[0]], told)))
    expect(page.locator("#room")).to_contain_text(LONG_NAMES[1])


def ask_again(page, steps, wait=True):
    """Put a new question, with an option for each of `steps`, in place of the last."""
    last = heard(page, "ask")
    number = max(last["id"] + 1, _MADE_UP)
    options = [last["options"][0] | {"steps": each, "text": " ".join(each)} for each in steps]
    question = last | {"id": number, "text": f"Question {number}", "options": options}
    feed(page, question)
    if wait:
        expect(page.locator(".question h2")).to_have_text(question["text"])
    return question


def absent(seat, seconds=None):
    agreed = [0] if seconds else []
    return {
        "type": "absent",
        "seat": seat,
        "agreed": agreed,
        "waiting": [],
        "seconds": seconds,
        "at": time.time(),
    }
