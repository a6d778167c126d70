"""Standard input of `--ui json`, given to a real peer that has a question open."""

import json
from functools import cache
from random import Random

from p2parena import AnswerError, Ask, InputError, find_game
from p2parena.given_bots import maker_of
from p2parena.peer.peer import Peer
from p2parena_cli import messages
from p2parena_cli.keyboard import split_lines
from tests.table import Table

_VALUES = (
    *(b"true", b"null", b"-1", b"0", b"1.0", b"1e999", b"NaN", b"9" * 5000, b"[]", b"{}", b"[" * 5000),
    *(b'""', b'"\\ud800"', b'"\\u001b[2J"', b'"\\u0000"', b'"%b"' % (b"x" * 501), b'"choose"', b'"chat"'),
)


@cache
def _asked():
    table = Table(2, find_game("ring"), bot=None)
    return table.run(until=lambda: table.seen(0, Ask))


class _Seat:
    """A peer that is restored only when a line gets as far as it."""

    peer = None

    def change(self, opponents, **others):
        """A peer has no lobby, so this only looks the bot up as a lobby would."""
        try:
            maker_of(find_game("ring"), "default" if opponents is None else opponents)
        except InputError as error:
            raise AnswerError(str(error), error.code) from error

    def __getattr__(self, name):
        if self.peer is None:
            self.peer = Peer(_asked().tickets[0], Random(0).randbytes, 0, journal=_asked().journals[0])
            self.peer.advance(0)
        return (lambda text: self.peer.chat(text, 0)) if name == "chat" else getattr(self.peer, name)


def samples():
    lines = [
        {"type": "choose", "id": _asked().seen(0, Ask)[0].id, "option": 1},
        {"type": "chat", "text": "héllo 世界"},
        {"type": "order", "name": "reveal", "on": False},
        {"type": "change", "opponents": "random"},
        {"type": "resign"},
    ]
    encoded = [json.dumps(line, ensure_ascii=False).encode() + b"\n" for line in lines]
    return [*encoded, b"\xef\xbb\xbf" + b"".join(encoded).replace(b"\n", b"\r\n")]


def target(data):
    """Returns how many lines were obeyed."""
    obeyed = 0
    seat, chunks = _Seat(), iter([data[at : at + 4096] for at in range(0, len(data), 4096)])
    for line in split_lines(lambda: next(chunks, b"")):
        assert len(line) <= messages.MAX_MESSAGE_BYTES + 1
        try:
            messages.obey(seat, line)
        except AnswerError as error:
            json.dumps(messages.error_message(error))
        else:
            obeyed += 1
            for event in seat.advance(0).events:
                json.dumps(messages.event_message(event), ensure_ascii=False).encode()
    return obeyed


def mutate(data, rng):
    """Give one key another value."""
    start = data.find(b":", rng.randrange(len(data) + 1)) + 1
    ends = [end for mark in b",}" if (end := data.find(mark, start)) >= 0]
    if not start or not ends or rng.random() < 0.6:
        return None
    return data[:start] + rng.choice(_VALUES) + data[min(ends) :]
