import codecs
import json
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2parena import InputError, StorageError, find_game, load_deck, load_ruleset
from p2parena.loading import read_text
from p2parena.storage.home import Home
from p2parena.storage.transcripts import check_out
from p2parena.testing.tiny import TINY

HOUSE = '[start]\nlife = 12\n\n[tournament]\nenabled = true\n\n[spells.fire-1]\nname = "Éclair Crème"\n'
DECK = "Éclair Crème\n1 Morning Dew\n"
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
SAVERS = {
    "utf-8": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16, big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16, unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16, unmarked and big-endian": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "carriage returns": lambda text: text.replace("\n", "\r").encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="house.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize("saver", SAVERS.values(), ids=SAVERS)
def test_any_editors_file_gives_the_same_ruleset_and_deck(saved, saver):
    ruleset = load_ruleset("oracle", saved(saver(HOUSE)))
    assert (ruleset["start"]["life"], ruleset["spells"]["fire-1"]["name"]) == (12, "Éclair Crème")
    assert load_deck("oracle", saved(saver(DECK), "deck.txt"), ruleset) == ["fire-1*", "water-1*"]


@pytest.mark.parametrize("saver", SAVERS.values(), ids=SAVERS)
@pytest.mark.parametrize(
    "text",
    ["Imp", "ÉCLAIR", "Water\u00a01*", "# • Fire 7*", "# ½ \u00d7 ¾ ° © ®", "# coding: cp1252 Ø", "=" * 99],
)
def test_a_short_or_odd_file_is_read_letter_for_letter(saved, saver, text):
    assert read_text(saved(saver(text))) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r")), st.sampled_from(UNICODE))
def test_any_unicode_is_read_letter_for_letter(tmp_path_factory, text, encoding):
    path = tmp_path_factory.mktemp("text") / "list.txt"
    path.write_bytes(f"# {text}".encode(encoding))
    assert read_text(path) == f"# {text}"


@pytest.mark.parametrize("in_ruleset", ["NFC", "NFD"])
@pytest.mark.parametrize(
    "name", ["Éclair Crème", unicodedata.normalize("NFD", "ÉCLAIR CRÈME"), "eclair creme"]
)
def test_accents_may_be_composed_decomposed_or_left_off(saved, in_ruleset, name):
    ruleset = load_ruleset("oracle", saved(unicodedata.normalize(in_ruleset, HOUSE)))
    assert load_deck("oracle", saved(name, "deck.txt"), ruleset) == ["fire-1*"]


def test_a_rulesets_keys_may_be_in_any_case(saved):
    shouted = HOUSE.replace("start", "Start").replace("life", "LIFE").replace("fire-1", "Fire-1")
    assert load_ruleset("oracle", saved(shouted, "loud.toml")) == load_ruleset("oracle", saved(HOUSE))


def test_a_ruleset_may_be_given_as_values(saved):
    ruleset = load_ruleset("oracle", {"start": {"life": 12}})
    assert ruleset == load_ruleset("oracle", ruleset) == load_ruleset("oracle", saved("start.life = 12"))
    with pytest.raises(InputError, match=r"start\.life"):
        load_ruleset("oracle", {"start": {"life": 0}})


@pytest.mark.parametrize("source", [None, {"odds": 0.5}])
def test_no_ruleset_is_loaded_that_could_not_be_sent(source):
    with pytest.raises(InputError, match="decimal"):
        load_ruleset(replace(TINY, rulesets={"standard": "odds = 0.5"}, check_ruleset=dict), source)


def test_a_game_with_capitals_in_its_keys_gets_them_as_written(saved):
    def check(values):
        if "HP" not in values:
            raise InputError(f"unknown: {list(values)}")
        return values

    game = replace(TINY, rulesets={"standard": "HP = 1"}, check_ruleset=check)
    assert load_ruleset(game, saved("HP = 2")) == {"HP": 2}
    with pytest.raises(InputError, match="'Hp'"):
        load_ruleset(game, saved("Hp = 2"))


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (
            "[Start]\nLif = 3\nOinks = 99",
            r'(?s)2 problems.*unknown key "lif" \(nearest: "life"\).*start.oinks',
        ),
        ("[start]\nlife = 3\nLife = 4", 'unknown key "Life"'),
        ("[oracle]\nenabled = False", "line 2.*true or false, in small letters"),
        ("[spells.fire-1]\nname = \u201cSpark\u201d", "line 2.*straight quotes"),
        ("[start]\nlife =\u00a03", "line 2.*no-break"),
        ("[start]\nlife: 3", 'line 2.*"key = value"'),
        ('[spells.fire-1]\nname = "Hot Coals #2"', "starts a comment"),
        ("```toml\n[start]\nlife = 3\n```", "line 1.*backticks"),
        ("[start]\nlife =", "not valid TOML"),
        pytest.param("format = " + "9" * 5000, "a number is too long", id="long number"),
        pytest.param("format = " + "[" * 5000, "nested too deeply", id="deep list"),
        (rb"{\rtf1\ansi life = 3}", "not a plain text file"),
        (b"PK\3\4\x14\0\0\0", "not a plain text file"),
    ],
)
def test_a_wrong_ruleset_is_refused_with_its_cause(saved, content, fault):
    with pytest.raises(InputError, match=fault):
        load_ruleset("oracle", saved(content))


@pytest.mark.parametrize("path", ["missing.txt", ".", "~no-such-user/deck.txt", "a\0b"])
def test_a_path_that_cannot_be_read_is_an_input_error(path):
    with pytest.raises(InputError, match="Cannot read"):
        load_deck("oracle", path, find_game("oracle").ruleset("tournament"))


def test_a_spreadsheets_deck_and_a_notepad_ruleset_reach_the_table(saved, start):
    ruleset = saved(SAVERS["windows-1252"](HOUSE))
    deck = saved(SAVERS["utf-16"]("Card\tNote\tQty\nECLAIR CREME\tmy #1\t1\nWater 1*\t\t1\n"), "deck.csv")
    seat = start("play", "--players", 2, "--ui", "json", "--ruleset", ruleset, "--deck", deck)
    view = seat.expect("view")["view"]
    assert view["players"][0]["specials"] == ["fire-1*", "water-1*"]
    assert view["spells"]["fire-1*"]["name"] == "Éclair Crème"


def test_check_reads_a_spellbook_sheet_under_a_ruleset_of_ones_own(saved, cli):
    ruleset = saved('[Cards.Soot-Imp]\nName = "Crème Imp"\n')
    sheet = "My book;;\r\nType;Name;Qty\r\nMage;Cinder Witch;1\r\nCreature;CRÈME IMP;2\r\n;Total;2\r\n"
    done = cli("check", "ring", saved(sheet.encode("cp1252"), "book.csv"), "--ruleset", ruleset, "--json")
    assert json.loads(done.stdout)["deck"] == {"mage": "cinder-witch", "spells": {"soot-imp": 2}}


def test_a_spell_cannot_have_a_name_that_a_list_would_cut_short(saved):
    with pytest.raises(InputError, match="starts a comment"):
        load_ruleset("ring", saved('[cards.kiln-hound]\nname = "Soot Imp #2"'))


def test_the_home_of_a_user_who_does_not_exist_is_just_a_missing_folder():
    with pytest.raises(InputError, match="No such file"):
        load_ruleset("oracle", "~no-such-user/house.toml")
    with pytest.raises(StorageError, match="folder does not exist"):
        check_out(Home(None), "~no-such-user/game.p2pa")
