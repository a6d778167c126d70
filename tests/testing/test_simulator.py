from dataclasses import replace
from hashlib import sha256
from itertools import cycle
from random import Random

import pytest

from p2parena.peer.founding import DEFAULT_GRACE_SECONDS
from p2parena.testing import Violation
from p2parena.testing.runs import run_schedule
from p2parena.testing.schedule import CHEATS, GRACE, LONGER_GRACE, TIMING_CHEATS, Schedule, draw_schedule
from p2parena.wire.versions import PROTOCOL_VERSIONS
from tests.testing import traps

QUICK_BATCH = range(48)
# Epochs that fail faster than late acks travel, a table split evenly between two epochs, a newer certificate
# that one seat alone has seen, and two resignations among cuts and crashes.
HARD_SEEDS = (4442, 5342, 10786, 501187)


def timed(cheat, seats, seed, grace=GRACE, cheats=1):
    """A sound network, and seats that game the timers."""
    dishonest = Random(seed).sample(range(seats), cheats)
    protocol = PROTOCOL_VERSIONS[seed % len(PROTOCOL_VERSIONS)]
    return Schedule(seats, grace, delay=0.005, cheats=dict.fromkeys(dishonest, cheat), protocol=protocol)


# The hard seeds were found under version 1, and a table's id decides its draws.
@pytest.mark.parametrize(
    ("seed", "protocol"), [*zip(QUICK_BATCH, cycle(PROTOCOL_VERSIONS)), *((seed, 1) for seed in HARD_SEEDS)]
)
def test_the_guarantees_hold(seed, protocol):
    schedule = replace(draw_schedule(Random(seed), timing_cheats=False), protocol=protocol)
    outcome = run_schedule(seed, schedule)
    assert outcome.finished or schedule.cheats or schedule.crashes or not schedule.network_is_sound


@pytest.mark.parametrize(("seats", "cheats"), [(3, 1), (5, 2)])
@pytest.mark.parametrize("cheat", TIMING_CHEATS)
def test_the_game_is_finished_whatever_is_done_to_the_timers(cheat, seats, cheats):
    assert all(run_schedule(seed, timed(cheat, seats, seed, cheats=cheats)).finished for seed in range(2))


@pytest.mark.parametrize("seats", [3, 4, 5])
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))])
def test_a_stalling_seat_is_dropped_within_four_graces(seats, seed):
    outcome = run_schedule(seed, timed("stall", seats, seed, DEFAULT_GRACE_SECONDS))
    assert (outcome.finished, outcome.removed) == (True, ("silent",))
    # This counts from the start of the game, so the acks that it merely delayed are included.
    assert 1 <= outcome.last_drop <= 4


def test_the_quick_batch_holds_every_kind_of_fault():
    schedules = [draw_schedule(Random(seed), timing_cheats=False) for seed in QUICK_BATCH]
    assert {each.seats for each in schedules} == {3, 4, 5, 6, 7}
    assert {cheat for each in schedules for cheat in each.cheats.values()} == set(CHEATS)
    for fault in ("loss", "duplication", "cuts", "crashes", "resignations"):
        assert any(getattr(each, fault) for each in schedules)


def test_a_full_run_draws_the_cheats_that_game_the_timers_too():
    schedules = [draw_schedule(Random(seed)) for seed in range(500)]
    assert {cheat for each in schedules for cheat in each.cheats.values()} == {*CHEATS, *TIMING_CHEATS}
    assert {each.grace for each in schedules} == {GRACE, LONGER_GRACE}


def test_a_strict_seed_draws_the_faults_that_it_always_did():
    drawn = repr([draw_schedule(Random(seed)) for seed in range(500)])
    assert sha256(drawn.encode()).hexdigest()[:16] == "7f93d28405d3838f"


def test_a_seed_reproduces_a_run():
    assert run_schedule(3) == run_schedule(3)
    assert run_schedule(3).trace != run_schedule(4).trace


def any_table(schedule):
    return True


def cheating_by(cheat):
    return lambda schedule: cheat in schedule.cheats.values()


def small_and_cut(schedule):
    return schedule.seats <= 4 and len(schedule.cuts) >= 3 and schedule.loss


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trap", "likely", "broken"),
    [
        (traps.ask_again_after_any_regroup, any_table, "No foresight: .* asked again"),
        (traps.secrets_from_a_counter, any_table, "No foresight: .* revealed secret again"),
        (traps.acks_without_the_table_id, cheating_by("frame"), "No false blame"),
        (traps.any_certificate_is_final, small_and_cut, "No take-backs"),
        (traps.anyone_may_open_an_epoch, cheating_by("force-epochs"), "The game goes on"),
        (traps.entries_built_again_after_a_restart, any_table, "No foresight|No take-backs"),
        (traps.a_new_epoch_clears_a_delay, cheating_by("stall"), "The game goes on: .* has stood"),
        (traps.calls_cost_no_time, cheating_by("starve"), "The game goes on: .* has stood"),
        (
            traps.an_ack_that_was_excused_may_come_late,
            cheating_by("outrank"),
            "The game goes on: .* has stood",
        ),
        (traps.a_certificate_for_the_parent_excuses_nobody, cheating_by("divide"), "No false blame"),
    ],
)
def test_a_shortcut_that_is_put_back_is_caught(monkeypatch, trap, likely, broken):
    with monkeypatch.context() as patch, pytest.raises(Violation, match=broken):
        trap(patch)
        for seed in range(3000):
            if likely(draw_schedule(Random(seed))):
                run_schedule(seed)
    run_schedule(seed)
