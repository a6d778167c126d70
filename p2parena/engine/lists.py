"""Reads card lists as people type them or save them from a spreadsheet.

A line is a card with an optional count (`2 Name`, `2x Name`, `Name x2`), a field (`Mage: Name`), a title
(`Title: ...`), a heading (`Words:`, `[Words]`, `== Words ==`) or a comment (after `#` or `//`). Unmarked
words pass as a title or heading only where they cannot be a misspelt card.
"""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeAlias

from p2parena.engine.schema import Problems, Text, nearest, quote

MAX_CHARACTERS = 65_536
MAX_LINES = 1000
MAX_LINE_LENGTH = 300
MAX_COUNT = 99

Names: TypeAlias = Mapping[str, Iterable[str]]
"""Each thing's id, with the names that people may call it by."""

_TITLE_LABELS = frozenset({"title", "deck", "deck name", "list", "book", "spellbook", "name", "author"})
_TITLE_WORDS = frozenset({"deck", "decklist", "list", "book", "spellbook"})
_NAME_COLUMNS = ("card name", "spell name", "name", "card", "cards", "spell", "spells")
_INDEX_COLUMNS = ("number", "no", "n", "#")
"""These head counts in some sheets, and row numbers in others."""
_COUNT_COLUMNS = ("count", "qty", "quantity", "copies", "amount", "x", *_INDEX_COLUMNS)
_SIDE_HEADINGS = frozenset({"sideboard", "side board", "side deck", "maybeboard", "maybe"})

# Letters that Unicode does not split into a base and an accent, and marks that people leave out.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i", "'": "", "\u2019": ""}
)
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LINE_END = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")
_NUMBER = r"(?P<count>-?[0-9]+(?:\.[0-9]+)?)"
_COUNT_CELL = re.compile(rf"[x\u00d7]?\s*{_NUMBER}\s*[x\u00d7]?", re.IGNORECASE)
_COUNTED = (
    re.compile(rf"{_NUMBER}\s*[x\u00d7]\s+(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"{_NUMBER}\s+(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?)\s+\(?[x\u00d7]\s*{_NUMBER}\)?", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)\s*\({_NUMBER}\)"),
    re.compile(rf"[x\u00d7]{_NUMBER}\s+(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)\s+{_NUMBER}[x\u00d7]", re.IGNORECASE),
)
# A spreadsheet's error values, such as #N/A and #REF!, are no comments.
_COMMENT = re.compile(r"(?:^|\s)(?:#(?!N/A|[A-Z/0]{3,6}[!?])|//).*")
_BULLET = re.compile(r"^[-*\u2022]\s+")
_MARKED = re.compile(r".*:|\[.*\]|(?:==|--|\*\*).*")
_TALLY = re.compile(r"\([^()]*\)|[\s:-]+[0-9]+$")
_TOTAL = re.compile(r"total(?: cards| spells| points)?[\s:,;]+[0-9][^\t,;]*[\s,;]*", re.IGNORECASE)
_LABEL_END = re.compile(r":|=|\s[-\u2013]\s")


class Entry(NamedTuple):
    line: int
    card: str
    """The card's id."""
    copies: int


class _Header(NamedTuple):
    """A spreadsheet's first row."""

    line: int
    delimiter: str
    cells: list[str]
    name_at: int
    count_at: int | None


@dataclass(frozen=True, slots=True)
class CardList:
    entries: tuple[Entry, ...]
    """In the order given. A card may be on several lines."""
    fields: Mapping[str, str]
    """The id that each field named, by the field's label. Fields that the list lacks are missing."""


class Name(Text):
    """A name in a ruleset. A list would take part of "Imp #2" for a comment, and so name another card."""

    def fits(self, value: Any) -> bool:
        return super().fits(value) and not re.search(r"\s(?:#|//)", value.translate(_HALF_WIDTH))

    def _hint(self, value: Any) -> str:
        return ' (in a deck list, " #" or " //" starts a comment)' if super().fits(value) else ""


def fold(text: str) -> str:
    """What is left of a name without case, accents, punctuation (but for `*`) and extra space."""
    split = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    letters = "".join(c for c in split if not unicodedata.combining(c)).translate(_PLAIN)
    return " ".join(re.findall(r"[^\W\d_]+|\d+|\*", letters))


def read_list(
    text: str,
    cards: Names,
    problems: Problems,
    *,
    fields: Mapping[str, Names] | None = None,
    headings: Collection[str] = (),
) -> CardList:
    """All that could be understood. The rest goes to `problems`, for the caller to add to and then raise.

    `fields` are lines such as `Mage: Name`, by label. `headings` are words that need no marking as one.
    """
    lines = _LINE_END.split(text[: MAX_CHARACTERS + 1].replace("\ufeff", "").translate(_HALF_WIDTH).rstrip())
    if len(text) > MAX_CHARACTERS or len(lines) > MAX_LINES:
        problems.add("", f"it is over the limit of {MAX_LINES} lines and {MAX_CHARACTERS} characters")
        return CardList((), {})
    reader = _Reader(cards, fields or {}, headings, problems)
    return reader.read(lines)


def _is_near(word: str, known: Iterable[str], ratio: float) -> bool:
    return bool(get_close_matches(word, known, 1, ratio))


class _Index:
    """Finds ids by name."""

    def __init__(self, names: Names) -> None:
        self._ids: dict[str, list[str]] = {}
        self._spelling: dict[str, str] = {}
        for thing, spellings in names.items():
            for key, spelling in {fold(spelling): spelling for spelling in spellings}.items():
                if key:
                    self._ids.setdefault(key, []).append(thing)
                    self._spelling[key] = spelling

    def find(self, name: str) -> list[str]:
        return self._ids.get(fold(name), [])

    def is_in(self, text: str) -> bool:
        key = f" {fold(text)} "
        return any(f" {known} " in key for known in self._ids)

    def nearest(self, name: str) -> str:
        key = fold(name)
        containing = [known for known in self._ids if key and key in known]
        return self._spelling.get(nearest(key, containing or self._ids) or "", "")

    def resembles(self, name: str, *, loosely: bool) -> bool:
        """Whether this could be a name with a slip in it, or, `loosely`, with words missing or added."""
        key = fold(name)
        # One slip is a large part of a short name.
        if _is_near(key, self._ids, 0.6 if loosely or len(key) < 5 else 0.8):
            return True
        if not loosely:
            return False
        words = {word for known in self._ids for word in known.split()}
        return self.is_in(name) or all(_is_near(word, words, 0.6) for word in key.split())


class _Reader:
    def __init__(
        self, cards: Names, fields: Mapping[str, Names], headings: Collection[str], problems: Problems
    ) -> None:
        self._cards = _Index(cards)
        self._field_names = {fold(label): (label, _Index(names)) for label, names in fields.items()}
        known = (*headings, *fields, *_NAME_COLUMNS)
        self._headings = {fold(heading) + plural for heading in known for plural in ("", "s")}
        self._problems = problems
        self._entries: list[Entry] = []
        self._fields: dict[str, str] = {}
        self._columns: _Header | None = None
        self._counts: dict[int, str] = {}
        """The count cell of each row that names a card, by line."""
        self._all_counted = True
        self._line = 0
        self._faults: list[tuple[int, str, tuple[_Index, str] | None]] = []
        self._unmarked: list[tuple[int, str]] = []

    def read(self, lines: list[str]) -> CardList:
        for number, line in self._rows(lines):
            self._line = number
            if len(line) > MAX_LINE_LENGTH:
                self._fault(f"it is longer than {MAX_LINE_LENGTH} characters")
            elif not self._header(line):
                self._read_line(self._uncommented(line))
        self._check_counts()
        for number, words in self._unmarked:
            self._line = number
            if not self._is_caption(words, lines):
                cause = f'{quote(words)} is not a card; if it is a title or heading, start it with "#"'
                self._fault(cause, (self._cards, words))
        for number, cause, search in sorted(self._faults, key=lambda fault: fault[0]):
            near = search[0].nearest(search[1]) if search and not self._problems.full else ""
            self._problems.add(f"line {number}", f'{cause} (nearest: "{near}")' if near else cause)
        return CardList(tuple(self._entries), self._fields)

    def _fault(self, cause: str, search: tuple[_Index, str] | None = None) -> None:
        self._faults.append((self._line, cause, search))

    def _rows(self, lines: list[str]) -> Iterator[tuple[int, str]]:
        """Numbered lines. In a sheet, a quoted cell can run over several."""
        at = 0
        while at < len(lines):
            taken = 1
            if self._columns and not _COMMENT.match(lines[at]):
                reader = csv.reader(lines[at:], delimiter=self._columns.delimiter, strict=True)
                with suppress(csv.Error):
                    next(reader)
                    taken = reader.line_num
            yield at + 1, " ".join(lines[at : at + taken])
            at += taken

    def _uncommented(self, line: str) -> str:
        """In a sheet a comment ends with its cell, or a note such as "my #1 pick" would hide the count."""
        if self._columns is None or self._columns.delimiter not in line:
            return _COMMENT.sub("", line)
        is_a_value = re.match("#[0-9]", line) and 0 not in (self._columns.name_at, self._columns.count_at)
        return "" if _COMMENT.match(line.lstrip()) and not is_a_value else line

    def _check_counts(self) -> None:
        if self._columns is None or self._columns.count_at is None:
            return
        counts, heading = list(self._counts.values()), self._columns.cells[self._columns.count_at]
        if heading in _INDEX_COLUMNS and counts[1:] and counts == [str(n + 1) for n in range(len(counts))]:
            self._line = self._columns.line
            self._fault(f'the column {quote(heading)} could be row numbers; head it "Count", or remove it')
        for number, count in self._counts.items():
            self._line = number
            if not count and any(counts):
                self._fault("the row has no count, though others have; give it one, or remove it")

    def _header(self, line: str) -> bool:
        for delimiter in "\t;,":
            cells = ["#" if cell == "#" else fold(cell) for cell in _cells(line, delimiter)]
            name = next((cells.index(word) for word in _NAME_COLUMNS if word in cells), None)
            count = next((cells.index(word) for word in _COUNT_COLUMNS if word in cells), None)
            if name is not None and count is not None:
                self._columns = _Header(self._line, delimiter, cells, name, count)
                return True
            # With no count column, only a row above all the cards is taken for a header.
            if (
                name is not None
                and len(cells) > 1
                and not (self._entries or _COMMENT.match(line) or ":" in line)
            ):
                self._columns = _Header(self._line, delimiter, cells, name, None)
                return True
        return False

    def _read_line(self, line: str) -> None:
        if not fold(line).strip("* ") or re.fullmatch(r'"?sep=."?', line.strip(" "), re.IGNORECASE):
            return
        if _TOTAL.fullmatch(line.lstrip(" \t,;")) and not self._cards.is_in(line):
            return
        delimiter = self._columns.delimiter if self._columns else next((d for d in "\t;," if d in line), "")
        if self._columns and delimiter in line:
            self._read_row(self._columns, [_COMMENT.sub("", cell) for cell in _cells(line, delimiter)])
        elif not self._understand(line.strip()):
            cells = [cell for cell in _cells(line, delimiter or ",") if cell]
            if len(cells) > 1:
                self._read_cells(cells, line.strip())
            elif not self._understand(cells[0]):
                self._unknown(cells[0])

    def _read_row(self, header: _Header, cells: list[str]) -> None:
        name_at, count_at = header.name_at, header.count_at
        name, count = (cells[at] if at is not None and at < len(cells) else "" for at in (name_at, count_at))
        filled = [cell for cell in cells if cell]
        if self._cards.find(name):
            self._counts[self._line] = count
        elif not filled or (len(filled) == 2 and self._labelled(*filled)) or self._field_in(filled):
            return
        beside = [cell for at, cell in enumerate(cells) if at != name_at and self._is_stray(header, at, cell)]
        if beside:
            self._fault(f"{quote(beside[0])} is outside the column of names; give one card a row")
        elif name and count:
            self._add(name, count)
        elif not name and (len(filled) > 1 or _COUNT_CELL.fullmatch(count)):
            self._fault("the row has no card name")
        elif count_at is None and any(_COUNT_CELL.fullmatch(cell) for cell in filled):
            self._fault('the row has a number, but no column is headed "Count"')
        elif not self._understand(name or filled[0]):
            self._unknown(name or filled[0])

    def _is_stray(self, header: _Header, at: int, cell: str) -> bool:
        """Whether a cell belongs to a second list, beside the first."""
        heading = header.cells[at] if at < len(header.cells) else ""
        return heading in ("", header.cells[header.name_at]) and bool(self._cards.find(_split(cell)[0]))

    def _field_in(self, cells: list[str]) -> bool:
        """Take in a row that has a field's label and its value in any two cells."""
        labels = {fold(cell) for cell in cells} & self._field_names.keys()
        pairs = [(label, cell) for label in labels for cell in cells if self._is_field(label, cell)]
        return len(pairs) == 1 and self._labelled(*pairs[0])

    def _is_field(self, label: str, value: str) -> bool:
        return fold(label) in self._field_names and bool(self._field_names[fold(label)][1].find(value))

    def _read_cells(self, cells: list[str], line: str) -> None:
        """A row of a sheet that has no header, or a typed line with a comma in it."""
        names = [cell for cell in cells if not _COUNT_CELL.fullmatch(cell)]
        if len(cells) == 2 and self._labelled(*cells):
            return
        if len(cells) == 2 and len(names) == 1:
            self._add(names[0], cells[1 - cells.index(names[0])])
        elif len(names) < len(cells) or any(self._cards.find(_split(name)[0]) for name in names):
            self._fault('give one card a line, or head the columns "Name" and "Count"')
        else:
            self._unknown(line)

    def _understand(self, text: str) -> bool:
        """Take in a line that is plainly a card, field, title or known heading."""
        text = _BULLET.sub("", text)
        label, *values = (part.strip() for part in _LABEL_END.split(text, maxsplit=1))
        name, count = _split(text)
        marked = _MARKED.fullmatch(text)
        heading = fold(_TALLY.sub("", text)).strip("* ")
        if marked or not self._cards.find(name):
            if heading in _SIDE_HEADINGS:
                self._fault(f'every card in a list is in the deck; put "#" before those under {quote(text)}')
                return True
            if heading in self._headings and not self._hides_a_card(text, heading):
                return True
        if marked:
            return False
        if self._cards.find(text) and not (count and self._cards.find(name)):
            self._add(text, None)
        elif count and self._cards.find(name):
            self._add(name, count)
        elif values and self._cards.find(label) and _COUNT_CELL.fullmatch(values[0]):
            self._add(label, values[0])
        else:
            return (bool(values) and self._labelled(label, values[0])) or self._unlabelled(text)
        return True

    def _hides_a_card(self, text: str, heading: str) -> bool:
        """Whether a known heading has more after it than a tally, as in "Fire 10" or "Allies (2 Imp)"."""
        if text.endswith((")", "):")):
            return self._cards.is_in(text[text.rfind("(") :])
        return text[-1:].isdigit() and self._cards.resembles(f"{heading} 1", loosely=False)

    def _unlabelled(self, value: str) -> bool:
        owners = [label for label in self._field_names if self._is_field(label, value)]
        return len(owners) == 1 and self._labelled(owners[0], value)

    def _labelled(self, label: str, value: str) -> bool:
        if fold(label) not in self._field_names:
            name, count = _split(value)
            if fold(label) in _TITLE_LABELS and self._cards.find(name) and (count or fold(label) == "name"):
                self._fault(f'{quote(value)} could be a title or a card; start a title with "#"')
            return fold(label) in _TITLE_LABELS
        label, index = self._field_names[fold(label)]
        found = self._one(index, value, label.lower())
        if found is not None and self._fields.setdefault(label, found) != found:
            self._fault(f"an earlier line names another {label.lower()}")
        return True

    def _unknown(self, text: str) -> None:
        text = _BULLET.sub("", text)
        name, count = _split(text)
        if _MARKED.fullmatch(text):
            counted = any(map(str.isdigit, text)) and self._cards.is_in(text)
            if counted or self._cards.resembles(text.strip("*"), loosely=False):
                cause = f'{quote(text)} could be a heading or a card; start a heading with "#"'
                self._fault(cause, (self._cards, text))
        elif count and not text.endswith(f"({count})"):
            self._add(name, count)
        else:
            self._unmarked.append((self._line, text))

    def _is_caption(self, words: str, lines: list[str]) -> bool:
        """Whether unmarked words are surely a title or a heading."""
        if not self._entries or self._line > self._entries[-1].line:
            return False
        first = self._line == self._unmarked[0][0] and self._line < self._entries[0].line
        says_so = first and not _TITLE_WORDS.isdisjoint(fold(words).split())
        set_apart = first and not fold(lines[self._line])
        # Where every card has a count, a line that has none is not a card.
        countless = self._all_counted and not any(character.isdigit() for character in words)
        indexes = [self._cards, *(index for _, index in self._field_names.values())]
        named_after = " ".join(word for word in fold(words).split() if word not in _TITLE_WORDS)
        if says_so and any(index.find(named_after) for index in indexes):
            return True
        above_a_sheet = self._columns is not None and self._line < self._columns.line
        if says_so or (above_a_sheet and self._line < self._entries[0].line):
            return not any(index.resembles(words, loosely=False) for index in indexes)
        return (set_apart or countless) and not any(index.resembles(words, loosely=True) for index in indexes)

    def _one(self, index: _Index, name: str, what: str) -> str | None:
        found = index.find(name)
        if not found:
            self._fault(f"there is no {what} called {quote(name)}", (index, name))
        elif len(found) > 1:
            self._fault(f"{quote(name)} could be {' or '.join(found)}")
        return found[0] if len(found) == 1 else None

    def _add(self, name: str, count: str | None) -> None:
        if count == "1" and not self._cards.find(name) and self._unlabelled(name):
            return
        self._all_counted &= count is not None
        card = self._one(self._cards, name, "card")
        number = _COUNT_CELL.fullmatch(count or "1")
        copies = re.sub(r"\.0+$", "", number["count"]) if number else ""
        if not copies.isdigit() or not 1 <= int(copies) <= MAX_COUNT:
            self._fault(f"the count must be a whole number from 1 to {MAX_COUNT}, not {quote(count)}")
        elif card is not None:
            self._entries.append(Entry(self._line, card, int(copies)))


def _split(text: str) -> tuple[str, str | None]:
    """A name, and its count if it seems to have one."""
    for pattern in _COUNTED:
        if match := pattern.fullmatch(text):
            return match["name"], match["count"]
    return text, None


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line.replace("\0", "?")], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in row]
