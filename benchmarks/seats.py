"""One peer's CPU for each step as the table grows, in the dearest kind of step: every seat has an entry."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import p2parena
from benchmarks.figures import Figure
from benchmarks.processes import accept, in_processes, invite, megabytes
from p2parena.engine import Eyes, Game, Play, Record, Result, Rules

_ROLLS = 50
# Links are still being made during the first steps.
_UNTIMED_ROLLS = 10


class _Dice(Rules):
    def play(self) -> Play[Result]:
        for number in range(_ROLLS):
            (face,) = yield from self.table.roll([6])
            self.table.emit("rolled", number=number, face=face)
        return Result(())

    def view(self, eyes: Eyes) -> Record:
        return {}


_DICE = Game(id="dice", title="Dice", version=1, players=range(2, 33), rules=_Dice)


async def _seat(number: int, mail: Any, seats: int, folder: Path) -> tuple[float, float]:
    """Returns this process's CPU milliseconds a step, and its peak megabytes."""
    home, marks = folder / f"{seats}-{number}", []
    sitting = (
        accept(mail, game=_DICE, home=home) if number else p2parena.host(_DICE, players=seats, home=home)
    )
    async with sitting as seat:
        async for event in seat:
            if isinstance(event, p2parena.Lobby):
                invite(event, mail, seats - 1)
            elif isinstance(event, p2parena.Happening) and event.event["number"] >= _UNTIMED_ROLLS:
                marks.append((event.step, time.process_time()))
    (first, began), (last, ended) = marks[0], marks[-1]
    return (ended - began) * 1000 / (last - first), megabytes("VmHWM")


def _table(seats: int, folder: Path) -> tuple[float, float]:
    cpu, peaks = zip(*in_processes(seats, _seat, seats, folder), strict=True)
    return statistics.mean(cpu), max(peaks)


def measure(scratch: Path) -> Iterator[Figure]:
    # The small tables take turns, so that a slow moment of the machine hits them alike.
    turns = [(_table(4, scratch)[0], _table(12, scratch)[0]) for _ in range(3)]
    at_4, at_12 = map(statistics.median, zip(*turns, strict=True))
    yield Figure("One peer's CPU a step, 12 seats against 4", at_12, at_4, "ms", 12 / 4)
    at_32, peak = _table(32, scratch)
    yield Figure("One peer's CPU a step, 32 seats against 4", at_32, at_4, "ms", 32 / 4)
    yield Figure("Peak memory of a peer at 32 seats", peak, None, "MB", 100)
