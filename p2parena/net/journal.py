"""The write-ahead journal on disk: a header line, then one checksummed frame for each synced batch."""

import os
import re
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

from p2parena.errors import StorageError
from p2parena.net.files import open_private, storage_errors, sync_folder

JOURNAL_VERSION = 1
_HEADER = b"p2parena journal %d\n" % JOURNAL_VERSION
_ANY_HEADER = re.compile(rb"p2parena journal ([0-9]{1,9})\n")
_MARK = b"\xf0\x9f\x8e\xb2"
_FRAME = struct.Struct(">4sII")
_LENGTH = struct.Struct(">I")


def frame(records: Sequence[bytes]) -> bytes:
    payload = b"".join(_LENGTH.pack(len(record)) + record for record in records)
    return _FRAME.pack(_MARK, len(payload), zlib.crc32(payload)) + payload


def _payload_at(data: bytes, start: int) -> bytes | None:
    if start + _FRAME.size > len(data):
        return None
    mark, size, checksum = _FRAME.unpack_from(data, start)
    payload = data[start + _FRAME.size : start + _FRAME.size + size]
    return payload if mark == _MARK and 0 < size == len(payload) and zlib.crc32(payload) == checksum else None


def parse(data: bytes, path: Path) -> tuple[list[bytes], int]:
    """The records, and where they end. A torn last frame was never synced, so nothing in it was sent."""
    if not data.startswith(_HEADER):
        if _HEADER.startswith(data):
            return [], 0
        other = _ANY_HEADER.match(data)
        what = (
            f"of version {int(other[1])}, and this p2parena reads {JOURNAL_VERSION}"
            if other
            else "no journal"
        )
        raise StorageError(f"{path} is {what}.", "bad-journal")
    records, end = [], len(_HEADER)
    while (payload := _payload_at(data, end)) is not None:
        end += _FRAME.size + len(payload)
        start = 0
        while start < len(payload):
            stop = start + _LENGTH.size + int.from_bytes(payload[start : start + _LENGTH.size], "big")
            records.append(payload[start + _LENGTH.size : stop])
            start = stop
    if any(_payload_at(data, mark.start()) for mark in re.compile(_MARK).finditer(data, end)):
        raise StorageError(
            f"{path} is damaged at byte {end}. This seat cannot go on: it might sign something twice.",
            "bad-journal",
        )
    return records, end


def read_records(path: Path) -> list[bytes]:
    with storage_errors("read", path):
        return parse(path.read_bytes(), path)[0]


class Journal:
    """Whoever opens it must hold the lock on its folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with storage_errors("open", path):
            self._file = open_private(path, "r+b", os.O_RDWR | os.O_CREAT)
            try:
                self.earlier, end = parse(self._file.read(), path)
                self._file.truncate(end)
                self._file.seek(end)
                if end == 0:
                    self._write(_HEADER)
                    sync_folder(path.parent)
            except BaseException:
                self._file.close()
                raise

    def append(self, records: Sequence[bytes]) -> None:
        try:
            self._write(frame(records))
        except OSError as error:
            raise StorageError(
                f"Cannot write the journal {self.path}: {error.strerror}. Nothing is lost. "
                "Make room, and return to the game with `p2parena resume`."
            ) from error

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes) -> None:
        while data:
            data = data[self._file.write(data) :]
        os.fsync(self._file.fileno())
