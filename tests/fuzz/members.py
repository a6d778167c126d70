"""A league's list of members, from a file's bytes."""

from p2parena import InputError, plain_text
from p2parena.leagues.members import members_by_key
from tests.fuzz.lists import input_file, mutate
from tests.leagues.test_members import LISTS

__all__ = ["mutate", "samples", "target"]


def samples():
    """The first byte is unused, as `mutate` leaves it alone."""
    return [b"\0" + text.encode() for text in LISTS]


def target(data):
    """Returns whether the file was accepted."""
    _, path = input_file()
    path.write_bytes(data[1:])
    try:
        members = members_by_key(path, str.encode)
    except InputError as error:
        str(error).encode()
        return False
    for key, member in members.items():
        assert len(key) == 19 and key in member.fingerprints
        assert member.name == plain_text(member.name) != ""
    return True
