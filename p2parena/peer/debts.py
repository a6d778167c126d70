"""How long each seat has kept this one waiting, and so whom this seat may name as silent."""

from collections.abc import Sequence

from p2parena.dealer.dealer import Stage
from p2parena.peer.presence import Presence
from p2parena.peer.signer import Signer


class Debts:
    """No change of epoch resets a debt. Only paying it does, so forcing epochs buys a seat no time."""

    def __init__(self, signer: Signer, presence: Presence, now: float) -> None:
        self._signer = signer
        self._presence = presence
        self._turn_limit = signer.chain.charter.turn_limit_ms / 1000
        self._asked, self._asked_at = signer.chain.dealer.asked, now
        self._final = signer.history.last.position
        self._position, self._acked_at = signer.position, now
        self._acks_owed_since: dict[int, float] = {}
        self._late_acks: set[int] = set()
        self._updated = self.forgiven_at = now
        self.due: dict[int, float] = {}
        """When each seat that is holding up play runs out of time."""
        self.overdue: set[int] = set()

    @property
    def current(self) -> bool:
        """Whether no step has become final since the last update."""
        return self._final == self._signer.history.last.position

    def forgive(self, now: float) -> None:
        """Without a majority in reach the fault may be ours, so nobody's time runs."""
        self._asked_at = self._updated = self.forgiven_at = now
        self._acks_owed_since.clear()
        self._late_acks.clear()
        self.due, self.overdue = {}, set()

    def update(
        self, now: float, entries: Sequence[int], acks: Sequence[int], *, calm: bool, doomed: bool
    ) -> None:
        """`entries` and `acks` are the seats that owe one.

        While an epoch is unsettled (not `calm`), a seat may not know its question yet. If our latest ack
        is `doomed`, an honest seat may be right not to match it.
        """
        dealer = self._signer.chain.dealer
        if dealer.asked != self._asked:
            self._asked, self._asked_at = dealer.asked, now
        elif not calm:
            self._asked_at += now - self._updated
        self._updated = now
        self.due = {seat: due for seat in entries if (due := self._entry_due(seat, now)) is not None}
        self.overdue = {seat for seat, due in self.due.items() if due <= now}
        self._update_acks(now, acks, doomed)
        self.overdue |= self._late_acks

    def _entry_due(self, seat: int, now: float) -> float | None:
        grace = self._presence.grace
        if self._signer.chain.dealer.stage is not Stage.MOVE:
            return self._asked_at + grace
        limits = [self._asked_at + self._turn_limit] if self._turn_limit else []
        if self._presence.unreachable([seat], now):
            limits.append(max(self._asked_at, self._presence.last_heard(seat, now)) + grace)
        return min(limits, default=None)

    def _update_acks(self, now: float, seats: Sequence[int], doomed: bool) -> None:
        signer, presence = self._signer, self._presence
        if not self.current:
            self._final, self._acks_owed_since, self._late_acks = signer.history.last.position, {}, set()
        if signer.position != self._position:
            self._position, self._acked_at = signer.position, now
        for paid in set(signer.acked.members).difference(seats):
            self._acks_owed_since.pop(paid, None)
            self._late_acks.discard(paid)
        could_have_acked = not doomed and now - self._acked_at >= presence.silence
        for seat in seats:
            due = self._acks_owed_since.setdefault(seat, now) + presence.grace
            self.due[seat] = min(due, self.due.get(seat, due))
            if due <= now and (could_have_acked or presence.unreachable([seat], now)):
                self._late_acks.add(seat)
