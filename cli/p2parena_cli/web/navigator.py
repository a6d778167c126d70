"""Where the pages of one launch are: the start page, a table, a replay or the league. They move together."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import trio

import p2parena
from p2parena_cli import failures, finished_games, messages
from p2parena_cli.phones.service import PHONE_REQUESTS, Phones, phones_beside
from p2parena_cli.saved_games import seat_id
from p2parena_cli.sitting import Opener
from p2parena_cli.versions import game_at
from p2parena_cli.web import catalogue, openers
from p2parena_cli.web.feed import Feed
from p2parena_cli.web.open_pages import OpenPages
from p2parena_cli.web.own_league import SWITCHES, OwnLeague
from p2parena_cli.web.recording import Recording
from p2parena_cli.web.relay import SeatRelay
from p2parena_cli.web.table_requests import TableRequests
from p2parena_cli.web.uploads import Uploads

Activity: TypeAlias = Callable[[], Awaitable[None]]
"""Showing the start page, sitting at a table, opening a replay or showing the league."""


class Navigator:
    """Runs one activity at a time for all the pages, and passes each page's message to what can answer it.

    Asking for another activity cancels the present one. `report` gets a line for the terminal each time a
    game is left.
    """

    def __init__(self, settings: openers.Settings, uploads: Uploads, report: Callable[[str], None]) -> None:
        self.feed = Feed()
        self.pages = OpenPages()
        self.uploads = uploads
        self.league = OwnLeague(settings.home, self.feed)
        self.phones: Phones | None = None
        self.entered = trio.Event()
        """Set once there is something to show."""
        self.failure: p2parena.ArenaError | None = None
        """Why the latest activity ended, if it failed."""
        self._settings = settings
        self._report = report
        self._games = catalogue.installed()
        self._relay: SeatRelay | None = None
        self._requests: TableRequests | None = None
        self._screen = ""
        self._sitting = False
        self._earlier_transcript: Path | None = None
        self._recording: Recording | None = None
        self._next: Activity | None = None
        self._running = trio.CancelScope()
        self._searching = trio.Lock()
        self._listing = trio.Lock()

    @property
    def busy(self) -> bool:
        """Whether a seat is sought, or its game is still to be played or shown, here or on a phone."""
        if self.phones is not None and self.phones.are_playing:
            return True
        return self._sitting and not (self._relay is not None and self._relay.is_over)

    @property
    def transcript(self) -> Path | None:
        """That of the latest game that ended."""
        return (self._relay.transcript if self._relay else None) or self._earlier_transcript

    async def finished_transcript(self, table: str) -> Path:
        """Raises `ArenaError` unless the start page could list this game."""
        find = partial(finished_games.find, table, self._settings.home)
        return (await trio.to_thread.run_sync(find, abandon_on_cancel=True)).transcript

    async def run(self, first: Activity | None) -> None:
        """Never returns. Raises `ArenaError` if `first` fails before there is anything to show."""
        self._next = first
        while True:
            activity = self._next or self._show_start
            self._next = None
            self.failure = None
            self._running = trio.CancelScope()
            with self._running:
                try:
                    with failures.ungrouped():
                        await activity()
                except p2parena.ArenaError as error:
                    if not self.entered.is_set():
                        raise
                    self.failure = error
                    text = catalogue.error_text(error)
                    self.feed.add({"type": "failure", "code": error.code, "message": text})
                finally:
                    self._sitting = False
                await trio.sleep_forever()

    async def obey(self, data: bytes) -> dict[str, Any] | None:
        """Do what a page says, and return any reply for it alone. Raises `ArenaError` to refuse."""
        message = messages.decode(data)
        kind = message.get("type")
        if kind in (*openers.REQUESTS, "replay"):
            self._open(message)
        elif kind == "league":
            self._open_league(message)
        elif kind == "leave":
            self._leave(put_away=openers.field(message, "put_away", bool, False))
        elif kind == "put-away":
            await self._put_away(openers.field(message, "table", str))
        elif kind == "search":
            async with self._searching:
                return await catalogue.tables_message(self._settings.bind)
        elif kind == "seek" and self._recording is not None:
            return self._recording.frame_message(openers.field(message, "frame", int))
        elif self._requests is None:
            raise p2parena.AnswerError(f"There is no game in progress to take {kind!r}.", "not-playing")
        elif kind in PHONE_REQUESTS and self.phones is not None:
            self.phones.obey(messages.parse(data))
        else:
            return await self._requests.obey(data)
        return None

    async def sit(self, opener: Opener, *, resumed: bool, with_phones: bool = False) -> None:
        self._sitting = True
        # A table needs the cores more.
        self.league.stop()
        self._drop_the_table()
        self.feed.add({"type": "opening"})
        async with trio.open_nursery() as nursery:
            relay, pace = None, self._settings.pace
            try:
                async with opener() as seat, phones_beside(seat, pace, wanted=with_phones) as phones:
                    self._enter("table")
                    self.phones = phones
                    nursery.start_soon(self._report_phones, phones)
                    relay = SeatRelay(seat, self.feed, self.pages, pace, resumed=resumed)
                    self._relay, self._requests = relay, TableRequests(relay, self.uploads)
                    nursery.start_soon(relay.narrate)
                    await relay.collect()
                    await phones.wait_for_their_games()
            finally:
                self.phones = None
                if relay is not None:
                    self._report_leaving(relay)

    async def _report_phones(self, phones: Phones) -> None:
        async for state in phones.changes():
            self.feed.add(state.to_message())

    async def replay(self, path: Path) -> None:
        self.feed.add({"type": "opening"})
        verdict = await trio.to_thread.run_sync(p2parena.verify, path, abandon_on_cancel=True)
        if verdict.status == "unreadable":
            raise p2parena.TranscriptError(f"That transcript is unreadable. {verdict.reason}")
        self._enter("replay", from_league=self._screen == "league")
        self.feed.add({"type": "verdict", **verdict.to_json()})
        recording = await trio.to_thread.run_sync(Recording, path, trio.from_thread.check_cancelled)
        self._recording = recording
        if recording.start is not None:
            self.feed.add(catalogue.game_message(game_at(recording.start), recording.start.ruleset))
            self.feed.add(messages.event_message(recording.start))
        self.feed.add(recording.timeline_message())

    def _check_free(self) -> None:
        game_over = self._relay is not None and self._relay.cost.end is not None
        if self._next is not None or (self.busy and not game_over):
            raise p2parena.AnswerError("Leave the table first.", "busy")

    def _open(self, message: dict[str, Any]) -> None:
        self._check_free()
        if message["type"] != "replay":
            opener = openers.opener(message, self._settings, self.uploads)
            self._go(partial(self.sit, opener, resumed=message["type"] == "resume"))
        elif openers.field(message, "upload", bool, False):
            self._go(partial(self.replay, self.uploads.get("transcript").path))
        elif message.get("table") is not None:
            self._go(partial(self._replay_finished, openers.field(message, "table", str)))
        elif self.transcript is not None:
            self._go(partial(self.replay, self.transcript))
        else:
            raise p2parena.AnswerError("No game has been played since this launch.", "no-transcript")

    async def _replay_finished(self, table: str) -> None:
        await self.replay(await self.finished_transcript(table))

    def _open_league(self, message: dict[str, Any]) -> None:
        """A switch that is flipped while the last is still being counted is no reason to refuse."""
        if self._next != self._show_league:
            self._check_free()
        switches = self.league.switches
        switches |= {name: openers.field(message, name, bool, switches[name]) for name in SWITCHES}
        self._go(self._show_league)

    async def _show_league(self) -> None:
        if self._screen != "league":
            self._enter("league", **await self._own_key())
        await self.league.show()

    async def _own_key(self) -> dict[str, str | None]:
        try:
            you = await trio.to_thread.run_sync(p2parena.whoami, self._settings.home)
        except p2parena.ArenaError as error:
            return {"fingerprint": None, "key_problem": str(error)}
        return {"fingerprint": you.fingerprint, "key_problem": None}

    def _leave(self, *, put_away: bool) -> None:
        start = self._relay.cost.start if self._relay is not None else None
        if not put_away:
            self._go(self._show_start)
        elif start is None or start.seat is None:
            raise p2parena.AnswerError("There is no game of yours here to put away.", "not-playing")
        else:
            self._go(partial(self._show_start, putting_away=seat_id(start.table, start.seat)))

    async def _put_away(self, table: str) -> None:
        path = await trio.to_thread.run_sync(partial(p2parena.put_away, table, home=self._settings.home))
        self._report(f"The game is put away. It is kept as {path}")
        await self._list_games()

    async def _list_games(self) -> None:
        async with self._listing:
            find = partial(catalogue.listed_message, self._settings.home)
            self.feed.add(await trio.to_thread.run_sync(find, abandon_on_cancel=True))

    def _go(self, activity: Activity) -> None:
        self._next = activity
        self._running.cancel()

    async def _show_start(self, putting_away: str | None = None) -> None:
        saved = await trio.to_thread.run_sync(catalogue.saved, self._settings.home)
        usual_name = p2parena.player_name(self._settings.home)
        key = await self._own_key()
        self._enter("start", name=self._settings.name, usual_name=usual_name, saved=saved, **key)
        await (self._list_games() if putting_away is None else self._put_away(putting_away))

    def _drop_the_table(self) -> None:
        self._earlier_transcript = self.transcript
        self._relay = self._requests = None

    def _enter(self, screen: str, **details: object) -> None:
        self._drop_the_table()
        self._screen, self._recording = screen, None
        self.feed.restart({"type": "room", "room": screen, "games": self._games, **details})
        self.entered.set()

    def _report_leaving(self, relay: SeatRelay) -> None:
        if relay.cost.resumable:
            command = relay.cost.resume_command(self._settings.home)
            self._report(f"Your game is saved. To go on with it: {command} --ui web")
        elif relay.seat.transcript is not None:
            self._report(f"The transcript is saved as {relay.seat.transcript}")
