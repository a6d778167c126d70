"""Arithmetic that never fails on the identity or on zero, which keepers who all collude can bring about.

It does raise `GroupError` for bytes that are neither the identity nor a point of the group.
"""

import hashlib
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from nacl import bindings

from p2parena.dealer import group
from p2parena.dealer.group import ORDER, GroupError, encode_scalar
from p2parena.wire.codec import pack

SIZE = 32
IDENTITY = (1).to_bytes(SIZE, "little")
G = bindings.crypto_scalarmult_ed25519_base_noclamp(encode_scalar(1))

subtract = bindings.crypto_core_ed25519_sub


class Pair(NamedTuple):
    """An ElGamal ciphertext, or one seat's copy of a card."""

    a: bytes
    b: bytes


def times(scalar: int, point: bytes) -> bytes:
    if point == IDENTITY:
        return IDENTITY
    if scalar % ORDER == 0:
        # Multiplying is what checks a point, so a zero must not let one through.
        if not bindings.crypto_core_ed25519_is_valid_point(point):
            raise GroupError("a point is not in the group")
        return IDENTITY
    if point == G:
        return bindings.crypto_scalarmult_ed25519_base_noclamp(encode_scalar(scalar))
    return group.times(scalar, point)


def total(points: Iterable[bytes]) -> bytes:
    return reduce(group.add, list(points) or [IDENTITY])


def hashed(label: str, *fields: Any) -> bytes:
    """A point whose logarithm to any other nobody knows."""
    return bindings.crypto_core_ed25519_from_uniform(
        hashlib.sha256(pack((f"p2parena/{label}", *fields))).digest()
    )


@lru_cache(maxsize=1024)
def card_point(table: bytes, serial: int) -> bytes:
    return hashed("card-point", table, serial)


@lru_cache(maxsize=256)
def generator(index: int) -> bytes:
    return hashed("mix-generator", index)


@lru_cache(maxsize=16)
def sum_of_rows(count: int) -> bytes:
    return total(map(generator, range(1, count + 1)))


def split(joined: bytes) -> list[bytes]:
    return [joined[start : start + SIZE] for start in range(0, len(joined), SIZE)]


def pairs(points: list[bytes]) -> list[Pair]:
    return list(map(Pair, points[::2], points[1::2]))
