import os
from random import Random

import pytest

from p2parena.dealer import group
from p2parena.dealer.proof import Statement, holds, prove

FACES = ("air-1", "air-2", "fire-7", "fire-7", "water-3")
ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")


def sealed(hidden, claimed=FACES, random=os.urandom):
    cards = [(face, Random(index).randrange(1, group.ORDER)) for index, face in enumerate(hidden)]
    commitments = tuple(group.card_commitment(*card) for card in cards)
    statement = Statement(b"t" * 32, b"h" * 32, 1, tuple(claimed), commitments)
    return statement, prove(statement, cards, random), cards


@pytest.mark.parametrize("count", [1, 2, 5])
def test_any_order_of_the_list_is_proved(count):
    statement, proof, _ = sealed(FACES[:count][::-1], FACES[:count])
    assert holds(statement, proof)


@pytest.mark.parametrize(
    "hidden",
    [("air-1", "air-2", "fire-7", "fire-7", "fire-9"), ("air-1", "air-1", "air-2", "fire-7", "water-3")],
)
def test_another_list_is_not(hidden):
    assert not holds(*sealed(hidden)[:2])


def test_one_wrong_card_is_not():
    assert not holds(*sealed(["fire-9"], ["air-1"])[:2])


@pytest.mark.parametrize("change", [{"table": b"u" * 32}, {"head": b"i" * 32}, {"seat": 2}])
def test_a_proof_fits_one_table_head_and_seat(change):
    statement, proof, _ = sealed(FACES)
    assert not holds(statement._replace(**change), proof)


def test_every_part_of_the_proof_matters():
    statement, proof, _ = sealed(FACES)
    for start in range(0, len(proof), 32):
        assert not holds(statement, proof[:start] + bytes([proof[start] ^ 1]) + proof[start + 1 :])
        assert not holds(statement, proof[:start] + bytes(32) + proof[start + 32 :])
    assert not holds(statement, proof[:-32])
    assert not holds(statement, proof + bytes(32))


def test_a_scalar_must_be_below_the_order():
    statement, proof, _ = sealed(FACES)
    larger = (int.from_bytes(proof[-32:], "little") + group.ORDER).to_bytes(32, "little")
    assert not holds(statement, proof[:-32] + larger)


def test_points_outside_the_subgroup_are_refused():
    identity = (1).to_bytes(32, "little")
    for point in (identity, ORDER_TWO, group.add(group.H, ORDER_TWO), b"\xff" * 32):
        with pytest.raises(group.GroupError):
            group.times(2, point)


def test_a_commitment_with_a_torsion_part_is_refused_whatever_the_challenge():
    # The torsion vanishes under half of all challenges, so only the check of the point can catch these.
    statement, _, cards = sealed(FACES[:2], FACES[:2])
    twisted = statement._replace(
        commitments=(group.add(statement.commitments[0], ORDER_TWO), statement.commitments[1])
    )
    assert not any(holds(twisted, prove(twisted, cards, Random(seed).randbytes)) for seed in range(16))


def test_reused_nonces_would_give_the_deck_away():
    first, second = (sealed(FACES[::-1], random=Random(1).randbytes) for _ in range(2))
    statement = second[0]._replace(head=b"i" * 32)
    proofs = first[1], prove(statement, second[2], Random(1).randbytes)
    (c1, z1), (c2, z2) = (
        [group.decode_scalar(p[at : at + 32]) for at in (0, 32 * len(FACES))] for p in proofs
    )
    leaked = (z1 - z2 + c1 * first[0].x() - c2 * statement.x()) * pow(c1 - c2, -1, group.ORDER) % group.ORDER
    assert leaked == group.card_scalar(FACES[-1])
