"""The `search` bot, and the check of the hooks that games give it."""

import pickle
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from p2parena import Ask, End, InputError, find_game, play, verify
from p2parena.engine import LocalGame, Option, Question, Result, search_bot
from p2parena.testing import Violation, check_game, conformance
from tests.engine.imagined import DICE, FOUR, GO_ON, first_prompt, game_of, play_on
from tests.table import Table

pytestmark = pytest.mark.filterwarnings("error:The search bot")
PICK = Question("pick", "Which?", lambda eyes: [Option({"number": number}) for number in range(5)])


def choice(game, prompt, playouts=60, seed=0):
    return search_bot(playouts)(LocalGame(game, 2).setup, Random(seed))(prompt)


def four_after(columns):
    local = LocalGame(FOUR, 2)
    for column in columns:
        local.answer(dict.fromkeys(local.prompts(), Option({"column": column})))
    (prompt,) = local.prompts().values()
    return prompt


def test_it_takes_a_win_and_blocks_a_loss():
    assert choice(FOUR, four_after([5, 0, 5, 0, 5, 1]), 200) == 5
    assert choice(FOUR, four_after([2, 0, 2, 6, 2]), 1000) == 2


def test_a_seed_repeats():
    choices = [[choice(FOUR, four_after([]), 20, seed) for seed in range(6)] for _ in range(2)]
    assert choices[0] == choices[1]
    assert len(set(choices[0])) > 1


def test_a_playout_stops_at_the_next_score_and_is_judged_by_it():
    def script(table, cards):
        table.score([9, 0])
        number = (yield from table.ask(0, PICK)).move["number"]
        table.score([number, 0 if number == 2 else 5])
        yield from table.ask(1, GO_ON)
        raise AssertionError("a playout went on past the score")

    assert {choice(game_of(script), first_prompt(game_of(script)), seed=seed) for seed in range(5)} == {2}


def test_a_win_counts_for_more_than_a_score():
    def script(table, cards):
        number = (yield from table.ask(0, PICK)).move["number"]
        table.score([100 * number, 0])
        return Result((0 if number == 1 else 1,))

    assert choice(game_of(script), first_prompt(game_of(script))) == 1


@pytest.mark.parametrize("playouts", [2, 7, 50])
def test_it_keeps_to_its_playouts(playouts):
    played = []

    def script(table, cards):
        played.append((yield from table.ask(0, PICK)))
        return Result(())

    choice(game_of(script), first_prompt(game_of(script)), playouts)
    assert playouts - 1 <= len(played) <= playouts


@pytest.mark.parametrize("moves_so_far", [0, 1000, 5000])
def test_a_long_history_or_an_endless_game_does_not_make_a_move_longer(moves_so_far):
    steps = count()

    def script(table, cards):
        while True:
            next(steps)
            yield from table.ask(0, GO_ON)

    local = LocalGame(game_of(script), 2)
    play_on(local, Random(0), moves=moves_so_far)
    before = next(steps)
    assert choice(game_of(script), local.prompts()[0], playouts=20) in (0, 1)
    assert next(steps) - before < 6000


@pytest.mark.parametrize("playouts", [1, 0, 2.5, "9", True])
def test_a_budget_is_a_number_of_playouts(playouts):
    with pytest.raises(InputError, match="at least 2 playouts"):
        search_bot(playouts)


def test_a_maker_can_be_sent_to_another_process():
    maker, prompt = pickle.loads(pickle.dumps(search_bot(20))), four_after([3])
    assert maker(None, Random(0))(prompt) == choice(FOUR, prompt, 20)


def sealing(table, cards):
    """Seat 1 must seal an even number."""
    question = Question("seal", "Which?", lambda eyes: [Option({}, seals=(value,)) for value in (2, 4)])
    answer = yield from table.ask(1, question)
    cards += answer.sealed if answer else ()
    for _ in range(4):
        yield from table.ask(0, GO_ON)
    yield from table.show({1: cards})
    if cards and 1 not in table.left and table.face(cards[0]) % 2:
        table.report(1, "It is odd.", proved=True)
    return Result((0,))


def guessing(value):
    return game_of(sealing, guess=lambda rules, eyes, rng: {card: value() for card in rules.cards})


@pytest.mark.parametrize(
    ("game", "cause"),
    [(game_of(sealing), "`Rules.guess_sealed` gives no value"), (guessing(list), "TypeError")],
)
def test_where_it_cannot_search_it_warns_once_and_the_table_plays_on(game, cause):
    with pytest.warns(UserWarning, match=f"moves at random .*{cause}") as warned:
        table = Table(2, game, bot="search").run()
    assert len(warned) == 1
    assert all(peer._chain.match.result == Result((0,)) for peer in table.peers.values())


@pytest.fixture
def in_one_process(monkeypatch):
    """Another process could not import a scripted game."""
    monkeypatch.setattr(conformance, "_check_hash_seeds", lambda *arguments: None)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (lambda: None, "gives no value"),
        (lambda: 2.0, "is of type float"),
        (count(0, 2).__next__, "take all its luck from `rng`"),
        (list, "cannot be played on"),
        (lambda: 3, "guessed to cheat: It is odd"),
    ],
)
def test_check_game_finds_a_bad_guess(in_one_process, value, cause):
    with pytest.raises(Violation, match=cause):
        check_game(guessing(value), players=[2])


@pytest.mark.parametrize("game", [guessing(lambda: 2), game_of(sealing)])
def test_check_game_passes_a_good_guess_or_none(in_one_process, game):
    assert check_game(game, players=[2]) is None


@pytest.mark.parametrize("points", [[1], [1, 0.5], {0: 1, "b": 2}])
def test_check_game_finds_a_bad_score(in_one_process, points):
    def script(table, cards):
        yield from table.ask(0, GO_ON)
        table.score(points)

    with pytest.raises(Violation, match="a whole number for each of 2 seats"):
        check_game(game_of(script), players=[2])


@pytest.mark.parametrize(
    "game", [*map(find_game, ("oracle", "ring", "hearts", "holdem")), DICE], ids=lambda game: game.id
)
def test_each_long_game_gives_scores_and_can_be_searched(game):
    local = LocalGame(game, 3)
    asked = [prompt for prompt, _ in play_on(local, Random(0), moves=70) if len(prompt.options) > 1]
    assert {len(score) for score in local.scores} == {3}
    assert search_bot(6)(local.setup, Random(0))(asked[-1]) in range(len(asked[-1].options))


@pytest.mark.slow
def test_it_beats_random_at_four_in_a_row():
    wins = 0
    for number in range(20):
        local, seat = LocalGame(FOUR, 2), number % 2
        names = ["search" if each == seat else "random" for each in (0, 1)]
        wins += local.play([FOUR.bot(name)(local.setup, Random(number)) for name in names]).winners == (seat,)
    assert wins >= 18


@pytest.mark.slow
async def test_it_thinks_in_a_thread_at_a_real_table_and_can_make_the_suggestions():
    game = replace(DICE, bots={"default": search_bot(20)})
    async with play(game, players=2, opponents=search_bot(20)) as seat:
        async for event in seat:
            if isinstance(event, Ask):
                seat.choose(event.id, await seat.suggest(event.id))
            elif isinstance(event, End):
                break
    assert verify(event.transcript, game=game).status == "finished"
