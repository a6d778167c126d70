"""Regroups, on a fake clock."""

import pytest

from p2parena import Ask, End, Happening, Notice, Removal, Waiting, find_game, verify
from p2parena.dealer.stages import Stage
from p2parena.log.messages import Resignation
from p2parena.peer.envelopes import envelope
from p2parena.testing.tiny import TINY
from p2parena.wire.codec import digest
from tests.table import GRACE, Table


def removed(table, seat=0):
    verdict = verify(table.peers[seat].transcript(), game=table.peers[seat].charter.game)
    return verdict.status, [(each.seat, each.why) for each in verdict.removed]


def answer_everything(table, seats):
    answered = set()

    def answer():
        for seat in seats:
            for ask in table.seen(seat, Ask):
                if (seat, ask.id) not in answered:
                    answered.add((seat, ask.id))
                    table.peers[seat].choose(ask.id, 0)

    return answer


@pytest.mark.parametrize("step", range(7))
@pytest.mark.parametrize("gone", [0, 2])
def test_the_game_goes_on_whenever_any_seat_vanishes(step, gone):
    table = Table()
    table.run(until=lambda: table.step(gone) == step)
    del table.peers[gone]
    table.run(GRACE - 1)
    assert not table.seen(1, Removal)
    assert table.seen(1, Waiting)[-1].blocking == (gone,)
    table.run(GRACE)
    assert removed(table, 1) == ("finished", [(gone, "silent")])


def test_a_seat_that_returns_within_the_grace_stays():
    table = Table()
    table.run(until=lambda: table.step() == 2)
    del table.peers[2]
    table.run(GRACE - 2)
    table.start(2)
    assert removed(table.run(3 * GRACE)) == ("finished", [])


def test_a_seat_that_returns_too_late_is_told_so():
    table = Table(bot=None).run()
    del table.peers[2]
    table.run(2 * GRACE)
    table.start(2)
    table.run(GRACE)
    assert [end.status for end in table.seen(2, End)] == ["removed"]


def test_without_a_majority_the_table_waits_and_says_so():
    table = Table(seats=4)
    table.run(until=lambda: table.step() == 2)
    del table.peers[2], table.peers[3]
    table.run(20 * GRACE)
    report = table.seen(0, Waiting)[-1]
    assert (report.majority, report.unreachable) == (False, (2, 3))
    assert "Too few players" in report.text
    assert removed(table) == ("unfinished", [])

    table.start(2)
    table.run(GRACE - 2)
    table.start(3)
    assert removed(table.run(GRACE)) == ("finished", []), "the last one back gets a whole grace period"


def test_with_two_seats_a_vanished_opponent_is_no_win():
    table = Table(seats=2)
    table.run(until=lambda: table.step() == 2)
    del table.peers[1]
    assert removed(table.run(20 * GRACE)) == ("unfinished", [])


@pytest.mark.parametrize("leavers", [(1,), (1, 2), (1, 2, 3, 4)])
def test_any_number_can_resign_at_once_with_no_wait(leavers):
    table = Table(seats=5)
    table.run(until=lambda: table.step() == 2)
    for seat in leavers:
        table.peers[seat].resign()
    table.run(GRACE / 4)
    assert removed(table) == ("finished", [(seat, "resigned") for seat in leavers])
    assert {table.peers[seat].end.status for seat in leavers} == {"resigned"}


def test_when_everyone_resigns_nobody_lingers():
    table = Table(bot=None).run()
    for peer in table.peers.values():
        peer.resign()
    assert all(peer.done for peer in table.run(1).peers.values())


def test_seats_that_go_one_by_one_never_cost_the_majority():
    table = Table(seats=4, bot=None).run()
    for gone in (3, 2):
        del table.peers[gone]
        table.run(2 * GRACE)
    table.run(GRACE, until=answer_everything(table, [0, 1]))
    assert removed(table) == ("finished", [(3, "silent"), (2, "silent")])


def test_thinking_is_hurried_only_by_a_turn_limit():
    patient, hurried = Table(bot=None), Table(bot=None, turn_limit=30)
    for table in (patient, hurried):
        table.run(60, until=answer_everything(table, [0, 1]))
    assert removed(patient) == ("unfinished", [])
    assert removed(hurried) == ("finished", [(2, "silent")])
    assert any(report.blocking == (2,) and 25 < report.seconds <= 30 for report in hurried.seen(0, Waiting))


def test_a_regroup_neither_asks_again_nor_withdraws_an_answer():
    table = Table(seats=4, bot=None).run()
    (ask,) = table.seen(0, Ask)
    table.peers[0].choose(ask.id, 0)
    table.peers[3].resign()
    table.run(GRACE)
    assert table.seen(0, Removal)
    assert [len(table.seen(seat, Ask)) for seat in (0, 1)] == [1, 1]
    table.run(GRACE, until=answer_everything(table, [1, 2]))
    assert "played" in [happening.event["kind"] for happening in table.seen(0, Happening)]


def test_an_eliminated_seat_that_resigns_cannot_spoil_a_draw():
    table = Table(seats=4, protocol=1)
    table.run(until=lambda: any(peer.eliminated for peer in table.peers.values()))
    (out,) = (peer for peer in table.peers.values() if peer.eliminated)
    asked, stayer = out._chain.dealer.asked, (out.seat + 1) % 4
    assert out._chain.dealer.stage is Stage.REVEAL
    out.resign()
    table.run(GRACE, until=lambda: table.seen(stayer, Removal))
    dealer = table.peers[stayer]._chain.dealer
    assert (dealer.asked, dealer.stage) == (asked, Stage.REVEAL)


def test_a_resignation_counts_only_on_a_chain_that_holds_its_head():
    table = Table(bot=None).run()
    elsewhere = table.peers[2]._member.sign(Resignation, digest("another history"))
    for seat in (0, 1):
        table.peers[seat].receive(2, envelope("signed", elsewhere.raw), table.now)
    assert removed(table.run(3 * GRACE)) == ("unfinished", [])


def test_resigning_instead_of_acking_does_not_deny_a_kill():
    oracle = find_game("oracle")
    table = Table(game=oracle, bot=None, ruleset=oracle.check_ruleset({"start": {"life": 1, "shield": 0}}))
    table.run()
    ((attacker, ask),) = ((seat, ask) for seat in table.peers for ask in table.seen(seat, Ask))
    index, move = next((n, each.move) for n, each in enumerate(ask.options) if each.move["do"] == "attack")
    table.peers[attacker].choose(ask.id, index)
    table.peers[move["target"]].resign()
    table.run(GRACE)
    assert table.peers[attacker].end.winners == (attacker,)
    assert removed(table, attacker) == ("finished", [(move["target"], "resigned")])


def test_a_result_that_only_one_seat_saw_is_no_second_finished_transcript():
    whole = Table().run()
    (winner,), deciding_step = whole.peers[0].end.winners, whole.step() - 1
    table = Table()

    def lose_its_last_acks(source, target, message):
        acked = table.peers[winner]._member.progress.acked.number
        return None if source == winner and acked >= deciding_step and b"/entry" not in message else message

    table.carry = lose_its_last_acks
    table.run(3 * GRACE)
    assert table.peers[winner]._chain.match.result.winners == (winner,)
    assert removed(table, winner) == ("unfinished", [])
    assert removed(table, (winner + 1) % 3) == ("finished", [(winner, "silent")])
    assert table.peers[(winner + 1) % 3].end.winners != (winner,)


def test_two_entries_for_one_question_remove_the_seat():
    table = Table(bot=None).run()
    (ask,) = table.seen(1, Ask)
    twin = Table(bot=None).run()
    twin.peers[1].choose(ask.id, 1)
    other = next(message for _, message in twin.peers[1].advance(twin.now).messages)
    table.carry = lambda source, target, message: (
        other if (source, target) == (1, 2) and b"/entry" in message else message
    )
    table.run(GRACE / 2, until=answer_everything(table, [0, 1, 2]))
    assert removed(table) == ("finished", [(1, "cheated")])
    assert "two different versions of one entry" in table.seen(0, Removal)[0].text


def test_another_engine_halts_play_at_that_step_and_says_so():
    table = Table(seats=2, game=TINY)
    rules_table = table.peers[1]._chain.match.rules.table
    emit = rules_table.emit
    rules_table.emit = lambda kind, **fields: emit(
        kind, **fields, **({"bonus": 1} if kind == "played" else {})
    )
    table.run(3 * GRACE)
    for seat in (0, 1):
        (notice,) = table.seen(seat, Notice)
        assert notice.code == "engines-differ"
        assert f"after step {table.step(seat)}" in notice.text
        assert not table.seen(seat, End)
    assert table.step(0) == table.step(1) == table.seen(0, Happening)[1].step
