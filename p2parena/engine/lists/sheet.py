"""Finds a spreadsheet's header, rows and cells. What has no columns it passes on as typed."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from p2parena.engine.lists.columns import INDEX_COLUMNS, Header
from p2parena.engine.lists.counts import is_count, split_count
from p2parena.engine.lists.findings import Findings
from p2parena.engine.lists.marks import COMMENT, mentions_sideboard, sets_aside, without_bbcode, without_bold
from p2parena.engine.lists.names import fold_name
from p2parena.engine.lists.typed import Typed
from p2parena.engine.schema import quote

_DELIMITERS = "\t;,|"
_TOTAL = re.compile(r"total(?: cards| spells| points)?[\s:,;]+[0-9][^\t,;]*[\s,;]*", re.IGNORECASE)


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line.replace("\0", "?")], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


class Sheet:
    """Reads a list's rows by their header if it has one, and otherwise as typed lines."""

    def __init__(self, found: Findings, typed: Typed) -> None:
        self._found = found
        self._cards = found.cards
        self._typed = typed
        self.header: Header | None = None
        self._counts: dict[int, str] = {}
        """The count cell of each row that names a card, by line."""
        self._unread: dict[tuple[int, int], str] = {}
        """The columns that were passed over, by their header's line and their place."""

    def rows(self, lines: list[str]) -> Iterator[tuple[int, str]]:
        """Numbered lines. Once a header has been read, a quoted cell can run over several."""
        at = 0
        while at < len(lines):
            taken = 1
            if self.header and not COMMENT.match(lines[at]):
                reader = csv.reader(lines[at:], delimiter=self.header.delimiter, strict=True)
                with suppress(csv.Error):
                    next(reader)
                    taken = reader.line_num
            yield at + 1, " ".join(lines[at : at + taken])
            at += taken

    def read(self, row: str) -> None:
        if self._take_header(row):
            return
        text = self.uncommented(row)
        remark = row.removeprefix(text).strip()
        if self._says_nothing(text):
            self._typed.take_comment(remark)
            return
        self._check_remark(remark)
        delimiter = self.header.delimiter if self.header else next((d for d in _DELIMITERS if d in text), "")
        if self.header and delimiter in text:
            self._read_headed(self.header, _cells(text, delimiter))
        elif not self._typed.take_plain(text.strip()):
            self._read_unheaded([cell for cell in _cells(text, delimiter or ",") if cell], text.strip())

    def uncommented(self, row: str) -> str:
        """In a sheet a comment ends with its cell, or a note such as "my #1 pick" would hide the count."""
        if self.header is None or self.header.delimiter not in row:
            return COMMENT.sub("", row)
        is_a_value = re.match("#[0-9]", row) and 0 not in (self.header.name_at, self.header.count_at)
        return "" if COMMENT.match(row.lstrip()) and not is_a_value else row

    def finish(self) -> None:
        found, header = self._found, self.header
        for (found.line, _), column in self._unread.items():
            found.note(f"{column} was not read")
        if header is None or header.count_at is None:
            return
        counts, heading = list(self._counts.values()), header.heading(header.count_at)
        if heading in INDEX_COLUMNS and counts[1:] and counts == [str(n + 1) for n in range(len(counts))]:
            found.line = header.line
            found.fault(f'the column {quote(heading)} could be row numbers; head it "Count", or remove it')
        for found.line, count in self._counts.items():
            if not count and any(counts):
                found.fault("the row has no count, though others have; give it one, or remove it")

    def _check_remark(self, remark: str) -> None:
        """A comment after a card changes nothing, though its writer may think that it does."""
        if self._cards.is_in(remark):
            return
        if sets_aside(remark) and mentions_sideboard(remark):
            self._found.fault(f'{quote(remark)} may leave this line out; put "#" before it, or remove that')
        elif sets_aside(remark) or mentions_sideboard(remark):
            self._found.note(f"{quote(remark)} was read as a comment, which leaves no card out")

    def _take_header(self, row: str) -> bool:
        # With no count column, only a row above all the cards is taken for a header.
        may_lack_counts = not (self._found.entries or COMMENT.match(row) or ":" in row)
        for delimiter in _DELIMITERS:
            cells = _cells(row, delimiter)
            header = Header.of(self._found.line, delimiter, cells)
            if header is None or (header.count_at is None and not (len(cells) > 1 and may_lack_counts)):
                continue
            # A second header with "Sideboard" in it starts a section, and is refused as a row.
            if self.header and any(sets_aside(cell) and cell not in self.header.cells for cell in cells):
                continue
            # In "Spell,Imp,2" the first word is the card's type.
            others = header.others(cells).values()
            if not any(self._cards.find(cell) or self._cards.find(split_count(cell)[0]) for cell in others):
                self.header = header
                return True
        return False

    def _says_nothing(self, row: str) -> bool:
        if not fold_name(row).strip("* ") or re.fullmatch(r'"?sep=."?', row.strip(" "), re.IGNORECASE):
            return True
        return bool(_TOTAL.fullmatch(row.lstrip(" \t,;"))) and not self._cards.is_in(row)

    def _read_headed(self, header: Header, row: list[str]) -> None:
        found, name_at, count_at = self._found, header.name_at, header.count_at
        cells = [COMMENT.sub("", cell) for cell in row]
        name, count = (cells[at] if at is not None and at < len(cells) else "" for at in (name_at, count_at))
        if count:
            name, count = without_bold(without_bbcode(name)), without_bold(count)
        filled = [cell for cell in cells if cell]
        if self._cards.find(name):
            self._counts[found.line] = count
        elif not filled or (len(filled) == 2 and found.take_labelled(*filled)) or self._take_field(filled):
            return
        beside = [
            cell for at, cell in enumerate(cells) if at != name_at and header.is_stray(at, cell, self._cards)
        ]
        if beside:
            found.fault(f"{quote(beside[0])} is outside the column of names; give one card a row")
        elif name and count:
            found.add_cells(name, count)
        elif not name and (len(filled) > 1 or is_count(count)):
            found.fault("the row has no card name")
        elif count_at is None and any(map(is_count, filled)):
            found.fault('the row has a number, but no column is headed "Count"')
        else:
            self._typed.read(name or filled[0])
        if name and not beside:
            self._pass_over(header, row, count)

    def _pass_over(self, header: Header, row: list[str], count: str) -> None:
        """Refuse or note what a row says besides its name and its count."""
        for at, cell in enumerate(row):
            if at in (header.name_at, header.count_at):
                self._check_remark(cell.removeprefix(COMMENT.sub("", cell)).strip())
            elif cell:
                self._unread[header.line, at] = header.called(at)
                if objection := header.objection(at, cell, count):
                    self._found.fault(objection)

    def _take_field(self, cells: list[str]) -> bool:
        """Take in a row that has a field's label and its value in any two cells."""
        labels = set(map(fold_name, cells))
        pairs = [(label, cell) for label in labels for cell in cells if self._found.is_field(label, cell)]
        if any(self._cards.find(split_count(cell)[0]) for cell in cells):
            return False
        return len(pairs) == 1 and self._found.take_labelled(*pairs[0])

    def _read_unheaded(self, cells: list[str], row: str) -> None:
        """A row of a sheet that has no header, or a typed line that may have a comma in it."""
        names = [cell for cell in cells if not is_count(cell)]
        if len(cells) == 1:
            self._typed.read(cells[0])
        elif len(cells) == 2 and self._found.take_labelled(*cells):
            return
        elif len(cells) == 2 and len(names) == 1:
            self._found.add_cells(without_bold(names[0]), cells[1 - cells.index(names[0])])
        elif len(names) < len(cells) or any(self._cards.find(split_count(name)[0]) for name in names):
            self._found.fault('give one card a line, or head the columns "Name" and "Count"')
        else:
            self._typed.take_doubtful(row)
