"""Runs a player's games, one after another, until they leave."""

from collections.abc import Callable

import trio

from p2parena.engine import Game, Record
from p2parena.errors import AnswerError
from p2parena.log.charter import Charter
from p2parena.seating.interval import Interval
from p2parena.seating.person import Person
from p2parena.seating.room import Begun, Room
from p2parena.storage.transcripts import TranscriptFile


class Stay:
    """Outside a room, a stay is one game. In one, each game is followed by an `Interval`."""

    def __init__(self, nursery: trio.Nursery, person: Person, protocol: int) -> None:
        self.room = Room(nursery, person, protocol)
        self._nursery = nursery
        self._interval: Interval | None = None

    @property
    def transcript(self) -> TranscriptFile | None:
        return None if self.room.session is None else self.room.session.transcript

    async def play(self, begun: Begun) -> None:
        """In a room it never returns. Raises `ArenaError`."""
        room = self.room
        while room.person.in_room:
            session, code = room.begin(begun), room.station.code
            assert code is not None
            self._nursery.start_soon(session.run, begun.tell_guests)
            self._interval = Interval(room, session, code)
            begun = await self._interval.run()
        await room.begin(begun).run(begun.tell_guests)

    def answer_about(self, seat: int, *, play_on: bool) -> None:
        session = self.room.session
        if session is None or session.absences is None:
            raise AnswerError("Nobody is being waited for before the game begins.", "not-absent")
        session.absences.answer(seat, play_on=play_on)
        session.wake()

    def call_next_game(self, choose_rules: Callable[[Charter], tuple[Game, Record]]) -> None:
        if self._interval is None or self.room.session is None:
            raise AnswerError("The next game can be called once one has been played.", "not-over")
        self._interval.call_next_game(*choose_rules(self.room.session.charter))

    async def leave(self, *, resigned: bool) -> None:
        """Say what must be said before the links close."""
        lobby, session = self.room.lobby, self.room.session
        if lobby is not None:
            await lobby.leave()
        if session is not None and (resigned or session.end is not None):
            await session.leave()
