"""Who has been heard from lately, directly or through others, and what they last said of themselves."""

from collections.abc import Iterable

from p2parena.log.charter import Charter
from p2parena.log.messages import Beat

BEAT_SECONDS = 2.0
# A big table beats more slowly, so that what a peer hears each second does not grow with the seats.
BEAT_SECONDS_PER_SEAT = 0.25
BEATS_PER_GRACE = 5
BEATS_UNTIL_UNREACHABLE = 3


def beat_seconds(charter: Charter) -> float:
    usual = max(BEAT_SECONDS, BEAT_SECONDS_PER_SEAT * len(charter.places))
    return min(usual, charter.grace_ms / 1000 / BEATS_PER_GRACE)


def silence_seconds(charter: Charter) -> float:
    return beat_seconds(charter) * BEATS_UNTIL_UNREACHABLE


class Presence:
    def __init__(self, charter: Charter, me: int, now: float) -> None:
        self.grace = charter.grace_ms / 1000
        self.beat = beat_seconds(charter)
        self.silence = silence_seconds(charter)
        self.beats: dict[int, Beat] = {}
        self.lacks: dict[int, tuple[int, ...]] = {}
        """For each linked seat, the seats that it has no link to, whose messages we pass on to it."""
        self._me = me
        self._heard = [now] * len(charter.places)
        self._heard_directly = dict.fromkeys(range(len(charter.places)), now)

    def heard_directly(self, seat: int, now: float) -> None:
        self._heard[seat] = self._heard_directly[seat] = now

    def add_beat(self, beat: Beat, now: float) -> bool:
        """Whether it is new. An old one, sent again by someone else, is no sign of life."""
        earlier = self.beats.get(beat.seat)
        if earlier is not None and earlier.serial >= beat.serial:
            return False
        self.beats[beat.seat], self._heard[beat.seat] = beat, now
        return True

    def last_heard(self, seat: int, now: float) -> float:
        return now if seat == self._me else self._heard[seat]

    def unreachable(self, seats: Iterable[int], now: float) -> list[int]:
        return [seat for seat in seats if now - self.last_heard(seat, now) > self.silence]

    def unlinked(self, now: float) -> list[int]:
        return [
            seat
            for seat, heard in self._heard_directly.items()
            if seat != self._me and (seat not in self.lacks or now - heard > self.silence)
        ]
