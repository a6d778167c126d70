"""Keeps text from other people plain: no control codes, and no characters that reorder a line."""

# Listed one by one, because the Unicode tables differ between Python versions and peers must agree.
_CONTROLS = [*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029]
_INVISIBLE = [0x061C, 0x200B, 0x200E, 0x200F, 0xFEFF, *range(0x202A, 0x202F), *range(0x2060, 0x2070)]
_UNSAFE = frozenset(map(chr, [*_CONTROLS, *_INVISIBLE]))
SPACES = "".join(map(chr, [0x20, 0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]))
"""The white space that plain text can hold."""


def _is_safe(character: str) -> bool:
    return character not in _UNSAFE and not "\ud800" <= character <= "\udfff"


def _made_safe(character: str) -> str:
    if _is_safe(character):
        return character
    return " " if character in "\t\r\n" else "?"


def is_plain(text: str) -> bool:
    return all(map(_is_safe, text))


def plain_text(text: str) -> str:
    """One line that is safe to print: white space stays white space, and other control codes become `?`."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_made_safe, text))
