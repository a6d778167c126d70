"""Hands a real page messages that a table would take luck or many processes to send."""

import time

LONG_NAMES = [f"{first}{'W' * 10}olfeschlegels"[:24] for first in "ABCDEFGHIJKL"]

_LISTEN = """
window.heard = {};
window.sent = [];
window.WebSocket = class extends WebSocket {
    constructor(address) {
        super(address);
        window.line = this;
        this.addEventListener("message", ({ data }) => (heard[JSON.parse(data).type] = JSON.parse(data)));
    }
    send(data) {
        sent.push(JSON.parse(data));
        super.send(data);
    }
};
"""
_FEED = """(messages) => messages.forEach((message) =>
    line.dispatchEvent(new MessageEvent("message", { data: JSON.stringify(message) })))"""


def listen_in(page):
    """Reload the page, so that the other functions can reach its socket."""
    page.add_init_script(_LISTEN)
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
