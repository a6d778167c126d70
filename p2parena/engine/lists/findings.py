"""Gathers the cards, fields and faults of one list, whatever its layout."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from p2parena.engine.lists.counts import MAX_COUNT, read_count, split_count
from p2parena.engine.lists.marks import STRUCK_OUT
from p2parena.engine.lists.names import Index, Names, fold_name
from p2parena.engine.lists.notes import publish
from p2parena.engine.schema import Problems, quote

_TITLE_LABELS = frozenset({"title", "deck", "deck name", "list", "book", "spellbook", "name", "author"})


@dataclass(frozen=True, slots=True)
class ListedCard:
    """One line of a list that names a card."""

    line: int
    card: str
    """The card's id."""
    copies: int


@dataclass(frozen=True, slots=True)
class CardList:
    """All that `read_list` understood."""

    entries: tuple[ListedCard, ...]
    """In the order given. A card may be on several lines."""
    fields: Mapping[str, str]
    """The id that each field named, by the field's label. Fields that the list lacks are missing."""
    notes: tuple[str, ...] = ()
    """What was passed over and might have been meant to count, such as a heading. Each names its line."""


class Findings:
    """The cards, fields, faults and notes that have been found in one list so far."""

    def __init__(self, cards: Names, fields: Mapping[str, Names]) -> None:
        self.cards = Index(cards)
        self._field_names = {fold_name(label): (label, Index(names)) for label, names in fields.items()}
        self.indexes = [self.cards, *(index for _, index in self._field_names.values())]
        self.line = 0
        """Where the next card or fault is."""
        self.entries: list[ListedCard] = []
        self.all_counted = True
        self.any_counted = False
        self._understood: set[int] = set()
        self._notes: list[tuple[int, str]] = []
        self._fields: dict[str, str] = {}
        self._faults: list[tuple[int, str, tuple[Index, str] | None]] = []

    def fault(self, cause: str, search: tuple[Index, str] | None = None) -> None:
        """With `search`, the message offers the nearest name."""
        self._faults.append((self.line, cause, search))

    def note(self, text: str) -> None:
        self._notes.append((self.line, text))

    def note_uncounted(self, lines: Iterable[str]) -> None:
        """However a line was read, if it names a card then it is counted or reported."""
        settled = self._understood | {number for number, *_ in (*self._notes, *self._faults)}
        for self.line, text in enumerate(lines, 1):
            if self.line not in settled and self.cards.is_in(text):
                self.note(f"{quote(text.strip())} names a card, and was not counted")

    def add(self, name: str, count: str | None) -> None:
        if count == "1" and not self.cards.find(name) and self.take_unlabelled(name):
            return
        self.all_counted &= count is not None
        self.any_counted |= count is not None
        card, copies = self._one(self.cards, name, "card"), read_count(count or "1")
        if not copies:
            self.fault(f"the count must be a whole number from 1 to {MAX_COUNT}, not {quote(count)}")
        elif card is not None:
            self.entries.append(ListedCard(self.line, card, copies))

    def add_cells(self, name: str, count: str) -> None:
        """A sheet may list cards that are not in the deck, with a count of 0."""
        if read_count(count) == 0 and any(index.find(name) for index in self.indexes):
            self.note(f"{quote(name)} has a count of 0, and was left out")
        else:
            self.add(name, count)

    def is_field(self, label: str, value: str) -> bool:
        return fold_name(label) in self._field_names and bool(
            self._field_names[fold_name(label)][1].find(value)
        )

    def take_unlabelled(self, value: str) -> bool:
        """Take in a value that only one field can have."""
        owners = [label for label in self._field_names if self.is_field(label, value)]
        return len(owners) == 1 and self.take_labelled(owners[0], value)

    def take_labelled(self, label: str, value: str) -> bool:
        """Take in a field or a title."""
        if fold_name(label) not in self._field_names:
            name, count = split_count(value)
            if (
                fold_name(label) in _TITLE_LABELS
                and self.cards.find(name)
                and (count or fold_name(label) == "name")
            ):
                self.fault(f'{quote(value)} could be a title or a card; start a title with "#"')
            return fold_name(label) in _TITLE_LABELS
        label, index = self._field_names[fold_name(label)]
        found = self._one(index, value, label.lower())
        if found is not None and self._fields.setdefault(label, found) != found:
            self.fault(f"an earlier line names another {label.lower()}")
        return True

    def report(self, problems: Problems) -> CardList:
        for number, cause, search in sorted(self._faults, key=lambda fault: fault[0]):
            near = search[0].nearest(search[1]) if search and not problems.full else ""
            problems.add(f"line {number}", f'{cause} (nearest: "{near}")' if near else cause)
        notes = tuple(f"line {number}: {text}" for number, text in sorted(self._notes))
        publish(notes)
        return CardList(tuple(sorted(self.entries, key=lambda entry: entry.line)), self._fields, notes)

    def _one(self, index: Index, name: str, what: str) -> str | None:
        found = index.find(name)
        if not found:
            self.fault(f"there is no {what} called {quote(name)}", (index, name))
        elif len(found) > 1:
            self.fault(f"{quote(name)} could be {' or '.join(found)}")
        elif STRUCK_OUT.search(name) and not index.is_spelt(name):
            self.fault(f'{quote(name)} looks struck out; start the line with "#", or remove the marks')
        elif marks := index.strange_marks(name):
            self.note(f"{quote(name)} was counted, whatever {quote(marks)} means")
        self._understood.add(self.line)
        return found[0] if len(found) == 1 else None
