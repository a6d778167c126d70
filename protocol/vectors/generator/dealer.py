"""Vectors for dealer.md: chance, commitments and proofs."""

from p2parena.dealer import group
from p2parena.dealer.chance import joint_seed, secret_commitment, uniform
from p2parena.dealer.dealer import choice_commitment
from p2parena.dealer.proof import Statement, prove

from .inputs import IDENTITY, ORDER_TWO, any_value, fixed, fixed_scalar, fixed_stream, flipped, unreduced


def chance():
    table, draws = fixed("table"), []
    for name, seats, bounds in (
        ("five cards of 36", 3, range(36, 31, -1)),
        ("a bound of 1 takes a word", 2, [6, 1, 6]),
        ("about half of the words are refused", 2, [2**63 + 1] * 8),
        ("the largest bound", 1, [2**64]),
        ("no secrets", 0, [6, 6]),
    ):
        secrets = [fixed(f"{name} {seat}") for seat in range(seats)]
        seed = joint_seed(table, secrets)
        draws.append(
            {
                "name": name,
                "table": table,
                "secrets": secrets,
                "commitments": [secret_commitment(table, *each) for each in enumerate(secrets)],
                "seed": seed,
                "bounds": any_value(list(bounds)),
                "numbers": any_value(uniform(seed, bounds)),
            }
        )
    return {"draws": draws}


def commitments():
    r = fixed_scalar("blinding")
    card = {"face": "ace", "blinding": group.encode_scalar(r), "commitment": group.card_commitment("ace", r)}
    bare = group.times(group.card_scalar("ace"), group.H)
    table, salt = fixed("table"), fixed("salt")
    seal = {"table": table, "seat": 1, "value": {"bid": 1}, "blinding": salt}
    seal["commitment"] = choice_commitment(table, 1, seal["value"], salt)
    nil = {"value": None, "commitment": choice_commitment(table, 1, None, salt)}

    def cases(true, changes):
        false = ({"name": name, **true, **change, "valid": False} for name, change in changes.items())
        return [{"name": "a true opening", **true, "valid": True}, *false]

    return {
        "cards": cases(
            card,
            {
                "another face": {"face": "king"},
                "a blinding that is not below L": {"blinding": unreduced(card["blinding"])},
                "a blinding of zero": {"blinding": bytes(32), "commitment": bare},
            },
        ),
        "seals": cases(
            seal, {"another seat": {"seat": 0}, "true for 1": {"value": {"bid": True}}, "nil": nil}
        ),
    }


def proofs():
    def proved(faces, hidden, spoil=lambda point: point, nonces="nonces"):
        cards = [(face, fixed_scalar(f"card {index}")) for index, face in enumerate(hidden)]
        first, *rest = (group.card_commitment(*card) for card in cards)
        statement = Statement(fixed("table"), fixed("asked"), 1, faces, (spoil(first), *rest))
        return statement, prove(statement, cards, fixed_stream(nonces))

    def mixed_order():
        """The part of order two cancels for about half of all challenges, whichever way c is negated."""
        for attempt in range(256):
            each = proved(faces, hidden, lambda point: group.add(point, ORDER_TWO), f"nonces {attempt}")
            yield each[1][0] % 2, each

    faces, hidden = ("ace", "ace", "king"), ("ace", "king", "ace")
    statement, proof = proved(faces, hidden)
    even, odd = (next(each for parity, each in mixed_order() if parity == wanted) for wanted in (0, 1))
    valid = {"one card": proved(("ace",), ("ace",)), "three cards, two alike": (statement, proof)}
    invalid = {
        "a stacked deck": proved(faces, ("ace", "king", "king")),
        "a card too few": proved(faces, hidden[:2]),
        "no cards": (statement._replace(faces=(), commitments=()), b""),
        "another table": (statement._replace(table=fixed("other")), proof),
        "another head": (statement._replace(head=fixed("other")), proof),
        "another seat": (statement._replace(seat=0), proof),
        "a changed response": (statement, flipped(proof, -32)),
        "a response that is not below L": (statement, proof[:-32] + unreduced(proof[-32:])),
        "a product that is the identity": (statement, proof[:32] + IDENTITY + proof[64:]),
        "a trailing item": (statement, proof + bytes(32)),
        "a commitment of mixed order, with an even challenge": even,
        "a commitment of mixed order, with an odd challenge": odd,
    }
    return {
        "proofs": [
            {
                "name": name,
                **dict(zip(("table", "asked", "seat", "faces", "commitments"), each, strict=True)),
                "x": group.encode_scalar(each.x()),
                "proof": raw,
                "valid": name in valid,
            }
            for name, (each, raw) in (valid | invalid).items()
        ]
    }
