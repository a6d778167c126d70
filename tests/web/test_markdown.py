"""What the page is sent of a rulebook."""

import json

import pytest

from p2parena_cli.web.markdown import page_tokens
from tests.web.client import Socket


def outline(markdown):
    """The tokens in one line, with `(tag` and `)` around each element."""
    words = []
    for token in page_tokens(markdown):
        if "open" in token:
            words.append(f"({token['open']}{token.get('start', '')} ")
        else:
            words.append(token.get("text", ")"))
    return "".join(words)


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("## Title\nOne\ntwo.", "(h2 Title)(p One two.)"),
        ("**a *b* c** `*` \\*", "(p (strong a (em b) c) (code *) *)"),
        ("5. a\n   b\n6. c", "(ol5 (li a b)(li c))"),
        ("- a\n- b", "(ul (li a)(li b))"),
        ("| a |\n|--:|\n| b\\|c |", "(table (thead (tr (th a)))(tbody (tr (td b|c))))"),
        ("```toml\n# x\n```", "(pre # x\n)"),
        ("", ""),
    ],
)
def test_what_rulebooks_use_becomes_elements(markdown, expected):
    assert outline(markdown) == expected


@pytest.mark.parametrize(
    "text", ["<b>x</b>", "<script>x</script>", "[a](b)", "![a](b)", "<http://a.test>", "[a]: b", "&lt;"]
)
def test_html_links_and_images_stay_text(text):
    assert page_tokens(text) == [{"open": "p"}, {"text": text}, {"close": "p"}]


def test_deep_nesting_can_still_be_sent():
    tokens = page_tokens("*a " * 2000 + "b" + " a*" * 2000)
    assert json.dumps(tokens).count('{"open": "em"}') == 2000


def test_the_messages_keep_the_markdown_beside_its_tokens(serve):
    with Socket(serve("play", "--ui", "web").address) as page:
        for game in (*page.expect("room")["games"], page.expect("game")):
            assert game["rulebook"].startswith(f"# {game['title']}\n")
            assert game["rulebook_tokens"][:3] == [{"open": "h1"}, {"text": game["title"]}, {"close": "h1"}]
