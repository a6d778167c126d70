"""Lies in each proof about shared cards, and each shortcut that would give a card away."""

from itertools import product

import pytest
from nacl.bindings import crypto_core_ed25519_is_valid_point as is_valid_point

from p2parena.dealer.group import ORDER, add, encode_scalar
from p2parena.dealer.shared import sigma, tasks
from p2parena.dealer.shared.points import IDENTITY, G, card_point, pairs, split, subtract, times, total
from p2parena.dealer.stages import Stage
from p2parena.engine import Option, Question
from p2parena.engine.mixed import MAX_FAMILY_CARDS
from p2parena.errors import ProtocolError
from p2parena.wire.codec import pack, unpack
from p2parena.wire.limits import MAX_BODY_BYTES
from tests.dealer.benches import Proved, dealt, pause

STAGES = (Stage.KEY, Stage.MIX, Stage.DEAL, Stage.HAND_OVER, Stage.BLIND, Stage.OPEN, Stage.FLIP)
OF_ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


def everything(table, notes, cards=5):
    """Seat 3 is eliminated. Seat 2 is to leave at the pause."""
    deck = yield from dealt(table, notes, cards, each=1)
    table.eliminate(3)
    yield from pause(table)
    notes["faces"] = yield from table.flip(deck)


def at(stage, script=everything, **options):
    table = Proved(script, 4, **options)
    if stage in (Stage.BLIND, Stage.OPEN, Stage.FLIP):
        table.run().leave(2)
    return table.run_to(stage)


def fields(body):
    return unpack(body, lambda value: True, "a body")


def proved(table, seat, change):
    """A body whose points `change` has altered, with the best proof that the seat can make of them."""
    task, context = table.dealer.round.task(seat), table.dealer.context(seat)
    points, secrets = task.work(context, table.hands[seat]._key, table.random)
    change(points)
    return pack(
        (b"".join(points), sigma.prove(context, task.equations(context, points), secrets, table.random))
    )


def assert_refused(table, seat, body, code="bad-proof"):
    with pytest.raises(ProtocolError) as refusal:
        table.dealer.check(seat, body)
    assert refusal.value.code == code


@pytest.mark.parametrize("stage", STAGES)
def test_a_lie_in_any_point_is_refused(stage):
    table = at(stage, proofs=False)
    for seat in table.dealer.awaited[-1:]:
        table.dealer.check(seat, proved(table, seat, lambda points: None))
        for index in range(table.dealer.round.task(seat).point_count):

            def shift(points, index=index):
                points[index] = add(points[index], G)

            assert_refused(table, seat, proved(table, seat, shift))


@pytest.mark.parametrize("stage", STAGES)
def test_bytes_that_are_no_points_or_no_proof_are_refused(stage):
    table = at(stage, proofs=False)
    seat = table.dealer.awaited[0]
    points, proof = fields(table.body(seat))
    twisted = add(points[:32], OF_ORDER_TWO) + points[32:]
    overflowing = (int.from_bytes(proof[-32:], "little") + ORDER).to_bytes(32, "little")
    for bad_points in (b"", points[:-1], points[:-32], points + G, b"\xff" * len(points), twisted):
        assert_refused(table, seat, pack((bad_points, proof)))
    for bad_proof in (b"", proof[:-32], proof + bytes(32), bytes(len(proof)), proof[:-32] + overflowing):
        assert_refused(table, seat, pack((points, bad_proof)))
    assert_refused(table, seat, pack((points,)), "malformed")


def test_a_share_with_a_twist_is_refused_though_its_equations_hold(monkeypatch):
    """A point of order two drops out of the equations at every other challenge."""
    table = at(Stage.FLIP, proofs=False)

    def twist(points):
        points[0] = add(points[0], OF_ORDER_TWO)

    def times_with_no_check(scalar, point):
        untwisted = add(point, OF_ORDER_TWO)
        if not is_valid_point(untwisted):
            return times(scalar, point)
        return add(times(scalar, untwisted), OF_ORDER_TWO if scalar % ORDER % 2 else IDENTITY)

    bodies = [proved(table, 0, twist) for _ in range(8)]
    task, context = table.dealer.round.task(0), table.dealer.context(0)
    with monkeypatch.context() as careless:
        careless.setattr(sigma, "times", times_with_no_check)
        assert any(task.holds(context, split(fields(body)[0]), fields(body)[1]) for body in bodies)
    for body in bodies:
        assert_refused(table, 0, body)


def test_a_point_outside_the_group_is_refused_even_if_its_scalar_is_zero():
    context, outside = sigma.Context(b"", b"", 0, "test"), add(G, OF_ORDER_TWO)
    equations = [sigma.equal(IDENTITY, (0, outside))]
    challenge = sigma._challenge(context, equations, [IDENTITY])
    assert not sigma.holds(context, equations, encode_scalar(challenge) + bytes(32))


def test_a_proof_holds_for_one_table_head_seat_and_stage():
    context, equations = sigma.Context(b"table", b"head", 1, "key"), [sigma.equal(times(5, G), (0, G))]
    proof = sigma.prove(context, equations, [5], lambda size: bytes(range(size)))
    assert sigma.holds(context, equations, proof)
    for field, other in {"table": b"other", "asked": b"other", "seat": 2, "stage": "flip"}.items():
        assert not sigma.holds(context._replace(**{field: other}), equations, proof)


def test_the_last_seat_cannot_pick_the_joint_key_or_copy_a_key():
    table = at(Stage.KEY)
    bodies = [table.body(seat) for seat in range(3)]

    def cancel_the_others(points):
        points[0] = subtract(points[0], total(fields(body)[0] for body in bodies))

    assert_refused(table, 3, proved(table, 3, cancel_the_others))
    assert_refused(table, 3, bodies[0])
    table.hands[3]._key = 0
    assert_refused(table, 3, table.body(3))


def test_a_mix_cannot_double_a_card_or_move_a_part_of_one_to_another():
    table = at(Stage.MIX)
    task, context = table.dealer.round.task(0), table.dealer.context(0)
    first, second, *rest = task.cards
    doubled = [first, first, *rest]
    same_sum = [first._replace(b=add(first.b, G)), second._replace(b=subtract(second.b, G)), *rest]

    class Forger(tasks.Permute):
        """Mixes other cards, under the weights and the equations of the true ones."""

        _weights, equations = task._weights, task.equations

    assert table.dealer.check(0, pack(Forger(task.joint_key, task.cards).answer(context, 0, table.random)))
    for cards in (doubled, same_sum):
        assert_refused(table, 0, pack(Forger(task.joint_key, cards).answer(context, 0, table.random)))


def test_a_seat_cannot_play_another_card_or_one_that_it_was_not_dealt():
    def script(table, notes):
        deck = yield from dealt(table, notes, 5, each=1)
        yield from table.ask(0, Question("any", "", lambda eyes: [Option({}, (card,)) for card in deck]))

    table = at(Stage.MOVE, script)
    move, [(card, serial, proof)], seals = fields(table.body(0))
    for other in table.dealer.shared.serials_of(card) - {serial}:
        for evidence in (proof, table.hands[0]._play(card, other)[1]):
            assert_refused(table, 0, pack((move, [(card, other, evidence)], seals)), "card-not-held")
    theirs = table.hands[1]._open([card + 1])
    face = table.sees(0)[0]
    for openings in (theirs, [(card, face, proof)], [(card, serial, proof[:32])], [(card, 999, proof)]):
        assert_refused(table, 0, pack((move, openings, seals)), "card-not-held")


def points_sent(table, stage):
    return [
        {seat: body.points for seat, body in bodies.items()} for each, bodies in table.log if each is stage
    ]


def test_no_share_is_public_even_when_a_card_is_dealt_twice_or_to_a_seat_that_is_no_keeper():
    def script(table, notes):
        table.eliminate(3)
        deck = yield from dealt(table, notes, 4, each=1)
        yield from table.deal({3: deck[:1]})
        yield from pause(table)

    table = Proved(script, 4).run()
    sent = {point for step in points_sent(table, Stage.DEAL) for points in step.values() for point in points}
    shares = {
        times(hand._key, card.a) for hand, card in product(table.hands, table.dealer.shared.cards.values())
    }
    assert len(sent) == 3 * 2 * 5
    assert not sent & shares
    assert table.sees(3)[0] == table.sees(0)[0] is not None


def test_all_the_other_seats_together_cannot_open_a_living_players_card():
    table = Proved(everything, 4).run()
    shared, card = table.dealer.shared, table.notes["hands"][0][0]
    known = {card_point(table.dealer.table, serial) for serial in shared.serials_of(card)}

    def opened_by(seats):
        return subtract(
            shared.cards[card].b, times(sum(table.hands[seat]._key for seat in seats), shared.cards[card].a)
        )

    assert opened_by([0, 1, 2]) in known
    assert known.isdisjoint([opened_by([1, 2]), opened_by([1, 2, 3])])


def test_every_keeper_mixes_and_a_leavers_half_finished_mix_is_dropped():
    table = at(Stage.MIX)
    table.step(), table.step()
    table.leave(1)
    entering = table.dealer.round.task(0).cards
    assert {card.a for card in entering} == {G}
    table.run()
    assert [list(step) for step in points_sent(table, Stage.MIX)] == [[0], [1], [0], [2], [3]]


@pytest.mark.parametrize("stage", STAGES)
def test_when_any_seat_leaves_the_request_is_asked_anew_and_ends_with_the_hands_in_place(stage):
    for leaver in (0, 1, 3):
        table = at(stage, proofs=False)
        asked, hands = table.dealer.asked, [table.sees(seat) for seat in range(4) if "deck" in table.notes]
        table.leave(leaver)
        # Otherwise an honest seat's signed entry, made for the old joint key, would now prove it a cheat.
        assert table.dealer.asked != asked
        while table.match.result is None:
            table.step()
        faces = table.notes["faces"]
        assert sorted(faces) == [f"card-{number}" for number in range(5)]
        for seat in table.match.remaining if hands else ():
            assert hands[seat][seat] in (None, faces[seat])


def tags_of(table):
    """Those of the latest redeal's list, worked out as anyone can."""
    table.run_to(Stage.OPEN)
    blinded = pairs([total(row) for row in zip(*points_sent(table, Stage.BLIND)[-1].values(), strict=True)])
    keys = sum(table.hands[seat]._key for seat in table.match.ledger.mixed.keepers)
    return [subtract(b, times(keys, a)) for a, b in blinded[:4]]


def test_tags_show_neither_which_cards_are_alike_nor_which_they_were_in_the_last_redeal():
    def script(table, notes):
        deck = yield from table.mix(table.new_cards(["same"] * 4))
        yield from table.deal({0: deck[:1]})
        for card in deck[1:3]:
            yield from pause(table)
            yield from table.deal({0: [card]})

    table, tags = Proved(script, 4), []
    for leaver in (3, 2):
        table.run().leave(leaver)
        tags += tags_of(table)
    assert len(set(tags)) == 8


def test_card_points_have_no_small_ratio_and_differ_between_tables():
    points = [card_point(table, serial) for table in (b"one", b"two") for serial in range(1, 5)]
    assert len({times(factor, point) for factor, point in product(range(1, 13), points)}) == 12 * 8


def test_keepers_who_all_collude_to_make_sums_vanish_break_nothing(monkeypatch):
    """Their keys cancel, and every mask and factor is zero, so many points are the identity."""
    monkeypatch.setattr(tasks, "fresh_scalars", lambda count, random: [0] * count)
    table = Proved(everything, 4)
    for hand, key in zip(table.hands, (5, -5, 7, -7), strict=True):
        hand._key = key % ORDER
    held = table.run().sees(0)[0]
    table.leave(2)
    faces = table.go_on().notes["faces"]
    assert IDENTITY in points_sent(table, Stage.BLIND)[0][0]
    assert (faces[0], len(set(faces))) == (held, 5)


@pytest.mark.slow
def test_every_entry_of_the_largest_family_fits():
    def script(table, notes):
        deck = yield from dealt(table, notes, MAX_FAMILY_CARDS, each=0)
        yield from table.deal({0: deck})
        yield from pause(table)
        yield from table.flip(deck)

    table, longest = Proved(script, 2), 0
    while table.match.result is None:
        if table.dealer.stage is Stage.MOVE:
            table.leave(1)
        longest = max(longest, len(table.body(table.dealer.awaited[0])))
        table.step()
    assert MAX_BODY_BYTES * 0.9 < longest <= MAX_BODY_BYTES
