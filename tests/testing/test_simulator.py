from random import Random

import pytest

from p2parena.testing import Violation, run_schedule
from p2parena.testing.schedule import CHEATS, draw_schedule
from tests.testing import traps

QUICK_BATCH = range(48)


@pytest.mark.parametrize("seed", QUICK_BATCH)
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


@pytest.mark.parametrize(
    ("trap", "seed", "broken"),
    [
        (traps.ask_again_after_any_regroup, 1, "No foresight: .* asked again"),
        (traps.secrets_from_a_counter, 0, "No foresight: .* revealed secret again"),
        (traps.acks_without_the_table_id, 28, "No false blame"),
        (traps.any_certificate_is_final, 135, "No take-backs"),
        (traps.anyone_may_open_an_epoch, 48, "The game goes on"),
        (traps.entries_built_again_after_a_restart, 0, "No foresight"),
    ],
)
def test_a_shortcut_that_is_put_back_is_caught(monkeypatch, trap, seed, broken):
    """If a change to the peer moves a seed's course, `python -m tests.testing.traps NAME` finds another."""
    monkeypatch.setattr("p2parena.testing.world._TIME_TO_FINISH", 15)
    run_schedule(seed)
    trap(monkeypatch)
    with pytest.raises(Violation, match=broken):
        run_schedule(seed)
