"""Games in progress over real sockets."""

import socket
import threading
from contextlib import asynccontextmanager

import pytest
import trio

import p2parena
from p2parena import AnswerError, Ask, Chat, Notice, Start, View, Waiting
from p2parena.net.links import mesh
from p2parena.net.transport.link import LinkLostError
from p2parena.storage.journal import Journal
from p2parena.testing.tiny import TINY
from tests.net.helpers import all_play_out, hosted, refused, until, verdict


async def answer_and_play_out(*seats, asks):
    for seat, ask in zip(seats, asks, strict=False):
        seat.choose(ask.id, 0)
    return await all_play_out(*seats)


async def test_a_seat_resumes_with_the_same_hand_and_a_second_process_is_refused(tmp_path):
    async with hosted(players=2) as (host, join):
        async with join(home=tmp_path) as guest:
            before = await until(guest, Ask)
            assert (await refused(p2parena.resume(home=tmp_path, game=TINY))).code == "journal-locked"
        assert p2parena.verify(guest.transcript, game=TINY).status == "unfinished"
        async with p2parena.resume(home=tmp_path, game=TINY) as guest:
            assert await until(guest, Ask) == before
            ends = await answer_and_play_out(guest, host, asks=[before])
    assert [verdict(end).status for end in ends] == ["finished", "finished"]
    assert (await refused(p2parena.resume(home=tmp_path))).code == "no-saved-game"


async def test_a_whole_table_goes_on_another_day_even_if_a_port_is_taken(tmp_path):
    async with hosted(players=3, bots=1) as (host, join), join(home=tmp_path) as guest:
        await until(host, Ask)
        await until(guest, Ask)
    with socket.create_server(("127.0.0.1", join.port)):
        async with p2parena.resume(game=TINY) as host, p2parena.resume(home=tmp_path, game=TINY) as guest:
            ends = await all_play_out(host, guest)
    assert [(verdict(end).status, verdict(end).removed) for end in ends] == [("finished", ())] * 2


async def test_standing_orders_last_through_a_resume():
    async with p2parena.play("ring", players=2) as seat:
        await until(seat, Start)
        name, on = next(iter(seat.orders.items()))
        wanted = seat.orders | {name: not on}
        seat.set_order(name, not on)
    async with p2parena.resume() as seat:
        await until(seat, Start)
        assert seat.orders == wanted


async def test_the_journal_is_synced_off_the_event_loop(monkeypatch):
    append, threads = Journal.append, []

    def append_and_note(self, records):
        threads.append(threading.current_thread())
        append(self, records)

    async with p2parena.play(TINY, players=2, bot="default") as seat:
        await until(seat, Start)
        monkeypatch.setattr(Journal, "append", append_and_note)
        assert (await until(seat, p2parena.End)).status == "finished"
    assert threads and threading.current_thread() not in threads


async def test_saved_games_lists_what_can_be_resumed():
    async with p2parena.play("oracle", players=2, name="Ada") as seat:
        start = await until(seat, Start)
        assert [game.running for game in p2parena.saved_games()] == [True]
    (saved,) = p2parena.saved_games()
    assert (saved.table, saved.names, saved.running) == (start.table, ("Ada", "Alder"), False)
    async with p2parena.resume(saved.table[:6].upper(), bot="default") as seat:
        assert (await until(seat, p2parena.End)).status == "finished"


async def test_the_creator_vanishes_and_the_rest_finish_with_a_spectator(nursery):
    async def create(task_status):
        async with hosted(players=3, grace=1) as (_, join):
            task_status.started(join)
            await gone.wait()

    gone = trio.Event()
    join = await nursery.start(create)
    async with join(name="Bo") as bo, join(name="Cy") as cy:
        asks = [await until(seat, Ask) for seat in (bo, cy)]
        async with join(way=p2parena.watch) as spectator:
            view = await until(spectator, View, lambda view: view.view["hands"][0])
            assert view.view["hands"] == [[None]] * 3
            bo.chat("où est Ada ?")
            assert await until(spectator, Chat) == await until(cy, Chat) == Chat(1, "Bo", "où est Ada ?")
            with pytest.raises(AnswerError):
                spectator.chat("hello")
            gone.set()
            assert "Ada" in (await until(bo, Waiting, lambda report: report.blocking == (0,))).text
            ends = await answer_and_play_out(bo, cy, spectator, asks=asks)
    assert len({end.transcript.read_bytes() for end in ends}) == 1
    assert verdict(ends[2]).to_json()["removed"] == [{"seat": 0, "why": "silent"}]


async def test_a_host_who_resigns_takes_its_bots_along_and_leaves_a_majority():
    async with hosted(players=4, bots=2) as (host, join), join() as guest:
        await until(host, Ask)
        host.resign()
        ends = await all_play_out(host, guest)
    assert [end.status for end in ends] == ["resigned", "finished"]
    assert {each.why for each in verdict(ends[1]).removed} == {"resigned"}


async def test_an_eliminated_player_who_closes_the_laptop_resigns_at_once():
    async def play(sitting):
        async with sitting as seat:
            async for event in seat:
                if seat.eliminated:
                    return
                if isinstance(event, Ask):
                    await trio.sleep(0.3)
                    seat.choose(event.id, 0)
            ends.append(event)

    @asynccontextmanager
    async def hosting():
        async with hosted(players=3, grace=600) as (host, join):
            for _ in range(2):
                nursery.start_soon(play, join())
            yield host

    ends = []
    with trio.fail_after(30):
        async with trio.open_nursery() as nursery:
            await play(hosting())
    assert [[each.why for each in verdict(end).removed] for end in ends] == [["resigned"]] * 2


@pytest.mark.parametrize("blocked", [{(0, 1)}, {(1, 2), (2, 1)}], ids=["one way", "both ways"])
async def test_play_goes_on_behind_a_firewall(monkeypatch, blocked):
    dial = mesh.Mesh._dial

    async def dial_unless_blocked(self, seat):
        if (self._seat, seat) in blocked:
            raise LinkLostError
        await dial(self, seat)

    monkeypatch.setattr(mesh.Mesh, "_dial", dial_unless_blocked)
    async with hosted(players=3, grace=3) as (host, join), join() as bo, join() as cy:
        ends = await all_play_out(host, bo, cy)
    assert [(verdict(end).status, verdict(end).removed) for end in ends] == [("finished", ())] * 3


@pytest.mark.parametrize(
    ("data", "words"), [(b"\0\0\0\1\xc1", "malformed"), (b"\x7f\xff\xff\xff", "over the limit")]
)
async def test_a_bad_frame_from_a_seat_is_reported_and_the_link_made_again(data, words):
    async with hosted(players=2) as (host, join), join(name="Bo") as guest:
        asks = [await until(seat, Ask) for seat in (host, guest)]
        guest._driver.mesh.links[0]._queued += data
        guest.chat("flush")
        notice = await until(host, Notice)
        assert (notice.code, "Bo" in notice.text, words in notice.text) == ("bad-message", True, True)
        assert {end.status for end in await answer_and_play_out(host, guest, asks=asks)} == {"finished"}


async def test_a_seeded_demo_gives_the_same_transcript():
    transcripts = []
    for seed in (1, 1, 2):
        async with p2parena.demo(TINY, players=3, seed=seed) as seat:
            transcripts.append((await until(seat, p2parena.End)).transcript.read_bytes())
    assert transcripts[0] == transcripts[1] != transcripts[2]
