"""What one seat must send in each stage: some points, and a proof that it made them rightly.

A task holds public values only. The same one makes a seat's body, given its key, and checks it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from p2parena.dealer.chance import uniform
from p2parena.dealer.group import GroupError, add, encode_scalar, hash_to_scalar
from p2parena.dealer.shared import sigma
from p2parena.dealer.shared.points import IDENTITY, G, Pair, generator, pairs, sum_of_rows, times, total
from p2parena.dealer.shared.sigma import Context, Equation, Randomness, equal, fresh_scalars


class Task(ABC):
    """One seat's part in one stage."""

    @property
    @abstractmethod
    def point_count(self) -> int: ...

    @abstractmethod
    def equations(self, context: Context, points: Sequence[bytes]) -> list[Equation]:
        """What the seat claims of the points that it sent. Each of them is in some equation."""

    @abstractmethod
    def work(self, context: Context, key: int, random: Randomness) -> tuple[list[bytes], list[int]]:
        """The points, and the secrets that solve the equations."""

    def answer(self, context: Context, key: int, random: Randomness) -> tuple[bytes, bytes]:
        points, secrets = self.work(context, key, random)
        return b"".join(points), sigma.prove(context, self.equations(context, points), secrets, random)

    def holds(self, context: Context, points: Sequence[bytes], proof: bytes) -> bool:
        try:
            return sigma.holds(context, self.equations(context, points), proof)
        except GroupError:
            return False


class PublishKey(Task):
    """Without the proof, the last seat could pick the joint key."""

    point_count = 1

    def equations(self, context: Context, points: Sequence[bytes]) -> list[Equation]:
        return [equal(points[0], (0, G))]

    def work(self, context: Context, key: int, random: Randomness) -> tuple[list[bytes], list[int]]:
        return [times(key, G)], [key]

    def holds(self, context: Context, points: Sequence[bytes], proof: bytes) -> bool:
        return points[0] != IDENTITY and super().holds(context, points, proof)


@dataclass(frozen=True)
class Share(Task):
    """Multiply each of these points by the seat's key, for all to see."""

    public_key: bytes
    bases: Sequence[bytes]

    @property
    def point_count(self) -> int:
        return len(self.bases)

    def equations(self, context: Context, points: Sequence[bytes]) -> list[Equation]:
        shares = (equal(share, (0, base)) for share, base in zip(points, self.bases, strict=True))
        return [equal(self.public_key, (0, G)), *shares]

    def work(self, context: Context, key: int, random: Randomness) -> tuple[list[bytes], list[int]]:
        return [times(key, base) for base in self.bases], [key]


@dataclass(frozen=True)
class ShareInSecret(Task):
    """The same, with each share encrypted to the seat that is dealt the card."""

    public_key: bytes
    bases: Sequence[bytes]
    readers: Sequence[bytes]

    @property
    def point_count(self) -> int:
        return 2 * len(self.bases)

    def equations(self, context: Context, points: Sequence[bytes]) -> list[Equation]:
        found = [equal(self.public_key, (0, G))]
        cards = zip(pairs(list(points)), self.bases, self.readers, strict=True)
        for index, ((u, v), base, reader) in enumerate(cards, start=1):
            found += [equal(u, (index, G)), equal(v, (0, base), (index, reader))]
        return found

    def work(self, context: Context, key: int, random: Randomness) -> tuple[list[bytes], list[int]]:
        masks, points = fresh_scalars(len(self.bases), random), []
        for mask, base, reader in zip(masks, self.bases, self.readers, strict=True):
            points += [times(mask, G), add(times(key, base), times(mask, reader))]
        return points, [key, *masks]


@dataclass(frozen=True)
class Blind(Task):
    """Multiply each of these points by one new secret."""

    bases: Sequence[bytes]

    @property
    def point_count(self) -> int:
        return len(self.bases)

    def equations(self, context: Context, points: Sequence[bytes]) -> list[Equation]:
        return [equal(point, (0, base)) for point, base in zip(points, self.bases, strict=True)]

    def work(self, context: Context, key: int, random: Randomness) -> tuple[list[bytes], list[int]]:
        [factor] = fresh_scalars(1, random)
        return [times(factor, base) for base in self.bases], [factor]


@dataclass(frozen=True)
class Permute(Task):
    """Encrypt these cards anew and reorder them, with the proof of shuffle of Terelius and Wikström.

    The points are the new list, a commitment to each column of the permutation's matrix, and a chain of
    commitments to the running products of the permuted weights.
    """

    joint_key: bytes
    cards: Sequence[Pair]

    @property
    def point_count(self) -> int:
        return 4 * len(self.cards)

    def equations(self, context: Context, points: Sequence[bytes]) -> list[Equation]:
        """The secrets are n permuted weights, n blindings of the chain, and four sums."""
        n = len(self.cards)
        new, columns, chain = pairs(list(points[: 2 * n])), points[2 * n : 3 * n], points[3 * n :]
        weights = self._weights(context, points[: 3 * n])
        start, *rows = map(generator, range(n + 1))
        of_columns, of_chain, of_weighted_columns, of_cards = range(2 * n, 2 * n + 4)

        def weighted(each: Sequence[bytes]) -> list[tuple[int, bytes]]:
            return list(zip(weights, each, strict=True))

        old_a, old_b = zip(*self.cards, strict=True)
        new_a, new_b = zip(*new, strict=True)
        links = zip(chain, (start, *chain), strict=False)
        return [
            Equation([(1, total(columns)), (-1, sum_of_rows(n))], [(of_columns, G)]),
            Equation([(1, chain[-1]), (-prod(weights), start)], [(of_chain, G)]),
            Equation(weighted(columns), [*enumerate(rows), (of_weighted_columns, G)]),
            Equation(weighted(old_a), [*enumerate(new_a), (of_cards, G)]),
            Equation(weighted(old_b), [*enumerate(new_b), (of_cards, self.joint_key)]),
            *(equal(link, (index, last), (n + index, G)) for index, (link, last) in enumerate(links)),
        ]

    def work(self, context: Context, key: int, random: Randomness) -> tuple[list[bytes], list[int]]:
        n = len(self.cards)
        pool = list(range(n))
        sources = [pool.pop(pick) for pick in uniform(random(32), range(n, 0, -1))]
        masks, column_blindings, chain_blindings = (fresh_scalars(n, random) for _ in range(3))
        points = []
        for source, mask in zip(sources, masks, strict=True):
            a, b = self.cards[source]
            points += [add(a, times(mask, G)), add(b, times(mask, self.joint_key))]
        for column, blinding in enumerate(column_blindings):
            points.append(add(generator(1 + sources.index(column)), times(blinding, G)))

        weights = self._weights(context, points)
        permuted = [weights[source] for source in sources]
        link, of_chain = generator(0), 0
        for weight, blinding in zip(permuted, chain_blindings, strict=True):
            link, of_chain = add(times(weight, link), times(blinding, G)), weight * of_chain + blinding
            points.append(link)
        sums = [sum(column_blindings), of_chain, _dot(weights, column_blindings), -_dot(permuted, masks)]
        return points, [*permuted, *chain_blindings, *sums]

    def _weights(self, context: Context, new_and_columns: Sequence[bytes]) -> list[int]:
        """They must not be known until the permutation and the new list are fixed."""
        seed = hash_to_scalar("mix-weights", *context, self.joint_key, self.cards, new_and_columns)
        return [hash_to_scalar("mix-weight", encode_scalar(seed), index) for index in range(len(self.cards))]


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(one * other for one, other in zip(left, right, strict=True))
