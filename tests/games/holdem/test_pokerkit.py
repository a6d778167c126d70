"""Given the same deals and moves, hold'em agrees with PokerKit on turns, legal moves and chips."""

from collections import Counter, defaultdict
from random import Random

import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem, StandardHighHand

from p2parena.engine import LocalGame, playing_cards
from p2parena.games.holdem import GAME
from p2parena.games.holdem.ranking import strength
from tests.games.holdem.tables import act, offered, with_stacks

DEALING = (Automation.CARD_BURNING, Automation.HOLE_DEALING, Automation.BOARD_DEALING)
AUTOMATIC = tuple(each for each in Automation if each not in DEALING)


def choose(moves, rng):
    """Mostly calls, so that many hands reach a showdown."""
    raises, roll = [move for move in moves if isinstance(move, int)], rng.random()
    if raises and roll < 0.3:
        return rng.choice([raises[0], raises[0], raises[-1], rng.choice(raises)])
    return moves[0] if roll > 0.85 or moves[0] == "check" else "call"


def play_hands(rng):
    """Up to three hands at a new table with uneven stacks. Yields all that happened in each."""
    stacks = [rng.randint(1, rng.choice([12, 40, 100, 400])) for _ in range(rng.randint(2, 9))]
    ruleset = GAME.check_ruleset({"small_blind": rng.choice([1, 3, 5]), "hands_per_level": 2})
    local = LocalGame(with_stacks(stacks), len(stacks), rng, ruleset=ruleset)
    turns, holes = defaultdict(list), defaultdict(dict)
    while not local.result and (view := local.rules.view(local.eyes(None)))["hand_number"] <= 3:
        number = view["hand_number"]
        for seat in range(len(stacks)):
            holes[number][seat] = local.rules.view(local.eyes(seat))["players"][seat]["cards"]
        seat, moves = offered(local)
        move = choose(moves, rng)
        turns[number].append((seat, moves, move, view))
        act(local, move)
    for event in local.events:
        if event["kind"] == "hand":
            number, happened = event["hand_number"], []
        happened.append(event)
        if event["kind"] == "show":
            holes[number][event["seat"]] = event["faces"]
        if event["kind"] == "stacks":
            yield stacks, holes[number], turns[number], list(happened)
            stacks = event["stacks"]


def referees_moves(referee):
    plain = ["fold"] * referee.can_fold() + ["call" if referee.checking_or_calling_amount else "check"]
    if not referee.can_complete_bet_or_raise_to():
        return plain, []
    least = referee.min_completion_betting_or_raising_to_amount
    return plain, [least, referee.max_completion_betting_or_raising_to_amount]


def compare_turn(referee, seats, turn, seen):
    seat, moves, move, view = turn
    assert seat == seats[referee.actor_index]
    assert [view["players"][each]["stack"] for each in seats] == referee.stacks
    assert [view["players"][each]["bet"] for each in seats] == referee.bets
    assert view["pot"] == referee.total_pot_amount
    raises = [each for each in moves if isinstance(each, int)]
    assert (moves[: len(moves) - len(raises)], raises[:1] + raises[-1:]) == referees_moves(referee)
    assert all(map(referee.can_complete_bet_or_raise_to, raises)) and len(moves) <= 24
    reaches = [stack + bet for stack, bet in zip(referee.stacks, referee.bets, strict=True)]
    rich = [i for i, reach in enumerate(reaches) if referee.statuses[i] and reach > max(referee.bets)]
    seen["not reopened"] += not raises and referee.actor_index in rich and len(rich) > 1
    seen["decisions"] += 1
    if move == "fold":
        referee.fold()
    elif isinstance(move, str):
        referee.check_or_call()
    else:
        referee.complete_bet_or_raise_to(move)


def compare_hand(stacks, holes, turns, happened, seen):
    start, count = happened[0], len(stacks)
    seats = [seat % count for seat in range(start["button"] + 1, start["button"] + 1 + count)]
    seats = [seat for seat in seats if stacks[seat]]
    blinds = start["small_blind"], start["big_blind"]
    referee = NoLimitTexasHoldem.create_state(
        AUTOMATIC,
        True,
        0,
        blinds,
        blinds[1],
        [stacks[seat] for seat in seats],
        len(seats),
        mode=Mode.TOURNAMENT,
    )
    for place, seat in enumerate(seats):
        referee.deal_hole("".join(holes[seat]), place)
    boards = [event["board"] for event in happened if event["kind"] == "board"]
    while referee.status:
        if referee.can_burn_card("??"):
            referee.burn_card("??")
            referee.deal_board("".join(boards.pop(0)[len(referee.board_cards) :]))
        else:
            compare_turn(referee, seats, turns.pop(0), seen)
    assert not turns and not boards
    assert [happened[-1]["stacks"][seat] for seat in seats] == referee.stacks
    wins = [event for event in happened if event["kind"] == "win"]
    main = [win["chips"] for win in wins if not win["side_pot"]]
    seen["hands"] += 1
    seen["heads-up"] += len(seats) == 2
    seen["side pots"] += len(main) < len(wins)
    seen["odd chips"] += len(set(main)) > 1


@pytest.mark.parametrize(("hands", "each"), [(30, 0), pytest.param(1000, 5, marks=pytest.mark.slow)])
def test_holdem_agrees_with_pokerkit(hands, each):
    rng, seen = Random(1), Counter()
    while seen["hands"] < hands:
        for hand in play_hands(rng):
            compare_hand(*hand, seen)
    print(seen)
    assert all(seen[case] >= each for case in ("heads-up", "side pots", "odd chips", "not reopened"))


@pytest.mark.slow
def test_hands_rank_as_in_pokerkit():
    rng, deck = Random(1), playing_cards.DECK
    # Thinned decks make the rare hands common.
    decks = [deck, deck[:16] + deck[-4:], deck[-24:], [face for face in deck if face[1] in "hs"]]
    hands = sorted((rng.sample(each, 7) for each in decks for _ in range(1000)), key=strength)
    ours = list(map(strength, hands))
    theirs = [StandardHighHand.from_game("".join(hand[:2]), "".join(hand[2:])) for hand in hands]
    for place in range(1, len(hands)):
        assert theirs[place - 1] <= theirs[place]
        assert (theirs[place - 1] == theirs[place]) == (ours[place - 1] == ours[place])
    assert len({each.kind for each in ours}) == 9
