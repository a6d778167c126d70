"""What the people at a table say for now: of absent seats, of their spectators, and of the next table."""

from typing import NamedTuple

from p2parena.log.messages import Whereabouts, Word
from p2parena.peer.envelopes import SignedEnvelope
from p2parena.peer.outbox import Outbox
from p2parena.peer.presence import Presence
from p2parena.peer.voting.member import Member
from p2parena.wire.limits import MAX_COUNTER, MAX_SPECTATORS

_NOTHING_TO_SAY = ((), (), 0, "no-room", 0)


class Company(NamedTuple):
    """The other people of a table, as they are now."""

    in_room: frozenset[int]
    moved_on: frozenset[int]
    """Those who have gone on to a later table."""
    inviter: int | None
    """The seat whose lobby is the next table's. It can be this one."""


class Words:
    """Sends this seat's word at each change and at each beat, and reads the others'."""

    def __init__(self, member: Member, presence: Presence, outbox: Outbox, *, in_room: bool) -> None:
        self.whereabouts: Whereabouts = "in-room" if in_room else "no-room"
        self._member = member
        self._presence = presence
        self._outbox = outbox
        self._invitation = 0
        self._highest_invitation = 0
        self._sent: tuple[object, ...] = _NOTHING_TO_SAY

    def invite(self) -> None:
        self._invitation = min(self._highest_invitation + 1, MAX_COUNTER)

    def stop_inviting(self) -> None:
        self._invitation = 0

    def send(
        self, now: float, play_on: tuple[int, ...], wait: tuple[int, ...], spectators: int, *, beat: bool
    ) -> None:
        fields = (play_on, wait, min(spectators, MAX_SPECTATORS), self.whereabouts, self._invitation)
        if fields == self._sent and (not beat or fields == _NOTHING_TO_SAY):
            return
        self._sent = fields
        word = self._member.sign(Word, self._member.serial(), *fields)
        self._presence.add_word(word, now)
        self._outbox.broadcast(SignedEnvelope(word.raw))

    def spectators(self, now: float) -> int:
        return sum(word.spectators for word in self._presence.words(now))

    def company(self, now: float, cheats: set[int]) -> Company:
        me, presence = self._member.seat, self._presence
        words = [word for word in presence.words(now) if word.seat != me and word.seat not in cheats]
        invitations = {word.seat: word.invitation for word in words} | {me: self._invitation}
        self._highest_invitation = max(self._highest_invitation, *invitations.values())
        # Of two who invite at the same moment, the lower seat is the host.
        inviter = max(sorted(invitations), key=invitations.__getitem__)
        # A word outlasts its author's going home by a few beats, and a link does not.
        linked = [word for word in words if presence.is_linked(word.seat, now)]
        return Company(
            in_room=frozenset(word.seat for word in linked if word.whereabouts == "in-room"),
            moved_on=frozenset(word.seat for word in linked if word.whereabouts == "moved-on"),
            inviter=inviter if invitations[inviter] else None,
        )
