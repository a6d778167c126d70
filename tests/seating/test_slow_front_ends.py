"""Bots that think for long, and programs that do not read their events."""

import threading
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
import trio

import p2parena
from p2parena import Ask, Chat, End, Happening, Lobby
from p2parena.engine import Option, Question, Result, Rules
from p2parena.seating import blocking
from p2parena.seating.event_queue import MAX_UNREAD_CHATTER, EventQueue
from p2parena.testing.tiny import TINY
from tests import long_story
from tests.net.helpers import all_play_out, hosted, play_out, refused, until, verdict


@pytest.fixture
def slow():
    """A bot that thinks until it is told to `go`, and then notes what its prompt shows."""
    bot = SimpleNamespace(thinking=threading.Event(), go=threading.Event(), saw=[])

    def answer(prompt):
        bot.thinking.set()
        bot.go.wait(20)
        bot.saw.append((prompt.view, prompt.labels))
        return 0

    bot.make = lambda setup, rng: answer
    yield bot
    bot.go.set()


@pytest.mark.slow
async def test_bots_that_think_for_longer_than_the_grace_stay_members(slow):
    def slow_to_start(setup, rng):
        slow.go.wait(20)
        return lambda prompt: 0

    game = replace(TINY, bots={"default": slow.make, "sleepy": slow_to_start})
    async with (
        hosted(game, players=3, bots=1, grace=1) as (host, join),
        join(game=game, bot="sleepy") as guest,
    ):
        ask = await until(host, Ask)
        await trio.to_thread.run_sync(slow.thinking.wait, 20)
        await trio.sleep(2)
        host.chat("still there?")
        await until(guest, Chat)
        assert slow.saw == []
        slow.go.set()
        host.choose(ask.id, 0)
        ends = await all_play_out(host, guest)
    assert [(verdict(end).status, verdict(end).removed) for end in ends] == [("finished", ())] * 2


@pytest.mark.parametrize("changed", [False, True])
async def test_only_a_shipped_games_own_quick_bots_go_without_a_thread(monkeypatch, changed):
    game, threads, roll = p2parena.find_game("oracle"), set(), Random.randrange

    def note_the_thread(rng, *bounds):
        threads.add(threading.current_thread())
        return roll(rng, *bounds)

    monkeypatch.setattr(Random, "randrange", note_the_thread)
    async with p2parena.play(replace(game) if changed else game, players=2, bot="random") as seat:
        while not threads:
            await until(seat, Happening)
    assert (threading.current_thread() in threads) != changed


async def test_leaving_and_resigning_do_not_wait_for_a_bot(slow):
    game = replace(TINY, bots={"slow": slow.make})
    async with p2parena.play(game, players=2, bot="slow"):
        assert await trio.to_thread.run_sync(slow.thinking.wait, 20)
    slow.thinking.clear()
    async with p2parena.resume(game=game, bot="slow") as seat:
        assert await trio.to_thread.run_sync(slow.thinking.wait, 20)
        seat.resign()
        assert (await until(seat, End)).status == "resigned"
    assert slow.saw == []


class LastOneWins(Rules):
    """Anyone's leaving settles it, and changes what there is to see."""

    over = False

    def play(self):
        yield from self.table.ask(1, Question("go", "Go?", lambda eyes: [Option({"do": "go"})]))
        return Result((0,))

    def settled(self, left):
        self.over = True
        return Result((1,))

    def view(self, eyes):
        return {"over": self.over}

    def label(self, option, eyes):
        return ("too late" if self.over else "go",)


async def test_a_bot_sees_the_game_as_it_was_asked_and_its_late_answer_is_dropped(slow):
    game = replace(TINY, rules=LastOneWins, bots={"slow": slow.make})
    async with hosted(game, players=2) as (host, join), join(game=game, bot="slow") as guest:
        await trio.to_thread.run_sync(slow.thinking.wait, 20)
        questions = guest._driver.peer.questions
        prompt = questions.for_bot
        host.resign()
        end = await until(guest, End)
        questions.take_from_bot(prompt, prompt.options[0])
    assert (end.winners, prompt.view, prompt.labels) == ((1,), {"over": False}, [("go",)])
    assert p2parena.verify(end.transcript, game=game).status == "finished"


@pytest.mark.parametrize(
    ("answer", "error"), [(lambda _: 1 // 0, ZeroDivisionError), (lambda _: 9, IndexError)]
)
async def test_a_bots_fault_comes_out_of_the_block_as_it_is(answer, error):
    game = replace(TINY, bots={"default": lambda setup, rng: answer})
    await refused(p2parena.play(game, players=2), error)


async def test_seats_whose_events_are_not_read_finish_as_members(monkeypatch, tmp_path):
    monkeypatch.setattr(blocking, "_MAX_HANDED_OVER", 5)
    game = long_story.GAME
    async with hosted(game, players=3, grace=2) as (host, join), join(game=game, bot="default") as unread:
        threaded = p2parena.BlockingSeat(join(game=game, bot="default", home=tmp_path))
        try:
            end = await play_out(host)
            assert threaded._items.qsize() == 5
            stories = [[event async for event in unread], await trio.to_thread.run_sync(list, threaded)]
        finally:
            await trio.to_thread.run_sync(threaded.close)
    assert p2parena.verify(end.transcript, game=game).removed == ()
    for story in stories:
        numbers = [event.event["number"] for event in story if isinstance(event, Happening)]
        assert (numbers, story[-1].status) == (list(range(long_story.LINES)), "finished")


def test_a_long_unread_story_costs_no_chat():
    queue, line = EventQueue(), Chat(1, "Bo", "hi")
    for event in (*[Happening(1, {}, "")] * MAX_UNREAD_CHATTER, line):
        queue.put(event)
    assert queue._events[-1] == line


def test_unread_invite_codes_are_bounded_and_the_latest_is_kept():
    queue = EventQueue()
    for number in range(MAX_UNREAD_CHATTER + 5):
        queue.put(Lobby(str(number), ()))
    assert len(queue._events) <= MAX_UNREAD_CHATTER
    assert queue._events[-1].code == str(MAX_UNREAD_CHATTER + 4)


async def test_a_table_of_bots_does_not_run_away_from_a_reader_that_never_waits():
    unread = []
    async with p2parena.demo("ring", players=2, seed=1) as seat:
        async for _ in seat:
            unread.append(len(seat._events._events))
    assert len(unread) > 200
    assert max(unread) < 50
