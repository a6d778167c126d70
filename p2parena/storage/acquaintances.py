"""The names that a player has sat down with, and the keys that came with each."""

import unicodedata
from contextlib import suppress
from pathlib import Path

from p2parena.errors import StorageError
from p2parena.log.charter import Charter
from p2parena.storage.endings import read_record, write_record
from p2parena.storage.home import Home
from p2parena.wire.codec import digest
from p2parena.wire.keys import fingerprint

MAX_KEYS_OF_A_NAME = 16
"""The oldest is forgotten for a further one."""


def _path(home: Home, name: str) -> Path:
    """A file for each name, so that two games in one home folder do not undo each other's notes."""
    spelling = unicodedata.normalize("NFKC", name).casefold()
    return home.acquaintances / f"{digest('acquaintance', spelling)[:8].hex()}.json"


def known_keys(home: Home, name: str) -> list[str]:
    """The fingerprints that have played under this name, the latest last."""
    match read_record(_path(home, name)):
        case {"fingerprints": list(keys)}:
            return [key for key in keys if isinstance(key, str)]
    return []


def remember_players(home: Home, charter: Charter, own_seat: int) -> None:
    """A note that cannot be written is no reason to stop a game."""
    for seat in set(charter.people) - {own_seat}:
        place = charter.places[seat]
        key, known = fingerprint(place.key), known_keys(home, place.name)
        if key not in known:
            record = {"name": place.name, "fingerprints": [*known, key][-MAX_KEYS_OF_A_NAME:]}
            with suppress(StorageError):
                write_record(home, _path(home, place.name), record)
