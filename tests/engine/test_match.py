"""`Match` and `LocalGame`, under a toy game that makes every kind of request."""

from dataclasses import replace
from random import Random

import pytest

from p2parena.engine import Game, LocalGame, Option, Question, Result, Rules, Setup
from p2parena.engine.match import Match, Reply, same
from p2parena.engine.requests import Chance, Show
from p2parena.errors import InputError, ProtocolError


class Toy(Rules):
    """Everyone plays one of two hidden cards and seals a bid. The highest bid wins."""

    def play(self):
        table = self.table
        self.hands = yield from table.shuffle({seat: table.new_cards("ab") for seat in table.seats})
        answers = yield from table.ask_all({seat: self._question(seat) for seat in table.seats})
        table.eliminate(2)
        yield from table.roll([6])
        yield from table.show({seat: answer.sealed for seat, answer in answers.items()})
        bids = {seat: table.face(answer.sealed[0]) for seat, answer in answers.items()}
        table.emit("bids", bids=[bids.get(seat) for seat in table.seats], left=sorted(table.left))
        return Result(tuple(seat for seat, bid in bids.items() if bid == 2))

    def _question(self, seat):
        def options(eyes):
            for card in self.hands[seat]:
                if eyes.get(card) == "a":
                    yield from (Option({"card": card, "times": 1}, (card,), (bid,)) for bid in (1, 2))

        return Question("bid", "Your bid?", options)

    def view(self, eyes):
        return {"cards": [eyes.get(card) for hand in self.hands.values() for card in hand]}

    def settled(self, left):
        return Result((0,)) if left == {1, 2} else None


TOY = Game(id="toy", title="Toy", version=1, players=range(3, 4), rules=Toy)


def at_the_roll():
    match = Match(TOY, Setup(("Ada", "Bo", "Cy"), {}, (None,) * 3))
    match.answer({})
    cards = {seat: hand[0] for seat, hand in match.rules.hands.items()}
    replies = {seat: Reply({"card": card, "times": 1}, {card: "a"}, 1) for seat, card in cards.items()}
    return match, match.answer(replies)


def test_sealed_choices_stay_hidden_until_they_are_shown():
    match, answers = at_the_roll()
    (sealed,) = answers[1].sealed
    assert (match.ledger.owners[sealed], match.rules.table.face(sealed)) == (1, None)

    game = LocalGame(TOY, 3)
    game.answer({seat: prompt.options[seat == 1] for seat, prompt in game.prompts().items()})
    assert (game.events[0]["bids"], game.result.winners, game.prompts()) == ([1, 2, 1], (1,), {})


def test_each_seat_sees_only_its_own_cards():
    game = LocalGame(TOY, 3)
    assert [face is not None for face in game.prompts()[1].view["cards"]] == [0, 0, 1, 1, 0, 0]
    assert game.rules.view(game.eyes(None)) == {"cards": [None] * 6}


def test_the_judge_wants_the_same_move_cards_and_number_of_seals():
    game = LocalGame(TOY, 3)
    good = game.prompts()[0].options[0]
    game.check(0, good)
    (other,) = set(game.rules.hands[0]) - set(good.shows)
    forgeries = [
        good._replace(move={**good.move, "times": True}),
        good._replace(move={**good.move, "more": 1}),
        good._replace(shows=()),
        good._replace(shows=(*good.shows, other)),
        good._replace(seals=()),
        good._replace(seals=(1, 2)),
        Option({"card": other, "times": 1}, (other,), (1,)),
    ]
    for forged in forgeries:
        with pytest.raises(ProtocolError, match="do not allow"):
            game.check(0, forged)
    with pytest.raises(ProtocolError, match="does not hold"):
        game.check(1, good)


def test_a_show_must_open_exactly_what_was_asked():
    match, answers = at_the_roll()
    match.roll([0])
    reply = Reply({}, {answers[0].sealed[0]: 2})
    assert match.judge(0, reply) == reply
    for opened in ({}, {**reply.opened, match.rules.hands[0][1]: "b"}):
        with pytest.raises(ProtocolError, match="asked for"):
            match.judge(0, Reply({}, opened))


def test_chance_waits_for_neither_the_eliminated_nor_those_who_left():
    match, _ = at_the_roll()
    assert (match.request, match.awaited) == (Chance((6,)), [0, 1])
    match.leave([0])
    assert (match.request, match.awaited) == (Chance((6,)), [1])


def test_a_question_stands_for_those_who_stay_and_the_rules_hear_later():
    game = LocalGame(TOY, 3)
    game.leave(1)
    assert (list(game.prompts()), game.rules.table.left) == ([0, 2], frozenset())
    game.play([lambda prompt: 1] * 3)
    assert game.events == [{"kind": "bids", "bids": [2, None, 2], "left": [1]}]


def test_a_request_that_needs_nobody_any_more_is_passed_over():
    match, _ = at_the_roll()
    match.roll([0])
    assert isinstance(match.request, Show)
    match.leave([0, 1, 2])
    assert match.take_events()[0]["bids"] == [None] * 3
    assert (match.request, match.result) == (None, Result(()))


def test_the_rules_can_call_a_game_settled():
    game = LocalGame(TOY, 3)
    game.leave(1, 2)
    game.leave(0)
    assert (game.result, game.prompts()) == (Result((0,)), {})


def test_every_open_question_needs_an_answer():
    game = LocalGame(TOY, 3)
    with pytest.raises(ValueError, match="exactly the seats"):
        game.answer({0: game.prompts()[0].options[0]})


def test_data_is_the_same_only_in_the_same_types():
    assert same({"a": [1, (2, None)]}, {"a": (1, [2, None])})
    assert not any(same(*pair) for pair in [(1, True), (1, 1.0), ([1], [1, 1]), ("a", ["a"]), ({}, [])])


def test_a_game_refuses_what_it_does_not_have():
    with pytest.raises(InputError, match="3 to 4 players, not 5"):
        LocalGame(replace(TOY, players=range(3, 5)), 5)
    with pytest.raises(InputError, match="It has: default, random"):
        TOY.bot("clever")
    with pytest.raises(InputError, match="no ruleset keys"):
        TOY.check_ruleset({"life": 1})
    game = LocalGame(TOY, 3)
    assert TOY.bot("default")(game.setup, Random(0))(game.prompts()[0]) in (0, 1)
