"""Reads the files that people write: rulesets and deck lists."""

import codecs
import os
import tomllib
from pathlib import Path
from typing import Any, TypeAlias

from p2parena.engine import Game, Record
from p2parena.errors import InputError
from p2parena.games import find_game

StrPath: TypeAlias = str | os.PathLike[str]

MAX_FILE_BYTES = 256 * 1024


def read_text(path: StrPath) -> str:
    """The text of a file as any common editor or spreadsheet saves it."""
    try:
        with Path(path).expanduser().open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_FILE_BYTES} bytes.")
    for encoding in _likely_encodings(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{path} is not a text file. Save it as plain text or CSV, in UTF-8.")


def _likely_encodings(raw: bytes) -> tuple[str, ...]:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in raw[:2]:
        return ("utf-16-be" if raw[0] == 0 else "utf-16-le",)
    return ("utf-8-sig", "cp1252")


def load_ruleset(game: str | Game, source: StrPath | None = None) -> Record:
    """A whole ruleset, from a built-in one's name or a TOML file. Raises `InputError`."""
    game = find_game(game)
    if source is None or (isinstance(source, str) and source in game.rulesets):
        return game.ruleset(source or "standard")
    if not Path(source).suffix and not os.path.lexists(source):
        built_in = ", ".join(game.rulesets)
        raise InputError(f"{source} is neither a file nor a built-in ruleset ({built_in}).", "bad-ruleset")
    text = read_text(source)
    try:
        return game.check_ruleset(tomllib.loads(text))
    except RecursionError:
        raise InputError(f"{source} is nested too deeply.", "bad-ruleset") from None
    except ValueError as error:
        raise InputError(f"{source} is not valid TOML: {error}.", "bad-ruleset") from error
    except InputError as error:
        raise InputError(f"{source}: {error}", error.code) from error


def load_deck(game: str | Game, path: StrPath, ruleset: Record) -> Any:
    """The deck that a list describes, as data. Raises `InputError`."""
    text = read_text(path)
    try:
        return find_game(game).read_deck(text, ruleset)
    except InputError as error:
        raise InputError(f"{path}: {error}", error.code) from error
