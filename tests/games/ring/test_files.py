"""Rulesets and spellbooks, as people write them and as a hostile host might."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest

import p2parena
from p2parena.engine import LocalGame
from p2parena.errors import InputError
from p2parena.games.ring import GAME
from p2parena.games.ring.rules.model.cards import Card, Ruleset
from tests.games.ring.helpers import CARDS, SHORT, STANDARD, bots_for

MAGES = Ruleset.of(STANDARD).mages


def test_a_ruleset_gives_only_what_it_changes_and_accepts_its_own_output():
    newt = {"type": "creature", "school": {"water": 1}, "cost": 3, "life": 2}
    changed = GAME.check_ruleset({"cards": {"soot-imp": {"cost": 4}, "newt": newt}})
    assert changed["cards"] == {
        **STANDARD["cards"],
        "newt": newt,
        "soot-imp": {**STANDARD["cards"]["soot-imp"], "cost": 4},
    }
    assert GAME.check_ruleset(changed) == changed
    assert "**Newt** (3 mana, full; water 1). Life 2." in GAME.rulebook(changed)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"format": 2}, "format: must be 1"),
        ({"limit": {}}, 'unknown key "limit" (nearest: "limits")'),
        ({"limits": {"pieces": 31}}, "from 1 to 30"),
        ({"cards": []}, "cards: must be a table"),
        ({"cards": {"Bad Key": {}}}, "small letters"),
        ({"cards": {"newt": {}}}, "cards.newt: needs type"),
        ({"cards": {"soot-imp": 3}}, "must be a table"),
        ({"cards": {"soot-imp": {"traits": {"flyng": True}}}}, 'nearest: "flying"'),
        ({"cards": {"soot-imp": {"slot": "ring"}}}, "has no slot"),
        ({"cards": {"soot-imp": {"school": {}}}}, "needs school"),
        ({"cards": {"soot-imp": {"name": "Moss  bear"}}}, "a name of its own"),
        ({"cards": {"soot-imp": {"name": "\x1b[2J"}}}, "plain text"),
        ({"cards": {"soot-imp": {"attacks": [{"name": "Bite"}]}}}, "needs dice"),
        ({"cards": {"pyre-lance": {"range": [0, 9]}}}, "within [0, 2]"),
        ({"cards": {"steel-jaws": {"effect": {"push": True}}}}, "only an incantation"),
        ({"cards": {"unweave": {"target": "mage"}}}, "destroy goes with"),
        ({"cards": {"false-image": {"target": "zone"}}}, "needs a zone"),
        ({"cards": {"false-image": {"barrier": {"dice": 3}}}}, "is spent when it is revealed"),
        ({"cards": {"pale-halo": {"traits": {"nonliving": True}}}}, "cannot give its bearer nonliving"),
        ({"limits": {"points": 50}}, "and the limit is 50"),
        ({"mages": {"nobody": {"life": 5}}}, "needs channeling"),
        ({"mages": {"storm-seer": {"book": {"newt": 1}}}}, 'no spell "newt"'),
    ],
)
def test_a_bad_ruleset_is_refused_with_the_cause(values, words):
    with pytest.raises(InputError, match=re.escape(words)):
        GAME.check_ruleset(values)


def test_the_examples_on_the_rules_page_are_valid():
    page = (Path(__file__).parents[3] / "docs" / "ring.md").read_text(encoding="utf-8")
    ruleset = GAME.check_ruleset(tomllib.loads(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]))
    assert ruleset["cards"]["mud-newt"]["life"] == 5
    assert (
        GAME.read_deck(re.search(r"```\n(Mage:.*?)```", page, re.DOTALL)[1], ruleset)["mage"] == "storm-seer"
    )


def mongrels(rng):
    """Cards with keys taken from other cards of their type, in books of nothing else."""
    cards = {}
    for name in rng.sample(sorted(CARDS), 12):
        kin = [card for card in STANDARD["cards"].values() if card["type"] == CARDS[name].type]
        keys = {
            key: value for donor in rng.sample(kin, 3) for key, value in donor.items() if rng.random() < 0.6
        }
        keys |= {"cost": 0, "name": name, "epic": False, "novice": True}
        if "traits" in keys:
            keys["traits"] = rng.choice(
                [card["traits"] for card in STANDARD["cards"].values() if "traits" in card]
            )
        try:
            GAME.check_ruleset({"cards": {name: keys}, "mages": {mage: {"book": {}} for mage in MAGES}})
        except InputError:
            continue
        cards[name] = keys
    books = {mage: {"book": dict.fromkeys(cards, 4)} for mage in MAGES}
    return GAME.check_ruleset({"cards": cards, "mages": books, "limits": {"rounds": 7}})


@pytest.mark.parametrize("seed", range(6))
def test_an_accepted_ruleset_of_mongrel_cards_plays_to_its_end(seed):
    ruleset = mongrels(Random(seed))
    game = LocalGame(GAME, 3, seed, ruleset=ruleset)
    assert game.play(bots_for(game, ["default", "random", "default"], seed)).details["audit"] == []
    assert GAME.read_deck(GAME.deck_template(ruleset), ruleset)["spells"]


def test_points_follow_the_schools():
    both, either = (Card("x", "X", "attack", {"dark": 4, "fire": 2}, either=each) for each in (False, True))
    witch, fire_only = MAGES["cinder-witch"], Card("m", "M", "mage", trained=("fire",))
    assert [both.points(witch), both.points(fire_only), either.points(fire_only)] == [6, 10, 2]
    assert [CARDS[name].points(witch) for name in ("mending-cairn", "field-dressing")] == [6, 1]


def test_the_template_is_a_ready_made_book():
    deck = GAME.read_deck(GAME.deck_template(STANDARD), STANDARD)
    assert deck == {"mage": "cinder-witch", "spells": MAGES["cinder-witch"].book}
    assert GAME.check_deck(deck, SHORT) == deck


def test_a_book_as_people_type_it():
    text = "My book\n\nmage: storm seer\nCreatures:\n2x spark mote\nSky-Spear x3 // zap\nSpark Mote\n"
    deck = GAME.read_deck(text, STANDARD)
    assert deck == {"mage": "storm-seer", "spells": {"sky-spear": 3, "spark-mote": 3}}
    assert GAME.describe_deck(deck, STANDARD) == "Storm Seer, 6 spells, 9 of 120 points"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2 Soot Imp", 'needs a line "Mage: NAME"'),
        ("Mage: Storm Seer", "names no spells"),
        (
            "Mage: Storm Seer\n2 Sky Spaer",
            'line 2: there is no card called "Sky Spaer" (nearest: "Sky Spear")',
        ),
        ("Mage: Storm Seer\n3 Sky Spear\n2 Sky Spear", "1 to 4 copies of Sky Spear, not 5"),
        ("Mage: Storm Seer\n4 Quarry Giant\n4 Moss Bear\n4 Kiln Hound\n4 Dusk Leech", "costs 128 points"),
    ],
)
def test_a_bad_book_is_refused_with_the_cause(text, words):
    with pytest.raises(InputError, match=re.escape(words)):
        GAME.read_deck(text, STANDARD)


@pytest.mark.parametrize(
    "deck",
    [None, [], {"mage": "storm-seer"}, {"mage": [], "spells": {}}, {"mage": "storm-seer", "spells": 1}],
)
def test_junk_is_no_deck(deck):
    with pytest.raises(InputError):
        GAME.check_deck(deck, STANDARD)


def test_a_brought_book_is_offered_first_and_looks_like_any_other():
    deck = {"mage": "storm-seer", "spells": {"moss-bear": 2}}
    game = LocalGame(GAME, 2, decks=[deck, None])
    own, other = game.prompts().values()
    assert own.labels == [("Storm Seer, with your own spellbook",), *other.labels]
    assert own.options[0].move == other.options[-1].move
    game.answer({0: own.options[0], 1: other.options[-1]})
    assert game.prompts()[0].view["book"] == {"moss-bear": 2}


def test_the_rulebook_opens_with_how_to_play_and_has_every_card():
    rulebook = GAME.rulebook(STANDARD)
    assert rulebook.startswith("# Ring Arena\n\n## How to play")
    assert all(f"**{card.name}" in rulebook for card in (*CARDS.values(), *MAGES.values()))


def test_nothing_else_in_the_library_knows_this_game():
    library = Path(p2parena.__file__).parent
    others = [path for path in library.rglob("*.py") if library / "games" / "ring" not in path.parents]
    naming = re.compile(r"""games\.ring|["'`]ring["'`]|Ring Arena""")
    assert len(others) > 50
    assert [path for path in others if naming.search(path.read_text(encoding="utf-8"))] == []


def test_each_version_has_its_own_rulebook():
    first, second = (game.rulebook(STANDARD) for game in (*GAME.earlier, GAME))
    for old, new in (("never the last", "everyone is in one group"), ("rolled again", "dice at their")):
        assert (old in first, new in first, old in second, new in second) == (True, False, False, True)
