"""When a game is over for this seat, and when the others no longer need it to stay."""

from collections.abc import Callable, Sequence

from p2parena.log.regroup import is_majority
from p2parena.peer import narrator
from p2parena.peer.events import End
from p2parena.peer.member import Member
from p2parena.peer.presence import Presence


class Ending:
    def __init__(self, member: Member, presence: Presence) -> None:
        self._member = member
        self._presence = presence
        self._leave_at: float | None = None
        self.end: End | None = None

    def look(self, now: float, voters: Callable[[], Sequence[int]]) -> End | None:
        """The end, the first time that it is seen."""
        if self.end is not None:
            return None
        member = self._member
        finished = member.signer.finished is not None
        if self._leave_at is None and (finished or member.resigned):
            self._leave_at = now + self._presence.silence
        without_me = [seat for seat, beat in self._presence.beats.items() if member.seat not in beat.members]
        if finished:
            self.end = narrator.finish(member.chain)
        elif self._leave_at is not None:
            all_resigned = all(member.pool.resignations[seat] for seat in member.chain.tip.members)
            if without_me or all_resigned or now >= self._leave_at:
                self.end = End("resigned", (), {}, "You have left the table.")
        elif without_me and is_majority(len(set(without_me).intersection(voters())), voters()):
            self._leave_at = now
            self.end = End("removed", (), {}, "The others have dropped you, and gone on without you.")
        return self.end

    def may_leave(self, now: float, *, spectators_served: bool) -> bool:
        if self.end is None or self._leave_at is None:
            return False
        if self.end.status != "finished" or now >= self._leave_at:
            return True
        member = self._member
        others = (s for s in member.chain.tip.members if s != member.seat and not member.pool.resignations[s])
        beats = map(self._presence.beats.get, others)
        return spectators_served and all(beat is not None and beat.closed for beat in beats)
