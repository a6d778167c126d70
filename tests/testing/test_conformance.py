"""The check passes the shipped games, and catches each kind of fault in a broken one."""

from dataclasses import replace

import pytest

import p2parena
from p2parena.engine import Option, Question, Result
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


@pytest.mark.slow
def test_oracle_rumble_conforms():
    check_game("oracle", players=[3], drops=10)


def test_a_public_deck_is_played_under_a_named_ruleset():
    check_game("oracle", players=[2], ruleset="tournament", drops=0)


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


def changed(**methods):
    return replace(TINY, rules=type("Changed", (Tiny,), methods))


def opening_with(action):
    """The tiny game, after one more request or event."""

    def play(self):
        yield from action(self) or ()
        return (yield from Tiny.play(self))

    return changed(play=play)


def asking(options, order=None):
    return opening_with(lambda self: self.table.ask(0, Question("go", "Go?", options, order)))


def ending_with(result):
    def play(self):
        yield from Tiny.play(self)
        return result

    return changed(play=play)


def with_decks(**fields):
    sound = {"deck_template": lambda ruleset: "a", "read_deck": lambda text, ruleset: [text]}
    return replace(TINY, **sound | {"check_deck": lambda deck, ruleset: deck} | fields)


SLIPS = {
    "`table.roll` was called with no `yield from`": opening_with(lambda self: self.table.roll([6]) and None),
    "`table.draw` was called with no": opening_with(lambda self: [self.table.draw(None, 1)]),
    "faces given to": opening_with(lambda self: self.table.shuffle({0: self.table.new_cards([1, 2])})),
    "'odd'['odds'][0] is of type float": opening_with(lambda self: self.table.emit("odd", odds=[0.5])),
    "later play changes the event": opening_with(lambda self: self.table.emit("go", scores=self._scores)),
    "later play changes the view": changed(view=lambda self, eyes: {"scores": self._scores}),
    "the view['by'] has the key 0": changed(view=lambda self, eyes: {"by": {0: 1}}),
    "the view must be a dict": changed(view=lambda self, eyes: []),
    "`label` must return a tuple": changed(label=lambda self, option, eyes: str(option)),
    "the same `label`": changed(label=lambda self, option, eyes: ("Go",)),
    "`narrate` must return text": changed(narrate=lambda self, event, eyes: None),
    "a function of the eyes": asking([Option({})]),
    "offers seat 0 nothing": asking(lambda eyes: []),
    "no `Option`": asking(lambda eyes: [{"do": "go"}]),
    "must be tuples": asking(lambda eyes: [Option({}, 3)]),
    "a move of 'go' must be a dict": asking(lambda eyes: [Option("go")]),
    "`Game.orders` lacks": asking(lambda eyes: [Option({})], "auto"),
    "TypeError": asking(lambda eyes: [Option({"seat": eyes.seat + 1})]),
    "must return a `Result`": ending_with(None),
    "a tuple of seat numbers": ending_with(Result(0)),
    "cannot have ['steps']": ending_with(Result((0,), {"steps": 1})),
    "`titles` must": ending_with(Result((0,), {"titles": {"best": 0}})),
    "an index into the options": replace(TINY, bots={"default": lambda setup, rng: lambda prompt: -1}),
    "`players` must": replace(TINY, players=range(1, 5)),
    "`id` must": replace(TINY, id=""),
    "`version` must": replace(TINY, version="1.0"),
    'must be "standard"': replace(TINY, rulesets={"basic": ""}),
    "must pass `check_ruleset`": replace(TINY, rulesets={"standard": "size = 1"}),
    "must return the whole ruleset": replace(TINY, check_ruleset=lambda values: None),
    "changes its own output": replace(TINY, check_ruleset=lambda values: {"n": len(values)}),
    "`check_ruleset` raises": replace(TINY, check_ruleset=lambda values: {k: int(values[k]) for k in values}),
    "`rulebook` must": replace(TINY, rulebook=lambda ruleset: None),
    "refuses `deck_template`": with_decks(read_deck=TINY.read_deck),
    "`check_deck` must accept": with_decks(check_deck=TINY.check_deck),
    "`check_deck` raises": with_decks(check_deck=lambda deck, ruleset: deck[0]),
    "`describe_deck` raises": with_decks(describe_deck=lambda deck, ruleset: deck[0]),
    "define it in a module": replace(TINY),
}


@pytest.mark.parametrize("cause", SLIPS)
def test_an_authors_slip_is_named(cause):
    with pytest.raises(Violation) as caught:
        check_game(SLIPS[cause], players=[2])
    assert cause in str(caught.value)


def test_a_secret_deck_reaches_its_owners_eyes_alone():
    seen = set()

    def view(self, eyes):
        seen.add((eyes.seat, str(eyes.deck), self.table.decks))
        return {"deck": eyes.deck}

    with pytest.raises(Violation, match="define it in a module"):
        check_game(with_decks(rules=changed(view=view).rules), players=[2])
    assert seen == {(0, "['a']", (None, None)), (1, "None", (None, None)), (None, "None", (None, None))}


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
