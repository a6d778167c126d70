"""The owner's side of the phones: what every front end shows of them, and can do about them."""

from __future__ import annotations

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal

import trio

import p2parena
from p2parena_cli.phones.memo import Memo

if TYPE_CHECKING:
    from p2parena_cli.phones.guests import Guests
    from p2parena_cli.phones.phone import Phone
    from p2parena_cli.phones.server import Server

PHONE_REQUESTS = ("phones", "let-in", "turn-away")
_LOOK_SECONDS = 0.5
_LAST_WORDS_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class PhoneState:
    """One phone, as its owner is told of it."""

    id: int
    name: str
    state: Literal["asking", "here", "away"]
    watching: bool
    """It wants no seat."""
    returning: bool
    """It asks for the seat of a phone that is away."""
    holds_up: bool
    """It has been away for a grace, and the table waits for its move."""


@dataclass(frozen=True, slots=True)
class PhonesState:
    """`url` is what the QR code holds, or None while no phone may ask. `problem` is the latest, if any."""

    url: str | None = None
    phones: tuple[PhoneState, ...] = ()
    problem: str | None = None

    def to_message(self) -> dict[str, Any]:
        return {"type": "phones", **asdict(self)}


class Phones:
    """Runs seats for phones beside the owner's own. It loads nothing and listens nowhere until `open`.

    Its methods raise `AnswerError` to refuse.
    """

    def __init__(self, owner: p2parena.Seat, nursery: trio.Nursery, pace: float | None) -> None:
        self.state = PhonesState()
        self._owner = owner
        self._nursery = nursery
        self._pace = pace
        self._running: tuple[Guests, Server] | None = None
        self._problem: str | None = None
        self._is_stopping = False
        self._changed = trio.Event()

    @property
    def are_playing(self) -> bool:
        return any(phone.is_playing for phone in self._phones)

    async def changes(self) -> AsyncIterator[PhonesState]:
        """Each state that differs from the last, until `stop`. A slow reader misses those in between."""
        told = PhonesState()
        while not self._is_stopping:
            if self.state == told:
                await self._changed.wait()
            else:
                told = self.state
                yield told

    def obey(self, message: Mapping[str, Any]) -> None:
        """For a message of one of the `PHONE_REQUESTS`, whose fields have been checked."""
        if message["type"] == "let-in":
            self.let_in(message["phone"])
        elif message["type"] == "turn-away":
            self.turn_away(message["phone"])
        elif message.get("on") is False:
            self.close()
        else:
            self.open()

    def open(self) -> None:
        """Let phones ask for a seat. The address follows in a change."""
        from p2parena_cli.phones.guests import new_code_token

        guests = self._start(port=0)
        guests.token = guests.token or new_code_token()
        self._report()

    def close(self) -> None:
        """The QR code stops working for good. The phones that are in stay."""
        if self._running is not None:
            guests, _ = self._running
            guests.token = None
            for phone in guests.asking:
                guests.turn_away(phone)
            self._report()

    def restore(self, memo: Memo) -> None:
        guests = self._start(memo.port)
        guests.token = memo.token
        for known in memo.phones:
            guests.bring_back(known)

    def let_in(self, number: int) -> None:
        guests, phone = self._find(number)
        guests.let_in(phone)

    def turn_away(self, number: int) -> None:
        """Refuse a request, or remove a phone. If that is in a game, its seat resigns."""
        guests, phone = self._find(number)
        guests.turn_away(phone)

    async def wait_for_their_games(self) -> None:
        while self.are_playing:
            await trio.sleep(_LOOK_SECONDS)

    async def stop(self) -> None:
        """Show the phones what they have not seen yet, such as the result, and leave their seats."""
        self._is_stopping = True
        phones = list(self._phones)
        for phone in phones:
            phone.hurry()
            # One whose game is saved keeps looking for this computer. Outside a room, one keeps its result.
            if self._owner.in_room and not phone.is_playing:
                phone.end(f"{self._owner.name}'s computer has left the table.")
        if phones:
            with trio.CancelScope(shield=True):
                await trio.sleep(_LAST_WORDS_SECONDS)
        self._nursery.cancel_scope.cancel()
        self._changed.set()

    @property
    def _phones(self) -> list[Phone]:
        return [] if self._running is None else self._running[0].phones

    def _find(self, number: int) -> tuple[Guests, Phone]:
        for phone in self._phones:
            if self._running is not None and phone.number == number:
                return self._running[0], phone
        raise p2parena.AnswerError("That phone is no longer here.", "no-phone")

    def _start(self, port: int) -> Guests:
        if self._running is None:
            if self._owner.invitation is None:
                text = (
                    "Phones can come only to a table that has an invite code, and through one of its players."
                )
                raise p2parena.AnswerError(text, "no-invitation")
            from p2parena_cli.phones.guests import Guests
            from p2parena_cli.phones.phone import Surroundings
            from p2parena_cli.phones.server import Server
            from p2parena_cli.web import catalogue, routes

            around = Surroundings(
                self._owner, self._pace, catalogue.installed(), routes.build(), self._note_problem
            )
            guests = Guests(around, self._nursery, self._report)
            server = Server(guests, port, self._report)
            self._running = guests, server
            self._nursery.start_soon(server.run)
            self._nursery.start_soon(self._keep_looking, guests)
        return self._running[0]

    async def _keep_looking(self, guests: Guests) -> None:
        """A phone is away when nothing happens, so there is no event for it."""
        while True:
            await trio.sleep(_LOOK_SECONDS)
            guests.end_old_requests()
            self._report()

    def _note_problem(self, text: str) -> None:
        self._problem = text
        self._report()

    def _report(self) -> None:
        if self._running is None or self._is_stopping:
            return
        guests, server = self._running
        url = f"http://{server.address}/{guests.token}/" if server.address and guests.token else None
        state = PhonesState(
            url, tuple(self._state_of(phone, guests) for phone in guests.phones), self._problem
        )
        if state != self.state:
            self.state = state
            self._changed.set()
            self._changed = trio.Event()
        let_in = tuple(phone.known for phone in guests.phones if phone.is_let_in)
        memo = Memo(server.port, guests.token, let_in).to_text()
        if memo != self._owner.memo:
            # An owner who is not in a room has no seat after its own game.
            with suppress(p2parena.AnswerError):
                self._owner.keep_memo(memo)

    def _state_of(self, phone: Phone, guests: Guests) -> PhoneState:
        known, roster = phone.known, self._owner.roster
        if not phone.is_let_in:
            return PhoneState(
                phone.number, known.name, "asking", known.watching, bool(guests.earlier_of(known.name)), False
            )
        is_long_gone = roster is not None and not phone.is_here and phone.silent_seconds > roster.grace
        state: Literal["here", "away"] = "here" if phone.is_here else "away"
        return PhoneState(
            phone.number, known.name, state, known.watching, False, is_long_gone and phone.is_asked
        )


@asynccontextmanager
async def phones_beside(owner: p2parena.Seat, pace: float | None, *, wanted: bool) -> AsyncIterator[Phones]:
    """Those that were saved with a resumed game come back, `wanted` or not. Raises `ArenaError`."""
    async with trio.open_nursery() as nursery:
        # The phones outlast a cancelled caller by their last words.
        seats = await nursery.start(_shielded_nursery)
        phones = Phones(owner, seats, pace)
        try:
            if (memo := Memo.from_text(owner.memo)) is not None:
                phones.restore(memo)
            if wanted:
                phones.open()
            yield phones
        finally:
            await phones.stop()


async def _shielded_nursery(task_status: trio.TaskStatus[trio.Nursery]) -> None:
    async with trio.open_nursery() as nursery:
        task_status.started(nursery)
        nursery.cancel_scope.shield = True
        await trio.sleep_forever()
