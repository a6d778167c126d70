"""The 52 ordinary playing cards, for any game that uses them.

A face is a rank and a suit, in two characters: "2c" is the two of clubs, and "Th" is the ten of hearts.
"""

from p2parena.engine import layout
from p2parena.engine.requests import Record

__all__ = ["DECK", "RANKS", "SUITS", "draw", "name", "rank", "suit"]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(each_rank + each_suit for each_rank in RANKS for each_suit in SUITS)
"""Every face, from the twos up to the aces."""

_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))


def rank(face: str) -> int:
    """From 2 for a two to 14 for an ace."""
    return RANKS.index(face[0]) + 2


def suit(face: str) -> str:
    """One of the letters in `SUITS`."""
    return face[1]


def name(face: str) -> str:
    """The card as people write it, such as "10♥"."""
    return face[0].replace("T", "10") + _SIGNS[suit(face)]


def draw(face: str | None, *, note: str = "", move: Record | None = None) -> Record:
    """The card as an item of a layout, in its suit's colour. None gives a card's back."""
    if face is None:
        return layout.card(None, note=note, move=move)
    return layout.card(name(face), note=note, colour="red" if suit(face) in "dh" else "plain", move=move)
