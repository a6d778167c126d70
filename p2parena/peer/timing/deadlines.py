"""How long each seat has kept this one waiting, and so whom this seat may name as silent."""

from collections.abc import Sequence

from p2parena.dealer.stages import Stage
from p2parena.peer.presence import Presence
from p2parena.peer.timing.delays import Delays
from p2parena.peer.voting.progress import Progress


class Deadlines:
    """Keeps the time by which each seat must send the entry or the ack that the table needs from it.

    A new epoch does not move a deadline, and a seat's late acks are added up until the next step is final.
    So forcing epochs buys no time.
    """

    def __init__(self, progress: Progress, presence: Presence, now: float) -> None:
        self.due: dict[int, float] = {}
        """When each seat that is holding up play runs out of time."""
        self.overdue: set[int] = set()
        self.turn_ends: dict[int, float] = {}
        """When each seat that owes a move reaches the turn limit."""
        self.restarted_at = now
        self._progress = progress
        self._presence = presence
        self._friendly = progress.chain.charter.mode == "friendly"
        self._forgiven_at: dict[int, float] = {}
        self._turn_limit = progress.chain.charter.turn_limit_ms / 1000
        self._updated_at = now
        self._asked, self._asked_at = progress.chain.dealer.asked, now
        self._final_position = progress.history.last.position
        self._ack_position, self._acked_at = progress.position, now
        self._acks_owed_since: dict[int, float] = {}
        self._late_acks: set[int] = set()
        self._delays = Delays(progress, presence.silence, now)

    @property
    def up_to_date(self) -> bool:
        """Whether no step has become final since the last update."""
        return self._final_position == self._progress.history.last.position

    def restart(self, now: float) -> None:
        """Give every seat its whole time again."""
        self._asked_at = self._updated_at = self.restarted_at = now
        self._acks_owed_since.clear()
        self._late_acks.clear()
        self._delays.restart(now)
        self.due, self.overdue, self.turn_ends = {}, set(), {}

    def forgive(self, seat: int, now: float) -> None:
        """Give one seat its whole grace again. Its turn limit runs on."""
        self._forgiven_at[seat] = now
        self._acks_owed_since.pop(seat, None)
        self._late_acks.discard(seat)
        self._delays.forgive(seat, now)

    def update(
        self,
        now: float,
        owing_entries: Sequence[int],
        owing_acks: Sequence[int],
        *,
        regrouping: bool,
        ack_can_succeed: bool,
        going_round: bool,
    ) -> None:
        """Two things excuse a seat.

        While the table is `regrouping`, it may not know its question yet, so the time for entries stands
        still. Unless this seat's own latest `ack_can_succeed`, an honest seat may be right not to match it.

        Once the table is `going_round`, some seat has seen a whole grace go by. This one may have seen a
        little less of the same delay, and allows for that.
        """
        self._update_entries(now, owing_entries, regrouping)
        self._update_acks(now, owing_acks, ack_can_succeed)
        self._delays.update(now, owing_acks, ack_can_succeed)
        allowed = self._presence.grace - self._presence.skew if going_round else self._presence.grace
        delayed = self._delays.seats_over(allowed)
        if self._friendly and not going_round:
            # Nobody is asked about a friend who has paid, while the table waits for another.
            delayed.intersection_update(owing_acks)
        self.overdue |= self._late_acks | delayed

    def _update_entries(self, now: float, owing: Sequence[int], regrouping: bool) -> None:
        asked = self._progress.chain.dealer.asked
        if asked != self._asked:
            self._asked, self._asked_at = asked, now
        elif regrouping:
            self._asked_at += now - self._updated_at
        self._updated_at = now
        is_timed_move = self._turn_limit and self._progress.chain.dealer.stage is Stage.MOVE
        self.turn_ends = dict.fromkeys(owing, self._asked_at + self._turn_limit) if is_timed_move else {}
        self.due = {seat: due for seat in owing if (due := self._entry_due(seat, now)) is not None}
        self.overdue = {seat for seat, due in self.due.items() if due <= now}

    def _entry_due(self, seat: int, now: float) -> float | None:
        """None for a person who can be reached and has no turn limit."""
        grace = self._presence.grace
        if self._progress.chain.dealer.stage is not Stage.MOVE:
            return max(self._asked_at, self._forgiven_at.get(seat, self._asked_at)) + grace
        limits = [self.turn_ends[seat]] if seat in self.turn_ends else []
        if self._presence.is_unreachable(seat, now):
            limits.append(max(self._asked_at, self._presence.last_heard(seat, now)) + grace)
        return min(limits, default=None)

    def _update_acks(self, now: float, owing: Sequence[int], ack_can_succeed: bool) -> None:
        progress, presence = self._progress, self._presence
        if not self.up_to_date:
            self._final_position = progress.history.last.position
            self._acks_owed_since.clear()
            self._late_acks.clear()
        if progress.position != self._ack_position:
            self._ack_position, self._acked_at = progress.position, now
        for seat in set(progress.acked.members).difference(owing):
            self._acks_owed_since.pop(seat, None)
            self._late_acks.discard(seat)
        could_have_acked = ack_can_succeed and now - self._acked_at >= presence.silence
        for seat in owing:
            due = self._acks_owed_since.setdefault(seat, now) + presence.grace
            self.due[seat] = min(due, self.due.get(seat, due))
            if due <= now and (could_have_acked or presence.is_unreachable(seat, now)):
                self._late_acks.add(seat)
