"""Adds people to a simulated table: they answer questions, sleep, host bots, and go home."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from p2parena.log.charter import Charter
from p2parena.log.messages import Word
from p2parena.peer.envelopes import SignedEnvelope, open_envelope
from p2parena.peer.events import Happening
from p2parena.peer.founding import Founder
from p2parena.peer.outbox import Output
from p2parena.peer.peer import Peer
from p2parena.peer.records import Ticket
from p2parena.peer.timing.consent import Answers
from p2parena.testing.friendly.guarantees import FriendlyGuarantees
from p2parena.testing.friendly.schedule import Absence, FriendlySchedule
from p2parena.testing.world import GRACES_UNTIL_HOPELESS, World

# What a sleeper's sockets hold for it. The rest is lost.
_MAX_MESSAGES_KEPT = 20


class FriendlyWorld(World):
    """One simulated friendly table. It drives each peer as a front end in the room does, or one outside."""

    def __init__(self, schedule: FriendlySchedule, rng: Random, guarantees: FriendlyGuarantees) -> None:
        self._friendly = schedule
        self._promises = guarantees
        self._answers: dict[int, Answers] = {}
        self._looking: set[int] = set()
        """The people who are about to look at their screen."""
        self._have_said_enough: set[int] = set()
        self._on_waking: dict[int, list[Callable[[], None]]] = {}
        """By sleeping seat."""
        self._last_hope = 0.0
        self._had_the_result: set[int] = set()
        super().__init__(schedule, rng, guarantees)

    def run(self) -> None:
        for absence in self._friendly.absences:
            self._at(absence.start, partial(self._stop, absence))
        super().run()
        self._promises.check_results([peer for seat, peer in self.honest.items() if seat in self.running])

    def _found(self, terms: Charter, founders: list[Founder]) -> list[Ticket]:
        for seat, host in self._friendly.run_by.items():
            founders[seat].place = founders[seat].place._replace(bot=True, run_by=host)
        return super()._found(replace(terms, mode="friendly"), founders)

    def _honest_peer(self, seat: int, random: Callable[[int], bytes]) -> Peer:
        schedule, person = self._friendly, self._friendly.person_at(seat)
        if schedule.tempers[person] != "no-room" and self.running.isdisjoint(schedule.seats_of(person)):
            self._answers[person] = {}
        self._promises.started(seat)
        return Peer(
            self._tickets[seat],
            random,
            self._now,
            journal=self._disks[seat],
            bot=None if seat == person else schedule.game.bot("random"),
            audience="seat" if seat == person else "nobody",
            answers=self._answers.get(person),
        )

    def _nothing_can_change(self, quiet_from: float) -> bool:
        there = self.running - self._cheats.keys()
        is_over = there <= self._promises.with_result and not self._dying
        if is_over and not any(each.start <= self._now <= each.end for each in self._friendly.absences):
            return True
        # A result that has only just reached someone needs its time to reach the rest.
        has_spread = not self._promises.with_result <= self._had_the_result
        self._had_the_result |= self._promises.with_result
        if self._promises.expects_progress or has_spread:
            self._last_hope = self._now
        if self._now <= max(self._last_hope, quiet_from) + GRACES_UNTIL_HOPELESS * self._friendly.grace:
            return False
        return not self._promises.can_go_on([self.peers[seat] for seat in self._playing()])

    def _stop(self, absence: Absence) -> None:
        for seat in self._friendly.seats_of(absence.person):
            if seat not in self.running:
                continue
            self.running.remove(seat)
            if absence.sleeps:
                self._on_waking[seat] = []
            self._at(absence.end, partial(self._wake if absence.sleeps else self._boot, seat))

    def _wake(self, seat: int) -> None:
        self.running.add(seat)
        self._alarms.pop(seat, None)
        self.peers[seat].wake(self._now)
        for happen in self._on_waking.pop(seat):
            happen()
        self._set_alarm(seat, self._now)

    def _act(self, seat: int, peer: Peer, action: Callable[[Peer], None]) -> None:
        if seat in self._on_waking:
            self._on_waking[seat].append(partial(self._act, seat, peer, action))
        else:
            super()._act(seat, peer, action)

    def _deliver(self, source: int, target: int, message: bytes) -> None:
        if target in self.running:
            self._promises.heard(source, target, self._now)
            super()._deliver(source, target, message)
        elif target in self._on_waking and len(self._on_waking[target]) < _MAX_MESSAGES_KEPT:
            self._on_waking[target].append(partial(self._deliver, source, target, message))

    def _carry_out(self, seat: int, output: Output, reach: float) -> None:
        peer, person = self.peers[seat], self._friendly.person_at(seat)
        if seat not in self._cheats:
            for _, message in output.messages if person not in self._answers else ():
                self._overhear(seat, message)
            self._promises.shown(peer, output.events, self._now)
        super()._carry_out(seat, output, reach)
        if peer.absences and person in self._answers and person not in self._looking:
            self._looking.add(person)
            reaction = self._rng.uniform(0.02, 0.95) * self._friendly.grace
            self._at(self._now + reaction, partial(self._look, person))
        shown = (each.event["kind"] for each in output.events if isinstance(each, Happening))
        if "played" in shown and peer.eliminated and seat in self._friendly.quitters:
            self._at(self._now, partial(self._quit, seat))

    def _transmit(self, source: int, target: int, message: bytes, delay: float) -> None:
        if source in self._cheats:
            self._overhear(source, message)
        super()._transmit(source, target, message, delay)

    def _overhear(self, seat: int, message: bytes) -> None:
        """Where no person answers, a seat's word is what it signs."""
        if b"p2parena/word" in message and isinstance(envelope := open_envelope(message), SignedEnvelope):
            word = self.peers[seat]._chain.messages.read_as(Word, envelope.raw)
            for absent in word.play_on if word.seat == seat else ():
                self._promises.said_play_on(self._friendly.person_at(seat), absent, self._now)

    def _look(self, person: int) -> None:
        """They see the questions of the first of their seats that is still playing."""
        self._looking.remove(person)
        temper = self._friendly.tempers[person]
        seats = [seat for seat in self._friendly.seats_of(person) if seat in self.running]
        asker = next((self.peers[seat] for seat in seats if not self.peers[seat].has_left), None)
        if asker is None or temper == "never-answers" or person in self._have_said_enough:
            return
        if temper == "answers-once" and asker.absences:
            self._have_said_enough.add(person)
        wavers = temper == "wavers" and self._now < self._friendly.quiet_from
        # One who wavers also answers early, when that is allowed.
        for absent in range(self._friendly.seats) if wavers else list(asker.absences):
            if asker.can_answer_about(absent):
                play_on = self._rng.random() < 0.5 if wavers else temper != "waits"
                self._answers[person][absent] = play_on
                self._promises.answered(asker.seat, absent, self._now, play_on=play_on)
        self._act(asker.seat, asker, Peer.hurry)

    def _quit(self, seat: int) -> None:
        self._gone_for_good.add(seat)
        self.running.discard(seat)
        self._dying.pop(seat, None)
        self._promises.quit(self._now)
