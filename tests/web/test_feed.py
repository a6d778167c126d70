"""What pages are told and when, on a mock clock."""

import json

import pytest
import trio
import trio.testing

import p2parena
from p2parena_cli.web import feed, listener, open_pages
from p2parena_cli.web.relay import SeatRelay


async def backlog(source):
    told, reader = [], source.reader()
    while (message := json.loads(await anext(reader)))["type"] != "live":
        told.append(message)
    return told


async def test_a_page_that_never_reads_holds_nothing_back():
    source = feed.Feed()
    source.restart({"type": "room"})
    stalled = source.reader()
    for number in range(3 * feed.MAX_CHAT_LINES):
        source.add({"type": "chat", "text": number})
        source.add({"type": "view", "step": number})
    kept = await backlog(source)
    assert len(kept) == 1 + feed.MAX_CHAT_LINES + 1
    assert kept[-2:] == [{"type": "chat", "text": number}, {"type": "view", "step": number}]
    assert [json.loads(await anext(stalled)) for _ in range(3)] == [kept[0], {"type": "live"}, kept[1]]


async def test_an_answered_question_is_not_asked_again():
    source = feed.Feed()
    for kind in ("event", "ask", "event", "answered"):
        source.add({"type": kind})
    assert [message["type"] for message in await backlog(source)] == ["event", "event", "answered"]


async def test_each_absent_player_has_a_question_of_their_own():
    source = feed.Feed()
    for kind, seat in (("absent", 1), ("absent", 2), ("absent", 2), ("absence-over", 1)):
        source.add({"type": kind, "seat": seat})
    assert await backlog(source) == [{"type": "absent", "seat": 2}, {"type": "absence-over", "seat": 1}]


async def steps(count, kind="attack"):
    for step in range(count):
        yield p2parena.Happening(step, {"kind": kind}, "Bo attacks.")
        yield p2parena.View(step, {})
    yield p2parena.End("finished", (0,), {}, "Bo wins.")


class Events:
    """A seat that is in no room, and only gives these events."""

    in_room = eliminated = False
    roster = invitation = transcript = None
    orders = ()

    def __init__(self, events):
        self._events = events

    def __aiter__(self):
        return self._events


async def test_moves_are_paced_until_the_player_skips(autojump_clock, nursery):
    source, pages = feed.Feed(), open_pages.OpenPages()
    table = SeatRelay(Events(steps(20)), source, pages, pace=2)
    await table.collect()
    with pages.page():
        nursery.start_soon(table.narrate)
        await trio.sleep(5)
        assert sum(message["type"] == "event" for message in await backlog(source)) == 3
        table.skip()
        await trio.sleep(0.1)
        assert (await backlog(source))[-2]["type"] == "result"


async def draws(game):
    """A game in which a card is drawn in each of ten steps."""
    yield p2parena.Start("ab", game, None, ("Ada", "Bo"), p2parena.load_ruleset(game))
    async for event in steps(10, "draw"):
        yield event


@pytest.mark.parametrize(("game", "seconds"), [("oracle", 10), ("ring", 20)])
async def test_a_kind_of_event_is_minor_only_in_the_game_that_says_so(autojump_clock, game, seconds):
    pages = open_pages.OpenPages()
    relay = SeatRelay(Events(draws(game)), feed.Feed(), pages, pace=2)
    await relay.collect()
    with pages.page():
        await relay.narrate()
    assert trio.current_time() == seconds


async def test_the_score_waits_for_the_story_and_the_next_lobby_does_not(autojump_clock, nursery):
    async def evening():
        async for event in draws("oracle"):
            yield event
        yield p2parena.Score(1, (), "Bo 1.")
        yield p2parena.Chat(1, "Bo", "Again?")
        await trio.sleep(3)
        yield p2parena.Roster("ring", 2, (), 60, None, ruleset=ring, seat=0, text="Waiting for Bo.")
        await trio.sleep(3)
        yield p2parena.Start("cd", "ring", 0, ("Ada", "Bo"), ring)

    async def shown():
        return {message["type"]: message for message in await backlog(source)}

    ring, source, pages = p2parena.load_ruleset("ring"), feed.Feed(), open_pages.OpenPages()
    source.restart({"type": "room"})
    seat = Events(evening())
    seat.in_room = True
    relay = SeatRelay(seat, source, pages, pace=2)
    with pages.page():
        nursery.start_soon(relay.collect)
        nursery.start_soon(relay.narrate)
        await trio.sleep(2)
        assert {"chat", "result", "score"} & set(await shown()) == {"chat"}
        await trio.sleep(2)
        assert (await shown())["phase"] == {"type": "phase", "phase": "lobby", "outcome": "Bo wins."}
        await trio.sleep(60)
        assert set(await shown()) == {"room", "chat", "score", "roster", "game", "phase", "stake", "start"}


async def test_nothing_is_paced_for_a_page_that_never_comes(autojump_clock):
    table = SeatRelay(Events(steps(100)), feed.Feed(), open_pages.OpenPages(), pace=2)
    await table.collect()
    await table.narrate()
    assert trio.current_time() == open_pages.FIRST_PAGE_SECONDS


async def test_a_stalled_page_does_not_hold_up_the_exit():
    async def endless(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        sending.set()
        while True:
            await send({"type": "http.response.body", "body": bytes(1 << 20), "more_body": True})

    sending, listening = trio.Event(), await listener.listen()
    async with await trio.testing.open_stream_to_socket_listener(listening) as stream:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(listener.serve, endless, listening)
            await stream.send_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            await sending.wait()
            await trio.testing.wait_all_tasks_blocked(0.05)
            nursery.cancel_scope.cancel()
        assert (await stream.receive_some()).startswith(b"HTTP/1.1 200")
