"""Reads the files that people write: rulesets and deck lists."""

import json
import os
import re
import tomllib
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import Any, TypeAlias

from charset_normalizer import from_bytes

from p2parena.engine import Game, Record
from p2parena.engine.lists.notes import collected_notes
from p2parena.errors import InputError, ProtocolError
from p2parena.registry import find_game
from p2parena.wire import limits, shapes
from p2parena.wire.codec import flatten, pack, unpack

StrPath: TypeAlias = str | os.PathLike[str]

MAX_FILE_BYTES = 256 * 1024
# The time and memory that tomllib takes grow with the square of a dotted key's length.
MAX_DOTS_IN_A_LINE = 64
# Step 0 has room for this beside a full table's decks.
MAX_RULESET_BYTES = limits.MAX_CHARTER_BYTES // 2

_TOML_SLIPS = {
    "[\u201c\u201d\u2018\u2019]": 'Write straight quotes ("), not curly ones.',
    "[\u00a0\u202f\u3000]": "That line has a no-break or wide space. Retype its spaces.",
    r"=\s*(?!true|false)(?i:true|false|yes|no|on|off)\b": "Write true or false, in small letters.",
    r"^\s*[\w.-]+\s*:": 'Write "key = value", not "key: value".',
    "^```": "Remove the lines of backticks.",
}


def user_path(path: StrPath) -> Path:
    """As in a shell, a `~name` that is nobody's home stays as it is. `Path.expanduser` would raise."""
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111


def read_text(path: StrPath) -> str:
    """The text of a file as any common editor or spreadsheet saves it."""
    try:
        with user_path(path).open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_FILE_BYTES} bytes.")
    # A list is too short for the library's statistics, which misread "• Fire 7*". With a sample of one
    # byte they decide nothing, and it takes the Unicode encoding that fits, or else Windows-1252.
    encodings = [json.detect_encoding(raw).removesuffix("-sig"), "cp1252"]
    found = from_bytes(
        raw, steps=1, chunk_size=1, threshold=inf, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    text = str(found)
    if found is None or "\0" in text or text.startswith(("{\\rtf", "%PDF-")):
        raise InputError(f"{path} is not a plain text file. Save it as text or CSV, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def load_ruleset(game: str | Game, source: StrPath | Record | None = None) -> Record:
    """A whole ruleset, from a built-in one's name, a TOML file or its values. Raises `InputError`."""
    game = find_game(game)
    if isinstance(source, dict):
        return _fit_for_a_table(game, game.check_ruleset(source))
    if source is None or (isinstance(source, str) and source in game.rulesets):
        return _fit_for_a_table(game, game.ruleset(source or "standard"))
    return _read_ruleset(game, source)


def _read_ruleset(game: Game, source: StrPath) -> Record:
    if not Path(source).suffix and not os.path.lexists(source):
        built_in = ", ".join(game.rulesets)
        raise InputError(f"{source} is neither a file nor a built-in ruleset ({built_in}).", "bad-ruleset")
    text = read_text(source)
    try:
        return _fit_for_a_table(game, _check_in_any_case(game, _parse_toml(text)))
    except RecursionError:
        raise InputError(f"{source} is nested too deeply.", "bad-ruleset") from None
    except ValueError as error:
        raise InputError(f"{source} is not valid TOML: {_explained(error, text)}", "bad-ruleset") from error
    except InputError as error:
        raise InputError(f"{source}: {error}", error.code) from error


def _parse_toml(text: str) -> Record:
    for number, line in enumerate(text.split("\n"), 1):
        if len(re.findall(r"\.+", line)) > MAX_DOTS_IN_A_LINE:
            raise InputError(f"line {number} is over the limit of {MAX_DOTS_IN_A_LINE} dots.", "bad-ruleset")
    return tomllib.loads(text)


def _explained(error: ValueError, text: str) -> str:
    if not isinstance(error, tomllib.TOMLDecodeError):
        return "a number is too long."
    place = re.search(r"at line ([0-9]+), column [0-9]+\)$", str(error))
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    hints = [hint for slip, hint in _TOML_SLIPS.items() if re.search(slip, line)]
    return " ".join([f"{error}.", *hints[:1]])


def _check_in_any_case(game: Game, values: Record) -> Record:
    try:
        return game.check_ruleset(values)
    except InputError:
        if _lower_keys(values) == values or _lower_keys(game.ruleset()) != game.ruleset():
            raise
    return game.check_ruleset(_lower_keys(values))


def _lower_keys(value: Any) -> Any:
    """Keys that differ only in case are left as they are, for the game to refuse."""
    if isinstance(value, list):
        return list(map(_lower_keys, value))
    if not isinstance(value, dict):
        return value
    clash = len({key.lower() for key in value}) < len(value)
    return {key if clash else key.lower(): _lower_keys(item) for key, item in value.items()}


def _fit_for_a_table(game: Game, ruleset: Record) -> Record:
    game.check_new_ruleset(ruleset)
    _check_sendable(ruleset, MAX_RULESET_BYTES, "bad-ruleset")
    return ruleset


def _check_sendable(value: Any, most: int, code: str) -> None:
    """A game's own check may allow more than the protocol does, which would only show in the lobby."""
    try:
        raw = pack(flatten(value))
        unpack(raw, shapes.data, "it")
    except (TypeError, ValueError, OverflowError, ProtocolError) as error:
        cause = "it has a decimal, a date or a huge number, or is too long or too deeply nested"
        raise InputError(f"It cannot be sent to a table: {cause}.", code) from error
    if len(raw) > most:
        raise InputError(f"It cannot be sent to a table: it takes {len(raw)} bytes, of {most} at most.", code)


def load_deck(
    game: str | Game, path: StrPath, ruleset: Record, *, note: Callable[[str], None] | None = None
) -> Any:
    """The deck that a list describes, as data. Raises `InputError`.

    `note` is told of each thing that was passed over and might have been meant to count, such as a heading.
    """
    game, text = find_game(game), read_text(path)
    try:
        with collected_notes() as notes:
            deck = sendable_deck(game, game.read_deck(text, ruleset))
    except InputError as error:
        if _is_ruleset(text, ruleset):
            raise InputError(
                f"{path} is a ruleset, not a deck list. End its name with .toml.", error.code
            ) from error
        raise InputError(f"{path}: {error}", error.code) from error
    if note is not None:
        for each in notes:
            note(each)
    return deck


def _is_ruleset(text: str, like: Record) -> bool:
    try:
        values = _parse_toml(text)
    except (InputError, ValueError, RecursionError):
        return False
    return any(values.values()) and values.keys() <= like.keys()


def sendable_deck(game: Game, deck: Any) -> Any:
    _check_sendable(deck, limits.MAX_DECK_BYTES if game.public_decks else limits.MAX_BODY_BYTES, "bad-deck")
    return deck
