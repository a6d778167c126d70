"""What becomes of a name that someone at the table already has, or that looks like one.

Likeness comes from the Unicode tables, which differ between Python versions, so no verdict may rest on it.
"""

import re
import unicodedata
from collections.abc import Collection

from p2parena.wire.limits import MAX_NAME_CHARACTERS

# A space and two digits are kept free for them.
_NUMBERS = range(2, 100)
# These draw nothing, though Unicode does not class them as format characters.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0000-\U000e0fff]")
# Cyrillic and Greek letters that are drawn as Latin ones are, and then the Latin ones that look alike.
_SHAPES = (
    str.maketrans("АВЕКМНОРСТХУЅЈІаеорсухѕјіһԁ", "ABEKMHOPCTXYSJlaeopcyxsjihd")  # noqa: RUF001
    | str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧον", "ABEZHlKMNOPTYXov")  # noqa: RUF001
    | str.maketrans("I10", "llO")
)


def _ink(name: str) -> str:
    """What is drawn of a name."""
    letters = _BLANK.sub("", unicodedata.normalize("NFKD", name))
    drawn = "".join(c for c in letters if unicodedata.category(c) != "Cf")
    return " ".join(drawn.split())


def _looks(name: str) -> set[str]:
    ink = _ink(name)
    return {ink.casefold(), ink.translate(_SHAPES).casefold()}


def is_visible(name: str) -> bool:
    return bool(_ink(name))


def _is_misleading(name: str, taken: Collection[str]) -> bool:
    """Whether a name looks like none, like one that is taken, or like the "you" that marks one's own seat."""
    looks = _looks(name)
    if any(look in ("", "you") or look.endswith("(you)") for look in looks):
        return True
    return any(looks & _looks(other) for other in taken)


def _numbered(name: str, number: int) -> str:
    return f"{name[: MAX_NAME_CHARACTERS - 3].rstrip()} {number}".lstrip()


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number after it if it could be taken for another at the table, or for none."""
    candidates = (name, *(_numbered(name, number) for number in _NUMBERS))
    return next(candidate for candidate in candidates if not _is_misleading(candidate, taken))


def is_own_name(seated_as: str, asked_for: str) -> bool:
    """Whether a host could have made this of the name that a player asked for."""
    return seated_as == asked_for or any(seated_as == _numbered(asked_for, number) for number in _NUMBERS)
