"""What the default bot would do, from a seat's own view."""

from dataclasses import replace

import pytest

import p2parena
from p2parena import Ask
from p2parena.testing.tiny import TINY


def with_bot(answer):
    return replace(TINY, bots={"default": lambda setup, rng: answer})


async def test_it_is_the_default_bots_answer_from_the_seats_own_view_and_plays_nothing(evening):
    views = []
    game = with_bot(lambda prompt: views.append(prompt.view) or 1)
    ada = await evening.host(game, players=2, room=False, plays=False)
    await evening.join("Bo", room=False, game=game)
    ask = await ada.until(Ask)
    assert await ada.seat.suggest(ask.id) == 1
    assert views == [ask.view]
    assert ask.view["hands"][1] == [None]
    ada.seat.choose(ask.id, 0)
    with pytest.raises(p2parena.AnswerError) as caught:
        await ada.seat.suggest(ask.id)
    assert caught.value.code == "stale-question"


@pytest.mark.parametrize("answer", [lambda prompt: 1 / 0, lambda prompt: 99])
async def test_a_bot_that_fails_costs_only_the_suggestion(evening, answer):
    game = with_bot(answer)
    ada = await evening.host(game, players=2, room=False, plays=False)
    await evening.join("Bo", room=False, game=game)
    with pytest.raises(p2parena.AnswerError) as caught:
        await ada.seat.suggest((await ada.until(Ask)).id)
    assert caught.value.code == "no-suggestion"
    ada.play()
    assert (await ada.until(p2parena.End)).status == "finished"


@pytest.mark.parametrize("game", ["oracle", "ring"])
def test_a_question_always_gets_the_same_suggestion(game):
    with p2parena.BlockingSeat(p2parena.play(game, players=2)) as seat:
        for _ in range(4):
            ask = next(event for event in seat if isinstance(event, Ask))
            (option,) = {seat.suggest(ask.id) for _ in range(3)}
            seat.choose(ask.id, option)
