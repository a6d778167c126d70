"""Reads a club's members, as people type them or save them from a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from p2parena.engine.text import plain_text
from p2parena.errors import InputError
from p2parena.loading import StrPath, read_text

MAX_MEMBER_NAME_CHARACTERS = 100

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_UNSEEN = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# The same mark between all groups, so that a name such as Abba is not taken for the first of them.
_FINGERPRINT = re.compile(
    r"(?<![^\W_])(?:{0}(?:-{0}){{3,}}|{0}(?::{0}){{3,}}|{0}(?: {0}){{3,}}|(?:{0}){{4}})(?![^\W_]|-\w)".format(
        "[0-9a-f]{4}"
    ),
    re.IGNORECASE,
)
_MISTYPED = re.compile(r"(?=[\w-]*\d)(?:(?:\w{3,5}-){3}\w|\w{4}-\w{4}-|[0-9a-fA-FOol]{14})", re.ASCII)
_MARKS = ' \t,;:|=-/&+*_`"<>•'
_LIST_NUMBER = re.compile(r"^\d{1,4}[.)]\s+")
_BETWEEN_KEYS = re.compile(r"\([^()]*\)|\b(?:and|or)\b|[\W_]")

_KEY_HEADING = re.compile(r"finger ?prints?|\bkeys?(?![a-z])", re.IGNORECASE)
_NAME_HEADINGS = (
    r"((full|display|player|member)('?s)?[ _]?)?names?",
    r"(first|given|last|family|sur)[ _]?names?",
    r"players?|members?|nick(name)?|who",
)
"""The first of these that fits any column picks the columns of the name."""


class Member(NamedTuple):
    """One person, however many keys they play under."""

    name: str
    fingerprints: tuple[str, ...]


class _Row(NamedTuple):
    where: str
    name: str
    fingerprints: list[str]


class _Columns(NamedTuple):
    delimiter: str
    names: list[int]
    keys: list[int]
    width: int


def members_by_key(
    source: StrPath | Mapping[str, str | Iterable[str]], note: Callable[[str], None]
) -> dict[str, Member]:
    """Raises `InputError`. `note` is told of each line that might have been meant otherwise."""
    if isinstance(source, Mapping):
        keys = {name: each if isinstance(each, str) else ", ".join(each) for name, each in source.items()}
        return _gathered((_row(f"the entry {name!r}", name, text) for name, text in keys.items()), note)
    text = _UNSEEN.sub("", unicodedata.normalize("NFC", read_text(source))).translate(_DASHES)
    try:
        return _gathered(_rows(re.sub(r"[^\S\n\t]", " ", text).split("\n"), note), note)
    except (InputError, csv.Error) as error:
        raise InputError(plain_text(f"{source}: {error}"), "bad-members") from error


def _gathered(rows: Iterable[_Row], note: Callable[[str], None]) -> dict[str, Member]:
    """Rows with one name are one member. That gets a note, in case they are two people."""
    firsts: dict[str, _Row] = {}
    owners: dict[str, str] = {}
    for row in rows:
        first = firsts.setdefault(row.name.casefold(), row)
        name = first.name
        if first is not row:
            note(f"{name} is among the members twice, at {first.where} and {row.where}, and counts as one.")
        for key in row.fingerprints:
            if owners.setdefault(key, name) != name:
                raise _refusal(row.where, f"gives {key} to {name}, and it is {owners[key]}'s already")
    if not owners:
        raise InputError("It lists no member. Write a name and a fingerprint on each line.", "bad-members")
    keys: dict[str, list[str]] = {}
    for key, name in owners.items():
        keys.setdefault(name, []).append(key)
    members = {name: Member(name, tuple(own)) for name, own in keys.items()}
    return {key: members[name] for key, name in owners.items()}


def _rows(lines: list[str], note: Callable[[str], None]) -> Iterator[_Row]:
    first_key = next((at for at, line in enumerate(lines) if _FINGERPRINT.search(_uncommented(line))), 0)
    for at, line in enumerate(lines[:first_key]):
        if columns := _heading(line):
            return _sheet_rows(lines, at + 1, columns)
    return _typed_rows(lines, first_key, note)


def _uncommented(line: str) -> str:
    """Empty for a comment, and for a line of nothing but marks."""
    is_comment = line.lstrip(' \t"').startswith(("#", "//"))
    return "" if is_comment or not any(map(str.isalnum, line)) else line


def _heading(line: str) -> _Columns | None:
    for delimiter in "\t;,|":
        cells = [cell.strip(_MARKS) for cell in next(csv.reader([line], delimiter=delimiter), [])]
        keys = [at for at, cell in enumerate(cells) if _KEY_HEADING.search(cell)]
        for heading in _NAME_HEADINGS:
            names = [at for at, cell in enumerate(cells) if re.fullmatch(heading, cell, re.IGNORECASE)]
            if names and keys and not line.startswith("# "):
                return _Columns(delimiter, names, keys, len(cells))
    return None


def _sheet_rows(lines: list[str], start: int, columns: _Columns) -> Iterator[_Row]:
    reader = csv.reader(
        (f"{line}\n" for line in lines[start:]), delimiter=columns.delimiter, skipinitialspace=True
    )
    for row in reader:
        where, line = f"line {start + reader.line_num}", columns.delimiter.join(row).replace("\n", " ")
        if not _uncommented(line) or _heading(line) == columns:
            continue
        cells = dict(enumerate(row))
        name = " ".join(cells.pop(at, "") for at in columns.names)
        # Someone who types "Ada, one, two" under "Name, Fingerprint" means both.
        beyond = range(columns.width, len(row)) if columns.keys[-1] == columns.width - 1 else ()
        keys = ", ".join(cells.pop(at, "") for at in (*columns.keys, *beyond))
        if stray := _FINGERPRINT.search(", ".join([name, *cells.values()])):
            raise _refusal(where, f"has {stray[0]} in a column that is not headed Fingerprint")
        yield _row(where, name, keys)


def _typed_rows(lines: list[str], first_key: int, note: Callable[[str], None]) -> Iterator[_Row]:
    for at, line in enumerate(map(_uncommented, lines)):
        where, found = f"line {at + 1}", list(_FINGERPRINT.finditer(line))
        if line.lstrip().startswith(("{", "<?")):
            raise InputError("JSON and XML are not read. Write a name and a fingerprint on each line.")
        if at < first_key and line and not _MISTYPED.search(line):
            note(plain_text(f"Line {at + 1} of the members, {line.strip()[:60]!r}, was read as a heading."))
        elif found and _name(line[: found[0].start()]):
            yield _row(where, line[: found[0].start()], line[found[0].start() :].partition("#")[0])
        elif found:
            yield _row(where, line[found[-1].end() :].partition("#")[0], line[: found[-1].end()])
        elif line:
            yield _row(where, line, "")


def _name(text: str) -> str:
    name = _LIST_NUMBER.sub("", text.lstrip(_MARKS)).lstrip(_MARKS + ")]").rstrip(_MARKS + "([")
    return plain_text(" ".join(name.split()))


def _row(where: str, name: str, keys: str) -> _Row:
    if "~~" in name + keys:
        raise _refusal(where, "is struck out. Delete it, or put # before it")
    pieces = _FINGERPRINT.split(keys)
    fingerprints = [re.sub("[^0-9a-f]", "", each.lower()) for each in _FINGERPRINT.findall(keys)]
    name = _name(name)
    lengths = set(map(len, fingerprints))
    if lengths != {16} or _MISTYPED.search(" ".join([name, *pieces])):
        raise _refusal(where, "has a fingerprint missing or mistyped. One looks like 1a2b-3c4d-5e6f-7a8b")
    if any(_BETWEEN_KEYS.sub("", piece) for piece in pieces[1:-1]):
        raise _refusal(where, "has words between its fingerprints. Give each member a line of their own")
    if not name:
        raise _refusal(where, "has no name. For a member's second key, write their name again")
    if len(name) > MAX_MEMBER_NAME_CHARACTERS:
        raise _refusal(where, f"has a name of over {MAX_MEMBER_NAME_CHARACTERS} characters")
    return _Row(where, name, [bytes.fromhex(each).hex("-", 2) for each in fingerprints])


def _refusal(where: str, fault: str) -> InputError:
    return InputError(plain_text(f"{where} {fault}."), "bad-members")
