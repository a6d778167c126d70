"""The steps of an attack, with conditions and traits. Dice show a normal 1 unless a test says otherwise."""

import pytest

from p2parena.games.ring.bots.appraisal import mean_damage
from tests.games.ring.helpers import CRITICAL_ONE, Stage


@pytest.fixture
def stage():
    stage = Stage()
    stage.place("B2", "B2")
    return stage


def test_the_dice_give_the_base_games_mean_damage():
    assert [round(mean_damage(4, armor), 2) for armor in range(5)] == [4.0, 3.2, 2.59, 2.26, 2.09]


@pytest.mark.parametrize(
    ("attacker", "target", "critical", "damage"),
    [
        ("moss-bear", "gate-veteran", False, 1),
        ("moss-bear", "gate-veteran", True, 4),
        ("pike-recruit", "tusked-boar", False, 2),
        ("moss-bear", "grave-shambler", False, 0),
        ("moss-bear", "grave-shambler", True, 4),
        ("moss-bear", "glass-sentinel", True, 3),
        ("soot-imp", "moss-bear", True, 3),
        ("soot-imp", "furnace-tyrant", True, 1),
        ("spark-mote", "gate-veteran", True, 3),
    ],
)
def test_armor_piercing_resilience_aegis_and_damage_types(stage, attacker, target, critical, damage):
    if critical:
        stage.face = CRITICAL_ONE
    victim = stage.put(1, target, "B2")
    stage.attack(stage.put(0, attacker, "B2"), victim)
    assert victim.damage == damage


def test_bonus_dice(stage):
    boar, hound = stage.put(0, "tusked-boar", "B1"), stage.put(0, "kiln-hound", "B2")
    stage.attack(hound, stage.mages[1])
    stage.attack(hound, stage.mages[1])
    stage.attack(boar, stage.mages[1], ["B2"])
    stage.mark(boar, "weak")
    stage.attack(boar, stage.mages[1])
    stage.put(0, "farsight-circlet", stage.mages[0])
    stage.mark(stage.mages[0], "weak")
    stage.cast(0, "thorn-volley", target=1)
    assert stage.dice() == [3, 4, 5, 2, 4]


def test_a_label_counts_the_dice_where_the_move_ends(stage):
    stage.put(0, "rally-pennant", "B2")
    bear = stage.put(0, "moss-bear", "B1")
    option = stage.turn(0).option(0, piece=bear.id, path=["B2"], target=1)
    assert stage.rules.label(option, stage.eyes(0))[-1] == "Swipe: 5 dice"
    stage.answer({0: option})
    assert stage.dice() == [5]


def test_a_bonus_counts_on_the_first_strike_only(stage):
    stage.put(0, "rally-pennant", "B2")
    stage.attack(stage.put(0, "moss-bear", "B2"), stage.mages[1], attack=1)
    assert stage.dice() == [4, 3]


@pytest.mark.parametrize(
    ("d12", "tough", "burns"), [(6, False, 0), (7, False, 1), (11, False, 2), (11, True, 1)]
)
def test_the_effect_die_gives_a_marker_for_each_band(stage, d12, tough, burns):
    if tough:
        stage.put(1, "oxhide-girdle", stage.mages[1])
    stage.d12 = d12
    stage.cast(0, "ember-dart", target=1)
    assert stage.mages[1].count("burn") == burns


def test_the_nonliving_neither_rot_nor_feed_a_vampire(stage):
    stage.d12 = 12
    giant, leech = stage.put(1, "quarry-giant", "B2"), stage.put(0, "dusk-leech", "B2")
    leech.damage, stage.face = 5, CRITICAL_ONE
    stage.attack(stage.put(0, "marsh-adder", "B2"), giant)
    stage.attack(leech, giant)
    assert (giant.markers, leech.damage) == ([], 5)
    stage.attack(leech, stage.mages[1])
    assert leech.damage == 3


def test_drain_takes_the_victims_mana(stage):
    stage.attack(stage.put(0, "aether-eel", "B2"), stage.mages[1])
    assert stage.mages[1].mana == 49


def test_corrosion_eats_armor_and_then_the_creature(stage):
    boar = stage.put(1, "tusked-boar", "B2")
    stage.d12 = 9
    stage.cast(0, "bile-spit", target=boar.id)
    assert (boar.count("corrode"), boar.damage) == (1, 1 + 1)


@pytest.mark.parametrize(("d12", "damage"), [(6, 0), (7, 3)])
def test_a_dazed_attacker_may_miss_and_then_recovers(stage, d12, damage):
    stage.mark(stage.mages[0], "daze")
    stage.d12 = d12
    stage.attack(stage.mages[0], stage.mages[1])
    assert (stage.mages[1].damage, stage.mages[0].markers) == (damage, [])


def test_a_daze_gained_in_its_own_turn_lasts_through_the_next(stage):
    giant = stage.put(1, "quarry-giant", "B2")
    giant.guarding, stage.d12 = True, 12
    stage.attack(stage.mages[0], giant)
    assert stage.mages[0].count("daze") == 1


def test_a_stunned_mage_can_only_cast_quick_spells_that_do_not_attack(stage):
    stage.mark(stage.mages[0], "stun")
    assert [move["do"] for move in stage.moves(stage.mages[0])] == ["rest"]
    assert [bool(stage.aims(0, card)) for card in ("field-dressing", "ember-dart", "soot-imp")] == [
        True,
        False,
        False,
    ]


def test_damage_turns_sleep_into_daze(stage):
    bear = stage.put(1, "moss-bear", "B2")
    stage.cast(0, "heavy-eyelids", target=bear.id)
    stage.act(bear, "rest")
    assert len(stage.moves(bear)) == 1
    stage.attack(stage.mages[0], bear)
    assert [marker.condition for marker in bear.markers] == ["daze"]


def test_a_defense_works_once_a_round_and_not_against_the_unavoidable(stage):
    adder = stage.put(1, "marsh-adder", "B2")
    stage.d12s = [1, 8]
    stage.cast(0, "static-snap", target=adder.id)
    stage.attack(stage.mages[0], adder)
    assert adder.damage == 2
    stage.d12 = 12
    stage.attack(stage.mages[0], adder)
    assert (adder.damage, len(stage.told("defense"))) == (5, 1)


def test_daze_and_restraint_make_a_defense_harder(stage):
    adder = stage.put(1, "marsh-adder", "B2")
    stage.mark(adder, "daze")
    stage.put(0, "clinging-roots", adder)
    stage.attack(stage.mages[0], adder)
    assert stage.told("defense")[0]["needed"] == 12


def test_a_counterstrike_follows_even_a_miss_and_is_not_answered(stage):
    ours, theirs = (stage.put(seat, "sabre-duellist", "B2") for seat in (0, 1))
    stage.d12s = [12]
    stage.attack(ours, theirs)
    assert [(event["how"], event["target"]["id"]) for event in stage.told("strike")] == [
        ("counterstrike", ours.id)
    ]


def test_a_barrier_strikes_each_attacker_once_a_round_even_in_death(stage):
    tyrant = stage.put(1, "furnace-tyrant", "B2")
    stage.attack(stage.mages[0], tyrant)
    stage.attack(stage.mages[0], tyrant)
    assert stage.mages[0].damage == 1
    tyrant.damage, eel = 14, stage.put(0, "aether-eel", "B2")
    stage.face = CRITICAL_ONE
    stage.attack(eel, tyrant)
    assert (stage.board.holds(tyrant), eel.damage) == (False, 1)


def test_a_zone_attack_hits_friends_and_conjurations_but_no_wall(stage):
    stone, adder = stage.put(1, "ley-stone", "B2"), stage.put(1, "marsh-adder", "B2")
    stage.put(1, "iron-palings", "B2", "B3")
    stage.put(1, "false-image", adder, face_down=True)
    stage.cast(0, "ash-storm", zone="B2")
    assert [event["target"]["id"] for event in stage.told("strike")] == [0, 1, stone.id, adder.id]


def test_a_weapon_adds_its_attack(stage):
    maul = stage.put(0, "siege-maul", stage.mages[0])
    stage.attack(stage.mages[0], stage.mages[1], **{"with": maul.id})
    assert stage.dice() == [4]
