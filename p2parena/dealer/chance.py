"""Commit-reveal: commitments to secrets, and the uniform numbers that the secrets give."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from p2parena.wire.codec import digest

_WORD_BYTES = 8
_WORD_VALUES = 256**_WORD_BYTES


def secret_commitment(table: bytes, seat: int, secret: bytes) -> bytes:
    return digest("commitment", table, seat, secret)


def joint_seed(table: bytes, secrets: Sequence[bytes]) -> bytes:
    return digest("chance", table, secrets)


def _words(seed: bytes) -> Iterator[int]:
    for index in count():
        block = digest("stream", seed, index)
        for start in range(0, len(block), _WORD_BYTES):
            yield int.from_bytes(block[start : start + _WORD_BYTES], "big")


def uniform(seed: bytes, bounds: Iterable[int]) -> list[int]:
    """One number below each bound. Words past the last whole multiple of a bound would bias it."""
    words = _words(seed)
    numbers = []
    for bound in bounds:
        if not 0 < bound <= _WORD_VALUES:
            raise ValueError(f"cannot draw a number below {bound}")
        limit = _WORD_VALUES - _WORD_VALUES % bound
        numbers.append(next(word for word in words if word < limit) % bound)
    return numbers
