"""One seat at a table, with no I/O of its own.

Everything flows one way. `Peer` takes the input and calls its parts. Each part calls only those below it,
and all output ends in the `Outbox`:

    Peer
    Gossip    Questions    Epochs, Ending      messages, answers and time
    Member, with its Pool and Progress         what is signed, and what is final
    Narrator                                   events for the front end
    Outbox                                     records, messages and events
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from p2parena.dealer.hand import Hand
from p2parena.engine import BotMaker
from p2parena.errors import AnswerError
from p2parena.peer.envelopes import CertificateEnvelope, open_envelope
from p2parena.peer.events import End, Notice
from p2parena.peer.gossip.gossip import Gossip
from p2parena.peer.gossip.spectators import SpectatorFeed
from p2parena.peer.narration.narrator import Audience, Narrator
from p2parena.peer.outbox import Outbox, Output
from p2parena.peer.presence import Presence
from p2parena.peer.questions import Questions
from p2parena.peer.records import Ticket
from p2parena.peer.timing.ending import Ending
from p2parena.peer.timing.epochs import Epochs
from p2parena.peer.timing.waiting import waiting_report
from p2parena.peer.voting.member import Member
from p2parena.peer.voting.progress import Progress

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
    ) -> None:
        """`journal` holds the records after the ticket. Raises `ProtocolError` if it does not hold."""
        self.charter = charter = ticket.charter
        self.seat = seat = ticket.seat
        player = None if bot is None else bot(charter.setup, Random(random(32)))
        progress = Progress(charter, ticket.certificate)
        self._chain = chain = progress.chain
        hand = Hand(chain.dealer, seat, ticket.seed, ticket.deck)
        self._presence = presence = Presence(charter, seat, now)
        self._outbox = outbox = Outbox(presence)

        # The story so far is told while the member goes through its journal, and then one view.
        self._narrator = narrator = Narrator(chain, hand, outbox, audience)
        narrator.show_start(seat)
        narrator.show_step(chain.opening, with_view=False)
        self._member = member = Member(ticket, random, progress, hand, outbox, narrator, journal)
        narrator.show_view()

        self._spectators = SpectatorFeed(progress, outbox)
        self._gossip = Gossip(member, presence, self._spectators, outbox, narrator, now)
        self._questions = Questions(member, narrator, player, orders or {}, outside_bot)
        self._epochs = Epochs(seat, progress, member.pool, presence, now)
        self._ending = Ending(member, self._epochs, presence)
        self._now = self._next_beat = self._next_tick = now
        self._drops_seen = len(chain.drops)
        self._resigning = False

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
        return self._ending.may_leave(self._now, spectators_served=self._spectators.caught_up)

    @property
    def end(self) -> End | None:
        return self._ending.end

    @property
    def eliminated(self) -> bool:
        return self._chain.match.is_eliminated(self.seat)

    @property
    def members(self) -> tuple[int, ...]:
        return self._chain.tip.members

    @property
    def orders(self) -> dict[str, bool]:
        return dict(self._questions.orders)

    @property
    def questions(self) -> Questions:
        """For the driver of an `outside_bot`."""
        return self._questions

    def transcript(self) -> bytes:
        progress = self._member.progress
        return progress.finished or progress.history.transcript()

    def connect(self, link: int, now: float) -> None:
        if self._is_spectator(link):
            self._spectators.connect(link)
        else:
            self._gossip.connect(link, now)

    def disconnect(self, link: int) -> None:
        if self._is_spectator(link):
            self._spectators.disconnect(link)
        else:
            self._presence.disconnect(link)

    def receive(self, link: int, message: bytes, now: float) -> None:
        """Raises `ProtocolError` for what no honest peer sends. Close that link."""
        envelope = open_envelope(message)
        if self._is_spectator(link):
            self._spectators.receive(link, envelope)
        elif self._gossip.receive(link, envelope, now):
            self._next_tick = now

    def work(self) -> None:
        """Make or check one proof, which takes tens of milliseconds and releases the GIL.

        While it runs in another thread, only `choose`, `chat` and `resign` may be called.
        """
        self._member.do_proof_work()
        if self._member.illegal:
            self._next_tick = self._now

    def choose(self, question: int, option: int) -> None:
        """Raises `AnswerError`, and leaves the question open, if the answer is not one."""
        self._check_playing()
        self._questions.choose(question, option)

    def chat(self, text: str, now: float) -> None:
        self._check_playing()
        self._gossip.say(text, now)

    def set_order(self, name: str, on: bool) -> None:
        self._questions.set_order(name, on)

    def resign(self) -> None:
        self._check_playing()
        self._resigning = True

    def advance(self, now: float) -> Output:
        """Do all that can be done by now, and hand over what has come of it."""
        self._now = now
        member = self._member
        if self._resigning and not member.resigned and self.end is None:
            member.resign()
        self._play()
        if now >= self._next_tick:
            self._next_tick = now + self._presence.beat / _TICKS_PER_BEAT
            self._tick(now)
        self._look_for_the_end(now)
        if now >= self._next_beat:
            self._next_beat = now + self._presence.beat
            self._gossip.beat(now)
        self._gossip.relay_held_back(now)
        self._spectators.feed()
        if self._narrator.is_heard and not member.resigned:
            self._narrator.show_waiting(waiting_report(member, self._epochs, self._presence, now))
        return self._outbox.take()

    def _is_spectator(self, link: int) -> bool:
        return link >= len(self.charter.places)

    def _check_playing(self) -> None:
        if self._resigning or self._member.resigned or self.end is not None:
            raise AnswerError("This seat is no longer playing.", "not-playing")

    def _play(self) -> None:
        """Go on until the table needs a person, a proof or another seat."""
        illegal = len(self._member.illegal)
        while self._member.advance() or self._questions.ask():
            pass
        if len(self._member.illegal) > illegal:
            self._next_tick = self._now
        if len(self._chain.drops) > self._drops_seen:
            # Those who have left learn of it from a beat.
            self._drops_seen = len(self._chain.drops)
            self._next_beat = self._next_tick = self._now

    def _tick(self, now: float) -> None:
        member, epochs = self._member, self._epochs
        if member.resigned or self._chain.is_closing(member.progress.base):
            return
        epochs.update(now, member.entries_owed(), member.illegal)
        if (call := epochs.wanted_call(now)) is not None:
            member.call(call.epoch, call.named)
            self._next_tick = now
        elif (grounds := epochs.wanted_offer(now)) is not None:
            member.propose(grounds)
            self._play()
        self._compare_beats()

    def _compare_beats(self) -> None:
        """Tell the player if another seat's beat says something that this seat's chain does not."""
        chain = self._chain
        for seat, beat in self._presence.beats.items():
            name = self.charter.names[seat]
            if beat.head == chain.tip.head and beat.events != chain.events_digest:
                text = f"The engines differ: after step {chain.tip.number}, {name} has another game than you."
                advice = "Check that all run the same p2parena."
                self._narrator.show_notice(Notice("engines-differ", f"{text} {advice}"), about=seat)
            if self.seat not in beat.members and seat in chain.tip.members:
                text = f"{name} says that the table has gone on without you."
                self._narrator.show_notice(Notice("counted-out", text), about=seat)

    def _look_for_the_end(self, now: float) -> None:
        end = self._ending.look(now)
        if end is None:
            return
        closing = self._member.progress.closing
        if closing is not None:
            self._next_beat = now
            # Whoever missed an ack would otherwise be left with an unfinished transcript.
            self._outbox.broadcast(CertificateEnvelope(*closing))
        self._narrator.show_end(end)
