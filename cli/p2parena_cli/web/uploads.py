"""Files that the page hands over. Each kind has one fixed place, so the page never names a path."""

from collections.abc import AsyncIterable
from dataclasses import dataclass
from pathlib import Path

import trio

import p2parena

MAX_TRANSCRIPT_UPLOAD_BYTES = 64 * 1024 * 1024
MAX_TEXT_UPLOAD_BYTES = 256 * 1024

KINDS = {
    "transcript": ("transcript.p2pa", "The transcript", MAX_TRANSCRIPT_UPLOAD_BYTES),
    "deck": ("deck.txt", "The deck list", MAX_TEXT_UPLOAD_BYTES),
    "ruleset": ("ruleset.toml", "The ruleset", MAX_TEXT_UPLOAD_BYTES),
}


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that opens by its path and prints as words, so that an error about it shows the page no path."""

    path: Path
    words: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.words


class Uploads:
    """The latest upload of each kind, kept in a temporary folder that the caller owns."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._one_at_a_time = trio.Lock()

    async def store(self, kind: str, chunks: AsyncIterable[bytes]) -> None:
        """Raises `InputError` as soon as the file is over its limit, or `StorageError`."""
        name, words, limit = KINDS[kind]
        data = bytearray()
        async with self._one_at_a_time:
            async for chunk in chunks:
                data += chunk
                if len(data) > limit:
                    raise p2parena.InputError(f"{words} is over the limit of {limit:,} bytes.", "too-long")
        try:
            (self._folder / name).write_bytes(data)
        except OSError as error:
            raise p2parena.StorageError(f"{words} cannot be stored: {error.strerror}.") from error

    def get(self, kind: str) -> Upload:
        """Raises `AnswerError` if there is no such upload."""
        name, words, _ = KINDS[kind]
        if not (self._folder / name).exists():
            raise p2parena.AnswerError(f"{words} has not been uploaded.", "no-upload")
        return Upload(self._folder / name, words)
