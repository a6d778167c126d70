"""Standard input of `--ui json`, given to a real peer that has a question open, or to a real lobby."""

import json
from contextlib import suppress
from functools import cache
from random import Random
from tempfile import TemporaryDirectory

import trio

from p2parena import AnswerError, Ask, Roster, find_game, host
from p2parena.peer.peer import Peer
from p2parena_cli import messages
from p2parena_cli.json_lines import JsonLines
from p2parena_cli.keyboard import split_lines
from p2parena_cli.phones.service import phones_beside
from tests.net.helpers import until
from tests.table import Table

_FOR_A_PEER = ("choose", "chat", "order", "resign")
_MOST_FOR_A_LOBBY = 30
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
        {"type": "resign"},
    ]
    in_a_lobby = [
        {"type": "change", "game": "ring", "ruleset": "standard", "bots": 2, "opponents": "random"},
        {"type": "deck", "file": None},
        {"type": "ready", "on": True, "terms": None},
        {"type": "phones", "on": True},
        {"type": "let-in", "phone": 1},
        {"type": "turn-away", "phone": 1},
        {"type": "remove", "seat": 2},
        {"type": "start"},
        {"type": "suggest", "id": 1},
        {"type": "play-on", "seat": 1},
        {"type": "wait", "seat": 1},
        {"type": "again", "game": "oracle", "ruleset": "standard"},
    ]
    encoded = list(map(_line, lines))
    return [
        *encoded,
        b"\xef\xbb\xbf" + b"".join(encoded).replace(b"\n", b"\r\n"),
        *(_line(in_a_lobby[0]) + _line(each) for each in in_a_lobby),
        b"".join(map(_line, in_a_lobby)),
    ]


def _line(message):
    return json.dumps(message, ensure_ascii=False).encode() + b"\n"


def target(data):
    """Returns how many lines were obeyed."""
    obeyed, for_a_lobby = 0, []
    seat, chunks = _Seat(), iter([data[at : at + 4096] for at in range(0, len(data), 4096)])
    for line in split_lines(lambda: next(chunks, b"")):
        assert len(line) <= messages.MAX_MESSAGE_BYTES + 1
        try:
            message = messages.parse(line)
            if message["type"] in _FOR_A_PEER:
                messages.obey(seat, line)
                obeyed += 1
                for event in seat.advance(0).events:
                    json.dumps(messages.event_message(event), ensure_ascii=False).encode()
            # A path could name any file on this computer. The `lists` harness covers what is in them.
            elif "/" not in f"{message.get('file')}{message.get('ruleset')}":
                for_a_lobby.append(line)
        except AnswerError as error:
            json.dumps(messages.error_message(error))
    if for_a_lobby:
        with TemporaryDirectory() as home:
            obeyed += trio.run(_in_a_lobby, for_a_lobby[:_MOST_FOR_A_LOBBY], home)
    return obeyed


async def _in_a_lobby(lines, home):
    obeyed, front_end = 0, JsonLines(None)
    async with (
        host("oracle", bots=1, room=True, home=home, bind="127.0.0.1") as seat,
        phones_beside(seat, None, wanted=False) as phones,
    ):
        await until(seat, Roster)
        for line in lines:
            with suppress(AnswerError):
                await front_end._obey(seat, phones, line)
                obeyed += 1
            await trio.lowlevel.checkpoint()
    return obeyed


def mutate(data, rng):
    """Give one key another value."""
    start = data.find(b":", rng.randrange(len(data) + 1)) + 1
    ends = [end for mark in b",}" if (end := data.find(mark, start)) >= 0]
    if not start or not ends or rng.random() < 0.6:
        return None
    return data[:start] + rng.choice(_VALUES) + data[min(ends) :]
