"""One seat at a table, with no I/O of its own."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Literal, TypeAlias

from p2parena.dealer.dealer import Stage
from p2parena.engine import BotMaker, Eyes, Prompt
from p2parena.errors import AnswerError, ProtocolError
from p2parena.log.chain import Applied
from p2parena.peer import narrator
from p2parena.peer.ending import Ending
from p2parena.peer.envelopes import envelope
from p2parena.peer.epochs import Epochs
from p2parena.peer.events import End, Notice
from p2parena.peer.gossip import Gossip
from p2parena.peer.member import Member
from p2parena.peer.output import Output
from p2parena.peer.presence import Presence
from p2parena.peer.records import Ticket
from p2parena.peer.waiting import gist, waiting, waiting_of_a_seat

Audience: TypeAlias = Literal["seat", "public", "nobody"]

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
        audience: Audience = "seat",
    ) -> None:
        """`journal` holds the records after the ticket. `audience` is whose eyes the events are for."""
        self.charter = charter = ticket.charter
        self.seat = ticket.seat
        self._audience = audience
        self.orders = {name: order.on for name, order in charter.game.orders.items()}
        """Which of the game's standing orders are on. A change holds from the next question."""
        self._bot = None if bot is None else bot(charter.setup, Random(random(32)))
        self._output = Output(events=[narrator.start(charter, self.seat if audience == "seat" else None)])
        self._member = Member(ticket, random, self._output, self._broadcast, self._applied)
        self._chain = self._member.chain
        self._presence = Presence(charter, self.seat, now)
        self._gossip = Gossip(self._member, self._presence, self._output, now)
        self._prompt: Prompt | None = None
        self._prompt_id = 0
        self._waiting = waiting(charter, ())
        self._noticed: set[tuple[str, int]] = set()
        self._next_beat = self._next_tick = self._now = now
        self._resigning = False
        self._ending = Ending(self._member, self._presence)

        self._restoring = True
        self._applied(self._chain.opening)
        self._member.restore(journal)
        self._restoring = False
        self._show_view()
        self._epochs = Epochs(self.seat, self._member.signer, self._member.pool, self._presence, now)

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
        return self._ending.may_leave(self._now, spectators_served=self._gossip.gallery.caught_up)

    @property
    def end(self) -> End | None:
        return self._ending.end

    @property
    def eliminated(self) -> bool:
        return self._chain.match.is_eliminated(self.seat)

    @property
    def members(self) -> tuple[int, ...]:
        return self._chain.tip.members

    def transcript(self) -> bytes:
        return self._member.signer.finished or self._member.signer.history.transcript()

    def connect(self, link: int, now: float) -> None:
        self._gossip.connect(link, now)

    def disconnect(self, link: int) -> None:
        self._gossip.disconnect(link)

    def receive(self, link: int, message: bytes, now: float) -> None:
        """Raises `ProtocolError`, and changes nothing, for what no honest peer sends. Close that link."""
        if self._gossip.receive(link, message, now):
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
        prompt = self._prompt
        if prompt is None or type(question) is not int or question != self._prompt_id:
            now_open = "No question is open" if prompt is None else f"The open one is {self._prompt_id}"
            raise AnswerError(f"Question {_quoted(question)} is not open. {now_open}.", "stale-question")
        if type(option) is not int or not 0 <= option < len(prompt.options):
            last = len(prompt.options) - 1
            raise AnswerError(
                f"There is no option {_quoted(option)}. They run from 0 to {last}.", "bad-option"
            )
        try:
            self._member.choose(prompt.options[option])
        except ProtocolError as error:
            raise AnswerError(f"The game offered a move that it does not accept: {error}.") from error
        self._prompt = None

    def chat(self, text: str, now: float) -> None:
        self._check_playing()
        self._gossip.say(text, now)

    def set_order(self, name: str, on: bool) -> None:
        if name not in self.orders:
            known = ", ".join(self.orders) or "none"
            raise AnswerError(f"There is no standing order {name!r}. This game has: {known}.", "bad-order")
        self.orders[name] = bool(on)

    def resign(self) -> None:
        self._check_playing()
        self._resigning = True

    def advance(self, now: float) -> Output:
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
        self._gossip.relay_early(now)
        self._gossip.gallery.feed()
        self._report_waiting(now)
        if self._audience == "nobody":
            self._output.events.clear()
        return self._output.take()

    def _check_playing(self) -> None:
        if self._resigning or self._member.resigned or self.end is not None:
            raise AnswerError("This seat is no longer playing.", "not-playing")

    def _broadcast(self, message: bytes) -> None:
        self._gossip.broadcast(message)

    def _play(self) -> None:
        illegal = len(self._member.illegal)
        while self._member.advance() or self._ask():
            pass
        if len(self._member.illegal) > illegal:
            self._next_tick = self._now

    def _ask(self) -> bool:
        """Put the open question to the player. Returns whether it was answered for them."""
        dealer = self._chain.dealer
        if dealer.stage is not Stage.MOVE or not self._member.must_answer:
            self._prompt = None
            return False
        number = self._chain.numbers[dealer.asked] + 1
        if number == self._prompt_id:
            return False
        self._prompt_id, prompt = number, self._chain.match.prompt(self.seat, self._member.hand.eyes())
        if self._bot is not None or self.orders.get(prompt.order or ""):
            self._member.choose(prompt.options[0 if self._bot is None else self._bot(prompt)])
            return True
        self._prompt = prompt
        self._output.events.append(narrator.ask(number, prompt))
        return False

    def _tick(self, now: float) -> None:
        member, epochs = self._member, self._epochs
        if member.resigned or self._chain.is_closing(member.signer.base):
            return
        epochs.update(now, member.entries_owed(), member.illegal)
        if (call := epochs.call(now)) is not None:
            member.call(*call)
            self._next_tick = now
        elif (regroup := epochs.proposal(now)) is not None:
            member.propose(regroup)
            self._play()
        self._heed_beats()

    def _eyes(self) -> Eyes:
        return self._member.hand.eyes() if self._audience == "seat" else narrator.public_eyes(self._chain)

    def _applied(self, applied: Applied) -> None:
        if applied.drops:
            self._next_beat = self._next_tick = self._now
        if self._audience != "nobody" and self.end is None and (applied.events or applied.drops):
            self._output.events += narrator.story(self._chain, applied, self._eyes())
            self._show_view()

    def _show_view(self) -> None:
        if self._audience != "nobody" and not self._restoring:
            self._output.events.append(narrator.view(self._chain, self._eyes()))

    def _heed_beats(self) -> None:
        chain = self._chain
        for seat, beat in self._presence.beats.items():
            name = self.charter.names[seat]
            if beat.head == chain.tip.head and beat.events != chain.events_digest:
                text = f"The engines differ: after step {chain.tip.number}, {name} has another game than you."
                self._notice("engines-differ", seat, f"{text} Check that all run the same p2parena.")
            if self.seat not in beat.members and seat in chain.tip.members:
                self._notice("counted-out", seat, f"{name} says that the table has gone on without you.")

    def _notice(self, code: str, seat: int, text: str) -> None:
        if (code, seat) not in self._noticed and self.end is None:
            self._noticed.add((code, seat))
            self._output.events.append(Notice(code, text))

    def _look_for_the_end(self, now: float) -> None:
        end = self._ending.look(now, self._epochs.voters)
        if end is None:
            return
        if end.status == "finished":
            self._next_beat = now
            # Whoever missed an ack would otherwise be left with an unfinished transcript.
            self._broadcast(envelope("certificate", *self._member.signer.best))
        self._output.events.append(end)

    def _report_waiting(self, now: float) -> None:
        if self._audience == "nobody" or self.end is not None or self._member.resigned:
            return
        report = waiting_of_a_seat(self._member, self._epochs, self._presence, now)
        if gist(report) != gist(self._waiting):
            self._waiting = report
            self._output.events.append(report)


def _quoted(given: object) -> str:
    """Only the type of a larger thing: an `Ask` passed for its id would put a hand into a log."""
    return repr(given) if isinstance(given, int | float | str | None) else f"<{type(given).__name__}>"
