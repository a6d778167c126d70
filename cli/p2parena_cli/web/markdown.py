"""Parses a rulebook for the page, which builds elements from the tokens and never reads text as markup."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from markdown_it import MarkdownIt
from markdown_it.token import Token

PageToken: TypeAlias = Mapping[str, str | int]
"""`{"open": tag}`, with `start` for a numbered list, `{"close": tag}` or `{"text": words}`."""

# Only what rulebooks use. HTML, links and images stay text, because a ruleset can add words of its own.
_PARSER = MarkdownIt("zero").enable(
    ["heading", "list", "table", "fence", "newline", "escape", "backticks", "emphasis"]
)


def page_tokens(markdown: str) -> list[PageToken]:
    """A flat list, so that no depth of nesting can overflow a stack here or in the JSON encoder."""
    return list(_convert(_PARSER.parse(markdown)))


def _convert(tokens: Sequence[Token]) -> Iterator[PageToken]:
    for token in tokens:
        if token.hidden:
            continue  # The paragraph around an item of a tight list.
        if token.type == "inline":
            yield from _convert(token.children or [])
        elif token.type in ("softbreak", "hardbreak"):
            yield {"text": " "}
        elif token.type in ("code_inline", "fence"):
            tag = "pre" if token.type == "fence" else "code"
            yield from ({"open": tag}, {"text": token.content}, {"close": tag})
        elif token.type == "ordered_list_open":
            yield {"open": token.tag, "start": int(token.attrs.get("start", 1))}
        elif token.nesting == 1:
            yield {"open": token.tag}
        elif token.nesting == -1:
            yield {"close": token.tag}
        elif token.content:
            yield {"text": token.content}
