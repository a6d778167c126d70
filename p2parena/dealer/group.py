"""Pedersen commitments in the prime-order subgroup of edwards25519, through libsodium.

`times` refuses a point that is not canonical, not in the subgroup or the identity, and a zero scalar.
All of these raise `GroupError`.
"""

import hashlib
from functools import lru_cache
from typing import Any

from nacl import bindings, exceptions

from p2parena.wire.codec import pack

ORDER = 2**252 + 27742317777372353535851937790883648493
H = bindings.crypto_core_ed25519_from_uniform(hashlib.sha256(b"p2parena/H").digest())

GroupError = exceptions.RuntimeError
add = bindings.crypto_core_ed25519_add

_OF_ORDER_TWO = (2**255 - 20).to_bytes(32, "little")
if bindings.crypto_core_ed25519_is_valid_point(add(H, _OF_ORDER_TWO)):
    raise ImportError(
        "This libsodium accepts points outside the group, so a player could forge a proof."
        " Install PyNaCl 1.6.2 or later from its wheel, or update the system's libsodium."
    )


def encode_scalar(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(32, "little")


def decode_scalar(raw: bytes) -> int:
    scalar = int.from_bytes(raw, "little")
    if scalar >= ORDER:
        raise GroupError("a scalar is not below the group order")
    return scalar


def reduce_scalar(wide: bytes) -> int:
    """A scalar from 64 uniform bytes."""
    return int.from_bytes(wide, "little") % ORDER


def hash_to_scalar(label: str, *fields: Any) -> int:
    return reduce_scalar(hashlib.sha512(pack((f"p2parena/{label}", *fields))).digest())


def times(scalar: int, point: bytes) -> bytes:
    return bindings.crypto_scalarmult_ed25519_noclamp(encode_scalar(scalar), point)


def blind(point: bytes, blinding: int) -> bytes:
    """`point + blinding·G`."""
    return add(point, bindings.crypto_scalarmult_ed25519_base_noclamp(encode_scalar(blinding)))


def card_scalar(face: str) -> int:
    return hash_to_scalar("card", face)


@lru_cache(maxsize=1024)
def _card_point(face: str) -> bytes:
    return times(card_scalar(face), H)


def card_commitment(face: str, blinding: int) -> bytes:
    return blind(_card_point(face), blinding)
