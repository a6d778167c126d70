"""A lobby in which people talk, say when they are ready, and let the host change things."""

from dataclasses import replace

import pytest
import trio

import p2parena
from p2parena import Chat, End, Roster, Start, find_game
from p2parena.seating.lobby.guest_links import GuestLinks
from p2parena.seating.lobby.messages import Said
from p2parena.testing.tiny import TINY
from tests.net.helpers import refused, verdict
from tests.seating.room import names, refusal

THREE_LIVES = {"start": {"life": 3}}


async def test_the_game_waits_for_everyone_to_be_ready_and_starts_with_those_who_came(evening):
    ada = await evening.host()
    assert refusal(ada.seat.start) == "bad-players"
    bo, cy = await evening.join("Bo"), await evening.join("Cy")
    assert (
        refusal(bo.seat.start) == refusal(bo.seat.remove, 2) == refusal(bo.seat.change, bots=1) == "not-host"
    )
    bo.seat.ready()
    ada.seat.start()
    waiting = await cy.roster(
        lambda roster: [player.ready for player in roster.players] == [True, True, False]
    )
    assert (waiting.text, waiting.seat, waiting.mode) == ("Waiting for Cy to be ready.", 2, "friendly")
    assert not ada.seen(Start)
    cy.seat.ready()
    start = await bo.until(Start)
    assert (start.names, start.mode, start.code) == (("Ada", "Bo", "Cy"), "friendly", evening.lobby.code)
    assert bo.seat.invitation.code == evening.lobby.code
    assert refusal(bo.seat.ready) == "not-in-lobby"


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ({}, "friendly"),
        ({"grace": 60}, "strict"),
        ({"grace": 5, "mode": "friendly"}, "friendly"),
        ({"mode": "strict"}, "strict"),
        ({"room": False, "players": 2}, "strict"),
    ],
)
async def test_a_table_is_friendly_for_a_host_in_a_room_who_gives_no_grace(evening, options, mode):
    assert (await (await evening.host(**options)).until(Roster)).mode == mode


@pytest.mark.parametrize("options", [{}, {"room": True, "mode": "cosy"}])
async def test_a_host_needs_a_known_mode_and_outside_a_room_a_number_of_players(options):
    assert await refused(p2parena.host(TINY, **options), p2parena.InputError)


async def test_house_rules_show_before_anyone_signs_and_a_change_takes_ready_back(evening):
    ada = await evening.host("oracle", players=2, plays=False)
    bo = await evening.join("Bo", plays=False)
    standard = await bo.until(Roster)
    assert standard.changes == ()
    bo.seat.ready()
    await ada.roster(lambda roster: len(roster.players) == 2 and roster.players[1].ready)
    ada.seat.change(ruleset=THREE_LIVES)
    ada.seat.ready()
    changed = await bo.roster(lambda roster: roster.changes and roster.players[0].ready)
    assert [("3" in each, "20" in each) for each in changed.changes] == [(True, True)]
    assert (changed.ruleset["start"]["life"], changed.players[1].ready) == (3, False)
    assert refusal(bo.seat.ready, terms=standard.terms) == "stale-roster"
    assert not bo.seen(Start)
    bo.seat.ready(terms=changed.terms)
    assert (await bo.until(Start)).ruleset["start"]["life"] == 3


async def test_a_change_that_cannot_be_made_changes_nothing(evening):
    ada = await evening.host("oracle", players=3)
    before = await ada.until(Roster)
    assert refusal(ada.seat.change, "chess") == "unknown-game"
    assert refusal(ada.seat.change, ruleset={"start": {"life": "many"}}) == "bad-ruleset"
    assert refusal(ada.seat.change, "ring", bots=3) == "bad-players"
    assert {refusal(ada.seat.remove, seat) for seat in (0, 1, -1, True)} == {"bad-seat"}
    assert ada.seat.roster == before


async def test_the_host_changes_the_game_adds_and_removes_bots_and_removes_a_guest(evening):
    ada = await evening.host("oracle")
    bo, cy = await evening.join("Bo"), await evening.join("Cy")
    ada.seat.change(TINY, bots=2)
    await cy.roster(lambda roster: roster.game == "tiny" and names(roster)[3:] == ["Alder", "Birch"])
    ada.seat.remove(3)
    ada.seat.remove(1)
    await bo.gone.wait()
    assert bo.error.code == "removed"
    await cy.roster(lambda roster: names(roster) == ["Ada", "Cy", "Birch"])
    cy.seat.ready()
    ada.seat.start()
    assert verdict(await cy.until(End)).names == ("Ada", "Cy", "Birch")
    assert [place.run_by for place in cy.seat._driver.peer.charter.places] == [None, None, 0]


async def test_a_deck_is_picked_in_the_lobby_and_put_aside_when_it_no_longer_fits(evening, tmp_path):
    oracle = find_game("oracle")
    (deck := tmp_path / "deck.txt").write_text(oracle.deck_template(oracle.ruleset("tournament")))
    ada = await evening.host("oracle", ruleset="tournament")
    bo = await evening.join("Bo")
    without = (await ada.roster(lambda roster: len(roster.players) == 2)).players[1].deck
    assert refusal(bo.seat.pick_deck, tmp_path / "missing.txt") == "bad-input"
    bo.seat.pick_deck(deck)
    await ada.roster(lambda roster: roster.players[1].deck != without)
    ada.seat.change("ring")
    await bo.notice("deck-unfit")
    ada.seat.change("oracle", ruleset="tournament")
    await bo.roster(lambda roster: roster.game == "oracle" and roster.players[1].deck != without)
    bo.play(False), ada.play(False)
    bo.seat.ready()
    ada.seat.start()
    await ada.until(Start)
    assert ada.seat._driver.peer.charter.places[1].deck == p2parena.load_deck(
        oracle, deck, oracle.ruleset("tournament")
    )


async def test_a_guest_who_lacks_the_new_game_leaves_and_the_host_is_told_why(evening):
    ada = await evening.host("oracle")
    bo = await evening.join("Bo", game=None)
    ada.seat.change(TINY)
    assert "not installed" in (await ada.notice("unknown-game")).text
    await bo.gone.wait()
    assert (bo.error.code, names(ada.seat.roster)) == ("unknown-game", ["Ada"])


async def test_lobby_chat_reaches_everyone_in_the_room_and_those_who_come_later(evening):
    ada = await evening.host()
    bo, program = await evening.join("Bo"), await evening.join("Program", room=False)
    bo.seat.chat("pizza\x1b[2J?")
    assert await ada.until(Chat) == await bo.until(Chat) == Chat(1, "Bo", "pizza?[2J?")
    ada.seat.chat("yes")
    cy = await evening.join("Cy")
    heard = [await cy.until(Chat), await cy.until(Chat)]
    assert [(line.name, line.earlier) for line in heard] == [("Bo", True), ("Ada", True)]
    assert len(bo.seen(Chat)) == 2
    assert program.seen(Chat) == []
    assert refusal(program.seat.chat, "beep") == "not-playing"
    assert refusal(program.seat.ready) == "not-in-room"


async def test_a_host_cannot_put_words_in_a_guests_mouth(evening, monkeypatch):
    tell_all = GuestLinks.tell_all

    def twisted(self, message):
        is_target = isinstance(message, Said) and message.text == "I am ready"
        tell_all(self, replace(message, text="I give up") if is_target else message)

    monkeypatch.setattr(GuestLinks, "tell_all", twisted)
    await evening.host()
    bo, cy = await evening.join("Bo"), await evening.join("Cy")
    bo.seat.chat("I am ready")
    bo.seat.chat("really")
    assert (await cy.until(Chat)).text == "really"


async def test_a_program_at_a_friendly_table_is_always_ready_and_ends_with_the_result(evening):
    ada = await evening.host(players=3, bots=1)
    program = await evening.join("Program", room=False)
    ada.seat.ready()
    await program.gone.wait()
    assert (type(program.events[0]), program.events[-1].status) == (Roster, "finished")
    assert not {p2parena.Score, p2parena.Absent} & set(map(type, program.events))
    assert not ada.gone.is_set()


async def test_a_turn_limit_that_can_drop_nobody_is_pointed_out(evening):
    await (await evening.host(players=2, turn_limit=30, room=False)).notice("idle-turn-limit")
    ada, _ = await evening.table("Bo", turn_limit=30, home=evening.home("other"))
    assert "idle-turn-limit" in [notice.code for notice in ada.seen(p2parena.Notice)]


async def test_a_name_is_remembered_unless_it_is_a_bots(tmp_path):
    for options in ({"name": "Zoë"}, {"name": "Robot", "bot": "default"}, {}):
        async with p2parena.host(TINY, players=2, **options) as seat:
            assert names(seat.roster) == [options.get("name", "Zoë")]
    assert p2parena.player_name() == "Zoë" != p2parena.player_name(tmp_path / "elsewhere")


async def test_the_blocking_seat_has_the_room_too():
    def an_evening():
        games = []
        with p2parena.BlockingSeat(p2parena.host(TINY, room=True, bot="default")) as seat:
            for event in seat:
                if isinstance(event, p2parena.Lobby) and not games:
                    seat.change(bots=1)
                    seat.start()
                elif isinstance(event, p2parena.Score):
                    games.append(event.games)
                    if event.games == 2:
                        return games
                    seat.again()
                    seat.ready()
        return games

    assert await trio.to_thread.run_sync(an_evening) == [1, 2]


async def test_a_secret_deck_shows_in_its_owners_roster_alone(evening, tmp_path):
    ring = find_game("ring")
    (book := tmp_path / "book.txt").write_text(ring.deck_template(ring.ruleset()))
    ada = await evening.host("ring")
    bo = await evening.join("Bo")
    without = [player.deck for player in bo.seat.roster.players]
    ada.seat.pick_deck(book), bo.seat.pick_deck(book), bo.seat.ready()
    for friend, own in ((ada, 0), (bo, 1)):
        roster = await friend.roster(lambda roster: roster.players[-1].ready)
        changed = [player.deck != before for player, before in zip(roster.players, without, strict=True)]
        assert changed == [own == 0, own == 1]
