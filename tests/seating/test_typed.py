"""Addresses, invitations and names, as people type and paste them."""

import pytest

import p2parena
from p2parena import InputError, Lobby, Notice, Roster
from p2parena.net.links.invite import password, read_invitation
from p2parena.net.transport.addresses import parse_address
from p2parena.peer.names import free_name
from p2parena.seating.profile import Profile
from p2parena.testing.tiny import TINY
from tests.net.helpers import hosted, until


@pytest.mark.parametrize(
    "typed",
    [
        "http://127.0.0.1:4000/",
        "127,0,0,1:4000",
        "\u200f127.0.0.1:4000\u200e",
        "\uff11\uff12\uff17\u30020\u30020\u30021\uff1a4000",
        " <127.0.0.1:4000> ",
        "127.0.0.1:4000.",
    ],
)
def test_an_address_is_understood(typed):
    assert parse_address(typed) == ("127.0.0.1", 4000)


@pytest.mark.parametrize(
    "typed", ["[::1]:1", "[fe80::1%eth0]:1", "localhost:1", "my_pc-2.local.:1", "3com:1"]
)
def test_names_and_ipv6_addresses_stay_as_they_are(typed):
    assert str(parse_address(typed)) == typed


@pytest.mark.parametrize(
    "host", ["127..0.0.1", "127.0.0.256", "127.0.1", "127.0.0.010", "a..b", "a/b", "[::1::]"]
)
def test_a_malformed_address_is_named_as_one(host):
    with pytest.raises(InputError, match="is not an address"):
        parse_address(f"{host}:4000")


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("  p2parena join 7-amber-falcon", None),
        ("Invite code: 7-amber-falcon\nOn the same network:\n  p2parena join 7-amber-falcon", None),
        ("at 8, the code is 7 Amber Falcon. Come!", None),
        ("p2parena join 7-amber-falcon --address [::1]:4000", "[::1]:4000"),
        ("p2parena join 7-amber-falcon \u2014address 127.0.0.1:4000", "127.0.0.1:4000"),
    ],
)
def test_a_pasted_invitation_gives_its_code_and_address(pasted, address):
    code, found = read_invitation(pasted, None)
    assert (password(code), found) == (b"7amberfalcon", address)
    assert read_invitation(pasted, "localhost:1")[1] == "localhost:1"


def test_a_code_of_other_words_is_kept_and_two_codes_are_refused():
    assert password(read_invitation("Invite code: 7-red-fox", None)[0]) == b"7redfox"
    with pytest.raises(InputError, match="more than one"):
        read_invitation("7-amber-falcon, no: 8-icy-otter", None)


async def test_the_hosts_whole_line_takes_a_seat_and_a_look_alike_is_numbered():
    async with hosted(players=3) as (_, join):
        line = f"p2parena join {join.lobby.code} --address {join.lobby.addresses[0]}"
        async with (
            p2parena.join(line, name="Ada\u200d", game=TINY) as guest,
            p2parena.watch(line, game=TINY) as spectator,
        ):
            assert [player.name for player in (await until(guest, Roster)).players] == ["Ada", "Ada\u200d 2"]
            assert (await until(spectator, Notice)).code == "watching"


@pytest.mark.parametrize("name", ["\u3164", "\u200d", "\u2800 \ufe0f", "\u200f", "a\u202eb"], ids=ascii)
def test_a_name_that_cannot_be_seen_or_that_turns_a_line_is_refused(name):
    with pytest.raises(InputError) as caught:
        Profile({"name": name})
    assert caught.value.code == "bad-name"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\u200f\u05d3\u05df", "\u05d3\u05df"),
        ("You", "You 2"),
        ("\U0001f469\u200d\U0001f680",) * 2,
        ("\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",) * 2,
    ],
    ids=ascii,
)
def test_a_name_loses_its_direction_marks_and_keeps_its_joiners(typed, name):
    assert Profile({"name": typed}).name == name


@pytest.mark.parametrize(
    "name", ["\u0410l", "AI", "\uff21l", "A\u200cl", "Al\u3164", "Bo (you)", "\u3164"], ids=ascii
)
def test_a_host_numbers_a_name_that_misleads(name):
    assert free_name(name, ["Al"]) == f"{name} 2"


@pytest.mark.parametrize("name", ["Ai", "\u00c1l", "Young"])
def test_a_name_that_looks_different_is_kept(name):
    assert free_name(name, ["Al"]) == name


async def test_a_seat_hears_what_was_passed_over_in_its_deck_list_after_its_first_event(tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text("Openers:\nFire 7*")
    note = Notice("deck-note", 'Your deck list, line 1: "Openers:" was read as a heading.')
    async with p2parena.host(players=3, ruleset="tournament", deck=deck) as host:
        lobby = await anext(aiter(host))
        assert isinstance(lobby, Lobby)
        assert await until(host, Notice) == note
        async with p2parena.join(lobby.code, address=lobby.addresses[0], deck=deck) as guest:
            assert await until(guest, Notice) == note
