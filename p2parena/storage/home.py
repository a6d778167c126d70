"""A player's home folder: their key, the journals of unfinished games, and transcripts."""

import os
import re
from pathlib import Path

from platformdirs import user_data_path

from p2parena.errors import StorageError
from p2parena.loading import StrPath, user_path
from p2parena.storage.files import check_room, drafted, make_folder, publish, storage_errors
from p2parena.wire.keys import Key

_KEY_FILE = re.compile(rb"p2parena key 1\r?\n([0-9a-f]{64})\s*")


class Home:
    """The folder that holds all of one player's files. It is made when it is first needed."""

    def __init__(self, path: StrPath | None) -> None:
        chosen = path or os.environ.get("P2PARENA_HOME") or user_data_path("p2parena", appauthor=False)
        self.path = user_path(chosen)
        self.journals = self.path / "journals"
        self.transcripts = self.path / "transcripts"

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
            fresh = b"p2parena key 1\n%s\n" % os.urandom(32).hex().encode()
            # If another process is first, its key is the key.
            with storage_errors("write", path), drafted(self.path, fresh) as draft:
                publish(draft, path)
        with storage_errors("read", path), path.open("rb") as file:
            match = _KEY_FILE.fullmatch(file.read(200))
        if match is None:
            raise StorageError(f"{path} is not a key of version 1. Move it away to get a new one.", "bad-key")
        return Key(bytes.fromhex(match[1].decode()))

    def check_room(self, folder: Path) -> None:
        """Raises `StorageError` if one of the home's folders is full or read-only."""
        try:
            self.make(folder)
            with storage_errors("write in", folder):
                check_room(folder)
        except StorageError as error:
            raise StorageError(f"{error} Put that right, or choose another home folder.") from error
