"""One peer's CPU for each step as the table grows, in the dearest kind of step: every seat has an entry."""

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
    """The first process holds every seat but one. Returns CPU milliseconds a step, and peak megabytes."""
    home, marks = folder / f"{seats}-{number}", []
    sitting = (
        accept(mail, game=_DICE, home=home)
        if number
        else p2parena.host(_DICE, players=seats, bots=seats - 2, home=home)
    )
    async with sitting as seat:
        async for event in seat:
            if isinstance(event, p2parena.Lobby):
                invite(event, mail, 1)
            elif isinstance(event, p2parena.Happening) and event.event["number"] >= _UNTIMED_ROLLS:
                marks.append((event.step, time.process_time()))
    (first, began), (last, ended) = marks[0], marks[-1]
    return (ended - began) * 1000 / (last - first), megabytes("VmHWM")


def measure(scratch: Path) -> Iterator[Figure]:
    baseline, _ = in_processes(2, _seat, 4, scratch)[1]
    for seats in (12, 32):
        cpu, peak = in_processes(2, _seat, seats, scratch)[1]
        yield Figure(f"One peer's CPU a step, {seats} seats against 4", cpu, baseline, "ms", seats / 4)
    yield Figure("That peer's peak memory at 32 seats", peak, None, "MB", 100)
