"""Who sits where in a host's lobby, and whether the game can start. It does no I/O."""

import os
from collections import deque
from dataclasses import dataclass, field

import trio

from p2parena.engine import Game
from p2parena.errors import AnswerError, InputError, TableError
from p2parena.log.charter import Place
from p2parena.net.links.handshake import Tunnel
from p2parena.peer.events import Starts
from p2parena.peer.founding import Founder
from p2parena.peer.names import free_name
from p2parena.seating.lobby.messages import Agree, Attendee, Sit
from p2parena.seating.lobby.runners import no_runner
from p2parena.wire.limits import MAX_SEATS

MAX_REMEMBERED_GUESTS = 2 * MAX_SEATS
_BOT_NAMES = "Alder Birch Cedar Dahlia Elm Fern Gorse Hazel Iris Juniper Kelp Laurel".split()  # noqa: SIM905


def bot_name(number: int, taken: list[str]) -> str:
    return free_name(_BOT_NAMES[number % len(_BOT_NAMES)], taken)


@dataclass(eq=False)
class Guest:
    """One guest, for as long as the host keeps their seat."""

    request: Sit
    place: Place
    """As it was asked for, but with a name that nobody else has."""
    seen_at: str = ""
    tunnel: Tunnel | None = None
    """None while they are away."""
    ready: bool = False
    agreed: Agree | None = None
    heard: trio.Event = field(default_factory=trio.Event)


class Seats:
    """The host has seat 0, the guests follow in the order in which they first came, and the bots come last.

    A host who is in the room keeps an absent guest's seat. Any other could never free it, so there the guest
    only keeps their name and their place in the order.
    """

    def __init__(
        self, host: Founder, game: Game, wanted: int | None, starts: Starts, *, in_room: bool
    ) -> None:
        self.host = host
        self.bots: list[Founder] = []
        self.expected: dict[bytes, str] = {}
        """By key, the players of the last table for whom a seat is kept."""
        self.told_to_start = False
        self._game = game
        self._wanted = wanted
        self._starts = starts
        self._keeps_seats = in_room
        self._guests: list[Guest] = []
        self._came: set[bytes] = set()
        """Those who were expected and have come. One who then goes is not expected again."""
        self._removed: deque[tuple[bytes, bytes]] = deque(maxlen=MAX_REMEMBERED_GUESTS)
        """Their keys and nonces. One who joins afresh has a new nonce, and is let in."""

    @property
    def most(self) -> int:
        return min(self._game.players[-1], MAX_SEATS) if self._wanted is None else self._wanted

    @property
    def starts(self) -> Starts:
        return "when-ready" if self.told_to_start else self._starts

    @property
    def guests(self) -> list[Guest]:
        """Those who have a seat."""
        return self._with_their_runners(
            [guest for guest in self._guests if guest.tunnel is not None or self._keeps_seats]
        )

    @property
    def stranded(self) -> list[Guest]:
        """Those whose seat is run by a player who has none."""
        seated = self.guests
        return [guest for guest in self._guests if guest.request.runner and guest not in seated]

    def places(self) -> tuple[Place, ...]:
        guests = self.guests
        seats: dict[bytes | None, int] = {guest.place.key: seat for seat, guest in enumerate(guests, start=1)}
        seats[self.host.key.public] = 0
        theirs = (guest.place._replace(run_by=seats.get(guest.request.runner)) for guest in guests)
        return self.host.place, *theirs, *(bot.place for bot in self.bots)

    def attendees(self, *, host_is_ready: bool) -> tuple[Attendee, ...]:
        places = self.places()
        guests = (
            Attendee(places[seat], guest.ready, guest.tunnel is None)
            for seat, guest in enumerate(self.guests, start=1)
        )
        bots = (Attendee(bot.place, True, False) for bot in self.bots)
        return Attendee(self.host.place, host_is_ready, False), *guests, *bots

    def can_start(self) -> bool:
        """But for the host's own word."""
        count = len(self.places())
        if self.expected or self.starts == "when-told" or count not in self._game.players:
            return False
        if self.starts == "when-full" and count < self.most:
            return False
        return all(guest.ready and guest.tunnel is not None for guest in self.guests)

    def expect(self, coming: dict[bytes, str]) -> None:
        free = self.most - len(self.places())
        to_come = [
            (key, name) for key, name in coming.items() if key not in self._came and not self.find(key)
        ]
        self.expected = dict(to_come[:free])

    def find(self, key: bytes) -> Guest | None:
        return next((guest for guest in self._guests if guest.place.key == key), None)

    def is_ours(self, key: bytes) -> bool:
        return any(founder.key.public == key for founder in (self.host, *self.bots))

    def seat(self, request: Sit, place: Place) -> Guest:
        """A new guest, or the one who had this key. Raises `TableError`."""
        if (place.key, place.nonce) in self._removed:
            raise removed()
        if request.runner is not None and request.runner not in self._runners(self.guests) - {place.key}:
            raise no_runner()
        guest = self.find(place.key)
        has_a_seat = guest in self.guests or place.key in self.expected
        if not has_a_seat and self._taken() >= self.most:
            raise TableError(f"The table is full: all {self.most} seats are taken.", "table-full")
        if self.expected.pop(place.key, None) is not None:
            self._came.add(place.key)
        others = [name for name in self._names() if guest is None or name != guest.place.name]
        place = place._replace(name=free_name(place.name, others))
        if guest is None:
            self._make_room_for_one_more()
            guest = Guest(request, place)
            self._guests.append(guest)
        guest.request, guest.place = request, place
        return guest

    def forget(self, guest: Guest) -> None:
        if guest in self._guests:
            self._guests.remove(guest)

    def remove(self, seat: int) -> Guest | None:
        """The guest who had that seat, or None for a bot. Raises `AnswerError`."""
        guests, count = self.guests, len(self.places())
        if type(seat) is not int or not 0 < seat < count:
            raise AnswerError(f"No guest or bot has seat {seat!r}.", "bad-seat")
        if seat > len(guests):
            del self.bots[seat - len(guests) - 1]
            return None
        guest = guests[seat - 1]
        self._removed.append((guest.place.key, guest.place.nonce))
        self.forget(guest)
        return guest

    def start(self) -> None:
        """Leave out those who are away. Raises `InputError` if the rest cannot play the game."""
        here = self._with_their_runners([guest for guest in self.guests if guest.tunnel is not None])
        away = [guest for guest in self.guests if guest not in here]
        self._game.check_players(self._taken() - len(away))
        for guest in away:
            if guest.tunnel is None:
                self.forget(guest)
        self.told_to_start = True

    def change(self, game: Game, bots: int | None) -> None:
        """Without `bots`, as many stay as fit. Raises `InputError`, and then changes nothing."""
        wanted = self._wanted if self._wanted in game.players else None
        most = min(game.players[-1], MAX_SEATS) if wanted is None else wanted
        free = most - (self._taken() - len(self.bots))
        if free < 0:
            raise InputError(
                f"{game.title} has {most} seats at most, and more people are here.", "bad-players"
            )
        if bots is None:
            bots = min(len(self.bots), free)
        if type(bots) is not int or not 0 <= bots <= free:
            raise InputError(f"A table of {most} has room for 0 to {free} bots.", "bad-players")
        self._game, self._wanted = game, wanted
        if wanted is None and self._starts == "when-full":
            self._starts = "when-told"
        del self.bots[bots:]
        while len(self.bots) < bots:
            unused = next(
                (n for n, name in enumerate(_BOT_NAMES) if name not in self._names()), len(self.bots)
            )
            self.bots.append(Founder(game, bot_name(unused, self._names()), os.urandom, bot=True, run_by=0))

    def _runners(self, guests: list[Guest]) -> set[bytes]:
        """The keys of those who can run a seat for another, because they run their own."""
        return {self.host.key.public, *(guest.place.key for guest in guests if guest.request.runner is None)}

    def _with_their_runners(self, guests: list[Guest]) -> list[Guest]:
        runners = {None, *self._runners(guests)}
        return [guest for guest in guests if guest.request.runner in runners]

    def _taken(self) -> int:
        return len(self.places()) + len(self.expected)

    def _names(self) -> list[str]:
        founders = (self.host, *self.bots)
        return [*(founder.place.name for founder in founders), *(guest.place.name for guest in self._guests)]

    def _make_room_for_one_more(self) -> None:
        if len(self._guests) >= MAX_REMEMBERED_GUESTS:
            self.forget(next(guest for guest in self._guests if guest.tunnel is None))


def removed() -> TableError:
    return TableError("The host has removed you from the table.", "removed")
