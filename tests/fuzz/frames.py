"""All that arrives on a link: its framing, the handshake, both sides of the lobby, and a game in progress.

TLS is left out, and no socket is opened. A script's first word says who receives the rest.
"""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from random import Random
from types import SimpleNamespace

import trio
from spake2 import SPAKE2_A, SPAKE2_B
from trio.testing import wait_all_tasks_blocked

from p2parena import ArenaError, ProtocolError, find_game
from p2parena.log.charter import Place
from p2parena.log.messages import Ack, SignedMessages, signature
from p2parena.net.links import handshake
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import NO_TABLE, Tunnel
from p2parena.net.links.mesh import Mesh
from p2parena.net.transport.binding import Binding
from p2parena.net.transport.link import MAX_STRANGER_FRAME_BYTES, Link, LinkLostError
from p2parena.net.transport.tcp import Port
from p2parena.peer.envelopes import envelope
from p2parena.peer.founding import Founder, table_terms
from p2parena.peer.peer import Peer
from p2parena.peer.watcher import Watcher
from p2parena.registry import rules_finder
from p2parena.seating.lobby.guest import GuestLobby
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.reception import Reception
from p2parena.wire.codec import flatten, pack
from p2parena.wire.keys import Key
from tests.fuzz.scripts import closed, frame, load, mutate, opened
from tests.fuzz.tables import NAMES, keys, recorded
from tests.table import GRACE

__all__ = ["mutate", "samples", "target"]

_CODE = "7-amber-falcon"
_TUNNEL_ID = (bytes(32),) * 3
_HOST, _GUEST = Key(b"h" * 32), Key(b"g" * 32)
_ADDRESSES = (("127.0.0.1", 4000), ("::1", 4000))
_PORT = Port(Binding("127.0.0.1"), 4000, [])
_WINDOW = 12


def samples():
    greeting = ("p2parena", 1, bytes(32))
    spake = [side(b"code", entropy_f=Random(0).randbytes).start() for side in (SPAKE2_A, SPAKE2_B)]
    guest = Place(_GUEST.public, "Bo", bytes(32), False, ["fire-7*"]).to_wire()
    places = (Place(_HOST.public, "Ada", bytes(32)).to_wire(), "$place")
    rules = ("oracle", _terms().game.version, flatten(_terms().ruleset), 60_000, 0)
    charter = ("$pack", ("p2parena/charter", 1, *rules, places))
    book = ((True, 4000, _ADDRESSES), (False, 4001, _ADDRESSES))
    start = ("start", (0, 0, "$table", ("$ack", "$agreed")), book, _CODE)
    scripts = [
        ("door", greeting, ("invite", spake[0]), ("confirm", bytes(32)), ("join",)),
        (
            "door",
            greeting,
            ("seat", recorded("whole")[0].tickets[0].charter.table, 1, bytes(64), 4000, _ADDRESSES),
        ),
        ("dialler", greeting, ("invite", spake[1]), ("confirm", bytes(32))),
        ("dialler", greeting, ("refused", "dead-code", "No.")),
        ("host", ("sit", guest, "$proof", 4000, _ADDRESSES), ("agree", "$table", "$ack")),
        ("guest", ("terms", *rules, 2, _HOST.public), ("roster", places), ("charter", charter), start),
    ]
    for name in NAMES:
        table, inbox = recorded(name)
        for at in range(0, len(inbox), _WINDOW):
            window = [(source, load(message)) for _, source, message in inbox[at : at + 2 * _WINDOW]]
            scripts.append(("peer", name, inbox[at][0], *opened(window)))
        records = table.peers[0]._member.progress.history.after(0)
        if name in NAMES[:4]:
            scripts.append(("watcher", name, *(("record", opened(raw)) for raw in records), ("rewind",)))
    return [b"\0\0\0\2hi" + bytes(4) + b"\0\0\0\3you\0\0\x10\1", *map(pack, scripts)]


def target(data):
    """Returns what the receiver made of it."""
    match load(data):
        case ("peer", str(name), int(cut), *messages) if name in NAMES:
            return _peer(recorded(name)[0], cut, messages[:100])
        case ("watcher", str(name), *messages) if name in NAMES:
            return _watcher(recorded(name)[0], messages[:100])
        case (str(role), *messages) if role in _ROLES:
            with suppress(ArenaError, LinkLostError):
                return trio.run(_ROLES[role], _Script(messages[:100]))
        case _:
            return trio.run(_framing, data)
    return None


def _peer(table, cut, messages):
    bot = table.tickets[0].charter.game.bot("default")
    peer = Peer(table.tickets[0], Random(0).randbytes, 0, journal=table.journals[0][:cut], bot=bot)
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
    assert resumed.transcript() == peer.transcript()
    return peer._chain.tip.number


def _watcher(table, messages):
    watcher = Watcher(table.tickets[0].charter, table.tickets[0].certificate, 0)
    for message in messages:
        try:
            watcher.receive(frame(closed(message, keys(table))), 0)
        except ProtocolError:
            watcher.follow()
    watcher.receive(envelope("rewind"), 0)
    return len(watcher.take_events())


class _Script(trio.abc.Stream):
    """The other end of a link. It builds each message once the receiver has said all that it has to say."""

    def __init__(self, messages):
        self._messages = iter(messages)
        self.heard = {}
        self.words = {}

    async def send_all(self, data):
        while data:
            end = 4 + int.from_bytes(data[:4], "big")
            kind, *fields = load(data[4:end]) or (None,)
            self.heard[kind], data = fields, data[end:]

    async def receive_some(self, max_bytes=None):
        await wait_all_tasks_blocked()
        for message in self._messages:
            raw = frame(closed(message, fill=self._fill))
            return len(raw).to_bytes(4, "big") + raw
        return b""

    def _fill(self, word):
        with suppress(KeyError):
            return self.words[word]()
        return word

    def ack(self, key, seat, table):
        return signature(SignedMessages(SimpleNamespace(table=table)).sign(key, Ack, seat, 0, 0, table))

    async def wait_send_all_might_not_block(self):
        await trio.lowlevel.checkpoint()

    async def aclose(self):
        await trio.lowlevel.checkpoint()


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


@cache
def _terms():
    return table_terms(find_game("oracle"), find_game("oracle").ruleset("tournament"))


async def _at_the_door(script):
    reception, link = Reception(), Link(script)
    reception.admit_spectators(_CODE)
    reception.begin_game(Mesh(recorded("whole")[0].tickets[0], _PORT, AddressBook(), tuple, [0], None))
    await handshake._greet_first(link, 1)
    try:
        assert await reception.welcome(Tunnel(link, False, 1, _TUNNEL_ID)) is None
    except ProtocolError as error:
        return error.code
    return script.heard["refused"][0]


async def _dialler(script):
    link = Link(script)
    await handshake._greet_back(link, None)
    await Tunnel(link, True, 1, _TUNNEL_ID).give_code(_CODE)
    raise AssertionError("a listener was believed without the code")


async def _host(script):
    host = Founder(_terms().game, "Ada", Random(0).randbytes, key=_HOST)
    lobby = HostLobby(_terms(), 2, [host], [_PORT], SimpleNamespace(announce_lobby=lambda *_: None), asdict)
    tunnel, tickets = Tunnel(Link(script, "127.0.0.1"), False, 1, _TUNNEL_ID), []
    script.words = {
        "$proof": lambda: replace(tunnel, dialled=True).prove(NO_TABLE, _GUEST, _HOST.public),
        "$table": lambda: replace(_terms(), places=lobby._places()).table,
        "$ack": lambda: script.ack(_GUEST, 1, script.words["$table"]()),
    }

    async def gather():
        tickets.extend(await lobby.gather(AddressBook()))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(gather)
        with suppress(ArenaError, LinkLostError):
            if attend := await lobby.welcome(tunnel):
                await attend()
        nursery.cancel_scope.cancel()
    return [_first_events(ticket) for ticket in tickets]


async def _guest(script):
    home = SimpleNamespace(key=lambda: _GUEST)
    profile = SimpleNamespace(name="Bo", home=home, prepare=lambda game, ruleset, show: None)
    script.words = {
        "$place": lambda: script.heard["sit"][0],
        "$table": lambda: script.heard["agree"][0],
        "$agreed": lambda: script.heard["agree"][1],
        "$ack": lambda: script.ack(_HOST, 0, script.heard["agree"][0]),
    }
    guest = GuestLobby(
        Tunnel(Link(script, "127.0.0.1"), True, 1, _TUNNEL_ID), _PORT, profile, rules_finder(), asdict
    )
    ticket, _ = await guest.attend(AddressBook(), lambda: None)
    return _first_events(ticket)


def _first_events(ticket):
    return Peer(ticket, Random(0).randbytes, 0).advance(0).events


_ROLES = {"door": _at_the_door, "dialler": _dialler, "host": _host, "guest": _guest}
