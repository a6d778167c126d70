"""When a game is over for this seat, and when the others no longer need it to stay."""

from p2parena.log.regroup import is_majority
from p2parena.peer.events import End
from p2parena.peer.narration import story
from p2parena.peer.presence import Presence
from p2parena.peer.timing.epochs import Epochs
from p2parena.peer.voting.member import Member


class Ending:
    """Watches for the three ways in which a seat's game ends: it finishes, it resigns, or it is dropped.

    After finishing or resigning, a seat stays for up to a silence, so that the others can hear of it.
    """

    def __init__(self, member: Member, epochs: Epochs, presence: Presence) -> None:
        self.end: End | None = None
        self._member = member
        self._epochs = epochs
        self._presence = presence
        self._leave_at: float | None = None

    def look(self, now: float) -> End | None:
        """The end, the first time that it is seen."""
        if self.end is not None:
            return None
        member = self._member
        finished = member.progress.finished is not None
        if self._leave_at is None and (finished or member.resigned):
            self._leave_at = now + self._presence.silence
        went_on = {seat for seat, beat in self._presence.beats.items() if member.seat not in beat.members}
        if finished:
            self.end = story.finish(member.chain)
        elif self._leave_at is not None:
            all_resigned = all(map(self._has_resigned, member.chain.tip.members))
            if went_on or all_resigned or now >= self._leave_at:
                self.end = End("resigned", (), {}, "You have left the table.")
        elif went_on and self._are_a_majority(went_on):
            self._leave_at = now
            self.end = End("removed", (), {}, "The others have dropped you, and gone on without you.")
        return self.end

    def may_leave(self, now: float, *, spectators_served: bool) -> bool:
        if self.end is None or self._leave_at is None:
            return False
        if self.end.status != "finished" or now >= self._leave_at:
            return True
        others = [seat for seat in self._member.chain.tip.members if seat != self._member.seat]
        return spectators_served and all(
            self._has_resigned(s) or self._presence.has_finished(s) for s in others
        )

    def _are_a_majority(self, seats: set[int]) -> bool:
        voters = self._epochs.voters()
        return is_majority(len(seats.intersection(voters)), voters)

    def _has_resigned(self, seat: int) -> bool:
        return bool(self._member.pool.resignations[seat])
