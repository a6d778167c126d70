"""The transcript file: a header line, then records that each follow their length."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from p2parena.errors import ProtocolError, TranscriptError
from p2parena.wire.limits import MAX_RECORD_BYTES, MAX_TRANSCRIPT_BYTES

TRANSCRIPT_VERSION = 1
MAGIC = b"p2parena transcript "
_HEADER = re.compile(MAGIC + rb"([1-9][0-9]{0,8})\n")
_LENGTH_BYTES = 4


def write_transcript(records: Iterable[bytes]) -> bytes:
    framed = (len(record).to_bytes(_LENGTH_BYTES, "big") + record for record in records)
    return b"".join([MAGIC, b"%d\n" % TRANSCRIPT_VERSION, *framed])


def read_transcript(file: BinaryIO) -> Iterator[bytes]:
    """Raises `TranscriptError` for what is no transcript of ours, and `ProtocolError` for a cut one."""
    line = file.readline(40)
    header = _HEADER.fullmatch(line)
    if header is None:
        raise TranscriptError("It is not a p2parena transcript." if line else "The file is empty.")
    if int(header[1]) != TRANSCRIPT_VERSION:
        raise TranscriptError(
            f"It is a transcript of version {int(header[1])}, and this p2parena reads version "
            f"{TRANSCRIPT_VERSION}."
        )
    total = 0
    while prefix := file.read(_LENGTH_BYTES):
        size = int.from_bytes(prefix, "big")
        total += _LENGTH_BYTES + size
        if len(prefix) == _LENGTH_BYTES and size > MAX_RECORD_BYTES:
            raise TranscriptError(f"A record claims {size} bytes, over the limit of {MAX_RECORD_BYTES}.")
        if total > MAX_TRANSCRIPT_BYTES:
            raise TranscriptError(f"It is longer than the limit of {MAX_TRANSCRIPT_BYTES} bytes.")
        record = file.read(size)
        if len(prefix) < _LENGTH_BYTES or len(record) < size:
            raise ProtocolError("the file is cut off in the middle of a record", "cut")
        yield record
