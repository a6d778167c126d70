"""When a game is over for this seat, and when the others no longer need it to stay."""

from collections.abc import Iterable

from p2parena.log.regroup import is_majority
from p2parena.peer.events import End
from p2parena.peer.narration import story
from p2parena.peer.presence import Presence
from p2parena.peer.timing.epochs import Epochs
from p2parena.peer.voting.member import Member

MAX_SECONDS_TO_LEARN_THE_RESULT = 30.0


class Ending:
    """Watches for the three ways in which a seat's game ends: it finishes, it resigns, or it is dropped.

    After finishing or resigning, a seat stays for up to a silence, so that the others can hear of it.
    """

    def __init__(self, member: Member, epochs: Epochs, presence: Presence) -> None:
        self.end: End | None = None
        self._member = member
        self._charter = member.chain.charter
        self._epochs = epochs
        self._presence = presence
        self._leave_at: float | None = None
        self._learn_until: float | None = None

    def is_said_to_be_over(self, now: float) -> bool:
        """Whether a linked seat says that it has the result. Only its transcript can prove it."""
        presence = self._presence
        return any(beat.closed and presence.is_linked(seat, now) for seat, beat in presence.beats.items())

    def have_resigned(self, seats: Iterable[int]) -> bool:
        return all(map(self._has_resigned, seats))

    def look(self, now: float, watched: End | None, *, watching: bool) -> End | None:
        """The end, the first time that it is seen.

        `watched` is the result, if this seat has learnt it from outside the game. One that has resigned only
        because it was eliminated is still `watching`, and its game goes on until then.
        """
        if self.end is not None:
            return None
        member = self._member
        result = watched if member.progress.finished is None else story.finish(member.chain)
        if self._leave_at is None and (result is not None or (member.resigned and not watching)):
            self._leave_at = now + self._presence.silence
        went_on = {seat for seat, beat in self._presence.beats.items() if member.seat not in beat.members}
        if result is not None:
            self.end = result
        elif self._leave_at is not None:
            if went_on or self.have_resigned(member.chain.tip.members) or now >= self._leave_at:
                is_out = member.chain.match.is_eliminated(member.seat)
                text = (
                    "You were eliminated, and have left the table." if is_out else "You have left the table."
                )
                self.end = End("resigned", (), {}, text)
        elif not member.resigned and went_on and self._are_a_majority(went_on):
            member.dropped = True
        if member.dropped and self.end is None and not self._may_yet_learn_the_result(now):
            self._leave_at = now
            self.end = End("removed", (), {}, self._why_dropped())
        return self.end

    def may_leave(self, now: float, *, spectators_served: bool) -> bool:
        if self.end is None or self._leave_at is None:
            return False
        if self.end.status != "finished" or now >= self._leave_at:
            return True
        member, presence = self._member, self._presence
        needy = (
            set() if member.has_left else {s for s in member.chain.tip.members if not self._has_resigned(s)}
        )
        if self._charter.has_room:
            # Those who have left the game and are still linked want its transcript.
            needy.update(presence.linked)
        return spectators_served and all(map(presence.has_finished, needy - {member.seat}))

    def _may_yet_learn_the_result(self, now: float) -> bool:
        if self._learn_until is None:
            self._learn_until = now + MAX_SECONDS_TO_LEARN_THE_RESULT
        return self._charter.has_room and now < self._learn_until and self.is_said_to_be_over(now)

    def _why_dropped(self) -> str:
        charter = self._charter
        reason = f"They could not reach you for over {charter.grace_ms / 1000:g} s"
        if charter.mode == "friendly":
            reason += ", and chose to play on"
        if charter.turn_limit_ms:
            reason += f", or your turn took over {charter.turn_limit_ms / 1000:g} s"
        return f"The others have dropped you, and gone on without you. {reason}. A seat cannot be taken back."

    def _are_a_majority(self, seats: set[int]) -> bool:
        voters = self._epochs.voters()
        return is_majority(len(seats.intersection(voters)), voters)

    def _has_resigned(self, seat: int) -> bool:
        return bool(self._member.pool.resignations[seat])
