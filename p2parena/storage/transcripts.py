"""Where a game's transcript is saved."""

import re
from contextlib import suppress
from pathlib import Path

from p2parena.errors import StorageError
from p2parena.log.charter import Charter
from p2parena.storage.files import write_whole
from p2parena.storage.home import Home


class TranscriptFile:
    """The transcript of one table. It goes to `out` if that is given, or else into the home folder."""

    def __init__(self, home: Home, out: Path | None) -> None:
        self.out = out
        self.path: Path | None = None
        """Where it is, once it has been saved."""
        self._home = home

    def save(self, charter: Charter, seat: int | None, transcript: bytes) -> None:
        """If `out` cannot be written after all, the home folder takes it. Raises `StorageError`."""
        if self.out is not None:
            with suppress(StorageError):
                write_whole(self.out, transcript, private=False)
                self.path = self.out
                return
        game = re.sub(r"[^a-z0-9]", "_", charter.game.id)
        whose = "" if seat is None else f"-seat{seat}"
        folder = self._home.make(self._home.transcripts)
        path = folder / f"{game}-{charter.table.hex()[:8]}{whose}.p2pa"
        write_whole(path, transcript, private=False)
        self.path = path
