"""Matches names as people write them: in any case, with or without accents and punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeAlias

from p2parena.engine.schema import Text, nearest
from p2parena.engine.text import SPACES

Names: TypeAlias = Mapping[str, Iterable[str]]
"""Each thing's id, with the names that people may call it by."""

HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Letters that Unicode does not split into a base and an accent, and marks that people leave out.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i", "'": "", "\u2019": ""}
)
_HARMLESS_MARKS = "-\u2010\u2011\u2013\u2014\u2022_.,:*`'\"\u2018\u2019\u201c\u201d"


class CardName(Text):
    """A name in a ruleset. A list would take part of "Imp #2" for a comment, and so name another card."""

    def fits(self, value: Any) -> bool:
        return super().fits(value) and not re.search(f"[{SPACES}](?:#|//)", value.translate(HALF_WIDTH))

    def _hint(self, value: Any) -> str:
        return ' (in a deck list, " #" or " //" starts a comment)' if super().fits(value) else ""


def fold_name(text: str) -> str:
    """What is left of a name without case, accents, punctuation (but for `*`) and extra space.

    Beyond ASCII it depends on the interpreter's Unicode tables, so no rule or `check_ruleset` may rest on it.
    """
    split = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    letters = "".join(c for c in split if not unicodedata.combining(c)).translate(_PLAIN)
    return " ".join(re.findall(r"[^\W\d_]+|\d+|\*", letters))


def _is_near(word: str, known: Iterable[str], ratio: float) -> bool:
    return bool(get_close_matches(word, known, 1, ratio))


class Index:
    """Finds ids by name."""

    def __init__(self, names: Names) -> None:
        self._ids: dict[str, list[str]] = {}
        self._spelling: dict[str, str] = {}
        self._marks = set(_HARMLESS_MARKS)
        for thing, given in names.items():
            spellings = list(given)
            self._marks.update(*spellings)
            for key, spelling in {fold_name(spelling): spelling for spelling in spellings}.items():
                if key:
                    self._ids.setdefault(key, []).append(thing)
                    self._spelling[key] = spelling

    def find(self, name: str) -> list[str]:
        return self._ids.get(fold_name(name), [])

    def is_in(self, text: str) -> bool:
        key = f" {fold_name(text)} "
        return any(f" {known} " in key for known in self._ids)

    def is_spelt(self, name: str) -> bool:
        """Whether this is a name to the letter, marks and all."""
        return self._spelling.get(fold_name(name)) == name

    def has_numbered(self, name: str) -> bool:
        """Whether some name is this one with a number after it."""
        key = fold_name(name)
        return any(re.fullmatch(rf"{re.escape(key)} [0-9]+", known) for known in self._ids)

    def strange_marks(self, name: str) -> str:
        """The symbols in a name as it was typed that `find` ignores, and that may have meant something."""
        return "".join(c for c in name if unicodedata.category(c)[0] in "PS" and c not in self._marks)

    def nearest(self, name: str) -> str:
        key = fold_name(name)
        containing = [known for known in self._ids if key and key in known]
        return self._spelling.get(nearest(key, containing or self._ids) or "", "")

    def resembles(self, name: str, *, loosely: bool) -> bool:
        """Whether this could be a name with a slip in it, or, `loosely`, with words missing or added."""
        key = fold_name(name)
        # One slip is a large part of a short name.
        if _is_near(key, self._ids, 0.6 if loosely or len(key) < 5 else 0.8):
            return True
        if not loosely:
            return False
        words = {word for known in self._ids for word in known.split()}
        return self.is_in(name) or all(_is_near(word, words, 0.6) for word in key.split())
