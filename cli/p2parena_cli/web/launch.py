"""Runs the page's server, from printing its address to the exit."""

import signal
import threading
import webbrowser
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import trio

from p2parena_cli import failures
from p2parena_cli.process import Process, seated_process
from p2parena_cli.sitting import Opener
from p2parena_cli.streams import write_line
from p2parena_cli.web import guard, listener
from p2parena_cli.web.navigator import Activity, Navigator
from p2parena_cli.web.openers import Settings
from p2parena_cli.web.routes import application
from p2parena_cli.web.uploads import Uploads

_LOOK_SECONDS = 0.5


def launch(
    settings: Settings, *, table: Opener | None = None, resumed: bool = False, transcript: Path | None = None
) -> int:
    """Open the page at a table, a replay or the start. Return the exit status, or raise `ArenaError`."""
    with seated_process() as process, TemporaryDirectory(prefix="p2parena-") as folder, failures.ungrouped():
        trio.run(_Launch(process, settings).run, Uploads(Path(folder)), table, resumed, transcript)
    return process.status


class _Launch:
    """One run of the server."""

    def __init__(self, process: Process, settings: Settings) -> None:
        self._settings = settings
        self._process = process

    async def run(
        self, uploads: Uploads, table: Opener | None, resumed: bool, transcript: Path | None
    ) -> None:
        navigator = Navigator(self._settings, uploads, write_line)
        first: Activity | None = None
        if table is not None:
            first = partial(navigator.sit, table, resumed=resumed, with_phones=self._settings.phones)
        elif transcript is not None:
            first = partial(navigator.replay, transcript)
        with self._process.signals() as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._stop_at_a_signal, signals, navigator, nursery.cancel_scope)
                nursery.start_soon(self._process.watch_output)
                nursery.start_soon(navigator.run, first)
                nursery.start_soon(navigator.league.run)
                await navigator.entered.wait()
                listening = await listener.listen()
                port = listening.socket.getsockname()[1]
                token = guard.new_token()
                app = guard.on_loopback(application(navigator), port, token)
                nursery.start_soon(listener.serve, app, listening)
                self._announce(f"http://{listener.LOOPBACK}:{port}/{token}/")
                while first is None or navigator.busy or not navigator.pages.all_gone:
                    await trio.sleep(_LOOK_SECONDS)
                if navigator.failure is not None:
                    raise navigator.failure
                nursery.cancel_scope.cancel()

    def _announce(self, address: str) -> None:
        write_line(address)
        write_line("Open that in a browser, and keep this running while you play. Ctrl-C stops it.")
        if not self._settings.no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    async def _stop_at_a_signal(
        self, signals: AsyncIterator[int], navigator: Navigator, everything: trio.CancelScope
    ) -> None:
        async for number in signals:
            # With no game to interrupt, Ctrl-C is the ordinary way to stop.
            self._process.leave_for(number, quietly=number == signal.SIGINT and not navigator.busy)
            everything.cancel()
