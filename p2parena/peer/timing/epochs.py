"""When this seat calls for a new epoch, whom it names, and what it proposes when the epoch is its own."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from p2parena.log.messages import Call
from p2parena.log.regroup import is_majority, named_by_majority, proposer
from p2parena.log.steps import Regroup
from p2parena.peer.presence import Presence
from p2parena.peer.timing.consent import Consent
from p2parena.peer.timing.deadlines import Deadlines
from p2parena.peer.voting.evidence import Evidence
from p2parena.peer.voting.pool import Pool
from p2parena.peer.voting.progress import Progress
from p2parena.wire.limits import MAX_COUNTER

# Far past the longest wait, and it keeps the arithmetic small.
_MOST_DOUBLINGS = 20


class WantedCall(NamedTuple):
    epoch: int
    named: tuple[int, ...]


class Epochs:
    """Decides how this seat gets a table going again when a member is late, has resigned or has cheated.

    An epoch is one attempt at that, with one seat as its proposer. It is open once a majority of the voters
    have called for it, and settled once one of its steps is final. This class only reads and advises:
    the peer has the member sign what `wanted_call` and `wanted_offer` return.

    Cheats can save an honest seat's call, and open its epoch when they like. So, but for the first attempt
    at a step, a seat calls only after a wait that is long enough for every honest seat to count it against
    whoever caused it. Keeping the table going round then costs a cheat its seat.
    """

    def __init__(
        self, me: int, progress: Progress, pool: Pool, presence: Presence, consent: Consent, now: float
    ) -> None:
        self.deadlines = Deadlines(progress, presence, now)
        self.majority_in_reach = True
        self._me = me
        self._charter = progress.chain.charter
        self._progress = progress
        self._pool = pool
        self._presence = presence
        self._consent = consent
        self._evidence = Evidence(progress, pool)
        self._open_epoch, self._opened_at = 0, now
        self._failures_in_a_row = 0
        self._standing, self._standing_since = (progress.history.last, progress.position), now
        self._going_round = False
        """Whether the last final step has been made final again, so that an epoch got the table nowhere."""

    def voters(self) -> list[int]:
        """The seats of which a majority is needed now."""
        return [seat for seat in self._progress.base.voters if seat not in self._convicted]

    def update(self, now: float, owing_entries: Sequence[int], illegal: Mapping[int, bytes]) -> None:
        """Take in what has happened. Call it before asking what is wanted."""
        progress = self._progress
        self._evidence.update(illegal)
        voters = self.voters()
        self._note_open_epoch(now, voters)
        self._note_standing(now)

        staying = [seat for seat in progress.base.members if seat in voters]
        in_reach = [seat for seat in staying if not self._presence.is_unreachable(seat, now)]
        self.majority_in_reach = is_majority(len(in_reach), voters)
        if not self.majority_in_reach:
            # The fault may be this seat's own, so nobody's time runs.
            self.restart(now)
            return
        for seat in self._consent.take_returned(progress.chain.tip.number, now):
            self.deadlines.forgive(seat, now)
        self.deadlines.update(
            now,
            owing_entries,
            progress.owing_acks(self._pool),
            regrouping=not self._settled or isinstance(progress.chain.tip.step, Regroup),
            ack_can_succeed=self._ack_can_succeed(),
            going_round=self._going_round,
        )
        if self._charter.mode == "friendly":
            self._ask_about_the_absent(now, staying)

    def restart(self, now: float) -> None:
        """Give every seat its whole time again."""
        self.deadlines.restart(now)
        self._consent.close_questions()
        self._opened_at = now

    def wanted_call(self, now: float) -> WantedCall | None:
        """The epoch to call for and the seats to name, unless this seat's last call says as much."""
        named = self._suspects(now)
        epoch = self._open_epoch
        if self._needs_another_epoch(now, named):
            epoch = self._next_epoch(now, named)
        last_call = self._pool.calls.get(self._me)
        if last_call is not None:
            epoch = max(epoch, last_call.epoch)
        # A dishonest majority can open the last epoch, and a call past it could not be read back.
        epoch = min(epoch, MAX_COUNTER)
        if epoch <= self._progress.epoch:
            return None
        if last_call is None or (last_call.epoch, last_call.named) != (epoch, named):
            return WantedCall(epoch, named)
        # Names count only at the head that the call gives.
        if named and last_call.head != self._progress.best.head:
            return WantedCall(epoch, named)
        return None

    def wanted_offer(self, now: float) -> Regroup | None:
        """The grounds to offer, if the open epoch is this seat's and it has heard enough calls."""
        progress, epoch = self._progress, self._open_epoch
        if proposer(self._charter, epoch) != self._me or epoch <= progress.epoch:
            return None
        calls, voters = self._calls_for(epoch), self.voters()
        if not is_majority(len(calls), voters):
            return None
        dropped = {*named_by_majority(calls, progress.base, voters), *self._convicted}
        heard = {call.seat for call in calls if call.head == progress.best.head or not call.named}
        no_call_is_missing = bool(dropped) and (heard | dropped).issuperset(progress.base.members)
        if not no_call_is_missing and now < self._opened_at + self._presence.beat:
            return None
        evidence = tuple(self._evidence.against[seat] for seat in sorted(self._convicted))
        return Regroup(epoch, progress.best, tuple(call.raw for call in calls), evidence)

    @property
    def _settled(self) -> bool:
        """Whether the newest open epoch has a step that is final here."""
        return self._open_epoch <= self._progress.history.last.epoch

    @property
    def _convicted(self) -> Collection[int]:
        return self._evidence.against

    def _calls_for(self, epoch: int) -> list[Call]:
        """The voters' calls for this epoch or a later one."""
        calls = map(self._pool.calls.get, self.voters())
        return [call for call in calls if call is not None and call.epoch >= epoch]

    def _note_open_epoch(self, now: float, voters: Sequence[int]) -> None:
        if self._settled:
            self._failures_in_a_row = 0
        newest = max(self._progress.epoch, self._called_by_majority(voters))
        if newest > self._open_epoch:
            if not self._settled:
                self._failures_in_a_row += 1
            self._open_epoch, self._opened_at = newest, now

    def _note_standing(self, now: float) -> None:
        final_before, _ = self._standing
        final = self._progress.history.last
        if final != final_before:
            self._going_round = final.number == final_before.number
        if (final, self._progress.position) != self._standing:
            self._standing, self._standing_since = (final, self._progress.position), now

    def _called_by_majority(self, voters: Sequence[int]) -> int:
        """The highest epoch that a majority has called for. A call counts for every lower epoch too."""
        highest_first = sorted((call.epoch for call in self._calls_for(0)), reverse=True)
        for callers, epoch in enumerate(highest_first, start=1):
            if is_majority(callers, voters):
                return epoch
        return 0

    def _ack_can_succeed(self) -> bool:
        """Whether every honest member could still match this seat's latest ack."""
        progress = self._progress
        in_the_open_epoch = progress.epoch >= self._open_epoch
        needs_a_convicted_seat = any(seat in self._convicted for seat in progress.acked.members)
        return in_the_open_epoch and not progress.outranked and not needs_a_convicted_seat

    def _suspects(self, now: float) -> tuple[int, ...]:
        """The members that this seat would drop as silent."""
        progress = self._progress
        friendly = self._charter.mode == "friendly"
        named = (
            self._past_the_turn_limit(now) | self._consent.agreed if friendly else set(self.deadlines.overdue)
        )
        # Those that an outranked ack would drop have acked another step since, so that absence is over.
        if self.majority_in_reach and not progress.ack_is_final and not (friendly and progress.outranked):
            named.update(drop.seat for drop in progress.acked.drops if drop.why == "silent")
        if not friendly and (named or self._convicted):
            # They would only hold up the regroup, and they have had their grace.
            named.update(seat for seat in progress.base.members if self._long_gone(seat, now))
        return tuple(seat for seat in progress.base.members if seat in named and seat != self._me)

    def _past_the_turn_limit(self, now: float) -> set[int]:
        return {seat for seat, end in self.deadlines.turn_ends.items() if end <= now}

    def _ask_about_the_absent(self, now: float, staying: Sequence[int]) -> None:
        """Whom a strict table would name, a friendly one asks about."""
        overdue = self.deadlines.overdue
        absent = {seat for seat in staying if seat in overdue or self._long_gone(seat, now)}
        absent.discard(self._me)
        if not self._going_round:
            # They go without anyone's word. But new epochs can keep other seats' clocks short of the limit.
            absent -= self._past_the_turn_limit(now)
        agreed_before = self._consent.agreed
        self._consent.update(now, absent, staying, holding_up=bool(overdue or self._convicted))
        if not self._consent.agreed <= agreed_before:
            # The epochs failed for want of this, so their waits need not stay long.
            self._failures_in_a_row = 0

    def _long_gone(self, seat: int, now: float) -> bool:
        since = max(self._presence.last_heard(seat, now), self.deadlines.restarted_at)
        return now - since > self._presence.grace

    def _needs_another_epoch(self, now: float, named: Sequence[int]) -> bool:
        progress, presence = self._progress, self._presence
        leaving = {*named, *self._convicted}
        # Evidence convinces every seat that gets it. Lateness is only this seat's opinion.
        is_certain = any(seat in self._convicted for seat in progress.acked.members)
        may_hurry = is_certain or not self._going_round
        others_have_seen_it = now - self._standing_since >= presence.notice
        if self._settled:
            # Even if too few would stay: those seats may be in an epoch that earlier voters opened.
            return not leaving.isdisjoint(progress.acked.members) and (may_hurry or others_have_seen_it)
        if progress.epoch < self._open_epoch:
            return self._has_lasted(now, presence.silence)
        held_up = not self._droppable(leaving).isdisjoint(progress.owing_acks(self._pool))
        if held_up and may_hurry:
            return self._has_lasted(now, presence.beat / 4)
        return others_have_seen_it and (held_up or self._has_lasted(now, presence.silence))

    def _has_lasted(self, now: float, seconds: float) -> bool:
        """Whether the open epoch is that old. The time doubles with each epoch that fails in a row."""
        doubled: float = seconds * 2 ** min(self._failures_in_a_row, _MOST_DOUBLINGS)
        # An epoch must at last outlast any delay and the grace, or late acks could spoil each in turn.
        return now - self._opened_at >= min(doubled, 2 * self._presence.grace + self._presence.silence)

    def _droppable(self, leaving: set[int]) -> set[int]:
        """Whom a regroup could drop and leave a majority: all of these, the convicted alone, or nobody."""
        for dropped in (leaving, set(self._convicted)):
            staying = [seat for seat in self._progress.base.members if seat not in dropped]
            if is_majority(len(staying), self.voters()):
                return dropped
        return set()

    def _next_epoch(self, now: float, named: Sequence[int]) -> int:
        """The next one whose proposer is likely to answer. At worst that is this seat."""
        members = self._progress.base.members
        absent = {*named, *self._convicted, *self._presence.unreachable(members, now)} - {self._me}
        present = set(members) - absent
        epoch = self._open_epoch + 1
        while proposer(self._charter, epoch) not in present:
            epoch += 1
        return epoch
