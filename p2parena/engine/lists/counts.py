"""The ways in which people write how many copies they want."""

import re

MAX_COUNT = 99

_NUMBER = r"(?P<count>-?[0-9]+(?:\.[0-9]+)?)"
_ALONE = re.compile(rf"[x\u00d7]?\s*{_NUMBER}\s*[x\u00d7]?", re.IGNORECASE)
_BESIDE_A_NAME = (
    re.compile(rf"{_NUMBER}\s*[x\u00d7]\s+(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"{_NUMBER}\s+(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?)\s+\(?[x\u00d7]\s*{_NUMBER}\)?", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)\s*\({_NUMBER}\)"),
    re.compile(rf"[x\u00d7]{_NUMBER}\s+(?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)\s+{_NUMBER}[x\u00d7]", re.IGNORECASE),
)


def is_count(text: str) -> bool:
    """Whether this is meant as a count, be it a legal one or not."""
    return bool(_ALONE.fullmatch(text))


def split_count(text: str) -> tuple[str, str | None]:
    """A name, and its count if it seems to have one."""
    for pattern in _BESIDE_A_NAME:
        if match := pattern.fullmatch(text):
            return match["name"], match["count"]
    return text, None


def read_count(text: str) -> int | None:
    """None unless it is a whole number from 0 to `MAX_COUNT`."""
    number = _ALONE.fullmatch(text)
    digits = re.sub(r"\.0+$", "", number["count"]) if number else ""
    return int(digits) if digits.isdigit() and int(digits) <= MAX_COUNT else None
