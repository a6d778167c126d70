"""What becomes of a name that someone at the table already has."""

from collections.abc import Collection

from p2parena.wire.limits import MAX_NAME_CHARACTERS

# A space and two digits are kept free for them.
_NUMBERS = range(2, 100)


def _numbered(name: str, number: int) -> str:
    return f"{name[: MAX_NAME_CHARACTERS - 3].rstrip()} {number}".lstrip()


def free_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number after it if someone at the table already has it."""
    folded = {other.casefold() for other in taken}
    candidates = (name, *(_numbered(name, number) for number in _NUMBERS))
    return next(candidate for candidate in candidates if candidate.casefold() not in folded)


def is_own_name(seated_as: str, asked_for: str) -> bool:
    """Whether a host could have made this of the name that a player asked for."""
    return seated_as == asked_for or any(seated_as == _numbered(asked_for, number) for number in _NUMBERS)
