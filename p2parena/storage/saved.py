"""The folder that lets one process return to an unfinished game: its journals, its lock and its notes."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from p2parena.errors import ArenaError, StorageError, TableError
from p2parena.loading import StrPath
from p2parena.log.charter import FindRules
from p2parena.peer.records import Ticket, read_ticket
from p2parena.registry import rules_finder
from p2parena.storage.files import storage_errors, write_whole
from p2parena.storage.home import Home
from p2parena.storage.journal import Journal, begin_journal, read_records
from p2parena.storage.notes import Notes

MAX_GATE_SECONDS = 2.0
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
    """The folder of one seat's unfinished game, named TABLE-SEAT. Its lock keeps a second process out.

    The only way to see whether the lock is held is to take it for a moment. So that nobody mistakes such a
    look for a player, whoever tries the lock holds a second one, the gate, while they do.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._finished = False
        self._lock = FileLock(path / "lock", timeout=0, mode=0o600, thread_local=False)
        self._gate = FileLock(path / "gate", timeout=MAX_GATE_SECONDS, mode=0o600, thread_local=False)
        self._journals: list[Journal] = []

    @classmethod
    def of(cls, home: Home, ticket: Ticket) -> "GameFolder":
        return cls(home.journals / f"{ticket.charter.table.hex()[:16]}-{ticket.seat}")

    @property
    def table(self) -> str:
        """The first digits of the table's id."""
        return self.path.name.partition("-")[0]

    @property
    def seat(self) -> str:
        return self.path.name.partition("-")[2]

    @property
    def running(self) -> bool:
        try:
            with self._at_the_gate(), self._lock:
                return False
        except Timeout:
            return True
        except OSError:
            # Nobody plays from a folder that cannot be written. Resuming it says what is wrong.
            return False

    @property
    def saved_at(self) -> float | None:
        """None if there is no game in it, as when it has just ended."""
        try:
            return (self.path / _OWN_JOURNAL).stat().st_mtime
        except OSError:
            return None

    @property
    def never_began(self) -> bool:
        """Whether its journal is empty. A damaged one is still somebody's game."""
        with suppress(StorageError):
            return not read_records(self.path / _OWN_JOURNAL)
        return False

    def ticket(self, find_rules: FindRules) -> Ticket | None:
        """None if it cannot be read. Resuming the game says what is wrong."""
        with suppress(ArenaError):
            for first in read_records(self.path / _OWN_JOURNAL)[:1]:
                return read_ticket(first, find_rules)
        return None

    @contextmanager
    def _at_the_gate(self) -> Iterator[None]:
        with ExitStack() as held:
            # A process that was suspended at the gate must not keep a player out.
            with suppress(Timeout):
                held.enter_context(self._gate)
            yield

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Journals may be open only inside this. If the game is marked finished in it, the folder goes."""
        with storage_errors("lock", self.path), self._at_the_gate():
            try:
                self._lock.acquire()
            except Timeout:
                raise TableError(
                    "Another p2parena is playing that seat right now.", "journal-locked"
                ) from None
        try:
            yield
        finally:
            self.close_journals()
            if self._finished:
                # First, so that nobody can resume in the moment after the lock is gone.
                with suppress(OSError):
                    (self.path / _OWN_JOURNAL).unlink()
            self._lock.release()
            if self._finished:
                self.remove()

    def close_journals(self) -> None:
        while self._journals:
            self._journals.pop().close()

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)

    def mark_finished(self) -> None:
        self._finished = True

    def begin(self, own: Ticket, bots: Sequence[Ticket]) -> None:
        """Write the journals of a new game. If that raises `StorageError`, it may be tried again."""
        for ticket in bots:
            begin_journal(self._journal_path(ticket.seat), ticket.record())
        # The player's journal comes last, because it is what makes the folder a game to resume.
        begin_journal(self._journal_path(None), own.record())

    def _journal_path(self, bot_seat: int | None) -> Path:
        return self.path / (_OWN_JOURNAL if bot_seat is None else f"bot-{bot_seat}.journal")

    def open_journal(self, bot_seat: int | None = None) -> Journal:
        """The journal of the player's own seat, or of a bot that the player hosts."""
        journal = Journal(self._journal_path(bot_seat))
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
    """The latest first. Raises `StorageError` if the home folder cannot be read."""
    with storage_errors("read", home.journals):
        try:
            folders = [GameFolder(path) for path in home.journals.iterdir() if path.is_dir()]
        except (FileNotFoundError, NotADirectoryError):
            return []
    times = {folder: when for folder in folders if (when := folder.saved_at) is not None}
    return sorted(times, key=times.__getitem__, reverse=True)


def saved_games(home: StrPath | None = None) -> list[SavedGame]:
    """The unfinished games that `resume` can return to, the latest first."""
    found = []
    for folder in game_folders(Home(home)):
        ticket, saved_at = folder.ticket(rules_finder()), folder.saved_at
        if ticket is not None and saved_at is not None:
            charter = ticket.charter
            identity = (charter.table.hex(), charter.game.id, charter.names, ticket.seat)
            found.append(SavedGame(*identity, saved_at, folder.running))
    return found
