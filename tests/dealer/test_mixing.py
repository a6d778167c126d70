"""What `mix`, `deal` and `flip` mean. Both dealers must agree on it."""

from collections import Counter
from itertools import permutations

import pytest

from p2parena.engine import Option, Question
from p2parena.engine.mixed import MAX_FAMILY_CARDS
from p2parena.engine.requests import Deal, HandOver, Redeal
from p2parena.errors import ProtocolError
from tests.dealer.benches import Plain, Proved, dealt, pause

FACES = [f"card-{number}" for number in range(8)]
# A fair deal goes past this once in 1,000 seeds: the chi-squared test with five degrees of freedom.
CHI_SQUARED_BOUND = 20.5


@pytest.fixture(params=[Plain, Proved])
def bench(request):
    return request.param


def deal_then_flip(table, notes):
    deck = yield from dealt(table, notes)
    yield from pause(table)
    notes["faces"] = yield from table.flip(deck)
    notes["redealt"] = [card for card in deck if table.was_redealt(card)]


def showing(card):
    return Question("show", "", lambda eyes: [Option({}, (card,))])


def test_each_seat_sees_only_its_hand_and_a_flip_shows_the_same_cards(bench):
    table = bench(deal_then_flip).run()
    seen = [table.sees(seat) for seat in range(3)]
    faces = table.go_on().notes["faces"]
    assert sorted(faces) == FACES != faces
    for seat in range(3):
        assert seen[seat] == [face if place // 2 == seat else None for place, face in enumerate(faces)]


def test_a_card_is_passed_or_peeked_at_and_two_seats_show_it_in_one_step(bench):
    def script(table, notes):
        deck = yield from dealt(table, notes)
        yield from table.deal({1: deck[:1], 2: deck[-1:]})
        yield from table.ask_all(dict.fromkeys((0, 1), showing(deck[0])))
        yield from table.show({2: deck[-1:]})
        yield from pause(table)

    table = bench(script).run()
    [passed], [peeked] = table.sees(0)[:1], table.sees(2)[-1:]
    assert [table.sees(seat)[0] for seat in range(3)] == [passed, passed, None]
    assert table.sees(0)[-1] is None
    table.go_on()
    assert [table.match.ledger.public[table.notes["deck"][at]] for at in (0, -1)] == [passed, peeked]


def test_cards_mixed_back_are_hidden_from_all_and_stay_in_their_family(bench):
    def script(table, notes):
        deck = yield from dealt(table, notes)
        yield from table.flip(deck[-1:])
        notes["deck"] = deck[2:6] + (
            yield from table.mix([*deck[:2], *deck[6:], *table.new_cards(["joker"])])
        )
        yield from pause(table)
        notes["faces"] = yield from table.flip(notes["deck"])

    table = bench(script).run()
    assert table.sees(0) == [None] * 9
    kept = table.sees(1)[:2]
    table.leave(2)
    assert sorted(table.go_on().notes["faces"]) == [*FACES, "joker"]
    assert table.notes["faces"][:2] == kept


def test_when_a_keeper_leaves_the_others_keep_their_hands_and_the_rest_is_redealt(bench):
    table = bench(deal_then_flip).run()
    hands = table.sees(0)[:2] + table.sees(2)[4:6]
    table.leave(1)
    table.step()
    assert isinstance(table.match.request, Redeal)
    table.run(until=lambda: not isinstance(table.match.request, Redeal))
    assert table.sees(1) == [None] * 8
    faces, deck = table.run().notes["faces"], table.notes["deck"]
    assert (faces[:2] + faces[4:6], sorted(faces)) == (hands, FACES)
    assert table.notes["redealt"] == deck[2:4] + deck[6:]


def test_a_hand_is_played_from_with_no_redeal_and_a_whole_family_is_mixed_back_with_none(bench):
    def script(table, notes):
        deck = yield from dealt(table, notes)
        yield from pause(table)
        yield from table.ask(0, showing(deck[0]))
        notes["faces"] = yield from table.flip((yield from table.mix(deck)))

    table = bench(script).run()
    table.leave(1)
    table.go_on().step()
    assert not isinstance(table.match.request, Redeal)
    assert sorted(table.run().notes["faces"]) == FACES
    assert not table.match.ledger.mixed.redealt


def test_a_leavers_role_card_is_not_redealt_into_the_draw_pile(bench):
    def script(table, notes):
        roles = yield from table.mix(table.new_cards(["wolf", "seer", "baker"]))
        yield from table.deal({seat: [roles[seat]] for seat in table.seats})
        yield from dealt(table, notes)
        notes["roles"] = roles
        yield from pause(table)
        yield from table.flip(roles[1:2])
        notes["pile redealt"] = any(map(table.was_redealt, notes["deck"]))

    table = bench(script).run()
    [role] = table.sees(1, table.notes["roles"][1:2])
    table.leave(1)
    assert table.go_on().sees(0, table.notes["roles"])[1] == role
    assert not table.notes["pile redealt"]


def test_eliminated_seats_hand_over_at_once_so_no_card_moves_when_they_go_home(bench):
    def script(table, notes):
        deck = yield from dealt(table, notes)
        yield from pause(table)
        table.eliminate(1), table.eliminate(2)
        yield from pause(table)
        yield from table.deal({0: deck[-1:], 2: deck[-2:-1]})
        notes["faces"] = yield from table.flip(deck)

    table = bench(script, 4).run()
    hands = table.sees(1)[2:4] + table.sees(2)[4:6]
    table.step()
    assert (type(table.match.request), table.match.awaited) == (HandOver, [1, 2])
    table.run().leave(1)
    assert table.go_on().notes["faces"][2:6] == hands
    assert not table.match.ledger.mixed.redealt


def test_an_eliminated_seat_that_stays_keeps_its_hand_through_a_redeal(bench):
    def script(table, notes):
        table.eliminate(2)
        yield from deal_then_flip(table, notes)

    table = bench(script).run()
    hand = table.sees(2)[4:6]
    table.leave(0)
    assert table.go_on().notes["faces"][4:6] == hand


@pytest.mark.parametrize("leavers", [(), (2,)])
def test_with_nobody_in_play_the_last_keeper_stays_one_and_then_the_others_take_over(bench, leavers):
    def script(table, notes):
        deck = yield from dealt(table, notes)
        for seat in table.seats:
            table.eliminate(seat)
            yield from table.flip(deck[-1:] if seat == 0 else ())
            yield from pause(table)
        notes["faces"] = yield from table.flip(deck)

    table = bench(script).run().go_on().go_on()
    hand = table.sees(0)[:2]
    assert table.match.ledger.mixed.keepers == {2}
    table.leave(*leavers)
    faces = table.go_on().notes["faces"]
    assert (faces[:2], sorted(faces)) == (hand, FACES)


def test_nothing_is_dealt_to_a_seat_that_has_left(bench):
    def script(table, notes):
        deck = notes["deck"] = yield from table.mix(table.new_cards(FACES))
        yield from pause(table)
        yield from table.deal({1: deck})

    table = bench(script).run()
    table.leave(1)
    table.step()
    assert table.match.result is not None


def test_a_large_deal_is_made_in_parts():
    def script(table, notes):
        deck = yield from dealt(table, notes, MAX_FAMILY_CARDS, each=0)
        yield from table.deal({0: deck, 1: deck[:1]})

    table, sizes = Plain(script), []
    while table.match.result is None:
        sizes += [len(table.match.request.pairs)] if isinstance(table.match.request, Deal) else []
        table.step()
    assert sizes == [MAX_FAMILY_CARDS, 1]


def test_a_seat_cannot_show_a_card_that_it_was_not_dealt():
    def script(table, notes):
        deck = yield from dealt(table, notes)
        yield from table.ask(0, showing(deck[2]))

    with pytest.raises(ProtocolError, match="does not hold"):
        Plain(script).run().step()


def mixed(table, count=2):
    return table.mix(table.new_cards(FACES[:count]))


def private(table):
    return (yield from table.shuffle({0: table.new_cards(FACES[:1])}))[0]


def twice(table):
    cards = table.new_cards(FACES)
    yield from table.mix(cards)
    yield from table.mix(cards)


def show_what_is_spent(table):
    deck = yield from mixed(table)
    yield from table.deal({0: deck})
    yield from table.mix(deck)
    yield from table.show({0: deck})


def too_many(table):
    deck = yield from table.mix(table.new_cards(["x"] * MAX_FAMILY_CARDS))
    yield from table.mix([deck[0], *table.new_cards(["y"])])


def after(first, then):
    def misuse(table):
        yield from then(table, (yield from first(table)))

    return misuse


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda table: table.mix(FACES), "`new_cards` turns faces into them"),
        (lambda table: table.mix(table.new_cards(["x"]) * 2), "one handle twice"),
        (lambda table: table.mix(table.new_cards([7])), "faces are text"),
        (lambda table: table.flip([99]), "never given out"),
        (show_what_is_spent, "Use those that the last `mix` returned"),
        (twice, "Use the handles that the last `mix` returned"),
        (too_many, "Mix separate piles apart"),
        (after(private, lambda table, cards: table.mix(cards)), "`show` it first"),
        (after(private, lambda table, cards: table.deal({1: cards})), "`show` it first"),
        (after(mixed, lambda table, cards: table.shuffle({0: cards})), "`flip` it first"),
        (after(mixed, lambda table, cards: table.show({0: cards})), "Use `flip`"),
        (after(mixed, lambda table, cards: table.deal(cards)), "a dict from seat numbers"),
        (after(mixed, lambda table, cards: table.deal({9: cards})), "a dict from seat numbers"),
        (after(mixed, lambda table, cards: table.deal({0: cards[0]})), "a list of handles"),
        (after(mixed, lambda table, cards: table.flip(cards[0])), "a list of handles"),
    ],
)
def test_a_misused_request_says_what_to_do(misuse, advice):
    with pytest.raises(ValueError, match=advice):
        Plain(lambda table, notes: misuse(table)).run()


def chi_squared(orders, faces):
    counts, expected = Counter(orders), len(orders) / 6
    return sum((counts[order] - expected) ** 2 / expected for order in permutations(faces))


@pytest.mark.slow
def test_deals_and_redeals_are_uniform(bench):
    def script(table, notes):
        deck = yield from dealt(table, notes, cards=4, each=0)
        yield from table.deal({0: deck[:1], 1: deck[1:]})
        yield from pause(table)
        notes["faces"] = yield from table.flip(deck)

    deals, redeals = [], []
    for seed in range(300):
        table = bench(script, 2, seed).run()
        [held], before = table.sees(0)[:1], table.sees(1)[1:]
        table.leave(1)
        after = table.go_on().notes["faces"][1:]
        deals.append((held, *(sorted(before).index(face) for face in before)))
        redeals.append(tuple(map(before.index, after)))
    assert chi_squared([deal[1:] for deal in deals], range(3)) < CHI_SQUARED_BOUND
    assert chi_squared(redeals, range(3)) < CHI_SQUARED_BOUND
    assert all(50 < count < 100 for count in Counter(deal[0] for deal in deals).values())
