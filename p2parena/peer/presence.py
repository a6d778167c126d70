"""Who has been heard from lately, directly or through others, and what they last said of themselves."""

from collections.abc import Iterable

from p2parena.log.charter import Charter
from p2parena.log.messages import Beat, Word

BEAT_SECONDS = 2.0
# A big table beats more slowly, so that what a peer hears each second does not grow with the seats.
BEAT_SECONDS_PER_SEAT = 0.25
BEATS_PER_GRACE = 5
BEATS_UNTIL_UNREACHABLE = 3
BEATS_OF_SKEW = 2


def beat_seconds(charter: Charter) -> float:
    usual = max(BEAT_SECONDS, BEAT_SECONDS_PER_SEAT * len(charter.places))
    return min(usual, charter.grace_ms / 1000 / BEATS_PER_GRACE)


def silence_seconds(charter: Charter) -> float:
    return beat_seconds(charter) * BEATS_UNTIL_UNREACHABLE


class Presence:
    """Which seats this one has a link to, when each was last heard, and its latest beat and word.

    It also has the table's three times, in seconds: the `beat` between signs of life, the `silence` after
    which a seat counts as unreachable, and the `grace` after which one that holds up play can be dropped.
    """

    def __init__(self, charter: Charter, me: int, now: float) -> None:
        self.grace = charter.grace_ms / 1000
        self.beat = beat_seconds(charter)
        self.silence = silence_seconds(charter)
        self.skew = BEATS_OF_SKEW * self.beat
        """How much less of one wait another honest seat may see: it can learn of each end a beat apart."""
        self.notice = self.silence + self.skew
        """A wait that lasts this long here lasts a silence for every honest seat that is connected."""
        self.beats: dict[int, Beat] = {}
        self._words: dict[int, tuple[Word, float]] = {}
        self._me = me
        self._links: dict[int, tuple[int, ...]] = {}
        """For each linked seat, the seats that it has no link to."""
        self._lacked: set[int] = set()
        """The seats that some linked seat has said so of. On a whole network there are none."""
        self._heard = [now] * len(charter.places)
        self._heard_directly = [now] * len(charter.places)

    @property
    def linked(self) -> Iterable[int]:
        return self._links.keys()

    def connect(self, seat: int, now: float) -> None:
        self._links[seat] = ()
        self.heard_directly(seat, now)

    def disconnect(self, seat: int) -> None:
        self._links.pop(seat, None)

    def note_unlinked(self, seat: int, unlinked: tuple[int, ...]) -> None:
        """A linked seat has said which seats it has no link to."""
        self._links[seat] = unlinked
        self._lacked = set().union(*self._links.values())

    def cut_off_from(self, author: int) -> list[int]:
        """The linked seats that get this author's messages only if they are passed on."""
        if author not in self._lacked:
            return []
        return [seat for seat, unlinked in self._links.items() if author in unlinked]

    def heard_directly(self, seat: int, now: float) -> None:
        self._heard[seat] = self._heard_directly[seat] = now

    def add_beat(self, beat: Beat, now: float) -> bool:
        """Whether it is new. An old one, sent again by someone else, is no sign of life."""
        earlier = self.beats.get(beat.seat)
        if earlier is not None and earlier.serial >= beat.serial:
            return False
        self.beats[beat.seat], self._heard[beat.seat] = beat, now
        return True

    def add_word(self, word: Word, now: float) -> bool:
        """Whether it is new."""
        if word.seat in self._words and self._words[word.seat][0].serial >= word.serial:
            return False
        self._words[word.seat] = word, now
        return True

    def words(self, now: float) -> list[Word]:
        """Those that have not lapsed, this seat's own included."""
        return [word for word, heard in self._words.values() if now - heard <= self.silence]

    def wake(self, now: float) -> None:
        """This seat was not listening, so it cannot say that anyone was silent."""
        self._heard = [now for _ in self._heard]

    def has_finished(self, seat: int) -> bool:
        """Whether its latest beat says that it has the finished transcript."""
        return seat in self.beats and self.beats[seat].closed

    def last_heard(self, seat: int, now: float) -> float:
        return now if seat == self._me else self._heard[seat]

    def is_unreachable(self, seat: int, now: float) -> bool:
        return now - self.last_heard(seat, now) > self.silence

    def unreachable(self, seats: Iterable[int], now: float) -> list[int]:
        return [seat for seat in seats if self.is_unreachable(seat, now)]

    def is_linked(self, seat: int, now: float) -> bool:
        """Whether there is a link to it that works."""
        return seat in self._links and now - self._heard_directly[seat] <= self.silence

    def unlinked(self, now: float) -> tuple[int, ...]:
        """The seats that this one has no working link to."""
        seats = range(len(self._heard))
        return tuple(seat for seat in seats if seat != self._me and not self.is_linked(seat, now))
