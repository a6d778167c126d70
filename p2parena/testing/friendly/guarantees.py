"""What a friendly table promises besides, checked on what its people say and see, and what its seats sign."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import inf

from p2parena.dealer.stages import Stage
from p2parena.log.messages import Call, Signed
from p2parena.log.regroup import is_majority
from p2parena.peer.events import End, Event
from p2parena.peer.peer import Peer
from p2parena.peer.presence import silence_seconds
from p2parena.peer.timing.consent import MAX_SECONDS_TO_OBJECT
from p2parena.testing.friendly.schedule import FriendlySchedule
from p2parena.testing.guarantees import Guarantees, foremost, progress_bound
from p2parena.testing.violation import demand
from p2parena.transcripts import verify

_SAY_PLAY_ON = frozenset(("plays-on", "wavers", "no-room"))
_ROUNDING = 1e-6
# In seconds, more than it takes a last step and a resignation to cross a sound network.
_CROSSING = 0.4


def friendly_bound(cheats: int) -> int:
    """Each question adds a grace in which a person answers, and one in which the others may object."""
    return progress_bound(cheats) + 2 * (1 + cheats)


@dataclass
class _Question:
    """One that a seat has shown without a break."""

    step: int
    counting_since: float | None = None
    time_is_up: bool = False
    told_to_wait: bool = False


class FriendlyGuarantees(Guarantees):
    """Is also told what each person says, and what each honest seat hears and shows."""

    def __init__(self, schedule: FriendlySchedule) -> None:
        super().__init__(schedule)
        self.bound = friendly_bound(len(schedule.cheats))
        self.with_result: set[int] = set()
        """The seats whose present run has shown the result, or has no front end and knows it."""
        self._friendly = schedule
        self._now = 0.0
        self._questions = defaultdict[int, dict[int, _Question]](dict)
        self._play_on = defaultdict[int, dict[int, float]](dict)
        """By absent seat, when each person last said so."""
        self._out_of_time: dict[int, float] = {}
        """When each seat was last named for a turn limit that had run out."""
        self._asked_at: dict[bytes, float] = {}
        self._heard: dict[tuple[int, int], float] = {}
        self._went_unheard = False

    @property
    def expects_progress(self) -> bool:
        return bool(self._waits)

    def can_go_on(self, playing: Sequence[Peer]) -> bool:
        return bool(self._able_to_go_on(playing))

    def started(self, seat: int) -> None:
        self._questions.pop(seat, None)
        self.with_result.discard(seat)

    def heard(self, source: int, target: int, now: float) -> None:
        self._heard[source, target] = now

    def said_play_on(self, person: int, absent: int, now: float) -> None:
        self._play_on[absent][person] = now

    def answered(self, asker: int, absent: int, now: float, *, play_on: bool) -> None:
        """A person has answered, at the seat that showed them the question."""
        if play_on:
            self.said_play_on(self._friendly.person_at(asker), absent, now)
        if absent in self._questions[asker]:
            self._questions[asker][absent].told_to_wait = not play_on

    def quit(self, now: float) -> None:
        """An eliminated player has gone for good. Its last messages are sent only once."""
        schedule = self._friendly
        near = any(each.start - _CROSSING < now < each.end + _CROSSING for each in schedule.absences)
        self._went_unheard |= near or (not schedule.network_is_sound and now < schedule.heal_at + _CROSSING)

    def shown(self, peer: Peer, events: Sequence[Event], now: float) -> None:
        """An honest seat has advanced. Call it before telling of what that signed."""
        self._now = now
        self._asked_at.setdefault(peer._chain.dealer.asked, now)
        if any(isinstance(end, End) and end.status == "finished" for end in (peer.end, *events)):
            self.with_result.add(peer.seat)
        step, before = peer._chain.tip.number, self._questions[peer.seat]
        questions = self._questions[peer.seat] = {}
        for seat, absent in peer.absences.items():
            is_the_same = seat in before and before[seat].step == step
            question = questions[seat] = before[seat] if is_the_same else _Question(step)
            if absent.seconds is None:
                question.counting_since = None
            elif question.counting_since is None:
                question.counting_since = now
            if absent.seconds == 0 and not question.time_is_up and question.counting_since is not None:
                self._check_time_to_object(peer, seat, now - question.counting_since)
            question.time_is_up = absent.seconds == 0

    def signed(self, peer: Peer, message: Signed) -> None:
        super().signed(peer, message)
        for seat in message.named if isinstance(message, Call) else ():
            self._check_naming(peer, seat)

    def check_progress(self, playing: Sequence[Peer], now: float) -> None:
        super().check_progress(playing if now >= self._friendly.quiet_from else [], now)

    def conclude(self, honest: Mapping[int, Peer], still_playing: Collection[int]) -> None:
        super().conclude(honest, still_playing)
        if self._friendly.is_patient and not self._went_unheard:
            demand(self.with_result, "Waiting costs nothing", "everyone is back, and nobody has a result")

    def check_results(self, running: Sequence[Peer]) -> None:
        """At the end. `running` has the honest seats that are still there."""
        schedule = self._friendly
        can_tell = any(peer.in_room and peer.seat in self.with_result for peer in running)
        all_went_well = schedule.network_is_sound and not (
            schedule.absences or schedule.crashes or schedule.cheats
        )
        for peer in running:
            if peer.seat in self.with_result:
                status = verify(peer.transcript(), game=schedule.game).status
                demand(status == "finished", "All learn the result", f"seat {peer.seat}'s copy is {status}")
            elif can_tell or (all_went_well and self.with_result):
                who = "eliminated seat" if peer.eliminated else "seat"
                is_leaving = peer.end is not None and not peer.in_room
                demand(is_leaving, "All learn the result", f"{who} {peer.seat} has stayed, and lacks it")

    def _able_to_go_on(self, playing: Sequence[Peer]) -> list[Peer]:
        """If a member is missing, someone must say to play on, and a majority must not say wait."""
        able = super()._able_to_go_on(playing)
        if not able:
            return []
        ahead = foremost(able)
        voters = ahead._epochs.voters()
        if {peer.seat for peer in able} >= set(ahead._member.progress.base.members).intersection(voters):
            return able
        tempers = [self._friendly.tempers[self._friendly.person_at(peer.seat)] for peer in able]
        willing = [temper for temper in tempers if temper != "waits"]
        return able if is_majority(len(willing), voters) and not _SAY_PLAY_ON.isdisjoint(willing) else []

    def _check_time_to_object(self, peer: Peer, absent: int, seconds: float) -> None:
        """The time may be cut short only if all whom this seat hears have said to play on."""
        if seconds + _ROUNDING >= min(MAX_SECONDS_TO_OBJECT, self._friendly.grace):
            return
        lately = self._now - silence_seconds(peer.charter) + _ROUNDING
        members = set(peer._member.progress.base.members).intersection(peer._epochs.voters())
        here = {seat for seat in members if self._heard.get((seat, peer.seat), -inf) > lately}
        people = set(map(self._friendly.person_at, (here | {peer.seat}) - peer.absences.keys()))
        unasked = sorted(people - self._play_on[absent].keys())
        detail = f"seat {peer.seat} left {unasked} only {seconds:.2f} s to object"
        demand(not unasked, "Time to object", detail)

    def _check_naming(self, peer: Peer, seat: int) -> None:
        progress = peer._member.progress
        if self._is_out_of_time(peer, seat):
            self._out_of_time[seat] = self._now
            return
        if not progress.ack_is_final and any(drop.seat == seat for drop in progress.acked.drops):
            # A majority has dropped it already.
            return
        named = f"seat {peer.seat} named seat {seat}"
        question = self._questions[peer.seat].get(seat)
        demand(question and question.time_is_up, "Time to object", f"{named} before that had run")
        for asker in self._friendly.seats_of(self._friendly.person_at(peer.seat)):
            asked = self._questions[asker].get(seat)
            demand(not (asked and asked.told_to_wait), "Wait means wait", f"{named} all the same")

    def _is_out_of_time(self, peer: Peer, seat: int) -> bool:
        dealer, limit = peer._chain.dealer, self._friendly.turn_limit
        owes_a_move = dealer.stage is Stage.MOVE and seat in peer._member.entries_owed()
        return owes_a_move and 0 < limit <= self._now - self._asked_at[dealer.asked] + _ROUNDING

    def _dropped_as_silent(self, seat: int, step_before: int) -> None:
        # It acked that step, so whatever was said earlier was about another absence.
        was_here = self._first_final_at.get(step_before, 0.0)
        reasons = (*self._play_on[seat].values(), self._out_of_time.get(seat, -inf))
        demand(max(reasons) >= was_here, "Someone's word", f"honest seat {seat} was dropped without it")
