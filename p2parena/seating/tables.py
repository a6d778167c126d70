"""The ways to a table. Each is an async context manager that gives a `Seat`, and raises `ArenaError`.

Leaving the block early saves the transcript so far, and keeps the game for `resume`.
"""

import os
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, ExitStack
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Unpack

import trio

from p2parena.engine import Game, Record
from p2parena.errors import InputError, ProtocolError, StorageError, TableError
from p2parena.loading import StrPath, load_ruleset
from p2parena.log.charter import Charter
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.calling import call
from p2parena.net.links.invite import read_invitation
from p2parena.net.transport.binding import LOOPBACK, Binding
from p2parena.net.transport.tcp import Port, open_port
from p2parena.peer.events import Notice
from p2parena.peer.founding import DEFAULT_GRACE_SECONDS, Founder, found_table, table_terms
from p2parena.peer.names import free_name
from p2parena.peer.records import Ticket, read_ticket
from p2parena.registry import find_bot, find_game, rules_finder
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.lobby.guest import GuestLobby
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.profile import PlaceOptions, Profile, SeatOptions
from p2parena.seating.seat import Ready, Seat, seated
from p2parena.seating.session import LocalSeat, Session
from p2parena.seating.spectator import Spectator
from p2parena.storage.choosing import find_folder
from p2parena.storage.home import Home
from p2parena.storage.journal import Journal
from p2parena.storage.saved import GameFolder
from p2parena.storage.transcripts import TranscriptFile

SAVE_AGAIN_SECONDS = 0.5
_BOT_NAMES = "Alder Birch Cedar Dahlia Elm Fern Gorse Hazel Iris Juniper Kelp Laurel".split()  # noqa: SIM905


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

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        terms = _terms(game, players, ruleset, grace, turn_limit)
        profile = Profile(options)
        if not 0 <= bots < players:
            raise InputError(f"A table of {players} has room for 0 to {players - 1} bots.", "bad-players")
        founders = _player_and_bots(terms, profile, bots, events)
        ports = [await open_port(nursery, profile.binding, port)]
        ports += [await open_port(nursery, profile.binding) for _ in range(bots)]
        transcript = TranscriptFile(profile.home, profile.out, events.put)
        session = Session(nursery, events, transcript, ports, terms.protocol, connect=profile.connect)
        lobby = HostLobby(terms, players, founders, ports, session.beacon, events.put)
        session.reception.admit_to_lobby(lobby)
        ready(Seat(events, transcript, session))
        await _play_new_game(session, events, profile, await lobby.gather(session.addresses))

    return seated(sitting)


def join(
    code: str, *, address: str | None = None, game: Game | None = None, **options: Unpack[SeatOptions]
) -> AbstractAsyncContextManager[Seat]:
    """Take a seat at the table with this invite code, found on the LAN or at `address` (HOST:PORT).

    Pass `game` if the table plays a game that is not installed.
    """

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        profile = Profile(options)
        # A key that cannot be read is found out before the host is troubled.
        profile.home.key()
        port = await open_port(nursery, profile.binding)
        tunnel = await call(*read_invitation(code, address), profile.binding, profile.connect)
        transcript = TranscriptFile(profile.home, profile.out, events.put)
        session = Session(nursery, events, transcript, [port], tunnel.protocol, connect=profile.connect)
        seat = Seat(events, transcript, session)
        lobby = GuestLobby(tunnel, port, profile, rules_finder(game), events.put)
        ticket, table_code = await lobby.attend(session.addresses, lambda: ready(seat))
        session.reception.admit_spectators(table_code)
        await _play_new_game(session, events, profile, [ticket])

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
        ready(Seat(events, transcript, None))
        await Spectator(events, transcript, profile, table_code, rules_finder(game)).run(tunnel)

    return seated(sitting)


def play(
    game: str | Game = "oracle",
    *,
    players: int,
    ruleset: StrPath | Record | None = None,
    **options: Unpack[SeatOptions],
) -> AbstractAsyncContextManager[Seat]:
    """Play against bots, each a real peer on loopback."""

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        terms = _terms(game, players, ruleset)
        profile = Profile(options)
        tickets = found_table(terms, _player_and_bots(terms, profile, players - 1, events))
        binding = profile.binding if profile.binding.loopback else Binding(LOOPBACK)
        ports = [await open_port(nursery, binding) for _ in tickets]
        transcript = TranscriptFile(profile.home, profile.out, events.put)
        session = Session(nursery, events, transcript, ports, terms.protocol, connect=profile.connect)
        ready(Seat(events, transcript, session))
        await _play_new_game(session, events, profile, tickets)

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
        ports = [await open_port(nursery, profile.binding) for _ in seats]
        transcript = TranscriptFile(profile.home, profile.out, events.put)
        session = Session(nursery, events, transcript, ports, terms.protocol)
        ready(Seat(events, transcript, session))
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

    A game that another process is playing is passed over. If that leaves a choice between seats at one
    table, or between older tables, it raises `several-saved-games`. `table` may end in -SEAT to name a
    seat, as in f"{saved.table}-{saved.seat}".

    The events start again from the beginning of the game. Bots that this seat hosted return with it.
    """

    async def sitting(nursery: trio.Nursery, events: EventQueue, ready: Ready) -> None:
        folder = find_folder(Home(options.get("home")), table, rules_finder(game))
        profile = Profile(options)
        with folder.locked():
            if folder.saved_at is None:
                folder.mark_finished()
                raise TableError("That game has just ended.", "no-saved-game")
            notes = folder.read_notes()
            journal = folder.open_journal()
            own = LocalSeat(_ticket_in(journal, game), bot, journal, orders=notes.orders)
            seats = [own, *_saved_bots(folder, game)]
            charter = own.ticket.charter
            if bot is not None:
                find_bot(charter.game, bot)
            # A game that was kept to loopback stays there.
            before = Binding(notes.bind)
            binding = before if before.loopback and not options.get("bind") else profile.binding
            ports = [await _reopen(nursery, binding, notes.ports.get(seat.ticket.seat, 0)) for seat in seats]
            earlier_out = Path(notes.out) if notes.out else None
            transcript = TranscriptFile(profile.home, profile.out or earlier_out, events.put)
            known = AddressBook(notes.addresses)
            session = Session(
                nursery, events, transcript, ports, charter.protocol, connect=profile.connect, addresses=known
            )
            if notes.code is not None:
                session.reception.admit_spectators(notes.code)
            ready(Seat(events, transcript, session))
            await session.play(seats, folder)

    return seated(sitting)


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


def _bot_names(count: int, taken: list[str]) -> list[str]:
    names = list(taken)
    for number in range(count):
        names.append(free_name(_BOT_NAMES[number % len(_BOT_NAMES)], names))
    return names[len(taken) :]


def _player_and_bots(terms: Charter, profile: Profile, bots: int, events: EventQueue) -> list[Founder]:
    deck = profile.prepare(terms.game, terms.ruleset, events.put)
    founders = [Founder(terms.game, profile.name, os.urandom, key=profile.home.key(), deck=deck)]
    founders += [Founder(terms.game, name, os.urandom, bot=True) for name in _bot_names(bots, [profile.name])]
    return founders


async def _play_new_game(
    session: Session, events: EventQueue, profile: Profile, tickets: Sequence[Ticket]
) -> None:
    """The first ticket is the player's own, and the rest are its bots'."""
    own, *bots = tickets
    folder = GameFolder.of(profile.home, own)
    with await _save_new_game(folder, events, profile.home, tickets):
        bot_seats = [LocalSeat(ticket, "default", folder.open_journal(ticket.seat)) for ticket in bots]
        own_seat = LocalSeat(own, profile.bot, folder.open_journal())
        await session.play([own_seat, *bot_seats], folder)


async def _save_new_game(
    folder: GameFolder, events: EventQueue, home: Home, tickets: Sequence[Ticket]
) -> ExitStack:
    """Returns the folder's lock, held. The seat is only in memory so far, so a full disk is waited out."""
    grace = tickets[0].charter.grace_ms / 1000
    give_up_at, told = trio.current_time() + grace, False
    while True:
        try:
            with ExitStack() as lock:
                home.make(folder.path)
                lock.enter_context(folder.locked())
                folder.begin(tickets[0], tickets[1:])
                return lock.pop_all()
        except StorageError as error:
            if trio.current_time() >= give_up_at:
                folder.remove()
                raise StorageError(
                    f"{error} The game began without being saved, so this seat is lost."
                ) from error
            if not told:
                text = f"{error} Put that right within {grace:g} s, and do not leave, or this seat is lost."
                events.put(Notice("cannot-save", text))
                told = True
        await trio.sleep(SAVE_AGAIN_SECONDS)


def _saved_bots(folder: GameFolder, game: Game | None) -> list[LocalSeat]:
    journals = [folder.open_journal(seat) for seat in folder.bot_seats()]
    return [
        LocalSeat(_ticket_in(journal, game), "default", journal) for journal in journals if journal.earlier
    ]


def _ticket_in(journal: Journal, game: Game | None) -> Ticket:
    if not journal.earlier:
        raise StorageError(f"{journal.path} is empty, so this seat cannot return.", "bad-journal")
    try:
        return read_ticket(journal.earlier[0], rules_finder(game))
    except ProtocolError as error:
        raise StorageError(f"Cannot resume from {journal.path}: {error}", error.code) from error


async def _reopen(nursery: trio.Nursery, binding: Binding, number: int) -> Port:
    """The old port if it is free, because that is where the others will call."""
    try:
        return await open_port(nursery, binding, number)
    except TableError:
        return await open_port(nursery, binding)
