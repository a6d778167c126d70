"""A player's home folder: their key, the journals of unfinished games, and transcripts."""

import os
import re
from pathlib import Path

from platformdirs import user_data_path

from p2parena.errors import StorageError
from p2parena.loading import StrPath, user_path
from p2parena.storage.files import storage_errors, write_whole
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
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            folder.mkdir(0o700, parents=True, exist_ok=True)
        return folder

    def key(self) -> Key:
        """This player's key, made on first use."""
        path = self.make(self.path) / "key"
        if not path.exists():
            write_whole(path, b"p2parena key 1\n%s\n" % os.urandom(32).hex().encode())
        with storage_errors("read", path), path.open("rb") as file:
            match = _KEY_FILE.fullmatch(file.read(200))
        if match is None:
            raise StorageError(f"{path} is not a key of version 1. Move it away to get a new one.", "bad-key")
        return Key(bytes.fromhex(match[1].decode()))

    def check_out(self, out: StrPath | None) -> Path | None:
        """Fails now, and not after the game, if the transcript would have nowhere to go."""
        if out is None:
            self.make(self.transcripts)
            return None
        path = user_path(out)
        with storage_errors("save the transcript as", path):
            if path.is_dir() or not path.parent.is_dir():
                raise OSError("it is a folder" if path.is_dir() else "its folder does not exist")
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise OSError("permission denied")
        return path
