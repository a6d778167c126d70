"""When an eliminated seat leaves a friendly table, so that the others never have to wait for it."""

from p2parena.dealer.stages import Stage
from p2parena.peer.voting.member import Member


class Departure:
    """An eliminated seat may owe the rules something, such as an audit, so it leaves at the next move.

    If the steps before that are held up, it leaves after a beat, unless they are waiting for it.
    """

    def __init__(self, member: Member, beat: float) -> None:
        self._member = member
        self._chain = member.chain
        self._beat = beat
        self._eliminated_at: float | None = None

    @property
    def applies(self) -> bool:
        chain = self._chain
        return chain.charter.mode == "friendly" and chain.match.is_eliminated(self._member.seat)

    def is_due(self, now: float) -> bool:
        if not self._is_ahead():
            return False
        if self._eliminated_at is None:
            self._eliminated_at = now
        return self._member.seat not in self._chain.dealer.awaited and not self.is_close(now)

    def is_close(self, now: float) -> bool:
        """Whether only quick steps are left. The player hears nothing meanwhile, lest they shut the lid."""
        if not self._is_ahead() or self._eliminated_at is None:
            return False
        return self._chain.dealer.stage is not Stage.MOVE and now < self._eliminated_at + self._beat

    def _is_ahead(self) -> bool:
        return self.applies and not self._member.has_left and self._chain.match.result is None
