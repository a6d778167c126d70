"""The folder that lets one process return to an unfinished game: its journals, its lock and its notes."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from p2parena.errors import ArenaError, StorageError, TableError
from p2parena.loading import StrPath
from p2parena.peer.records import Ticket, read_ticket
from p2parena.registry import rules_finder
from p2parena.storage.files import storage_errors, write_whole
from p2parena.storage.home import Home
from p2parena.storage.journal import Journal, read_records
from p2parena.storage.notes import Notes

_NOTES = "notes.json"
_OWN_JOURNAL = "seat.journal"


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
    """The folder of one seat's unfinished game, named TABLE-SEAT. Its lock keeps a second process out."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._finished = False
        self._lock = FileLock(path / "lock", timeout=0, mode=0o600, thread_local=False)
        self._journals: list[Journal] = []

    @classmethod
    def create(cls, home: Home, ticket: Ticket) -> "GameFolder":
        journals = home.make(home.journals)
        return cls(home.make(journals / f"{ticket.charter.table.hex()[:16]}-{ticket.seat}"))

    @property
    def table(self) -> str:
        """The first digits of the table's id."""
        return self.path.name.partition("-")[0]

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
        """Journals may be open only inside this. If the game is marked finished in it, the folder goes."""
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
            if self._finished:
                # First, so that nobody can resume in the moment after the lock is gone.
                with suppress(OSError):
                    (self.path / _OWN_JOURNAL).unlink()
            self._lock.release()
            if self._finished:
                shutil.rmtree(self.path, ignore_errors=True)

    def mark_finished(self) -> None:
        self._finished = True

    def open_journal(self, bot_seat: int | None = None) -> Journal:
        """The journal of the player's own seat, or of a bot that the player hosts."""
        journal = Journal(self.path / (_OWN_JOURNAL if bot_seat is None else f"bot-{bot_seat}.journal"))
        self._journals.append(journal)
        return journal

    def bot_seats(self) -> list[int]:
        numbers = (path.stem.removeprefix("bot-") for path in self.path.glob("bot-*.journal"))
        return sorted(int(number) for number in numbers if number.isdecimal())

    def write_notes(self, notes: Notes) -> None:
        with suppress(StorageError):
            write_whole(self.path / _NOTES, notes.to_bytes())

    def read_notes(self) -> Notes:
        try:
            return Notes.from_bytes((self.path / _NOTES).read_bytes())
        except OSError:
            return Notes()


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
    if table is not None and len({folder.table for folder in matches}) > 1:
        raise TableError(f"Several tables start with {table!r}. Give more of the id.", "no-saved-game")
    latest = [folder for folder in matches if folder.table == matches[0].table]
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
