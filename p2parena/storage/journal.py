"""The write-ahead journal: a header line and a mark, then one checksummed frame for each synced batch."""

import errno
import os
import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from p2parena.errors import StorageError
from p2parena.storage.files import open_private, storage_errors, sync_folder, write_synced, write_whole

JOURNAL_VERSION = 1
_HEADER = b"p2parena journal %d\n" % JOURNAL_VERSION
_ANY_HEADER = re.compile(rb"p2parena journal ([0-9]{1,9})\n")
# Random for each journal, so that nothing that a peer sends can pass for a frame.
_MARK_BYTES = 8
_FRAME = struct.Struct(f">{_MARK_BYTES}sII")
_LENGTH = struct.Struct(">I")


def _frame(mark: bytes, records: Sequence[bytes]) -> bytes:
    payload = b"".join(_LENGTH.pack(len(record)) + record for record in records)
    return _FRAME.pack(mark, len(payload), zlib.crc32(payload)) + payload


def _payload_at(data: bytes, start: int, mark: bytes) -> bytes | None:
    if start + _FRAME.size > len(data):
        return None
    found, size, checksum = _FRAME.unpack_from(data, start)
    payload = data[start + _FRAME.size : start + _FRAME.size + size]
    return payload if found == mark and 0 < size == len(payload) and zlib.crc32(payload) == checksum else None


def _has_frame_from(data: bytes, start: int, mark: bytes) -> bool:
    """Whether a good frame lies anywhere from `start` on."""
    marks = re.compile(re.escape(mark)).finditer(data, start)
    return any(_payload_at(data, found.start(), mark) for found in marks)


def _records_in(payload: bytes) -> Iterator[bytes]:
    at = 0
    while at < len(payload):
        start = at + _LENGTH.size
        at = start + int.from_bytes(payload[at:start], "big")
        yield payload[start:at]


def _parse(data: bytes, path: Path) -> tuple[list[bytes], bytes, int]:
    """The records, the mark and the end. A torn last frame was never synced, so nothing in it was sent."""
    if not _HEADER.startswith(data[: len(_HEADER)]):
        if other := _ANY_HEADER.match(data):
            versions = f"version {int(other[1])}, and this p2parena reads {JOURNAL_VERSION}"
            raise StorageError(f"{path} is a journal of {versions}.", "version")
        raise StorageError(f"{path} is not a journal.", "bad-journal")
    end = len(_HEADER) + _MARK_BYTES
    if len(data) < end:
        return [], os.urandom(_MARK_BYTES), 0
    records: list[bytes] = []
    mark = data[len(_HEADER) : end]
    while (payload := _payload_at(data, end, mark)) is not None:
        end += _FRAME.size + len(payload)
        records += _records_in(payload)
    # With no record read, the damage may be to the header's own copy of the mark.
    marks = [mark] if records else [mark, data[end : end + _MARK_BYTES]]
    if any(_has_frame_from(data, end, each) for each in marks):
        raise StorageError(
            f"{path} is damaged at byte {end}. This seat cannot go on: it might sign something twice.",
            "bad-journal",
        )
    return records, mark, end


def read_records(path: Path) -> list[bytes]:
    with storage_errors("read", path):
        return _parse(path.read_bytes(), path)[0]


def begin_journal(path: Path, first: bytes) -> None:
    """A journal appears with its first record in it, or not at all. Raises `StorageError`."""
    mark = os.urandom(_MARK_BYTES)
    write_whole(path, _HEADER + mark + _frame(mark, [first]))


class Journal:
    """One seat's journal file, open for appending. `earlier` has the records that it held when opened.

    It stores records as bytes. `peer.records` says what they mean. Whoever opens it must hold the lock on
    its folder.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        with storage_errors("open", path):
            self._file = open_private(path, "r+b", os.O_RDWR | os.O_CREAT)
            try:
                self.earlier, self._mark, end = _parse(self._file.read(), path)
                self._file.seek(end)
                # A torn tail is cut off only by a write, so a journal that proves useless is left as it was.
                self._torn = True
                if end == 0:
                    self._write(_HEADER + self._mark)
                    sync_folder(path.parent)
            except BaseException:
                self._file.close()
                raise

    def append(self, records: Sequence[bytes]) -> None:
        try:
            self._write(_frame(self._mark, records))
        except OSError as error:
            remedy = "Make room" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Put that right"
            raise StorageError(
                f"Cannot write the journal {self.path}: {error.strerror}. Nothing is lost. "
                f"{remedy}, and return to the game with `p2parena resume`."
            ) from error

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes) -> None:
        if self._torn:
            self._file.truncate()
            self._torn = False
        write_synced(self._file, data)
