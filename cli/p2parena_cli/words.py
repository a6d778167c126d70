"""Puts words together."""

from collections.abc import Iterable


def listed(words: Iterable[str], last_joint: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {last_joint} {last}" if others else last
