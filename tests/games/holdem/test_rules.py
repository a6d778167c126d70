"""Hold'em, rule by rule, with leavers."""

from itertools import pairwise

import pytest

from p2parena import ProtocolError
from p2parena.engine import Option, playing_cards
from p2parena.games.holdem import GAME
from p2parena.games.holdem.ranking import describe, strength
from tests.games.holdem.tables import act, offered, table
from tests.games.stacking import events

BEST_FIRST = "As Ah Ks Kh Qs Qh 2c 7d 9c 3d Jc"


def stacks_after(local):
    return events(local, "stacks")[0]["stacks"]


def test_hands_rank_in_order_and_are_named():
    hands = {
        "Ks Jd 8h 5c 3d 2c 7s": "king high",
        "6d 6s Ah 8c 3s 2d Jd": "a pair of sixes",
        "Jh Js 4c 4d 3c 3d 2s": "two pair, jacks and fours",
        "Jh Js 4c 4d 3c 3d As": "two pair, jacks and fours",
        "7c 7h 7s Kd 2c 3d 9h": "three sevens",
        "5s 4d 3c 2h As Ad Ac": "a straight to the five",
        "5s 4d 3c 2h As 6d Kc": "a straight to the six",
        "Ad Jd 9d 4d 2d 3c 5s": "a flush, ace high",
        "8c 8d 8s Kh Ks Kd 2c": "a full house, kings over eights",
        "Qc Qd Qh Qs 3d 3c 3s": "four queens",
        "5c 4c 3c 2c Ac 6d Kc": "a straight flush to the five",
    }
    strengths = [strength(faces.split()) for faces in hands]
    assert list(map(describe, strengths)) == list(hands.values())
    assert all(low < high for low, high in pairwise(strengths))


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    local = table([500, 500])
    assert [(event["seat"], event["bet"]) for event in events(local, "act")] == [(1, 10), (0, 20)]
    assert offered(local)[0] == 1
    act(local, "call")
    assert (offered(local)[0], offered(local)[1][:2]) == (0, ["check", 40])
    act(local, "check")
    assert (offered(local)[0], offered(local)[1][:2]) == (0, ["check", 20])


def test_a_raise_is_at_least_the_last_and_only_offered_sizes_pass():
    local = table([500] * 3)
    act(local, 70)
    seat, moves = offered(local)
    assert (moves[:3], moves[-1]) == (["fold", "call", 120], 500)
    for move in ({"do": "check"}, *({"do": "raise", "to": to} for to in (110, 121, 510, True))):
        with pytest.raises(ProtocolError):
            local.check(seat, Option(move))
    labels = local.prompts()[seat].labels
    assert {("Call 60",), ("Raise", "to 230 (the pot)"), ("Raise", "to 500 (all in)")} < set(labels)


@pytest.mark.parametrize(("short", "reopens"), [(170, False), (180, True)])
def test_a_short_all_in_does_not_reopen_the_betting(short, reopens):
    local = table([short, 1000, 1000])
    act(local, 100, short, "call")
    assert (offered(local)[1] != ["fold", "call"]) == reopens


def test_short_all_ins_add_up():
    local = table([140, 180, 1000, 1000])
    act(local, 100, "call", 140, 180)
    assert offered(local)[1][:3] == ["fold", "call", 260]


def test_side_pots_and_the_unmatched_part_of_a_bet():
    local = table([100, 300, 500], BEST_FIRST)
    act(local, 500, "call", "call")
    assert stacks_after(local) == [300, 400, 200]
    assert [(win["seat"], win["side_pot"]) for win in events(local, "win")] == [(0, False), (1, True)]
    assert [event["kind"] for event in local.events if event["kind"] in ("show", "board")][:4] == [
        *["show"] * 3,
        "board",
    ]


def test_the_odd_chip_goes_to_the_first_winner_after_the_button():
    local = table([100] * 3, "2c 2d 3c 3d 4c 4d As Ks Qs Js Ts", small_blind=1)
    act(local, "call", "fold", *["check"] * 7)
    assert stacks_after(local) == [99, 101, 100]


def test_a_broke_player_is_eliminated_and_the_last_one_wins():
    local = table([500, 100, 500], BEST_FIRST)
    act(local, "fold", 500, "call")
    assert events(local, "out") == [{"kind": "out", "seat": 1, "left": False}]
    assert local._match.is_eliminated(1) and events(local, "hand")[1]["button"] == 0
    local.leave(1)
    assert local.result is None
    local.leave(0)
    assert local.result.winners == (2,)


def test_the_blinds_double_and_end_a_game_of_players_who_never_bet():
    local = table([100] * 3, stack=100, hands_per_level=2)
    result = local.play([lambda prompt: 0] * 3)
    assert [event["small_blind"] for event in events(local, "hand")][:5] == [10, 10, 20, 20, 40]
    assert len(result.winners) == 1 and max(events(local, "stacks")[-1]["stacks"]) == 300


def test_a_folded_hand_is_never_shown():
    local = table([500] * 3, BEST_FIRST)
    handles, seen = events(local, "deal")[2]["cards"], []
    for move in ("fold", "call", *["check"] * 7):
        act(local, move)
        for eyes in map(local.eyes, (0, 1, None)):
            assert not any(map(eyes.get, handles))
            if not events(local, "stacks"):
                seen += [local.rules.view(eyes), local.rules.layout(eyes)]
    assert [event["seat"] for event in events(local, "show")] == [0, 1]
    seen.append(local.rules.layout(local.eyes(None)))
    assert playing_cards.name("Ks") in str(seen[-1])
    assert not any(face in str(seen) for face in ("Qs", "Qh", "Q♠", "Q♥"))


def test_an_uncontested_pot_is_taken_unseen():
    local = table([500] * 3)
    act(local, 100, "fold", "fold")
    assert stacks_after(local) == [490, 480, 530] and not events(local, "show")


def test_a_leaver_folds_even_when_all_in():
    local = table([100, 500, 500], BEST_FIRST)
    act(local, "call", 100, "call", "call")
    local.leave(0)
    act(local, *["check"] * 6)
    assert [event["seat"] for event in events(local, "show")] == [1, 2]
    assert stacks_after(local)[0] == 0 and sum(stacks_after(local)) == 1100


def test_a_leavers_bet_stays_in_the_pot_though_nobody_could_match_it():
    local = table([100, 100, 500], BEST_FIRST)
    act(local, 500)
    local.leave(2)
    act(local, "call", "call")
    assert sum(stacks_after(local)) == 700


def test_a_fold_does_not_throw_away_a_pot_that_a_leaver_gave_up():
    local = table([500] * 3)
    act(local, 100, "fold")
    local.leave(2)
    act(local, "fold")
    assert stacks_after(local) == [490, 610, 0]


def test_bets_go_back_if_all_who_had_not_folded_leave():
    local = table([500] * 4)
    act(local, 100, "call", "fold", "fold")
    local.leave(2, 3)
    assert stacks_after(local) == [500, 500, 0, 0]


def test_the_rulebook_has_the_tables_numbers():
    text = " ".join(GAME.rulebook(GAME.ruleset("short")).split())
    assert "300 play chips" in text and "start at 10/20, and double after every 3 hands" in text
