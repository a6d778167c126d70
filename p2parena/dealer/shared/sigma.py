"""One proof for every claim about shared cards: that some secret scalars solve linear equations in points."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from p2parena.dealer.group import GroupError, decode_scalar, encode_scalar, hash_to_scalar, reduce_scalar
from p2parena.dealer.shared.points import SIZE, split, times, total

Terms: TypeAlias = Sequence[tuple[int, bytes]]
Randomness: TypeAlias = Callable[[int], bytes]


class Context(NamedTuple):
    """Where a proof belongs. It holds nowhere else."""

    table: bytes
    asked: bytes
    seat: int
    stage: str


class Equation(NamedTuple):
    """Two sums of multiples of points that are equal."""

    known: Terms
    """Each point with a public scalar."""
    secret: Terms
    """Each point with the index of a secret scalar."""


def equal(point: bytes, *secret: tuple[int, bytes]) -> Equation:
    return Equation([(1, point)], secret)


def fresh_scalars(count: int, random: Randomness) -> list[int]:
    return [reduce_scalar(random(64)) for _ in range(count)]


def proof_size(secrets: int) -> int:
    return (1 + secrets) * SIZE


def prove(
    context: Context, equations: Sequence[Equation], secrets: Sequence[int], random: Randomness
) -> bytes:
    """Two proofs that share `random`'s bytes and differ in their challenge give away the secrets."""
    nonces = fresh_scalars(len(secrets), random)
    first = [total(times(nonces[index], point) for index, point in each.secret) for each in equations]
    challenge = _challenge(context, equations, first)
    responses = (nonce + challenge * secret for nonce, secret in zip(nonces, secrets, strict=True))
    return b"".join(map(encode_scalar, (challenge, *responses)))


def holds(context: Context, equations: Sequence[Equation], proof: bytes) -> bool:
    """Every point of the equations is multiplied, which is what checks that it is in the group."""
    if len(proof) != proof_size(1 + max(index for each in equations for index, _ in each.secret)):
        return False
    try:
        challenge, *responses = map(decode_scalar, split(proof))
        first = []
        for known, secret in equations:
            terms = [(responses[index], point) for index, point in secret]
            terms += [(-challenge * scalar, point) for scalar, point in known]
            first.append(total(times(*term) for term in terms))
    except GroupError:
        return False
    return challenge == _challenge(context, equations, first)


def _challenge(context: Context, equations: Sequence[Equation], first: Sequence[bytes]) -> int:
    written = [
        ([(encode_scalar(scalar), point) for scalar, point in known], secret) for known, secret in equations
    ]
    return hash_to_scalar("sigma", *context, written, first)
