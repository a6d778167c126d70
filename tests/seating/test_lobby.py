import os
import socket
import stat
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest
import trio

import p2parena
from p2parena import InputError, Lobby, Notice, Roster, Start, StorageError
from p2parena.log.charter import is_name
from p2parena.net.links import handshake
from p2parena.net.links.invite import MAX_WRONG_CODES
from p2parena.net.links.listener import MAX_STRANGERS
from p2parena.net.links.messages import CodeConfirmation, CodeExchange, Greeting
from p2parena.net.transport import tls
from p2parena.net.transport.addresses import told_addresses
from p2parena.net.transport.link import Link, LinkLostError
from p2parena.peer.names import free_name, is_own_name
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.lobby.messages import Seated
from p2parena.seating.lobby.seats import Seats
from p2parena.testing.tiny import TINY
from tests.net.helpers import all_play_out, hosted, refused, until, verdict


async def test_a_host_a_guest_and_a_bot_finish_with_one_transcript(tmp_path):
    async with hosted(players=3, bots=1) as (host, join), join(name="Bo", home=tmp_path / "bo") as guest:
        roster = await until(guest, Roster)
        assert [(player.name, player.bot) for player in roster.players] == [
            ("Ada", False),
            ("Bo", False),
            ("Alder", True),
        ]
        assert await until(host, Roster, lambda full: len(full.players) == 3) == roster
        ends = await all_play_out(host, guest)
    assert ends[0].transcript != ends[1].transcript
    assert ends[0].transcript.read_bytes() == ends[1].transcript.read_bytes()
    assert (verdict(ends[0]).status, verdict(ends[0]).winners) == ("finished", ends[1].winners)
    assert p2parena.saved_games() == []


async def test_the_code_works_in_any_case_with_spaces_and_twins_get_their_own_key_and_name():
    async with (
        hosted(players=2) as (_, join),
        join(join.lobby.code.upper().replace("-", " "), name="ada") as guest,
    ):
        first, second = (await until(guest, Roster)).players
    assert (first.name, second.name) == ("Ada", "ada 2")
    assert first.fingerprint != second.fingerprint


async def test_a_key_persists_and_only_its_owner_can_read_it(tmp_path):
    fingerprints = set()
    for _ in range(2):
        async with hosted(players=2) as (host, _):
            fingerprints.add((await until(host, Roster)).players[0].fingerprint)
    assert len(fingerprints) == 1
    assert os.name == "nt" or stat.S_IMODE((tmp_path / "home" / "key").stat().st_mode) == 0o600


@pytest.mark.skipif(not socket.has_ipv6, reason="this Python has no IPv6")
async def test_a_table_works_over_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    async with hosted(players=2, bind="::1") as (host, join), join(bind="::1") as guest:
        assert join.lobby.addresses[0].startswith("[::1]:")
        assert {end.status for end in await all_play_out(host, guest)} == {"finished"}


async def test_a_code_dies_after_too_many_wrong_tries_and_the_host_gets_a_new_one():
    async with hosted(players=2) as (host, join):
        for _ in range(MAX_WRONG_CODES):
            assert (await refused(join("1-not-it"))).code == "wrong-code"
        renewed = await until(host, Lobby)
        assert (await refused(join())).code == "wrong-code"
        async with join(renewed.code) as guest:
            assert (await until(guest, Start)).seat == 1


async def test_a_full_table_and_a_port_in_use_are_named():
    async with hosted(players=2, bots=1) as (host, join):
        await until(host, Start)
        assert (await refused(join())).code == "table-full"
        error = await refused(p2parena.host(TINY, players=2, port=join.port))
        assert (error.code, str(join.port) in str(error)) == ("port-in-use", True)


async def test_other_rules_are_refused_before_the_deal_with_both_versions():
    async with hosted(players=2) as (host, join):
        error = await refused(join(game=replace(TINY, version=2)))
        assert "rules version 1, and version 2 is installed" in str(error)
        assert "version 2" in (await until(host, Notice)).text
        assert "'tiny' is not installed" in str(await refused(join(game=None)))


async def test_another_protocol_version_is_refused_with_both_versions():
    async def newer_host(stream):
        link = Link(trio.SSLStream(stream, tls.listening_context()[0], server_side=True))
        await link.send(Greeting(3, bytes(32)).to_bytes())
        await link.receive(100)

    async with trio.open_nursery() as nursery:
        (listener,) = await nursery.start(
            lambda **status: trio.serve_tcp(newer_host, 0, host="127.0.0.1", **status)
        )
        error = await refused(p2parena.join("1-a-b", address=f"127.0.0.1:{listener.socket.getsockname()[1]}"))
        nursery.cancel_scope.cancel()
    assert error.code == "version"
    assert "version 3, and this p2parena version 2" in str(error)


async def test_someone_in_the_middle_cannot_pass_on_the_code():
    async def relay(stream):
        inner = trio.SSLStream(stream, tls.listening_context()[0], server_side=True)
        onward = trio.SSLStream(await trio.open_tcp_stream("127.0.0.1", join.port), tls.dialling_context())

        async def copy(source, target):
            try:
                async for data in source:
                    await target.send_all(data)
            except trio.BrokenResourceError:
                pass

        nursery.start_soon(copy, onward, inner)
        await copy(inner, onward)

    async with hosted(players=2) as (_, join), trio.open_nursery() as nursery:
        (listener,) = await nursery.start(
            lambda **status: trio.serve_tcp(relay, 0, host="127.0.0.1", **status)
        )
        error = await refused(join(address=f"127.0.0.1:{listener.socket.getsockname()[1]}"))
        nursery.cancel_scope.cancel()
    assert error.code == "wrong-code"


async def test_a_guest_signs_no_step_0_but_the_one_it_was_shown(monkeypatch):
    collect = HostLobby._collect_signatures

    async def with_a_stale_nonce(self, charter):
        places = tuple(place._replace(nonce=bytes(32)) for place in charter.places)
        return await collect(self, replace(charter, places=places))

    monkeypatch.setattr(HostLobby, "_collect_signatures", with_a_stale_nonce)
    async with hosted(players=2) as (_, join):
        assert (await refused(join())).code == "bad-charter"


@pytest.mark.parametrize(("seats", "code"), [(2**53 - 1, "bad-players"), (3, "bad-charter")])
async def test_a_guest_holds_the_host_to_the_number_of_seats(monkeypatch, seats, code):
    monkeypatch.setattr(
        "p2parena.seating.lobby.host.Seated", lambda *told: replace(Seated(*told), seats=seats)
    )
    async with hosted(players=2) as (_, join):
        assert (await refused(join())).code == code


def test_a_told_address_is_a_plain_one_that_can_be_told_again():
    hosts = ["1::3:4:5:6:7:8%".ljust(64, "a"), "::1%x.invalid", "::ffff:127.0.0.1", "fd00::1", "x.invalid"]
    assert [each.host for each in told_addresses((host, 1) for host in hosts)] == ["127.0.0.1", "fd00::1"]


@pytest.mark.parametrize("name", ["\u00a0", "a" * 24, "a" * 20 + " bcd"])
def test_a_twin_gets_a_legal_name(name):
    twin = free_name(name, [name])
    assert is_name(name) and is_name(twin) and is_own_name(twin, name)


async def test_guests_do_not_sign_under_each_others_names(monkeypatch):
    seat = Seats.seat

    def misnamed(self, request, place):
        return seat(self, request, place._replace(name="Cy"))

    monkeypatch.setattr(Seats, "seat", misnamed)
    async with hosted(players=2) as (_, join):
        error = await refused(join(name="Bo"))
    assert (error.code, "calls this player Cy" in str(error)) == ("bad-charter", True)


@pytest.mark.parametrize("name", ["Cy", "bo", "Bo 1", "Bo 02", "Bo 2 ", "Bo the cheat", "Bo2"])
def test_no_other_form_of_a_name_is_ones_own(name):
    assert not is_own_name(name, "Bo")


async def test_a_guest_who_leaves_the_lobby_frees_the_seat_and_a_lost_host_is_named():
    async with trio.open_nursery() as nursery, hosted(players=3) as (host, join):
        async with join(name="Bo"):
            await until(host, Roster, lambda roster: len(roster.players) == 2)
        await until(host, Roster, lambda roster: len(roster.players) == 1)

        async def wait_in_vain():
            assert (await refused(join(name="Cy"))).code == "host-lost"

        nursery.start_soon(wait_in_vain)
        await until(host, Roster, lambda roster: len(roster.players) == 2)


async def test_junk_and_idle_connections_do_not_disturb_the_table():
    async def knock(stack):
        return await stack.enter_async_context(await trio.open_tcp_stream("127.0.0.1", join.port))

    async def dropped_after(data):
        tunnel = await handshake.greet_listener(await knock(stack))
        await tunnel.link.stream.send_all(data)
        with trio.fail_after(5), pytest.raises(LinkLostError):
            await tunnel.expect(CodeExchange)
            await tunnel.expect(CodeConfirmation)

    async with hosted(players=2) as (host, join), AsyncExitStack() as stack:
        for junk in (b"GET / HTTP/1.1\r\n\r\n", os.urandom(5000), b"\x16\x03\x01"):
            await (await knock(stack)).send_all(junk)
        bad_key = CodeExchange(b"\xff" * 33).to_bytes()
        for data in (b"\xff\xff\xff\xff", b"\0\0\0\3abc", len(bad_key).to_bytes(4, "big") + bad_key):
            await dropped_after(data)
        for _ in range(max(200, 2 * MAX_STRANGERS)):
            await knock(stack)
        async with join() as guest:
            assert {end.status for end in await all_play_out(host, guest)} == {"finished"}


async def test_an_address_with_no_table_names_the_port_and_the_firewall():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        error = await refused(p2parena.join("1-a-b", address=f"127.0.0.1:{port}"))
    assert f"127.0.0.1:{port}" in str(error)
    assert "firewall" in str(error)


async def test_a_peer_bound_to_loopback_neither_searches_nor_dials_elsewhere(monkeypatch):
    monkeypatch.setattr(trio, "open_tcp_stream", None)
    monkeypatch.setattr("zeroconf.Zeroconf", None)
    assert "--address" in str(await refused(p2parena.join("1-a-b")))
    assert "bound to loopback" in str(await refused(p2parena.join("1-a-b", address="table.invalid:4000")))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"players": 1}, InputError, "2 to 32 players"),
        ({"bots": 2}, InputError, "0 to 1 bots"),
        ({"grace": float("nan")}, InputError, "grace period"),
        ({"name": "\x1b[2J"}, InputError, "control characters"),
        ({"bot": "clever"}, InputError, "no bot 'clever'"),
        ({"port": 70000}, InputError, "0 to 65535"),
        ({"bind": "everywhere"}, InputError, "not an IP address"),
        ({"out": "no/such/folder/x.p2pa"}, StorageError, "does not exist"),
        ({"deck": "no-such-deck.txt"}, InputError, "Cannot read"),
    ],
)
async def test_a_bad_option_fails_before_anyone_is_invited(options, error, words):
    assert words in str(await refused(p2parena.host(TINY, **{"players": 2, **options}), error))
