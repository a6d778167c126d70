"""Tells what one typed line, or one cell, is: a card, a field, a title or a heading."""

import re
from collections.abc import Iterable, Sequence

from p2parena.engine.lists.counts import is_count, split_count
from p2parena.engine.lists.findings import Findings
from p2parena.engine.lists.names import fold_name
from p2parena.engine.schema import quote

_TITLE_WORDS = frozenset({"deck", "decklist", "list", "book", "spellbook"})
_SIDE_HEADINGS = frozenset({"sideboard", "side board", "side deck", "maybeboard", "maybe"})
_BULLET = re.compile(r"^[-*\u2022]\s+")
_MARKED = re.compile(r".*:|\[.*\]|(?:==|--|\*\*).*")
_TALLY = re.compile(r"\([^()]*\)|[\s:-]+[0-9]+$")
_LABEL_END = re.compile(r":|=|\s[-\u2013]\s")


class Typed:
    """Reads the lines of a list that a person has typed."""

    def __init__(self, found: Findings, headings: Iterable[str]) -> None:
        self._found = found
        self._cards = found.cards
        self._headings = {fold_name(heading) + plural for heading in headings for plural in ("", "s")}
        self._unmarked: list[tuple[int, str]] = []

    def read(self, text: str) -> None:
        if not self.take_plain(text):
            self.take_doubtful(text)

    def take_plain(self, text: str) -> bool:
        """Take in a line that is plainly a card, field, title or known heading."""
        found, text = self._found, _BULLET.sub("", text)
        label, *values = (part.strip() for part in _LABEL_END.split(text, maxsplit=1))
        name, count = split_count(text)
        marked = _MARKED.fullmatch(text)
        heading = fold_name(_TALLY.sub("", text)).strip("* ")
        if marked or not self._cards.find(name):
            if heading in _SIDE_HEADINGS:
                found.fault(f'every card in a list is in the deck; put "#" before those under {quote(text)}')
                return True
            if heading in self._headings and not self._hides_a_card(text, heading):
                return True
        if marked:
            return False
        if self._cards.find(text) and not (count and self._cards.find(name)):
            found.add(text, None)
        elif count and self._cards.find(name):
            found.add(name, count)
        elif values and self._cards.find(label) and is_count(values[0]):
            found.add(label, values[0])
        else:
            return (bool(values) and found.take_labelled(label, values[0])) or found.take_unlabelled(text)
        return True

    def take_doubtful(self, text: str) -> None:
        """Unmarked words wait for `check_unmarked`, because only the whole list tells what they are."""
        text = _BULLET.sub("", text)
        name, count = split_count(text)
        if _MARKED.fullmatch(text):
            counted = any(map(str.isdigit, text)) and self._cards.is_in(text)
            if counted or self._cards.resembles(text.strip("*"), loosely=False):
                cause = f'{quote(text)} could be a heading or a card; start a heading with "#"'
                self._found.fault(cause, (self._cards, text))
        elif count and not text.endswith(f"({count})"):
            self._found.add(name, count)
        else:
            self._unmarked.append((self._found.line, text))

    def check_unmarked(self, lines: Sequence[str], sheet_starts: int) -> None:
        for number, words in self._unmarked:
            self._found.line = number
            if not self._is_caption(number, words, lines, sheet_starts):
                cause = f'{quote(words)} is not a card; if it is a title or heading, start it with "#"'
                self._found.fault(cause, (self._cards, words))

    def _hides_a_card(self, text: str, heading: str) -> bool:
        """Whether a known heading has more after it than a tally, as in "Fire 10" or "Allies (2 Imp)"."""
        if text.endswith((")", "):")):
            return self._cards.is_in(text[text.rfind("(") :])
        return text[-1:].isdigit() and self._cards.resembles(f"{heading} 1", loosely=False)

    def _is_caption(self, line: int, words: str, lines: Sequence[str], sheet_starts: int) -> bool:
        """Whether unmarked words are surely a title or a heading."""
        entries, indexes = self._found.entries, self._found.indexes
        if not entries or line > entries[-1].line:
            return False
        first = line == self._unmarked[0][0] and line < entries[0].line
        says_so = first and not _TITLE_WORDS.isdisjoint(fold_name(words).split())
        set_apart = first and not fold_name(lines[line])
        # Where every card has a count, a line that has none is not a card.
        countless = self._found.all_counted and not any(character.isdigit() for character in words)
        named_after = " ".join(word for word in fold_name(words).split() if word not in _TITLE_WORDS)
        if says_so and any(index.find(named_after) for index in indexes):
            return True
        if says_so or line < min(sheet_starts, entries[0].line):
            return not any(index.resembles(words, loosely=False) for index in indexes)
        return (set_apart or countless) and not any(index.resembles(words, loosely=True) for index in indexes)
