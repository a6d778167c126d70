from random import Random
from typing import get_args

import pytest

from p2parena.testing import Violation
from p2parena.testing.friendly.guarantees import FriendlyGuarantees
from p2parena.testing.friendly.schedule import Absence, FriendlySchedule, Temper, draw_friendly_schedule
from p2parena.testing.runs import run_schedule
from p2parena.testing.schedule import CHEATS, TIMING_CHEATS
from tests.testing import friendly_traps as traps

QUICK_BATCH = range(3)
# The only seat with the result goes for good before an onlooker can get it. A majority comes about, or a
# result does, just as the simulator would give up. None of these breaks a promise.
FALSE_ALARMS = (3000832, 4001079, 4003444)


def run(seed):
    return run_schedule(seed, mode="friendly")


def slow(seeds):
    return [pytest.param(seed, marks=pytest.mark.slow) for seed in seeds]


@pytest.mark.parametrize("seed", [*QUICK_BATCH, *slow(range(100, 160)), *slow(FALSE_ALARMS)])
def test_the_guarantees_hold(seed):
    outcome = run(seed)
    assert "silent" not in outcome.removed or not draw_friendly_schedule(Random(seed)).is_patient


def test_a_full_run_draws_every_kind_of_person_and_absence():
    schedules = [draw_friendly_schedule(Random(seed)) for seed in range(500)]
    absences = [(absence, each) for each in schedules for absence in each.absences]
    assert {each.seats for each in schedules} == {3, 4, 5, 6, 7}
    assert {temper for each in schedules for temper in each.tempers.values()} == set(get_args(Temper))
    cheats = {cheat for each in schedules for cheat in each.cheats.values()}
    assert cheats == {*CHEATS, *TIMING_CHEATS, "false-words"}
    long_ones = [absence for absence, each in absences if absence.end - absence.start > 3 * each.grace]
    assert {absence.sleeps for absence in long_ones} == {True, False}
    assert any(absence.person in each.run_by.values() for absence, each in absences)
    assert any(len(each.absences) == each.seats > 3 and each.is_patient for each in schedules)
    assert {each.has_turn_limit for each in schedules} == {True, False}
    assert any(each.quitters for each in schedules)


@pytest.mark.slow
def test_a_seed_reproduces_a_run():
    assert run(2) == run(2)


def any_table(schedule):
    return True


def patient(schedule):
    return schedule.is_patient


def resigning_beside_a_sleeper(schedule):
    return schedule.resignations and schedule.absences and schedule.seats > 3 and not schedule.cheats


def cheating_by(cheat):
    return lambda schedule: cheat in schedule.cheats.values()


def first_caught(likely):
    """Returns the seed, and what broke."""
    for seed in range(3000):
        try:
            if likely(draw_friendly_schedule(Random(seed))):
                run(seed)
        except Violation as violation:
            return seed, violation
    pytest.fail("no schedule caught it")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trap", "likely", "broken"),
    [
        (traps.a_resignation_names_the_long_gone, resigning_beside_a_sleeper, "Time to object: .* named"),
        (traps.one_word_is_enough_at_once, any_table, "Time to object: .* only"),
        (traps.wait_is_only_shown, any_table, "Wait means wait"),
        (traps.only_ones_own_word_counts, any_table, "The game goes on: .* has stood"),
        (traps.an_eliminated_seat_stays_a_member, patient, "Waiting costs nothing"),
        (traps.a_seat_resigns_in_advance_and_goes_on_voting, any_table, "No take-backs: .* after resigning"),
        (traps.an_onlooker_keeps_to_one_seat, cheating_by("false-words"), "All learn the result: .* lacks"),
        (traps.an_onlooker_keeps_only_its_own_steps, any_table, "All learn the result: .* unfinished"),
    ],
)
def test_a_shortcut_that_is_put_back_is_caught(monkeypatch, trap, likely, broken):
    with monkeypatch.context() as patch:
        trap(patch)
        seed, violation = first_caught(likely)
    with pytest.raises(Violation, match=broken):
        raise violation
    run(seed)


@pytest.mark.slow
def test_naming_the_long_gone_also_drops_a_sleeper_without_anyones_word(monkeypatch):
    traps.a_resignation_names_the_long_gone(monkeypatch)
    monkeypatch.setattr(FriendlyGuarantees, "_check_naming", lambda self, peer, seat: None)
    _, violation = first_caught(resigning_beside_a_sleeper)
    assert str(violation).startswith("Someone's word")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trap", "seed", "broken"),
    [
        (traps.a_question_stays_up_until_the_next_tick, 12, "Time to object"),
        (traps.the_time_to_object_starts_without_a_word, 117, "Someone's word"),
        (traps.nobody_is_asked_about_a_seat_past_its_turn_limit, 622, "The game goes on"),
        (traps.nobody_is_asked_about_a_seat_past_its_turn_limit, 731, "The game goes on"),
        (traps.a_drop_that_came_too_late_is_tried_again, 2029, "Someone's word"),
        (traps.steps_sent_again_after_a_rewind_are_no_news, 2003644, "All learn the result"),
        (traps.the_word_of_a_seat_that_is_asked_about_is_ignored, 3001641, "The game goes on"),
    ],
)
def test_a_rare_schedule_holds_and_still_catches_its_shortcut(monkeypatch, trap, seed, broken):
    run(seed)
    trap(monkeypatch)
    with pytest.raises(Violation, match=broken):
        run(seed)


@pytest.mark.slow
def test_a_word_about_an_earlier_absence_is_no_excuse(monkeypatch):
    tempers = {0: "answers-once", 1: "never-answers", 2: "never-answers"}
    absences = [Absence(2, 0, 1.9, sleeps=True), Absence(2, 2.1, 6, sleeps=True)]
    schedule = FriendlySchedule(3, tempers=tempers, absences=absences)
    outcome = run_schedule(0, schedule, mode="friendly")
    assert (outcome.finished, outcome.removed) == (True, ("eliminated",))
    traps.an_answer_outlasts_its_absence(monkeypatch)
    with pytest.raises(Violation, match="Someone's word"):
        run_schedule(0, schedule, mode="friendly")
