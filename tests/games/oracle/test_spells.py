import pytest

from p2parena.games.oracle import GAME
from p2parena.games.oracle.files.ruleset import ATTACK_EFFECTS, BLOCK_EFFECTS
from p2parena.games.oracle.rules.cards import ELEMENT, SPECIAL_FACES
from p2parena.games.oracle.rules.ruleset import Ruleset
from tests.games.oracle.helpers import Scene

SPELLS = Ruleset.of(GAME.ruleset()).spells


def fight(face, when):
    """One solo with this special card in it. Returns the scene, the caster and the foe."""
    caster = int(when == "block")
    scene = Scene(specials=["", face] if caster else [face])
    attack, block = ("fire-1", face) if caster else (face, "earth-9")
    scene.deal(0, attack)
    scene.deal(1, block)
    scene.players[caster].life = 10
    scene.do("attack", attack)
    scene.do(*(("take",) if when == "hit" else ("block", block)))
    return scene, scene.players[caster], scene.players[1 - caster]


@pytest.mark.parametrize("when", ["hit", "blocked", "block"])
@pytest.mark.parametrize("face", SPECIAL_FACES)
def test_each_spell_does_what_it_says_and_nothing_else(face, when):
    spell = SPELLS[face]
    effects = dict.fromkeys([*ATTACK_EFFECTS, *BLOCK_EFFECTS], 0)
    effects.update({"hit": {**spell.attack, "pierce": 0}, "block": spell.block}.get(when, {}))
    pierce = spell.attack.get("pierce", 0) if when == "blocked" else 0
    scene, caster, foe = fight(face, when)

    assert foe.life == 20 - (when == "hit") - effects["damage"] - effects["reflect"] - pierce
    assert (caster.life, caster.shield) == (10 + effects["heal"], effects["shield"])
    assert foe.burn == effects["burn"]
    element = ELEMENT[face]
    assert (caster.oinks[element], foe.oinks[element]) == (5 + effects["steal"], 5 - effects["steal"])
    assert len(foe.discard) == (when != "hit") + effects["discard"] + effects["mill"]
    assert None not in scene.faces(None, foe.discard)
    assert len(foe.hand) == (4 - effects["discard"] if when == "block" else 5)
    assert all(scene.faces(None, foe.hand)) == any(scene.faces(None, foe.hand)) == bool(effects["expose"])
    cast = any(effects.values()) or pierce
    assert any(
        spell.name in scene.rules.narrate(event, scene.eyes(None))
        for event in scene.events[-9:]
        if event["kind"] == "spell"
    ) == bool(cast)


def test_the_set_uses_every_effect_and_about_half_of_it_defends():
    assert len({spell.name for spell in SPELLS.values()}) == 36
    assert all(spell.attack or spell.block for spell in SPELLS.values())
    used = {effect for spell in SPELLS.values() for effect in (*spell.attack, *spell.block)}
    assert used == {*ATTACK_EFFECTS, *BLOCK_EFFECTS}
    assert 15 <= sum(bool(spell.block) for spell in SPELLS.values()) <= 21


def test_a_shield_takes_damage_until_it_is_used_up():
    scene = Scene()
    scene.players[1].shield = 1
    scene.deal(0, "fire-5 air-5")
    scene.do("attack", kind="twins")
    scene.do("take")
    assert (scene.players[1].life, scene.players[1].shield) == (19, 0)


def test_a_burn_runs_out():
    scene, _, foe = fight("fire-2*", "hit")
    life, turns = foe.life, foe.burn
    scene.finish_turn()
    for _ in range(2 * turns + 2):
        scene.skip_turn()
    assert (foe.life, foe.burn) == (life - turns, 0)


def test_spells_take_no_more_than_there_is():
    greedy = {"air-5": {"attack": {"steal": 5, "mill": 10, "heal": 9}}}
    scene = Scene(specials=["air-5*"], spells=greedy)
    scene.deal(0, "air-5*")
    scene.wear_down(1, 2)
    caster, foe = scene.players
    caster.life, foe.oinks["air"] = 18, 2
    scene.do("attack", "air-5*")
    scene.do("take")
    assert (caster.life, caster.oinks["air"], foe.oinks["air"]) == (20, 7, 0)
    assert (len(foe.deck), foe.out) == (0, None)
