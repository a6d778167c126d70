"""What Hearts and hold'em must both do."""

from random import Random

import pytest

from p2parena import InputError, find_game, installed_games
from p2parena.engine import LocalGame, playing_cards
from p2parena.testing import check_game
from tests.games.leaving import Interrupted
from tests.games.stacking import events
from tests.protocol.test_schemas import Checker, kinds

ONE_HAND = {"target": 1}
FEW_HANDS = {"stack": 100, "hands_per_level": 1}


def bots(game, local, names, seed):
    return [game.bot(name)(local.setup, Random(f"{seed} {seat}")) for seat, name in enumerate(names)]


def test_the_own_games_are_listed_first():
    assert [game.id for game in installed_games()][:4] == ["oracle", "ring", "hearts", "holdem"]


def test_playing_cards_are_named_and_drawn():
    assert len(set(map(playing_cards.name, playing_cards.DECK))) == 52
    assert [playing_cards.rank(face) for face in ("2c", "Td", "As")] == [2, 10, 14]
    drawn = [playing_cards.draw(face) for face in ("Th", "As", None)]
    assert [(each["face"], each["colour"]) for each in drawn] == [
        ("10♥", "red"),
        ("A♠", "plain"),
        (None, "plain"),
    ]


@pytest.mark.parametrize(("game", "values"), [("hearts", {"target": 0}), ("holdem", {"hands_per_level": 0})])
def test_a_ruleset_is_bounded(game, values):
    with pytest.raises(InputError, match=next(iter(values))):
        find_game(game).check_ruleset(values)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "ruleset"),
    [("hearts", 3, ONE_HAND), ("hearts", 4, ONE_HAND), ("holdem", 2, FEW_HANDS), ("holdem", 4, FEW_HANDS)],
)
def test_it_conforms(game, players, ruleset):
    check_game(game, players=[players], ruleset=ruleset)


def interrupted_games(game, players, ruleset, groups):
    """One game for each of its requests and each group of leavers."""

    def run(**leaving):
        local = Interrupted(game, players, 3, ruleset=game.check_ruleset(ruleset), **leaving)
        local.play(bots(game, local, ["random"] * players, 3), check=False)
        return local

    requests = run().requests
    assert {"Mix", "Deal", "Ask"} <= set(requests)
    for at in range(len(requests)):
        for leavers in groups:
            local = run(at=at, leavers=leavers)
            assert not local.findings and not set(local.result.winners) & set(leavers)
            for eyes in map(local.eyes, (None, *range(players))):
                assert local.rules.layout(eyes)
            assert all(isinstance(local.rules.narrate(each, local.eyes(0)), str) for each in local.events)
            yield local


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4])
def test_hearts_ends_whoever_leaves_at_any_request(players):
    groups = [(0,), (1,), (2,), (0, 2), (0, 1, 2)]
    for local in interrupted_games(find_game("hearts"), players, ONE_HAND, groups):
        assert bool(local.result.winners) == (len(local.leavers) < players)
        played = [event["face"] for event in events(local, "play")]
        if events(local, "score"):
            assert len(set(played)) == len(played) >= 51
            assert sum(event["points"] for event in events(local, "trick")) == 26


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 5])
def test_holdem_loses_no_chip_but_a_leavers_at_any_request(players):
    groups = [(0,), (1,), (2,), (0, 1), (1, 2)]
    for local in interrupted_games(find_game("holdem"), players, {"hands_per_level": 1}, groups):
        stacks, gone, is_spoilt = [1000] * players, set(), False
        for event in local.events:
            if event["kind"] == "out" and event["left"]:
                gone.add(event["seat"])
                is_spoilt = True
            elif event["kind"] in ("act", "show", "win"):
                assert event["seat"] not in gone
            elif event["kind"] == "stacks":
                lost = sum(stacks) - sum(event["stacks"])
                assert 0 <= lost <= (sum(stacks[seat] for seat in gone) if is_spoilt else 0)
                stacks, is_spoilt = event["stacks"], False


@pytest.mark.slow
@pytest.mark.parametrize(("name", "ruleset"), [("hearts", {"target": 30}), ("holdem", {"stack": 200})])
def test_games_show_every_described_kind_and_nothing_else(name, ruleset):
    game, checker = find_game(name), Checker(name)
    for seed, at in enumerate([None, 2, 20, None]):
        rng = Random(seed)
        local = Interrupted(game, 4, seed, ruleset=game.check_ruleset(ruleset), at=at, leavers=[1])
        while not local.result:
            chosen = {}
            for seat, prompt in local.prompts().items():
                chosen[seat] = rng.choice(prompt.options[:3])
                if prompt.topic == "open" and seed == 3:
                    chosen[seat] = chosen[seat]._replace(move={"do": "wait"}, shows=())
                for part, value in (
                    ("topic", prompt.topic),
                    ("move", chosen[seat].move),
                    ("view", prompt.view),
                ):
                    checker.check(part, value)
            local.answer(chosen)
        for event in local.events:
            checker.check("event", event)
        checker.check("details", local.result.details)
    assert all(checker.seen[part] == set(kinds(name, part)) for part in ("move", "event"))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "least"), [("hearts", 30), ("holdem", 18)])
def test_the_default_bot_beats_three_random_ones(name, least):
    game, wins = find_game(name), 0
    for seed in range(40):
        local = LocalGame(game, 4, seed)
        result = local.play(bots(game, local, ["default", *["random"] * 3], seed), check=False)
        wins += 0 in result.winners
    assert wins >= least
