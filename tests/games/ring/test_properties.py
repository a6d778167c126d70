"""What holds in any game, over seeded ones."""

import json
from copy import deepcopy
from random import Random

import pytest

import p2parena
from p2parena.engine import LocalGame
from p2parena.engine.match import Match
from p2parena.games.ring import GAME
from p2parena.games.ring.rules.model.board import Board
from p2parena.testing import check_game
from p2parena.wire.codec import flatten, unflatten
from tests.games.ring.helpers import CARDS, SHORT, bots_for, finished, step

pytestmark = pytest.mark.slow

MIXED = ("default", "random") * 4
GAMES = [(MIXED[:players], seed) for players, seed in ((4, 1), (5, 1), (6, 2), (7, 3), (8, 4))]


@pytest.mark.parametrize(("bots", "seed"), [*GAMES, (("default",) * 6, 5)])
def test_no_event_links_two_things_that_are_immune_to_each_other(bots, seed):
    board, links = Board(len(bots)), 0
    for event in finished(bots, seed).events:
        if event["kind"] == "neighbours":
            board.lift_immunity(*event["seats"])
        seats = {event[key]["seat"] for key in ("source", "target") if event.get(key)}
        seats |= {event[key] for key in ("seat", "by") if event.get(key) is not None}
        assert not any(board.immune(one, other) for one in seats for other in seats), event
        links += len(seats) > 1
    assert links > 50


@pytest.mark.parametrize(("bots", "seed"), GAMES)
def test_honest_players_pass_the_audit_and_every_event_is_plain_data_with_words(bots, seed):
    game = finished(bots, seed)
    assert game.result.details["audit"] == []
    assert unflatten(flatten(game.events)) == game.events
    silent = {event["kind"] for event in game.events if not game.rules.narrate(event, game.eyes(0))}
    assert silent <= {"channel", "plan", "activate", "enter", "gone"}


def test_offered_options_are_accepted_and_labelled_apart():
    game, rng = LocalGame(GAME, 3, 2, ruleset=SHORT), Random(0)
    bots, topics = bots_for(game, MIXED[:3]), set()
    while game.result is None:
        for seat, prompt in game.prompts().items():
            assert len(set(prompt.labels)) == len(prompt.options)
            # Judging is quadratic, so only the longest lists are sampled.
            for option in prompt.options if len(prompt.options) <= 60 else rng.sample(prompt.options, 20):
                game.check(seat, option)
            topics.add(prompt.topic)
        step(game, bots)
    assert topics >= {"mage", "plan", "quickcast", "activate", "reveal"}


def test_another_seats_hidden_cards_change_nothing_for_this_seat():
    game, rng = LocalGame(GAME, 3, 4, ruleset=SHORT), Random(0)
    bots, face_down = bots_for(game, ["random", "random", "default"]), 0

    def seen(events):
        prompts = game.prompts()
        own = (prompts[0].options, prompts[0].labels) if 0 in prompts else None
        views = [game.rules.view(game.eyes(seat)) for seat in (0, None)]
        told = [game.rules.narrate(event, game.eyes(0)) for event in events]
        return own, views, told, {seat: (p.topic, p.text, p.order) for seat, p in prompts.items()}

    while game.result is None and game.rules.arena.round < 7:
        before, real = seen(game.events[-5:]), dict(game._secrets[1])
        hidden = game._match.ledger.still_hidden(real)
        game._secrets[1].update({handle: rng.choice(list(CARDS)) for handle in hidden})
        assert seen(game.events[-5:]) == before
        game._secrets[1].update(real)
        face_down += bool(game.rules.arena.face_down(1))
        step(game, bots)
    assert face_down


def test_later_play_does_not_change_an_earlier_view_or_event():
    game = LocalGame(GAME, 2, 3, ruleset=SHORT)
    bots, kept = bots_for(game, ["default"] * 2), []
    while game.result is None:
        data = [game.rules.view(game.eyes(0)), game.events[-8:]]
        kept.append((data, json.dumps(data)))
        step(game, bots)
    assert all(json.dumps(data) == text for data, text in kept)


def test_the_order_of_a_rulesets_keys_changes_nothing():
    game = LocalGame(GAME, 4, 0, ruleset=unflatten(flatten(deepcopy(SHORT))))
    game.play(bots_for(game, MIXED[:4]), check=False)
    assert game.events == finished(MIXED[:4], 0).events


@pytest.mark.parametrize("leavers", [(0,), (1, 2), (0, 1, 2)])
def test_seats_can_leave_at_any_request(monkeypatch, leavers):
    """Dice and showings included, which `LocalGame.leave` cannot interrupt."""
    frail = GAME.check_ruleset({"start": {"life_change": -26, "mana": 40}, "limits": {"rounds": 6}})
    script, requests, leave_at = {}, 0, -1
    resume = Match._resume

    def resume_then_leave(match, value):
        nonlocal requests
        resume(match, value)
        requests += 1
        if requests == leave_at:
            match.leave(leavers)

    def play():
        game, rng = LocalGame(GAME, 3, 1, ruleset=frail), Random(0)
        bots = bots_for(game, ["default"] * 3, seed=1)
        while game.result is None:
            if leave_at < 0:
                prompts = game.prompts().items()
                script[requests] = {seat: prompt.options[bots[seat](prompt)] for seat, prompt in prompts}
            if leave_at < 0 or requests < leave_at:
                game.answer(script[requests], check=False)
            else:
                game.answer({seat: rng.choice(p.options) for seat, p in game.prompts().items()}, check=False)
        return game

    monkeypatch.setattr(Match, "_resume", resume_then_leave)
    assert {"strike", "out"} <= {event["kind"] for event in play().events}
    for leave_at in range(1, requests):  # noqa: B007 (read by the closures)
        requests = 0
        faults = play().result.details["audit"]
        assert {(fault["seat"], fault["outcome"]) for fault in faults} <= {
            (seat, "skipped") for seat in leavers
        }


def test_the_game_keeps_the_engines_bargain():
    ruleset = GAME.check_ruleset({"start": {"life_change": -28}, "limits": {"rounds": 4}})
    assert check_game(GAME, players=[3], ruleset=ruleset, drops=3) is None


def test_the_default_bot_uses_the_whole_game_and_beats_random():
    games = [finished(("default", "random"), seed, "standard") for seed in range(10)]
    assert sum(game.result.details["titles"]["last_alive"] == [0] for game in games) >= 9
    own = [event for game in games for event in game.events if (event.get("source") or {}).get("seat") == 0]
    assert {CARDS[event["card"]].type for event in own if event["kind"] == "cast" and event["card"]} == {
        card.type for card in CARDS.values()
    }


def test_default_bots_end_their_games_by_kills_within_25_rounds():
    ends = [finished(("default",) * 2, seed, "standard").events[-1] for seed in range(10)]
    assert sum(end["how"] == "last-mage" and end["round"] <= 25 for end in ends) >= 9


@pytest.fixture
def frail(tmp_path):
    """A ruleset for big tables, whose mages soon die."""
    path = tmp_path / "frail.toml"
    path.write_text("[start]\nlife_change = -28\nmana = 20\n")
    return path


def test_a_game_of_32_finishes_in_simulate(frail):
    result = p2parena.simulate("ring", players=32, games=1, ruleset=frail)
    assert (result.no_winner, result.means["ended by the round limit"]) == (0, 0)
    assert result.means["kills"] > 24


async def test_eight_players_over_real_sockets_finish_and_verify(tmp_path, frail):
    out = tmp_path / "game.p2pa"
    async with p2parena.demo("ring", players=8, seed=1, ruleset=frail, out=out, home=tmp_path) as seat:
        [end] = [event async for event in seat if isinstance(event, p2parena.End)]
    verdict = p2parena.verify(out)
    assert (verdict.status, verdict.winners, verdict.removed) == ("finished", end.winners, ())
    assert verdict.to_json()["titles"]["first_kill"]
    assert verdict.details["audit"] == []
