"""The ways to a table. Each is an async context manager that gives a `Seat`, and raises `ArenaError`.

Leaving the block early saves the transcript so far, and keeps the game for `resume`.
"""

import os
import time
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from random import Random
from typing import Unpack

import trio

from p2parena.engine import Game, Record
from p2parena.errors import InputError
from p2parena.given_bots import GivenBot
from p2parena.loading import StrPath, load_ruleset
from p2parena.log.charter import Charter, Mode
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.calling import call
from p2parena.net.links.invite import read_invitation
from p2parena.net.transport.binding import LOOPBACK, Binding
from p2parena.net.transport.tcp import open_port
from p2parena.peer.events import Notice, Starts
from p2parena.peer.founding import DEFAULT_GRACE_SECONDS, Founder, found_table, match_decks, table_terms
from p2parena.registry import find_game, rules_finder
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.joining import take_a_seat
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.lobby.seats import bot_name
from p2parena.seating.local_seat import LocalSeat
from p2parena.seating.person import Person
from p2parena.seating.profile import PlaceOptions, Profile, SeatOptions
from p2parena.seating.returning import folder_with_code, return_to
from p2parena.seating.room import Begun
from p2parena.seating.seat import Ready, Seat, seated
from p2parena.seating.spectator import Spectator
from p2parena.seating.stay import Stay
from p2parena.storage.choosing import find_folder
from p2parena.storage.home import Home
from p2parena.storage.transcripts import TranscriptFile


class _NotGiven(int):
    """A default that can be told from the same number given by the caller."""


_USUAL_GRACE = _NotGiven(DEFAULT_GRACE_SECONDS)


def host(
    game: str | Game = "oracle",
    *,
    players: int | None = None,
    bots: int = 0,
    port: int = 0,
    grace: float = _USUAL_GRACE,
    turn_limit: float | None = None,
    ruleset: StrPath | Record | None = None,
    room: bool = False,
    mode: Mode | None = None,
    opponents: GivenBot | None = None,
    **options: Unpack[SeatOptions],
) -> AbstractAsyncContextManager[Seat]:
    """Open a table. The first event is a `Lobby` with the invite code; the game starts when it is full.

    `bots` of the `players` are run by this process, and played by the bot `opponents`. `grace` is how many
    seconds the table waits for a player that it cannot reach, and `turn_limit` for one who is thinking.

    With `room`, the front end says when it is ready, is asked about absent players, and stays after the
    result. It needs no `players` then, and can `start` with whoever has come. The `mode` is friendly in a
    room that gives no `grace`, and otherwise strict.
    """

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        if players is None and not room:
            raise InputError("A table that is not in a room needs its number of players.", "bad-players")
        usual_mode: Mode = "friendly" if room and grace is _USUAL_GRACE else "strict"
        terms = _terms(game, players, ruleset, grace, turn_limit, mode or usual_mode)
        profile = Profile(options)
        given = game if isinstance(game, Game) else None
        person = Person(
            profile,
            await open_port(nursery, profile.binding, port),
            events,
            rules_finder(given),
            in_room=room,
        )
        person.prepare(terms)
        person.pick_opponents(terms.game, opponents)
        stay = Stay(nursery, person, terms.protocol)
        starts: Starts = "when-told" if players is None else "when-full"
        lobby = HostLobby(person, terms, stay.room.station.beacon, players=players, starts=starts)
        lobby.seats.change(terms.game, bots)
        profile.remember_name()
        stay.room.enter(lobby)
        lobby.open()
        ready(Seat(events, stay))
        await stay.play(await stay.room.host(lobby))

    return seated(sitting)


def join(
    code: str,
    *,
    address: str | None = None,
    game: Game | None = None,
    room: bool = False,
    **options: Unpack[SeatOptions],
) -> AbstractAsyncContextManager[Seat]:
    """Take a seat at the table with this invite code, found on the LAN or at `address` (HOST:PORT).

    A player who has an unfinished game with this code returns to it. Pass `game` if the table plays a game
    that is not installed. `room` is as for `host`.
    """

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        profile, find_rules = Profile(options), rules_finder(game)
        # A key that cannot be read is found out before the host is troubled.
        profile.home.key()
        table_code, table_address = read_invitation(code, address)
        if (folder := folder_with_code(profile, table_code, find_rules)) is not None:
            back = folder, profile, find_rules, nursery, events, ready
            await return_to(*back, room=room, host_address=table_address)
            return
        port = await open_port(nursery, profile.binding)
        tunnel = await call(table_code, table_address, profile.binding, profile.connect)
        person = Person(profile, port, events, find_rules, in_room=room and tunnel.protocol > 1)
        stay = Stay(nursery, person, tunnel.protocol)

        def is_seated() -> None:
            profile.remember_name()
            if room and not person.in_room:
                text = "The host has an older p2parena, so the table is strict, and starts when it is full."
                person.show(Notice("no-room", text))
            ready(Seat(events, stay))

        await stay.play(await take_a_seat(stay.room, tunnel, table_code, is_seated))

    return seated(sitting)


def watch(
    code: str, *, address: str | None = None, game: Game | None = None, **options: Unpack[PlaceOptions]
) -> AbstractAsyncContextManager[Seat]:
    """Watch a table, before or during its game. Every step is verified, and no hidden card is seen."""

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        profile = Profile(options, journalled=False)
        table_code, table_address = read_invitation(code, address)
        tunnel = await call(table_code, table_address, profile.binding, profile.connect)
        transcript = TranscriptFile(profile.home, profile.out, events.put)
        ready(Seat(events, transcript))
        await Spectator(events, transcript, profile, table_code, rules_finder(game)).run(tunnel)

    return seated(sitting)


def play(
    game: str | Game = "oracle",
    *,
    players: int,
    ruleset: StrPath | Record | None = None,
    opponents: GivenBot | None = None,
    **options: Unpack[SeatOptions],
) -> AbstractAsyncContextManager[Seat]:
    """Play against bots, each a real peer on loopback. `opponents` is their bot, given as `bot` is."""

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        terms = replace(_terms(game, players, ruleset), date=int(time.time()))
        profile = Profile(options)
        binding = profile.binding if profile.binding.loopback else Binding(LOOPBACK)
        person = Person(profile, await open_port(nursery, binding), events, rules_finder(), in_room=False)
        person.prepare(terms)
        person.pick_opponents(terms.game, opponents)
        founders = [Founder(terms.game, person.name, os.urandom, key=person.key, deck=person.deck)]
        for name in _bot_names(players - 1, [person.name]):
            founders.append(Founder(terms.game, name, os.urandom, bot=True, run_by=0))
        match_decks(terms.game, founders[1:], [founders[0].place])
        profile.remember_name()
        stay = Stay(nursery, person, terms.protocol)
        ready(Seat(events, stay))
        await stay.play(await stay.room.save(found_table(terms, founders), AddressBook()))

    return seated(sitting)


def demo(
    game: str | Game = "oracle",
    *,
    players: int,
    seed: int | None = None,
    ruleset: StrPath | Record | None = None,
    out: StrPath | None = None,
    home: StrPath | None = None,
) -> AbstractAsyncContextManager[Seat]:
    """Watch bots play, each a real peer on loopback. The same seed gives the same game, keys and all."""

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        # A demo needs nothing of a later protocol, and so a seed gives the same game in every release.
        terms = replace(_terms(game, players, ruleset), protocol=1)
        profile = Profile({"out": out, "home": home, "bind": LOOPBACK}, journalled=False)
        names = _bot_names(players, [])
        randoms = [os.urandom if seed is None else Random(f"{seed}/{name}").randbytes for name in names]
        founders = [Founder(terms.game, *each, bot=True) for each in zip(names, randoms, strict=True)]
        tickets = found_table(terms, founders)
        seats = [LocalSeat(ticket, "default", random=randoms[ticket.seat]) for ticket in tickets]
        person = Person(
            profile, await open_port(nursery, profile.binding), events, rules_finder(), in_room=False
        )
        stay = Stay(nursery, person, terms.protocol)
        ready(Seat(events, stay))
        await stay.play(Begun(seats, AddressBook(), None))

    return seated(sitting)


def resume(
    table: str | None = None,
    *,
    bot: GivenBot | None = None,
    game: Game | None = None,
    room: bool = False,
    opponents: GivenBot | None = None,
    **options: Unpack[PlaceOptions],
) -> AbstractAsyncContextManager[Seat]:
    """Return to an unfinished game: the latest, or the one whose table id starts with `table`.

    A game that another process is playing is passed over. If that leaves a choice between seats at one
    table, or between older tables, it raises `several-saved-games`. `table` may end in -SEAT to name a
    seat, as in f"{saved.table}-{saved.seat}".

    The events start again from the beginning of the game. Bots that this seat hosted return with it, and are
    the same bot as before unless you give `opponents`. A function must be given again. `room` is as for
    `host`.
    """

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        folder = find_folder(Home(options.get("home")), table, rules_finder(game))
        profile = Profile({**options, "bot": bot})
        await return_to(
            folder, profile, rules_finder(game), nursery, events, ready, room=room, opponents=opponents
        )

    return seated(sitting)


def _terms(
    game: str | Game,
    players: int | None,
    ruleset: StrPath | Record | None,
    grace: float = DEFAULT_GRACE_SECONDS,
    turn_limit: float | None = None,
    mode: Mode = "strict",
) -> Charter:
    game = find_game(game)
    if players is not None:
        game.check_players(players)
    return table_terms(game, load_ruleset(game, ruleset), grace, turn_limit, mode)


def _bot_names(count: int, taken: list[str]) -> list[str]:
    names = list(taken)
    for number in range(count):
        names.append(bot_name(number, names))
    return names[len(taken) :]
