"""What must hold throughout any game, checked over seeded games of random moves."""

import json
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from p2parena.engine import Option
from p2parena.engine.requests import Ask, Chance, Show, Shuffle
from p2parena.errors import ProtocolError
from p2parena.games.oracle.rules.cards import ELEMENT, ELEMENTS, SPECIAL_FACES, STANDARD_FACES
from tests.games.oracle.helpers import Stepped, of_kind, ruleset

SHORT = {"life": 8, "oinks": 3}


def spellbound(players, seed):
    """A short game in which half of all cards are special, and many spells make requests."""
    meddling = {"attack": {"mill": 2, "discard": 1}, "block": {"expose": 1, "discard": 1, "reflect": 2}}
    spells = dict.fromkeys(STANDARD_FACES[::4], meddling)
    rules = ruleset(start=SHORT, spells=spells, tournament={"enabled": True, "budget": 36})
    return Stepped(players, seed, ruleset=rules, decks=[list(SPECIAL_FACES[::2])] * players)


def cards_of(player):
    return player.hand + player.bar + player.discard + player.deck.pool + player.deck.bottom


def oinks_gone(events):
    gone = Counter()
    for event in events:
        if event["kind"] == "acquire" and event["price"] == "oink":
            gone[ELEMENT[event["face"]]] += 1
        elif event["kind"] == "deck-out":
            gone.update(dict.fromkeys(ELEMENTS, event["cost"]))
        elif event["kind"] == "out" and event["killer"] is None:
            gone.update(event["oinks"])
    return gone


@pytest.mark.parametrize("players", range(2, 13))
def test_cards_and_oinks_are_conserved_and_the_game_ends(players):
    game = Stepped(players, players)
    state, gone, seen = game.state, Counter(), 0
    for number, request in enumerate(game.steps()):
        gone.update(oinks_gone(game.events[seen:]))
        seen = len(game.events)
        for element in ELEMENTS:
            assert sum(player.oinks[element] for player in state.players) + gone[element] == 5 * players
        player = state.players[number % players]
        expected = {face + "*" * (f"{face}*" in player.specials) for face in STANDARD_FACES}
        assert sorted(map(game.eyes(player.seat).get, cards_of(player))) == sorted(expected)
        assert min(player.oinks.values()) >= 0 and 0 <= player.life <= 20
        assert len(player.hand) <= 5 and len(player.bar) <= 2
        if isinstance(request, Ask):
            spells = state.oracle + state.spell_deck.pool + state.spell_deck.bottom
            spells += [face for player in state.players for face in player.specials]
            assert sorted(spells) == sorted(SPECIAL_FACES)
    (winner,) = game.result.winners
    assert state.players[winner].kills == max(player.kills for player in state.players)


def mutations(option, own, others, rng):
    move = option.move
    yield option._replace(move={**move, "extra": 1})
    yield option._replace(seals=("sealed",))
    yield option._replace(shows=option.shows[1:])
    yield option._replace(shows=(*option.shows, rng.choice(own)))
    yield option._replace(shows=(*option.shows, rng.choice(others)))
    for do in ("end", "take"):
        yield Option({"do": do})
    for key, value in move.items():
        yield option._replace(move={name: kept for name, kept in move.items() if name != key})
        if isinstance(value, int):
            wrong = [value + 1, value - 1, float(value), bool(value)]
        else:
            wrong = {"do": ["block", "throw", "discard", "charge", "fetch"], "kind": ["twins", "super"]}.get(
                key, ["free", "oink", "fire-1*", []]
            )
        yield from (option._replace(move={**move, key: other}) for other in wrong)
    for card in (rng.choice(own), rng.choice(others)):
        if "cards" in move:
            for cards in ([card, *move["cards"][1:]], [*move["cards"], card], move["cards"] * 2):
                yield Option({**move, "cards": cards}, tuple(cards))
        elif "card" in move:
            yield Option({**move, "card": card}, (card,) * len(option.shows))


@pytest.mark.parametrize("players", [2, 3, 12])
def test_every_offered_option_is_accepted_and_nothing_else_is(players):
    game, rng, refused = spellbound(players, 1), Random(0), 0

    def as_sent(option):
        return json.dumps(option.move), game._match.ledger.still_hidden(option.shows), option.seals

    for _ in game.steps():
        if game.decisions > 70 or not isinstance(game.request, Ask):
            continue
        ((seat, prompt),) = game.prompts().items()
        assert len(set(prompt.labels)) == len(prompt.options) > 0
        for option in prompt.options:
            game.check(seat, option)
        legal = set(map(as_sent, prompt.options))
        own, others = cards_of(game.state.players[seat]), cards_of(game.state.players[seat - 1])
        for forged in mutations(game._pick(prompt.options), own, others, rng):
            if as_sent(forged) not in legal:
                refused += 1
                with pytest.raises(ProtocolError):
                    game.check(seat, forged)
    assert refused > 200


def check_ending(game, left_alive):
    assert game.events[-1]["kind"] == "end" and len(of_kind(game.events, "end")) == 1
    players = game.state.players
    assert all(players[seat].out for seat in left_alive)
    rivals = [player for player in players if player.seat not in left_alive]
    assert len(game.result.winners) == bool(rivals)
    for winner in game.result.winners:
        assert winner not in left_alive
        assert players[winner].kills == max(player.kills for player in rivals)
    assert all(len(set(cards_of(player))) == 36 for player in players)
    for eyes in (game.eyes(None), game.eyes(0)):
        assert all(None not in player["discard"] for player in game.rules.view(eyes)["players"])
        assert "None" not in " ".join(game.rules.narrate(event, eyes) for event in game.events[-40:])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_awaited_or_any_other_seats_can_leave_at_every_request(players):
    requests = list(spellbound(players, 2).steps())
    assert {type(request) for request in requests} == {Ask, Chance, Show, Shuffle}
    for stop in range(len(requests)):
        game, rng = spellbound(players, 2), Random(stop)
        for _ in range(stop):
            game.step()
        awaited = game._match.awaited
        anyone = rng.sample(range(players), rng.randint(1, players))
        leavers = anyone if stop % 3 == 0 and not isinstance(game.request, Show) else [rng.choice(awaited)]
        left_alive = {seat for seat in leavers if game.state.players[seat].out is None}
        game.leave(*leavers)
        game.finish()
        check_ending(game, left_alive)


@pytest.mark.parametrize("players", range(2, 13))
def test_a_game_ends_properly_while_seats_keep_leaving(players):
    for seed in range(3):
        game, rng, left_alive = spellbound(players, seed), Random(seed), set()
        for _ in game.steps():
            if rng.random() < 0.04:
                seat = rng.randrange(players)
                left_alive |= {seat} if game.state.players[seat].out is None else set()
                game.leave(seat)
        check_ending(game, left_alive)


def test_a_departure_that_does_not_end_the_game_changes_nothing_yet():
    game, unsettled = spellbound(4, 3), 0
    for _ in game.steps():
        if len(game.state.living) == 4:
            before = game.rules.view(game.eyes(0))
            assert game.rules.settled(frozenset({1})) is None
            assert (game.rules.view(game.eyes(0)), game._match.take_events()) == (before, [])
            unsettled += 1
    assert unsettled


def seen_by(game, seat):
    eyes = game.eyes(seat)
    prompts = game.prompts() if isinstance(game.request, Ask) else {}
    asked = [(asked, prompt.topic, prompt.text) for asked, prompt in prompts.items()]
    mine = (prompts[seat].options, prompts[seat].labels) if seat in prompts else None
    return game.rules.view(eyes), asked, mine, [game.rules.narrate(event, eyes) for event in game.events[-5:]]


@pytest.mark.parametrize("seed", range(3))
def test_cards_that_stay_hidden_change_nothing_that_others_see(seed):
    """Replays a game with those cards of seat 1 swapped about that the first playing never showed."""
    first, moves, seen = Stepped(3, seed), [], []
    for _ in range(120):
        seen.append([seen_by(first, seat) for seat in (0, 2, None)])
        prompts = first.prompts() if isinstance(first.request, Ask) else {}
        moves.append({seat: first._pick(prompt.options) for seat, prompt in prompts.items()})
        first.answer(moves[-1]) if prompts else first.step()

    second, swapped = Stepped(3, seed), 0
    for move, expected in zip(moves, seen, strict=True):
        secrets = second._secrets[1]
        unseen = [card for card in cards_of(second.state.players[1]) if first.eyes(None).get(card) is None]
        # Cards that a later shuffle retires are swapped among themselves, as are the rest.
        retired = [card for card in unseen if card in secrets and card not in first._match.ledger.owners]
        for pile in (retired, [card for card in unseen if card in secrets and card not in retired]):
            faces = [secrets[card] for card in pile]
            secrets.update(zip(pile, faces[1:] + faces[:1], strict=True))
            swapped += len(pile) > 1
        assert [seen_by(second, seat) for seat in (0, 2, None)] == expected
        second.answer(move) if move else second.step()
    assert second.events == first.events
    assert swapped > 100


def test_no_handle_in_a_deck_is_old_once_known_cards_are_shuffled_in():
    game, used, reasons = Stepped(4, 0), set(), set()
    for request in game.steps():
        for player in game.state.players:
            used.update(cards_of(player))
        if isinstance(request, Shuffle):
            reasons.add(game.events[-1]["kind"])
            game.step()
            assert all(used.isdisjoint(game.state.players[seat].deck.pool) for seat in request.decks)
        if isinstance(game.request, Ask):
            assert not any(game.eyes(None).get(c) for player in game.state.players for c in player.deck.pool)
    assert reasons == {"start", "acquire", "deck-out"}


def test_views_and_events_are_plain_data_that_later_play_does_not_change():
    game, kept = spellbound(3, 4), []
    for _ in game.steps():
        fresh = [game.rules.view(game.eyes(0)), *game.events[-3:]]
        kept.append((fresh, deepcopy(fresh)))
    for live, copy in kept:
        assert json.loads(json.dumps(live), parse_float=pytest.fail) == copy


def test_the_order_of_keys_in_a_ruleset_does_not_matter():
    def backwards(data):
        return {key: backwards(data[key]) for key in reversed(data)} if isinstance(data, dict) else data

    first = spellbound(3, 5)
    second = Stepped(3, 5, ruleset=backwards(first.setup.ruleset), decks=first.setup.decks)
    assert first.finish() == second.finish()
    assert json.dumps(first.events) == json.dumps(second.events)


def test_options_that_are_read_only_after_the_game_are_those_that_were_offered():
    game, kept = spellbound(3, 6), []
    for request in game.steps():
        if isinstance(request, Ask):
            (unread,), (read,) = game.prompts().values(), game.prompts().values()
            kept.append((unread.options, deepcopy(list(read.options))))
    assert len(kept) > 20
    assert all(list(late) == early for late, early in kept)
