"""The `--ui json` front end: messages on standard output and input, one to a line."""

import trio

import p2parena
from p2parena_cli import messages
from p2parena_cli.failures import UNSAVED
from p2parena_cli.keyboard import Keyboard
from p2parena_cli.phones.service import PHONE_REQUESTS, Phones
from p2parena_cli.process import room_to_write
from p2parena_cli.streams import write_json


class JsonLines:
    """The front end for programs: it writes each event as a line of JSON, and obeys the lines it reads.

    While its output is not read, events wait in the seat, and input waits behind a line that got a reply.
    """

    def __init__(self, keyboard: Keyboard | None) -> None:
        self._keyboard = keyboard
        self._start: p2parena.Start | None = None
        self._playing = False
        self._asked = False
        self._ask: p2parena.Ask | None = None
        self._input_ended = False
        self._over = False
        self._must_say_ready = False

    @property
    def _needs_input(self) -> bool:
        """Whether nothing more can happen for this seat without a line, as in a room after a game."""
        return self._asked or self._over or self._must_say_ready

    async def run(self, seat: p2parena.Seat, phones: Phones) -> None:
        try:
            await self._relay(seat, phones)
        finally:
            # The game may have ended behind events that were never read.
            if seat.transcript is not None:
                self._playing = False

    async def _relay(self, seat: p2parena.Seat, phones: Phones) -> None:
        async with trio.open_nursery() as nursery:
            if self._keyboard is not None:
                nursery.start_soon(self._read, self._keyboard, seat, phones, nursery.cancel_scope)
            nursery.start_soon(_report, phones)
            async for event in seat:
                write_json(messages.event_message(event))
                match event:
                    case p2parena.Start():
                        self._start, self._over, self._must_say_ready = event, False, False
                        self._playing = event.seat is not None
                        if self._playing and seat.orders:
                            write_json(messages.orders_message(seat, event))
                    case p2parena.Ask():
                        self._asked, self._ask = self._playing, event
                    case p2parena.Roster() if event.seat is not None:
                        self._over = self._playing = False
                        self._must_say_ready = not event.players[event.seat].ready
                    case p2parena.End():
                        self._over, self._asked = True, False
                        if not seat.in_room:
                            await phones.wait_for_their_games()
                            break
                if self._input_ended and self._needs_input:
                    break
                await room_to_write()
            nursery.cancel_scope.cancel()

    def interrupt(self) -> bool:
        return False

    def close(self, seat: p2parena.Seat | None) -> None:
        if not self._over:
            resumable = seat is not None and self._playing and not seat.eliminated
            write_json(messages.left_message(seat.transcript if seat else None, resumable=resumable))
        elif seat is not None and seat.transcript is None:
            raise p2parena.StorageError(UNSAVED)

    def fail(self, error: p2parena.ArenaError) -> None:
        write_json(messages.error_message(error))

    async def _read(
        self, keyboard: Keyboard, seat: p2parena.Seat, phones: Phones, running: trio.CancelScope
    ) -> None:
        async for line in keyboard.lines:
            try:
                kind = await self._obey(seat, phones, line.data)
            except p2parena.AnswerError as error:
                write_json(messages.error_message(error))
                await room_to_write()
            else:
                if kind == "order" and self._start is not None:
                    write_json(messages.orders_message(seat, self._start))
                    await room_to_write()
                if kind in ("choose", "resign"):
                    self._asked = False
                if kind in ("ready", "start"):
                    self._must_say_ready = False
                if kind == "resign":
                    self._playing = False
        self._input_ended = True
        if self._needs_input:
            running.cancel()

    async def _obey(self, seat: p2parena.Seat, phones: Phones, data: bytes) -> str:
        message = messages.parse(data)
        kind: str = message["type"]
        if kind in PHONE_REQUESTS:
            phones.obey(message)
        elif kind == "suggest":
            write_json(await messages.suggestion_message(seat, data, self._ask))
            await room_to_write()
        else:
            messages.obey(seat, data)
        return kind


async def _report(phones: Phones) -> None:
    async for state in phones.changes():
        write_json(state.to_message())
        await room_to_write()
