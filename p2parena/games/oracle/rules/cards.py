"""The 36 standard cards and their special versions. A face is "fire-7", or "fire-7*" for the special one."""

from collections.abc import Iterable
from typing import TypeAlias

from p2parena.engine import Eyes, Handle
from p2parena.games.oracle.types import Element

ELEMENTS: tuple[Element, ...] = ("fire", "water", "air", "earth")
VALUES = range(1, 10)
HAND_SIZE = 5
ORACLE_SIZE = 5

STANDARD_FACES = tuple(f"{element}-{value}" for element in ELEMENTS for value in VALUES)
SPECIAL_FACES = tuple(f"{face}*" for face in STANDARD_FACES)
COUNTERPART = dict(zip(SPECIAL_FACES, STANDARD_FACES, strict=True))
"""The standard card that each special card replaces."""

_FACES = STANDARD_FACES + SPECIAL_FACES
ELEMENT = {face: element for face in _FACES for element in ELEMENTS if face.startswith(element)}
VALUE = {face: int(face.removesuffix("*").partition("-")[2]) for face in _FACES}
TITLE = {face: face.replace("-", " ").capitalize() for face in _FACES}

_RANK = {face: (VALUE[face], ELEMENTS.index(ELEMENT[face])) for face in _FACES}

Card: TypeAlias = tuple[int, int, Handle]
"""The value, element and handle of a card that somebody can see. A plain tuple, for speed."""


def visible(handles: Iterable[Handle], eyes: Eyes) -> list[Card]:
    """Those of the cards that these eyes can see, lowest first."""
    cards = []
    for handle in handles:
        if (face := eyes.get(handle)) is not None:
            value, element = _RANK[face]
            cards.append((value, element, handle))
    cards.sort()
    return cards
