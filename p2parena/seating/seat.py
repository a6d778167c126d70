"""A front end's handle on its place at a table."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

import trio

from p2parena.engine import Game, Record
from p2parena.engine.layout import Layout
from p2parena.errors import AnswerError, InputError, TableError
from p2parena.given_bots import GivenBot
from p2parena.loading import StrPath, load_ruleset
from p2parena.log.charter import Charter
from p2parena.net.nurseries import open_nursery
from p2parena.peer.events import Event, Lobby, Roster
from p2parena.registry import find_game
from p2parena.seating.driver import Driver
from p2parena.seating.event_queue import EventQueue
from p2parena.seating.lobby.guest import GuestLobby
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.lobby.route import stale_roster
from p2parena.seating.stay import Stay
from p2parena.seating.thinker import suggestion
from p2parena.storage.transcripts import TranscriptFile

LEAVE_SECONDS = 8.0
MAX_MEMO_CHARACTERS = 65_536


def not_playing() -> AnswerError:
    return AnswerError("Only a seat in a running game can do that.", "not-playing")


class Seat:
    """What a front end holds while it is at a table. Iterate over it for events.

    The last is an `End`, unless the seat is `in_room`. Then the events go on until the front end leaves.
    `host`, `join` and the other ways to a table make it, and their `async with` block owns it.
    Every method raises `AnswerError` if it is not the time for it, and then changes nothing.
    """

    def __init__(self, events: EventQueue, place: Stay | TranscriptFile) -> None:
        """A spectator has only a transcript."""
        self._events = events
        self._stay = place if isinstance(place, Stay) else None
        self._watched = None if isinstance(place, Stay) else place
        self._resigned: Driver | None = None

    @property
    def name(self) -> str:
        """What the player asked to be called, which a host may have numbered. A spectator has none."""
        return "" if self._stay is None else self._stay.room.person.name

    @property
    def view(self) -> Record | None:
        """The latest state as this seat sees it. It can be ahead of the events read so far."""
        return self._events.view

    @property
    def layout(self) -> Layout | None:
        """The layout that came with `view`, if the game has one."""
        return self._events.layout

    @property
    def transcript(self) -> Path | None:
        """Where the latest game's transcript was saved: at the end of the game, or on leaving it."""
        file = self._watched if self._stay is None else self._stay.transcript
        return None if file is None else file.path

    @property
    def eliminated(self) -> bool:
        """Whether the rules have put this seat out. It then resigns on leaving, which costs it nothing."""
        return self._driver is not None and self._driver.peer.eliminated

    @property
    def committed(self) -> bool:
        """Whether the table counts on this seat for a game. That begins a moment before its `Start`."""
        lobby = None if self._stay is None else self._stay.room.lobby
        if isinstance(lobby, GuestLobby):
            return lobby.has_signed
        return self._driver is not None and self._driver.peer.end is None

    @property
    def orders(self) -> dict[str, bool]:
        """Which of the game's standing orders are on. `Game.orders` says what each does."""
        return {} if self._driver is None else self._driver.peer.orders

    @property
    def in_room(self) -> bool:
        """Whether `room` was asked for, and the table has one. A table of the first protocol has none."""
        return self._stay is not None and self._stay.room.person.in_room

    @property
    def roster(self) -> Roster | None:
        """The latest. After `resume`, it is that of the table as it began."""
        return None if self._stay is None else self._stay.room.person.roster

    @property
    def invitation(self) -> Lobby | None:
        """The invite code, and this player's addresses. With them a friend can join, watch or come back."""
        room = None if self._stay is None else self._stay.room
        if room is None or room.station.code is None:
            return None
        return Lobby(room.station.code, tuple(map(str, room.person.port.addresses())))

    @property
    def memo(self) -> str:
        """What `keep_memo` was last given, here or before `resume`."""
        return "" if self._stay is None else self._stay.room.person.memo

    def keep_memo(self, text: str) -> None:
        """Save a text of the front end's own with each game from now on. Nobody else is sent it."""
        room = self._own_stay().room
        if type(text) is not str or len(text) > MAX_MEMO_CHARACTERS:
            raise AnswerError(f"A memo is a text of at most {MAX_MEMO_CHARACTERS} characters.", "too-long")
        room.person.memo = text
        if room.session is not None:
            room.session.save_notes()

    def __aiter__(self) -> "Seat":
        return self

    async def __anext__(self) -> Event:
        event = await self._events.get()
        if event is None:
            raise StopAsyncIteration
        return event

    def choose(self, question: int, option: int) -> None:
        """Answer the `Ask` with this id by an index into its options.

        Raises `AnswerError`, and leaves the question open, if the answer is stale or no option.
        """
        driver = self._playing()
        driver.peer.choose(question, option)
        driver.wake()

    async def suggest(self, question: int) -> int:
        """The option that the game's default bot would choose for the `Ask` with this id. It plays nothing.

        The bot sees only what this seat sees, and the same question always gets the same suggestion.
        """
        peer = self._playing().peer
        return await suggestion(peer.charter, question, peer.questions.open_prompt(question))

    def chat(self, text: str) -> None:
        """Raises `AnswerError` if the line is empty, too long or too soon after others."""
        if self.in_room and (lobby := self._in_room().room.lobby) is not None:
            lobby.chat(text)
            return
        driver = self._playing()
        driver.peer.chat(text, trio.current_time())
        driver.wake()

    def set_order(self, name: str, on: bool) -> None:
        """Switch a standing order, from the next question on. Raises `AnswerError` for an unknown one."""
        self._playing().peer.set_order(name, on)
        assert self._stay is not None and self._stay.room.session is not None
        self._stay.room.session.save_notes()

    def resign(self) -> None:
        """Leave the game for good. An `End` follows."""
        driver = self._playing()
        driver.peer.resign()
        self._resigned = driver
        driver.wake()

    def ready(self, on: bool = True, *, terms: str | None = None) -> None:
        """Accept the table as it stands, or take that back. With `terms`, only if it is that `Roster`'s."""
        lobby, roster = self._lobby(), self.roster
        if on and terms is not None and (roster is None or terms != roster.terms):
            raise stale_roster()
        lobby.set_ready(bool(on))

    def pick_deck(self, file: StrPath | None) -> None:
        """In the lobby, bring this deck list, or none."""
        with _as_an_answer():
            self._lobby().pick_deck(file)

    def start(self) -> None:
        """For the host: begin with those who are here, as soon as they are ready."""
        with _as_an_answer():
            self._own_lobby().start()

    def remove(self, seat: int) -> None:
        """For the host: send a guest or a bot out of the lobby."""
        self._own_lobby().remove(seat)

    def change(
        self,
        game: str | Game | None = None,
        *,
        ruleset: StrPath | Record | None = None,
        bots: int | None = None,
        opponents: GivenBot | None = None,
    ) -> None:
        """For the host: play another game, or other rules, or with this many bots, or these `opponents`."""
        lobby = self._own_lobby()
        with _as_an_answer():
            lobby.change(*_rules_after(lobby.terms, game, ruleset), bots, opponents)

    def play_on(self, seat: int) -> None:
        """Answer an `Absent`: go on without that seat, for good."""
        self._in_room().answer_about(seat, play_on=True)

    def wait(self, seat: int) -> None:
        """Answer an `Absent`: keep waiting for that seat."""
        self._in_room().answer_about(seat, play_on=False)

    def again(self, game: str | Game | None = None, *, ruleset: StrPath | Record | None = None) -> None:
        """After the result, host the next table for the same people. By default it has the same rules."""
        stay = self._in_room()
        with _as_an_answer():
            stay.call_next_game(lambda last: _rules_after(last, game, ruleset))

    def serve(self, stream: trio.abc.Stream) -> None:
        """Take over a stream that another peer's `connect` opened, as if it had come in at this seat's port.

        The seat closes it. Raises `TableError` if this is a spectator, or if the seat has been left.
        """
        if self._stay is None or not self._stay.room.station.listener.take(stream):
            raise TableError("Only a seat at a table can take a link.", "not-playing")

    @property
    def _driver(self) -> Driver | None:
        room = None if self._stay is None else self._stay.room
        if room is None or room.session is None or room.lobby is not None:
            return None
        return room.session.player

    def _playing(self) -> Driver:
        if self._driver is None or self._events.closed:
            raise not_playing()
        return self._driver

    def _own_stay(self) -> Stay:
        if self._stay is None or self._events.closed:
            raise not_playing()
        return self._stay

    def _in_room(self) -> Stay:
        if self._stay is None or not self.in_room:
            raise AnswerError("Only a player who is in the room can do that.", "not-in-room")
        return self._own_stay()

    def _lobby(self) -> HostLobby | GuestLobby:
        lobby = self._in_room().room.lobby
        if lobby is None:
            raise AnswerError("That can only be done in a lobby, before its game begins.", "not-in-lobby")
        return lobby

    def _own_lobby(self) -> HostLobby:
        lobby = self._lobby()
        if not isinstance(lobby, HostLobby):
            raise AnswerError("Only the host can do that.", "not-host")
        return lobby

    async def _leave(self) -> None:
        """Give the others time to get a resignation, or the last certificate."""
        if self._events.closed:
            return
        if self.eliminated:
            with suppress(AnswerError):
                self.resign()
        with trio.move_on_after(LEAVE_SECONDS, shield=True):
            if self._stay is not None:
                await self._stay.leave(resigned=self._resigned is not None and self._resigned is self._driver)
            elif self._events.ended:
                await self._events.wait_closed()


def _rules_after(
    last: Charter, game: str | Game | None, ruleset: StrPath | Record | None
) -> tuple[Game, Record]:
    """The same game keeps its rules version, and its ruleset unless another is given."""
    chosen = last.game if game is None or game == last.game.id else find_game(game)
    if chosen is last.game and ruleset is None:
        return chosen, last.ruleset
    return chosen, load_ruleset(chosen, ruleset)


@contextmanager
def _as_an_answer() -> Iterator[None]:
    """A front end has one kind of error to catch, for all that leaves the seat as it was."""
    try:
        yield
    except InputError as error:
        raise AnswerError(str(error), error.code) from error


Ready: TypeAlias = Callable[[Seat], None]
Sitting: TypeAlias = Callable[[trio.Nursery, EventQueue, Ready], Awaitable[None]]
"""Runs a seat from start to end. It calls `Ready` once the caller may have the seat."""


@asynccontextmanager
async def seated(sitting: Sitting) -> AsyncIterator[Seat]:
    """Runs `sitting` beside the caller's block. An error in either ends both."""
    if not trio.lowlevel.in_trio_run():
        raise RuntimeError("This needs trio. From asyncio or plain code, wrap it in p2parena.BlockingSeat.")
    events, scope = EventQueue(), trio.CancelScope()

    async def run(task_status: trio.TaskStatus[Seat]) -> None:
        def ready(seat: Seat) -> None:
            # From here on only the end of the block stops the seat, so a cancelled caller leaves properly.
            scope.shield = True
            task_status.started(seat)

        try:
            with scope:
                async with open_nursery() as nursery:
                    await sitting(nursery, events, ready)
                    nursery.cancel_scope.cancel()
        finally:
            events.close()

    async with open_nursery() as outer:
        seat: Seat = await outer.start(run)
        try:
            yield seat
        finally:
            try:
                await seat._leave()
            finally:
                scope.cancel()
