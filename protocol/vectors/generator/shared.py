"""Runs of the shared deck with no log round them, and points that are hashed to the curve."""

from itertools import groupby

from generator.inputs import IDENTITY, ORDER_TWO, any_value, fixed, fixed_stream, flipped, unreduced
from p2parena.dealer.dealer import Dealer
from p2parena.dealer.group import ORDER, add, decode_scalar, encode_scalar
from p2parena.dealer.hand import Hand
from p2parena.dealer.shared import sigma
from p2parena.dealer.shared.points import G, hashed
from p2parena.dealer.stages import Stage
from p2parena.engine import Game, Result, Rules, Setup
from p2parena.engine.match import Match
from p2parena.wire.codec import pack, unpack

_DEALT = [{"cards": ["ace", "two", "two", "four"]}, {"mix": [0, 1, 2, 3]}, {"deal": [[0, 4], [1, 5], [2, 4]]}]


def _by_seat(pairs):
    return {seat: [card for _, card in own] for seat, own in groupby(pairs, key=lambda pair: pair[0])}


def dealer_for(program, seats, table):
    class Program(Rules):
        def play(self):
            table = self.table
            for line in program:
                [(verb, given)] = line.items()
                if verb == "cards":
                    table.new_cards(given)
                elif verb == "eliminate":
                    table.eliminate(given)
                else:
                    yield from getattr(table, verb)(_by_seat(given) if verb in ("deal", "show") else given)
            return Result(())

        def view(self, eyes):
            return {}

    game = Game(id="program", title="Program", version=1, players=range(2, 33), rules=Program)
    return Dealer(Match(game, Setup(("",) * seats, {}, (None,) * seats)), table)


def _lies(dealer, hand, seat, body, random):
    """Illegal bodies, by what is wrong with each."""
    fields = unpack(body, lambda value: True, "a body")
    if dealer.round is None:
        [(card, serial, proof), *rest] = fields[0]
        other = max(dealer.shared.serials_of(card) - {serial})
        return {
            "another serial": pack(([(card, *hand._play(card, other)), *rest],)),
            "a serial of no card": pack(([(card, *hand._play(card, 99)), *rest],)),
            "a changed proof": pack(([(card, serial, flipped(proof, 40)), *rest],)),
        }
    task, context = dealer.round.task(seat), dealer.context(seat)

    def with_first_point(change):
        points, secrets = task.work(context, hand._key, random)
        points[0] = change(points[0])
        return pack(
            (b"".join(points), sigma.prove(context, task.equations(context, points), secrets, random))
        )

    def with_a_twist():
        """Its equations hold if the negated challenge is even, so only the point's order shows it."""
        while True:
            twisted = with_first_point(lambda point: add(point, ORDER_TWO))
            if (ORDER - decode_scalar(unpack(twisted, lambda value: True, "a body")[1][:32])) % 2 == 0:
                return twisted

    points, proof = fields
    extra = {}
    if dealer.stage is Stage.KEY:
        extra["the identity as a key"] = pack(task.answer(context, 0, random))
    if dealer.stage is Stage.FLIP:
        extra["a point outside the group, whose equations hold"] = with_a_twist()
    return extra | {
        "a false point, proved as if it were true": with_first_point(lambda point: add(point, G)),
        "a point outside the group": pack((add(points[:32], ORDER_TWO) + points[32:], proof)),
        "a point too many": pack((points + IDENTITY, proof)),
        "a scalar that is not reduced": pack((points, proof[:-32] + unreduced(proof[-32:]))),
    }


def _run(name, program, seats=3, leaving=None, lies_at=()):
    """`leaving` gives, by the number of a step, the seat that a regroup drops in its place."""
    table, random = fixed(f"{name} table"), fixed_stream(name)
    dealer, steps, lies_at = dealer_for(program, seats, table), [], set(lies_at)
    hands = [Hand(dealer, seat, fixed(f"{name} seed {seat}")) for seat in range(seats)]
    while dealer.stage is not None:
        head, stage = fixed(f"{name} head {len(steps)}"), dealer.stage.value
        step = {"stage": stage, "awaited": list(dealer.awaited), "asked": dealer.asked, "head": head}
        if len(steps) in (leaving or {}):
            step["leave"] = [leaving[len(steps)]]
            dealer.leave(step["leave"], head)
        else:
            bodies = {seat: hands[seat].automatic_body(random) for seat in dealer.awaited}
            step["bodies"] = list(bodies.items())
            if stage in lies_at:
                lies_at.remove(stage)
                seat = dealer.awaited[0]
                lies = _lies(dealer, hands[seat], seat, bodies[seat], random)
                step["illegal"] = [{"why": why, "seat": seat, "body": body} for why, body in lies.items()]
            dealer.apply({seat: dealer.check(seat, body) for seat, body in bodies.items()}, head)
        step["seen"] = [sorted(hand.secrets().items()) for hand in hands]
        steps.append(step)
    assert not lies_at
    ledger = dealer.match.ledger
    return {
        "name": name,
        "table": table,
        "keys": [encode_scalar(hand._key) for hand in hands],
        "program": program,
        "steps": steps,
        "face_up": sorted(ledger.public.items()),
        "redealt": sorted(ledger.mixed.redealt),
    }


def shared():
    points = [("mix-generator", 0), ("mix-generator", 1), ("mix-generator", 200)]
    points += [("card-point", fixed("table"), serial) for serial in range(5)]
    second_family = [{"cards": ["wolf", "seer"]}, {"mix": [8, 9]}]
    mixed_back = [{"cards": ["joker"]}, {"mix": [5, 8, 7]}]
    return {
        "points": [
            {
                "name": f"{label} {fields[-1]}",
                "label": label,
                "fields": any_value(fields),
                "point": hashed(label, *fields),
            }
            for label, *fields in points
        ],
        "runs": [
            _run(
                "a deal, a card shown by two seats, and a flip",
                [*_DEALT, {"show": [[0, 4], [2, 4]]}, {"flip": [7, 5]}],
                lies_at=("key", "mix", "deal", "showing", "flip"),
            ),
            _run(
                "a hand-over, after which its seat leaves and no card moves",
                [*_DEALT, {"eliminate": 1}, {"flip": [5, 6]}],
                leaving={6: 1},
                lies_at=("hand-over",),
            ),
            _run(
                "a redeal before a partial mix, with a holder who is no keeper",
                [*_DEALT, {"eliminate": 1}, *mixed_back, {"flip": [4, 6, 9, 10, 11]}],
                seats=4,
                leaving={8: 0},
                lies_at=("blinding", "opening"),
            ),
            _run(
                "seats that leave during the keys and during a mix",
                [*_DEALT, {"flip": [4, 5, 6, 7]}],
                seats=4,
                leaving={0: 1, 3: 0},
            ),
            _run(
                "a redeal with no held card, and a whole family mixed back with none",
                [*_DEALT[:2], {"flip": [4]}, {"mix": [7, 4, 5, 6]}, {"flip": [8, 9]}],
                leaving={4: 2, 8: 1},
            ),
            _run(
                "two families, and a card with two viewers whose lower one holds it",
                [*_DEALT, *second_family, {"eliminate": 3}, {"flip": [11, 10, 4, 5]}],
                seats=4,
                leaving={12: 1},
            ),
            _run(
                "the last keeper is eliminated and leaves, and the other seats take over",
                [
                    *_DEALT,
                    {"eliminate": 0},
                    {"eliminate": 1},
                    {"flip": [7]},
                    {"eliminate": 2},
                    {"flip": [4, 5, 6]},
                ],
                leaving={7: 2},
            ),
        ],
    }
