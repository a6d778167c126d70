"""The marks and words that people put around cards: comments, markup, and ways of setting a card aside."""

import re

from p2parena.engine.lists.names import fold_name

# A spreadsheet's error values, such as #N/A and #REF!, are no comments.
COMMENT = re.compile(r"(?:^|\s)(?:#(?!N/A|[A-Z/0]{3,6}[!?])|//).*")
TALLY = re.compile(r"\([^()]*\)|[\s:-]+[0-9]+$")
STRUCK_OUT = re.compile(r"~.*~|\[ \]|<!--|[\[<](?:s|strike|del)[\]>]|[\u0335-\u0338\u2717\u2718\u274c]", re.I)

# In "**Fire 7***" the first of the last three stars is part of the name.
_BOLD = re.compile(r"(\*\*|__)(?=\S)(?P<text>.+?)\1(?!\*)")
_BBCODE = re.compile(r"\[(b|i|u|c|card|color|size|url)(?:=[^\]]*)?\](?P<text>.*?)\[/\1\]", re.IGNORECASE)
_SIDEBOARD = re.compile(r"\b(?:side ?(?:board|deck)|maybe ?board|wish ?(?:board|list))\w*|\bsb\b")
_ASIDE = re.compile(
    r"side|maybes?|considering|cuts?|removed|excluded|bench|spares?|swaps?|unused"
    r"|not (?:in|used|included)"
)
_FILLER = frozenset({"my", "the", "card", "cards", "spell", "spells", "deck", "book", "list", "pile", "*"})


def without_bbcode(text: str) -> str:
    """Bold stays, in Markdown's form, because it may mark a heading."""

    def content(tag: re.Match[str]) -> str:
        inner = without_bbcode(tag["text"])
        return f"**{inner}**" if tag[1].lower() == "b" else inner

    return _BBCODE.sub(content, text)


def without_bold(text: str) -> str:
    return _BOLD.sub(r"\g<text>", text)


def mentions_sideboard(text: str) -> bool:
    return bool(_SIDEBOARD.search(fold_name(text)))


def sets_aside(text: str) -> bool:
    """Whether these words, as a heading or a remark, say that some cards are not in the deck."""
    words = fold_name(TALLY.sub("", text)) or fold_name(text)
    gist = " ".join(word for word in words.split() if word not in _FILLER and not word.isdigit())
    return bool(_SIDEBOARD.match(gist) or _ASIDE.fullmatch(gist))
