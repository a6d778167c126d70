"""Table talk: signed and rate-limited, and no part of the transcript."""

from collections import deque

from p2parena.engine.text import plain_text
from p2parena.errors import AnswerError
from p2parena.log.charter import Charter
from p2parena.log.messages import ChatLine
from p2parena.peer.events import Chat
from p2parena.wire.limits import MAX_CHAT_CHARACTERS
from p2parena.wire.rate import Rate

LINES_PER_SECOND = 1
BURST_LINES = 10
# Lines are kept this long for a seat whose link is not up yet, or is being made again.
KEPT_SECONDS = 30
MAX_KEPT_LINES = 50


class ChatLog:
    """Decides which chat lines may be sent and heard, and keeps the latest for seats that reconnect."""

    def __init__(self, charter: Charter, now: float) -> None:
        self._names = charter.names
        self._serials = [-1] * len(self._names)
        self._kept: deque[tuple[float, bytes]] = deque(maxlen=MAX_KEPT_LINES)
        self._sending = Rate(LINES_PER_SECOND, BURST_LINES, now)
        # Looser than the sender's own limit, because a link can deliver lines in a bunch.
        self._hearing = [Rate(LINES_PER_SECOND, 2 * BURST_LINES, now) for _ in self._names]

    def check_sending(self, text: str, now: float) -> str:
        """The text as it will be sent. Raises `AnswerError` if it may not be."""
        line = plain_text(text).strip()
        if not 0 < len(line) <= MAX_CHAT_CHARACTERS:
            raise AnswerError(f"A chat line has 1 to {MAX_CHAT_CHARACTERS} characters.", "bad-chat")
        if not self._sending.allows(now):
            raise AnswerError("That is too much chat at once. Wait a second and say it again.", "chat-rate")
        return line

    def hear(self, line: ChatLine, now: float) -> Chat | None:
        """None for a line that was heard before, or that is over the rate."""
        if line.serial <= self._serials[line.seat]:
            return None
        self._serials[line.seat] = line.serial
        if not self._hearing[line.seat].allows(now):
            return None
        self._kept.append((now, line.raw))
        return Chat(line.seat, self._names[line.seat], plain_text(line.text))

    def recent(self, now: float) -> list[bytes]:
        return [raw for heard, raw in self._kept if now - heard < KEPT_SECONDS]
