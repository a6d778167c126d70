import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2parena.engine.text import is_plain, plain_text


@pytest.mark.parametrize("text", ["Ada", "Zoë", "玩家", "👩\u200d🚀", "[/x]"])
def test_ordinary_text_is_left_alone(text):
    assert is_plain(text)
    assert plain_text(text) == text


@pytest.mark.parametrize(
    "character", ["\x1b", "\x9b", "\0", "\u202e", "\u2066", "\u200b", "\u2028", "\ud800"], ids=ascii
)
def test_control_and_reordering_characters_are_replaced(character):
    assert not is_plain(f"a{character}b")
    assert plain_text(f"a{character}b") == "a?b"


def test_line_breaks_and_tabs_become_spaces():
    assert plain_text("a\tb\r\nc") == "a b  c"


@given(st.text())
def test_cleaned_text_is_plain(text):
    assert is_plain(plain_text(text))
