"""The check passes the shipped games, and catches each kind of fault in a broken one."""

from dataclasses import replace

import pytest

import p2parena
from p2parena.engine import Option, Question
from p2parena.testing import Violation, check_game
from p2parena.testing.tiny import TINY, Tiny


class SetOrder(Tiny):
    def play(self):
        self.table.emit("greeting", words=list({"a", "b", "c", "d", "e", "f", "g", "h"}))
        return (yield from super().play())


class Peeking(Tiny):
    """Keeps what one seat's eyes saw, and shows it to the next."""

    seen = None

    def view(self, eyes):
        self.seen = self.seen or next((eyes.get(hand[0]) for hand in self._hands if hand), None)
        return {**super().view(eyes), "hint": self.seen}


class OffersWhatPeersCannotCheck(Tiny):
    def _bid(self):
        def options(eyes):
            return [Option({"card": card}, (), (0,)) for (card,) in self._hands if eyes.get(card)]

        return Question("bid", "Play your card without showing it.", options)


class CountsOnAnswers(Tiny):
    def play(self):
        answer = yield from self.table.ask(0, Question("go", "Go?", lambda eyes: [Option({"do": "go"})]))
        self.table.emit("went", move=answer.move)
        return (yield from super().play())


class CountsItsPrompts(Tiny):
    """Its events depend on how often the dealer has called `options`."""

    def play(self):
        calls = []
        question = Question("go", "Go?", lambda eyes: calls.append(eyes.seat) or [Option({"do": "go"})])
        yield from self.table.ask(0, question)
        self.table.emit("went", often=len(calls))
        return (yield from super().play())


SET_ORDER, PEEKING, UNCHECKABLE, FRAGILE, IMPURE = (
    replace(TINY, rules=rules)
    for rules in (SetOrder, Peeking, OffersWhatPeersCannotCheck, CountsOnAnswers, CountsItsPrompts)
)


def test_oracle_rumble_conforms():
    check_game("oracle", players=[3], drops=10)


def test_the_tiny_game_conforms():
    check_game(TINY)


@pytest.mark.parametrize(
    ("game", "broken"),
    [
        (SET_ORDER, "Any hash seed"),
        (PEEKING, "Private hands"),
        (UNCHECKABLE, "Legal options"),
        (FRAGILE, "Dropping: seat 0"),
        (IMPURE, "Private hands|Both dealers"),
    ],
)
def test_a_fault_is_caught(game, broken):
    with pytest.raises(Violation, match=broken):
        check_game(game)


def test_dealers_that_differ_are_caught(monkeypatch):
    roll = p2parena.engine.local.Match.roll
    monkeypatch.setattr(
        "p2parena.engine.local.Match",
        type(
            "Loaded",
            (p2parena.engine.local.Match,),
            {"roll": lambda self, numbers: roll(self, [0] * len(numbers))},
        ),
    )
    with pytest.raises(Violation, match="Both dealers"):
        check_game(TINY, players=[5])
