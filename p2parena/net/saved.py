"""The folder that lets one process return to an unfinished game: its journals, its lock and its notes."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from p2parena.errors import ArenaError, StorageError, TableError
from p2parena.loading import StrPath
from p2parena.net.addresses import PORT, Address, told_addresses
from p2parena.net.files import storage_errors, write_whole
from p2parena.net.home import Home
from p2parena.net.journal import Journal, read_records
from p2parena.peer.records import Ticket, read_ticket
from p2parena.registry import rules_finder

NOTES_VERSION = 1
_OWN_JOURNAL = "seat.journal"


@dataclass
class Notes:
    """What helps a seat to find its way back. The game goes on without them."""

    code: str | None = None
    out: str | None = None
    bind: str | None = None
    ports: dict[int, int] = field(default_factory=dict)
    addresses: dict[int, list[Address]] = field(default_factory=dict)
    orders: dict[str, bool] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SavedGame:
    """An unfinished game in a home folder. `running` means that another process is playing it now."""

    table: str
    game: str
    names: tuple[str, ...]
    seat: int
    saved_at: float
    running: bool


class GameFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.finished = False
        self._lock = FileLock(path / "lock", timeout=0, mode=0o600, thread_local=False)
        self._journals: list[Journal] = []

    @classmethod
    def create(cls, home: Home, ticket: Ticket) -> "GameFolder":
        return cls(home.make(home.make(home.journals) / f"{ticket.charter.table.hex()[:16]}-{ticket.seat}"))

    @property
    def running(self) -> bool:
        try:
            with self.locked():
                return False
        except TableError:
            return True

    @property
    def saved_at(self) -> float:
        with storage_errors("read", self.path):
            return (self.path / _OWN_JOURNAL).stat().st_mtime

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Journals may be open only inside this. If the game is `finished` by its end, the folder goes."""
        with storage_errors("lock", self.path):
            try:
                self._lock.acquire()
            except Timeout:
                raise TableError(
                    "Another p2parena is playing that seat right now.", "journal-locked"
                ) from None
        try:
            yield
        finally:
            for journal in self._journals:
                journal.close()
            if self.finished:
                # First, so that nobody can resume in the moment after the lock is gone.
                with suppress(OSError):
                    (self.path / _OWN_JOURNAL).unlink()
            self._lock.release()
            if self.finished:
                shutil.rmtree(self.path, ignore_errors=True)

    def open_journal(self, bot_seat: int | None) -> Journal:
        self._journals.append(
            Journal(self.path / (_OWN_JOURNAL if bot_seat is None else f"bot-{bot_seat}.journal"))
        )
        return self._journals[-1]

    def bot_seats(self) -> list[int]:
        numbers = (path.stem.removeprefix("bot-") for path in self.path.glob("bot-*.journal"))
        return sorted(int(number) for number in numbers if number.isdecimal())

    def write_notes(self, notes: Notes) -> None:
        with suppress(StorageError):
            write_whole(
                self.path / "notes.json", json.dumps({"version": NOTES_VERSION, **vars(notes)}).encode()
            )

    def read_notes(self) -> Notes:
        try:
            stored = json.loads((self.path / "notes.json").read_bytes())
            code, out, bind = (stored[key] and str(stored[key]) for key in ("code", "out", "bind"))
            ports = {int(seat): port for seat, port in stored["ports"].items() if PORT(port)}
            addresses = {
                int(seat): [address for address in told_addresses(known) if PORT(address.port)]
                for seat, known in stored["addresses"].items()
            }
            orders = {name: on is True for name, on in stored.get("orders", {}).items()}
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return Notes()
        return Notes(code, out, bind, ports, addresses, orders)


def game_folders(home: Home) -> list[GameFolder]:
    """The latest first."""
    folders = [GameFolder(path.parent) for path in home.journals.glob(f"*/{_OWN_JOURNAL}")]
    return sorted(folders, key=lambda folder: folder.saved_at, reverse=True)


def find_folder(home: Home, table: str | None) -> GameFolder:
    """The latest game whose table id starts with `table`, preferring one that nobody is playing."""
    prefix = (table or "").strip().lower()[:16]
    matches = [folder for folder in game_folders(home) if folder.path.name.startswith(prefix)]
    if not matches:
        which = "" if table is None else f" at a table {table!r}"
        raise TableError(f"There is no unfinished game{which} in {home.path}.", "no-saved-game")
    if table is not None and len({folder.path.name.partition("-")[0] for folder in matches}) > 1:
        raise TableError(f"Several tables start with {table!r}. Give more of the id.", "no-saved-game")
    latest = [f for f in matches if f.path.name.partition("-")[0] == matches[0].path.name.partition("-")[0]]
    return next((folder for folder in latest if not folder.running), latest[0])


def saved_games(home: StrPath | None = None) -> list[SavedGame]:
    """The unfinished games that `resume` can return to, the latest first."""
    found = []
    for folder in game_folders(Home(home)):
        # A journal that cannot be read is no game to offer. Resuming it says what is wrong.
        with suppress(ArenaError):
            for first in read_records(folder.path / _OWN_JOURNAL)[:1]:
                ticket = read_ticket(first, rules_finder())
                charter = ticket.charter
                identity = (charter.table.hex(), charter.game.id, charter.names, ticket.seat)
                found.append(SavedGame(*identity, folder.saved_at, folder.running))
    return found
