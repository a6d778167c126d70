"""Shared cards at a table of real peers: through a restart, a lie and a transcript."""

import pytest

from p2parena import verify
from p2parena.dealer.stages import Stage
from p2parena.peer.events import View
from p2parena.testing import check_game
from p2parena.testing.runs import run_schedule
from p2parena.testing.sharing import SHARING
from tests.dealer.test_dealer import CHEAT, assert_refused, at_stage, stop_at
from tests.table import GRACE, Table

SEEDS = 120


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
@pytest.mark.parametrize("mode", ["strict", "friendly"])
def test_the_fault_simulator_has_seats_leave_at_each_stage(mode):
    left_at = {
        each for seed in range(SEEDS) for each in run_schedule(seed, mode=mode, shared_deck=True).left_at
    }
    assert {stage for _, stage in left_at} >= {
        "key",
        "mix",
        "deal",
        "flip",
        "hand-over",
        "blinding",
        "opening",
    }
