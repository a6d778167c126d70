"""The ways to a table. Each is an async context manager that gives a `Seat`, and raises `ArenaError`.

Leaving the block early saves the transcript so far, and keeps the game for `resume`.
"""

import os
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from random import Random
from typing import Unpack

import trio

from p2parena.engine import Game, Record
from p2parena.errors import InputError, ProtocolError, StorageError, TableError
from p2parena.loading import StrPath, load_ruleset
from p2parena.log.charter import Charter
from p2parena.net.addresses import Binding
from p2parena.net.calling import call
from p2parena.net.door import Door
from p2parena.net.guest import Guest
from p2parena.net.home import Home
from p2parena.net.invite import Invite
from p2parena.net.journal import Journal
from p2parena.net.lobby import HostLobby
from p2parena.net.profile import PlaceOptions, Profile, SeatOptions, free_name
from p2parena.net.saved import find_folder
from p2parena.net.seat import Seat, seated
from p2parena.net.session import Local, Session
from p2parena.net.spectator import Spectator
from p2parena.peer.founding import DEFAULT_GRACE_SECONDS, Founder, found_table, table_terms
from p2parena.peer.records import Ticket, read_ticket
from p2parena.registry import find_bot, find_game, rules_finder

_LOOPBACK = "127.0.0.1"
_BOT_NAMES = "Alder Birch Cedar Dahlia Elm Fern Gorse Hazel Iris Juniper Kelp Laurel".split()  # noqa: SIM905

Ready = Callable[[], None]


def _terms(
    game: str | Game,
    players: int,
    ruleset: StrPath | Record | None,
    grace: float = DEFAULT_GRACE_SECONDS,
    turn_limit: float | None = None,
) -> Charter:
    game = find_game(game)
    game.check_players(players)
    return table_terms(game, load_ruleset(game, ruleset), grace, turn_limit)


def _own_founder(terms: Charter, profile: Profile) -> Founder:
    deck = profile.prepare(terms.game, terms.ruleset)
    return Founder(terms.game, profile.name, os.urandom, key=profile.home.key(), deck=deck)


def _bot_names(count: int, taken: list[str]) -> list[str]:
    names = list(taken)
    for number in range(count):
        names.append(free_name(_BOT_NAMES[number % len(_BOT_NAMES)], names))
    return names[len(taken) :]


def _with_bots(terms: Charter, profile: Profile, count: int) -> list[Founder]:
    bots = (Founder(terms.game, name, os.urandom, bot=True) for name in _bot_names(count, [profile.name]))
    return [_own_founder(terms, profile), *bots]


def _locals(session: Session, tickets: list[Ticket], doors: list[Door], own_bot: str | None) -> list[Local]:
    seats: list[Local] = []
    for ticket, door in zip(tickets, doors, strict=True):
        session.book.learn(ticket.seat, door.addresses())
        seats.append(Local(ticket, door, "default" if seats else own_bot))
    return seats


def host(
    game: str | Game = "oracle",
    *,
    players: int,
    bots: int = 0,
    port: int = 0,
    grace: float = DEFAULT_GRACE_SECONDS,
    turn_limit: float | None = None,
    ruleset: StrPath | Record | None = None,
    **options: Unpack[SeatOptions],
) -> AbstractAsyncContextManager[Seat]:
    """Open a table. The first event is a `Lobby` with the invite code; the game starts when it is full.

    `bots` of the `players` are run by this process. `grace` is how many seconds the table waits for a
    player that it cannot reach, and `turn_limit` for one who is thinking.
    """

    async def sitting(seat: Seat, nursery: trio.Nursery, ready: Ready) -> None:
        terms, profile = _terms(game, players, ruleset, grace, turn_limit), Profile(options)
        if not 0 <= bots < players:
            raise InputError(f"A table of {players} has room for 0 to {players - 1} bots.", "bad-players")
        founders = _with_bots(terms, profile, bots)
        doors = [await Door.open(nursery, profile.binding, 0 if n else port) for n in range(1 + bots)]
        session = Session(seat, nursery, profile, doors[0])
        lobby = HostLobby(terms, players, list(zip(founders, doors, strict=True)), session.beacon, seat._show)
        ready()
        await session.play_new(_locals(session, await lobby.gather(session.book), doors, profile.bot))

    return seated(sitting)


def join(
    code: str, *, address: str | None = None, game: Game | None = None, **options: Unpack[SeatOptions]
) -> AbstractAsyncContextManager[Seat]:
    """Take a seat at the table with this invite code, found on the LAN or at `address` (HOST:PORT).

    Pass `game` if the table plays a game that is not installed.
    """

    async def sitting(seat: Seat, nursery: trio.Nursery, ready: Ready) -> None:
        profile = Profile(options)
        profile.home.key()
        door = await Door.open(nursery, profile.binding)
        session = Session(seat, nursery, profile, door)
        guest = Guest(await call(code, address, profile), door, profile, seat._show)
        ticket, table_code = await guest.attend(session.book, ready, game)
        door.invite = Invite(table_code)
        await session.play_new(_locals(session, [ticket], [door], profile.bot))

    return seated(sitting)


def watch(
    code: str, *, address: str | None = None, game: Game | None = None, **options: Unpack[PlaceOptions]
) -> AbstractAsyncContextManager[Seat]:
    """Watch a table, before or during its game. Every step is verified, and no hidden card is seen."""

    async def sitting(seat: Seat, nursery: trio.Nursery, ready: Ready) -> None:
        await Spectator(seat, Profile(options), code, game).run(address, ready)

    return seated(sitting)


def play(
    game: str | Game = "oracle",
    *,
    players: int,
    ruleset: StrPath | Record | None = None,
    **options: Unpack[SeatOptions],
) -> AbstractAsyncContextManager[Seat]:
    """Play against bots, each a real peer on loopback."""

    async def sitting(seat: Seat, nursery: trio.Nursery, ready: Ready) -> None:
        terms, profile = _terms(game, players, ruleset), Profile(options)
        tickets = found_table(terms, _with_bots(terms, profile, players - 1))
        binding = profile.binding if profile.binding.loopback else Binding(_LOOPBACK)
        doors = [await Door.open(nursery, binding) for _ in tickets]
        session = Session(seat, nursery, profile, doors[0])
        ready()
        await session.play_new(_locals(session, tickets, doors, profile.bot))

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

    async def sitting(seat: Seat, nursery: trio.Nursery, ready: Ready) -> None:
        terms, profile = (
            _terms(game, players, ruleset),
            Profile({"out": out, "home": home, "bind": _LOOPBACK}),
        )
        names = _bot_names(players, [])
        randoms = [os.urandom if seed is None else Random(f"{seed}/{name}").randbytes for name in names]
        founders = [Founder(terms.game, *each, bot=True) for each in zip(names, randoms, strict=True)]
        doors = [await Door.open(nursery, profile.binding) for _ in founders]
        session = Session(seat, nursery, profile, doors[0])
        seats = _locals(session, found_table(terms, founders), doors, "default")
        for local, random in zip(seats, randoms, strict=True):
            local.random = random
        ready()
        await session.play(seats, None, "public")

    return seated(sitting)


def resume(
    table: str | None = None,
    *,
    bot: str | None = None,
    game: Game | None = None,
    **options: Unpack[PlaceOptions],
) -> AbstractAsyncContextManager[Seat]:
    """Return to an unfinished game: the latest, or the one whose table id starts with `table`.

    The events start again from the beginning of the game. Bots that this seat hosted return with it.
    """

    async def sitting(seat: Seat, nursery: trio.Nursery, ready: Ready) -> None:
        folder = find_folder(Home(options.get("home")), table)
        with folder.locked():
            notes = folder.read_notes()
            profile = Profile(options)
            profile.out = profile.out or (Path(notes.out) if notes.out else None)
            journals = [folder.open_journal(number) for number in (None, *folder.bot_seats())]
            journals[1:] = [journal for journal in journals[1:] if journal.earlier]
            tickets = [_ticket_in(journal, game) for journal in journals]
            # A game that was kept to loopback stays there.
            before = Binding(notes.bind)
            binding = before if before.loopback and not options.get("bind") else profile.binding
            doors = [await _reopen(nursery, binding, notes.ports.get(ticket.seat, 0)) for ticket in tickets]
            doors[0].invite = None if notes.code is None else Invite(notes.code)
            if bot is not None:
                find_bot(tickets[0].charter.game, bot)
            session = Session(seat, nursery, profile, doors[0])
            session.book.addresses = notes.addresses
            seats = _locals(session, tickets, doors, bot)
            seats[0].orders = notes.orders
            for local, journal in zip(seats, journals, strict=True):
                local.journal = journal
            ready()
            await session.play(seats, folder)

    return seated(sitting)


def _ticket_in(journal: Journal, game: Game | None) -> Ticket:
    if not journal.earlier:
        raise StorageError(f"{journal.path} is empty, so this seat cannot return.", "bad-journal")
    try:
        return read_ticket(journal.earlier[0], rules_finder(game))
    except ProtocolError as error:
        raise StorageError(f"Cannot resume from {journal.path}: {error}", error.code) from error


async def _reopen(nursery: trio.Nursery, binding: Binding, port: int) -> Door:
    """The old port if it is free, because that is where the others will call."""
    try:
        return await Door.open(nursery, binding, port)
    except TableError:
        return await Door.open(nursery, binding)
