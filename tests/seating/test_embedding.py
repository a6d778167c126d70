import asyncio
import threading

import pytest
import trio
from trio.testing import memory_stream_pair

import p2parena
from p2parena import AnswerError, Ask, BlockingSeat, End, Start, TableError
from p2parena.testing.tiny import TINY
from tests.net.helpers import all_play_out, hosted, until, verdict


async def test_any_stream_can_carry_a_whole_table(monkeypatch, capfd, caplog):
    monkeypatch.setattr(trio, "open_tcp_stream", None)

    async def connect(seat):
        if seat != 0:
            raise OSError("only the host can be reached")
        mine, theirs = memory_stream_pair()
        host.serve(theirs)
        return mine

    async with (
        hosted(players=3, connect=connect) as (host, join),
        join(connect=connect) as bo,
        join(connect=connect) as cy,
        join(connect=connect, way=p2parena.watch) as spectator,
    ):
        ends = await all_play_out(host, bo, cy, spectator)
    assert {verdict(end).status for end in ends} == {"finished"}
    assert (tuple(capfd.readouterr()), caplog.text) == (("", ""), "")
    with pytest.raises(TableError):
        host.serve(memory_stream_pair()[0])


@pytest.mark.slow
async def test_cancelling_at_any_moment_leaves_a_game_that_can_be_finished(tmp_path):
    class CancelAfter(trio.abc.Instrument):
        def __init__(self, steps):
            self.steps = steps

        def after_task_step(self, task):
            self.steps -= 1
            if self.steps == 0:
                scope.cancel()

    resumed = 0
    for steps in (*range(1, 40, 3), *range(40, 900, 60)):
        home, instrument = tmp_path / str(steps), CancelAfter(steps)
        trio.lowlevel.add_instrument(instrument)
        with trio.CancelScope() as scope:
            async with p2parena.play(TINY, players=2, bot="random", home=home) as seat:
                await until(seat, End)
        trio.lowlevel.remove_instrument(instrument)
        if list(home.glob("journals/*/seat.journal")):
            async with p2parena.resume(home=home, game=TINY, bot="random") as seat:
                assert verdict(await until(seat, End)).to_json()["removed"] == []
            resumed += 1
    assert resumed >= 5


async def test_the_callers_own_error_comes_out_as_it_is():
    with pytest.raises(KeyError):
        async with p2parena.play(TINY, players=2) as seat:
            await until(seat, Ask)
            raise KeyError
    assert p2parena.verify(seat.transcript, game=TINY).status == "unfinished"


def test_a_blocking_seat_is_polled_and_answered_from_other_threads():
    news, events, refusals = threading.Event(), [], []

    def answer(ask):
        try:
            seat.choose(ask.id, 0)
        except AnswerError as error:
            refusals.append(error.code)

    with BlockingSeat(p2parena.play(TINY, players=2), notify=news.set) as seat:
        while not seat.over:
            assert news.wait(30)
            news.clear()
            for event in seat.poll():
                events.append(event)
                if isinstance(event, Ask):
                    threads = [threading.Thread(target=answer, args=(event,)) for _ in range(3)]
                    for thread in threads:
                        thread.start()
                    for thread in threads:
                        thread.join()
    asks = [event for event in events if isinstance(event, Ask)]
    assert (type(events[0]), events[-1].status) == (Start, "finished")
    assert len(refusals) == 2 * len(asks) > 0
    assert (seat.get(), seat.transcript) == (None, events[-1].transcript)
    with pytest.raises(AnswerError, match="no longer playing"):
        seat.resign()


def test_a_blocking_seat_raises_its_error_once_and_closes_at_any_time():
    with BlockingSeat(p2parena.join("1-a-b")) as seat:
        with pytest.raises(TableError, match="--address"):
            list(seat)
        assert list(seat.poll()) == []
    BlockingSeat(p2parena.host(TINY, players=2)).close()
    with BlockingSeat(p2parena.play("oracle", players=2)) as seat:
        next(event for event in seat if isinstance(event, Ask))
    assert [game.running for game in p2parena.saved_games()] == [False]


def test_under_asyncio_the_error_says_what_to_use():
    async def sit():
        async with p2parena.play("oracle", players=2):
            pass

    with pytest.raises(RuntimeError, match="BlockingSeat"):
        asyncio.run(sit())
