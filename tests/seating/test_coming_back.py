"""Lost links, lost messages and lost processes, before the game and during it."""

import pytest

import p2parena
from p2parena import Ask, Chat, End, Removal, Roster, Score, Spectators, Start, Waiting
from p2parena.seating.lobby.guest_links import GuestLinks
from p2parena.seating.lobby.host import HostLobby
from p2parena.seating.lobby.messages import Begin, Draft
from p2parena.storage.saved import GameFolder
from tests.seating.room import eventually, finish, names, refusal


def lobby_of(friend):
    return friend.seat._stay.room.lobby


def lose(monkeypatch, kind, name):
    """The host's messages of this kind never reach that guest, whose link stays open."""
    part, tell_all = GuestLinks.part, GuestLinks.tell_all

    def lossy_part(self, guest, last=None):
        if not (isinstance(last, kind) and guest.place.name == name):
            part(self, guest, last)

    def lossy_tell_all(self, message):
        if not isinstance(message, kind):
            tell_all(self, message)
        for guest in self._seats.guests if isinstance(message, kind) else ():
            if guest.place.name != name:
                guest.tunnel.post(message)

    monkeypatch.setattr(GuestLinks, "part", lossy_part)
    monkeypatch.setattr(GuestLinks, "tell_all", lossy_tell_all)


async def ready_to_sign(evening, **options):
    ada = await evening.host(players=3, **options)
    bo, cy = await evening.join("Bo"), await evening.join("Cy")
    for friend in (ada, bo, cy):
        friend.seat.ready()
    return ada, bo, cy


async def has_signed(friend):
    await eventually(lambda: any(guest.agreed for guest in lobby_of(friend).seats.guests))


async def test_a_guest_whose_link_breaks_gets_the_same_seat_and_its_chat_is_delivered(evening):
    ada = await evening.host()
    bo, cy = await evening.join("Bo"), await evening.join("Cy")
    bo.seat.ready()
    await ada.roster(lambda roster: len(roster.players) == 3 and roster.players[1].ready)
    lobby_of(bo)._seat.tunnel.link.drop()
    await bo.notice("reconnecting")
    bo.seat.chat("am I back?")
    await bo.notice("chat-not-sent")
    assert "Bo" in (await cy.roster(lambda roster: roster.players[1].away)).text
    back = await cy.roster(lambda roster: not roster.players[1].away)
    assert (names(back), back.players[1].ready) == (["Ada", "Bo", "Cy"], True)
    assert (await cy.until(Chat)).text == "am I back?"
    assert len(bo.seen(Chat)) == 1


async def test_a_guest_who_was_removed_while_away_does_not_come_back_by_itself(evening):
    ada = await evening.host()
    bo = await evening.join("Bo")
    lobby_of(bo)._seat.tunnel.link.drop()
    await ada.roster(lambda roster: roster.players[-1].away)
    ada.seat.remove(1)
    await bo.gone.wait()
    assert (bo.error.code, names(ada.seat.roster)) == ("removed", ["Ada"])


async def test_a_guest_whose_start_is_lost_asks_around_and_plays(evening, monkeypatch):
    lose(monkeypatch, Begin, "Bo")
    friends = await ready_to_sign(evening)
    assert [each.why for each in (await finish(*friends)).removed if not each.eliminated] == []


@pytest.mark.slow
async def test_another_guest_can_show_that_the_game_began_when_the_host_has_gone(evening, monkeypatch):
    lose(monkeypatch, Begin, "Bo")
    ada, bo, cy = await ready_to_sign(evening)
    table = (await cy.until(Start)).table
    await ada.leave()
    assert (await bo.until(Start)).table == table


@pytest.mark.parametrize("way", ["join", "resume"])
async def test_a_guest_who_stops_just_after_signing_returns_to_the_game(evening, monkeypatch, way):
    lose(monkeypatch, Begin, "Bo")
    ada, bo, cy = await ready_to_sign(evening)
    table = (await ada.until(Start)).table
    await bo.leave()
    assert not bo.seen(Start)
    assert evening.saved("Bo") == [table[:16]]
    bo = await getattr(evening, way)("Bo")
    assert (await finish(ada, bo, cy)).table == table


@pytest.mark.slow
async def test_a_host_that_stops_before_it_says_start_brings_everyone_along_when_it_returns(
    evening, monkeypatch
):
    monkeypatch.setattr(HostLobby, "begin", lambda *_: None)
    ada, bo, cy = await ready_to_sign(evening)
    table = (await ada.until(Start)).table
    await ada.leave()
    await bo.notice("reconnecting")
    assert (await finish(await evening.resume("Ada"), bo, cy)).table == table


async def test_a_signature_is_taken_back_from_the_disk_when_the_lobby_moves_on(evening, monkeypatch):
    lose(monkeypatch, Draft, "Cy")
    ada, bo, _ = await ready_to_sign(evening)
    await has_signed(ada)
    assert len(evening.saved("Bo")) == 1
    assert refusal(bo.seat.ready, False) == "not-in-lobby"
    ada.seat.remove(2)
    await bo.roster(lambda roster: len(roster.players) == 2 and roster.players[1].ready)
    assert evening.saved("Bo") == []


async def test_a_guest_who_stops_after_signing_a_table_that_never_began_is_back_in_the_lobby(
    evening, monkeypatch
):
    with monkeypatch.context() as patch:
        lose(patch, Draft, "Cy")
        ada, bo, cy = await ready_to_sign(evening)
        await has_signed(ada)
        await bo.leave()
        await ada.roster(lambda roster: len(roster.players) == 3 and roster.players[1].away)
    bo = await evening.join("Bo")
    assert (await finish(ada, bo, cy)).names == ("Ada", "Bo", "Cy")
    await bo.leave()
    assert evening.saved("Bo") == []


async def test_a_guest_signs_nothing_that_it_could_not_save(evening, monkeypatch):
    def full(self, own, bots):
        raise p2parena.StorageError("No space left on device.")

    monkeypatch.setattr(GameFolder, "begin", full)
    ada = await evening.host(players=2, grace=1, room=False)
    bo = await evening.join("Bo", room=False)
    await bo.gone.wait()
    assert "No space" in str(bo.error)
    assert lobby_of(ada).is_open


async def test_the_same_code_returns_a_player_to_the_seat_with_the_roster_and_the_chat(evening):
    ada = await evening.host(bots=1, plays=False)
    bo = await evening.join("Bo", plays=False)
    bo.seat.chat("in the lobby")
    bo.seat.ready(), ada.seat.start()
    question = await bo.until(Ask)
    ada.seat.chat("in the game")
    await bo.until(Chat, lambda line: line.text == "in the game")
    await bo.leave()
    ada.seat.chat("while you were away")

    with pytest.raises(p2parena.TableError, match="full"):
        await evening.join("Cy", home=evening.home("Bo"))
    bo = await evening.join("Bo", plays=False)
    roster = await bo.until(Roster)
    assert ([player.bot for player in roster.players], roster.seat) == ([False, False, True], 1)
    await bo.until(Chat, lambda line: line.text == "while you were away")
    assert [(line.seat, line.text, line.earlier) for line in bo.seen(Chat)] == [
        (1, "in the lobby", True),
        (0, "in the game", True),
        (0, "while you were away", False),
    ]
    assert bo.seen(Ask)[0].id == question.id


async def test_a_program_that_resumes_gets_start_first_and_can_still_read_the_roster(evening):
    _, bo = await evening.table("Bo", plays=False)
    await bo.leave()
    bo = await evening.resume("Bo", room=False, plays=False)
    await bo.until(Ask)
    assert (type(bo.events[0]), bo.seen(Roster), names(bo.seat.roster)) == (Start, [], ["Ada", "Bo"])


@pytest.mark.slow
async def test_chat_said_to_nobody_is_delivered_after_both_have_stopped_and_come_back(evening):
    ada, bo = await evening.table("Bo", plays=False, grace=1, mode="friendly")
    await bo.leave()
    await ada.until(Waiting, lambda waiting: waiting.unreachable and waiting.advice)
    ada.seat.chat("see you tomorrow")
    await ada.notice("chat-not-sent")
    await ada.leave()
    bo = await evening.resume("Bo", plays=False)
    await bo.notice("maybe-over")
    await evening.resume("Ada", plays=False)
    assert (await bo.until(Chat)).text == "see you tomorrow"


async def dropped_and_finished(evening):
    ada, bo, cy = await evening.table("Bo", "Cy", plays=False, grace=1)
    await cy.until(Ask)
    await cy.leave()
    await ada.until(Removal)
    ada.play(), bo.play()
    return ada, bo, await finish(ada, bo)


@pytest.mark.slow
@pytest.mark.parametrize("room", [False, True])
async def test_one_who_was_dropped_learns_the_result_from_the_last_one_there(evening, room):
    ada, _, result = await dropped_and_finished(evening)
    await ada.leave()
    cy = await evening.resume("Cy", plays=False, room=room)
    end = await cy.until(End)
    assert (end.status, end.winners) == ("finished", result.winners)
    assert [(each.seat, each.why) for each in cy.seen(Removal)] == [(2, "silent")]
    assert end.transcript.read_bytes() == ada.seen(End)[0].transcript.read_bytes()
    await cy.leave()
    assert evening.saved("Cy") == []


@pytest.mark.slow
@pytest.mark.parametrize("others_restart", [False, True])
async def test_one_who_missed_the_end_and_the_next_game_gets_a_seat_at_the_one_after(evening, others_restart):
    ada, bo, _ = await dropped_and_finished(evening)
    ada.play(False), bo.play(False)
    ada.seat.again(), ada.seat.ready()
    await bo.until(Roster)
    bo.seat.ready()
    await ada.until(Start), await bo.until(Start)
    if others_restart:
        await ada.leave(), await bo.leave()
        ada, bo = await evening.resume("Ada", plays=False), await evening.resume("Bo", plays=False)
    cy = await evening.join("Cy", plays=False)
    await cy.notice("maybe-over" if others_restart else "next-game-begun")
    ada.play(), bo.play()
    await finish(ada, bo)
    bo.seat.again()
    await cy.until(Score, lambda score: score.games == 2)
    await ada.roster(lambda roster: len(roster.players) == 3)
    for friend in (ada, bo, cy):
        friend.seat.ready()
    cy.play()
    assert set((await finish(ada, bo)).names) == {"Ada", "Bo", "Cy"}


@pytest.mark.slow
async def test_the_players_see_how_many_watch_and_a_spectator_sees_whom_they_wait_for(evening):
    ada, bo, cy = await evening.table("Bo", "Cy", plays=False, grace=2, mode="friendly")
    watcher = await evening.watch()
    assert "chat" in (await cy.until(Spectators, lambda news: news.count == 1)).text
    bo.play()
    await watcher.until(Waiting, lambda waiting: waiting.deciding == (0, 2))
    # The spectator was following Ada.
    await ada.leave()
    seen = await watcher.until(Waiting, lambda waiting: waiting.unreachable == (0,) and waiting.seconds == 0)
    assert seen.text == (await bo.until(Waiting, lambda waiting: waiting.seconds == 0)).text
    await watcher.leave()
    await cy.until(Spectators, lambda news: news.count == 0)


async def test_a_program_outside_the_room_hears_of_spectators_by_a_notice(evening):
    ada = await evening.host(players=2, bots=1, room=False, plays=False)
    await evening.watch()
    assert "1 spectator" in (await ada.notice("spectators")).text
    assert not ada.seen(Spectators)
