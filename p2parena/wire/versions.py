"""The versions of the protocol. A table keeps the one that it was founded under for as long as it is read."""

from collections.abc import Iterable

PROTOCOL_VERSIONS = (1, 2)
"""Every version that this release can play and verify. None is ever taken out."""


def newest_protocol() -> int:
    """The version of a new table."""
    return max(PROTOCOL_VERSIONS)


def is_known_protocol(version: int) -> bool:
    return version in PROTOCOL_VERSIONS


def installed_text(versions: Iterable[int]) -> str:
    """Ends a sentence about a version that is missing: "versions 1 and 2 are installed"."""
    *older, newest = sorted(versions)
    if not older:
        return f"version {newest} is installed"
    return f"versions {', '.join(map(str, older))} and {newest} are installed"
