import pytest

from p2parena.errors import InputError
from p2parena.games.oracle import GAME
from p2parena.games.oracle.rules.cards import SPECIAL_FACES, STANDARD_FACES, TITLE

TOURNAMENT = GAME.ruleset("tournament")
DECK = ["fire-7*", "water-1*"]
WHOLE = [TITLE[face] + "*" * (f"{face}*" in DECK) for face in STANDARD_FACES]


@pytest.mark.parametrize(
    "text",
    [
        "Fire 7*\nWater 1*",
        "morning dew\nKILN BREATH",
        "My best deck\n\nFire (1)\n1x Kiln Breath (Fire 7*)\n\nWater\n1 water-1 *",
        "Name;Count\r\nFire 7*;1\r\nMorning Dew;1\r\n",
        "Fire 7*,1\nWater 1*,1",
        "Fire 7* x1\nWater 1* x1",
        "\n".join(WHOLE),
    ],
)
def test_lists_as_people_type_them_give_the_same_deck(text):
    assert GAME.read_deck(text, TOURNAMENT) == DECK


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "it names no cards"),
        ("Kiln Breth\n\nMorning Dew", 'line 1: "Kiln Breth" is not a card.*nearest: "Kiln Breath"'),
        ("Fire 10*\n\n1 Morning Dew", 'line 1: "Fire 10\\*" is not a card'),
        ("2 Kiln Breath", "line 1: a deck holds one Kiln Breath"),
        ("Kiln Breath\nFire 7*", "line 2: .* same place in the deck as Fire 7\\* on line 1"),
        ("Morning Dew\nFire 7", 'line 2: Fire 7 is a standard card; write "Fire 7\\*"'),
        ("\n".join(WHOLE[1:]), "a whole deck but for Fire 1"),
        ("\n".join(TITLE[face] for face in SPECIAL_FACES[:9]), "9 special cards, and the table allows 8"),
        ("Kiln Breth\n2 Morning Dew", "has 2 problems"),
    ],
)
def test_a_wrong_list_is_refused_with_the_line_and_the_cause(text, fault):
    with pytest.raises(InputError, match=fault):
        GAME.read_deck(text, TOURNAMENT)


@pytest.mark.parametrize(
    "deck", [None, "fire-7*", ["fire-7"], DECK * 2, [["fire-7*"]], list(SPECIAL_FACES[:9])]
)
def test_a_peers_illegal_deck_is_refused(deck):
    with pytest.raises(InputError) as caught:
        GAME.check_deck(deck, TOURNAMENT)
    assert caught.value.code == "bad-deck"


def test_a_deck_needs_a_tournament_ruleset():
    assert GAME.check_deck(DECK, TOURNAMENT) == DECK
    with pytest.raises(InputError, match="tournament"):
        GAME.check_deck(DECK, GAME.ruleset())
    with pytest.raises(InputError, match="tournament"):
        GAME.read_deck("Fire 7*", GAME.ruleset())


@pytest.mark.parametrize("name", GAME.rulesets)
def test_the_template_is_a_full_legal_deck(name):
    assert len(GAME.read_deck(GAME.deck_template(GAME.ruleset(name)), TOURNAMENT)) == 8


def test_the_lobby_can_compare_decks():
    assert GAME.describe_deck(DECK, TOURNAMENT) == "2 of 8 spells: 1 fire, 1 water; 1 defensive"
    assert GAME.describe_deck(None, TOURNAMENT) == "standard deck: 0 of 8 spells"
    assert GAME.describe_deck(None, GAME.ruleset()) == ""
