"""Rule 18: a player who has seen a roll, and leaves so that it is made again, gains nothing."""

from dataclasses import replace

import pytest

import p2parena
from p2parena.dealer.dealer import Stage as Dealing
from p2parena.games.ring import GAME
from p2parena.games.ring.rules.flow import ready
from tests.games.ring.helpers import BLANK, STAGE_RULES, TWO, Stage
from tests.table import GRACE, Table

KILLED_BY_0 = {"kind": "out", "seat": 1, "how": "killed", "by": 0}


def duel(*leaving, players=4, face=BLANK, **staging):
    """Mages 0 and 1 share a zone, and one die at its highest would kill either."""
    stage = Stage(players, **staging)
    stage.place("B2", "B2")
    for mage in stage.mages[:2]:
        mage.damage = 28
    stage.face, stage.leaving = face, list(leaving)
    return stage


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_dice_count_at_their_highest_and_the_kill_stands(players):
    stage = duel([1], players=players)
    stage.put(1, "oak-skin", stage.mages[1])
    stage.attack(stage.mages[0], stage.mages[1])
    (strike,) = stage.told("strike")
    assert (strike["dice"], strike["effect"], strike["damage"]) == ([[0, 2]] * 3, 12, 6)
    assert stage.told("out") == [KILLED_BY_0]
    (left,) = stage.told("left-roll")
    assert stage.rules.narrate(left, stage.eyes(0)).startswith("P1 left during the roll")
    result = stage.match.result if players == 2 else stage.finish()
    assert result.details["titles"]["first_kill"] == [0]


def test_version_1_rolls_again():
    stage = duel([1], version=1)
    stage.attack(stage.mages[0], stage.mages[1])
    assert stage.told("out") == [{"kind": "out", "seat": 1, "how": "left", "by": None}]
    assert stage.told("left-roll") == []


def test_a_mage_that_the_highest_dice_do_not_kill_credits_nobody():
    stage = duel([1])
    stage.mages[1].damage = 23
    stage.attack(stage.mages[0], stage.mages[1])
    assert [(out["how"], out["by"]) for out in stage.told("out")] == [("left", None)]


def test_leaving_before_the_roll_changes_no_die():
    stage = duel()
    stage.turn(0).leave(1)
    stage.choose(0, do="attack", target=1, path=[])
    assert stage.told("strike")[0]["damage"] == 0


@pytest.mark.parametrize("rolls", [[[1]], [[], [1]]], ids=["in the roll to miss", "in the strike"])
def test_neither_a_daze_nor_a_defense_saves_the_leaver(rolls):
    stage = duel(*rolls)
    stage.mark(stage.mages[0], "daze")
    stage.put(1, "fencing-buckler", stage.mages[1])
    stage.d12s = [1 if rolls[0] else 12, 12]
    stage.attack(stage.mages[0], stage.mages[1])
    assert [stage.told("dazed")[0]["missed"], stage.told("defense")[0]["avoided"]] == [False, False]
    assert stage.told("out") == [KILLED_BY_0]


@pytest.mark.parametrize("dazed", [False, True])
def test_an_attack_on_a_zone_is_highest_only_against_the_leaver(dazed):
    stage = duel([1])
    bear = stage.put(3, "moss-bear", "B2")
    if dazed:
        stage.mark(stage.mages[0], "daze")
    stage.cast(0, "hail-squall", zone="B2")
    assert stage.told("out") == [KILLED_BY_0]
    assert (bear.damage, stage.mages[0].damage) == (0, 28)


def walk_into(stage, card, *where, **keys):
    stage.put(0, card, *where, **keys)
    stage.act(stage.mages[1], "rest", ["B3"])


def push_into_the_edge(stage):
    stage.place("B1", "C1")
    stage.cast(0, "shoulder-of-wind", target=1, way="outward")


def burn(stage):
    stage.mark(stage.mages[1], "burn", by=0)
    stage.run(ready.upkeep(stage.arena))


def hit_a_barrier(stage):
    stage.put(0, "nettle-cloak", stage.mages[0])
    stage.mages[0].damage = 0
    stage.leaving.insert(0, [])
    stage.attack(stage.mages[1], stage.mages[0])


def hit_a_guard(stage):
    stage.mages[0].guarding, stage.mages[0].damage = True, 0
    stage.leaving.insert(0, [])
    stage.attack(stage.mages[1], stage.mages[0])


HARMS = {
    "melee": lambda stage: stage.attack(stage.mages[0], stage.mages[1]),
    "spell": lambda stage: stage.cast(0, "pyre-lance", target=1),
    "wall": lambda stage: walk_into(stage, "bramble-hedge", "B2", "B3"),
    "trap": lambda stage: walk_into(stage, "buried-coals", "B3", face_down=True),
    "bash": push_into_the_edge,
    "burn": burn,
    "barrier": hit_a_barrier,
    "counterstrike": hit_a_guard,
}
"""Each way in which seat 0 rolls dice against mage 1."""


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("leavers", [[1], [0, 1]], ids=str)
def test_no_kind_of_harm_is_escaped_by_leaving(harm, leavers):
    stage = duel(leavers)
    HARMS[harm](stage)
    assert KILLED_BY_0 in stage.told("out")


@pytest.mark.parametrize("harm", HARMS)
def test_one_who_leaves_during_their_own_roll_gets_no_second_try(harm):
    stage = duel([0], face=TWO)
    stage.d12 = 12
    HARMS[harm](stage)
    assert (stage.mages[1].damage, stage.mages[1].markers) == (28, [])


def test_nor_a_condition_that_needs_no_luck():
    lance = {"attack": {"dice": 1, "on": {"stun": [1]}}}
    cards = {**STAGE_RULES["cards"], "pyre-lance": STAGE_RULES["cards"]["pyre-lance"] | lance}
    stage = duel([0], ruleset=GAME.check_ruleset({**STAGE_RULES, "cards": cards}))
    stage.cast(0, "pyre-lance", target=1)
    assert (len(stage.told("strike")), stage.mages[1].markers) == (1, [])


def test_an_attacker_cannot_leave_to_miss_a_barrier():
    stage = duel([1])
    stage.put(0, "nettle-cloak", stage.mages[0])
    stage.mark(stage.mages[1], "daze")
    stage.attack(stage.mages[1], stage.mages[0])
    assert stage.told("out") == [KILLED_BY_0]


def test_a_defender_cannot_leave_to_be_hit_and_so_set_off_a_barrier():
    stage = duel([1], face=TWO)
    stage.put(1, "nettle-cloak", stage.mages[1])
    stage.attack(stage.mages[0], stage.mages[1])
    assert stage.told("out") == [KILLED_BY_0]


def test_a_leavers_own_burn_does_not_forestall_the_kill():
    stage = duel([1], face=TWO)
    stage.mark(stage.mages[1], "burn", by=1)
    burn(stage)
    assert stage.told("out") == [KILLED_BY_0]


def test_the_dead_take_no_part_in_a_roll_so_their_leaving_changes_none():
    stage = duel(face=TWO)
    stage.kill(0)
    stage.leaving = [[0]]
    burn(stage)
    assert (stage.told("out")[-1], stage.told("left-roll")) == (KILLED_BY_0, [])


def test_a_bystanders_leaving_changes_no_die():
    stage = duel([2])
    stage.attack(stage.mages[0], stage.mages[1])
    assert (stage.told("strike")[0]["dice"], stage.told("left-roll")) == ([[0, 0]] * 3, [])


@pytest.mark.parametrize(("leavers", "damage"), [([0], 28), ([1], 28), ([2], 18)])
def test_healing_by_or_of_a_leaver_does_nothing(leavers, damage):
    stage = duel(leavers, face=TWO)
    stage.cast(0, "field-dressing", target=1)
    assert stage.mages[1].damage == damage


def test_between_real_peers_resigning_in_the_reveal_gives_the_kill():
    victims = []

    def fighter(setup, rng):
        bot = GAME.bot("default")(setup, rng)

        def choose(prompt):
            number = bot(prompt)
            move = prompt.options[number].move
            if move["do"] == "attack" and move["target"] == 1 - prompt.seat:
                victims.append(move["target"])
            return number

        return choose

    frail = {"life": 2, "book": {"soot-imp": 4}}
    ruleset = GAME.check_ruleset({"mages": dict.fromkeys(STAGE_RULES["mages"].keys() - {"plain"}, frail)})
    table = Table(2, replace(GAME, bots={"fighter": fighter}), bot="fighter", ruleset=ruleset)
    table.run(until=lambda: victims and table.peers[victims[0]]._chain.dealer.stage is Dealing.REVEAL)
    victim, killer = victims[0], 1 - victims[0]
    table.peers[victim].resign()
    transcript = table.run(3 * GRACE).peers[killer].transcript()
    events = [each.event for each in p2parena.replay(transcript) if isinstance(each, p2parena.Happening)]
    assert {"kind": "left-roll", "seat": victim} in events
    assert p2parena.verify(transcript).details["titles"]["first_kill"] == [killer]
