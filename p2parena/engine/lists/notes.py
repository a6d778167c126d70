"""Carries what the reader passed over to whoever asked for the deck, through any game's `read_deck`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_NOTES: ContextVar[list[str]] = ContextVar("list notes")


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """The notes on every list that is read inside the block."""
    notes: list[str] = []
    token = _NOTES.set(notes)
    try:
        yield notes
    finally:
        _NOTES.reset(token)


def publish(notes: Iterable[str]) -> None:
    _NOTES.get([]).extend(notes)
