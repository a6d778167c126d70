import pytest

from p2parena.engine import Pile, Table
from p2parena.engine.requests import Chance


@pytest.fixture
def table():
    return Table(["Ada", "Bo"], {}, [None, None], 1)


def outcome(play, answer=None):
    with pytest.raises(StopIteration) as end:
        play.send(answer)
    return end.value.value


def test_a_report_on_a_seat_that_does_not_exist_is_refused(table):
    with pytest.raises(ValueError, match="no seat 2"):
        table.report(2, "Cy peeked.", proved=True)


def test_a_draw_picks_from_the_shrinking_pool(table):
    pile = Pile(list("abcd"), ["z"])
    play = table.draw(pile, 2)
    assert next(play) == Chance((4, 3))
    assert outcome(play, [1, 2]) == ["b", "d"]
    assert pile == Pile(["a", "c"], ["z"])


def test_the_bottom_comes_after_the_pool_and_in_order(table):
    pile = Pile(list("ab"), list("xyz"))
    play = table.draw(pile, 4)
    assert next(play) == Chance((2, 1))
    assert outcome(play, [1, 0]) == list("baxy")
    assert len(pile) == 1


@pytest.mark.parametrize(("pool", "count", "drawn"), [("a", 5, "axy"), ("", 1, "x"), ("abc", 0, "")])
def test_a_draw_that_leaves_nothing_to_chance_makes_no_request(table, pool, count, drawn):
    assert outcome(table.draw(Pile(list(pool), list("xy")), count)) == list(drawn)


def test_several_piles_share_one_round_of_chance(table):
    play = table.draw_all([(Pile(list("abc")), 2), (Pile(list("xy")), 1)])
    assert next(play) == Chance((3, 2, 2))
    assert outcome(play, [2, 0, 1]) == [["c", "a"], ["y"]]


def test_only_hidden_cards_are_asked_to_be_shown(table):
    play = table.shuffle({0: table.new_cards("ab"), 1: []})
    assert list(next(play).decks) == [0]
    hidden = outcome(play, {})[0]
    face_up = table.new_cards("c")
    assert [table.face(card) for card in hidden + face_up] == [None, None, "c"]
    assert next(table.show({0: hidden + face_up, 1: face_up})).handles == {0: tuple(hidden)}
