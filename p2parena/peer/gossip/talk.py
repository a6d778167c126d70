"""One seat's chat: what it says, what it hears, and what it remembers of both."""

from collections.abc import Iterable

from p2parena.log.messages import ChatLine
from p2parena.peer.envelopes import SignedEnvelope
from p2parena.peer.gossip.chat import ChatLog, checked_line, sending_rate
from p2parena.peer.gossip.spectators import SpectatorFeed
from p2parena.peer.narration.narrator import Narrator
from p2parena.peer.outbox import Outbox
from p2parena.peer.records import ChatRecord, JournalRecord
from p2parena.peer.voting.member import Member

MAX_JOURNALLED_LINES = 10_000
MAX_EARLIER_LINES = 100
"""How many are shown again after a restart."""


class Talk:
    """Signs this seat's lines, and shows everyone's. Where there is a room, the journal keeps them too."""

    def __init__(
        self, member: Member, spectators: SpectatorFeed, outbox: Outbox, narrator: Narrator, now: float
    ) -> None:
        self.log = ChatLog(member.chain.charter, now)
        self._member = member
        self._spectators = spectators
        self._outbox = outbox
        self._narrator = narrator
        self._sending = sending_rate(now)
        self._room_in_journal = MAX_JOURNALLED_LINES if member.chain.charter.has_room else 0

    def restore(self, journal: Iterable[JournalRecord], now: float) -> None:
        """Raises `ProtocolError`."""
        records = [record for record in journal if isinstance(record, ChatRecord)]
        self._room_in_journal -= len(records)
        lines = (self._member.chain.messages.read_as(ChatLine, record.signed) for record in records)
        heard = [chat for line in lines if (chat := self.log.hear(line, now, earlier=True))]
        for chat in heard[-MAX_EARLIER_LINES:]:
            self._narrator.show(chat)

    def say(self, text: str, now: float) -> None:
        """Raises `AnswerError` if the line may not be sent."""
        line = self._member.sign(ChatLine, self._member.serial(), checked_line(text, self._sending, now))
        self._outbox.broadcast(SignedEnvelope(line.raw))
        self.hear(line, now)

    def hear(self, line: ChatLine, now: float) -> bool:
        """Returns whether the line is news."""
        chain = self._member.chain
        # In a room, those who have left the game still talk.
        if not chain.charter.has_room and line.seat not in chain.tip.members:
            return False
        chat = self.log.hear(line, now)
        if chat is None:
            return False
        if self._room_in_journal > 0 and self._narrator.has_audience:
            self._room_in_journal -= 1
            self._outbox.journal(ChatRecord(line.raw))
        self._narrator.show(chat)
        self._spectators.pass_on(line)
        return True
