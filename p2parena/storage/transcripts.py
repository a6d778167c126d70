"""Where a game's transcript is saved. Saving one never destroys anything that it does not itself hold."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum, auto
from itertools import count
from pathlib import Path
from threading import Thread

from p2parena.errors import ArenaError, StorageError
from p2parena.loading import StrPath, user_path
from p2parena.log.charter import Charter
from p2parena.log.transcript import read_transcript
from p2parena.peer.events import Notice
from p2parena.storage.files import (
    check_room,
    drafted,
    open_private,
    publish,
    storage_errors,
    sync,
    sync_folder,
)
from p2parena.storage.home import Home

MAX_PIPE_SECONDS = 5.0
_ANY_VERSION = b"p2parena transcript "


class _Found(Enum):
    """What has the name that a transcript wants."""

    NOTHING = auto()
    SAME = auto()
    LESS = auto()
    """An empty file, or this game with no step that the new transcript lacks."""
    MORE = auto()
    """This game, further on."""
    OTHER_GAME = auto()
    OTHER_FILE = auto()


def check_out(home: Home, out: StrPath | None) -> Path | None:
    """Fails now, and not after the game, if the transcript would have nowhere to go."""
    if out is None:
        home.check_room(home.transcripts)
        return None
    path = user_path(out)
    with storage_errors("save the transcript as", path):
        if path.is_dir():
            raise OSError("it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError("it is read-only")
        if _is_stream(path):
            return path
        target = _behind_links(path)
        if not target.parent.is_dir():
            raise OSError("its folder does not exist")
        if _look_at(target, b"") is _Found.OTHER_FILE:
            raise OSError("that file has something else in it. Choose another name, or move it away")
        check_room(target.parent)
    return path


def next_out(first: Path | None, latest: Path | None) -> Path | None:
    """Where a room's next game goes, so that each keeps its own file: game-2.p2pa, and so on."""
    if first is None or _is_stream(first):
        return first
    return next(path for path in _numbered(first) if path != latest and not os.path.lexists(path))


class TranscriptFile:
    """The transcript of one table. It goes to `out` if that is given, or else into the home folder.

    Nothing here raises. Whatever does not go as the player asked is told as a `Notice`.
    """

    def __init__(self, home: Home, out: Path | None, tell: Callable[[Notice], None]) -> None:
        self.out = out
        self.path: Path | None = None
        """Where it is, once it has been saved."""
        self._home = home
        self._tell = tell

    def make_way(self, charter: Charter) -> None:
        """Move another game's transcript away from `out` as this one begins, while the player is there."""
        # Saving meets the same trouble, and tells of it.
        with suppress(OSError, ArenaError):
            if self.out is None or not self.out.is_file():
                return
            target = _behind_links(self.out)
            with target.open("rb") as file:
                earlier = next(read_transcript(file), None)
            if earlier != charter.raw:
                self._tell_moved(_keep_beside(target, _move_aside(target)))

    def save(self, charter: Charter, seat: int | None, transcript: bytes, *, ended: bool) -> None:
        """Tries `out`, a name beside it, and the home folder. `path` stays as it was if all of them fail."""
        earlier, self.path = self.path, None
        if earlier is not None and _is_stream(earlier):
            # A pipe cannot take back the shorter transcript that it was given.
            self.out = None
        self._save(charter, seat, transcript, ended)
        self.path = self.path or earlier

    def _save(self, charter: Charter, seat: int | None, transcript: bytes, ended: bool) -> None:
        troubles = []
        if self.out is not None:
            try:
                with storage_errors("save the transcript as", self.out):
                    self._save_as_out(self.out, transcript, ended)
                return
            except StorageError as error:
                troubles.append(str(error))
            with suppress(OSError):
                if not _is_stream(self.out):
                    self.path = _save_under_a_free_name(_behind_links(self.out), transcript)
        if self.path is None:
            try:
                self._save_at_home(charter, seat, transcript)
            except StorageError as error:
                troubles.append(str(error))
                if seat is not None:
                    command = f"p2parena resume {charter.table.hex()[:8]}-{seat}"
                    troubles.append(f"The game is kept. Once that is put right, `{command}` saves it.")
                self._tell(Notice("transcript-unsaved", " ".join(troubles)))
                return
        if troubles:
            self._tell(Notice("transcript-elsewhere", f"{troubles[0]} It is saved as {self.path}"))

    def _save_as_out(self, out: Path, transcript: bytes, ended: bool) -> None:
        if _is_stream(out):
            _write_to_stream(out, transcript)
            self.path = out
            return
        target = _behind_links(out)
        found = _look_at(target, transcript)
        if found is _Found.MORE:
            raise OSError("that file holds more of this game")
        # A player who is leaving reads no more notices, so nothing is moved behind their back.
        if found is _Found.OTHER_FILE or (found is _Found.OTHER_GAME and not ended):
            raise OSError("something else has been put there")
        if not _take_name(target, found, transcript, self._tell_moved):
            raise OSError("something else has been put there")
        self.path = out

    def _save_at_home(self, charter: Charter, seat: int | None, transcript: bytes) -> None:
        game = re.sub(r"[^a-z0-9]", "_", charter.game.id)
        whose = "" if seat is None else f"-seat{seat}"
        folder = self._home.make(self._home.transcripts)
        with storage_errors("save the transcript in", folder):
            name = f"{game}-{charter.table.hex()[:8]}{whose}.p2pa"
            self.path = _save_under_a_free_name(folder / name, transcript)

    def _tell_moved(self, aside: Path) -> None:
        text = f"{self.out} held an earlier transcript, which is now {aside}"
        self._tell(Notice("transcript-moved", text))


def _is_stream(path: Path) -> bool:
    """A pipe or a device, such as /dev/null."""
    try:
        # One look, because another seat may move the file away between two.
        mode = path.stat().st_mode
    except OSError:
        return False
    return not stat.S_ISREG(mode) and not stat.S_ISDIR(mode)


def _behind_links(path: Path) -> Path:
    """`Path.resolve` raises no `OSError` for a loop of links."""
    return Path(os.path.realpath(path))


def _write_to_stream(path: Path, transcript: bytes) -> None:
    """In a thread that can be abandoned, because a pipe that nobody reads blocks for ever."""
    written = Future[int]()

    def write() -> None:
        try:
            written.set_result(path.write_bytes(transcript))
        except OSError as error:
            written.set_exception(error)

    Thread(target=write, daemon=True).start()
    try:
        written.result(MAX_PIPE_SECONDS)
    except TimeoutError:
        raise OSError("nothing reads from it") from None


def _look_at(path: Path, transcript: bytes) -> _Found:
    if not os.path.lexists(path):
        return _Found.NOTHING
    if path.is_symlink() or not path.is_file():
        return _Found.OTHER_FILE
    with path.open("rb") as file:
        start = file.read(len(_ANY_VERSION))
        if start != _ANY_VERSION:
            return _Found.OTHER_FILE if start else _Found.LESS
        file.seek(0)
        try:
            ours = list(read_transcript(io.BytesIO(transcript)))
            theirs = list(read_transcript(file))
        except ArenaError:
            return _Found.OTHER_GAME
    if theirs == ours:
        return _Found.SAME
    # The last record of each is a certificate, which a longer transcript leaves out.
    shared = min(len(ours), len(theirs)) - 1
    if shared < 1 or theirs[:shared] != ours[:shared]:
        return _Found.OTHER_GAME
    return _Found.MORE if len(theirs) > len(ours) else _Found.LESS


def _numbered(path: Path) -> Iterator[Path]:
    """game-2.p2pa, game-3.p2pa and so on."""
    return (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))


def _move_aside(path: Path) -> Path:
    """To a name that no other seat would take, so that the file cannot change while it is judged."""
    aside = path.with_name(f"{path.stem}-{os.urandom(6).hex()}{path.suffix}")
    path.replace(aside)
    sync_folder(path.parent)
    return aside


def _keep_beside(path: Path, aside: Path) -> Path:
    """Give what was moved aside the first numbered name that is free, if that can be done."""
    try:
        kept = next(name for name in _numbered(path) if publish(aside, name))
        aside.unlink(missing_ok=True)
    except OSError:
        return aside
    return kept


def _take_name(path: Path, found: _Found, transcript: bytes, tell_moved: Callable[[Path], None]) -> bool:
    """Returns whether the transcript is now safely there. Another seat may be doing the same."""
    with drafted(path.parent, transcript, private=False) as draft:
        if found in (_Found.NOTHING, _Found.SAME):
            return publish(draft, path) or _is_there_already(path, transcript)
        # What is moved is judged afterwards, because it may have changed since it was looked at.
        aside = None
        with suppress(FileNotFoundError):
            aside = _move_aside(path)
        saved = publish(draft, path) or _is_there_already(path, transcript)
    if aside is not None:
        if saved and _look_at(aside, transcript) in (_Found.LESS, _Found.SAME):
            with suppress(OSError):
                aside.unlink()
        else:
            tell_moved(_keep_beside(path, aside))
    return saved


def _is_there_already(path: Path, transcript: bytes) -> bool:
    """It is synced, since whoever put it there may not have got that far."""
    if _look_at(path, transcript) is not _Found.SAME:
        return False
    with open_private(path, "r+b", os.O_RDWR) as file:
        sync(file.fileno())
    sync_folder(path.parent)
    return True


def _save_under_a_free_name(wanted: Path, transcript: bytes) -> Path:
    """A name is also free if it holds no more than this transcript does."""
    path, others = wanted, _numbered(wanted)
    while True:
        existed = os.path.lexists(path)
        try:
            found = _look_at(path, transcript)
            free = found in (_Found.NOTHING, _Found.SAME, _Found.LESS)
            if free and _take_name(path, found, transcript, lambda aside: None):
                return path
        except OSError:
            # One that exists may be open in another program, which on Windows keeps it from being replaced.
            if not existed:
                raise
        path = next(others)
