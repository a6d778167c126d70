"""When this seat calls for a new epoch, whom it names, and what it proposes when the epoch is its own."""

from collections.abc import Mapping, Sequence
from itertools import count

from p2parena.errors import ProtocolError
from p2parena.log.messages import Call
from p2parena.log.regroup import convict, is_majority, named_by_majority
from p2parena.log.steps import Regroup
from p2parena.peer.debts import Debts
from p2parena.peer.pool import Pool
from p2parena.peer.presence import Presence
from p2parena.peer.signer import Signer
from p2parena.wire.limits import MAX_COUNTER


class Epochs:
    def __init__(self, me: int, signer: Signer, pool: Pool, presence: Presence, now: float) -> None:
        self._me = me
        self._signer = signer
        self._pool = pool
        self._presence = presence
        self._seats = len(signer.chain.charter.places)
        self.debts = Debts(signer, presence, now)
        self.majority = True
        self._opened, self._opened_at = 0, now
        self._failures = 0
        self._evidence: dict[int, tuple[bytes, ...]] = {}
        self._judged: dict[tuple[bytes, tuple[bytes, ...]], bool] = {}

    @property
    def calm(self) -> bool:
        """Whether the newest open epoch has a step that is final here."""
        return self._opened <= self._signer.history.last.epoch

    def update(self, now: float, entries_owed: Sequence[int], illegal: Mapping[int, bytes]) -> None:
        signer = self._signer
        self._gather_evidence(illegal)
        voters = self.voters()
        if self.calm:
            self._failures = 0
        wishes = sorted((call.epoch for call in self._calls(0)), reverse=True)
        opened = max(signer.epoch, *wishes[len(voters) // 2 :][:1], 0)
        if opened > self._opened:
            self._failures += not self.calm
            self._opened, self._opened_at = opened, now

        staying = [seat for seat in signer.base.members if seat in voters]
        self.majority = is_majority(len(staying) - len(self._presence.unreachable(staying, now)), voters)
        if not self.majority:
            self.debts.forgive(now)
            self._opened_at = now
            return
        doomed = signer.epoch < self._opened or self._outranked() or self._acked_with_a_leaver()
        calm = self.calm and not isinstance(signer.chain.tip.step, Regroup)
        self.debts.update(now, entries_owed, signer.lacking(self._pool), calm=calm, doomed=doomed)

    def call(self, now: float) -> tuple[int, tuple[int, ...]] | None:
        """The epoch to call for and the seats to name, if that needs saying."""
        named = self._suspects(now)
        mine = self._pool.calls.get(self._me)
        epoch = self._next_epoch(now, named) if self._needs_another_epoch(now, named) else self._opened
        # A dishonest majority can open the last epoch, and a call past it could not be read back.
        epoch = min(max(epoch, 0 if mine is None else mine.epoch), MAX_COUNTER)
        if epoch <= self._signer.epoch:
            return None
        if mine is None or (mine.epoch, mine.named) != (epoch, named):
            return epoch, named
        return (epoch, named) if named and mine.head != self._signer.best.head else None

    def proposal(self, now: float) -> Regroup | None:
        signer = self._signer
        if self._opened % self._seats != self._me or self._opened <= signer.epoch:
            return None
        calls, voters = self._calls(self._opened), self.voters()
        if not is_majority(len(calls), voters):
            return None
        dropped = {*named_by_majority(calls, signer.base, voters), *self._evidence}
        up_to_date = {call.seat for call in calls if call.head == signer.best.head or not call.named}
        nobody_is_late = bool(dropped) and up_to_date | dropped >= set(signer.base.members)
        if not nobody_is_late and now < self._opened_at + self._presence.beat:
            return None
        evidence = tuple(self._evidence[seat] for seat in sorted(self._evidence))
        return Regroup(self._opened, signer.best, tuple(call.raw for call in calls), evidence)

    def voters(self) -> list[int]:
        return [seat for seat in self._signer.base.voters if seat not in self._evidence]

    def _calls(self, epoch: int) -> list[Call]:
        calls = map(self._pool.calls.get, self.voters())
        return [call for call in calls if call is not None and call.epoch >= epoch]

    def _gather_evidence(self, illegal: Mapping[int, bytes]) -> None:
        signer, found = self._signer, {}
        for seat in signer.base.members:
            claims: list[tuple[bytes, ...]] = [(each.raw,) for each in self._pool.resignations[seat].values()]
            if seat in illegal:
                claims.insert(0, (illegal[seat],))
            if seat in self._pool.contradictions:
                claims.insert(0, self._pool.contradictions[seat])
            for claim in claims:
                if self._holds(seat, claim):
                    found[seat] = claim
                    break
        self._evidence = found

    def _holds(self, seat: int, claim: tuple[bytes, ...]) -> bool:
        signer = self._signer
        key = (signer.best.head, claim)
        if key not in self._judged:
            if len(self._judged) > 8 * self._seats:
                self._judged.clear()
            try:
                self._judged[key] = convict(signer.chain, signer.base, claim, signer.chain_at).seat == seat
            except ProtocolError:
                self._judged[key] = False
        return self._judged[key]

    def _outranked(self) -> bool:
        """Whether a certificate has turned up that the latest ack does not build on."""
        signer = self._signer
        return signer.base is not signer.acked and signer.base is not signer.acked.parent

    def _acked_with_a_leaver(self) -> bool:
        return any(seat in self._evidence for seat in self._signer.acked.members)

    def _suspects(self, now: float) -> tuple[int, ...]:
        signer, presence = self._signer, self._presence
        named = set(self.debts.overdue)
        if self.majority and not signer.settled:
            named.update(drop.seat for drop in signer.acked.drops if drop.why == "silent")
        if named or self._evidence:
            # They would only hold up the regroup, and they have had their grace.
            named.update(s for s in signer.base.members if self._long_gone(s, now, presence.grace))
        return tuple(seat for seat in signer.base.members if seat in named and seat != self._me)

    def _long_gone(self, seat: int, now: float, grace: float) -> bool:
        return now - max(self._presence.last_heard(seat, now), self.debts.forgiven_at) > grace

    def _needs_another_epoch(self, now: float, named: Sequence[int]) -> bool:
        signer, presence = self._signer, self._presence
        leaving = {*named, *self._evidence}
        if self.calm:
            # Even if too few would stay: those seats may be in an epoch that earlier voters opened.
            return not leaving.isdisjoint(signer.acked.members)
        staying = [seat for seat in signer.base.members if seat not in leaving]
        if not is_majority(len(staying), self.voters()):
            leaving = set(self._evidence)
            staying = [seat for seat in signer.base.members if seat not in leaving]
        can_drop = bool(leaving) and is_majority(len(staying), self.voters())
        waited = now - self._opened_at
        stuck = signer.epoch == self._opened and not leaving.isdisjoint(signer.lacking(self._pool))
        patience = presence.beat / 4 if stuck and can_drop else presence.silence
        # An epoch must at last outlast any delay and the grace, or late acks could spoil each in turn.
        longest = 2 * presence.grace + presence.silence
        return bool(waited >= min(patience * 2 ** min(self._failures, 20), longest))

    def _next_epoch(self, now: float, named: Sequence[int]) -> int:
        """The next one whose proposer is likely to answer."""
        members = self._signer.base.members
        absent = {*named, *self._evidence, *self._presence.unreachable(members, now)} - {self._me}
        epochs = count(self._opened + 1)
        return next(e for e in epochs if e % self._seats in members and e % self._seats not in absent)
