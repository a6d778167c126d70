"""Which members have signed their own removal, by resigning or by cheating."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from p2parena.errors import ProtocolError
from p2parena.log.regroup import convict
from p2parena.peer.voting.pool import Pool
from p2parena.peer.voting.progress import Progress

Claim: TypeAlias = tuple[bytes, ...]
"""The one or two signed messages that would convict a seat."""

_REMEMBERED_PER_SEAT = 8


class Evidence:
    """Picks from the pool, for each member, one claim that a regroup on the highest certificate can use."""

    def __init__(self, progress: Progress, pool: Pool) -> None:
        self.against: dict[int, Claim] = {}
        self._progress = progress
        self._pool = pool
        # Judging a claim can mean checking a proof.
        self._judged: dict[tuple[bytes, Claim], bool] = {}

    def update(self, illegal: Mapping[int, bytes]) -> None:
        """`illegal` has, by seat, the entries that this seat refused."""
        self.against = {}
        for seat in self._progress.base.members:
            for claim in self._claims(seat, illegal):
                if self._convicts(claim, seat):
                    self.against[seat] = claim
                    break

    def _claims(self, seat: int, illegal: Mapping[int, bytes]) -> Iterator[Claim]:
        """Cheating comes first, so that a cheat cannot hide it by resigning."""
        if seat in self._pool.contradictions:
            yield self._pool.contradictions[seat]
        if seat in illegal:
            yield (illegal[seat],)
        for resignation in self._pool.resignations[seat].values():
            yield (resignation.raw,)

    def _convicts(self, claim: Claim, seat: int) -> bool:
        progress = self._progress
        key = (progress.best.head, claim)
        if key not in self._judged:
            if len(self._judged) > _REMEMBERED_PER_SEAT * len(progress.chain.charter.places):
                self._judged.clear()
            try:
                drop = convict(progress.chain, progress.base, claim, progress.chain_at)
            except ProtocolError:
                self._judged[key] = False
            else:
                self._judged[key] = drop.seat == seat
        return self._judged[key]
