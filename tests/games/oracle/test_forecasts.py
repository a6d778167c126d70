"""What a player is told in advance, checked against what the rules then do."""

from collections import Counter
from random import Random

from p2parena.engine import LocalGame
from p2parena.games.oracle import GAME
from p2parena.games.oracle.rules.cards import SPECIAL_FACES
from tests.games.oracle.helpers import JUNK, Scene, kinds, ruleset

OUT = "Warning: this decks you out"
PAYS = "Warning: your deck runs out"


def label_of(scene, do, faces=None):
    return scene.rules.label(scene.offered(do, faces)[0], scene.eyes(scene.prompt.seat))[-1]


def any_kind_of_move(prompt, rng):
    do = rng.choice(sorted({option.move["do"] for option in prompt.options}))
    return rng.choice([option for option in prompt.options if option.move["do"] == do])


def test_an_attack_warns_if_the_deck_cannot_replace_its_cards():
    scene = Scene(start={"oinks": 2})
    scene.deal(0, "fire-5 air-5")
    scene.wear_down(0, 1)
    assert "Warning" not in label_of(scene, "attack", "fire-5")
    assert OUT in label_of(scene, "attack", "fire-5 air-5")
    scene.do("attack", "fire-5 air-5"), scene.do("take")
    assert OUT in label_of(scene, "end")
    scene.finish_turn()
    assert scene.players[0].out == "decked"


def test_a_player_who_can_pay_is_told_the_price_of_this_table():
    scene = Scene(deck_out={"cost": 4})
    scene.deal(0, JUNK)
    scene.wear_down(0, 0)
    assert label_of(scene, "charge").endswith(f"{PAYS}, and a new one costs 4 Oinks of each element.")


def test_a_move_warns_exactly_when_its_own_draw_empties_the_deck():
    rules = ruleset(start={"life": 99, "oinks": 8}, tournament={"enabled": True, "budget": 36})
    seen = Counter()
    for seed in range(40):
        rng = Random(seed)
        decks = [sorted(rng.sample(SPECIAL_FACES, 24)) for _ in range(2)]
        game = LocalGame(GAME, 2, seed, ruleset=rules, decks=decks)
        while game.result is None:
            [(seat, prompt)] = game.prompts().items()
            option, before = any_kind_of_move(prompt, rng), len(game.events)
            label = game.rules.label(option, game.eyes(seat))[-1]
            game.answer({seat: option})
            own = [event for event in game.events[before:] if event.get("seat") == seat]
            happened = ("deck-out" in kinds(own), any(event.get("how") == "decked" for event in own))
            won_first = game.result is not None and game.result.winners == (seat,)
            if option.move["do"] != "attack" and not won_first:
                assert (PAYS in label, OUT in label) == happened, (seed, label)
                seen[prompt.topic, happened] += 1
    assert len(seen) == 6


def test_the_view_names_the_winner_that_a_resignation_makes():
    named = 0
    for seed in range(150):
        rng = Random(seed)
        game = LocalGame(GAME, rng.choice((2, 4, 5)), seed, ruleset=ruleset(start={"life": 3}))
        for _ in range(rng.randrange(60)):
            for seat, prompt in game.prompts().items():
                game.answer({seat: any_kind_of_move(prompt, rng)})
        if game.result is not None:
            continue
        leaver = rng.choice(game.rules.state.living).seat
        winner = game.rules.view(game.eyes(leaver))["winner_if_left"]
        game.leave(leaver)
        if winner is None:
            assert game.result is None, seed
        else:
            bots = [GAME.bot("default")(game.setup, rng)] * len(game.setup.names)
            assert game.play(bots).winners == (winner,), seed
            named += 1
    assert named > 20
