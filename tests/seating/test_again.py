"""After the result: chat goes on, anyone calls the next game, and the room keeps the score."""

import pytest
import trio

import p2parena
from p2parena import Ask, Chat, End, Removal, Roster, Score, Start
from tests.net.helpers import verdict
from tests.seating.room import finish, names, refusal


async def all_get_ready(*friends):
    for friend in friends:
        await friend.roster(lambda roster: len(roster.players) >= len(friends))
        friend.seat.ready()
    return [await friend.until(Start) for friend in friends]


async def test_a_guest_calls_the_next_game_after_the_host_has_gone_and_a_newcomer_takes_a_seat(evening):
    ada, bo, cy = await evening.table("Bo", "Cy")
    first = await finish(ada, bo, cy)
    ada.seat.chat("good night")
    await ada.leave()
    assert (await cy.until(Chat)).text == "good night"
    assert "Ada" in (await cy.notice("left-room")).text

    bo.seat.again()
    await cy.roster(lambda roster: names(roster) == ["Bo", "Cy"])
    assert refusal(cy.seat.again) == "already-called"
    # The newcomer has the same code, and asks a guest, who is not the host.
    di = await evening.join("Di", address=cy.seat.invitation.addresses[0])
    assert (await di.until(Score)).games == 1
    starts = await all_get_ready(bo, cy, di)
    assert [(start.seat, start.code) for start in starts] == [(seat, evening.lobby.code) for seat in range(3)]
    assert cy.seat._driver.peer.charter.previous.hex() == first.table

    second = await finish(bo, cy, di)
    assert first.table[:16] not in evening.saved("Bo")
    scores = [await friend.until(Score, lambda score: score.games == 2) for friend in (bo, cy, di)]
    assert scores[0] == scores[1] == scores[2]
    winners = [each.names[seat] for each in (first, second) for seat in each.winners]
    assert {each.name: (each.games, each.wins) for each in scores[0].standings} == {
        name: (games, winners.count(name)) for name, games in {"Ada": 1, "Bo": 2, "Cy": 2, "Di": 1}.items()
    }
    assert [game.table for game in p2parena.finished_games(evening.home("Bo"))] == [second.table, first.table]


@pytest.mark.slow
async def test_two_who_call_at_the_same_moment_end_up_at_one_table(evening):
    friends = ada, bo, cy = await evening.table("Bo", "Cy")
    await finish(*friends)
    for caller in (cy, bo):
        caller.seat.again()
        caller.seat.ready()
    await ada.roster(lambda roster: names(roster)[0] == "Bo" and len(roster.players) == 3)
    ada.seat.ready()
    assert (await finish(*friends)).names[0] == "Bo"


async def test_the_next_game_can_be_another_and_keeps_the_bots_and_each_transcript(evening, tmp_path):
    ada, bo = await evening.table("Bo", bots=1, out=tmp_path / "night.p2pa")
    first = await finish(ada, bo)
    assert refusal(ada.seat.again, "chess") == "unknown-game"
    ada.play(False), bo.play(False)
    ada.seat.again("ring", ruleset="short")
    roster = await bo.roster(lambda roster: roster.game == "ring")
    assert (names(roster), bool(roster.changes)) == (["Ada", "Bo", "Alder"], True)
    ada.seat.ready(), bo.seat.ready()
    await ada.until(Ask)
    await ada.leave()
    assert p2parena.verify(tmp_path / "night-2.p2pa").game == "ring"
    assert verdict(ada.seen(End)[0]) == first


@pytest.mark.slow
async def test_if_the_caller_goes_home_someone_else_can_call(evening):
    friends = ada, bo, cy = await evening.table("Bo", "Cy")
    await finish(*friends)
    ada.seat.again()
    await bo.until(Roster), await cy.until(Roster)
    await ada.leave()
    await bo.notice("lobby-closed"), await cy.notice("lobby-closed")
    cy.seat.again()
    assert (await all_get_ready(cy, bo))[1].names == ("Cy", "Bo")


async def test_the_next_game_cannot_be_called_too_soon(evening):
    ada = await evening.host(players=2, plays=False)
    assert refusal(ada.seat.again) == "not-over"
    await evening.join("Bo", room=False, plays=False)
    ada.seat.ready()
    await ada.until(Ask)
    assert refusal(ada.seat.again) == "not-over"


@pytest.mark.slow
async def test_someone_who_comes_between_two_games_waits_for_the_call(evening):
    ada, bo = await evening.table("Bo")
    await finish(ada, bo)
    with pytest.raises(p2parena.TableError, match="nobody has called the next"):
        await evening.join("Program", room=False)
    cy = await evening.join("Cy")
    await cy.notice("between-games")
    bo.seat.again()
    assert set((await all_get_ready(ada, bo, cy))[0].names) == {"Ada", "Bo", "Cy"}


async def test_one_who_gave_up_stays_in_the_room_learns_the_result_and_plays_the_next(evening):
    friends = ada, bo, cy = await evening.table("Bo", "Cy", plays=False)
    await cy.until(Ask)
    cy.seat.resign()
    assert (await cy.until(End)).status == "resigned"
    cy.seat.chat("still here")
    assert (await ada.until(Chat)).text == "still here"
    ada.play(), bo.play()
    result = await ada.until(End)
    assert result.text in (await cy.notice("game-over")).text
    assert cy.seat.transcript.read_bytes() == result.transcript.read_bytes()
    cy.seat.again()
    assert len((await all_get_ready(*friends))[0].names) == 3


@pytest.mark.slow
async def test_a_game_whose_last_player_has_gone_home_does_not_end_the_evening(evening):
    friends = await evening.table("Bo", "Cy", plays=False, grace=1, mode="friendly")
    for friend in friends:
        await friend.until(Ask)
        friend.play(), friend.play(False)
    out = friends.pop((await friends[0].until(Removal)).seat)
    gone, stayer = friends
    await gone.leave()
    stayer.seat.resign()
    await stayer.until(End)
    with trio.fail_after(30):
        while not stayer.seat._driver.peer.is_abandoned:
            assert refusal(stayer.seat.again) == "not-over"
            await trio.sleep(0.05)
    stayer.seat.again()
    assert "eliminated" in (await out.until(End)).text
    assert (await all_get_ready(stayer, out))[0].names == (stayer.name, out.name)
