"""Seats in one process check each message once between them, and take nothing on its author's word."""

from collections import Counter

import pytest

import p2parena
from p2parena.dealer import hand, proof
from p2parena.log import messages
from p2parena.log.verdict import Removal
from p2parena.net.transport import tls
from p2parena.seating.neighbours import MAX_UNREAD_FROM_NEIGHBOURS, Neighbours
from p2parena.testing.tiny import TINY
from p2parena.wire.checks import MAX_SHARED_BYTES, SharedChecks
from p2parena.wire.keys import Key
from tests.table import GRACE, Table


def counted(monkeypatch, module, name):
    calls, real = Counter(), getattr(module, name)

    def counting(*arguments):
        calls[arguments] += 1
        return real(*arguments)

    monkeypatch.setattr(module, name, counting)
    return calls


def test_the_game_is_the_same_and_each_proof_and_message_is_checked_once(monkeypatch):
    alone = Table(seats=4).run(GRACE).peers[0].transcript()
    table = Table(seats=4, checks=SharedChecks())
    proofs, signatures = counted(monkeypatch, proof, "holds"), counted(monkeypatch, messages, "is_signed")
    assert {peer.transcript() for peer in table.run(GRACE).peers.values()} == {alone}
    assert sorted((statement.seat, count) for (statement, _), count in proofs.items()) == [
        (seat, 1) for seat in range(4)
    ]
    entries = [count for (raw, _), count in signatures.items() if b"p2parena/entry" in raw]
    assert len(entries) > 20 and set(entries) == {1}


def test_a_false_proof_from_a_seat_of_the_same_process_convicts_it(monkeypatch):
    def prove(statement, cards, random):
        made = proof.prove(statement, cards, random)
        return made[::-1] if statement.seat == 2 else made

    monkeypatch.setattr(hand, "prove", prove)
    table = Table(seats=3, checks=SharedChecks()).run(3 * GRACE)
    for seat in (0, 1):
        assert [(each.seat, each.why) for each in table.seen(seat, Removal)] == [(2, "cheated")]


def test_a_false_signature_from_one_is_refused_by_each_of_the_others(monkeypatch):
    table = Table(seats=3, checks=SharedChecks())
    monkeypatch.setattr(table.peers[2]._member, "_key", Key(bytes(32)))
    table.run(until=lambda: len(table.refused) >= 2)
    assert {(seat, error.code) for seat, error in table.refused} == {(2, "bad-signature")}
    assert table.step(0) == table.step(1) == 0


def test_each_seat_gets_a_move_of_its_own_to_keep():
    table = Table(seats=3, bot=None, checks=SharedChecks())
    table.run(until=lambda: table.seen(0, p2parena.Ask))
    table.peers[0].choose(table.seen(0, p2parena.Ask)[0].id, 0)
    table.run()
    one, other = (table.peers[seat]._member._checked[0][1].reply for seat in (1, 2))
    assert one == other and one.move is not other.move and one.opened is not other.opened


def test_results_are_kept_apart_by_kind_and_forgotten_past_the_limit():
    checks, big = SharedChecks(), bytes(MAX_SHARED_BYTES)
    assert [checks.read(read, b"x", kind) for read, kind in ((len, "a"), (list, "b"), (list, "a"))] == [
        1,
        [120],
        1,
    ]
    checks.read(len, big, "a")
    assert checks.read(list, b"x", "a") == [120]
    with pytest.raises(ZeroDivisionError):
        checks.once(b"claim", lambda: 1 / 0)
    assert checks.once(b"claim", lambda: "made again") == "made again"


def test_a_seat_that_does_not_read_is_woken_once_and_loses_the_oldest():
    neighbours, woken = Neighbours([0, 1]), []
    neighbours.listen(1, lambda: woken.append(1))
    for number in range(MAX_UNREAD_FROM_NEIGHBOURS + 1):
        neighbours.post(0, 1, b"%d" % number)
    assert woken == [1]
    assert neighbours.take(1)[0] == (0, b"1") and neighbours.take(1) == []


async def test_only_seats_in_different_processes_use_tls(monkeypatch, tmp_path):
    dialled = counted(monkeypatch, tls, "dialling_context")
    async with p2parena.demo(TINY, players=3) as seat:
        assert [event async for event in seat][-1].status == "finished"
    assert not dialled
    async with p2parena.host(TINY, players=3, bots=1, bot="default") as host:
        lobby = await anext(host)
        options = {"address": lobby.addresses[0], "game": TINY, "bot": "default", "home": tmp_path / "guest"}
        async with p2parena.join(lobby.code, **options) as guest:
            assert [event async for event in guest][-1].status == "finished"
    assert dialled
