"""The round, movement, guarding, sight and casting."""

import pytest

from p2parena.games.ring import GAME
from p2parena.games.ring.rules.flow import ready, rounds, turns
from p2parena.games.ring.rules.model.traits import armor
from tests.games.ring.helpers import BLANK, CARDS, STAGE_RULES, TWO, Stage


@pytest.fixture
def stage():
    return Stage()


def test_a_round_runs_through_its_phases(stage):
    stage.put(0, "wild-den", "A1")
    stage.run(rounds.play_round(stage.arena))
    topics = []
    while stage.asked:
        topics.append((stage.prompt(stage.asked[0]).topic, stage.asked))
        wanted = {"plan": "plan", "deploy": "deploy", "activate": "guard"}.get(topics[-1][0], "pass")
        stage.answer({seat: stage.option(seat, do=wanted) for seat in stage.asked})
    assert topics == [
        *[("plan", [0, 1]), ("plan", [0, 1]), ("plan", [0]), ("deploy", [0])],
        *[("quickcast", [1]), ("quickcast", [0])],
        *[("activate", [1]), ("quickcast", [1]), ("activate", [0]), ("quickcast", [0])],
        *[("quickcast", [1]), ("quickcast", [0])],
    ]
    assert stage.arena.players[1].stock(stage.eyes(1)) == dict.fromkeys(CARDS, 1)


def test_channeling_adds_up_and_a_spawnpoint_keeps_its_own(stage):
    stage.put(0, "ley-stone", "A2")
    stage.put(0, "wellspring-ring", stage.mages[0])
    tent = stage.put(0, "muster-tent", "B1")
    ready.reset_and_channel(stage.arena)
    assert (stage.mages[0].mana, stage.mages[1].mana, tent.mana) == (62, 60, 2)


def test_a_spawnpoint_spends_its_own_mana_first_and_its_creature_cannot_act(stage):
    den = stage.put(0, "wild-den", "B1")
    den.mana = 3
    stage.plan(0, "tusked-boar", den)
    stage.run(turns.deployment(stage.arena)).choose(0, do="deploy")
    boar = stage.board.owned(0)[-1]
    assert (den.mana, stage.mages[0].mana, boar.zone, boar.active) == (0, 43, "B1", False)


def test_a_spawnpoints_plan_is_lost_with_it(stage):
    den = stage.put(0, "wild-den", "C4")
    den.damage, handle = 8, stage.plan(0, "tusked-boar", den)
    stage.attack(stage.mages[1], den)
    assert (stage.arena.players[0].plans, stage.arena.players[0].discard) == ([], [den.handle, handle])


def test_planning_offers_what_is_left_in_the_book(stage):
    stage.cast(0, "soot-imp")
    stage.place("A1", "A2")
    stage.cast(0, "static-snap", target=1)
    offered = {option.seals[0] for option in stage.run(ready.planning(stage.arena)).options(0, do="plan")}
    assert offered == CARDS.keys() - {"soot-imp"}


def test_a_quickcast_is_free_quick_and_once_a_round(stage):
    for card in ("quilted-coat", "oxhide-girdle", "soot-imp"):
        stage.plan(0, card)
    offered = {option.move["card"] for option in stage.turn(0).options(0, do="quickcast")}
    assert offered == {"quilted-coat", "oxhide-girdle"}
    stage.choose(0, do="quickcast", card="quilted-coat")
    assert not stage.options(0, do="quickcast")
    assert stage.options(0, do="cast", card="oxhide-girdle", path=["A2"])
    assert [option.move["path"] for option in stage.options(0, card="soot-imp")] == [[]]


def test_a_spell_needs_its_mana_and_room_on_the_board():
    stage = Stage(2, GAME.check_ruleset({**STAGE_RULES, "limits": {"points": 500, "pieces": 1}}))
    stage.mages[0].mana = 6
    assert (len(stage.aims(0, "soot-imp")), stage.aims(0, "tusked-boar")) == (1, [])
    stage.put(0, "ley-stone", "A2")
    assert stage.aims(0, "soot-imp") == stage.aims(0, "oak-skin") == []
    assert stage.aims(0, "field-dressing")


@pytest.mark.parametrize(
    ("card", "moves", "moves_then_acts"),
    [("tusked-boar", 2, 1), ("hedge-stoat", 2, 2), ("quarry-giant", 1, 0), ("grave-shambler", 1, 1)],
)
def test_how_far_a_creature_moves_and_still_acts(stage, card, moves, moves_then_acts):
    piece = stage.put(0, card, "B2")
    assert max(map(len, stage.paths(piece))) == moves
    assert max(len(move["path"]) for move in stage.moves(piece, do="guard")) == moves_then_acts


@pytest.mark.parametrize(
    ("mover", "blocker", "condition", "hindered"),
    [
        ("tusked-boar", "moss-bear", None, True),
        ("tusked-boar", "soot-imp", None, False),
        ("tusked-boar", "cliff-kestrel", None, False),
        ("cliff-kestrel", "moss-bear", None, False),
        ("cliff-kestrel", "spark-mote", None, True),
        ("aether-eel", "moss-bear", None, False),
        ("tusked-boar", "moss-bear", "stun", False),
        ("tusked-boar", "moss-bear", "cripple", False),
    ],
)
def test_hindering(stage, mover, blocker, condition, hindered):
    enemy = stage.put(1, blocker, "B2")
    if condition:
        stage.mark(enemy, condition)
    assert (["B2", "B3"] not in stage.paths(stage.put(0, mover, "B1"))) == hindered
    assert (["B3", "B4"] not in stage.paths(stage.put(0, mover, "B2"))) == hindered


def test_a_guard_draws_melee_strikes_back_and_then_stands_down(stage):
    stage.place("B2", "B2")
    guard, archer = stage.put(1, "moss-bear", "B2"), stage.put(0, "fen-archer", "B1")
    stage.act(guard, "guard")
    assert stage.targets(stage.mages[0]) == {guard.id}
    assert 1 in stage.targets(stage.put(0, "aether-eel", "B2"))
    stage.attack(archer, stage.mages[1], attack=1)
    assert guard.guarding
    stage.attack(stage.mages[0], guard)
    assert (stage.mages[0].damage, guard.guarding) == (4, False)


def test_a_vigilant_creature_guards_for_free_until_it_is_stunned(stage):
    veteran = stage.put(0, "gate-veteran", "C2")
    stage.act(veteran, "rest", ["C3"])
    assert veteran.guarding
    stage.d12 = 12
    stage.cast(1, "sky-spear", target=veteran.id)
    assert not veteran.guarding


def test_only_flyers_and_reach_melee_a_flyer_unless_it_guards(stage):
    bird = stage.put(1, "cliff-kestrel", "B2")
    boar, pike, mote = (stage.put(0, card, "B2") for card in ("tusked-boar", "pike-recruit", "spark-mote"))
    assert [bird.id in stage.targets(each) for each in (boar, pike, mote)] == [False, True, True]
    stage.act(bird, "guard")
    assert stage.targets(boar) == {bird.id}


def test_the_least_range_is_waived_against_a_flyer_overhead(stage):
    archer = stage.put(0, "fen-archer", "C1")
    bird, _, boar = (
        stage.put(1, "spark-mote", "C1"),
        stage.put(1, "soot-imp", "C1"),
        stage.put(1, "soot-imp", "C3"),
    )
    assert stage.targets(archer, attack=1) == {0, bird.id, boar.id}


@pytest.mark.parametrize(
    ("wall", "passes", "sees", "damage"),
    [("smoke-bank", True, False, 0), ("iron-palings", False, True, 0), ("bramble-hedge", True, True, 3)],
)
def test_the_three_kinds_of_wall(stage, wall, passes, sees, damage):
    stage.place("B1", "B2")
    piece, bird = stage.put(1, wall, "B1", "B2"), stage.put(0, "thunder-roc", "B1")
    targets = {move["target"] for move in stage.aims(0, "pyre-lance")}
    assert (1 in targets, piece.id in targets, piece.id in stage.targets(stage.mages[0])) == (
        sees,
        True,
        True,
    )
    assert (["B2"] in stage.paths(stage.mages[0])) == passes
    if passes:
        stage.act(stage.mages[0], "rest", ["B2"])
    stage.act(bird, "rest", ["B2"])
    assert (stage.mages[0].damage, bird.damage) == (damage, 0)


def test_sight_past_a_corner_needs_one_open_side_and_flyers_are_always_seen(stage):
    stage.place("A1", "B2")
    bird = stage.put(1, "spark-mote", "B2")
    seen = []
    for border in (("A1", "A2"), ("B1", "B2")):
        stage.put(1, "smoke-bank", *border)
        seen.append({move["target"] for move in stage.aims(0, "pyre-lance")} & {1, bird.id})
    assert seen == [{1, bird.id}, {bird.id}]


def test_a_push_bashes_against_a_solid_wall_and_spares_the_unmovable(stage):
    stage.place("B1", "B2")
    stage.put(0, "iron-palings", "B2", "B3")
    stage.put(1, "quarry-giant", "B2")
    assert {move["target"] for move in stage.aims(0, "shoulder-of-wind")} == {1}
    stage.cast(0, "shoulder-of-wind", target=1)
    assert (stage.mages[1].zone, stage.mages[1].damage) == ("B2", 3)


def test_a_teleport_skips_walls_carries_enchantments_and_springs_traps(stage):
    giant = stage.put(1, "quarry-giant", "A2")
    halo = stage.put(1, "pale-halo", giant)
    stage.put(0, "bramble-hedge", "A2", "A3")
    stage.put(0, "buried-coals", "A4", face_down=True)
    stage.cast(0, "fold-space", target=giant.id, to="A4")
    assert (giant.zone, halo.zone, [event["how"] for event in stage.told("strike")]) == ("A4", "A4", ["trap"])


def test_a_trap_that_cripples_stops_the_second_move_and_ignores_its_owner(stage):
    stage.put(1, "steel-jaws", "A2", face_down=True)
    stage.act(stage.put(1, "soot-imp", "A3"), "rest", ["A2"])
    assert not stage.told("reveal")
    stage.act(stage.mages[0], "rest", ["A2", "A3"])
    assert (stage.mages[0].zone, stage.paths(stage.mages[0])) == ("A2", [[]])
    stage.d12 = 7
    stage.act(stage.mages[0], "rest")
    assert ["A3"] in stage.paths(stage.mages[0])


def test_a_trap_needs_a_zone_free_of_enemies(stage):
    stage.put(1, "soot-imp", "A2")
    zones = {move["zone"] for move in stage.aims(0, "steel-jaws")}
    assert "A3" in zones
    assert "A2" not in zones


def test_an_enchantment_does_nothing_until_it_is_revealed_and_paid_for(stage):
    mage = stage.mages[0]
    stage.cast(0, "oak-skin", target=0, card=None)
    assert (mage.mana, armor(stage.board, mage)) == (48, 0)
    mage.active = True
    stage.turn(0).choose(0, do="reveal")
    assert (mage.mana, armor(stage.board, mage), stage.asked) == (46, 2, [0])


def test_armor_revealed_under_attack_counts_for_that_attack(stage):
    stage.place("B2", "B2")
    stage.put(1, "oak-skin", stage.mages[1], face_down=True)
    stage.turn(0).choose(0, do="attack", target=1)
    assert stage.prompt(1).options[0].move == {"do": "pass"}
    stage.choose(1, do="reveal")
    assert stage.mages[1].damage == 1


def test_a_second_copy_on_one_host_is_lost_when_revealed(stage):
    stage.put(1, "oak-skin", stage.mages[0])
    stage.cast(0, "oak-skin", target=0, card="oak-skin")
    assert (armor(stage.board, stage.mages[0]), stage.told("gone")[0]["why"]) == (2, "doubled")


@pytest.mark.parametrize(("pay", "damage"), [(True, 0), (False, 3)])
def test_a_mandatory_card_must_be_revealed_but_need_not_be_paid_for(stage, pay, damage):
    stage.place("B2", "B2")
    image = stage.put(1, "false-image", stage.mages[1], face_down=True)
    stage.turn(0).choose(0, do="attack", target=1)
    assert [option.move["do"] for option in stage.prompt(1).options] == ["reveal", "reveal"]
    stage.choose(1, pay=pay)
    assert (stage.mages[1].damage, stage.board.holds(image)) == (damage, False)


@pytest.mark.parametrize(("card", "host"), [("spell-snuffer", 1), ("tied-tongue", 0)])
def test_a_countered_spell_is_lost_with_its_mana(stage, card, host):
    stage.place("B1", "B2")
    stage.put(1, card, stage.mages[host], face_down=True)
    stage.cast(0, "marrow-tithe", target=1)
    assert (stage.mages[1].damage, stage.mages[0].mana, len(stage.arena.players[0].discard)) == (0, 42, 1)


def test_a_card_destroyed_face_down_is_shown_when_the_round_ends(stage):
    stage.place("B1", "B2")
    ward = stage.put(1, "false-image", stage.mages[1], face_down=True)
    stage.cast(0, "unweave", target=ward.id)
    stage.run(ready.end_round(stage.arena))
    assert stage.rules.view(stage.eyes(0))["players"][1]["discard"] == ["false-image"]


def test_replaced_equipment_goes_back_to_the_book(stage):
    stage.cast(0, "quilted-coat")
    assert stage.aims(0, "quilted-coat") == []
    stage.cast(0, "plate-harness")
    assert armor(stage.board, stage.mages[0]) == 2
    assert stage.arena.players[0].stock(stage.eyes(0))["quilted-coat"] == 1


@pytest.mark.parametrize(("mana", "left", "damage"), [(5, 4, 2), (0, 0, 0)])
def test_upkeep_is_paid_or_the_card_is_lost(stage, mana, left, damage):
    stage.put(0, "wasting-mark", stage.mages[1])
    stage.mages[0].mana = mana
    stage.run(ready.upkeep(stage.arena)).follow_orders()
    assert (stage.mages[0].mana, stage.mages[1].damage) == (left, damage)


@pytest.mark.parametrize(("face", "damage", "burning"), [(TWO, 3, 1), (BLANK, 1, 0)])
def test_burn_and_rot_at_upkeep(stage, face, damage, burning):
    stage.mark(stage.mages[0], "burn")
    stage.mark(stage.mages[0], "rot")
    stage.face = face
    stage.run(ready.upkeep(stage.arena))
    assert (stage.mages[0].damage, stage.mages[0].count("burn")) == (damage, burning)


def test_only_the_best_regeneration_counts_and_finite_life_stops_it(stage):
    bears = [stage.put(0, "moss-bear", "B2") for _ in range(2)]
    stage.put(0, "mending-cairn", "B2")
    stage.put(1, "brittle-hex", bears[1])
    stage.put(0, "bone-brazier", "B2")
    boar = stage.put(1, "tusked-boar", "B2")
    for piece in (*bears, boar):
        piece.damage = 5
    stage.run(ready.upkeep(stage.arena))
    assert [piece.damage for piece in (*bears, boar)] == [3, 5, 6]


@pytest.mark.parametrize("face_down", [True, False])
def test_a_card_cannot_go_where_a_copy_of_ones_own_lies(stage, face_down):
    stage.place("B1", "B2")
    stage.put(0, "oak-skin", stage.mages[0], face_down=face_down)
    stage.put(1, "oak-skin", stage.mages[1], face_down=face_down)
    assert {move["target"] for move in stage.aims(0, "oak-skin")} == {1}
    assert {move["target"] for move in stage.aims(0, "ox-heart")} == {0, 1}


def test_two_traps_of_a_name_cannot_share_a_zone(stage):
    stage.cast(0, "buried-coals", zone="A2")
    offered = [{move["zone"] for move in stage.aims(0, card)} for card in ("steel-jaws", "buried-coals")]
    assert offered[0] - offered[1] == {"A2"}


def test_a_wall_can_be_shot_from_beside_it_though_the_least_range_is_one(stage):
    archer, wall = stage.put(0, "fen-archer", "B2"), stage.put(1, "slate-rampart", "B2", "B3")
    assert wall.id in stage.targets(archer, attack=1)


def test_a_flyer_that_was_guarding_shoots_over_a_wall(stage):
    stage.place("A1", "B3")
    archer = stage.put(0, "fen-archer", "B2")
    stage.put(1, "smoke-bank", "B2", "B3")
    assert 1 not in stage.targets(archer, attack=1)
    stage.put(0, "borrowed-wings", archer)
    archer.guarding = True
    assert 1 in stage.targets(archer, attack=1)


def test_a_push_fails_if_its_target_turns_out_to_be_unmovable():
    anchor = {"type": "enchantment", "school": {"earth": 1}, "cost": 0, "traits": {"unmovable": True}}
    stage = Stage(2, GAME.check_ruleset({**STAGE_RULES, "cards": {"anchor": anchor}}))
    stage.place("B1", "B2")
    stage.put(1, "anchor", stage.mages[1], face_down=True)
    stage.plan(0, "shoulder-of-wind")
    stage.turn(0).choose(0, do="cast", path=[], target=1)
    stage.choose(1, do="reveal")
    assert stage.mages[1].zone == "B2"
