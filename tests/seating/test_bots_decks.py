"""Bots bring decks that match those of the people."""

import pytest

import p2parena
from p2parena import Start, View

ORACLE = p2parena.find_game("oracle")
RULES = ORACLE.ruleset("tournament")


@pytest.fixture
def deck(tmp_path):
    (path := tmp_path / "deck.txt").write_text("Fire 7*\nMorning Dew\n")
    return path


async def test_bots_in_a_tournament_bring_the_players_deck(deck):
    async with p2parena.play(players=3, ruleset="tournament", deck=deck) as seat:
        async for event in seat:
            if isinstance(event, View):
                break
    assert [sorted(player["specials"]) for player in event.view["players"]] == [["fire-7*", "water-1*"]] * 3


async def test_a_lobbys_bots_follow_the_peoples_decks_in_turn(evening, deck):
    ada = await evening.host("oracle", ruleset="tournament")
    bo = await evening.join("Bo")
    ada.seat.change(bots=2)
    ada.seat.pick_deck(deck)
    ada.seat.pick_deck(None)
    bo.seat.pick_deck(deck)
    await ada.roster(lambda roster: roster.players[-1].deck.startswith("2 of 8"))
    bo.play(False), ada.play(False)
    bo.seat.ready()
    ada.seat.start()
    await ada.until(Start)
    brought = p2parena.load_deck(ORACLE, deck, RULES)
    assert [place.deck for place in ada.seat._driver.peer.charter.places] == [None, brought, None, brought]
