import tomllib
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2parena.engine import LocalGame, schema
from p2parena.errors import InputError
from p2parena.games.oracle import GAME
from p2parena.games.oracle.files.ruleset import SECTIONS
from tests.games.oracle.helpers import ruleset

KEYS = st.sampled_from([*SECTIONS, "format", "life", "cost", "fire-1", "name", "attack", "damage"])
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.binary(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS | st.integers(), inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("name", GAME.rulesets)
def test_a_built_in_ruleset_states_its_format_and_is_accepted_again_whole(name):
    assert tomllib.loads(GAME.rulesets[name])["format"] == 1
    assert GAME.check_ruleset(GAME.ruleset(name)) == GAME.ruleset(name)


def test_a_ruleset_gives_only_what_it_changes():
    expected = GAME.ruleset()
    expected["start"]["life"] = 30
    expected["spells"]["fire-2"]["attack"] = {"heal": 1}
    changed = ruleset(start={"life": 30}, spells={"fire-2": {"attack": {"heal": 1}}})
    assert changed == expected == GAME.check_ruleset(changed)
    assert GAME.ruleset()["start"]["life"] == 20


def test_all_faults_are_reported_at_once():
    with pytest.raises(InputError) as caught:
        ruleset(
            format=2,
            strat={},
            start={"life": True, "oinks": 21},
            deck_out={"cost": 0},
            spells={"fire-1": {"name": "a\x1b[2J", "block": {"pierce": 1}}},
        )
    assert caught.value.code == "bad-ruleset"
    assert str(caught.value).splitlines()[:-1] == [
        "The ruleset has 7 problems:",
        '  unknown key "strat" (nearest: "start")',
        "  format: must be 1, not 2",
        "  start.life: must be a whole number from 1 to 99, not true",
        "  start.oinks: must be a whole number from 0 to 20, not 21",
        "  deck_out.cost: must be a whole number from 1 to 20, not 0",
        '  spells.fire-1.name: must be plain text of 1 to 24 characters, not "a?[2J"',
    ]
    assert 'spells.fire-1.block: unknown key "pierce"' in str(caught.value)


@given(JUNK)
def test_junk_gives_a_sound_ruleset_or_deck_or_an_input_error(junk):
    with suppress(InputError):
        accepted = GAME.check_ruleset(junk)
        assert accepted.keys() == GAME.ruleset().keys()
    with suppress(InputError):
        assert GAME.check_deck(junk, GAME.ruleset("tournament")) == []


def extreme(shape, rng):
    """A value that is at one bound or the other."""
    if isinstance(shape, schema.Keys):
        keys = [key for key in shape.shapes if not shape.sparse or rng.random() < 0.4]
        return {key: extreme(shape.shapes[key], rng) for key in keys}
    if isinstance(shape, schema.Whole):
        return rng.choice([shape.least, shape.most])
    if isinstance(shape, schema.Text):
        return rng.choice(["Fire 1", "# $x {0} | [a](b)", "*", "2x Air 3*", "Count, Name"])
    return rng.random() < 0.7


@pytest.mark.parametrize("seed", range(16))
def test_a_ruleset_at_its_bounds_plays_to_the_end(seed):
    rng = Random(seed)
    rules = ruleset(**{name: extreme(schema.Keys(keys), rng) for name, keys in SECTIONS.items()})
    decks = [GAME.read_deck(GAME.deck_template(rules), rules)] * 3 if rules["tournament"]["enabled"] else None
    game = LocalGame(GAME, 3, seed, ruleset=rules, decks=decks)
    bots = [GAME.bot(name)(game.setup, rng) for name in ("default", "random", "random")]
    assert len(game.play(bots).winners) == 1
    assert all(isinstance(game.rules.narrate(event, game.eyes(0)), str) for event in game.events)
    assert "[a](b)" not in GAME.rulebook(rules)
