"""Whatever `check` accepts gets through a lobby, and cannot hang a table or outgrow a message."""

import json
from dataclasses import replace

import pytest

import p2parena
from p2parena import InputError, find_game, load_deck, load_ruleset
from p2parena.engine.local import LocalGame
from p2parena.games.oracle.files.ruleset import ATTACK_EFFECTS, BLOCK_EFFECTS, SECTIONS
from p2parena.games.oracle.rules.cards import SPECIAL_FACES, TITLE
from p2parena.games.ring.files.ruleset import MAX_CARDS, MAX_MAGES
from p2parena.games.ring.rules.flow import audit
from p2parena.games.ring.rules.model import cards
from p2parena.loading import MAX_FILE_BYTES
from p2parena.testing.tiny import TINY
from p2parena.wire import limits
from p2parena.wire.codec import flatten, pack
from tests.net.helpers import hosted, until

ORACLE, RING = find_game("oracle"), find_game("ring")


def toml(value):
    if not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        return f"[{','.join(map(toml, value))}]"
    return "{" + ",".join(f"{key}={toml(item)}" for key, item in value.items()) + "}"


def widest(number, length):
    """A name of letters that take four bytes each."""
    return chr(0x20000 + number) * length


def largest_oracle():
    spells = {
        face: {"name": widest(number, 24), "attack": ATTACK_EFFECTS, "block": BLOCK_EFFECTS}
        for number, face in enumerate(SECTIONS["spells"])
    }
    ruleset = {"tournament": {"enabled": True, "budget": len(spells)}, "spells": spells}
    return ruleset, [TITLE[face] for face in SPECIAL_FACES]


def largest_ring():
    """As many cards and mages as a ruleset holds, and a book with every card."""
    standard = RING.ruleset()
    blow = {"dice": 12, "strikes": 3, "on": {condition: [1, 1, 1] for condition in cards.CONDITIONS[:4]}}
    attacks = [{"name": widest(number, 16), **blow} for number in range(3)]
    beast = {"type": "creature", "school": {"war": 1}, "cost": 0, "life": 99, "attacks": attacks}
    spells = dict.fromkeys(standard["cards"], {})  # noqa: RUF024
    spells |= {f"c{number:023}": beast for number in range(MAX_CARDS - len(spells))}
    spells = {
        key: {**card, "name": widest(n, 24), "novice": True} for n, (key, card) in enumerate(spells.items())
    }
    mage = {"life": 99, "channeling": 20, "style": widest(0, 120), "book": dict.fromkeys(spells, 1)}
    mages = {
        f"m{number:023}": {**mage, "name": widest(MAX_CARDS + number, 24)}
        for number in range(MAX_MAGES - len(standard["mages"]))
    }
    ruleset = {"limits": {"points": 500, "rounds": 0, "pieces": 30}, "cards": spells, "mages": mages}
    return ruleset, [f"Mage: {widest(MAX_CARDS, 24)}", *(card["name"] for card in spells.values())]


@pytest.mark.parametrize(
    ("game", "largest"), [(ORACLE, largest_oracle), (RING, largest_ring)], ids=["oracle", "ring"]
)
async def test_the_largest_ruleset_and_deck_get_through_a_lobby(game, largest, tmp_path):
    values, lines = largest()
    ruleset, deck = tmp_path / "largest.toml", tmp_path / "deck.txt"
    text = "".join(f"{key}={toml(value)}\n" for key, value in values.items())
    ruleset.write_bytes(text.encode().ljust(MAX_FILE_BYTES, b"\n"))
    deck.write_text("\n".join(lines), encoding="utf-8")
    name = widest(0, limits.MAX_NAME_CHARACTERS)
    async with (
        hosted(game, players=2, ruleset=ruleset, deck=deck, bot="random") as (_, join),
        join(name=name, deck=deck, home=tmp_path / "guest") as guest,
    ):
        assert (await until(guest, p2parena.Start)).ruleset == load_ruleset(game, ruleset)
        if game is RING:
            guest.choose((await until(guest, p2parena.Ask)).id, 0)
            assert len((await until(guest, p2parena.Ask)).view["book"]) == MAX_CARDS
        else:
            view = (await until(guest, p2parena.View)).view
            assert [each["specials"] for each in view["players"]] == [list(SPECIAL_FACES)] * 2


def test_a_ring_audit_of_the_largest_book_fits_in_one_entry():
    longest, salt = "c" * 24, bytes(32)
    book = {f"c{number:023}": 6 for number in range(MAX_CARDS)}
    values = [book, *[longest] * (audit._OPENED_AT_ONCE - 1)]
    body = pack(([(limits.MAX_COUNTER, flatten(value), salt) for value in values],))
    assert len(body) <= limits.MAX_BODY_BYTES


def test_ring_arena_ends_with_no_round_limit_though_nobody_fights():
    local = LocalGame(RING, 2, ruleset=RING.check_ruleset({"limits": {"rounds": 0}}))
    while local.result is None and local.decisions < 50_000:
        idle = {}
        for seat, prompt in local.prompts().items():
            idle[seat] = next(o for o in prompt.options if o.move["do"] in ("mage", "pass", "rest"))
        local.answer(idle, check=False)
    assert (local.events[-1]["kind"], local.events[-1]["how"]) == ("end", "limit")


@pytest.mark.parametrize(
    "text",
    ["a = 1.5", f"a = {2**64}", "a = " + "[" * 16 + "]" * 16, f"a = {[0] * limits.MAX_ARRAY_LENGTH}"],
    ids=range(4),
)
def test_a_plug_ins_ruleset_that_cannot_be_sent_is_refused_when_it_is_read(text, tmp_path):
    (tmp_path / "any.toml").write_text(text)
    with pytest.raises(InputError, match="cannot be sent"):
        load_ruleset(replace(TINY, check_ruleset=dict), tmp_path / "any.toml")


def test_a_plug_ins_public_deck_that_cannot_be_sent_is_refused_when_it_is_read(tmp_path):
    game, path = replace(TINY, public_decks=True, read_deck=lambda text, ruleset: text), tmp_path / "deck"
    path.write_text("x" * (limits.MAX_DECK_BYTES - 3))
    assert len(pack(load_deck(game, path, {}))) == limits.MAX_DECK_BYTES
    path.write_text("x" * (limits.MAX_DECK_BYTES - 2))
    with pytest.raises(InputError, match="cannot be sent"):
        load_deck(game, path, {})
