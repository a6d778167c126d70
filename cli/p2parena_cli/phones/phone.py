"""One friend's phone: from asking to be let in, through every game of the evening, to leaving."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import trio

import p2parena
from p2parena_cli import failures, messages
from p2parena_cli.phones.feed import PhoneFeed
from p2parena_cli.phones.memo import KnownPhone
from p2parena_cli.web.open_pages import OpenPages
from p2parena_cli.web.relay import SeatRelay
from p2parena_cli.web.table_requests import TableRequests
from p2parena_cli.web.uploads import Uploads

MAX_PHONE_SILENCE_SECONDS = 10.0
_LOOK_SECONDS = 0.5
_SOON_SECONDS = 0.05
_RESIGNING_SECONDS = 30.0
_ONLY_TO_WATCH = ("table-full", "version")


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What all the phones of one owner share."""

    owner: p2parena.Seat
    pace: float | None
    games: list[dict[str, Any]]
    build: str
    """Stands for the page's files, so that a page which was opened before an upgrade loads them again."""
    tell_owner: Callable[[str], None]


class Phone:
    """What one secret opens. Until `run` is called, that is only a page which says to wait."""

    def __init__(self, number: int, known: KnownPhone, around: Surroundings) -> None:
        self.number = number
        self.known = known
        self.is_let_in = False
        self.address = ""
        """Where its request came from."""
        self.asked_at = trio.current_time()
        self.heard_at: float | None = None
        self.rests_until = 0.0
        self.feed = PhoneFeed(lambda text: around.tell_owner(f"{known.name}'s seat: {text}"))
        self.pages = OpenPages()
        self.uploads: Uploads | None = None
        self.turn = trio.Lock()
        """Held for each message and a pause after it, however many sockets the phone has."""
        self.gone = trio.Event()
        self._around = around
        self._relay: SeatRelay | None = None
        self._requests: TableRequests | None = None
        self._running = trio.CancelScope()
        self._show("waiting", text=f"Waiting for {around.owner.name} to let you in.")

    @property
    def silent_seconds(self) -> float:
        return trio.current_time() - (self.heard_at or self.asked_at)

    @property
    def is_here(self) -> bool:
        return self.heard_at is not None and self.silent_seconds < MAX_PHONE_SILENCE_SECONDS

    @property
    def is_playing(self) -> bool:
        """Whether it has a seat in a game that is not over for it."""
        return self._relay is not None and self._relay.cost.resumable

    @property
    def is_asked(self) -> bool:
        return self._relay is not None and self._relay.question is not None

    @property
    def transcript(self) -> Path | None:
        return None if self._relay is None else self._relay.transcript

    async def run(self) -> None:
        """Returns once the phone has left, or its seat has failed."""
        if self.gone.is_set():
            return
        with self._running, TemporaryDirectory(prefix="p2parena-") as folder:
            self.uploads = Uploads(Path(folder))
            self._show("waiting", text="Taking you to the table…")
            try:
                with failures.ungrouped():
                    await self._stay(Path(folder))
            except p2parena.StorageError as error:
                self._around.tell_owner(f"{self.known.name}'s seat has stopped. {error}")
                self.end(f"{self._around.owner.name}'s computer cannot save your game, and tells them why.")
            except p2parena.ArenaError as error:
                self.end(str(error))

    async def obey(self, data: bytes) -> dict[str, Any] | None:
        """Returns any reply. Raises `ArenaError` to refuse."""
        if messages.decode(data).get("type") == "leave":
            self.end("You have left the table.", resign=True)
            return None
        if self._requests is None:
            raise p2parena.AnswerError("You are not at the table.", "not-playing")
        return await self._requests.obey(data)

    def hurry(self) -> None:
        if self._relay is not None:
            self._relay.skip()

    def end(self, text: str, *, resign: bool = False) -> None:
        """Its page shows `text` from now on, and nothing more of the seat."""
        if self.gone.is_set():
            return
        self._relay = self._requests = self.uploads = None
        self._running.deadline = trio.current_time() + (_RESIGNING_SECONDS if resign else 0)
        self._show("closed", text=text)
        self.gone.set()

    async def _stay(self, folder: Path) -> None:
        while not self.gone.is_set():
            if not self.known.watching:
                await self._play()
            await self._watch(folder)

    async def _play(self) -> None:
        """Returns if there is no seat to be had at this game."""
        try:
            with failures.ungrouped():
                await self._sit(p2parena.join_through(self._around.owner, self.known.name))
        except p2parena.TableError as error:
            if error.code not in _ONLY_TO_WATCH:
                raise

    async def _watch(self, folder: Path) -> None:
        """Returns when the next lobby opens, however much of the story is still to be told."""
        owner, earlier = self._around.owner, self._relay
        assert owner.invitation is not None
        code, address = owner.invitation.code, owner.invitation.addresses[0]
        sitting = p2parena.watch(code, address=address, bind=address.rpartition(":")[0], home=folder)

        def awaits_the_start() -> bool:
            relay = self._relay
            return bool(nursery.child_tasks) and (relay is earlier or not (relay and relay.cost.start))

        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._sit, sitting)
            while awaits_the_start():
                await trio.sleep(_SOON_SECONDS)
            last = owner.roster
            while owner.roster is last and not self.gone.is_set():
                await trio.sleep(_LOOK_SECONDS)
            nursery.cancel_scope.cancel()

    async def _sit(self, sitting: AbstractAsyncContextManager[p2parena.Seat]) -> None:
        around = self._around
        async with sitting as seat, trio.open_nursery() as nursery:
            if self.gone.is_set():
                await self._resign_when_gone(seat)
            assert self.uploads is not None
            self._show("table", games=around.games)
            self._relay = relay = SeatRelay(seat, self.feed, self.pages, around.pace)
            # The next table's host has no runner, so the owner calls the game that a phone asks for.
            self._requests = TableRequests(relay, self.uploads, caller=around.owner if seat.in_room else seat)
            nursery.start_soon(self._resign_when_gone, seat)
            async with trio.open_nursery() as telling:
                telling.start_soon(relay.narrate)
                await relay.collect()
            nursery.cancel_scope.cancel()

    async def _resign_when_gone(self, seat: p2parena.Seat) -> None:
        """A seat whose game is just starting cannot resign yet, and must not be left for another to find."""
        await self.gone.wait()
        await trio.lowlevel.checkpoint()
        while seat.committed:
            with suppress(p2parena.AnswerError):
                seat.resign()
                break
            await trio.sleep(_SOON_SECONDS)
        # Leaving takes a moment, in which a seat that is ready could still sign.
        with suppress(p2parena.AnswerError):
            seat.ready(False)
        self._running.cancel()
        await trio.lowlevel.checkpoint()

    def _show(self, screen: str, **details: object) -> None:
        phone = {"owner": self._around.owner.name, "name": self.known.name, "watching": self.known.watching}
        self.feed.restart(
            {"type": "room", "room": screen, "phone": phone, "build": self._around.build, **details}
        )
