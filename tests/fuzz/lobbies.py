"""The lobby, for `frames`: a host, a guest, and a guest of protocol version 1.

After its role, a script says whether the player is in the room, and then has these items:

    [link, message]         the far end of that link says it, or hangs up for nil
    ["wait", seconds]
    [action, argument]      the player does something, such as "ready"
"""

import hashlib
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import cache
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

import trio
from trio.testing import wait_all_tasks_blocked

from p2parena import ArenaError, find_game
from p2parena.log.charter import Place, read_charter
from p2parena.log.messages import Ack, SignedMessages, signature
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import NO_TABLE
from p2parena.net.transport.link import LinkLostError
from p2parena.peer.founding import players_of, table_terms, terms_id
from p2parena.peer.peer import Peer
from p2parena.registry import rules_finder
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.lobby import route
from p2parena.seating.lobby.first_version import FirstVersionGuest
from p2parena.seating.lobby.guest import GuestLobby
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.lobby.runners import vouch
from p2parena.seating.person import Person
from p2parena.seating.profile import Profile
from p2parena.seating.reception import Reception
from p2parena.wire.codec import flatten, pack
from p2parena.wire.keys import SIGNATURE_BYTES, Key
from tests.fuzz.ends import ADDRESSES, CODE, PORT, FarEnd
from tests.fuzz.scripts import closed, load

_HOST, _GUESTS = Key(b"h" * 32), (Key(b"g" * 32), Key(b"f" * 32))
_NONCE = bytes(32)
_CLAIM_LINK = 1
"""A guest's link for its `claim`. Any other number is its link to the lobby."""
_LONGEST_WAIT = 30


@cache
def _terms():
    return table_terms(find_game("oracle"), find_game("oracle").ruleset("tournament"), mode="friendly")


def samples():
    """Each ends in a game that begins."""
    return [*_host_samples(), *_guest_samples()]


def _host_samples():
    def sitting(link, name, nonce=_NONCE, runner=(None, None)):
        place = Place(_GUESTS[link % 2].public, name, nonce, False, ["fire-7*"]).to_wire()
        return (link, ("join",)), (link, ("sit", place, "$proof", 4000, ADDRESSES, "$terms", True, *runner))

    def agreeing(link):
        return link, ("agree", "$table", "$ack")

    ready = ("stance", "$terms", None, True)
    return [
        ("host", False, *sitting(0, "Bo"), agreeing(0)),
        (
            *("host", True, *sitting(0, "Bo"), *sitting(1, "Bo"), (2, ("claim", _NONCE))),
            *((0, ("said", _GUESTS[0].public, _NONCE, "hi", "$said", False)), ("chat", "hello")),
            *(("change", "ring"), (0, ready), (1, ready), ("start", None), agreeing(0), agreeing(1)),
        ),
        (
            *("host", True, *sitting(0, "Bo"), *sitting(2, "Bo", b"n" * 32), ("wait", 4), (2, None)),
            *(
                *sitting(1, "Cy"),
                (1, ("leave",)),
                *sitting(3, "Di", b"d" * 32),
                ("remove", 2),
                *sitting(0, "Bo"),
            ),
            *(("start", None), agreeing(0)),
        ),
        (
            *("host", True, *sitting(0, "Bo"), *sitting(1, "Cy", runner=(_GUESTS[0].public, "$voucher"))),
            *(("start", None), agreeing(0), agreeing(1)),
        ),
    ]


def _guest_samples():
    ada = Place(_HOST.public, "Ada", _NONCE).to_wire()
    rules = ("oracle", _terms().game.version, flatten(_terms().ruleset), 60_000, 0)
    book = ((True, 4000, ADDRESSES), (False, 4001, ADDRESSES))
    certificate = (0, 0, "$table", ("$ack", "$agreed"))
    start = (0, ("start", certificate, book, CODE))

    def terms(mode):
        return 0, ("terms", *rules, mode, None, _NONCE, _HOST.public, 4000, ADDRESSES)

    roster = (
        0,
        ("roster", ((ada, True, False, None), ("$place", True, False, None)), 2, "when-full", (), CODE),
    )
    charter = ("$pack", ("p2parena/charter", 2, *rules, (ada, "$place"), "friendly", (None, None), None, 7))
    draft, friendly = (0, ("charter", charter, book)), terms("friendly")
    return [
        ("guest", False, (0, ("elsewhere", book[:1])), friendly, roster, draft, start),
        (
            *("guest", True, terms("strict"), (0, ("refused", "key-taken", "No.")), roster),
            (0, ("results", ((_NONCE, ((_HOST.public, "Ada", False, True),)),))),
            *((0, ("said", _HOST.public, _NONCE, "hi", "$said", True)), ("chat", "hello"), (0, ("ping",))),
            *(
                (0, None),
                ("wait", 1),
                terms("strict"),
                roster,
                friendly,
                roster,
                ("ready", True),
                draft,
                start,
            ),
        ),
        ("guest", False, friendly, roster, draft, ("wait", 2), (1, ("table", charter, certificate, book))),
        (
            *(
                "first guest",
                False,
                (0, ("terms", *rules, 2, _HOST.public)),
                (0, ("roster", (ada, "$place"))),
            ),
            *((0, ("charter", ("$pack", ("p2parena/charter", 1, *rules, (ada, "$place"))))), start),
        ),
    ]


@contextmanager
def _person(name, key, in_room):
    with TemporaryDirectory() as home:
        events = EventQueue()
        profile = Profile({"name": name, "home": home, "bind": PORT.binding.host})
        person = Person(profile, PORT, events, rules_finder(), in_room=in_room is True)
        person.sit_with(key)
        yield person
        for event in events._events:
            asdict(event)


async def _play(items, say, actions, work):
    """Go through the items beside `work`. Returns the first events of the game, if it gave a ticket."""
    tickets = []

    async def run():
        with suppress(ArenaError):
            tickets.append(await work())
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(run)
        for item in items:
            await wait_all_tasks_blocked()
            match item:
                case (int(link), message):
                    say(nursery, link, message)
                case ("wait", int(seconds)):
                    await trio.sleep(seconds % _LONGEST_WAIT)
                case (str(action), argument) if action in actions:
                    with suppress(ArenaError):
                        actions[action](argument)
        await trio.sleep(_LONGEST_WAIT)
        nursery.cancel_scope.cancel()
    return [Peer(ticket, Random(0).randbytes, 0).advance(0).events for ticket in tickets]


def _say(end, message, words):
    """`words` give what a script can only know as it runs. One that is not known yet stays a word."""

    def fill(word):
        with suppress(KeyError, ValueError):
            return words[word]()
        return word

    if message is None:
        end.hang_up()
    else:
        end.say(closed(message, fill=fill))


def _ack(key, seat, table):
    return signature(SignedMessages(SimpleNamespace(table=table)).sign(key, Ack, seat, 0, 0, table))


def _signature_of_hi(key, lobby):
    return key.sign(pack(("p2parena/lobby-chat", lobby, _NONCE, "hi")))[:SIGNATURE_BYTES]


async def host(in_room, items):
    reception, ends = Reception(), {}

    async def serve(end):
        with suppress(ArenaError, LinkLostError):
            if visit := await reception._welcome_newcomer(end.tunnel(dialled=False)):
                await visit()
        end.hang_up()

    def say(nursery, link, message):
        if link not in ends or ends[link].is_closed:
            ends[link] = FarEnd()
            nursery.start_soon(serve, ends[link])
        end, key = ends[link], _GUESTS[link % 2]
        runner = SimpleNamespace(key=_GUESTS[0], runs=set())

        def table():
            return hashlib.sha256(end.heard["charter"][0]).digest()

        def seat():
            return [place.key for place in lobby.seats.places()].index(key.public)

        words = {
            "$proof": lambda: end.tunnel(dialled=True).prove(NO_TABLE, key, _HOST.public),
            "$terms": lambda: terms_id(lobby.terms),
            "$table": table,
            "$ack": lambda: _ack(key, seat(), table()),
            "$said": lambda: _signature_of_hi(key, lobby.terms_message().lobby),
            "$voucher": lambda: vouch(runner, lobby.terms_message().lobby, key.public)[1],
        }
        _say(end, message, words)

    def change(name):
        game = find_game("ring" if name == "ring" else "oracle")
        lobby.change(game, game.ruleset(), None, None)

    async def gather():
        tickets, _ = await lobby.gather()
        return tickets[0]

    with _person("Ada", _HOST, in_room) as person:
        players, starts = (None, "when-told") if person.in_room else (2, "when-full")
        beacon = SimpleNamespace(announce_lobby=lambda *_: None)
        reception.lobby = lobby = HostLobby(person, _terms(), beacon, players=players, starts=starts)
        lobby.open()
        actions = {"start": lambda _: lobby.start(), "remove": lobby.remove, "change": change}
        return await _play(items, say, _in_the_room(person, lobby, actions), gather)


def _in_the_room(person, lobby, more):
    actions = {"ready": lambda on: lobby.set_ready(bool(on)), "chat": lambda text: lobby.chat(str(text))}
    return actions | more if person.in_room else {}


class _ScriptedHost:
    """Answers every call of a guest, and checks that the guest signs only the table that it has shown."""

    def __init__(self, person):
        self._person = person
        self._ends = []
        self._heard = {}
        self._charters = {}

    async def call(self, *_, protocol=2):
        self._ends.append(FarEnd(self._hear))
        return self._ends[-1].tunnel(dialled=True, protocol=protocol)

    def say(self, _, link, message):
        ends = [end for end in self._ends if ("claim" in end.heard) == (link == _CLAIM_LINK)]
        words = {
            "$place": lambda: self._heard["sit"][0],
            "$first place": lambda: self._ends[0].heard["sit"][0],
            "$table": lambda: self._heard["agree"][0],
            "$agreed": lambda: self._heard["agree"][1],
            "$ack": lambda: _ack(_HOST, 0, self._heard["agree"][0]),
            "$said": lambda: _signature_of_hi(_HOST, _NONCE),
        }
        if ends:
            _say(ends[-1], message, words)
            self._note_charter(ends[-1].said)

    def _note_charter(self, said):
        match load(said):
            case ("charter", bytes(raw), *_):
                self._charters[hashlib.sha256(raw).digest()] = raw

    def _hear(self, kind, fields):
        self._heard[kind] = fields
        if kind == "agree":
            signed, shown = read_charter(self._charters[fields[0]], rules_finder()), self._person.roster
            assert shown.terms == terms_id(signed)[:8].hex(), "it signed rules that it had not shown"
            players = tuple(replace(player, ready=True, away=False) for player in shown.players)
            assert players == players_of(signed), "it signed for players that it had not shown"


async def guest(in_room, items):
    with _person("Bo", _GUESTS[0], in_room) as person:
        lobby, far = GuestLobby(person, CODE, is_first=True), _ScriptedHost(person)

        async def attend():
            pledge = await lobby.attend(None, lambda: None)
            pledge.held.release()
            return pledge.ticket

        # These are the two ways in which a guest dials.
        with patch.object(route.Route, "call", far.call), patch.object(route, "call_at", far.call):
            return await _play(items, far.say, _in_the_room(person, lobby, {}), attend)


async def first_guest(_, items):
    with _person("Bo", _GUESTS[0], in_room=False) as person:
        far = _ScriptedHost(person)

        async def attend():
            lobby = FirstVersionGuest(await far.call(protocol=1), person)
            ticket, _ = await lobby.attend(AddressBook(), lambda: None)
            return ticket

        return await _play(items, far.say, {}, attend)


ROLES = {"host": host, "guest": guest, "first guest": first_guest}
