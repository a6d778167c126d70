"""Nothing that may change a deck passes silently."""

import re
from random import Random

import pytest

from p2parena import InputError, find_game, load_deck
from p2parena.engine import Problems, read_card_list, read_list
from tests.engine.test_lists import CARDS, FIELDS, read

ORACLE = find_game("oracle")
TOURNAMENT = ORACLE.ruleset("tournament")


def cards_of(text):
    return [(entry.card, entry.copies) for entry in read(text).entries]


@pytest.mark.parametrize(
    "text",
    [
        "**Mage:** Fen Witch\n- 2 **Imp**\n- **Eclair Bolt**",
        "**Mage**: __Fen Witch__\n**2 Imp**\n[card]Eclair Bolt[/card]",
        "[b]Mage: Fen Witch[/b]\n[b]Creatures[/b]\n2x [c]Imp[/c]\n[url=x]Eclair Bolt[/url]",
        "Mage: Fen Witch\nImp 2\nEclair Bolt",
        "Mage: Fen Witch\n| Count | Name |\n|--:|:--|\n| 2 | **Imp** |\n| 1 | Eclair Bolt |",
        "Name,Count\nFen Witch,1\nSky Sage,0\nImp,2\nMark 2,0\nEclair Bolt,1",
        "Name,Copies,In deck,Sideboard\nFen Witch,1,1,\nImp,2,2,No\nMark 2,0,0,3\nEclair Bolt,1,yes,0",
        "Mage: Fen Witch\n2 Imp\n# Sideboard\n# 1 Mark 2\nAttacks:\n1 Eclair Bolt\n// Maybe",
    ],
)
def test_markup_tables_and_counts_of_zero_are_understood(text):
    assert cards_of(text) == [("imp", 2), ("bolt", 1)]
    assert read(text).fields == {"Mage": "witch"}


@pytest.mark.parametrize(
    "heading",
    [
        "SB:",
        "//Sideboard",
        "## Side deck (2)",
        "**Maybe**",
        "[Cut cards]",
        "# Not in the deck",
        "Sideboard vs fire:",
    ],
)
def test_cards_under_a_heading_that_sets_them_aside_are_refused(heading):
    with pytest.raises(InputError, match="line 2: every card in a list is in the deck"):
        read(f"1 Imp\n{heading}\n\nAttacks:\n2 Eclair Bolt")
    with pytest.raises(InputError, match="line 2: every card in a list is in the deck"):
        ORACLE.read_deck(f"Fire 7*\n{heading}\nMorning Dew", TOURNAMENT)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1 Imp\n2 ~~Eclair Bolt~~", "line 2: .* looks struck out"),
        ("1 Imp\n- [ ] Eclair Bolt", "line 2: .* looks struck out"),
        ("1 Imp\n<!-- Eclair Bolt -->", "line 2: .* looks struck out"),
        ("Name,Count\nI\u0336m\u0336p\u0336,1", "line 2: .* looks struck out"),
        ("[s]Eclair Bolt[/s]\n1 Imp", "line 1: .* could be a heading or a card"),
        ("1 Imp\n- **Eclair Bolt** (my best)\n1 Imp", "line 2: .* is not a card"),
        ("1 Imp\n-- Eclair Bolt for the end of it\n1 Imp", "line 2: .* could be a heading or a card"),
        ("1 Imp\n2 Eclair Bolt // sideboard", "line 2: .* may leave this line out"),
        ("Name,Count,Board\nImp,1,main\nMark 2,1,side", 'line 3: "side" in the column "Board"'),
        ("Name,Count,In sideboard\nImp,1,x", 'line 2: "x" in the column "In sideboard"'),
        ("Name,Count,Included\nImp,1,FALSE", 'line 2: "FALSE" in the column "Included"'),
        ("Name,Count\nImp,1 # SB", 'line 2: "# SB" may leave this line out'),
        ("Main,Name,Qty\n,Imp,1\nSideboard,Name,Qty\n,Mark 2,1", 'line 3: "Sideboard" in the column "Main"'),
        ("Name,Qty,Count\nImp,1,2", 'line 2: the columns "Count" and "Qty" give different counts'),
        ("Name,Count,Note\nMage,Fen Witch,Imp", "line 2"),
        ('<cards>\n<card name="Imp"/>\n</cards>\n', "1 problem:\n  it is XML"),
        ('{\n"Imp": 2\n}', "1 problem:\n  it is JSON"),
    ],
)
def test_what_may_leave_a_card_out_is_refused(text, fault):
    with pytest.raises(InputError, match=fault):
        read(text)


def test_a_number_after_a_name_is_no_count_where_names_are_numbered():
    assert read_card_list("Imp 2", ["Imp", "Imp 2"]) == {"Imp 2": 1}
    with pytest.raises(InputError, match='"Imp 3" is not a card'):
        read_card_list("Imp 3", ["Imp", "Imp 2"])


def test_bold_keeps_the_star_of_a_special_card():
    assert ORACLE.read_deck("- **Fire 7***\n1 **Morning Dew**", TOURNAMENT) == ["fire-7*", "water-1*"]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("# Tuesday\nCreatures:\n1 Imp # good\n## Attacks\n1 Eclair Bolt", []),
        ("Openers:\n1 Imp", ['line 1: "Openers:" was read as a heading']),
        ("1 Imp\nFinishers\n1 Imp", ['line 2: "Finishers" was read as a heading']),
        (
            "1 Imp\n## Ersatz\n1 Imp",
            ['line 2: "## Ersatz" was read as a comment, and the cards below it were counted'],
        ),
        ("Title: Imp\n1 Mark 2", ['line 1: "Title: Imp" names a card, and was not counted']),
        ("1 Imp # maybe", ['line 1: "# maybe" was read as a comment, which leaves no card out']),
        ("Name,Count,Notes\nImp,2,maybe", ['line 1: the column "Notes" was not read']),
        ("1 Imp?", ['line 1: "Imp?" was counted, whatever "?" means']),
        ("Name,Count,Owned\nImp,2,1\nMark 2,1,1", ['line 1: the column "Owned" was not read']),
        ("Imp,1\nMark 2,0", ['line 2: "Mark 2" has a count of 0, and was left out']),
    ],
)
def test_what_is_passed_over_is_noted(text, notes):
    assert list(read(text).notes) == notes


def test_whoever_loads_a_deck_hears_the_notes_and_a_ruleset_is_named_as_one(tmp_path):
    path, notes = tmp_path / "deck.txt", []
    path.write_text("Openers:\nFire 7*")
    assert load_deck(ORACLE, path, TOURNAMENT, note=notes.append) == ["fire-7*"]
    assert notes == ['line 1: "Openers:" was read as a heading']
    path.write_text("[start]\nlife = 3")
    with pytest.raises(InputError, match="is a ruleset, not a deck list"):
        load_deck(ORACLE, path, TOURNAMENT)


NAMES = {"bolt": "Eclair Bolt", "ward": "Sailor's Ward", "imp": "Imp"}
BEFORE = [
    "",
    "",
    "",
    "2 ",
    "- ",
    "* ",
    "**",
    "[",
    "== ",
    "[b]",
    "Title: ",
    "Total 2 ",
    "My ",
    "a,",
    '"',
    "| ",
    "~",
]
AFTER = [
    "",
    "",
    "",
    " x2",
    " 2",
    ",2",
    ",0",
    ":",
    "**",
    "]",
    " ==",
    "[/b]",
    " deck",
    " (ok)",
    " and more:",
    '"',
    " |",
]
OTHER_LINES = [
    "",
    "Name,Count",
    "Note,Name,Qty",
    "| Name | Qty |",
    "Creatures",
    "Mage: Fen Witch",
    "1 Imp",
    'Imp,1,"a',
]


def random_line(rng):
    """A line, and the card that it names outside a comment."""
    card = rng.choice(list(NAMES))
    line = rng.choice(BEFORE) + NAMES[card] + rng.choice(AFTER)
    other = rng.choice(OTHER_LINES)
    return rng.choice(
        [(line, card), (line, card), (f"# {line}", None), (other, "imp" if "Imp" in other else None)]
    )


def test_in_any_accepted_list_each_line_that_names_a_card_is_counted_or_reported():
    rng, counted_lines, reported_lines = Random(12), 0, 0
    for _ in range(2500):
        lines = [random_line(rng) for _ in range(rng.randint(1, 4))] + [("1 Imp", "imp")]
        problems = Problems("list", "bad-deck")
        found = read_list("\n".join(line for line, _ in lines), CARDS, problems, fields=FIELDS)
        if problems.found:
            continue
        counted = {(entry.line, entry.card) for entry in found.entries}
        reported = {int(re.match(r"line (\d+): ", note)[1]) for note in found.notes}
        for number, (_, card) in enumerate(lines, 1):
            if (number, card) in counted:
                counted_lines += 1
            elif card is not None:
                assert number in reported, lines
                reported_lines += 1
    assert counted_lines > 500 and reported_lines > 50
