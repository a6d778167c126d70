"""Shared cards at a table of real peers: through a restart, a lie and a transcript."""

import pytest

from p2parena import verify
from p2parena.dealer.stages import Stage
from p2parena.peer.events import View
from p2parena.testing import check_game, sharing_cheats
from p2parena.testing.runs import run_schedule
from p2parena.testing.schedule import Schedule
from p2parena.testing.sharing import SHARING
from tests.dealer.test_dealer import CHEAT, assert_refused, at_stage, stop_at
from tests.table import GRACE, Table

MOST_SEEDS = 60


def test_a_seat_that_restarts_at_every_step_keeps_its_cards_through_a_redeal():
    table, hands = Table(4, SHARING), set()
    while table.peers[0].end is None:
        step = table.step()
        table.run(2 * GRACE, until=lambda step=step: table.step() > step)
        if table.peers[0]._chain.dealer.stage is Stage.FLIP and 3 in table.peers:
            del table.peers[3]
        if table.peers[0].end is None:
            table.start(0)
            table.round()
        hands.update(view.view["cards"][0] for view in table.seen(0, View) if view.view["cards"])
    verdict = verify(table.peers[0].transcript(), game=SHARING)
    assert (verdict.status, [(each.seat, each.why) for each in verdict.removed]) == (
        "finished",
        [(3, "silent")],
    )
    assert table.peers[0]._chain.match.ledger.mixed.redealt
    assert len(hands - {None}) == 1


@pytest.mark.parametrize("stage", [Stage.KEY, Stage.MIX, Stage.DEAL, Stage.FLIP])
def test_a_bad_proof_is_evidence_against_its_seat_and_the_others_finish(stage):
    table = Table(3, SHARING)
    member, body = stop_at(table, at_stage(stage))
    assert member.seat == CHEAT
    assert_refused(table, member, body[:-32] + bytes(32), "bad-proof")


def test_proof_work_is_left_to_the_driver():
    peer = Table(2, SHARING).peers[0]
    assert peer.busy
    assert not any(b"p2parena/entry" in message for _, message in peer.advance(0.0).messages)


def test_the_game_conforms():
    check_game(SHARING, players=[3], drops=4)


@pytest.mark.slow
@pytest.mark.parametrize(("cheat", "why"), [("lie", "cheated"), ("quit", "silent")])
@pytest.mark.parametrize("stage", sorted(set(sharing_cheats._STAGES), key=str))
def test_the_simulator_survives_a_seat_that_lies_or_quits_at_each_stage(monkeypatch, cheat, why, stage):
    """A hand-over needs the cheat to be knocked out, and a redeal needs another seat to resign in time."""
    monkeypatch.setattr(sharing_cheats, "_STAGES", (stage,))

    def outcome(seed):
        resignations = [(0.3 + seed % 10 * 0.05, 3)] if stage in (Stage.BLIND, Stage.OPEN) else []
        return run_schedule(
            seed, Schedule(4, cheats={1: cheat}, resignations=resignations, shares_cards=True)
        )

    outcomes = map(outcome, range(MOST_SEEDS))
    assert any(each.finished and (why, stage.value) in each.left_at for each in outcomes)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["strict", "friendly"])
def test_drawn_schedules_break_no_guarantee(mode):
    assert sum(run_schedule(seed, mode=mode, shared_deck=True).finished for seed in range(10)) > 5


def test_a_mix_that_was_signed_before_a_keeper_left_neither_counts_nor_convicts():
    table = Table(4, SHARING)
    dealer = table.peers[3]._chain.dealer
    table.run(until=lambda: dealer.stage is Stage.MIX)
    asked = dealer.asked
    table.peers[3].resign()
    table.run(until=lambda: asked in table.peers[2]._member.pool.entries[0])
    assert 3 in table.peers[2].members
    verdict = verify(table.run(2 * GRACE).peers[2].transcript(), game=SHARING)
    assert (verdict.status, [(each.seat, each.why) for each in verdict.removed]) == (
        "finished",
        [(3, "resigned")],
    )
