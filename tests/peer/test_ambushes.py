"""Dishonest seats whose timing is too exact for the simulator to come upon."""

import pytest

from p2parena import ProtocolError, Removal, compare, verify
from p2parena.dealer import proof
from p2parena.log.messages import Ack, Beat, Call, Entry, Proposal, Resignation
from p2parena.log.steps import Regroup, write_record
from p2parena.peer.envelopes import SignedEnvelope, envelope, open_envelope
from p2parena.peer.watcher import Watcher
from p2parena.testing.tiny import TINY
from p2parena.wire.codec import digest, pack
from p2parena.wire.limits import MAX_COUNTER
from tests.table import GRACE, Table


def opened(table, message):
    inside = open_envelope(message)
    return table.messages.read(inside.raw) if isinstance(inside, SignedEnvelope) else inside.TAG


def sign(table, seat, kind, *fields):
    return table.messages.sign(table.tickets[seat].key, kind, seat, *fields)


def give(table, source, target, message):
    raw = message if isinstance(message, bytes) else envelope("signed", message.raw)
    table.peers[target].receive(source, raw, table.now)


def test_an_epoch_cannot_be_opened_for_one_seat_alone_to_make_it_look_silent():
    ally, cheat, victim = 0, 1, 2
    table, held = Table(), {}

    def hold_back(source, target, message):
        signed = opened(table, message)
        if source != cheat or isinstance(signed, Beat):
            return message
        if getattr(signed, "seat", None) == cheat:
            held.setdefault(type(signed), signed)
        return None

    table.carry = hold_back
    table.peers[cheat]._tick = lambda now: None
    table.run(0.5)
    give(table, cheat, victim, held[Entry])
    calls = table.peers[victim]._member.pool.calls
    table.run(2 * GRACE, until=lambda: victim in calls)
    base = table.peers[victim]._member.progress.best
    give(table, cheat, ally, held[Ack])
    grounds = Regroup(1, base, (sign(table, cheat, Call, 1, 0, base.head, ()).raw, calls[victim].raw), ())
    give(table, cheat, victim, envelope("offer", sign(table, cheat, Proposal, 1, 0, base.head).raw, grounds))

    table.carry = lambda source, target, message: (
        message if source != cheat or isinstance(opened(table, message), Entry | Ack | Beat) else None
    )
    named, calls = set(), table.peers[ally]._member.pool.calls
    table.run(6 * GRACE, until=lambda: named.update(calls[ally].named if ally in calls else ()))
    assert table.peers[victim].end.status == "finished"
    assert victim not in named


def test_a_table_split_evenly_between_two_epochs_comes_together_again():
    table, cheat, ahead, behind = Table(seats=5), 2, (3, 4), (0, 1)
    del table.peers[cheat]
    base = table.tickets[0].certificate
    offered = (sign(table, cheat, Resignation, base.head).raw,)

    def offer(epoch, callers, evidence):
        calls = tuple(sign(table, seat, Call, epoch, 0, base.head, ()).raw for seat in callers)
        grounds = Regroup(epoch, base, calls, evidence)
        node = table.peers[0]._member.progress.proposed(grounds)
        return envelope("offer", sign(table, cheat, Proposal, epoch, node.number, node.head).raw, grounds)

    # All four ack the cheat's removal. Two of them then ack a later epoch, which its own call helped to open.
    removal, later = offer(2, (0, 1, 3), (offered,)), offer(7, (cheat, *ahead), ())
    for seat in (*behind, *ahead):
        give(table, cheat, seat, removal)
    for seat in ahead:
        give(table, cheat, seat, later)
    table.carry = lambda source, target, message: message if target in behind and b"/ack" in message else None
    table.run(until=lambda: all(table.step(seat) == 1 for seat in behind))
    assert [table.peers[seat]._member.progress.epoch for seat in (*behind, *ahead)] == [2, 2, 7, 7]

    table.carry = lambda source, target, message: message
    table.run(6 * GRACE)
    assert [[each.seat for each in table.seen(seat, Removal)] for seat in table.peers] == [[cheat]] * 4
    assert all(peer.end for peer in table.peers.values())


@pytest.mark.parametrize("moved_on", [False, True], ids=["final", "not final"])
def test_a_late_certificate_for_the_same_step_does_not_make_a_seat_refuse_an_offer(moved_on):
    """It would look silent to the others, who could not tell that it was right to refuse."""
    table, cheat, victim = Table(seats=4, bot=None).run(), 1, 0
    del table.peers[cheat]
    base = table.peers[victim]._member.progress.best

    def offer(epoch):
        calls = tuple(sign(table, seat, Call, epoch, 0, base.head, ()).raw for seat in (0, 2, 3))
        proposal = sign(table, cheat, Proposal, epoch, base.number, base.head)
        for seat in table.peers:
            give(table, cheat, seat, envelope("offer", proposal.raw, Regroup(epoch, base, calls, ())))
        table.run()

    offer(1)
    if moved_on:
        offer(5)
    give(table, cheat, victim, sign(table, cheat, Ack, 1, base.number, base.head))
    offer(9)
    for peer in (table.peers[victim], table.start(victim)):
        signer = peer._member.progress
        assert (signer.best.epoch, signer.history.last.epoch, signer.epoch) == (1, 0 if moved_on else 1, 9)


def test_junk_does_not_go_round_among_the_honest():
    table = Table(seats=5, bot=None).run()
    del table.peers[4]
    for peer in table.peers.values():
        peer.disconnect(4)
    table.run(2.5)
    for number in range(10):
        give(table, 4, 0, sign(table, 4, Entry, digest("junk", number), b"junk"))
        give(table, 4, 0, sign(table, 4, Resignation, digest("junk", number)))
    before = len(table.sent)
    table.run(GRACE / 2)
    assert not [m for _, _, m in table.sent[before:] if isinstance(opened(table, m), Entry | Resignation)]


def test_junk_cannot_take_back_a_resignation():
    table = Table(bot=None).run()
    del table.peers[2]
    give(table, 2, 0, sign(table, 2, Resignation, table.tickets[0].charter.table))
    for number in range(10):
        give(table, 2, 0, sign(table, 2, Resignation, digest("junk", number)))
    assert [each.why for each in table.run(GRACE / 2).seen(1, Removal)] == ["resigned"]


def test_the_closing_certificate_ends_the_game_for_a_seat_that_has_since_acked_a_regroup():
    last, table, late = Table().run().step(), Table(), []

    def deliver_the_closing_ack_just_before_the_offer(source, target, message):
        signed = opened(table, message)
        if source == 2 and isinstance(signed, Ack) and signed.number == last:
            late.append(signed)
        if source == 2 and late:
            return None
        if source == 1 and signed == "offer" and 2 in table.peers:
            give(table, 2, 0, late[0])
            del table.peers[2]
        return message

    table.carry = deliver_the_closing_ack_just_before_the_offer
    table.run(3 * GRACE)
    assert table.peers[1]._member.progress.position == (1, last)
    assert table.peers[0].transcript() == table.peers[1].transcript()
    assert verify(table.peers[1].transcript(), game=TINY).status == "finished"


def test_the_losers_cannot_add_a_regroup_to_a_finished_transcript():
    table = Table().run()
    peer = table.peers[0]
    base = peer._member.progress.best
    calls = tuple(sign(table, seat, Call, 1, 0, base.head, (2,)).raw for seat in (0, 1))
    record, certificate = write_record(Regroup(1, base, calls, ())), write_record(base)
    longer = peer.transcript()[: -len(certificate) - 4] + len(record).to_bytes(4, "big") + record
    assert "after the closing step" in verify(longer, game=TINY).reason


def test_resigning_to_one_half_of_the_table_and_playing_on_with_the_other_is_proved():
    def half(playing, resigned):
        table = Table(seats=4)
        table.peers = {seat: table.peers[seat] for seat in playing}
        give(table, resigned, playing[0], sign(table, resigned, Resignation, table.tickets[0].charter.table))
        return table.run(3 * GRACE).peers[playing[0]].transcript()

    assert compare(half((0, 1), resigned=3), half((2, 3), resigned=1), game=TINY).signed_both == (1, 3)


def test_an_unjustified_offer_costs_no_proof_checking(monkeypatch):
    table = Table()
    base = table.tickets[0].certificate
    bad_proof = sign(table, 1, Entry, base.head, pack(([bytes(32)] * 2, bytes(256))))
    monkeypatch.setattr(proof, "holds", None)
    offer = envelope(
        "offer", sign(table, 1, Proposal, 1, 1, bytes(32)).raw, Regroup(1, base, (), ((bad_proof.raw,),))
    )
    with pytest.raises(ProtocolError, match="too few seats called"):
        give(table, 1, 0, offer)


def test_a_spectator_refuses_a_regroup_without_its_certificate():
    table = Table()
    del table.peers[2]
    history = table.run(3 * GRACE).peers[0]._member.progress.history
    watcher = Watcher(table.tickets[0].charter, table.tickets[0].certificate, 0.0)
    watcher.receive(envelope("record", next(history.after(0))), 0.0)
    with pytest.raises(ProtocolError, match="without its certificate"):
        watcher.receive(envelope("record", next(history.after(1))), 0.0)


def test_a_majority_that_opens_the_last_epoch_cannot_spoil_a_journal():
    table = Table()
    table.run(until=lambda: table.step() == 3)
    del table.peers[1], table.peers[2]
    head = table.peers[0]._chain.tip.head
    for serial in range(2**40, 2**40 + 2 * GRACE):
        for seat in (1, 2):
            give(table, seat, 0, sign(table, seat, Call, MAX_COUNTER, serial, head, ()))
        table.run(1)
    assert table.peers[0]._member.pool.calls[0].epoch == MAX_COUNTER
    before = table.peers[0].transcript()
    assert table.start(0).transcript() == before


def test_a_resignation_at_a_head_that_is_certified_but_not_final_is_passed_on():
    table, leaver, holder = Table(seats=4), 3, 0
    member, late = table.peers[holder]._member, []

    def keep_back_the_leavers_ack(source, target, message):
        signed = opened(table, message)
        if isinstance(signed, Ack) and (signed.seat, signed.number) == (leaver, 3):
            late.append(signed)
            return None
        return None if signed == "certificate" else message

    table.carry = keep_back_the_leavers_ack
    table.run()
    base = member.progress.best
    calls = tuple(sign(table, seat, Call, 1, 0, base.head, ()).raw for seat in (1, 2, 3))
    proposal = sign(table, 1, Proposal, 1, base.number, base.head)
    give(table, 1, holder, envelope("offer", proposal.raw, Regroup(1, base, calls, ())))
    give(table, leaver, holder, late[0])
    assert (table.step(holder), member.progress.best.number) == (2, 3)

    resignation = sign(table, leaver, Resignation, late[0].head)
    give(table, leaver, holder, resignation)
    assert SignedEnvelope(resignation.raw) in member.pool.served(member.progress.history.last)

    # The two that are left are a majority only if both of them count the resignation.
    del table.peers[leaver], table.peers[1]
    table.carry = lambda source, target, message: message
    table.run(10 * GRACE)
    assert [table.peers[seat].end.status for seat in (0, 2)] == ["finished", "finished"]


def test_a_seat_that_finalised_a_regroup_after_the_result_still_gets_the_finished_transcript():
    """Two cheats of five show the closing step to two honest seats only once the third has gone past it."""
    last, table, cheats, left_behind = Table(seats=5).run().step(), Table(seats=5), (3, 4), 0
    closing_acks = {}

    def keep_back_closing_acks(source, target, message):
        signed = opened(table, message)
        if source in cheats and signed == "certificate":
            return None
        if isinstance(signed, Ack) and signed.seat in cheats and (signed.epoch, signed.number) == (0, last):
            closing_acks[signed.seat] = signed
            return None
        return message

    table.carry = keep_back_closing_acks
    table.run(until=lambda: len(closing_acks) == 2)
    for cheat in cheats:
        del table.peers[cheat]

    def only_one_seat_hears_the_regroups_acks(source, target, message):
        signed = opened(table, message)
        is_ack = signed == "certificate" or (isinstance(signed, Ack) and signed.epoch > 0)
        return None if is_ack and target != left_behind else message

    table.carry = only_one_seat_hears_the_regroups_acks
    table.run(2 * GRACE, until=lambda: table.seen(left_behind, Removal))
    assert table.peers[left_behind].members == (0, 1, 2)
    for seat in (1, 2):
        for cheat, ack in closing_acks.items():
            give(table, cheat, seat, ack)

    # The other two now have a finished transcript, and ack nothing that the third could close with.
    table.carry = lambda source, target, message: None if isinstance(opened(table, message), Ack) else message
    table.run(GRACE)
    assert table.peers[left_behind].end.status == "finished"
    assert table.peers[left_behind].transcript() == table.peers[1].transcript()
    assert verify(table.peers[left_behind].transcript(), game=TINY).status == "finished"
