"""How the library's errors are worded for the page."""

import pytest

import p2parena
from p2parena_cli.web.catalogue import error_text
from tests.web.client import Socket, fetch, origin_of

ADVICE = "Ask the host for the address that their screen shows, and type it in the address field."


@pytest.mark.parametrize(
    ("code", "message", "advice", "shown"),
    [
        ("not-found", "No answer. We asked twice.", "Try. Use -a.", f"No answer. We asked twice. {ADVICE}"),
        ("no-discovery", "The radio is off. It is cold.", "", f"The radio is off. It is cold. {ADVICE}"),
        ("unreachable", "No way. Just add: --address HOST", "", "No way. Just add: --address HOST"),
    ],
)
def test_the_code_decides_the_advice_whatever_the_words(code, message, advice, shown):
    assert error_text(p2parena.TableError(message, code, advice=advice)) == shown


def test_a_search_that_cannot_be_made_gives_its_cause_and_names_no_flag(serve):
    expected = f"A peer bound to loopback does not search the LAN. {ADVICE}"
    with Socket(serve("web").address) as page:
        page.send({"type": "search"})
        assert page.expect("tables")["reason"] == expected
        page.send({"type": "join", "code": "7-amber-falcon"})
        assert page.expect("failure") == {"type": "failure", "code": "no-discovery", "message": expected}


def test_a_bad_upload_is_named_in_words_and_never_by_its_path(serve):
    play = {"type": "play", "game": "oracle", "players": 2}
    with_ruleset, with_deck = play | {"ruleset": True}, play | {"ruleset": "tournament", "deck": True}
    refusals = [
        ("ruleset", b"[start", with_ruleset, "The ruleset is not valid TOML"),
        ("ruleset", b"[start]\nlif = 3", with_ruleset, "The ruleset: "),
        ("deck", b"Fire 77*", with_deck, "The deck list: "),
        ("deck", b"%PDF-1.7", with_deck, "The deck list is not a plain text file"),
        ("transcript", b"junk", {"type": "replay", "upload": True}, "That transcript is unreadable"),
    ]
    address = serve("web").address
    with Socket(address) as page:
        for kind, contents, request, opening in refusals:
            assert fetch(f"{address}upload/{kind}", "PUT", contents, Origin=origin_of(address)).status == 204
            page.send(request)
            message = page.expect("failure")["message"]
            assert message.startswith(opening)
            assert "p2parena-" not in message, "that is the temporary folder"
