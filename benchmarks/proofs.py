"""Sealing a deck and checking its proof, in scalar multiplications."""

import os
from collections.abc import Iterator
from pathlib import Path

from nacl.bindings import crypto_scalarmult_ed25519_noclamp

from benchmarks.figures import Figure, best_cpu_ms
from p2parena.dealer import group
from p2parena.dealer.dealer import Dealer
from p2parena.dealer.hand import Hand
from p2parena.engine import Game, Play, Record, Result, Rules, Setup
from p2parena.engine.match import Match

_MULTIPLICATIONS = 200


class _OneShuffle(Rules):
    def play(self) -> Play[Result]:
        yield from self.table.shuffle({0: self.table.new_cards(f"card-{number}" for number in range(36))})
        return Result(())

    def view(self, eyes: object) -> Record:
        return {}


def measure(scratch: Path) -> Iterator[Figure]:
    game = Game(id="shuffle", title="Shuffle", version=1, players=range(1, 2), rules=_OneShuffle)
    dealer = Dealer(Match(game, Setup(("Ada",), {}, (None,))), os.urandom(32))
    hand, scalar = Hand(dealer, 0, os.urandom(32)), group.encode_scalar(group.reduce_scalar(os.urandom(64)))
    body = hand.automatic_body(os.urandom)

    def seal_with_nothing_cached() -> None:
        group._card_point.cache_clear()
        hand.automatic_body(os.urandom)

    many, first_seal, seal, check = best_cpu_ms(
        lambda: [crypto_scalarmult_ed25519_noclamp(scalar, group.H) for _ in range(_MULTIPLICATIONS)],
        seal_with_nothing_cached,
        lambda: hand.automatic_body(os.urandom),
        lambda: dealer.check(0, body),
        rounds=30,
    )
    yield Figure("Seal and prove a 36-card deck", seal, many / _MULTIPLICATIONS, "ms", 200)
    yield Figure("The same, the first time in a process", first_seal, many / _MULTIPLICATIONS, "ms", 200)
    yield Figure("Verify that proof", check, many / _MULTIPLICATIONS, "ms", 200)
