"""Back into a seat whose game is saved in the home folder."""

from dataclasses import replace

import trio

from p2parena.errors import ProtocolError, StorageError, TableError
from p2parena.given_bots import GivenBot, maker_of
from p2parena.log.charter import FindRules
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.invite import is_same_code
from p2parena.net.transport.addresses import parse_address
from p2parena.net.transport.binding import Binding
from p2parena.net.transport.tcp import reopen_port
from p2parena.peer.events import Notice
from p2parena.peer.founding import roster
from p2parena.peer.names import is_own_name
from p2parena.peer.records import Ticket, read_ticket
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.lobby.guest import GuestLobby
from p2parena.seating.lobby.pledge import Pledge
from p2parena.seating.lobby.route import Route
from p2parena.seating.local_seat import LocalSeat
from p2parena.seating.person import Person
from p2parena.seating.profile import Profile
from p2parena.seating.room import Begun
from p2parena.seating.saving import HeldFolder
from p2parena.seating.seat import Ready, Seat
from p2parena.seating.stay import Stay
from p2parena.storage.journal import Journal
from p2parena.storage.notes import Notes
from p2parena.storage.saved import GameFolder, game_folders


def folder_with_code(profile: Profile, code: str, find_rules: FindRules) -> GameFolder | None:
    """The latest game with this invite code that nobody is playing, under the name if one was given."""
    for folder in game_folders(profile.home):
        saved_code = folder.read_notes().code
        if not saved_code or not is_same_code(saved_code, code) or folder.running:
            continue
        ticket = folder.ticket(find_rules)
        if ticket is not None and (
            not profile.name_was_given or is_own_name(ticket.charter.names[ticket.seat], profile.name)
        ):
            return folder
    return None


async def return_to(
    folder: GameFolder,
    profile: Profile,
    find_rules: FindRules,
    nursery: trio.Nursery,
    events: EventQueue,
    ready: Ready,
    *,
    room: bool,
    host_address: str | None = None,
    runner: Person | None = None,
    opponents: GivenBot | None = None,
) -> None:
    """Play on from the folder's journals. Raises `ArenaError`."""
    held = HeldFolder(folder)
    held.lock()
    try:
        if folder.saved_at is None:
            folder.mark_finished()
            raise TableError("That game has just ended.", "no-saved-game")
        notes = folder.read_notes()
        seats = _saved_seats(folder, notes, profile.bot, find_rules)
        ticket = seats[0].ticket
        # A game that was kept to loopback stays there.
        before = Binding(notes.bind)
        binding = before if before.loopback and not profile.bind_was_given else profile.binding
        port = await reopen_port(nursery, binding, notes.ports.get(ticket.seat, 0))
        # A game with no code is one against bots, which nobody else can come to.
        in_room = room and ticket.charter.has_room and notes.code is not None
        person = Person(profile, port, events, find_rules, in_room=in_room, runner=runner)
        person.return_to(ticket, notes)
        person.pick_opponents(ticket.charter.game, opponents)
        if len(seats) > 1 and opponents is None:
            _recall_opponents(person, ticket, notes)
        seats[1:] = [replace(seat, bot=person.opponents) for seat in seats[1:]]
        addresses = AddressBook(notes.addresses)
        if host_address is not None and ticket.seat != 0:
            addresses.learn(0, [parse_address(host_address)])
        stay = Stay(nursery, person, ticket.charter.protocol)
        if notes.code is not None:
            stay.room.station.reception.admit_spectators(notes.code)
        _show_how_things_stood(person, ticket, notes)
        ready(Seat(events, stay))
        if ticket.is_certified:
            begun = Begun(seats, addresses, held)
        else:
            begun = await _return_to_the_lobby(stay, ticket, held, addresses)
    except BaseException:
        held.release()
        raise
    await stay.play(begun)


async def _return_to_the_lobby(stay: Stay, ticket: Ticket, held: HeldFolder, addresses: AddressBook) -> Begun:
    """The guest had signed, and had not heard whether the game began."""
    person, code = stay.room.person, stay.room.station.code
    if code is None:
        raise StorageError(f"The notes in {held.folder.path} are lost, so this seat cannot find its table.")
    held.folder.close_journals()
    pledge = Pledge(ticket, held, Route(code, person.port.binding, addresses, person.profile.connect))
    return await stay.room.attend(GuestLobby(person, code, is_first=False, pledge=pledge), None, lambda: None)


def _recall_opponents(person: Person, ticket: Ticket, notes: Notes) -> None:
    if notes.opponents is None:
        text = (
            "The opponents were a function, which cannot be saved, so the default bot plays their seats. "
            "A program can pass the function to `resume` as `opponents`."
        )
        person.show(Notice("opponents-changed", text))
    person.adapt_opponents(ticket.charter.game)


def _show_how_things_stood(person: Person, ticket: Ticket, notes: Notes) -> None:
    """A program that is not in the room gets `Start` first, as it always has."""
    charter = ticket.charter
    table = replace(roster(charter, len(charter.places)), code=notes.code, under_way=True)
    if ticket.seat == 0:
        table = replace(table, opponents=person.shown_opponents)
    if not person.in_room:
        person.roster = table
        return
    person.show(replace(table, seat=ticket.seat))
    if person.evening.results.games:
        person.show(person.evening.score())
    earlier = list(person.evening.chat)
    person.evening.chat.clear()
    for line in earlier:
        seat = charter.names.index(line.name) if line.name in charter.names else None
        person.show(replace(line, seat=seat, earlier=True))


def _saved_seats(
    folder: GameFolder, notes: Notes, bot: GivenBot | None, find_rules: FindRules
) -> list[LocalSeat]:
    journal = folder.open_journal()
    seats = [LocalSeat(_ticket_in(journal, find_rules), bot, journal, orders=notes.orders)]
    if bot is not None:
        maker_of(seats[0].ticket.charter.game, bot)
    for number in folder.bot_seats():
        journal = folder.open_journal(number)
        if journal.earlier:
            port = notes.ports.get(number, 0)
            seats.append(LocalSeat(_ticket_in(journal, find_rules), "default", journal, port=port))
    return seats


def _ticket_in(journal: Journal, find_rules: FindRules) -> Ticket:
    if not journal.earlier:
        raise StorageError(f"{journal.path} is empty, so this seat cannot return.", "bad-journal")
    try:
        return read_ticket(journal.earlier[0], find_rules)
    except ProtocolError as error:
        raise StorageError(f"Cannot resume from {journal.path}: {error}", error.code) from error
