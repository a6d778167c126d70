"""False entries about mixed cards, each proved as well as a cheat can prove it."""

from collections.abc import Mapping
from random import Random

from p2parena.dealer.dealer import Dealer
from p2parena.dealer.group import add
from p2parena.dealer.hand import Hand
from p2parena.dealer.shared import sigma
from p2parena.dealer.shared.points import G
from p2parena.dealer.stages import Stage
from p2parena.engine import Option
from p2parena.engine.requests import Show
from p2parena.errors import ProtocolError
from p2parena.testing.violation import Violation, demand
from p2parena.wire.codec import pack, unpack


def provers(dealer: Dealer, options: Mapping[int, Option]) -> list[int]:
    """The seats that prove something about mixed cards in this step, if they choose these options."""
    if dealer.round is not None:
        return dealer.awaited
    request = dealer.match.request
    if isinstance(request, Show):
        shown = {seat: request.handles[seat] for seat in dealer.awaited}
    else:
        shown = {seat: option.shows for seat, option in options.items()}
    return [seat for seat, cards in shown.items() if any(card in dealer.shared.copies for card in cards)]


def check_lie(dealer: Dealer, hand: Hand, option: Option | None, rng: Random) -> None:
    """Peers must take this prover's honest entry, and refuse a false one because of its proof."""
    assert dealer.stage is not None
    honest = hand.automatic_body(rng.randbytes) if option is None else hand.move_body(option)
    lie = false_body(dealer, hand, honest, rng)
    entry = f"seat {hand._seat}'s {dealer.stage.value}"
    try:
        dealer.check(hand._seat, honest)
    except ProtocolError as error:
        raise Violation(f"No false cards: peers refuse {entry}, which is honest: {error}") from error
    try:
        dealer.check(hand._seat, lie)
    except ProtocolError as error:
        by_proof = error.code in ("bad-proof", "card-not-held")
        demand(by_proof, "No false cards", f"a lie in {entry} gets past its proof: {error}")
    else:
        raise Violation(f"No false cards: peers accept a lie in {entry}")


def false_body(dealer: Dealer, hand: Hand, honest: bytes, rng: Random) -> bytes:
    """A lie to send in place of this prover's honest body."""
    return _other_card(dealer, hand, honest) if dealer.round is None else _other_point(dealer, hand, rng)


def _other_point(dealer: Dealer, hand: Hand, rng: Random) -> bytes:
    """This seat's part in the open round, with one point changed."""
    assert dealer.round is not None
    task, context = dealer.round.task(hand._seat), dealer.context(hand._seat)
    points, secrets = task.work(context, hand._key, rng.randbytes)
    index = rng.randrange(len(points))
    points[index] = add(points[index], G)
    proof = sigma.prove(context, task.equations(context, points), secrets, rng.randbytes)
    return pack((b"".join(points), proof))


def _other_card(dealer: Dealer, hand: Hand, body: bytes) -> bytes:
    """This honest move or showing, with its first mixed card said to be another."""
    fields = list(unpack(body, lambda value: True, "its own entry"))
    place = 1 if dealer.stage is Stage.MOVE else 0
    openings = fields[place] = list(fields[place])
    index = next(index for index, (card, *_) in enumerate(openings) if card in dealer.shared.copies)
    card, serial, _ = openings[index]
    # The last hidden card of a deck can only be passed off as one that is not in it.
    other = max(dealer.shared.serials_of(card) - {serial}, default=serial + 1)
    openings[index] = (card, *hand._play(card, other))
    return pack(fields)
