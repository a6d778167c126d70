"""Table talk: signed and rate-limited, and no part of the transcript."""

from math import inf
from typing import NamedTuple

from p2parena.engine.text import plain_text
from p2parena.errors import AnswerError
from p2parena.log.charter import Charter
from p2parena.log.messages import ChatLine
from p2parena.peer.envelopes import SignedEnvelope, envelope_id
from p2parena.peer.events import Chat
from p2parena.wire.limits import MAX_CHAT_CHARACTERS
from p2parena.wire.rate import Rate

LINES_PER_SECOND = 1
BURST_LINES = 10
MAX_KEPT_LINES = 50
"""Of each author. Every seat keeps the same ones, so none goes on offering a line that another has let go."""
# A peer of protocol version 1 forgets a line after this long, and would be sent it again at every beat.
FIRST_VERSION_KEPT_SECONDS = 30


def sending_rate(now: float) -> Rate:
    return Rate(LINES_PER_SECOND, BURST_LINES, now)


def hearing_rate(now: float) -> Rate:
    """Looser than the sender's own limit, because a link can deliver lines in a bunch."""
    return Rate(LINES_PER_SECOND, 2 * BURST_LINES, now)


def checked_line(text: str, rate: Rate, now: float) -> str:
    """The text as it will be sent. Raises `AnswerError` if it may not be."""
    line = plain_text(text).strip()
    if not 0 < len(line) <= MAX_CHAT_CHARACTERS:
        raise AnswerError(f"A chat line has 1 to {MAX_CHAT_CHARACTERS} characters.", "bad-chat")
    if not rate.allows(now):
        raise AnswerError("That is too much chat at once. Wait a second and say it again.", "chat-rate")
    return line


class _Kept(NamedTuple):
    id: bytes
    envelope: SignedEnvelope
    heard_at: float


class ChatLog:
    """Decides which chat lines are heard, and keeps the latest for seats that were away."""

    def __init__(self, charter: Charter, now: float) -> None:
        self._names = charter.names
        self._kept_seconds = inf if charter.has_room else FIRST_VERSION_KEPT_SECONDS
        self._by_author: list[set[ChatLine]] = [set() for _ in self._names]
        self._kept: dict[ChatLine, _Kept] = {}
        """In the order in which they were heard."""
        self._hearing = [hearing_rate(now) for _ in self._names]

    def hear(self, line: ChatLine, now: float, *, earlier: bool = False) -> Chat | None:
        """None for a line that was heard before, or is too old. One over the rate can be heard later."""
        lines = self._by_author[line.seat]
        is_full = len(lines) >= MAX_KEPT_LINES
        if line in lines or (is_full and line < min(lines)):
            return None
        if not earlier and not self._hearing[line.seat].allows(now):
            return None
        if is_full:
            oldest = min(lines)
            lines.remove(oldest)
            del self._kept[oldest]
        lines.add(line)
        envelope = SignedEnvelope(line.raw)
        self._kept[line] = _Kept(envelope_id(envelope), envelope, now)
        return Chat(line.seat, self._names[line.seat], plain_text(line.text), earlier)

    def served(self, now: float) -> dict[bytes, SignedEnvelope]:
        """By `envelope_id`."""
        return {
            each.id: each.envelope for each in self._kept.values() if now - each.heard_at < self._kept_seconds
        }
