"""Which bot plays the bots' seats: at the start, in the lobby, after `resume` and in the next game."""

import json
from dataclasses import replace

import pytest

import p2parena
from p2parena import Ask, End, Notice, Roster, Start
from p2parena.engine import Option, Question
from p2parena.testing.tiny import TINY
from tests.seating.room import refusal


class Spy:
    """A maker that notes the seats for which its bots answer."""

    def __init__(self):
        self.seats = set()

    def __call__(self, setup, rng):
        return self.answer

    def answer(self, prompt):
        self.seats.add(prompt.seat)
        return 0


@pytest.fixture
def spies():
    return {"default": Spy(), "sly": Spy()}


@pytest.fixture
def game(spies):
    return replace(TINY, bots=spies)


async def events_of(sitting):
    async with sitting as seat:
        return [event async for event in seat]


async def test_functions_play_the_own_seat_and_the_others():
    own, others = Spy(), Spy()
    events = await events_of(p2parena.play(TINY, players=3, bot=own.answer, opponents=others))
    assert (events[-1].status, own.seats, others.seats) == ("finished", {0}, {1, 2})


@pytest.mark.parametrize(
    ("sit", "code"),
    [
        (lambda: p2parena.play(TINY, players=2, opponents="nobody"), "unknown-bot"),
        (lambda: p2parena.host(TINY, players=2, opponents=lambda: 0), "bad-bot"),
    ],
)
async def test_a_bad_bot_is_refused_before_there_is_a_game(sit, code):
    with pytest.raises(p2parena.InputError) as caught:
        async with sit():
            pytest.fail("a seat was taken")
    assert caught.value.code == code


async def test_a_guests_bad_bot_is_refused_before_the_host_is_troubled(evening):
    ada = await evening.host()
    with pytest.raises(p2parena.InputError, match="This is 3"):
        await evening.join("Bo", bot=3)
    ada.seat.chat("anyone?")
    await ada.until(p2parena.Chat)
    assert (len(ada.seen(Roster)), ada.seen(Notice)) == (1, [])


async def test_an_opponents_bad_answer_comes_out_of_the_block():
    with pytest.raises(p2parena.InputError, match="'bid' with 9"):
        await events_of(p2parena.play(TINY, players=2, bot="default", opponents=lambda prompt: 9))


async def test_the_host_changes_them_in_the_lobby_and_they_go_on_to_the_next_game(evening, game, spies):
    ada = await evening.host(game, bots=1)
    bo = await evening.join("Bo")
    assert (await bo.until(Roster)).opponents is None
    assert refusal(bo.seat.change, opponents="random") == "not-host"
    assert refusal(ada.seat.change, bots=2, opponents="nobody") == "unknown-bot"
    assert refusal(ada.seat.change, bots=99, opponents="sly") == "bad-players"
    assert (len(ada.seat.roster.players), ada.seat.roster.opponents) == (3, "default")
    await bo.leave()

    ada.seat.change(opponents="sly")
    await ada.roster(lambda roster: roster.opponents == "sly" and len(roster.players) == 2)
    ada.seat.start()
    await ada.until(End)
    spies["sly"].seats.clear()
    ada.seat.again()
    ada.seat.ready()
    await ada.until(End)
    assert (spies["sly"].seats, spies["default"].seats) == ({1}, set())

    ada.seat.again("ring")
    assert "no bot 'sly'" in (await ada.notice("opponents-changed")).text
    assert (await ada.until(Roster)).opponents == "default"


async def test_another_game_in_the_lobby_keeps_them_only_if_it_has_them(evening, game):
    ada = await evening.host(game, opponents="random")
    ada.seat.change("ring")
    assert ada.seat.roster.opponents == "random"
    ada.seat.change(game, opponents="sly")
    ada.seat.change("ring")
    await ada.notice("opponents-changed")
    assert (ada.seat.roster.opponents, len(ada.seen(Notice))) == ("default", 1)


def as_in_the_first_release(home):
    [path] = home.glob("journals/*/notes.json")
    notes = json.loads(path.read_text())
    path.write_text(
        json.dumps({key: notes[key] for key in ("version", "code", "out", "bind", "ports", "addresses")})
    )


@pytest.mark.parametrize(
    ("meanwhile", "plays", "notice"),
    [
        ("nothing", "sly", None),
        ("old notes", "default", None),
        ("uninstalled", "default", "no bot 'sly'"),
        ("function", "default", "were a function"),
        ("function given again", "sly", None),
    ],
)
async def test_who_plays_after_resume(game, spies, tmp_path, meanwhile, plays, notice):
    class Late(TINY.rules):
        """The bot has no question until the person has answered one."""

        def play(self):
            wait = Question("wait", "Go?", lambda eyes: [Option({})])
            yield from self.table.ask(0, wait)
            return (yield from super().play())

    game = replace(game, rules=Late)
    opponents = spies["sly"] if meanwhile.startswith("function") else "sly"
    async with p2parena.play(game, players=2, opponents=opponents) as seat:
        while not isinstance(await anext(seat), Ask):
            pass
    if meanwhile == "old notes":
        as_in_the_first_release(tmp_path / "home")
    if meanwhile == "uninstalled":
        game = replace(game, bots={"default": spies["default"]})
    again = opponents if meanwhile == "function given again" else None

    events = await events_of(p2parena.resume(game=game, bot=lambda prompt: 0, opponents=again))
    assert {name: spy.seats for name, spy in spies.items() if spy.seats} == {plays: {1}}
    assert events[-1].status == "finished"
    if notice is None:
        assert isinstance(events[0], Start)
    else:
        assert (events[0].code, notice in events[0].text) == ("opponents-changed", True)
