"""One seat at a table, with no I/O of its own.

Everything flows one way. `Peer` takes the input and calls its parts. Each part calls only those below it,
and all output ends in the `Outbox`:

    Peer
    Vantage, with its Onlooker                          the game after this seat has left it
    Gossip, Talk, Words    Questions    Epochs, Ending  messages, answers and time
    Member, with its Pool and Progress                  what is signed, and what is final
    Narrator, Notices                                   events for the front end
    Outbox                                              records, messages and events
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random

from p2parena.dealer.hand import Hand
from p2parena.engine import BotMaker
from p2parena.errors import AnswerError
from p2parena.log.verdict import Removal
from p2parena.peer.envelopes import CertificateEnvelope, ChainRecords, Follow, Report, Rewind, open_envelope
from p2parena.peer.events import Absent, End
from p2parena.peer.gossip.gossip import Gossip
from p2parena.peer.gossip.spectators import SpectatorFeed
from p2parena.peer.gossip.talk import Talk
from p2parena.peer.gossip.words import Company, Words
from p2parena.peer.narration.narrator import Audience, Narrator
from p2parena.peer.narration.notices import Notices
from p2parena.peer.onlooker import Vantage
from p2parena.peer.outbox import Outbox, Output
from p2parena.peer.presence import Presence
from p2parena.peer.questions import Questions
from p2parena.peer.records import Ticket, read_journal_record
from p2parena.peer.timing.consent import Answers, Consent
from p2parena.peer.timing.departure import Departure
from p2parena.peer.timing.ending import Ending
from p2parena.peer.timing.epochs import Epochs
from p2parena.peer.timing.waiting import waiting_report
from p2parena.peer.voting.member import Member
from p2parena.peer.voting.progress import Progress
from p2parena.wire.checks import ALONE, Checks

# A tick is one look at the deadlines and the epochs.
_TICKS_PER_BEAT = 2


class Peer:
    """Feed it links, messages and answers. After each batch, and at `deadline`, call `advance`.

    A link to a seat has that seat's number, and a link to a spectator any higher one. The driver must
    have authenticated them. `now` is in seconds on any clock that does not run backwards.
    """

    def __init__(
        self,
        ticket: Ticket,
        random: Callable[[int], bytes],
        now: float,
        *,
        journal: Sequence[bytes] = (),
        bot: BotMaker | None = None,
        outside_bot: bool = False,
        orders: Mapping[str, bool] | None = None,
        audience: Audience = "seat",
        answers: Answers | None = None,
        checks: Checks = ALONE,
    ) -> None:
        """`journal` holds the records after the ticket. Raises `ProtocolError` if it does not hold.

        A seat whose person is in the room has their `answers` about absent seats. After changing them, call
        `hurry`. The person's own seat then also stays after its `End`, and one that resigned or was dropped
        shows a second `End` when it learns the result.
        """
        self.charter = charter = ticket.charter
        self.seat = seat = ticket.seat
        self.in_room = answers is not None and audience == "seat" and charter.has_room
        player = None if bot is None else bot(charter.setup, Random(random(32)))
        progress = Progress(charter, ticket.certificate, checks)
        self._checks = checks
        self._open_envelope = partial(open_envelope, protocol=charter.protocol)
        self._chain = chain = progress.chain
        hand = Hand(chain.dealer, seat, ticket.seed, ticket.deck)
        self._presence = presence = Presence(charter, seat, now)
        self._outbox = outbox = Outbox(presence)
        records = list(map(read_journal_record, journal))

        # The story so far is told while the member goes through its journal, and then one view.
        self._narrator = narrator = Narrator(chain, hand, outbox, audience)
        narrator.show_start(seat)
        narrator.show_step(chain.opening, with_view=False)
        self._member = member = Member(ticket, random, progress, hand, outbox, narrator, records)
        narrator.show_view()

        self._feed = SpectatorFeed(charter, outbox)
        self._talk = Talk(member, self._feed, outbox, narrator, now)
        self._talk.restore(records, now)
        self.words = Words(member, presence, outbox, in_room=self.in_room)
        self._gossip = Gossip(member, presence, self._talk, outbox, now)
        self._questions = Questions(member, narrator, player, orders or {}, outside_bot)
        self._consent = Consent(charter, seat, presence, answers)
        self._epochs = Epochs(seat, progress, member.pool, presence, self._consent, now)
        self._departure = Departure(member, presence.beat)
        self._ending = Ending(member, self._epochs, presence)
        self._notices = Notices(chain, seat, presence, narrator)
        self._vantage = Vantage(member, presence, outbox)
        self._now = self._next_beat = self._next_tick = now
        self._drops_seen = len(chain.drops)
        self._resigning = False
        self._has_been_away = bool(records)
        self._result_shown = False

    @property
    def deadline(self) -> float:
        return min(self._next_beat, self._next_tick)

    @property
    def busy(self) -> bool:
        """Whether a proof is waiting for `work`."""
        return self._member.has_proof_work

    @property
    def done(self) -> bool:
        """Whether the game has ended here, and nobody needs this seat to stay any longer."""
        return self._ending.may_leave(
            self._now, spectators_served=self._feed.caught_up(self._vantage.seen[0])
        )

    @property
    def end(self) -> End | None:
        return self._ending.end

    @property
    def eliminated(self) -> bool:
        return self._chain.match.is_eliminated(self.seat)

    @property
    def has_left(self) -> bool:
        """Whether this seat has resigned, or knows that it was dropped."""
        return self._member.has_left

    @property
    def is_abandoned(self) -> bool:
        """Whether this seat has left the game, and nobody who can be reached still plays it."""
        return self.has_left and self._ending.have_resigned(
            filter(self.can_reach, set(self.members) - {self.seat})
        )

    @property
    def members(self) -> tuple[int, ...]:
        return self._vantage.seen[0].tip.members

    @property
    def absences(self) -> dict[int, Absent]:
        """The open questions about absent seats.

        A seat that has left has none. If its person still runs other seats, theirs are the ones to show.
        """
        return self._consent.shown

    @property
    def orders(self) -> dict[str, bool]:
        return dict(self._questions.orders)

    @property
    def questions(self) -> Questions:
        """For whoever runs a bot outside this peer."""
        return self._questions

    def transcript(self) -> bytes:
        return self._vantage.transcript()

    def can_reach(self, seat: int) -> bool:
        return not self._presence.is_unreachable(seat, self._now)

    def can_answer_about(self, seat: int) -> bool:
        return self._consent.can_answer(seat)

    def company(self) -> Company:
        cheats = {drop.seat for drop in self._vantage.seen[0].drops if drop.why == "cheated"}
        return self.words.company(self._now, cheats)

    def connect(self, link: int, now: float) -> None:
        if self._is_spectator(link):
            self._feed.spectators.add(link)
        else:
            self._gossip.connect(link, now)

    def disconnect(self, link: int) -> None:
        self._feed.disconnect(link)
        self._presence.disconnect(link)

    def receive(self, link: int, message: bytes, now: float) -> None:
        """Raises `ProtocolError` for what no honest peer sends. Close that link."""
        envelope = self._checks.read(self._open_envelope, message, "envelope")
        if self._is_spectator(link):
            self._feed.receive(link, envelope)
            return
        self._presence.heard_directly(link, now)
        if isinstance(envelope, Follow) and self.charter.has_room:
            self._feed.receive(link, envelope)
        elif isinstance(envelope, ChainRecords | Rewind | Report):
            self._vantage.receive(link, envelope)
        elif self._gossip.receive(link, envelope, now):
            self._next_tick = now

    def work(self) -> None:
        """Make or check one proof, which takes tens of milliseconds and releases the GIL.

        While it runs in another thread, only `choose`, `chat` and `resign` may be called.
        """
        self._member.do_proof_work()
        if self._member.illegal:
            self.hurry()

    def choose(self, question: int, option: int) -> None:
        """Raises `AnswerError`, and leaves the question open, if the answer is not one."""
        self._check_playing()
        self._questions.choose(question, option)

    def chat(self, text: str, now: float) -> None:
        if not self.in_room:
            self._check_playing()
        self._talk.say(text, now)
        self._notices.after_chat(now)

    def set_order(self, name: str, on: bool) -> None:
        self._questions.set_order(name, on)

    def resign(self) -> None:
        self._check_playing()
        self._resigning = True

    def hurry(self) -> None:
        """Look at the deadlines in the next `advance`."""
        self._next_tick = self._now

    def wake(self, now: float) -> None:
        """This seat has not been running for a while, which is nobody else's fault."""
        self._has_been_away = True
        self._presence.wake(now)
        self._epochs.restart(now)

    def advance(self, now: float) -> Output:
        """Do all that can be done by now, and hand over what has come of it."""
        self._now = now
        member = self._member
        if self._resigning and not member.has_left and self.end is None:
            member.resign()
        self._play()
        if self._departure.is_due(now):
            member.resign()
        if now >= self._next_tick or self._consent.is_out_of_date(self._chain.tip.number):
            self._next_tick = now + self._presence.beat / _TICKS_PER_BEAT
            self._tick(now)
        self._look_for_the_end(now)
        is_beat = now >= self._next_beat
        self._look_on(now, is_beat)
        if is_beat:
            self._next_beat = now + self._presence.beat
            self._beat(now)
        self._gossip.relay_held_back(now)
        self._exchange_words(now, is_beat)
        self._feed.feed(*self._vantage.seen)
        self._report(now)
        return self._outbox.take(keep_events=self._departure.is_close(now))

    @property
    def _is_watching(self) -> bool:
        """Whether this seat has resigned only because it was eliminated, and waits for the result."""
        gave_up = self._resigning or not self._narrator.has_audience
        if not self._member.resigned or not self._departure.applies or gave_up:
            return False
        return not self._ending.have_resigned(self.members)

    def _is_spectator(self, link: int) -> bool:
        return link >= len(self.charter.places)

    def _check_playing(self) -> None:
        has_left = self._member.has_left and not self._is_watching
        if self._resigning or has_left or self.end is not None:
            raise AnswerError("This seat is no longer playing.", "not-playing")

    def _play(self) -> None:
        """Go on until the table needs a person, a proof or another seat."""
        illegal = len(self._member.illegal)
        while self._member.advance() or self._questions.ask():
            pass
        if len(self._member.illegal) > illegal:
            self.hurry()
        if len(self._chain.drops) > self._drops_seen:
            # Those who have left learn of it from a beat.
            self._drops_seen = len(self._chain.drops)
            self._next_beat = self._next_tick = self._now

    def _tick(self, now: float) -> None:
        member, epochs = self._member, self._epochs
        if (self._has_been_away or member.has_left) and not self._result_shown:
            self._notices.look_for_company(now)
        if member.has_left or self._chain.is_closing(member.progress.base):
            self._consent.close_questions()
            return
        if self.charter.has_room:
            member.remember_who_has_left()
        epochs.update(now, member.entries_owed(), member.illegal)
        if (call := epochs.wanted_call(now)) is not None:
            member.call(call.epoch, call.named)
            self._next_tick = now
        elif (grounds := epochs.wanted_offer(now)) is not None:
            member.propose(grounds)
            self._play()
        self._notices.compare_beats()

    def _beat(self, now: float) -> None:
        member, watcher = self._member, self._vantage.watcher
        if watcher is not None:
            self._gossip.serves_the_game = self.seat in watcher.chain.tip.voters
            self._gossip.beat(watcher.chain, closed=watcher.end is not None)
        elif not member.resigned:
            self._gossip.beat(self._chain, closed=member.progress.finished is not None)
        self._gossip.ask_for_what_is_missing(now)
        self._feed.repeat_report()

    def _exchange_words(self, now: float, is_beat: bool) -> None:
        spectators = len(self._feed.spectators)
        if self.charter.has_room:
            said = self._consent.said
            self.words.send(now, said(play_on=True), said(play_on=False), spectators, beat=is_beat)
            spectators = self.words.spectators(now)
        if self.end is None:
            self._notices.count_spectators(spectators, now)

    def _report(self, now: float) -> None:
        if self._vantage.watcher is not None:
            report = self._vantage.watcher.report
        elif not self._member.has_left and (self._narrator.is_heard or self._feed.wants_report):
            report = waiting_report(self._member, self._epochs, self._presence, now)
            self._narrator.show_waiting(report)
        else:
            return
        if report is not None and self._feed.wants_report:
            self._feed.report(report)

    def _look_on(self, now: float, is_beat: bool) -> None:
        """Follow the game from outside: to watch it, or to learn a result that this seat has missed."""
        if self.charter.has_room and not self._result_shown:
            stays = self._is_watching or (self.in_room and self._member.has_left)
            if stays or (self.end is None and self._ending.is_said_to_be_over(now)):
                self._vantage.look_on(now)
        self._vantage.advance(now, beat=is_beat)

    def _show_what_was_watched(self) -> End | None:
        """Returns the result, if the onlooker has it."""
        for event in self._vantage.take_events():
            # Outside a room, an eliminated player's front end is not told that it has left.
            is_own_departure = isinstance(event, Removal) and event.seat == self.seat and self._is_watching
            is_wanted = self.in_room or (self.end is None and not is_own_departure)
            if is_wanted and not self._result_shown and not isinstance(event, End):
                self._narrator.show(event)
        watcher = self._vantage.watcher
        return None if watcher is None else watcher.end

    def _look_for_the_end(self, now: float) -> None:
        watched = self._show_what_was_watched()
        end = self._ending.look(now, watched, watching=self._is_watching)
        if end is None and self.in_room and not self._result_shown:
            end = watched
        if end is None:
            return
        if end.status == "finished":
            self._result_shown = True
            self._next_beat = now
        closing = self._member.progress.closing
        if closing is not None:
            # Whoever missed an ack would otherwise be left with an unfinished transcript.
            self._outbox.broadcast(CertificateEnvelope(*closing))
        self._narrator.show_end(end)
