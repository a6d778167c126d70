"""A player's home folder: their key and name, the journals of unfinished games, and transcripts."""

import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from p2parena.errors import StorageError
from p2parena.loading import StrPath, user_path
from p2parena.log.charter import is_name
from p2parena.peer.names import is_visible
from p2parena.storage.files import (
    check_room,
    drafted,
    make_folder,
    open_regular,
    publish,
    storage_errors,
    write_whole,
)
from p2parena.wire.codec import digest
from p2parena.wire.keys import Key, new_key_file, read_key_file

_NAME_FILE = re.compile(r"p2parena name 1\r?\n([^\r\n]+)\s*")


class Home:
    """The folder that holds all of one player's files. It is made when it is first needed."""

    def __init__(self, path: StrPath | None) -> None:
        chosen = path or os.environ.get("P2PARENA_HOME") or user_data_path("p2parena", appauthor=False)
        self.path = user_path(chosen)
        self.journals = self.path / "journals"
        self.transcripts = self.path / "transcripts"
        self.finished = self.path / "finished"
        self.acquaintances = self.path / "acquaintances"
        self.put_away = self.path / "put-away"

    def of_guest(self, name: str) -> Path:
        """The home folder of someone for whom this player runs a seat. A name is no safe file name."""
        return self.path / "guests" / digest("guest", name.casefold())[:8].hex()

    def make(self, folder: Path) -> Path:
        with storage_errors("make the folder", folder):
            if self.path.exists() and not self.path.is_dir():
                raise OSError(f"{self.path} is a file")
            make_folder(self.path)
            make_folder(folder)
        return folder

    def key(self) -> Key:
        """This player's key, made on first use."""
        path = self.make(self.path) / "key"
        if not path.exists():
            # If another process is first, its key is the key.
            with storage_errors("write", path), drafted(self.path, new_key_file()) as draft:
                publish(draft, path)
        with storage_errors("read", path), path.open("rb") as file:
            key = read_key_file(file.read(200))
        if key is None:
            raise StorageError(f"{path} is not a key of version 1. Move it away to get a new one.", "bad-key")
        return key

    def remembered_name(self) -> str | None:
        """None if there is none, or if its file cannot be read or holds no legal name."""
        try:
            with open_regular(self.path / "name") as file:
                match = _NAME_FILE.fullmatch(file.read(200).decode("utf-8-sig"))
        except (OSError, ValueError):
            return None
        return match[1] if match is not None and _is_legal(match[1]) else None

    def remember_name(self, name: str) -> None:
        """A name that cannot be written is forgotten, which is no reason to keep anyone from a table."""
        if _is_legal(name) and name != self.remembered_name():
            with suppress(StorageError):
                write_whole(self.make(self.path) / "name", f"p2parena name 1\n{name}\n".encode())

    def check_room(self, folder: Path) -> None:
        """Raises `StorageError` if one of the home's folders is full or read-only."""
        try:
            self.make(folder)
            with storage_errors("write in", folder):
                check_room(folder)
        except StorageError as error:
            raise StorageError(f"{error} Put that right, or choose another home folder.") from error


def _is_legal(name: str) -> bool:
    return is_name(name) and is_visible(name)
