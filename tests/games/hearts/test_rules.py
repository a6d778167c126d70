"""Hearts, rule by rule, with fouls and leavers."""

from random import Random

import pytest

from p2parena import ProtocolError
from p2parena.engine import LocalGame, Option, playing_cards
from p2parena.games.hearts import GAME
from p2parena.games.hearts.tricks import Turn
from tests.games.stacking import Stacked, events, layout_items

MIXED = (
    "2c 3c 4c Ac 2d 3d 4d 2s 3s 4s 2h 3h 4h",
    "5c 6c 7c 5d 6d 7d Ad 5s 6s 7s 5h 6h 7h",
    "8c 9c Tc Jc Qc Kc 8d 9d 8s 9s 8h 9h Th",
    "Td Jd Qd Kd Ts Js Qs Ks As Jh Qh Kh Ah",
)
ONE_SUIT_EACH = tuple(" ".join(rank + suit for rank in playing_cards.RANKS) for suit in "cdhs")


def table(hands=MIXED, **ruleset):
    order = [face for faces in zip(*map(str.split, hands), strict=True) for face in faces]
    return LocalGame(GAME, 4, Stacked(order), ruleset=GAME.check_ruleset({"passing": False} | ruleset))


def hand(local, seat, onlooker):
    return local.rules.view(local.eyes(onlooker))["players"][seat]["hand"]


def card_option(local, seat, face):
    (handle,) = [card["handle"] for card in hand(local, seat, seat) if card["face"] == face]
    return Option({"do": "play", "card": handle}, shows=(handle,))


def step(local):
    local.answer({seat: prompt.options[0] for seat, prompt in local.prompts().items()})


def play(local, faces):
    """Plays these cards after the two of clubs, whether or not they are offered."""
    if any(prompt.topic == "open" for prompt in local.prompts().values()):
        step(local)
    for face in faces.split():
        (seat,) = local.prompts()
        local.answer({seat: card_option(local, seat, face)})


def offered(local):
    ((seat, prompt),) = local.prompts().items()
    return seat, " ".join(local.eyes(seat).get(option.move["card"]) for option in prompt.options)


def finish_hand(local):
    while not events(local, "score"):
        step(local)
    return events(local, "score")[0]


def test_suit_is_followed_and_points_wait():
    local = table()
    play(local, "")
    assert offered(local) == (1, "5c 6c 7c")
    play(local, "5c Kc")
    assert offered(local) == (3, "Td Jd Qd Kd Ts Js Ks As")
    play(local, "As")
    assert offered(local) == (2, "8c 9c Tc Jc Qc 8d 9d 8s 9s")


@pytest.mark.parametrize("breaker", ["Qs", "Ah"])
def test_a_heart_or_the_queen_breaks_hearts(breaker):
    local = table()
    play(local, f"5c Kc As Qc {breaker} 3c 6c")
    assert offered(local) == (2, "8c 9c Tc Jc 8d 9d 8s 9s 8h 9h Th")
    assert [event["face"] for event in events(local, "play") if event["breaks"]] == [breaker]


def test_a_hand_of_nothing_but_points_may_play_them():
    assert Turn(1, "c", False).legal(["Qs", "2h"]) == ["Qs", "2h"]
    assert Turn(5, None, False).legal(["2h", "3h"]) == ["2h", "3h"]
    assert Turn(5, None, False).legal(["Qs", "2h"]) == ["Qs"]


def test_shooting_the_moon_scores_26_for_the_others_and_can_end_the_game():
    local = table(ONE_SUIT_EACH, target=26)
    assert finish_hand(local) == {
        "kind": "score",
        "points": [0, 26, 26, 26],
        "scores": [0, 26, 26, 26],
        "moon": 0,
    }
    assert local.result.winners == (0,) and not local.findings


def test_three_players_leave_out_the_two_of_diamonds_and_never_pass_across():
    local = LocalGame(GAME, 3, 1)
    assert [len(hand(local, seat, seat)) for seat in range(3)] == [17] * 3
    while len(events(local, "deal")) < 4:
        step(local)
    assert {event["face"] for event in events(local, "play")} == set(playing_cards.DECK) - {"2d"}
    assert [event["direction"] for event in events(local, "deal")] == ["left", "right", "hold", "left"]
    assert [(event["seat"], event["to"]) for event in events(local, "pass")][2:4] == [(2, 0), (0, 2)]


def test_a_pass_is_blind_and_shown_to_its_receiver_alone():
    local = table(passing=True)
    prompt = local.prompts()[0]
    assert len(set(prompt.labels)) == 286 and prompt.labels[0] == ("Pass", "2♣", "3♣", "4♣")
    assert all(each.move["cards"] == sorted(each.move["cards"]) and not each.shows for each in prompt.options)
    assert not any(card["face"] for card in hand(local, 0, 1))
    step(local)
    passed = prompt.options[0].move["cards"]
    assert [local.eyes(seat).get(passed[0]) for seat in (0, 1, 2, 3, None)] == ["2c", "2c", None, None, None]
    with pytest.raises(ProtocolError):
        local.check(0, Option({"do": "play", "card": passed[0]}, shows=(passed[0],)))
    play(local, "")
    assert events(local, "play")[0]["seat"] == 1


def test_only_the_two_of_clubs_can_open_and_only_held_cards_can_be_passed():
    local = table()
    with pytest.raises(ProtocolError):
        local.check(0, card_option(local, 0, "3c"))
    local = table(passing=True)
    with pytest.raises(ProtocolError):
        local.check(0, local.prompts()[1].options[0])


def test_the_layout_ties_the_hand_to_moves_and_shows_no_other():
    local = table(passing=True)
    cards = [item for item in layout_items(local.rules.layout(local.eyes(0))) if item["kind"] == "card"]
    assert [card["face"] for card in cards] == [playing_cards.name(face) for face in MIXED[0].split()]
    assert [card["move"]["cards"] for card in cards[:3]] == local.prompts()[0].options[0].move["cards"]
    assert not [item for item in layout_items(local.rules.layout(local.eyes(None))) if item.get("face")]


@pytest.mark.parametrize(
    ("cards", "seat", "foul", "trick"),
    [("5d", 1, "revoke", 1), ("5c Kc Qs", 3, "early-points", 1), ("5c Kc As 8h", 2, "early-heart", 2)],
)
def test_a_later_card_proves_a_foul(cards, seat, foul, trick):
    local = table(target=26)
    play(local, cards)
    assert not local.findings
    score = finish_hand(local)
    assert [(each["seat"], each["foul"], each["trick"]) for each in events(local, "foul")] == [
        (seat, foul, trick)
    ]
    assert [(finding.seat, finding.proved) for finding in local.findings] == [(seat, True)]
    assert score["points"] == [26 * (each == seat) for each in range(4)]
    assert local.result.winners == tuple(each for each in range(4) if each != seat)


def test_keeping_back_the_two_of_clubs_is_proved_at_once():
    local = table()
    local.answer(dict.fromkeys(range(4), Option({"do": "wait"})))
    (finding,) = local.findings
    assert finding.text == "In hand 1, Player 1 did not lead to the first trick, while holding the 2♣."
    assert events(local, "score")[0]["points"] == [26, 0, 0, 0] and len(events(local, "deal")) == 2


def test_a_player_who_fouled_cannot_win_with_the_lowest_score():
    local = table()
    local.rules.state.scores[:] = [0, 100, 90, 80]
    local.answer(dict.fromkeys(range(4), Option({"do": "wait"})))
    assert (local.result.winners, local.result.details) == ((3,), {"scores": [26, 100, 90, 80]})


def test_a_leavers_cards_are_played_lowest_first_and_three_play_on():
    local = table()
    play(local, "5c")
    local.leave(3)
    play(local, "Kc")
    assert sorted(card["face"] for card in hand(local, 3, None)) == sorted(MIXED[3].split()[1:])
    play(local, "Qc")
    assert [event["face"] for event in events(local, "play") if event["seat"] == 3] == ["Td", "Ts"]
    assert sum(finish_hand(local)["points"]) in (26, 78)
    assert events(local, "deal")[-1]["seats"] == [0, 1, 2] and len(hand(local, 0, 0)) == 17


@pytest.mark.parametrize("passing", [True, False])
def test_a_leaver_before_the_first_trick_has_the_hand_thrown_in(passing):
    local = table(passing=passing)
    local.leave(1)
    step(local)
    assert [event["kind"] for event in local.events] == ["deal", "throw-in", "deal"]
    assert (local.events[-1]["seats"], local.events[-1]["hand_number"]) == ([0, 2, 3], 1)


def test_two_leavers_are_not_blamed_for_each_others_cards():
    local = table()
    play(local, "5c Kc As")
    local.leave(1, 3)
    finish_hand(local)
    # Seat 3 showed that it had no clubs, and was dealt some again.
    assert any(face[1] == "c" for face in events(local, "turn-up")[1]["faces"])
    assert not local.findings and set(local.result.winners) <= {0, 2}


def test_the_last_player_wins_at_once():
    local = table()
    local.leave(0, 1, 3)
    assert local.result.winners == (2,)
    assert [each["left"] for each in local.rules.view(local.eyes(2))["players"]] == [True, True, False, True]


def test_the_rulebook_has_the_tables_numbers():
    assert "30 or more" in " ".join(GAME.rulebook(GAME.ruleset("short")).split())
    assert "No cards are passed" in GAME.rulebook(GAME.check_ruleset({"passing": False}))


@pytest.mark.slow
def test_every_illegal_card_is_caught_and_no_legal_one():
    cheated = 0
    for seed in range(150):
        rng, cheats = Random(seed), set()
        local = LocalGame(GAME, 3 + seed % 2, seed, ruleset=GAME.check_ruleset({"target": 1}))
        while not local.result:
            chosen = {seat: rng.choice(prompt.options) for seat, prompt in local.prompts().items()}
            for seat, prompt in local.prompts().items():
                if prompt.topic == "play" and rng.random() < 0.04:
                    chosen[seat] = card_option(local, seat, rng.choice(hand(local, seat, seat))["face"])
                    cheats |= set() if chosen[seat] in prompt.options else {seat}
            local.answer(chosen)
        assert {finding.seat for finding in local.findings} == cheats
        cheated += bool(cheats)
    assert 30 < cheated < 120
