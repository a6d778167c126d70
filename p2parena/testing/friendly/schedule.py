"""Who sits at one simulated friendly table, and when they are away. A seed decides all of it."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from p2parena.engine import Game
from p2parena.testing.schedule import TIMING_CHEATS, Schedule, draw_schedule
from p2parena.testing.sharing import SHARING
from p2parena.testing.tiny import KNOCKOUT

Temper: TypeAlias = Literal["plays-on", "answers-once", "waits", "wavers", "never-answers", "no-room"]
"""How a person answers. One who answers once says to play on, and then no more. One who wavers settles on
playing on, once the faults are over."""

_PATIENT: tuple[Temper, ...] = ("waits", "never-answers")
_ANY: tuple[Temper, ...] = ("plays-on", "plays-on", "wavers", "answers-once", "no-room", "no-room", *_PATIENT)
# With no turn limit, nothing is promised against these.
_MAY_KEEP_A_MOVE = {"withhold", "propose-falsely", *TIMING_CHEATS}


class Absence(NamedTuple):
    """A person's process stops, with every seat that it runs. It sleeps, or else it is started afresh."""

    person: int
    start: float
    end: float
    sleeps: bool


@dataclass
class FriendlySchedule(Schedule):
    """The faults of a strict table, and the people. A person has the number of their own seat."""

    has_turn_limit: bool = False
    tempers: dict[int, Temper] = field(default_factory=dict)
    """Of each honest person."""
    run_by: dict[int, int] = field(default_factory=dict)
    """The person who hosts each bot."""
    absences: list[Absence] = field(default_factory=list)
    quitters: set[int] = field(default_factory=set)
    """The people who kill their process as soon as it shows them that they are eliminated."""

    @property
    def game(self) -> Game:
        return SHARING if self.shares_cards else KNOCKOUT

    @property
    def turn_limit(self) -> float:
        return super().turn_limit if self.has_turn_limit else 0.0

    @property
    def quiet_from(self) -> float:
        return max([super().quiet_from, *(absence.end for absence in self.absences)])

    @property
    def ever_away(self) -> set[int]:
        people = {absence.person for absence in self.absences} | self.quitters
        return super().ever_away.union(*map(self.seats_of, people))

    @property
    def is_patient(self) -> bool:
        """Whether nobody says to play on, nothing else can drop a seat, and all who are needed return."""
        for_good = self.resignations or any(crash.downtime is None for crash in self.crashes)
        may_drop = self.cheats or self.has_turn_limit or not set(self.tempers.values()) <= set(_PATIENT)
        return not for_good and not may_drop

    def person_at(self, seat: int) -> int:
        return self.run_by.get(seat, seat)

    def seats_of(self, person: int) -> list[int]:
        """Their own comes first."""
        return [person, *(seat for seat, host in self.run_by.items() if host == person)]


def draw_friendly_schedule(rng: Random) -> FriendlySchedule:
    faults = draw_schedule(rng)
    if faults.seats > 5:
        # A table that waits takes longer, so big ones are rarer.
        faults = draw_schedule(rng)
    schedule = FriendlySchedule(**vars(faults))
    is_patient = rng.random() < 0.25
    if is_patient:
        schedule.cheats, schedule.resignations = {}, []
        schedule.crashes = [crash for crash in schedule.crashes if crash.downtime is not None]
    else:
        for seat, cheat in schedule.cheats.items():
            if cheat not in TIMING_CHEATS and rng.random() < 0.25:
                schedule.cheats[seat] = "false-words"
        schedule.has_turn_limit = rng.random() < 0.2 or bool(_MAY_KEEP_A_MOVE & {*schedule.cheats.values()})

    honest = [seat for seat in range(schedule.seats) if seat not in schedule.cheats]
    steady = [seat for seat in honest if seat not in schedule.ever_away]
    if len(steady) > 2 and rng.random() < 0.3:
        host, *bots = rng.sample(steady, rng.randint(2, min(3, len(steady) - 1)))
        schedule.run_by = dict.fromkeys(bots, host)
    people = [seat for seat in honest if seat not in schedule.run_by]
    schedule.tempers = {person: rng.choice(_PATIENT if is_patient else _ANY) for person in people}
    schedule.quitters = {each for each in people if schedule.seats_of(each) == [each] and rng.random() < 0.4}
    if rng.random() < 0.15:
        _stop_for_the_night(schedule, people, rng)
    else:
        _step_out(schedule, people, rng)
    return schedule


def _stop_for_the_night(schedule: FriendlySchedule, people: list[int], rng: Random) -> None:
    """Everyone stops at about the same time, and they come back one by one."""
    night = end = rng.uniform(0, 1.5)
    for person in rng.sample(people, len(people)):
        end += rng.uniform(1.1, 2.5) * schedule.grace
        schedule.absences.append(Absence(person, night + rng.uniform(0, 0.3), end, rng.random() < 0.3))


def _step_out(schedule: FriendlySchedule, people: list[int], rng: Random) -> None:
    """One after another or together, and often the same person again."""
    start, person = rng.uniform(0, 1.2), rng.choice(people)
    for _ in range(rng.choice((0, 1, 1, 1, 2, 2, 3))):
        end = start + rng.uniform(0.7, 4) * schedule.grace
        schedule.absences.append(Absence(person, start, end, rng.random() < 0.6))
        if rng.random() < 0.5:
            person = rng.choice(people)
        start = rng.uniform(start, end) if rng.random() < 0.25 else end + rng.uniform(0.05, 0.6)
