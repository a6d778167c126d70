"""Says whom the table is waiting for, and for how long."""

import math
from collections.abc import Iterable

from rich.text import Text

import p2parena
from p2parena_cli.terminal.screen import Screen, plain
from p2parena_cli.words import listed

_QUIET_SECONDS = 1.5
"""Bots answer sooner than this, so play among them does not flicker."""
_REMINDER_SECONDS = 30


class WaitingLine:
    """The "Waiting for Bo" line. A live screen gets a running clock, and any other a line now and then."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._waiting: p2parena.Waiting | None = None
        self._names: list[str] = []
        self._since = self._updated = self._next_reminder = 0.0

    @property
    def has_majority(self) -> bool:
        return self._waiting is None or self._waiting.majority

    @property
    def unreachable(self) -> set[int]:
        return set() if self._waiting is None else set(self._waiting.unreachable)

    def update(self, waiting: p2parena.Waiting, start: p2parena.Start, now: float) -> None:
        self._names = ["you" if seat == start.seat else name for seat, name in enumerate(start.names)]
        before = self._waiting
        self._waiting, self._updated = waiting, now
        if before is None or before.deciding != waiting.deciding:
            self.restart(now)
        if before is None or _trouble(before) != _trouble(waiting):
            self._next_reminder = now + _QUIET_SECONDS

    def restart(self, now: float) -> None:
        self._since, self._next_reminder = now, now + _QUIET_SECONDS

    def remind(self, now: float, *, asked: bool) -> None:
        """For a screen that has no status."""
        if now >= self._next_reminder and (line := self.line(now, asked=asked)) is not None:
            self._next_reminder = now + _REMINDER_SECONDS
            self._screen.show(line)

    def line(self, now: float, *, asked: bool) -> Text | None:
        waiting = self._waiting
        if waiting is None or not waiting.text or now - self._since < _QUIET_SECONDS:
            return None
        troubled = bool(waiting.unreachable or waiting.blocking) or not waiting.majority
        if asked and not troubled:
            return None
        text = waiting.text
        if waiting.seconds and waiting.majority:
            # The event's own text says how long was left when it was sent.
            left = max(0, math.ceil(waiting.seconds - (now - self._updated)))
            away = f"Cannot reach {self._listed(waiting.unreachable)}. " if waiting.unreachable else ""
            then = (
                f". The players are asked what to do in {left} s" if waiting.asks else f", for up to {left} s"
            )
            text = f"{away}Waiting for {self._listed(waiting.blocking)}{then}."
        minutes, seconds = divmod(int(now - self._since), 60)
        text = f"{text} ({minutes}:{seconds:02} so far)"
        return plain(f"{text} {waiting.advice}".strip(), "yellow" if troubled else "dim")

    def _listed(self, seats: Iterable[int]) -> str:
        return listed(self._names[seat] for seat in seats)


def _trouble(waiting: p2parena.Waiting) -> object:
    return waiting.unreachable, waiting.blocking, waiting.majority
