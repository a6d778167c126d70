"""Reads an export from anyone, and checks the type of all that a verifier uses of it."""

import json
from typing import Any

from p2parena.engine import Record
from p2parena.errors import TranscriptError
from p2parena.log.exports.writing import EXPORT_VERSION
from p2parena.log.reader import Source, open_source, path_or_bytes
from p2parena.wire.codec import flatten, pack
from p2parena.wire.shapes import COUNTER, Shape, integer, optional

MAX_EXPORT_BYTES = 256 * 1024 * 1024


def _list_of(item: Shape) -> Shape:
    return lambda value: type(value) is list and all(map(item, value))


def _record(**fields: Shape) -> Shape:
    def check(value: Any) -> bool:
        return type(value) is dict and all(key in value and fits(value[key]) for key, fits in fields.items())

    return check


def _is_text(value: Any) -> bool:
    return type(value) is str


def _is_data(value: Any) -> bool:
    """Packing refuses decimals, numbers over 64 bits, and text that is no Unicode."""
    try:
        pack(flatten(value))
    except (TypeError, ValueError, OverflowError, RecursionError):
        return False
    return True


_NUMBERS = _list_of(COUNTER)
_PARTS = _list_of(_record(seat=COUNTER, handles=_NUMBERS))
_KINDS = {
    "chance": _record(bounds=_list_of(integer(1, 2**64))),
    "shuffle": _record(parts=_PARTS),
    "ask": _record(seats=_NUMBERS),
    "show": _record(parts=_PARTS),
    "mix": _record(handles=_NUMBERS),
    "deal": _record(pairs=_list_of(lambda pair: _NUMBERS(pair) and len(pair) == 2)),
    "flip": _record(handles=_NUMBERS),
    "end": _record(),
}
_ANY_REQUEST = _record(kind=_is_text, faces=_list_of(_is_data), eliminated=_NUMBERS)


def _is_request(value: Any) -> bool:
    return _ANY_REQUEST(value) and value["kind"] in _KINDS and _KINDS[value["kind"]](value)


def _is_record(value: Any) -> bool:
    return type(value) is dict and _is_data(value)


_KEYS = {
    "steps": _list_of(_record(head=_is_text, events=_list_of(_is_record), requests=_list_of(_is_request))),
    "result": optional(_record(winners=_NUMBERS, details=_is_record)),
    "ruleset": _is_record,
    "verdict": _record(),
    "story": _list_of(_record()),
}


def read_export(source: Source | Record) -> Record:
    """Raises `TranscriptError`, whose code is `unreadable`."""
    export = source if isinstance(source, dict) else _read_json(source)
    if type(export) is not dict or "story" not in export:
        raise TranscriptError("The export is not one that `p2parena replay --json` writes.")
    if "export_version" not in export:
        raise TranscriptError("An earlier p2parena wrote the export, with no steps. Export the game again.")
    if not integer(EXPORT_VERSION, EXPORT_VERSION)(export["export_version"]):
        raise TranscriptError(f"The export is not of version {EXPORT_VERSION}, which this p2parena reads.")
    for key, is_right in _KEYS.items():
        if key not in export or not is_right(export[key]):
            raise TranscriptError(f"The export's `{key}` is missing, or holds a value of the wrong type.")
    return export


def _with_each_key_once(pairs: list[tuple[str, Any]]) -> Record:
    """Readers of JSON differ on which of two values counts, so one could show what was never checked."""
    record = dict(pairs)
    if len(record) < len(pairs):
        raise TranscriptError("The export has a key twice in one object.")
    return record


def _read_json(source: Source) -> Any:
    try:
        with open_source(path_or_bytes(source)) as file:
            raw = file.read(MAX_EXPORT_BYTES + 1)
        if len(raw) > MAX_EXPORT_BYTES:
            raise TranscriptError(f"The export is longer than the limit of {MAX_EXPORT_BYTES} bytes.")
        return json.loads(raw, object_pairs_hook=_with_each_key_once)
    except OSError as error:
        raise TranscriptError(f"The export cannot be read: {error.strerror or error}.") from error
    except (ValueError, RecursionError) as error:
        raise TranscriptError("The export is not JSON, or is cut off.") from error
