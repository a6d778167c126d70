import unicodedata
from dataclasses import astuple
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2parena.engine import lists, read_card_list
from p2parena.engine.schema import Problems
from p2parena.errors import InputError

CARDS = {
    "bolt": ["Éclair Bolt"],
    "orm": ["Orm, the Elder"],
    "ward": ["Sailor's Ward"],
    "imp": ["Imp"],
    "mark": ["Mark 2"],
}
FIELDS = {"Mage": {"witch": ["Fen Witch"], "sage": ["Sky Sage"]}}
TYPED = "Mage: Fen Witch\n2 Éclair Bolt\n1 Orm, the Elder\n3 Sailor's Ward\n"
SHEET = (
    'Mage,Fen Witch,\nType,Name,Qty\nattack,Éclair Bolt,2\n,,\nally,"Orm, the Elder",1\n,Sailor\'s Ward,3.0\n'
)


def read(text, cards=CARDS):
    problems = Problems("list", "bad-deck")
    found = lists.read_list(text, cards, problems, fields=FIELDS, headings=["Attack", "Creature"])
    problems.raise_any()
    return found


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.upper(),
        TYPED.lower(),
        "\ufeff" + TYPED.replace("\n", "\r\n"),
        TYPED.replace("\n", "\r"),
        unicodedata.normalize("NFD", TYPED),
        TYPED.replace("É", "E").replace("'", "\u2019").replace(",", "").replace(" ", "\u00a0 "),
        "Fen Witch\n2x Eclair Bolt\nOrm, the Elder\nSailors Ward x3",
        "mage : fen witch\n- Eclair Bolt (2)\n* Orm, the Elder x 1\nSailor's Ward: 3",
        "Mage: Fen Witch\nEclair Bolt, 2\n2\u00d7 Sailor's Ward\nOrm the Elder\nSailor's Ward",
        "Tuesday night\n=====\n# a note\n" + TYPED.replace("Bolt", "Bolt  // best"),
        "Title: Eclair Bolt\n" + TYPED,
        "My Imp deck\nFen Witch\nAttacks (2)\n2 Eclair Bolt\nCREATURES\nOrm, the Elder\n3 Sailor's Ward",
        "Mage: Fen Witch\n[Openers]\n2 Eclair Bolt\nFinishers\n1 Orm, the Elder\nThe rest:\n3 Sailor's Ward",
        SHEET,
        "sep=;\n" + SHEET.replace(",", ";").replace("Orm;", "Orm,"),
        SHEET.replace(",", "\t").replace("Orm\t", "Orm,").replace('"', ""),
        '"#","Card"\n"2","Éclair Bolt"\n"1","Orm, the Elder"\n"3","Sailor\'s Ward"\n"Mage: Fen Witch",""',
        "Mage;Fen Witch\n2;Éclair Bolt;\nOrm, the Elder;1;\nSailor's Ward\t3",
        "Mage - Fen Witch\nx2 Eclair Bolt\nOrm, the Elder - 1\nSailor's Ward 3x\nTotal: 6",
        "Fen Witch deck\nMage\n1 Fen Witch\nAttacks: 2\n\uff12 Eclair Bolt\nOrm the Elder\n3 Sailor's Ward",
        TYPED.replace("\n", " # a note\u2028"),
        TYPED.replace("\n", "\v"),
        SHEET.replace("attack,", "my #1 pick,").replace("ally,", "#2,"),
        SHEET.replace("attack,", '"better than\nImp\n2 Imp",'),
        SHEET.replace("attack,", "Spell,").replace("ally,", "Card,"),
        SHEET + "# ally,Imp,1\n,Total,6",
        "Sky report,,\nType,Name,Qty\nMage,Fen Witch,1\n" + SHEET.split("\n", 2)[2],
        "Type,Name,Qty\nally,Mage,Fen Witch\n" + SHEET.split("\n", 2)[2],
    ],
)
def test_every_way_of_writing_a_list_gives_the_same_cards(text):
    found = read(text)
    cards = sorted(entry.card for entry in found.entries for _ in range(entry.copies))
    assert (cards, found.fields) == (["bolt"] * 2 + ["orm"] + ["ward"] * 3, {"Mage": "witch"})


def test_a_number_in_a_name_is_not_a_count():
    entries = read("Mark 2\n\n3 Mark 2\nMark 2 x4").entries
    assert list(map(astuple, entries)) == [(1, "mark", 1), (3, "mark", 3), (4, "mark", 4)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Imp\n2 Eclar Bolt", 'line 2: there is no card called "Eclar Bolt" (nearest: "Éclair Bolt")'),
        ("Orm\n\n1 Imp", '(nearest: "Orm, the Elder")'),
        ("Eclair Bolt:\nImp", 'line 1: "Eclair Bolt:" could be a heading or a card'),
        ("Imp\nFinishers\nImp", 'line 2: "Finishers" is not a card'),
        ("1 Imp\nFinishers", 'line 2: "Finishers" is not a card'),
        ("Fen Wich\n\n1 Imp", 'line 1: "Fen Wich" is not a card'),
        ("Imp 2\n1 Imp", 'line 1: "Imp 2" is not a card'),
        ("0 Imp", "line 1: the count must be a whole number from 1 to 99"),
        ("-1 Imp", "the count must be"),
        ("1.5 Imp", "the count must be"),
        ("Imp x100", "the count must be"),
        ("2 Imp x3", "line 1: there is no card"),
        ("Name,Count\nImp,many", 'line 2: the count must be a whole number from 1 to 99, not "many"'),
        ("Name,Count\n,2\nImp,1", "line 2: the row has no card name"),
        ("Name,Cost\nImp,2", 'no column is headed "Count"'),
        ("Name,Count\nImp,\nMark 2,1", "line 2: the row has no count, though others have"),
        ("Type,Name,Count\nBook,Imp,\n,Mark 2,1", "line 2: the row has no count"),
        ("No.,Name\n1,Imp\n2,Mark 2", 'line 1: the column "no" could be row numbers'),
        ("Name,Count,Name,Count\nImp,2,Mark 2,3", 'line 2: "Mark 2" is outside the column of names'),
        ("Name,Count\nImp,2,,3 Eclair Bolt", 'line 2: "3 Eclair Bolt" is outside the column'),
        ("1 Imp\nSideboard:\n1 Mark 2", "line 2: every card in a list is in the deck"),
        ("Deck: 2 Imp\n1 Mark 2", 'line 1: "2 Imp" could be a title or a card'),
        ("Name: Imp\n1 Mark 2", 'line 1: "Imp" could be a title or a card'),
        ("[x] 2 Imp [the best one]\n1 Mark 2", "could be a heading or a card"),
        ("Creatures (2 Imp)\n1 Mark 2", 'line 1: "Creatures (2 Imp)" is not a card'),
        ("2 Fen Witch\n1 Imp", "line 1: there is no card"),
        ("Name,Count\nImp,#N/A", 'line 2: the count must be a whole number from 1 to 99, not "#N/A"'),
        ("Count,Name\n#REF!,Imp\n1,Mark 2", "line 2: the count must be"),
        ("Spell,Imp\nMark 2", "line 1: give one card a line"),
        ("Spell,2 Imp\nMark 2", "line 1: give one card a line"),
        ("Imp,2,3", "line 1: give one card a line"),
        ("Imp, Eclair Bolt", "line 1: give one card a line"),
        ("Mage: Sky Sag", 'there is no mage called "Sky Sag" (nearest: "Sky Sage")'),
        ("Mage: Sky Sage\nMage: Fen Witch", "line 2: an earlier line names another mage"),
        ("1 \x1b[2JImp", '"?[2JImp"'),
        pytest.param("x" * 301, "line 1: it is longer than 300", id="long line"),
        pytest.param("Imp\n" * 1001, "over the limit", id="many lines"),
        pytest.param(" " * 70_000, "over the limit", id="many characters"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_line(text, fault):
    with pytest.raises(InputError) as caught:
        read(text)
    assert fault in str(caught.value)


def test_all_faults_come_at_once_in_the_order_of_their_lines():
    with pytest.raises(InputError, match=r"(?s)3 problems.*line 1.*line 2.*line 4"):
        read("Impp\n0 Imp\nImp\n2 Sailor")


def test_a_name_that_two_cards_share_is_ambiguous():
    with pytest.raises(InputError, match="could be one or other"):
        read("Rose", {"one": ["Rose"], "other": ["Rosé"]})


@pytest.mark.parametrize("layout", ["{}\n\n1 Imp", "1 Imp\n{}\n1 Imp", "{}\nImp", "{}:\nImp", "{},\n1,Imp"])
def test_a_misspelt_card_is_never_taken_for_a_title_or_heading(layout):
    rng = Random(0)
    for (name,) in CARDS.values():
        slips = [name[:at] + typed + name[at + 1 :] for at in range(len(name)) for typed in ("", "q")]
        slips += [name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1)]
        for slip in rng.sample(slips, 8):
            try:
                assert len(read(layout.format(slip)).entries) > layout.count("Imp"), slip
            except InputError as error:
                assert "line" in str(error)


@given(
    st.lists(st.sampled_from(["Imp", "Name", "Qty", "Mage", *'2x,;\t\n\r"#:*-[]() \0\ud800']), max_size=14)
)
def test_any_text_gives_cards_or_an_input_error(pieces):
    try:
        assert all(entry.card == "imp" for entry in read("".join(pieces)).entries)
    except InputError as error:
        assert all(line.isprintable() for line in str(error).splitlines())


def test_a_plug_in_gets_the_copies_of_each_card_in_a_fixed_order():
    copies = read_card_list("wolf\n2x Elephant\nWolf x2", iter(["Wolf", "Cat", "Éléphant"]))
    assert list(copies.items()) == [("Wolf", 3), ("Éléphant", 2)]


@pytest.mark.parametrize(("text", "fault"), [("# empty", "names no cards"), ("2 Wulf", 'line 1.*"Wolf"')])
def test_a_plug_ins_list_is_refused_as_a_bad_deck(text, fault):
    with pytest.raises(InputError, match=fault) as caught:
        read_card_list(text, ["Wolf", "Cat"])
    assert caught.value.code == "bad-deck"


@pytest.mark.parametrize("names", [["7\u2665", "7\u2660"], ["+1", "-1"], ["+"], ["Imp #2"]], ids=ascii)
def test_a_card_that_no_list_could_name_is_the_authors_error(names):
    with pytest.raises(ValueError, match="letters or digits of its own"):
        read_card_list("Cat", ["Cat", *names])
