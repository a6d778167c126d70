"""Where the pages of one launch are: at the start page, at a table or in a replay. They move together."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import trio

import p2parena
from p2parena_cli import failures, messages
from p2parena_cli.sitting import Opener
from p2parena_cli.web import catalogue, openers
from p2parena_cli.web.audience import Audience
from p2parena_cli.web.feed import Feed
from p2parena_cli.web.recording import Recording
from p2parena_cli.web.table import Table
from p2parena_cli.web.uploads import Uploads

Visit: TypeAlias = Callable[[], Awaitable[None]]


class Rooms:
    """`report` gets a line for the terminal each time a game is left."""

    def __init__(self, settings: openers.Settings, uploads: Uploads, report: Callable[[str], None]) -> None:
        self.feed = Feed()
        self.audience = Audience()
        self.uploads = uploads
        self.entered = trio.Event()
        self.transcript: Path | None = None
        """That of the latest game."""
        self.busy = False
        """Whether a seat is held or sought, or a story is still being told."""
        self.failure: p2parena.ArenaError | None = None
        """Why the latest visit ended, if it failed."""
        self._settings = settings
        self._report = report
        self._games = catalogue.installed()
        self._table: Table | None = None
        self._recording: Recording | None = None
        self._next: Visit | None = None
        self._visit = trio.CancelScope()
        self._searching = trio.Lock()

    async def run(self, first: Visit | None) -> None:
        """Never returns. Raises `ArenaError` if `first` fails before there is anything to show."""
        self._next = first
        while True:
            visit, self._next, self.failure = self._next or self._show_start, None, None
            with trio.CancelScope() as self._visit:
                try:
                    with failures.ungrouped():
                        await visit()
                except p2parena.ArenaError as error:
                    if not self.entered.is_set():
                        raise
                    self.failure = error
                    text = catalogue.page_words(self.uploads.explain(error))
                    self.feed.add({"type": "failure", "code": error.code, "message": text})
                finally:
                    self.busy = False
                await trio.sleep_forever()

    async def obey(self, data: bytes) -> dict[str, Any] | None:
        """Do what a page says, and return any reply for it alone. Raises `ArenaError` to refuse."""
        message = messages.decode(data)
        kind = message.get("type")
        if kind in (*openers.REQUESTS, "replay"):
            self._open(message)
        elif kind == "leave":
            self._go(self._show_start)
        elif kind == "search":
            async with self._searching:
                return await catalogue.tables_message(self._settings.bind)
        elif kind == "seek" and self._recording is not None:
            return self._recording.frame_message(openers.field(message, "frame", int))
        elif self._table is None:
            raise p2parena.AnswerError(f"There is no game in progress to take {kind!r}.", "not-playing")
        elif kind == "skip":
            self._table.skip()
        else:
            self._table.obey(data)
        return None

    async def sit(self, opener: Opener, *, resumed: bool) -> None:
        self.busy = True
        self.feed.add({"type": "opening"})
        async with trio.open_nursery() as nursery:
            table = None
            try:
                async with opener() as seat:
                    self._enter("table")
                    pace = self._settings.pace
                    table = self._table = Table(seat, self.feed, self.audience, pace, resumed=resumed)
                    nursery.start_soon(table.narrate)
                    await table.collect()
                    self.transcript = seat.transcript
            finally:
                if table is not None:
                    self._report_leaving(table)

    async def replay(self, path: Path) -> None:
        self.feed.add({"type": "opening"})
        verdict = await trio.to_thread.run_sync(p2parena.verify, path, abandon_on_cancel=True)
        if verdict.status == "unreadable":
            raise p2parena.TranscriptError(f"That transcript is unreadable. {verdict.reason}")
        self._enter("replay")
        self.feed.add({"type": "verdict", **verdict.to_json()})
        recording = Recording()
        await trio.to_thread.run_sync(recording.read, path, trio.from_thread.check_cancelled)
        self._recording = recording
        if recording.start is not None:
            self.feed.add(catalogue.game_message(recording.start))
            self.feed.add(messages.event_message(recording.start))
        self.feed.add(recording.timeline_message())

    def _open(self, message: dict[str, Any]) -> None:
        if self._next is not None or (self.busy and not (self._table and self._table.stake.end)):
            raise p2parena.AnswerError("Leave the table first.", "busy")
        if message["type"] != "replay":
            opener = openers.opener(message, self._settings, self.uploads)
            self._go(partial(self.sit, opener, resumed=message["type"] == "resume"))
        elif openers.field(message, "upload", bool, False):
            self._go(partial(self.replay, self.uploads.path("transcript")))
        elif self.transcript is not None:
            self._go(partial(self.replay, self.transcript))
        else:
            raise p2parena.AnswerError("No game has been played since this launch.", "no-transcript")

    def _go(self, visit: Visit) -> None:
        self._next = visit
        self._visit.cancel()

    async def _show_start(self) -> None:
        saved = await trio.to_thread.run_sync(catalogue.saved, self._settings.home)
        self._enter("start", name=self._settings.name, saved=saved)

    def _enter(self, room: str, **details: object) -> None:
        self._table = self._recording = None
        self.feed.restart({"type": "room", "room": room, "games": self._games, **details})
        self.entered.set()

    def _report_leaving(self, table: Table) -> None:
        if table.stake.resumable:
            command = table.stake.resume_command(self._settings.home)
            self._report(f"Your game is saved. To go on with it: {command} --ui web")
        elif table.seat.transcript is not None:
            self._report(f"The transcript is saved as {table.seat.transcript}")
