"""All that arrives on a link: its framing, the handshake, both sides of the lobby, and a game in progress.

TLS is left out, and no socket is opened. A script's first word says who receives the rest.
"""

from contextlib import suppress
from dataclasses import asdict
from random import Random
from types import SimpleNamespace

import trio
from spake2 import SPAKE2_A, SPAKE2_B
from trio.testing import MockClock

from p2parena import ArenaError, ProtocolError
from p2parena.net.links import handshake
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.mesh import Mesh
from p2parena.net.transport.link import MAX_STRANGER_FRAME_BYTES, Link, LinkLostError
from p2parena.peer.envelopes import envelope
from p2parena.peer.peer import Peer
from p2parena.peer.watcher import Watcher
from p2parena.seating.reception import Reception
from p2parena.testing.tiny import TINY
from p2parena.wire.codec import pack
from tests.fuzz import lobbies
from tests.fuzz.ends import ADDRESSES, CODE, PORT, FarEnd
from tests.fuzz.scripts import closed, frame, load, mutate, opened
from tests.fuzz.tables import NAMES, keys, recorded
from tests.table import GRACE

__all__ = ["mutate", "samples", "target"]

_WINDOW = 12


def samples():
    greeting, table_id = ("p2parena", 2, bytes(32)), recorded("friendly")[0].tickets[0].charter.table
    spake = [side(b"code", entropy_f=Random(0).randbytes).start() for side in (SPAKE2_A, SPAKE2_B)]
    scripts = [
        ("door", greeting, ("invite", spake[0]), ("confirm", bytes(32)), ("join",)),
        ("door", greeting, ("seat", table_id, 1, bytes(64), 4000, ADDRESSES)),
        ("dialler", greeting, ("invite", spake[1]), ("confirm", bytes(32))),
        ("dialler", greeting, ("refused", "dead-code", "No.")),
        ("newcomer", ("claim", table_id)),
        ("newcomer", ("join",)),
        *lobbies.samples(),
    ]
    for name in NAMES:
        table, inbox = recorded(name)
        for at in range(0, len(inbox), _WINDOW):
            if at and inbox[at][0] == inbox[0][0]:
                # Nothing is journalled yet, so this window would lack the start of the game.
                continue
            window = [(source, load(message)) for _, source, message in inbox[at : at + 2 * _WINDOW]]
            scripts.append(("peer", name, inbox[at][0], *opened(window)))
        if table.tickets[0].charter.game is TINY:
            records = [("record", opened(raw)) for raw in table.peers[0]._member.progress.history.after(0)]
            report = ("report", 0, (1,), (2,), (2,), 9, True, True)
            scripts.append(("watcher", name, *records, report, ("rewind",)))
    return [b"\0\0\0\2hi" + bytes(4) + b"\0\0\0\3you\0\0\x10\1", *map(pack, scripts)]


def target(data):
    """Returns what the receiver made of it."""
    match load(data):
        case ("peer", str(name), int(cut), *messages) if name in NAMES:
            return peer_after(recorded(name)[0], cut, messages[:100])._chain.tip.number
        case ("watcher", str(name), *messages) if name in NAMES:
            return _watcher(recorded(name)[0], messages[:100])
        case (str(role), *messages) if role in _ROLES:
            with suppress(ArenaError, LinkLostError):
                return trio.run(_ROLES[role], messages[:100])
        case (str(role), in_room, *items) if role in lobbies.ROLES:
            return trio.run(lobbies.ROLES[role], in_room, items[:100], clock=MockClock(autojump_threshold=0))
        case _:
            return trio.run(_framing, data)
    return None


def peer_after(table, cut, messages):
    """Seat 0, restored from its first `cut` records, once it has had these messages."""
    bot = table.tickets[0].charter.game.bot("default")
    answers = {} if 0 in table.answers else None
    peer = Peer(
        table.tickets[0], Random(0).randbytes, 0, journal=table.journals[0][:cut], bot=bot, answers=answers
    )
    journal, seats, now = table.journals[0][:cut], len(table.tickets), 0
    for link in range(1, seats + 1):
        peer.connect(link, now)

    def advance():
        while peer.busy:
            peer.work()
        output = peer.advance(now)
        journal.extend(output.records)
        for event in output.events:
            asdict(event)
        peer.company()

    advance()
    for each in messages:
        match closed(each, keys(table)):
            case (int(source), message):
                with suppress(ProtocolError):
                    peer.receive(1 + (source - 1) % seats, frame(message), now)
                now += 0.25
                advance()
    for _ in range(3):
        now += GRACE
        advance()
    # Whatever it was told, it must be able to come back from its journal.
    resumed = Peer(table.tickets[0], Random(0).randbytes, 0, journal=journal, audience="nobody")
    assert _own_transcript(resumed) == _own_transcript(peer)
    return peer


def _own_transcript(peer):
    """Without what it has watched since it left, which is not journalled."""
    progress = peer._member.progress
    return (progress.finished or progress.history).transcript()


def _watcher(table, messages):
    watcher = Watcher(table.tickets[0].charter, table.tickets[0].certificate, 0)
    for message in messages:
        try:
            watcher.receive(frame(closed(message, keys(table))), 0)
        except ProtocolError:
            watcher.follow()
    watcher.receive(envelope("rewind"), 0)
    return len(watcher.take_events())


async def _framing(data):
    """However the bytes are split, the same frames come out."""
    outcomes = []
    for size in (len(data) + 1, 1 + len(data) // 7):
        chunks, frames = iter([data[at : at + size] for at in range(0, len(data), size)]), []

        async def receive_some(chunks=chunks):
            return next(chunks, b"")

        link = Link(SimpleNamespace(receive_some=receive_some))
        with suppress(ProtocolError, LinkLostError):
            for _ in data:
                frames.append(await link.receive(MAX_STRANGER_FRAME_BYTES))
        outcomes.append(frames)
    assert outcomes[0] == outcomes[1]
    return outcomes[0]


def _far_end(messages):
    end = FarEnd()
    for message in messages:
        end.say(closed(message))
    end.hang_up()
    return end


def _reception():
    """That of a seat whose game has begun."""
    reception = Reception()
    reception.admit_spectators(CODE)
    reception.begin_game(Mesh(recorded("friendly")[0].tickets[0], PORT, AddressBook(), tuple, [0], None))
    return reception


async def _at_the_door(messages):
    end = _far_end(messages)
    tunnel = end.tunnel(dialled=False)
    await handshake._greet_first(tunnel.link, 2)
    try:
        assert await _reception().welcome(tunnel) is None
    except ProtocolError as error:
        return error.code
    return end.heard["refused"][0]


async def _newcomer(messages):
    """One who has proved the invite code."""
    end = _far_end(messages)
    await _reception()._welcome_newcomer(end.tunnel(dialled=False))
    return list(end.heard)


async def _dialler(messages):
    tunnel = _far_end(messages).tunnel(dialled=True)
    await handshake._greet_back(tunnel.link, None)
    await tunnel.give_code(CODE)
    raise AssertionError("a listener was believed without the code")


_ROLES = {"door": _at_the_door, "newcomer": _newcomer, "dialler": _dialler}
