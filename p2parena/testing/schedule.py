"""What goes wrong in one simulated game, and when. A seed decides all of it."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from p2parena.engine import Game
from p2parena.testing.sharing import SHARING
from p2parena.testing.tiny import TINY
from p2parena.wire.versions import newest_protocol

GRACE = 1.0
"""The shortest that a table can have. It is the hardest on the timers, since a beat is a fifth of it."""
LONGER_GRACE = 20.0
CHEATS = (
    "withhold",
    "double-sign",
    "illegal",
    "force-epochs",
    "propose-falsely",
    "refuse-draw",
    "frame",
    "dawdle",
)
TIMING_CHEATS = ("stall", "starve", "outrank", "divide")


class Cut(NamedTuple):
    """Between two times, nothing gets from any of `sources` to any of `targets`."""

    start: float
    end: float
    sources: frozenset[int]
    targets: frozenset[int]


class Crash(NamedTuple):
    at: float
    seat: int
    downtime: float | None
    """None for a seat that never returns."""


@dataclass
class Schedule:
    """The faults of one simulated game. The network is sound from `heal_at` on."""

    seats: int
    grace: float = GRACE
    heal_at: float = 0.0
    loss: float = 0.0
    duplication: float = 0.0
    delay: float = 0.01
    """Each message takes up to this long, so they overtake each other."""
    cuts: list[Cut] = field(default_factory=list)
    crashes: list[Crash] = field(default_factory=list)
    resignations: list[tuple[float, int]] = field(default_factory=list)
    cheats: dict[int, str] = field(default_factory=dict)
    # The text of a schedule seeds its timing cheats, and those are the same under every version.
    protocol: int = field(default_factory=newest_protocol, repr=False)
    shares_cards: bool = field(default=False, repr=False)
    """Whether the game is one that mixes, deals and flips."""

    @property
    def game(self) -> Game:
        return SHARING if self.shares_cards else TINY

    @property
    def turn_limit(self) -> float:
        return 3 * self.grace

    @property
    def quiet_from(self) -> float:
        """When the last of the faults has struck."""
        return max(self.heal_at, 2.0)

    @property
    def ever_away(self) -> set[int]:
        """The seats that stop running at some time."""
        return {crash.seat for crash in self.crashes}

    @property
    def network_is_sound(self) -> bool:
        return not (self.loss or self.cuts or any(crash.downtime is not None for crash in self.crashes))


def draw_schedule(rng: Random, *, timing_cheats: bool = True) -> Schedule:
    seats = rng.randint(3, 7)
    schedule = Schedule(seats, delay=rng.choice((0.005, 0.02, 0.05)))
    order = rng.sample(range(seats), seats)
    if rng.random() < 0.6:
        schedule.cheats = {seat: rng.choice(CHEATS) for seat in order[: rng.randint(1, (seats - 1) // 2)]}
    honest = order[len(schedule.cheats) :]
    if rng.random() < 0.75:
        _add_network_faults(schedule, rng)
        for _ in range(rng.choice((0, 0, 1, 2, 4))):
            at = rng.uniform(0, min(schedule.heal_at, 3.0))
            schedule.crashes.append(Crash(at, rng.choice(honest), rng.uniform(0, schedule.heal_at - at)))
    for seat in honest[: rng.choice((0, 0, 0, 1, 1, 2, 3))]:
        if rng.random() < 0.5:
            schedule.crashes.append(Crash(rng.uniform(0, 1.5), seat, None))
        else:
            schedule.resignations.append((rng.choice((0.3, rng.uniform(0, 2))), seat))
    return _with_timing_cheats(schedule) if timing_cheats else schedule


def with_shared_cards(schedule: Schedule, rng: Random) -> Schedule:
    """The same faults at a game with one deck, where most cheats lie in a proof or quit at some stage."""
    swappable = {seat for seat, cheat in schedule.cheats.items() if cheat not in TIMING_CHEATS}
    swaps = {seat: rng.choice(("lie", "quit")) for seat in sorted(swappable) if rng.random() < 0.7}
    return replace(schedule, shares_cards=True, cheats=schedule.cheats | swaps)


def _with_timing_cheats(schedule: Schedule) -> Schedule:
    """Makes some tables' cheats allies who game the timers. That mostly needs a network that can be timed."""
    # Numbers of its own, so that a seed's other faults are the same with and without these.
    rng = Random(repr(schedule))
    if not schedule.cheats or rng.random() >= 1 / 3:
        return schedule
    cheats = dict.fromkeys(schedule.cheats, rng.choice(TIMING_CHEATS))
    if rng.random() < 0.7:
        grace = LONGER_GRACE if rng.random() < 0.2 else GRACE
        delay = rng.choice((0.005, 0.005, schedule.delay))
        return Schedule(schedule.seats, grace, delay=delay, cheats=cheats)
    return replace(schedule, cheats=cheats)


def _add_network_faults(schedule: Schedule, rng: Random) -> None:
    schedule.heal_at = rng.uniform(1, 6) * GRACE
    schedule.loss = rng.choice((0, 0.05, 0.2, 0.5))
    schedule.duplication = rng.choice((0, 0.1))
    everyone = frozenset(range(schedule.seats))
    start = rng.uniform(0, 0.8)
    while start < schedule.heal_at and rng.random() < 0.9:
        end = min(schedule.heal_at, start + rng.choice((0.3, 1.0, 1.4, 1.8)) * rng.uniform(0.8, 1.2) * GRACE)
        side = frozenset(rng.sample(sorted(everyone), rng.randint(1, schedule.seats // 2)))
        rest = everyone - side if rng.random() < 0.8 else frozenset([rng.choice(sorted(everyone - side))])
        directions = rng.choice(([(side, rest)], [(rest, side)], [(side, rest), (rest, side)]))
        schedule.cuts += [Cut(start, end, *direction) for direction in directions]
        start = end + rng.uniform(-0.2, 0.1)
