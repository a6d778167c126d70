"""A seat that one player's computer runs for another person."""

import os

import pytest
import trio

import p2parena
from p2parena import Absent, Ask, Chat, End, Removal, Score, Start
from p2parena.wire.keys import Key
from tests.seating.room import eventually, finish, names, refusal
from tests.seating.test_again import all_get_ready

FRIENDLY = {"grace": 1, "mode": "friendly"}


def runners(players):
    return {each.name: None if each.run_by is None else players[each.run_by].name for each in players}


async def begin(ada, *others):
    for friend in others:
        friend.seat.ready()
    ada.seat.start()
    return [await friend.until(Start) for friend in (ada, *others)]


async def two_laptops_with_a_phone_each(evening, plays=True, **options):
    ada = await evening.host(plays=plays, **options)
    bo = await evening.join("Bo", plays=plays)
    return ada, bo, await evening.phone(ada, "Cy", plays=plays), await evening.phone(bo, "Di", plays=plays)


async def test_every_roster_start_and_verdict_says_who_runs_whom_and_so_does_the_next_game(evening):
    friends = _, bo, cy, di = await two_laptops_with_a_phone_each(evening)
    truth = {"Ada": None, "Bo": None, "Cy": "Ada", "Di": "Bo"}
    for friend in friends:
        assert runners((await friend.roster(lambda roster: len(roster.players) == 4)).players) == truth
    di.seat.chat("hello")
    assert (await cy.until(Chat)).name == "Di"
    assert [runners(start.players) for start in await begin(*friends)] == [truth] * 4
    verdict = await finish(*friends)
    assert runners(verdict.players) == truth
    assert len({each.fingerprint for each in verdict.players}) == 4
    assert not any(each.bot for each in verdict.players)

    assert refusal(di.seat.again) == "not-host"
    bo.seat.again()
    assert [runners(start.players) for start in await all_get_ready(*friends)] == [truth] * 4
    await finish(*friends)
    score = await cy.until(Score, lambda score: score.games == 2)
    assert {each.name: each.games for each in score.standings} == dict.fromkeys(truth, 2)


async def test_a_run_seat_cannot_run_another_and_a_game_against_bots_has_none(evening, tmp_path):
    cy = await evening.phone(await evening.host(), "Cy")
    async with p2parena.play("oracle", players=2, home=tmp_path / "alone") as alone:
        for owner in (cy.seat, alone):
            with pytest.raises(p2parena.TableError) as caught:
                async with p2parena.join_through(owner, "Di"):
                    pass
            assert caught.value.code == "no-runner"


async def test_a_name_is_never_a_path_and_the_owner_keeps_their_own(evening):
    ada = await evening.host()
    await evening.phone(ada, "../../x")
    assert names(await ada.roster(lambda roster: len(roster.players) == 2)) == ["Ada", "../../x"]
    (folder,) = (evening.home("Ada") / "guests").iterdir()
    assert folder.name.isalnum()
    assert p2parena.player_name(evening.home("Ada")) == "Ada"


async def test_nobody_can_claim_that_another_player_runs_their_seat(evening, monkeypatch):
    ada = await evening.host()

    def forged(runner, lobby, key):
        return ada.seat._stay.room.person.key.public, Key(os.urandom(32)).sign(key)[:64]

    monkeypatch.setattr("p2parena.seating.lobby.guest_seat.vouch", forged)
    with pytest.raises(p2parena.TableError):
        await evening.join("Mallory")
    assert names(ada.seat.roster) == ["Ada"]


async def test_the_seats_that_a_guest_runs_go_when_that_guest_is_removed(evening):
    ada, *_ = await two_laptops_with_a_phone_each(evening)
    await ada.roster(lambda roster: len(roster.players) == 4)
    ada.seat.remove(1)
    roster = await ada.roster(lambda roster: "Bo" not in names(roster))
    assert runners(roster.players) == {"Ada": None, "Cy": "Ada"}


async def test_the_owner_resumes_and_the_same_name_gets_the_same_seat_with_the_memo(evening):
    friends = ada, bo, cy, di = await two_laptops_with_a_phone_each(evening, plays=False, mode="friendly")
    bo.seat.keep_memo("in the lobby")
    starts = await begin(*friends)
    hand = (await di.until(Ask)).view
    assert bo.seat.memo == "in the lobby"
    bo.seat.keep_memo("Di has a phone")
    assert refusal(bo.seat.keep_memo, "x" * 65_537) == "too-long"
    await di.leave(), await bo.leave()

    bo = await evening.resume("Bo")
    assert bo.seat.memo == "Di has a phone"
    di = await evening.phone(bo, "DI")
    assert (await di.until(Start)).seat == starts[3].seat
    assert (await di.until(Ask)).view == hand
    ada.play(), cy.play()
    assert "silent" not in [each.why for each in (await finish(ada, bo, cy, di)).removed]


@pytest.mark.slow
async def test_an_owner_who_has_resigned_can_still_resume_for_the_seat_that_it_runs(evening):
    friends = ada, bo, cy, di = await two_laptops_with_a_phone_each(evening, plays=False, mode="friendly")
    await begin(*friends)
    await bo.until(Ask)
    bo.seat.resign()
    ada.play(), cy.play(), ada.play(False), cy.play(False)
    await bo.until(End)
    await di.leave(), await bo.leave()
    assert len(evening.saved("Bo")) == 1

    bo = await evening.resume("Bo")
    di = await evening.phone(bo, "Di")
    ada.play(), cy.play()
    assert (await finish(ada, cy, di)).status == "finished"
    await bo.until(Score)
    # A seat keeps its journal after the result, for as long as others need it to stay.
    await eventually(lambda: evening.saved("Bo") == [])
    assert not bo.gone.is_set()


@pytest.mark.slow
async def test_a_silent_phone_follows_its_owners_wait_and_can_answer_for_itself(evening):
    ada = await evening.host(plays=False, **FRIENDLY)
    bo, ed = await evening.join("Bo", plays=False), await evening.join("Ed", plays=False)
    phones = [await evening.phone(ada, name, plays=False) for name in ("Cy", "Di")]
    await begin(ada, bo, ed, *phones)
    await ed.leave()
    for friend in (ada, bo, *phones):
        await friend.until(Absent)
    ada.seat.wait(2), bo.seat.play_on(2)
    for friend in (bo, *phones):
        await friend.until(Absent, lambda question: question.seconds == 0)
    await trio.sleep(2)
    assert not bo.seen(Removal)
    for phone in phones:
        phone.seat.play_on(2)
    assert (await bo.until(Removal)).seat == 2


async def test_a_blocking_seat_can_run_one_too(tmp_path):
    def program():
        hosting = p2parena.host("oracle", name="Ada", room=True, home=tmp_path / "ada")
        with p2parena.BlockingSeat(hosting) as ada:
            next(event for event in ada if isinstance(event, p2parena.Roster))
            with p2parena.BlockingSeat(p2parena.join_through(ada, "Cy")) as cy:
                roster = next(event for event in cy if isinstance(event, p2parena.Roster))
                cy.keep_memo("mine")
                return cy.name, cy.memo, runners(roster.players)

    assert await trio.to_thread.run_sync(program) == ("Cy", "mine", {"Ada": None, "Cy": "Ada"})
