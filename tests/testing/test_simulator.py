from random import Random

import pytest

from p2parena.testing import Violation
from p2parena.testing.schedule import CHEATS, draw_schedule
from p2parena.testing.world import run_schedule
from tests.testing import traps

QUICK_BATCH = range(48)
# Epochs that fail faster than late acks travel, a table split evenly between two epochs,
# and a newer certificate that one seat alone has seen.
HARD_SEEDS = (4442, 5342, 10786)


@pytest.mark.parametrize("seed", [*QUICK_BATCH, *HARD_SEEDS])
def test_the_guarantees_hold(seed):
    outcome = run_schedule(seed)
    schedule = draw_schedule(Random(seed))
    assert outcome.finished or schedule.cheats or schedule.crashes or not schedule.network_is_sound


def test_the_quick_batch_holds_every_kind_of_fault():
    schedules = [draw_schedule(Random(seed)) for seed in QUICK_BATCH]
    assert {each.seats for each in schedules} == {3, 4, 5, 6, 7}
    assert {cheat for each in schedules for cheat in each.cheats.values()} == set(CHEATS)
    for fault in ("loss", "duplication", "cuts", "crashes", "resignations"):
        assert any(getattr(each, fault) for each in schedules)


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
    ],
)
def test_a_shortcut_that_is_put_back_is_caught(monkeypatch, trap, likely, broken):
    monkeypatch.setattr("p2parena.testing.world._TIME_TO_FINISH", 15)
    with monkeypatch.context() as patch, pytest.raises(Violation, match=broken):
        trap(patch)
        for seed in range(3000):
            if likely(draw_schedule(Random(seed))):
                run_schedule(seed)
    run_schedule(seed)
