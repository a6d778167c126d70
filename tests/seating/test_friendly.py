"""Friendly tables over real sockets. The peer's own tests have the finer points."""

import pytest

import p2parena
from p2parena import AbsenceOver, Absent, Ask, Chat, End, Removal
from tests.seating.room import finish, refusal

FRIENDLY = {"grace": 1, "mode": "friendly", "plays": False}


@pytest.mark.slow
async def test_the_table_asks_about_a_friend_and_the_question_ends_when_they_return(evening):
    ada, bo, cy = await evening.table("Bo", "Cy", **FRIENDLY)
    # Until its first message, a seat that is slow to start can count as absent.
    await ada.until(Ask)
    assert refusal(ada.seat.play_on, 2) == refusal(ada.seat.wait, 99) == "not-absent"
    await cy.leave()
    question = await ada.until(Absent)
    assert (question.seat, question.agreed, question.seconds) == (2, (), None)
    await bo.until(Absent)
    bo.seat.wait(2), ada.seat.play_on(2)
    late = await ada.until(Absent, lambda question: question.seconds == 0)
    assert (late.agreed, late.waiting) == ((0,), (1,))
    cy = await evening.join("Cy")
    assert (await ada.until(AbsenceOver)).text == "Cy is back."
    ada.play(), bo.play()
    assert "silent" not in [each.why for each in (await finish(ada, bo, cy)).removed]


@pytest.mark.slow
async def test_one_word_is_enough_when_nobody_objects_and_bots_follow_their_host(evening):
    ada, bo, cy = await evening.table("Bo", "Cy", bots=2, **FRIENDLY)
    await cy.leave()
    await ada.until(Absent), await bo.until(Absent)
    ada.seat.wait(2), bo.seat.play_on(2)
    await bo.until(Absent, lambda question: (question.seconds, question.waiting) == (0, (0,)))
    assert not bo.seen(Removal)
    ada.seat.play_on(2)
    assert (await bo.until(Removal)).why == "silent"
    assert "without Cy" in (await bo.until(AbsenceOver)).text


@pytest.mark.slow
async def test_a_host_who_has_given_up_is_still_asked_for_its_bots(evening):
    ada, bo = await evening.table("Bo", bots=2, **FRIENDLY)
    await ada.until(Ask)
    ada.seat.resign()
    await bo.until(Removal)
    await bo.leave()
    await ada.until(Absent)
    ada.seat.play_on(1)
    await ada.notice("game-over")


@pytest.mark.parametrize("room", [True, False])
async def test_an_eliminated_player_watches_chats_and_gets_the_result(evening, room):
    friends = [await evening.host(players=4, room=room, mode="friendly", plays=False)]
    friends += [await evening.join(name, room=room, plays=False) for name in ("Bo", "Cy", "Di")]
    for friend in friends if room else ():
        friend.seat.ready()
    for friend in friends:
        await friend.until(Ask)
        friend.play(), friend.play(False)
    played = await friends[0].until(p2parena.Happening, lambda news: news.event["kind"] == "played")
    out = friends[played.event["loser"]]
    stayer = next(friend for friend in friends if friend is not out)
    removal = await stayer.until(Removal)
    assert (removal.why, removal.eliminated, "resigned" in removal.text) == ("resigned", True, False)
    assert out.seat.eliminated
    out.seat.chat("well played")
    assert (await stayer.until(Chat)).name == out.name
    for friend in friends:
        friend.play()
    verdict = await finish(*friends)
    assert verdict.to_json()["removed"] == [{"seat": removal.seat, "why": "resigned", "eliminated": True}]
    assert [end.status for end in out.seen(End)] == ["finished"]
    assert out.seen(Removal) == ([removal] if room else [])


@pytest.mark.slow
async def test_one_answer_covers_an_absent_host_and_its_bots(evening):
    ada, bo, cy, di = await evening.table("Bo", "Cy", "Di", bots=1, **FRIENDLY)
    await ada.leave()
    assert "Alder" in (await bo.until(Absent)).text
    bo.seat.play_on(0)
    assert {(await di.until(Removal)).seat, (await di.until(Removal)).seat} == {0, 4}
    assert {question.seat for question in cy.seen(Absent)} == {0}
