"""A seat that has left the game, and follows the rest of it over the links that it has."""

from p2parena.engine import Eyes
from p2parena.log.chain import Chain
from p2parena.log.history import History
from p2parena.peer.envelopes import ChainRecord, ChainRecords, Report, Rewind
from p2parena.peer.events import Event
from p2parena.peer.narration import story
from p2parena.peer.outbox import Outbox
from p2parena.peer.presence import Presence
from p2parena.peer.voting.member import Member
from p2parena.peer.watcher import Watcher


class Onlooker:
    """Runs a `Watcher` from this seat's last final step on, and picks the seat that it follows.

    Links between seats may lose, repeat and reorder messages, so it asks again at each beat.
    """

    def __init__(self, member: Member, presence: Presence, outbox: Outbox, now: float) -> None:
        self.watcher = Watcher.after(member.progress.history, self._eyes, now)
        self.longest = self.watcher.history
        """The longest history that it has had. A rewind is only one seat's word, and must not lose that."""
        self._member = member
        self._presence = presence
        self._outbox = outbox
        self._source: int | None = None
        self._furthest_at_last_beat = -1
        self._may_rewind = True

    def receive(self, link: int, envelope: ChainRecords | Rewind | Report) -> None:
        """Raises `ProtocolError` if the seat lies."""
        watcher = self.watcher
        if link != self._source or watcher.end is not None:
            return
        if isinstance(envelope, Rewind) and self._may_rewind:
            # An honest seat needs one, and keeps its turn while it sends the steps again.
            self._may_rewind, self._furthest_at_last_beat = False, -1
        if not isinstance(envelope, ChainRecords):
            watcher.take(envelope)
        elif envelope.after == watcher.chain.tip.head:
            for record in envelope.records:
                watcher.take(ChainRecord(record))
            if watcher.end is not None or watcher.history.last.number >= self.longest.last.number:
                self.longest = watcher.history
            self._ask(link)

    def advance(self, now: float, *, beat: bool) -> None:
        if self.watcher.end is not None:
            return
        source = self._source
        is_lost = source is None or not self._presence.is_linked(source, now)
        if is_lost or (beat and self._is_left_behind(now)):
            self._turn_to_the_next(now)
        elif beat and source is not None:
            self._ask(source)
        if beat:
            self._furthest_at_last_beat = max(self._furthest_at_last_beat, self.watcher.history.last.number)

    def _eyes(self, chain: Chain) -> Eyes:
        """The seat's own, until the rules shuffle its cards without it. Then nobody can see behind those."""
        dealer, seat = chain.dealer, self._member.seat
        mine = [handle for handle, owner in chain.match.ledger.owners.items() if owner == seat]
        if all(handle in dealer.cards or handle in dealer.choices for handle in mine):
            return self._member.hand.beside(dealer).eyes()
        return story.public_eyes(chain)

    def _is_left_behind(self, now: float) -> bool:
        """Whether no new step has come for a beat, though some seat is further on."""
        presence, watcher = self._presence, self.watcher
        heads = [beat.head for seat, beat in presence.beats.items() if presence.is_linked(seat, now)]
        further = any(head not in watcher.chain.numbers for head in heads)
        return further and watcher.history.last.number <= self._furthest_at_last_beat

    def _turn_to_the_next(self, now: float) -> None:
        presence = self._presence
        linked = sorted(seat for seat in presence.linked if presence.is_linked(seat, now))
        best = [
            seat for seat in linked if seat in self.watcher.chain.tip.members or presence.has_finished(seat)
        ]
        choices = best or linked
        later = [seat for seat in choices if self._source is not None and seat > self._source]
        self._may_rewind, self._furthest_at_last_beat = True, -1
        had_one = self._source is not None
        self._source = next(iter(later or choices), None)
        if self._source is not None:
            self.watcher.forget_uncertified()
            self._ask(self._source)
        elif had_one:
            self.watcher.lose_sight()

    def _ask(self, seat: int) -> None:
        self._outbox.send([seat], self.watcher.request())


class Vantage:
    """Where a seat sees the game from: its own chain while it plays, and an `Onlooker`'s once it is out.

    A seat also looks on, without showing what it sees, to find out whether it has missed the end.
    """

    def __init__(self, member: Member, presence: Presence, outbox: Outbox) -> None:
        self._member = member
        self._presence = presence
        self._outbox = outbox
        self._onlooker: Onlooker | None = None
        self._finished_chain: Chain | None = None

    @property
    def watcher(self) -> Watcher | None:
        """The onlooker's, once it is sure that this seat is out of the game."""
        return self._onlooker.watcher if self._onlooker is not None and self._member.has_left else None

    @property
    def seen(self) -> tuple[Chain, History]:
        """The game as far as this seat knows it."""
        progress, watcher = self._member.progress, self.watcher
        if progress.finished is not None and not progress.chain.closed:
            # The closing certificate came after this seat had gone on to a regroup, or had left.
            self._finished_chain = self._finished_chain or progress.finished.replay()
            return self._finished_chain, progress.finished
        return (progress.chain, progress.history) if watcher is None else (watcher.chain, watcher.history)

    def transcript(self) -> bytes:
        progress = self._member.progress
        history = self._onlooker.longest if self._onlooker and self._member.has_left else progress.history
        return (progress.finished or history).transcript()

    def look_on(self, now: float) -> None:
        if self._onlooker is None:
            self._onlooker = Onlooker(self._member, self._presence, self._outbox, now)

    def receive(self, link: int, envelope: ChainRecords | Rewind | Report) -> None:
        """Raises `ProtocolError` if the seat lies."""
        # While this seat plays, nothing takes the watcher's events, and reports would pile up there.
        if self._onlooker is None or (isinstance(envelope, Report) and not self._member.has_left):
            return
        self._onlooker.receive(link, envelope)
        member, watcher = self._member, self._onlooker.watcher
        if watcher.end is None or member.has_left:
            return
        if member.seat in watcher.chain.tip.members:
            member.progress.learn(watcher.history.last)
        else:
            member.dropped = True

    def advance(self, now: float, *, beat: bool) -> None:
        member = self._member
        if self._onlooker is not None and (member.has_left or member.progress.finished is None):
            self._onlooker.advance(now, beat=beat)

    def take_events(self) -> list[Event]:
        return [] if self.watcher is None else self.watcher.take_events()
