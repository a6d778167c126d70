"""Each fraud is signed by a real seat at a real table, and must be refused with that seat named."""

import os
from collections import Counter
from dataclasses import replace

import msgpack
import pytest

from p2parena import find_game, verify
from p2parena.dealer import group
from p2parena.dealer.proof import prove
from p2parena.dealer.stages import Stage
from p2parena.errors import ProtocolError
from p2parena.log.messages import Entry, signature
from p2parena.log.steps import Ordinary, StoredEntry
from p2parena.peer.envelopes import envelope
from p2parena.peer.events import Removal
from p2parena.testing.tiny import FACES, TINY
from p2parena.wire.codec import flatten, pack
from tests.table import GRACE, Table

CHEAT = 1


def stop_at(table, wanted):
    """Run until the cheat's own peer would answer a request that is `wanted`, and take it off the table."""
    member = table.peers[CHEAT]._member
    enter, stopped = member._enter, []

    def enter_unless_wanted(body, sealed=()):
        if wanted(member.chain.dealer):
            stopped.append(body)
            raise InterruptedError
        enter(body, sealed)

    member._enter = enter_unless_wanted
    with pytest.raises(InterruptedError):
        table.run()
    for target, message in table.peers.pop(CHEAT)._outbox.take().messages:
        table.peers[target].receive(CHEAT, message, table.now)
    table.run()
    return member, stopped[0]


def assert_refused(table, member, body, code):
    entry = member.sign(Entry, member.chain.dealer.asked, body)
    chain = table.peers[0]._chain
    pool = table.peers[0]._member.pool
    entries = [entry if seat == CHEAT else pool.entries[seat][entry.asked] for seat in chain.awaited]
    with pytest.raises(ProtocolError, match=r"Seat 1 \(seat 1\)") as refusal:
        chain.check_step(
            Ordinary(tuple(StoredEntry(each.seat, each.body, signature(each)) for each in entries))
        )
    assert refusal.value.code == code

    table.peers[0].receive(CHEAT, envelope("signed", entry.raw), table.now)
    table.run(GRACE / 2)
    verdict = verify(table.peers[2].transcript(), game=chain.charter.game)
    assert (verdict.status, [(each.seat, each.why) for each in verdict.removed]) == (
        "finished",
        [(1, "cheated")],
    )
    assert table.seen(2, Removal) == list(verdict.removed)


def at_stage(stage):
    return lambda dealer: dealer.stage is stage


def forged_shuffle(member, faces, kept_cards=(), kept_commitments=None):
    dealer = member.chain.dealer
    cards = [(face, 1000 + index) for index, face in enumerate(faces)]
    commitments = [group.card_commitment(*card) for card in cards]
    statement = dealer.statement(CHEAT, dealer.match.request.decks[CHEAT], commitments)
    if kept_commitments is not None:
        statement = statement._replace(commitments=(*kept_commitments, *commitments))
    return pack((commitments, prove(statement, [*kept_cards, *cards], os.urandom)))


def test_a_stacked_deck_is_refused():
    table = Table()
    member, _ = stop_at(table, at_stage(Stage.SHUFFLE))
    member.chain.dealer.check(CHEAT, forged_shuffle(member, FACES))
    assert_refused(table, member, forged_shuffle(member, ["high-card", "high-card"]), "bad-proof")


def test_another_seats_proof_replayed_is_refused():
    table = Table()
    member, _ = stop_at(table, at_stage(Stage.SHUFFLE))
    theirs = table.peers[0]._member.pool.entries[0][member.chain.dealer.asked]
    assert_refused(table, member, theirs.body, "bad-proof")


def test_a_proof_replayed_from_another_table_is_refused():
    _, earlier = stop_at(Table(seed=1), at_stage(Stage.SHUFFLE))
    table = Table()
    assert_refused(table, stop_at(table, at_stage(Stage.SHUFFLE))[0], earlier, "bad-proof")


def test_a_reshuffle_cannot_restate_the_hand():
    def reshuffles(dealer):
        return dealer.stage is Stage.SHUFFLE and dealer.match.request.decks[CHEAT].kept

    table = Table(game=find_game("oracle"))
    member, _ = stop_at(table, reshuffles)
    deck = member.chain.match.request.decks[CHEAT]
    hand = [(face, 7 + index) for index, face in enumerate(deck.faces[: len(deck.kept)])]
    body = forged_shuffle(
        member, deck.faces[len(hand) :], hand, [group.card_commitment(*card) for card in hand]
    )
    assert_refused(table, member, body, "bad-proof")


def test_a_false_reveal_is_refused():
    table = Table()
    member, body = stop_at(table, at_stage(Stage.REVEAL))
    assert_refused(table, member, pack((os.urandom(32), msgpack.unpackb(body)[1])), "false-reveal")


def test_a_card_with_another_face_is_refused():
    table = Table()
    member, body = stop_at(table, at_stage(Stage.MOVE))
    move, [[handle, face, blinding]], seals = msgpack.unpackb(body)
    other = FACES[1 - FACES.index(face)]
    assert_refused(table, member, pack((move, [[handle, other, blinding]], seals)), "card-not-held")


def test_a_card_from_ones_own_deck_that_was_not_drawn_is_refused():
    table = Table()
    member, body = stop_at(table, at_stage(Stage.MOVE))
    _, [[drawn, _, _]], seals = msgpack.unpackb(body)
    owners = member.chain.match.ledger.owners
    (undrawn,) = (handle for handle, owner in owners.items() if owner == CHEAT and handle != drawn)
    body = pack((flatten({"card": undrawn}), member.hand._open([undrawn]), seals))
    assert_refused(table, member, body, "illegal-move")


def test_another_seats_card_is_refused_even_with_its_true_opening():
    table = Table()
    member, _ = stop_at(table, at_stage(Stage.MOVE))
    theirs = table.peers[0]._member.pool.entries[0][member.chain.dealer.asked]
    assert_refused(table, member, theirs.body, "card-not-held")


def test_a_sealed_choice_cannot_be_opened_as_another():
    table = Table()
    member, body = stop_at(table, at_stage(Stage.SHOW))
    [[[handle, bid, salt]]] = msgpack.unpackb(body)
    assert_refused(table, member, pack(([[handle, 1 - bid, salt]],)), "card-not-held")


def test_proving_twice_uses_fresh_nonces_for_the_same_deck():
    member, first = stop_at(Table(), at_stage(Stage.SHUFFLE))
    (commitments, proof), again = (
        msgpack.unpackb(first),
        msgpack.unpackb(member.hand.automatic_body(os.urandom)),
    )
    assert again[0] == commitments
    assert not {proof[at : at + 32] for at in range(0, len(proof), 32)} & {
        again[1][at : at + 32] for at in range(0, len(proof), 32)
    }


def test_only_its_owner_can_see_a_hand_and_no_message_names_it():
    table = Table(game=find_game("oracle"), bot=None).run()
    traffic = b"".join(message for _, _, message in table.sent)
    traffic += table.peers[0].transcript().replace(table.peers[0].charter.raw, b"")
    for seat, peer in table.peers.items():
        hands = [
            player["hand"] for player in peer._chain.match.rules.view(peer._member.hand.eyes())["players"]
        ]
        assert [all(card["face"] for card in hand) for hand in hands] == [other == seat for other in range(3)]
        assert sum(card["face"] is not None for hand in hands for card in hand) == 5
        assert not any(card["face"].encode() in traffic for card in hands[seat])


def test_all_other_seeds_together_do_not_decide_a_seats_card():
    """The same charter and the same secrets for everyone else: only one seat's seed differs."""
    cards = Counter()
    for trial in range(40):
        table = Table(seats=2, game=TINY, bot=None)
        table.tickets[0] = replace(table.tickets[0], seed=trial.to_bytes(32, "big"))
        table.start(0)
        table.run()
        for seat, peer in table.peers.items():
            cards[seat, peer._chain.match.rules.view(peer._member.hand.eyes())["hands"][seat][0]] += 1
    assert len(cards) == 4
    assert min(cards.values()) >= 10
