"""Tells what one typed line, or one cell, is: a card, a field, a title or a heading."""

import re
from collections.abc import Iterable, Sequence

from p2parena.engine.lists.counts import is_count, split_count
from p2parena.engine.lists.findings import Findings
from p2parena.engine.lists.marks import TALLY, mentions_sideboard, sets_aside, without_bbcode, without_bold
from p2parena.engine.lists.names import fold_name
from p2parena.engine.schema import quote

_TITLE_WORDS = frozenset({"deck", "decklist", "list", "book", "spellbook"})
_BULLET = re.compile(r"^[-*\u2022]\s+")
_MARKED = re.compile(r".*:|\[.*\]|(?:==|--|\*\*).*")
_CLOSED = re.compile(r".*:|\[[^\]]*\]|(==|--|\*\*).*\1")
_NUMBER_LAST = re.compile(r"(?P<name>.+?)\s+(?P<count>[0-9]+)")
_LABEL_END = re.compile(r":|=|\s[-\u2013]\s")


def _bare(line: str) -> str:
    """Without its bullet and markup. Words that are all in bold stay so, since that may mark a heading."""
    text = without_bbcode(_BULLET.sub("", line))
    plain = without_bold(text)
    return text if text == f"**{plain}**" else plain


class Typed:
    """Reads the lines of a list that a person has typed."""

    def __init__(self, found: Findings, headings: Iterable[str]) -> None:
        self._found = found
        self._cards = found.cards
        self._headings = {fold_name(heading) + plural for heading in headings for plural in ("", "s")}
        self._unmarked: list[tuple[int, str]] = []
        self._marked: list[tuple[int, str]] = []
        self._comments: list[tuple[int, str]] = []

    def read(self, text: str) -> None:
        if not self.take_plain(text):
            self.take_doubtful(text)

    def take_comment(self, text: str) -> None:
        """A line that is all comment may be a heading in Markdown, or in another program's lists."""
        if fold_name(text):
            self._comments.append((self._found.line, text))

    def take_plain(self, line: str) -> bool:
        """Take in a line that is plainly a card, field, title or known heading."""
        text = _bare(line)
        marked = _MARKED.fullmatch(text)
        if marked or not self._cards.find(split_count(text)[0]):
            if sets_aside(text) and not self._cards.is_in(text):
                self._refuse_section(text)
                return True
            if self._is_known_heading(text):
                return True
        if not marked:
            return self._take_card_or_field(text)
        # Bold words with a bullet, a count or a label are no heading.
        plain = without_bold(text)
        is_an_item = _BULLET.match(line) or split_count(plain)[1] or ": " in plain
        return bool(is_an_item) and not _MARKED.fullmatch(plain) and self._take_card_or_field(plain)

    def take_doubtful(self, line: str) -> None:
        """These wait for `finish`, because only the whole list tells what they are."""
        text = _bare(line)
        name, count = split_count(text)
        if _MARKED.fullmatch(text):
            self._marked.append((self._found.line, text))
        elif count and not text.endswith(f"({count})"):
            self._found.add(name, count)
        else:
            self._unmarked.append((self._found.line, text))

    def finish(self, lines: Sequence[str], sheet_starts: int) -> None:
        found = self._found
        if not found.any_counted:
            self._take_counts_after_names()
        for found.line, words in self._unmarked:
            if self._is_caption(found.line, words, lines, sheet_starts):
                self._accept_heading(words)
            else:
                cause = f'{quote(words)} is not a card; if it is a title or heading, start it with "#"'
                found.fault(cause, (self._cards, words))
        for found.line, words in self._marked:
            if self._may_be_a_card(words):
                cause = f'{quote(words)} could be a heading or a card; start a heading with "#"'
                found.fault(cause, (self._cards, words))
            else:
                self._accept_heading(words)
        self._check_comments()

    def _take_card_or_field(self, text: str) -> bool:
        found = self._found
        label, *values = (part.strip() for part in _LABEL_END.split(text, maxsplit=1))
        name, count = split_count(text)
        if self._cards.find(text) and not (count and self._cards.find(name)):
            found.add(text, None)
        elif count and self._cards.find(name):
            found.add(name, count)
        elif values and self._cards.find(label) and is_count(values[0]):
            found.add(label, values[0])
        else:
            return (bool(values) and found.take_labelled(label, values[0])) or found.take_unlabelled(text)
        return True

    def _take_counts_after_names(self) -> None:
        """Beside counts of another form, "Imp 2" could be a title. Beside "Imp 3", it could be a slip."""
        found = self._found
        for found.line, words in list(self._unmarked):
            match = _NUMBER_LAST.fullmatch(words)
            if match and self._cards.find(match["name"]) and not self._cards.has_numbered(match["name"]):
                found.add(match["name"], match["count"])
                self._unmarked.remove((found.line, words))
        found.entries.sort(key=lambda entry: entry.line)

    def _next_card_line(self) -> int | None:
        return next((entry.line for entry in self._found.entries if entry.line > self._found.line), None)

    def _refuse_section(self, heading: str) -> None:
        self._found.fault(f'every card in a list is in the deck; put "#" before those under {quote(heading)}')

    def _accept_heading(self, text: str) -> None:
        is_a_title = all(entry.line > self._found.line for entry in self._found.entries)
        if sets_aside(text) or (mentions_sideboard(text) and not is_a_title):
            self._refuse_section(text)
        elif self._cards.is_in(text):
            self._found.note(
                f"{quote(text)} was read as a heading, so the card that it names was not counted"
            )
        else:
            self._found.note(f"{quote(text)} was read as a heading")

    def _may_be_a_card(self, marked: str) -> bool:
        """A heading may name a card only if it is plainly one: it has no number, and has cards under it."""
        if self._cards.resembles(marked.strip("*"), loosely=False):
            return True
        is_plain = _CLOSED.fullmatch(marked) and self._next_card_line() and not any(map(str.isdigit, marked))
        return self._cards.is_in(marked) and not is_plain

    def _check_comments(self) -> None:
        """Only a comment that has a counted card below it can be mistaken for the start of a section."""
        found = self._found
        commented_out = [number for number, text in self._comments if self._cards.is_in(text)]
        for found.line, text in self._comments:
            below = self._next_card_line()
            if below is None or found.line in commented_out or self._is_known_heading(text):
                continue
            if sets_aside(text) and not any(found.line < number < below for number in commented_out):
                self._refuse_section(text)
            elif found.line > found.entries[0].line or sets_aside(text) or mentions_sideboard(text):
                found.note(f"{quote(text)} was read as a comment, and the cards below it were counted")

    def _is_known_heading(self, text: str) -> bool:
        heading = fold_name(TALLY.sub("", text)).strip("* ")
        return (
            heading in self._headings
            and not self._hides_a_card(text, heading)
            and not mentions_sideboard(text)
        )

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
