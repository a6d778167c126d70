"""At a friendly table, nobody is dropped for being away unless a person says so."""

import pytest

from p2parena import Ask, End, Removal, Waiting
from p2parena.log.messages import Beat, Word
from p2parena.peer.envelopes import envelope
from tests.peer.friends import friendly, namers, silent, verdict, with_a_sleeper
from tests.table import GRACE

# The grace is shorter than the longest time to object, and so stands for it.
TO_OBJECT = GRACE
TICK = 1


def asked(table, about=2, at=0):
    return table.run(2 * GRACE, until=lambda: about in table.peers[at].absences).run(TICK)


def test_everyone_is_asked_after_the_grace_and_nobody_is_named_without_an_answer():
    table = with_a_sleeper().run(GRACE - 1)
    assert [peer.absences for peer in table.peers.values()] == [{}, {}]
    assert (table.seen(0, Waiting)[-1].blocking, table.seen(0, Waiting)[-1].asks) == ((2,), True)
    table.run(5 * GRACE)
    for peer in table.peers.values():
        (absent,) = peer.absences.values()
        assert (absent.seat, absent.agreed, absent.waiting, absent.seconds) == (2, (), (), None)
    assert namers(table, 2) == set()

    table.wake(2)
    table.run(GRACE)
    assert (verdict(table).status, silent(table)) == ("finished", [])
    assert table.peers[0].absences == {}


def test_after_one_word_the_others_have_a_shown_time_and_are_then_taken_to_agree():
    table = asked(with_a_sleeper())
    table.say(0, play_on=True, about=2)
    absent = table.run(TICK).peers[1].absences[2]
    assert (absent.agreed, absent.seconds) == ((0,), TO_OBJECT)
    assert f"within {TO_OBJECT} s" in absent.text
    table.run(TO_OBJECT - 2 * TICK)
    assert namers(table, 2) == set()
    table.run(GRACE)
    assert (verdict(table).status, silent(table)) == ("finished", [2])


def test_when_all_have_said_to_play_on_there_is_no_more_waiting():
    table = asked(with_a_sleeper())
    for seat in (0, 1):
        table.say(seat, play_on=True, about=2)
    assert silent(table.run(2 * TICK)) == [2]


def test_whoever_says_wait_names_nobody_until_they_change_their_mind():
    table = asked(with_a_sleeper())
    table.say(0, play_on=True, about=2)
    table.run(TO_OBJECT - 2 * TICK).say(1, play_on=False, about=2)
    table.run(4 * GRACE)
    assert (namers(table, 2), silent(table)) == ({0}, [])
    assert table.peers[0].absences[2].waiting == (1,)
    table.say(1, play_on=True, about=2)
    assert silent(table.run(2 * TICK)) == [2]


def test_a_word_can_be_taken_back():
    table = asked(with_a_sleeper())
    table.say(0, play_on=True, about=2)
    table.run(TO_OBJECT / 2).say(0, play_on=False, about=2)
    assert table.run(3 * GRACE).peers[1].absences[2].seconds is None
    assert namers(table, 2) == set()


def test_wait_is_no_veto_and_the_waiter_acks_what_a_majority_has_made():
    table = asked(with_a_sleeper(5), about=4)
    table.say(0, play_on=True, about=4)
    table.say(1, play_on=False, about=4)
    table.run(2 * GRACE)
    assert (verdict(table, 1).status, silent(table, 1)) == ("finished", [4])
    assert namers(table, 4) == {0, 2, 3}


@pytest.mark.slow
def test_the_word_of_someone_who_has_gone_lapses():
    table = asked(with_a_sleeper(5), about=4)
    table.say(3, play_on=True, about=4)
    table.run(TICK).sleep(3)
    assert namers(table.run(3 * GRACE), 4) == set()


def test_a_word_about_a_seat_that_is_here_opens_no_question():
    table = friendly(bot=None).run()
    liar = table.peers[0]._member
    for _ in range(2 * GRACE):
        word = liar.sign(Word, liar.serial(), (2,), (), 0, "in-room", 0)
        table.peers[1].receive(0, envelope("signed", word.raw), table.now)
        table.run(1)
    assert (table.peers[1].absences, namers(table, 2)) == ({}, set())
    assert not table.peers[1].can_answer_about(2)


def test_a_front_end_outside_the_room_says_play_on_by_itself_after_the_grace():
    table = with_a_sleeper(room=[]).run(GRACE - 1)
    assert namers(table, 2) == set()
    assert silent(table.run(4 * TICK)) == [2]


@pytest.mark.parametrize(("says_wait", "dropped"), [(True, []), (False, [2])])
def test_a_person_can_object_to_a_front_end_outside_the_room(says_wait, dropped):
    table = asked(with_a_sleeper(room=[0]))
    assert table.peers[0].absences[2].agreed == (1,)
    if says_wait:
        table.say(0, play_on=False, about=2)
    assert silent(table.run(2 * GRACE)) == dropped


@pytest.mark.parametrize(("play_on", "named_by"), [(True, {0, 1, 2, 3}), (False, {3})])
@pytest.mark.slow
def test_bots_follow_the_person_who_runs_them(play_on, named_by):
    table = asked(with_a_sleeper(5, run_by={1: 0, 2: 0}), about=4).run(2 * GRACE)
    assert namers(table, 4) == set()
    table.say(0, play_on=play_on, about=4)
    table.say(3, play_on=True, about=4)
    table.run(TICK)
    assert namers(table.run(2 * GRACE), 4) <= named_by
    assert silent(table) == ([4] if play_on else [])


def test_a_bot_that_closes_its_question_does_not_forget_its_persons_wait():
    table = asked(with_a_sleeper(4, run_by={1: 0}), about=3)
    table.say(0, play_on=False, about=3)
    table.say(2, play_on=True, about=3)
    table.run(2 * GRACE).peers[1].wake(table.now)
    assert namers(table.run(3 * GRACE), 3) == {2}


def test_bots_go_on_asking_for_a_person_who_has_left_the_game():
    table = friendly(4, run_by={1: 0, 2: 0})
    table.peers[0].resign()
    table.run(GRACE, until=lambda: table.step(1) == 3).sleep(3)
    asked(table, about=3, at=1)
    assert table.peers[0].absences == {}
    table.say(1, play_on=True, about=3)
    assert silent(table.run(GRACE), 1) == [3]


@pytest.mark.slow
def test_a_resignation_does_not_name_the_sleeper():
    table = asked(with_a_sleeper(5), about=4)
    table.peers[3].resign()
    assert namers(table.run(4 * GRACE), 4) == set()
    table.wake(4)
    table.run(GRACE)
    assert verdict(table).removed[0].text == "Seat 3 resigned."
    assert (verdict(table).status, silent(table)) == ("finished", [])


@pytest.mark.slow
def test_consent_ends_the_back_off_of_epochs_that_failed_for_want_of_it():
    table = with_a_sleeper(5)
    table.peers[3].resign()
    table.run(8 * GRACE)
    epochs = table.peers[0]._epochs
    failed = epochs._open_epoch
    table.run(3 * GRACE, until=lambda: epochs._open_epoch > failed).run()
    assert epochs._failures_in_a_row >= 3
    for seat in (0, 1, 2):
        table.say(seat, play_on=True, about=4)
    assert silent(table.run(3 * TICK)) == [4]


def test_a_turn_limit_needs_nobodys_word():
    table = friendly(bot=None, turn_limit=2 * GRACE).run()
    for seat in (0, 1):
        table.peers[seat].choose(table.seen(seat, Ask)[0].id, 0)
    assert silent(table.run(2 * GRACE - 1)) == []
    assert silent(table.run(4 * TICK)) == [2]


def test_evidence_needs_nobodys_word():
    table = friendly(bot=None).run()
    twin = friendly(bot=None).run()
    for each, option in ((table, 0), (twin, 1)):
        each.peers[2].choose(each.seen(2, Ask)[0].id, option)
    for _, message in twin.peers[2].advance(twin.now).messages:
        table.peers[0].receive(2, message, table.now)
    assert [(each.seat, each.why) for each in table.run(2 * TICK).seen(0, Removal)] == [(2, "cheated")]


def test_nobody_is_asked_about_a_player_who_is_thinking():
    table = friendly(bot=None).run(4 * GRACE)
    assert [peer.absences for peer in table.peers.values()] == [{}, {}, {}]


def test_a_seat_that_returns_has_its_time_again_once_for_each_step():
    table = asked(with_a_sleeper())
    sleeper = table.sleepers[2]

    def show_a_sign_of_life():
        member, chain = sleeper._member, sleeper._chain
        beat = member.sign(Beat, member.serial(), chain.tip.head, chain.events_digest, (0, 1, 2), False)
        for peer in table.peers.values():
            peer.receive(2, envelope("signed", beat.raw), table.now)

    table.say(0, play_on=True, about=2)
    show_a_sign_of_life()
    assert table.run(GRACE - 1).peers[0].absences == {}
    assert table.run(3 * TICK).peers[0].absences[2].agreed == (), "the old answer has gone"
    show_a_sign_of_life()
    assert list(table.run(2 * TICK).peers[0].absences) == [2]


def test_an_answer_is_about_one_absence_only():
    table = friendly()
    table.sleep(2)
    asked(table).say(0, play_on=True, about=2)
    table.run(TICK).wake(2)
    assert table.step() == 0
    table.run(GRACE, until=lambda: table.step() == 1).sleep(2)
    assert namers(table.run(4 * GRACE), 2) == set()
    assert table.peers[0].absences[2].agreed == ()


@pytest.mark.parametrize("come_back", ["wake", "start"])
@pytest.mark.slow
def test_everyone_can_stop_and_come_back_one_by_one(come_back):
    table = with_a_sleeper(5)
    for seat in range(4):
        table.sleep(seat)
    table.now += 1000 * GRACE
    for seat in range(5):
        getattr(table, come_back)(seat)
        table.stay(2 * GRACE)
    assert (verdict(table).status, silent(table)) == ("finished", [])
    assert all(table.seen(seat, End)[-1].status == "finished" for seat in range(5))


def test_a_seat_that_wakes_blames_nobody_for_its_own_sleep():
    table = with_a_sleeper()
    table.run(3 * GRACE).wake(2)
    table.peers[2].advance(table.now)
    assert (table.peers[2].absences, table.peers[2].can_reach(0)) == ({}, True)


def test_resignations_are_remembered_when_the_table_stops_before_it_can_regroup():
    table = with_a_sleeper(4)
    for seat in (1, 2):
        table.peers[seat].resign()
    table.run(GRACE).peers.clear()
    table.start(0), table.start(3)
    assert verdict(table.run(GRACE)).status == "finished"
