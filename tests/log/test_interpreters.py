"""No verdict depends on the interpreter's Unicode tables."""

import sys
import unicodedata

import pytest

from p2parena import InputError, find_game, load_ruleset
from p2parena.engine import CardName, Text
from p2parena.engine.text import SPACES, is_plain
from p2parena.log.charter import read_charter
from p2parena.registry import rules_finder
from tests.table import Table

RING = find_game("ring")


def named(first, second):
    return {"cards": {"soot-imp": {"name": first}, "moss-bear": {"name": second}}}


# The first pair are letters since Unicode 15. The second are not assigned yet.
@pytest.mark.parametrize("marks", ["\U00031350\U00031351", "\U00040000\U00040001"], ids=ascii)
def test_step_0_holds_whether_or_not_the_interpreter_knows_a_names_letters(marks):
    ruleset = RING.check_ruleset(named(*(f"Dart{mark}" for mark in marks)))
    charter = Table(2, RING, ruleset=ruleset).tickets[0].charter
    assert read_charter(charter.raw, rules_finder(None)).table == charter.table


@pytest.mark.parametrize("names", [("Rose", "Ros\u00e9"), ("\u2764", "Rose")], ids=ascii)
def test_a_host_still_cannot_load_names_that_a_list_could_not_tell_apart(names):
    with pytest.raises(InputError, match="a name of its own"):
        load_ruleset(RING, named(*names))


def test_the_listed_characters_are_those_that_the_first_release_took_from_the_tables():
    characters = list(map(chr, range(0x10000)))
    unsafe = {c for c in characters if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp")}
    assert not any(map(is_plain, unsafe))
    assert {unicodedata.category(c) for c in characters if not is_plain(c) and c not in unsafe} == {
        "Cf",
        "Cn",
    }
    assert {c for c in characters if c.isspace() and is_plain(c)} == set(SPACES)
    assert is_plain(chr(sys.maxunicode))
    assert not any(Text(9).fits(space) or CardName(9).fits(f"a{space}#") for space in SPACES)
