"""The question whether to play on without an absent player."""

import math
import re
import time
from dataclasses import dataclass

from rich.text import Text

import p2parena
from p2parena_cli.terminal.screen import hint
from p2parena_cli.terminal.typed import named_seat, refusal
from p2parena_cli.words import listed

_ANSWER = re.compile(r"/?(?:(?P<play_on>play[ -]?on)(?: without)?|wait(?: for)?)(?: +(?P<name>.+))?", re.I)


@dataclass(frozen=True, slots=True)
class _Open:
    absent: p2parena.Absent
    opened: float
    updated: float


def is_an_answer(typed: str) -> bool:
    return _ANSWER.fullmatch(typed.strip()) is not None


class Absences:
    """One game's open questions about absent players.

    They are answered in words and never by a number alone, so that a move cannot drop a friend.
    """

    def __init__(self, seat: p2parena.Seat, start: p2parena.Start) -> None:
        self._seat = seat
        self._start = start
        self._open: dict[int, _Open] = {}

    @property
    def are_open(self) -> bool:
        return bool(self._open)

    def update(self, absent: p2parena.Absent, now: float) -> bool:
        """Returns whether it needs the player's attention: it is new, or their time to object has begun."""
        before = self._open.get(absent.seat)
        self._open[absent.seat] = _Open(absent, now if before is None else before.opened, now)
        if before is None:
            return True
        return bool(absent.seconds) and before.absent.seconds is None and not self._has_answered(absent)

    def close(self, seat: int) -> bool:
        """Returns whether there was a question about that seat."""
        return self._open.pop(seat, None) is not None

    def close_all(self) -> None:
        self._open.clear()

    def lines(self, now: float) -> list[Text]:
        if not self._open:
            return []
        facts = [hint(self._facts(each, now), "bold yellow") for each in self._open.values()]
        return [*facts, hint(self._choices(), "yellow")]

    def hear(self, typed: str, at: float | None) -> None:
        """For a line that `is_an_answer`. Raises `AnswerError`."""
        answer = _ANSWER.fullmatch(typed.strip())
        assert answer is not None
        # A line that was entered before a question opened is no answer to it.
        asked = [seat for seat, each in self._open.items() if (at or time.monotonic()) >= each.opened]
        if not asked:
            raise refusal("You are not being asked about anyone. To chat, start with `say`.")
        if answer["name"]:
            seat = named_seat(answer["name"], dict(enumerate(self._start.names)))
            if seat is None or seat not in asked:
                raise refusal(f"The question is about {self._listed(asked)}. {self._choices()}")
            asked = [seat]
        if not answer["play_on"]:
            for seat in asked:
                self._seat.wait(seat)
        elif len(asked) > 1:
            raise refusal(f"Without whom? {self._choices()}")
        else:
            self._seat.play_on(asked[0])

    def _has_answered(self, absent: p2parena.Absent) -> bool:
        return self._start.seat in (*absent.agreed, *absent.waiting)

    def _facts(self, question: _Open, now: float) -> str:
        absent = question.absent
        name = self._start.names[absent.seat]
        sentences = [f"{name} is away."]
        for people, wish in ((absent.agreed, "play on"), (absent.waiting, "wait")):
            if people:
                verb = "says" if len(people) == 1 and self._start.seat not in people else "say"
                who = self._listed(sorted(people, key=lambda seat: seat != self._start.seat))
                sentences.append(f"{who} {verb} {wish}.")
        left = math.ceil((absent.seconds or 0) - (now - question.updated))
        if absent.seconds is None:
            sentences.append("The table waits, unless someone says to play on.")
        elif left <= 0:
            sentences.append(f"It takes more than half of the table to play on without {name}.")
        elif self._has_answered(absent):
            sentences.append(f"The others have {left} s to say wait.")
        else:
            sentences.append(f"Unless you say wait within {left} s, you agree.")
        return " ".join(sentences)

    def _choices(self) -> str:
        names = [self._start.names[seat] for seat in self._open]
        if len(names) > 1:
            each = listed((f"`play on without {name}`" for name in names), "or")
            return f"Type `wait`, or put one out of this game for good: {each}."
        [question] = self._open.values()
        if self._start.seat in question.absent.agreed:
            return "Type `wait` if you change your mind."
        if self._start.seat in question.absent.waiting:
            return f"If you change your mind, `play on` puts {names[0]} out of this game for good."
        return f"Type `wait`, or `play on` to put {names[0]} out of this game for good."

    def _listed(self, seats: list[int]) -> str:
        return listed("You" if seat == self._start.seat else self._start.names[seat] for seat in seats)
