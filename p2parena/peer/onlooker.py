"""A seat that has left the game, and follows the rest of it over the links that it has."""

from p2parena.dealer.hand import Hand
from p2parena.log.history import History
from p2parena.peer.envelopes import ChainRecord, ChainRecords, Report, Rewind
from p2parena.peer.outbox import Outbox
from p2parena.peer.presence import Presence
from p2parena.peer.watcher import Watcher


class Onlooker:
    """Runs a `Watcher` from this seat's last final step on, and picks the seat that it follows.

    Links between seats may lose, repeat and reorder messages, so it asks again at each beat.
    """

    def __init__(self, history: History, hand: Hand, presence: Presence, outbox: Outbox, now: float) -> None:
        self.watcher = Watcher.after(history, lambda chain: hand.beside(chain.dealer).eyes(), now)
        self._presence = presence
        self._outbox = outbox
        self._source: int | None = None
        self._head_at_last_beat = b""

    def receive(self, link: int, envelope: ChainRecords | Rewind | Report) -> None:
        """Raises `ProtocolError` if the seat lies."""
        watcher = self.watcher
        if link != self._source or watcher.end is not None:
            return
        if not isinstance(envelope, ChainRecords):
            watcher.take(envelope)
        elif envelope.after == watcher.chain.tip.head:
            for record in envelope.records:
                watcher.take(ChainRecord(record))
            self._ask(link)

    def advance(self, now: float, *, beat: bool) -> None:
        if self.watcher.end is not None:
            return
        source = self._source
        if source is None or not self._presence.is_linked(source, now) or (beat and self._is_left_behind()):
            self._turn_to_the_next(now)
        elif beat:
            self._ask(source)
        if beat:
            self._head_at_last_beat = self.watcher.chain.tip.head

    def _is_left_behind(self) -> bool:
        """Whether nothing has come for a beat, though some seat is further on."""
        chain = self.watcher.chain
        further = any(beat.head not in chain.numbers for beat in self._presence.beats.values())
        return further and chain.tip.head == self._head_at_last_beat

    def _turn_to_the_next(self, now: float) -> None:
        presence = self._presence
        linked = sorted(seat for seat in presence.linked if presence.is_linked(seat, now))
        best = [
            seat for seat in linked if seat in self.watcher.chain.tip.members or presence.has_finished(seat)
        ]
        choices = best or linked
        later = [seat for seat in choices if self._source is not None and seat > self._source]
        self._source = next(iter(later or choices), None)
        if self._source is not None:
            self.watcher.forget_uncertified()
            self._ask(self._source)

    def _ask(self, seat: int) -> None:
        self._outbox.send([seat], self.watcher.request())
