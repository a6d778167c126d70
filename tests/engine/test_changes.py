"""A guest is told every way in which a ruleset differs from the standard one, in safe and short words."""

from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from p2parena import find_game, load_ruleset
from p2parena.engine.changes import MAX_CHANGE_PART, MAX_CHANGES, ruleset_changes
from p2parena.engine.text import is_plain
from p2parena.wire.codec import as_sent, flatten, pack


def changes(game, source):
    return ruleset_changes(find_game(game), as_sent(load_ruleset(game, source)))


def between(standard, ruleset):
    game = replace(find_game("oracle"), rulesets={"standard": ""}, check_ruleset=lambda values: standard)
    return ruleset_changes(game, ruleset)


def test_the_built_in_rulesets():
    assert changes("oracle", None) == changes("ring", None) == ()
    assert changes("oracle", "tournament") == (
        "oracle.enabled is false, not true.",
        "tournament.enabled is true, not false.",
    )
    assert changes("ring", "short") == (
        "start.life_change is -10, not 0.",
        "start.channeling_change is 1, not 0.",
        "limits.rounds is 20, not 60.",
    )


def test_a_changed_spell_is_called_by_its_standard_name():
    spell = {"name": "Dud", "attack": {"burn": 2}}
    assert changes("oracle", {"start": {"life": 3}, "spells": {"fire-1": spell}}) == (
        "start.life is 3, not 20.",
        'Stray Spark: spells.fire-1.name is "Dud", not "Stray Spark".',
        "Stray Spark: spells.fire-1.attack.damage is removed (it was 5).",
        "Stray Spark: spells.fire-1.attack.burn is added: 2.",
    )


def test_ring_cards_that_are_added_and_changed():
    cards = {
        "aether-eel": {"attacks": [{"name": "Sip", "dice": 5, "drain": 1}, {"name": "Nip", "dice": 1}]},
        "bile-spit": {"range": [0, 2]},
        "toad": {"type": "creature", "school": {"water": 1}, "cost": 2, "life": 4},
    }
    assert changes("ring", {"cards": cards}) == (
        'cards.toad is added: {type = "creature", cost = 2, life = 4, school = {water = 1}}.',
        'cards.aether-eel.attacks["Sip"].dice is 5, not 3.',
        'cards.aether-eel.attacks["Nip"] is added: {name = "Nip", dice = 1}.',
        "cards.bile-spit.range is [0, 2], not [0, 1].",
    )


def test_cards_in_a_list_are_matched_by_name_or_else_by_place():
    a, b, c = ({"name": name} for name in "abc")
    assert between({"cards": [a, b, c]}, {"cards": [c, b]}) == (
        'cards["a"] is removed (it was {name = "a"}).',
        "cards is in another order.",
    )
    assert between({"cards": [{"n": 1}]}, {"cards": [{"n": True}]}) == ("cards[1].n is true, not 1.",)


@pytest.mark.parametrize("more", [0, 1, 500])
def test_a_flood_of_changes_is_counted_and_hides_no_setting(more):
    standard = {"cards": {str(n): {"cost": 1} for n in range(MAX_CHANGES - 1 + more)}, "life": 20}
    told = between(standard, {"cards": {key: {"cost": 2} for key in standard["cards"]}, "life": 1})
    assert (len(told), told[0]) == (MAX_CHANGES, "life is 1, not 20.")
    last = f"There are {more + 1} more changes." if more else f"cards.{MAX_CHANGES - 2}.cost is 2, not 1."
    assert told[-1] == last


def test_long_and_hostile_text_is_cut_and_made_plain():
    nasty = "\x1b[2J\u202e\n\x9b" * 1000
    told = between({"text": nasty + "a"}, {"text": nasty + "b", nasty: [nasty]})
    assert len(told) == 2
    assert told[0].startswith("text is changed near its end")
    assert all(is_plain(each) and len(each) < 3 * MAX_CHANGE_PART for each in told)


@pytest.mark.parametrize("rulesets", [{}, {"standard": "not toml"}, {"standard": "no_such_key = 1"}])
def test_a_plug_in_with_no_valid_standard_ruleset(rulesets):
    game = replace(find_game("oracle"), rulesets=rulesets)
    assert ruleset_changes(game, {}) == ("This game has no standard ruleset to compare with.",)


KEYS = st.sampled_from(["name", "a", "", "\x1b"])
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, "1", "a", "\u202e"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=5,
)


@settings(max_examples=100, deadline=None)
@given(VALUES, VALUES)
@example(True, 1)
@example([0], [False])
@example([], {})
@example({"a": None}, {})
@example([{"name": "a"}, {"name": "1"}], [{"name": "1"}, {"name": "a"}])
def test_there_is_no_sentence_exactly_when_the_same_bytes_would_be_signed(old, new):
    assert between({"x": old}, as_sent({"x": old})) == ()
    told = between({"x": old}, {"x": new})
    assert (told == ()) == (pack(flatten(old)) == pack(flatten(new)))
    assert all(map(is_plain, told))
