"""`check_game` lets a seat lie in each kind of proof about mixed cards, and drops it there."""

from dataclasses import replace

import pytest

from p2parena.dealer.dealer import Dealer
from p2parena.dealer.shared.tasks import Task
from p2parena.dealer.stages import Stage
from p2parena.engine import Result, Rules
from p2parena.testing import Violation, check_game, lies, recording
from p2parena.testing.sharing import SHARING, Sharing


class Showing(Rules):
    """The second showing is of the deck's last hidden card."""

    def play(self):
        cards = yield from self.table.mix(self.table.new_cards(["one", "two"]))
        yield from self.table.deal({0: cards[:1], 1: cards[1:]})
        yield from self.table.show({0: cards[:1]})
        yield from self.table.show({1: cards[1:]})
        return Result(())

    def view(self, eyes):
        return {}


class CountsOnOneLeaver(Sharing):
    def play(self):
        result = yield from super().play()
        assert len(self.table.left) < 2
        return result


SHOWING, FRAGILE = (replace(SHARING, rules=rules) for rules in (Showing, CountsOnOneLeaver))


@pytest.fixture
def struck(monkeypatch):
    """The stage of each lie that is told."""
    stages = []

    def check_lie(dealer, *others):
        stages.append(dealer.stage)
        lies.check_lie(dealer, *others)

    monkeypatch.setattr(recording, "check_lie", check_lie)
    return stages


@pytest.mark.parametrize("seed", [0, 1])
def test_a_seat_lies_at_every_stage_that_the_game_reaches(struck, seed):
    check_game(SHARING, players=[4], drops=0, seed=seed)
    assert set(struck) == set(Stage) - {Stage.COMMIT, Stage.REVEAL, Stage.SHUFFLE, Stage.SHOW}


def test_a_seat_lies_about_a_card_that_it_must_show(struck):
    check_game(SHOWING, players=[2], drops=0)
    assert Stage.SHOW in struck


def test_rules_that_fail_when_a_liar_is_the_second_to_go_are_caught():
    with pytest.raises(Violation, match=r"Lying: .*AssertionError"):
        check_game(FRAGILE, players=[4], drops=0)


@pytest.mark.parametrize(
    ("kind", "check", "answer", "cause"),
    [
        (Task, "holds", True, "accept a lie in seat .'s key"),
        (Task, "holds", False, "refuse seat .'s key"),
        (Dealer, "_plays", True, "a lie in seat .'s move"),
    ],
)
def test_a_dealer_that_misjudges_a_proof_is_caught(monkeypatch, kind, check, answer, cause):
    monkeypatch.setattr(kind, check, lambda *_: answer)
    with pytest.raises(Violation, match=cause):
        check_game(SHARING, players=[3], drops=0)
