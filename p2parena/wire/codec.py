"""Msgpack with one valid encoding for each value, and hashes over it."""

import hashlib
from typing import Any

import msgpack

from p2parena.errors import ProtocolError
from p2parena.wire.limits import MAX_ARRAY_LENGTH, MAX_VALUES
from p2parena.wire.shapes import LIST_TAG, RECORD_TAG, Shape

# Most messages are shorter than this, and cannot claim enough memory to be worth a second pass.
_UNCOUNTED_BYTES = 1024
_ARRAY_HEADS = frozenset(bytes([head]) for head in (*range(0x90, 0xA0), 0xDC, 0xDD))


def pack(value: Any) -> bytes:
    # The default buffer is far larger than most messages, and allocating it costs more than packing.
    packed: bytes = msgpack.Packer(buf_size=512).pack(value)  # type: ignore[call-arg, unused-ignore]
    return packed


def unpack(raw: bytes, shape: Shape, what: str) -> Any:
    """Raises `ProtocolError`, naming `what`, unless `raw` is the one encoding of a value of this shape."""
    try:
        if len(raw) > _UNCOUNTED_BYTES:
            _count_values(raw)
        value = msgpack.unpackb(
            raw, use_list=False, max_array_len=min(MAX_ARRAY_LENGTH, len(raw)), max_map_len=0, max_ext_len=0
        )
    except (ValueError, OverflowError, msgpack.UnpackException) as error:
        raise ProtocolError(f"{what} is malformed", "malformed") from error
    if not shape(value):
        raise ProtocolError(f"{what} has a field of the wrong type or size", "malformed")
    if pack(value) != raw:
        raise ProtocolError(f"{what} is not in its canonical encoding", "malformed")
    return value


def _count_values(raw: bytes) -> None:
    """Values can take many times the memory of their encoding, so count them before building any."""
    reader = msgpack.Unpacker(max_buffer_size=len(raw))
    reader.feed(raw)
    claimed, read = 1, 0
    while read < claimed:
        read += 1
        at = reader.tell()
        if raw[at : at + 1] not in _ARRAY_HEADS:
            reader.skip()
            continue
        claimed += reader.read_array_header()
        if claimed > MAX_VALUES:
            raise ValueError("too many values")


def digest(label: str, *fields: Any) -> bytes:
    return hashlib.sha256(pack((f"p2parena/{label}", *fields))).digest()


def flatten(value: Any) -> Any:
    """A game's data without maps: a list or record becomes an array that starts with a tag."""
    if value is None or type(value) in (bool, int, str):
        return value
    if isinstance(value, list | tuple):
        return (LIST_TAG, *map(flatten, value))
    if isinstance(value, dict) and all(type(key) is str for key in value):
        return (RECORD_TAG, *(part for key in sorted(value) for part in (key, flatten(value[key]))))
    raise TypeError(f"a game's data cannot hold this {type(value).__name__}")


def unflatten(value: Any) -> Any:
    """The inverse of `flatten`, for a value that has passed `shapes.data`."""
    if type(value) is not tuple:
        return value
    if value[0] == LIST_TAG:
        return [unflatten(item) for item in value[1:]]
    return {key: unflatten(item) for key, item in zip(value[1::2], value[2::2], strict=True)}


def as_sent(value: Any) -> Any:
    """A copy of a game's data as another peer would read it: with lists for tuples, and keys in order."""
    return unflatten(flatten(value))
