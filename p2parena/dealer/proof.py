"""The proof that commitments hide a permutation of a public list. `protocol/dealer.md` has the algebra.

Two lists are permutations of each other if the products of (item - x) agree at a random x. The prover
commits to the running products, and one sigma proof ties each to the one before and to a card.
"""

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

from p2parena.dealer.group import (
    ORDER,
    GroupError,
    H,
    add,
    blind,
    card_scalar,
    decode_scalar,
    encode_scalar,
    hash_to_scalar,
    reduce_scalar,
    times,
)

_SIZE = 32


class Statement(NamedTuple):
    """What a shuffle proves: that the commitments hide exactly these faces, in some order."""

    table: bytes
    head: bytes
    seat: int
    faces: tuple[str, ...]
    commitments: tuple[bytes, ...]

    def x(self) -> int:
        return hash_to_scalar("shuffle-x", *self)

    def last_product(self, x: int) -> bytes:
        return times(prod(card_scalar(face) - x for face in self.faces), H)

    def challenge(self, products: Sequence[bytes], first_messages: Sequence[bytes]) -> int:
        return hash_to_scalar("shuffle-challenge", *self, products, first_messages)


def prove(statement: Statement, cards: Sequence[tuple[str, int]], random: Callable[[int], bytes]) -> bytes:
    """`cards` holds each commitment's face and blinding.

    `random` must be fresh: two proofs with the same nonces give away the whole deck.
    """
    x = statement.x()
    products, first_messages, secrets = [H], [], []
    product_blinding = 0
    for index, (face, r) in enumerate(cards):
        a = (card_scalar(face) - x) % ORDER
        nonce_a, nonce_r, nonce_s, s = (reduce_scalar(random(64)) for _ in range(4))
        previous = products[-1]
        first_messages += [blind(times(nonce_a, H), nonce_r), blind(times(nonce_a, previous), nonce_s)]
        if index < len(cards) - 1:
            product_blinding = (a * product_blinding + s) % ORDER
            products.append(blind(times(a, previous), s))
        else:
            s = -a * product_blinding
            products.append(statement.last_product(x))
        secrets += [(nonce_a, a), (nonce_r, r), (nonce_s, s)]
    challenge = statement.challenge(products[1:], first_messages)
    responses = [encode_scalar(nonce + challenge * secret) for nonce, secret in secrets]
    return b"".join([encode_scalar(challenge), *products[1:-1], *responses])


def holds(statement: Statement, proof: bytes) -> bool:
    count = len(statement.commitments)
    if count == 0 or count != len(statement.faces) or len(proof) != 4 * count * _SIZE:
        return False
    parts = [proof[start : start + _SIZE] for start in range(0, len(proof), _SIZE)]
    try:
        challenge = decode_scalar(parts[0])
        responses = [decode_scalar(part) for part in parts[count:]]
        x = statement.x()
        products = [H, *parts[1:count], statement.last_product(x)]
        first_messages = []
        # Every point from outside goes through `times`, which is what checks it.
        for index, commitment in enumerate(statement.commitments):
            z_a, z_r, z_s = responses[3 * index : 3 * index + 3]
            card = add(times(z_a + challenge * x, H), times(-challenge, commitment))
            link = add(times(z_a, products[index]), times(-challenge, products[index + 1]))
            first_messages += [blind(card, z_r), blind(link, z_s)]
    except GroupError:
        return False
    return challenge == statement.challenge(products[1:], first_messages)
