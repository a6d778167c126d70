"""Bots that are given as functions, and matches in which the bots take each seat in turn."""

import os
import sys
from dataclasses import replace
from functools import partial
from importlib.metadata import EntryPoint
from types import ModuleType

import pytest

import p2parena
from p2parena import registry, simulation, workers
from p2parena.engine import Game, Option, Question, Result, Rules
from p2parena.shares import wilson_interval
from p2parena.testing.tiny import TINY

SHORT = {"start": {"life": 1, "shield": 0}}


class Claim(Rules):
    """Whoever chooses option 1 wins."""

    def play(self):
        question = Question("claim", "Win?", lambda eyes: [Option({"win": False}), Option({"win": True})])
        answers = yield from self.table.ask_all(dict.fromkeys(self.table.seats, question))
        return Result(tuple(seat for seat, answer in answers.items() if answer.move["win"]))

    def view(self, eyes):
        return {}


CLAIM = Game(id="claim", title="Claim", version=1, players=range(2, 5), rules=Claim)


def never(prompt):
    return 0


def always(prompt, option=1):
    return option


def in_seat_0(prompt):
    return int(prompt.seat == 0)


def at_random(setup, rng):
    return lambda prompt: rng.randrange(len(prompt.options))


class AtRandom:
    def __init__(self, setup, rng):
        self.rng = rng

    def __call__(self, prompt):
        return self.rng.randrange(len(prompt.options))


class Counting:
    def __init__(self):
        self.questions = 0

    def __call__(self, prompt):
        self.questions += 1
        return self.questions % len(prompt.options)


def match(*bots, games=12, game=CLAIM, **options):
    return p2parena.simulate(game, players=len(bots), games=games, bots=bots, **options)


def figures(result):
    return replace(result, seconds=0, bots=())


@pytest.mark.parametrize("maker", [at_random, AtRandom])
def test_a_maker_plays_as_the_named_bot_that_it_copies(maker):
    assert figures(match(maker, "random", games=40)) == figures(match("random", "random", games=40))


@pytest.mark.parametrize("bot", [always, lambda prompt: 1, partial(lambda n, prompt: n, 1)])
def test_a_function_of_the_prompt_is_a_bot(bot):
    assert match(never, bot).wins == (0, 12)


async def slowly(prompt):
    return 0


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (7, "This is 7"),
        (lambda: 0, "needs 0 arguments"),
        (lambda *anything: 0, "needs 0 arguments"),
        (lambda a, b, c: 0, "needs 3 arguments"),
        (lambda prompt, *, depth: 0, "keyword argument depth"),
        (slowly, "slowly is async"),
        (lambda prompt, rng: 0, r"called with \(setup, rng\), and returned 0"),
        (lambda prompt: 2, "'claim' with 2. .* from 0 to 1"),
        (lambda prompt: -1, "with -1"),
        (lambda prompt: True, "with True"),
        (lambda prompt: 1.0, "with 1.0"),
        (lambda prompt: None, "with None"),
        (lambda prompt: prompt.options[0], "with a value of the type Option"),
    ],
)
def test_what_is_no_bot_or_no_answer_gets_an_error_that_says_why(bot, words):
    with pytest.raises(p2parena.InputError, match=words) as caught:
        match("random", bot)
    assert caught.value.code == "bad-bot"


def test_one_bot_in_place_of_the_list_is_refused():
    with pytest.raises(p2parena.InputError, match="a bot for each of the 2 seats"):
        p2parena.simulate(CLAIM, players=2, games=1, bots=never)


def test_a_named_bot_may_still_count_from_the_end_but_not_past_it():
    bots = {"last": lambda setup, rng: lambda prompt: -1, "wild": lambda setup, rng: lambda prompt: 2}
    game = replace(CLAIM, bots=bots)
    assert match("last", never, game=game).wins == (12, 0)
    with pytest.raises(p2parena.InputError, match="The bot wild answered"):
        match("wild", never, game=game)


def test_the_list_of_bots_has_the_games_own_and_the_plug_ins_that_load(monkeypatch):
    targets = {"tiny.added": f"{__name__}:at_random", "tiny.broken": "no_such_module:bot", "ring.other": "os"}
    points = {name: EntryPoint(name, target, registry.BOTS_GROUP) for name, target in targets.items()}
    common = p2parena.installed_bots(TINY)
    monkeypatch.setattr(registry, "_entry_points", lambda group: points)
    assert common[:2] == ["default", "random"]
    assert p2parena.installed_bots(replace(TINY, bots={"own": at_random})) == [*common, "own", "added"]


def test_wins_follow_the_bot_from_seat_to_seat():
    result = match(always, never, never, games=7, rotate=True)
    assert (result.bots, result.wins) == (("always", "never", "never"), (3, 2, 2))
    assert [(each.bot, each.seats, each.wins, each.share, each.fair) for each in result.shares] == [
        ("always", 1, 7, 1, pytest.approx(1 / 3)),
        ("never", 2, 0, 0, pytest.approx(2 / 3)),
    ]
    assert (result.shares[0].high, result.shares[1].low) == (1, 0)
    assert match(always, never).shares == ()


def test_a_seats_advantage_is_shared_out():
    shares = match(in_seat_0, partial(in_seat_0), partial(in_seat_0), rotate=True).shares
    assert [(each.bot, each.wins) for each in shares] == [
        ("in_seat_0", 4),
        ("in_seat_0 2", 4),
        ("in_seat_0 3", 4),
    ]


def test_a_game_counts_once_for_a_bot_however_many_win():
    result = match(always, always, lambda prompt: 1, rotate=True)
    assert result.wins == (12, 12, 12)
    assert [(each.wins, each.fair) for each in result.shares] == [(12, 1), (12, 1)]


def test_a_game_that_nobody_wins_counts_for_no_bot():
    result = match(in_seat_0, never, rotate=True)
    assert result.no_winner == 6
    assert [(each.share, each.fair) for each in result.shares] == [(0.5, 0.25), (0, 0.25)]


def test_a_function_is_not_taken_for_the_bot_whose_name_it_has():
    def random(prompt):
        return 0

    assert [each.bot for each in match(random, "random", rotate=True).shares] == ["random 2", "random"]


@pytest.mark.parametrize(("wins", "games"), [(1, 29), (15, 148), (81, 263)])
def test_the_interval_ends_where_the_score_test_rejects(wins, games):
    low, high = wilson_interval(wins, games)
    scores = [(wins - games * end) / (games * end * (1 - end)) ** 0.5 for end in (low, high)]
    assert scores == pytest.approx([1.959964, -1.959964])


def test_only_bots_that_a_worker_would_play_alike_are_sent_to_one(monkeypatch):
    def is_sent(bot):
        sent = []
        monkeypatch.setattr(simulation, "map_on_cores", lambda *work: sent.append(work) or map(*work))
        assert match(bot, "default", game="oracle", games=1, ruleset=SHORT).decisions > 0
        return bool(sent)

    scripts_own = {"__name__": "__main__"}
    exec("def bot(setup, rng): return lambda prompt: 0", scripts_own)
    monkeypatch.setattr(sys.modules["__main__"], "bot", scripts_own["bot"], raising=False)
    assert all(map(is_sent, ["random", never, at_random, AtRandom, partial(at_random)]))
    assert not any(
        map(is_sent, [lambda prompt: 0, Counting(), scripts_own["bot"], partial(scripts_own["bot"])])
    )


@pytest.mark.slow
@pytest.mark.parametrize("importable", [True, False])
def test_workers_give_the_same_figures_and_no_traceback(monkeypatch, capfd, tmp_path, importable):
    source = (
        "import os\n"
        "def maker(setup, rng):\n"
        f"    open(os.path.join({str(tmp_path)!r}, f'{{os.getpid()}}.pid'), 'w').close()\n"
        "    return lambda prompt: rng.randrange(len(prompt.options))\n"
    )
    module = ModuleType("my_bots")
    exec(source, vars(module))
    monkeypatch.setitem(sys.modules, "my_bots", module)
    if importable:
        (tmp_path / "my_bots.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(workers, "_SAMPLE_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTH_WORKERS_SECONDS", 0)
    results = []
    for cores in (1, 2):
        monkeypatch.setattr(workers, "core_count", lambda cores=cores: cores)
        results.append(figures(match(module.maker, "random", game="oracle", ruleset=SHORT, rotate=True)))
    assert results[0] == results[1]
    assert ({path.stem for path in tmp_path.glob("*.pid")} != {str(os.getpid())}) == importable
    assert capfd.readouterr().err == ""
