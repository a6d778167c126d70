"""A plug-in game of a few steps that says far more than a pipe holds."""

import sys
import threading
from dataclasses import replace

from p2parena.engine import Game, Option, Question, Result, Rules

ROUNDS, LINES_A_ROUND = 4, 50
LINES = ROUNDS * LINES_A_ROUND
GO_ON = Question("go", "Go on?", lambda eyes: [Option({"do": "go"})])


class LongStory(Rules):
    out = ()

    def play(self):
        for seat in self.out:
            self.table.eliminate(seat)
        living = [seat for seat in self.table.seats if seat not in self.out]
        yield from self.table.ask(0, GO_ON)
        for first in range(0, LINES, LINES_A_ROUND):
            for number in range(first, first + LINES_A_ROUND):
                self.table.emit("line", number=number)
            yield from self.table.ask_all(dict.fromkeys(living, GO_ON))
        return Result((0,))

    def view(self, eyes):
        return {}

    def narrate(self, event, eyes):
        return f"Line {event['number']}: {('o' * 60 + ' ') * 30}"


class Knockout(LongStory):
    out = (1,)


def noisy(setup, rng):
    def answer(prompt):
        print("thinking " * 10_000, file=sys.stderr)
        return 0

    return answer


def stuck(setup, rng):
    def answer(prompt):
        print("thinking", file=sys.stderr)
        threading.Event().wait()

    return answer


GAME = Game(
    id="long-story",
    title="Long story",
    version=1,
    players=range(3, 9),
    rules=LongStory,
    bots={"noisy": noisy, "stuck": stuck},
)
KNOCKOUT = replace(GAME, rules=Knockout)
"""The first guest is out from the start."""
