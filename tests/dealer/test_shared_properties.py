"""Random programs under both dealers side by side, with seats eliminated and leaving at any step."""

from collections import Counter
from random import Random

import pytest

from p2parena.dealer.hand import Hand
from p2parena.dealer.stages import Stage
from p2parena.engine import Option, Question
from p2parena.engine.requests import Chance, Redeal
from tests.dealer.benches import Plain, Proved

LINES = 14
ACTIONS = ("mix", "mix back", "deal", "deal", "flip", "show", "play", "eliminate", "roll", "shuffle")


def program(seed):
    """Its choices rest on public state and never on a face, so both dealers get the same requests."""

    def script(table, notes):
        rng, mixed = Random(seed), table._ledger.mixed
        notes["faces"], notes["cards"] = faces, cards = Counter(), []

        def some(items):
            return rng.sample(items, rng.randint(0, len(items)))

        def seen_by(seat):
            return some([card for card in cards if seat in mixed.viewers.get(card, ())])

        def play(seat):
            option = Option({}, tuple(seen_by(seat)))
            return Question("play", "", lambda eyes: [option])

        def mix(old, count):
            added = rng.choices("abcdef", k=count)
            new = yield from table.mix([*old, *table.new_cards(added)])
            cards[:] = [*(card for card in cards if card not in old), *new]
            faces.update(added)

        yield from mix([], 4)
        for action in ("deal", *rng.choices(ACTIONS, k=LINES)):
            match action:
                case "mix":
                    yield from mix([], rng.randint(1, 3))
                case "mix back":
                    yield from mix(some(cards), rng.randint(0, 1))
                case "deal":
                    yield from table.deal({seat: some(cards)[:2] for seat in table.seats})
                case "flip":
                    yield from table.flip(some(cards)[:2])
                case "show":
                    yield from table.show({seat: seen_by(seat)[:1] for seat in table.seats})
                case "play":
                    yield from table.ask_all({seat: play(seat) for seat in some(table.seats)})
                case "eliminate":
                    table.eliminate(rng.choice(table.seats))
                case "roll":
                    yield from table.roll([6])
                case "shuffle":
                    yield from table.shuffle({rng.choice(table.seats): table.new_cards("xy")})
        notes["last"] = yield from table.flip(cards)

    return script


def sights(bench):
    """The face of each card that a remaining seat can see. Only its viewers can, and they agree."""
    ledger, found = bench.match.ledger, {}
    for seat in bench.match.remaining:
        eyes = bench.eyes(seat)
        for card in bench.notes["cards"]:
            if card not in ledger.mixed.spent:
                face = eyes.get(card)
                assert (face is not None) == (card in ledger.public or ledger.can_show(seat, card))
                assert face is None or found.setdefault(card, face) == face
    return found


def public_state(bench):
    match = bench.match
    return match.awaited, type(match.request), vars(match.ledger.mixed), match.ledger.public.keys()


def compare(seed, *, proofs):
    """Returns each stage at which a seat left."""
    rng = Random(f"departures {seed}")
    seats = rng.randint(2, 5)
    plain, proved = Plain(program(seed), seats, seed), Proved(program(seed), seats, seed, proofs=proofs)
    dealer, match, left_at = proved.dealer, proved.match, set()
    while match.result is None:
        before = [sights(bench) for bench in (plain, proved)]
        assert dealer.awaited
        assert match.left.isdisjoint(dealer.awaited)
        if len(match.remaining) > 1 and rng.random() < (0.2 if isinstance(match.request, Redeal) else 0.06):
            leavers = rng.sample(match.remaining, min(rng.choice((1, 1, 2)), len(match.remaining) - 1))
            asked, in_round = dealer.asked, dealer.round is not None
            left_at.add(dealer.stage)
            plain.leave(*leavers)
            proved.leave(*leavers)
            assert not (in_round and dealer.asked == asked)
        else:
            request = match.request
            proved.step()
            if match.request is not request:
                plain.step()
        while isinstance(plain.match.request, Chance) and not plain.match.awaited:
            plain.step()
        assert public_state(plain) == public_state(proved)
        for bench, earlier in zip((plain, proved), before, strict=True):
            assert all(earlier.get(card, face) == face for card, face in sights(bench).items())

        # A seat that has left may still watch, and one that restarts has only its seed.
        for seat, hand in enumerate(proved.hands):
            assert Hand(dealer, seat, hand._seed)._dealt() == hand._dealt()
    for bench in (plain, proved):
        assert Counter(bench.notes["last"]) == bench.notes["faces"]
    return left_at


@pytest.mark.parametrize("seed", range(3))
def test_the_dealers_agree_on_a_random_program(seed):
    compare(seed, proofs=True)


@pytest.mark.slow
def test_the_dealers_agree_whatever_the_stage_at_which_seats_leave():
    left_at = set().union(*(compare(seed, proofs=seed % 4 == 0) for seed in range(3, 60)))
    assert left_at == set(Stage)
