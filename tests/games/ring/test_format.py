"""The format's rules, by number."""

from itertools import combinations
from statistics import mean

import pytest

from p2parena.engine import LocalGame
from p2parena.games.ring import GAME
from p2parena.games.ring.rules.flow import initiative, ready, rounds, turns
from p2parena.games.ring.rules.flow.shrinking import shrink
from p2parena.games.ring.rules.model.board import Board
from p2parena.games.ring.rules.model.geometry import Ring, start
from tests.games.ring.helpers import Stage, bots_for

TABLES = range(2, 33)


def test_rule_01_each_mage_starts_five_from_its_neighbours():
    for players in TABLES:
        ring = Ring.for_players(players)
        apart = [ring.distance(start(seat), start((seat + 1) % players)) for seat in range(players)]
        assert apart == [5] * players
    assert Ring.for_players(4).offset(start(0), start(1)) == (3, 2)


def test_rule_02_three_columns_a_player_that_wrap_round():
    stage = Stage(4)
    assert [mage.zone for mage in stage.mages] == ["A1", "C4", "A7", "C10"]
    assert stage.board.ring.columns == list(range(1, 13))
    assert stage.board.ring.distance("A1", "B12") == 2
    assert ["A12", "A11"] in stage.paths(stage.mages[0])


def test_rule_03_an_odd_table_has_two_more_columns():
    ring = Ring.for_players(5)
    assert len(ring.columns) == 17
    assert ring.offset(start(4), start(0)) == (5, 0)


def test_rule_04_sight_and_pushes_go_the_shorter_way_and_edges_are_walls():
    stage = Stage(4)
    stage.place("B1", "B12")
    assert [move["to"] for move in stage.aims(0, "shoulder-of-wind")] == ["B11"]
    stage.put(1, "smoke-bank", "B12", "B1")
    assert stage.aims(0, "shoulder-of-wind") == []

    stage.place("B1", "C1")
    stage.cast(0, "shoulder-of-wind", target=1, way="outward")
    assert (stage.mages[1].zone, stage.mages[1].damage) == ("C1", 3)
    assert {path[0] for path in stage.paths(stage.mages[1]) if path} == {"B1", "C2", "C12"}


def test_rule_05_the_immune_pairs_are_all_but_the_neighbours():
    for players in TABLES:
        board = Board(players)
        pairs = [pair for pair in combinations(range(players), 2) if board.immune(*pair)]
        assert len(pairs) == max(0, players * (players - 3) // 2)
        assert all(board.immune(b, a) and b - a not in (1, players - 1) for a, b in pairs)


@pytest.mark.parametrize(("other", "immune"), [(2, True), (1, False)])
def test_rule_05_no_targeting_hindering_guards_traps_or_walls(other, immune):
    stage = Stage(4)
    mage, victim = stage.mages[0], stage.put(3, "soot-imp", "A1")
    guard = stage.put(other, "gate-veteran", "A1")
    guard.guarding = True
    assert stage.targets(mage) == {victim.id if immune else guard.id}
    assert (guard.id not in {move["target"] for move in stage.aims(0, "pyre-lance")}) == immune
    assert (["A12", "A11"] in stage.paths(mage)) == immune

    stage.put(other, "slate-rampart", "A1", "A2")
    behind = stage.put(3, "soot-imp", "A2")
    assert (["A2"] in stage.paths(mage)) == immune
    assert (behind.id in {move["target"] for move in stage.aims(0, "pyre-lance")}) == immune

    stage.put(other, "bramble-hedge", "A1", "B1")
    stage.put(other, "buried-coals", "B1", face_down=True)
    stage.act(mage, "rest", ["B1"])
    assert [event["how"] for event in stage.told("strike")] == ([] if immune else ["wall", "trap"])


def test_rule_06_a_death_makes_neighbours_of_the_nearest_living():
    stage = Stage(6)
    stage.kill(1)
    assert stage.arena.neighbours(0) == [2, 5]
    stage.kill(2, 3)
    assert [stage.arena.neighbours(seat) for seat in (0, 4, 5)] == [[4, 5], [0, 5], [0, 4]]
    assert [event["seats"] for event in stage.told("neighbours")] == [[0, 2], [0, 4]]


def test_rule_07_wide_effects_and_limits_skip_the_immune():
    stage = Stage(4)
    near, far, own = (stage.put(seat, "moss-bear", "A2") for seat in (1, 2, 0))
    stage.cast(0, "hail-squall", zone="A2")
    assert [bool(each.damage) for each in (near, far, own)] == [True, False, True]
    stage.cast(0, "creeping-fever")
    assert [each.count("rot") for each in (*stage.mages, near, far, own)] == [0, 1, 0, 1, 1, 0, 0]

    stage.put(2, "smoke-bank", "A1", "A2")
    stage.put(1, "smoke-bank", "A1", "B1")
    borders = [{move["zone"], move["beyond"]} for move in stage.aims(0, "iron-palings")]
    assert {"A1", "A2"} in borders
    assert {"A1", "B1"} not in borders
    stage.put(2, "mending-cairn", "A1")
    stage.put(1, "mending-cairn", "A12")
    assert {move["zone"] for move in stage.aims(0, "ley-stone")} == {"A1", "A2"}


def test_rule_08_an_enchantment_is_ignored_by_those_immune_to_its_owner():
    stage = Stage(4)
    bear = stage.put(1, "moss-bear", "B4")
    stage.place("B4", "C4", "B4")
    stage.put(0, "brittle-hex", bear)
    stage.put(0, "false-image", bear, face_down=True)
    stage.attack(stage.mages[2], bear)
    assert (bear.damage, stage.told("reveal")) == (1, [])
    assert stage.aims(2, "unweave") == []

    stage.attack(stage.mages[0], bear)
    assert bear.damage == 1 + 3


@pytest.mark.parametrize(("owner", "seen"), [(1, True), (2, False)])
def test_rule_08_borrowed_wings_see_over_no_wall_that_is_immune_to_the_lender(owner, seen):
    stage = Stage(4)
    stage.place("A1", "C4", "B3")
    archer = stage.put(1, "fen-archer", "B2")
    stage.put(0, "borrowed-wings", archer)
    stage.put(owner, "smoke-bank", "B2", "B3")
    assert (2 in stage.targets(archer, attack=1)) == seen


def test_rule_09_lifted_immunity_leaves_overlaps_and_springs_no_trap():
    stage = Stage(4)
    walls = [stage.put(seat, "smoke-bank", "A1", "A2") for seat in (0, 2)]
    stage.put(2, "buried-coals", "A1", face_down=True)
    stage.kill(1)
    stage.act(stage.mages[0], "guard")
    assert stage.board.walls(0, "A1", "A2") == walls
    assert stage.mages[0].damage == 0
    stage.act(stage.mages[0], "rest", ["B1"])
    stage.act(stage.mages[0], "rest", ["A1"])
    assert stage.mages[0].damage == 4


def test_rule_10_empty_columns_go_until_an_enemy_is_within_five():
    stage = Stage(8)
    stage.kill(1, 2, 3, 5, 6, 7)
    assert stage.told("shrink") == [
        {"kind": "shrink", "seat": 0, "columns": [*range(2, 9), *range(18, 25)]},
    ]
    assert stage.board.ring.distance("A1", "A13") == 5
    assert ["A9"] in stage.paths(stage.mages[0])


def test_rule_10_an_immune_player_nearby_is_no_enemy():
    stage = Stage(8)
    stage.place("A1", "C9", "A10", "C11", "A2", "C15", "A16", "C17")
    shrink(stage.arena)
    assert min(stage.board.ring.distance("A1", zone) for zone in ("C9", "C17")) <= 5


def test_rule_11_only_empty_columns_go_even_with_nobody_dead():
    stage = Stage(6)
    stage.place("A1", "C7", "A8", "C10", "A12", "C13")
    stage.put(3, "ley-stone", "B2")
    stage.put(3, "smoke-bank", "B18", "B17")
    shrink(stage.arena)
    assert set(range(1, 19)) - set(stage.board.ring.columns) == {3, 4, 5, 14, 15, 16}
    assert stage.arena.neighbours(0) == [1, 5]


def test_rule_11_shrinking_stops_when_others_fill_the_gaps():
    stage = Stage(6)
    stage.place("A1", "C7", "A8", "C10", "A12", "C13")
    for column in (*range(2, 7), *range(14, 19)):
        stage.put(3, "ley-stone", f"B{column}")
    shrink(stage.arena)
    assert len(stage.board.ring.columns) == 18


def test_rule_12_chance_gives_one_side_the_initiative():
    sides = set()
    for seed in range(12):
        game = LocalGame(GAME, 5, seed)
        game.answer({seat: prompt.options[0] for seat, prompt in game.prompts().items()})
        sides.add(tuple(game.rules.arena.initiative))
    assert sides == {(0, 2, 4), (1, 3)}


def initiative_by_round(stage, rounds):
    held = []
    for _ in range(rounds):
        initiative.pass_initiative(stage.arena)
        held.append(stage.arena.initiative)
    return held


def test_rule_13_every_marker_that_would_pass_to_the_dead_leaves_the_game():
    stage = Stage(6)
    assert initiative_by_round(stage, 2) == [[1, 3, 5], [0, 2, 4]]
    stage.kill(1)
    assert initiative_by_round(stage, 6) == [[3, 5], [0, 4], [5], [0], [], []]
    assert stage.match.take_events() == [{"kind": "marker-lost", "seat": 1}] * 3


def test_rule_13_a_marker_passes_on_from_a_holder_who_has_died():
    stage = Stage(4)
    stage.kill(0)
    assert initiative_by_round(stage, 1) == [[1, 3]]


def test_rule_13_with_no_marker_left_everyone_is_in_one_group():
    stage = Stage(4)
    stage.kill(1, 3)
    stage.run(rounds.play_round(stage.arena))
    assert stage.arena.groups() == ([], [2, 0])
    (began,) = stage.told("round")
    assert stage.rules.narrate(began, stage.eyes(0)) == "Round 2. No initiative marker is left."


def test_rule_13_in_version_1_a_dead_seat_swallows_one_marker_and_is_then_skipped():
    stage = Stage(6, version=1)
    assert initiative_by_round(stage, 2) == [[1, 3, 5], [0, 2, 4]]
    stage.kill(1)
    assert initiative_by_round(stage, 4) == [[3, 5], [0, 4], [2, 5], [0, 3]]


def test_rule_13_in_version_1_the_last_marker_stays():
    stage = Stage(4, version=1)
    stage.kill(1, 3)
    assert initiative_by_round(stage, 3) == [[0], [2], [0]]


def test_rule_14_holders_then_the_rest_in_a_turning_order():
    stage = Stage(4)
    extra = stage.put(0, "soot-imp", "A1")
    stage.run(turns.creature_actions(stage.arena))
    while stage.asked:
        stage.answer({seat: stage.option(seat, do="guard") for seat in stage.asked})
    assert [event["source"]["id"] for event in stage.told("activate")] == [2, 0, 1, 3, extra.id]


def test_rule_14_passing_needs_a_neighbour_with_more_active_creatures():
    stage = Stage(4)
    stage.put(2, "soot-imp", "A7")
    assert not stage.turn(0).options(0, do="pass")
    assert stage.turn(1).options(1, do="pass")


def test_rule_15_the_immune_declare_at_once_and_neighbours_do_not():
    assert Stage(8).turn(0, 2, 4, 6).asked == [0, 2, 4, 6]
    assert Stage(5).turn(2, 4, 0).asked == [2, 4]


def test_rule_15_a_declared_action_that_has_become_illegal_is_chosen_again():
    stage = Stage(4)
    imp = stage.put(1, "soot-imp", "B4")
    imp.damage = 4
    stage.place("B4", "C4", "B4")
    stage.turn(2, 0).answer({seat: stage.option(seat, do="attack", target=imp.id) for seat in (0, 2)})
    assert (stage.asked, stage.told("again")) == ([0], [{"kind": "again", "seat": 0}])
    assert stage.mages[0].active


def waits_by_round(players, seed, rounds):
    """The steps that wait for a person, where each plays as the bot does under the default orders."""
    game = LocalGame(GAME, players, seed)
    bots, arena, waits = bots_for(game, ["default"] * players, seed), game.rules.arena, [0] * (rounds + 1)
    while game.result is None and arena.round <= rounds:
        prompts = game.prompts()
        people = [seat for seat, p in prompts.items() if not (p.order and GAME.orders[p.order].on)]
        waits[arena.round] += bool(people)
        game.answer({s: p.options[bots[s](p) if s in people else 0] for s, p in prompts.items()}, check=False)
    return waits[1:]


@pytest.mark.slow
def test_rule_15_a_round_of_sixteen_waits_at_most_twice_as_often_as_one_of_four():
    four = mean(mean(waits_by_round(4, seed, 10)) for seed in range(4))
    assert four < mean(waits_by_round(16, 0, 10)) <= 2 * four


def test_rule_16_a_dead_players_cards_leave_but_their_harm_stays():
    stage = Stage(4)
    stage.place("B3", "B3")
    bear = stage.put(1, "moss-bear", "B4")
    stage.put(1, "slate-rampart", "A1", "A2")
    stage.put(1, "wasting-mark", stage.mages[2])
    hex_ = stage.put(2, "brittle-hex", bear)
    stage.mages[2].damage, stage.mages[1].damage = 5, 29
    stage.mark(stage.mages[2], "rot", by=1)
    stage.attack(stage.mages[0], stage.mages[1])
    assert list(stage.board.pieces) == [0, 2, 3]
    assert stage.arena.players[2].discard == [hex_.handle]
    assert (stage.mages[2].damage, stage.mages[2].count("rot")) == (5, 1)


def test_rule_17_three_titles_which_the_dead_can_hold_and_share():
    stage = Stage(4)
    stage.kill(1, by=0)
    stage.kill(0, by=3)
    stage.kill(3)
    result = stage.match.result
    assert result.details["titles"] == {"first_kill": [0], "most_kills": [0, 3], "last_alive": [2]}
    assert result.winners == (0, 2, 3)


def test_rule_17_nobody_is_last_alive_if_the_last_die_together():
    stage = Stage(2)
    stage.place("B2", "B2")
    for mage in stage.mages:
        mage.damage = 29
    stage.cast(0, "hail-squall", zone="B2")
    assert stage.match.result.details["titles"] == {"first_kill": [0], "most_kills": [0], "last_alive": []}


def test_rule_18_a_condition_remembers_who_placed_it():
    stage = Stage(4)
    stage.mark(stage.mages[1], "burn", by=2)
    stage.mages[1].damage = 29
    stage.kill(2)
    stage.run(ready.upkeep(stage.arena))
    assert stage.told("out")[-1] == {"kind": "out", "seat": 1, "how": "killed", "by": 2}
    assert stage.finish().details["titles"]["first_kill"] == [2]


def test_rule_18_suicide_and_leaving_credit_nobody():
    stage = Stage(3)
    imp = stage.put(0, "soot-imp", "A1")
    stage.mages[0].damage = 29
    stage.attack(imp, stage.mages[0])
    stage.turn(1).leave(1)
    assert stage.match.result.details["titles"] == {"first_kill": [], "most_kills": [], "last_alive": [2]}


def test_rule_18_resigning_does_not_dodge_a_declared_blow():
    stage = Stage(4)
    stage.place("B3", "B3")
    stage.mages[1].damage = 29
    stage.turn(2, 0).leave(1)
    stage.answer({2: stage.option(2, do="guard"), 0: stage.option(0, do="attack", target=1)})
    assert stage.told("out") == [{"kind": "out", "seat": 1, "how": "killed", "by": 0}]


def test_rule_18_the_last_player_answers_only_the_open_question():
    stage = Stage(2)
    stage.run(rounds.play_round(stage.arena)).leave(1)
    assert stage.asked == [0]
    stage.choose(0, do="plan")
    assert stage.match.result.details["titles"] == {"first_kill": [], "most_kills": [], "last_alive": [0]}


def test_rule_18_the_last_opponent_cannot_deny_a_kill_by_resigning():
    stage = Stage(3)
    stage.kill(2, by=1)
    stage.place("B3", "B3")
    stage.mages[1].damage = 29
    stage.turn(0).leave(1)
    stage.choose(0, do="attack", target=1)
    assert stage.match.result.details["titles"]["most_kills"] == [0]


def test_rule_19_at_the_round_limit_the_most_life_is_last_alive():
    game = LocalGame(GAME, 3, ruleset=GAME.check_ruleset({"limits": {"rounds": 2}}))
    while game.result is None:
        for mage in game.rules.arena.board.pieces.values():
            mage.damage = int(mage.seat != 1)
        idle = ("pass", "guard", "mage")
        game.answer(
            {s: next(o for o in p.options if o.move["do"] in idle) for s, p in game.prompts().items()}
        )
    assert (game.events[-1]["how"], game.events[-1]["round"]) == ("limit", 2)
    assert game.result.details["titles"] == {"first_kill": [], "most_kills": [], "last_alive": [1]}
