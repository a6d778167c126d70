"""A sheet's header, and whether a cell outside the columns of names and counts may change the deck."""

from dataclasses import dataclass

from p2parena.engine.lists.counts import is_count, read_count, split_count
from p2parena.engine.lists.marks import mentions_sideboard, sets_aside
from p2parena.engine.lists.names import Index, fold_name
from p2parena.engine.schema import quote

NAME_COLUMNS = ("card name", "spell name", "name", "card", "cards", "spell", "spells")
INDEX_COLUMNS = ("number", "no", "n", "#")
"""These head counts in some sheets, and row numbers in others."""
_COUNT_COLUMNS = ("count", "qty", "quantity", "copies", "amount")
_IN_DECK_COLUMNS = ("deck", "book", "spellbook", "main", "mainboard", "include", "included", "use", "used")
_REMARK_COLUMNS = ("note", "notes", "comment", "comments", "remark", "remarks")
_NO = ("no", "n", "false", "0")


def _heading(cell: str) -> str:
    return "#" if cell == "#" else fold_name(cell).strip("* ")


@dataclass(frozen=True, slots=True)
class Header:
    """The row that says which column holds the names, and which the counts."""

    line: int
    delimiter: str
    cells: list[str]
    name_at: int
    count_at: int | None

    @classmethod
    def of(cls, line: int, delimiter: str, cells: list[str]) -> "Header | None":
        """None if no cell heads a column of names."""
        headings = list(map(_heading, cells))
        names = [headings.index(word) for word in NAME_COLUMNS if word in headings]
        counts = [headings.index(word) for word in (*_COUNT_COLUMNS, "x", *INDEX_COLUMNS) if word in headings]
        return cls(line, delimiter, cells, names[0], counts[0] if counts else None) if names else None

    def title(self, at: int) -> str:
        """As it was written."""
        return self.cells[at] if at < len(self.cells) else ""

    def heading(self, at: int) -> str:
        return _heading(self.title(at))

    def called(self, at: int) -> str:
        return f"the column {quote(self.title(at))}" if self.title(at) else f"column {at + 1}"

    def others(self, cells: list[str]) -> dict[int, str]:
        """A row's cells but for its name and its count, by column."""
        return {at: cell for at, cell in enumerate(cells) if at not in (self.name_at, self.count_at)}

    def is_stray(self, at: int, cell: str, cards: Index) -> bool:
        """Whether a cell belongs to a second list, beside the first."""
        return self.heading(at) in ("", self.heading(self.name_at)) and bool(cards.find(split_count(cell)[0]))

    def objection(self, at: int, cell: str, count: str) -> str | None:
        """Why one of a card's other cells puts its count in doubt, if it does."""
        heading, value = self.heading(at), fold_name(cell)
        says_if_in = heading.removeprefix("in ").removeprefix("the ") in _IN_DECK_COLUMNS
        is_a_count = says_if_in or heading in _COUNT_COLUMNS
        if is_a_count and is_count(cell) and self.count_at is not None:
            if read_count(cell) == read_count(count):
                return None
            both = f"{quote(self.title(self.count_at))} and {quote(self.title(at))}"
            return f"the columns {both} give different counts; remove one of them"
        is_side_column = sets_aside(heading) or mentions_sideboard(heading)
        is_out = (says_if_in and value in _NO) or (is_side_column and value not in _NO and cell != "-")
        # Among remarks, "maybe" is about a card that is in the deck.
        is_aside = sets_aside(cell) and (heading not in _REMARK_COLUMNS or mentions_sideboard(cell))
        if (is_out or is_aside) and read_count(count) != 0:
            return f"{quote(cell)} in {self.called(at)} may leave this card out; remove the row or the cell"
        return None
