"""The 36 standard cards and their special versions. A face is "fire-7", or "fire-7*" for the special one."""

from collections.abc import Iterable
from typing import TypeAlias

from p2parena.engine import Eyes, Handle

ELEMENTS = ("fire", "water", "air", "earth")
VALUES = range(1, 10)
HAND_SIZE = 5
ORACLE_SIZE = 5

STANDARD_FACES = tuple(f"{element}-{value}" for element in ELEMENTS for value in VALUES)
SPECIAL_FACES = tuple(f"{face}*" for face in STANDARD_FACES)
COUNTERPART = dict(zip(SPECIAL_FACES, STANDARD_FACES, strict=True))

ELEMENT = {face: face.partition("-")[0] for face in STANDARD_FACES + SPECIAL_FACES}
VALUE = {face: int(face.partition("-")[2][0]) for face in ELEMENT}
TITLE = {face: face.replace("-", " ").capitalize() for face in ELEMENT}

_RANK = {face: (VALUE[face], ELEMENTS.index(ELEMENT[face])) for face in ELEMENT}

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
