"""Mixing, dealing and redealing 52 cards, in scalar multiplications, and the memory that it takes."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nacl.bindings import crypto_scalarmult_ed25519_noclamp

import p2parena
from benchmarks.figures import Figure, best_cpu_ms
from benchmarks.processes import accept, in_processes, invite, megabytes
from p2parena.dealer import group
from p2parena.dealer.dealer import Dealer
from p2parena.dealer.hand import Hand
from p2parena.dealer.shared import points
from p2parena.dealer.stages import Stage
from p2parena.engine import Game, Play, Record, Result, Rules, Setup
from p2parena.engine.match import Match
from p2parena.engine.requests import Flip

_MULTIPLICATIONS = 200
_SEATS = 4
_ROUNDS = 10


class _OneHand(Rules):
    def play(self) -> Play[Result]:
        table = self.table
        deck = yield from table.mix(table.new_cards(f"card-{number}" for number in range(52)))
        yield from table.deal({seat: deck[seat::_SEATS] for seat in table.seats})
        yield from table.flip(deck[_SEATS - 1 :: _SEATS])
        return Result(())

    def view(self, eyes: object) -> Record:
        return {}


class _Seat:
    """One peer's dealer and hand, and the CPU time that they have taken."""

    def __init__(self, seat: int, table: bytes) -> None:
        game = Game(id="hand", title="Hand", version=1, players=range(2, 9), rules=_OneHand)
        self.seat = seat
        self.dealer = Dealer(Match(game, Setup(("",) * _SEATS, {}, (None,) * _SEATS)), table)
        self.hand = Hand(self.dealer, seat, os.urandom(32))
        self.spent = 0.0

    def body(self) -> bytes:
        began = time.process_time()
        body = self.hand.automatic_body(os.urandom)
        self.spent += time.process_time() - began
        return body

    def take(self, bodies: dict[int, bytes], head: bytes) -> None:
        """As a peer does: it checks the others' proofs, applies the step, and looks at its cards."""
        # The seats share this process, and must not share each other's work.
        points.card_point.cache_clear()
        began, check = time.process_time(), self.dealer.check
        self.dealer.apply(
            {seat: check(seat, body, proofs=seat != self.seat) for seat, body in bodies.items()}, head
        )
        self.hand.eyes()
        self.spent += time.process_time() - began


def _step(seats: list[_Seat]) -> None:
    bodies, head = {seat: seats[seat].body() for seat in seats[0].dealer.awaited}, os.urandom(32)
    for each in seats:
        each.take(bodies, head)


def _run_to_the_flip(seats: list[_Seat]) -> float:
    """The most milliseconds that any seat takes."""
    dealer = seats[0].dealer
    for each in seats:
        each.spent = 0
    while not isinstance(dealer.match.request, Flip):
        _step(seats)
    return max(each.spent for each in seats) * 1000


def _new_seats() -> list[_Seat]:
    table = os.urandom(32)
    return [_Seat(seat, table) for seat in range(_SEATS)]


async def _hearts_seat(number: int, mail: Any, folder: Path) -> float:
    """The peak megabytes of a process that plays one seat through a whole game."""
    options: dict[str, Any] = {"home": folder / str(number), "bot": "default"}
    async with (
        accept(mail, **options) if number else p2parena.host("hearts", players=_SEATS, **options) as seat
    ):
        async for event in seat:
            if isinstance(event, p2parena.Lobby):
                invite(event, mail, _SEATS - 1)
    return megabytes("VmHWM")


def measure(scratch: Path) -> Iterator[Figure]:
    scalar = group.encode_scalar(group.reduce_scalar(os.urandom(64)))
    checker, mixer, *_ = seats = _new_seats()
    # The second keeper's, since the first starts from the base point, which is quicker to multiply.
    while (checker.dealer.stage, checker.dealer.awaited) != (Stage.MIX, [mixer.seat]):
        _step(seats)
    body = mixer.body()

    def multiply() -> None:
        for _ in range(_MULTIPLICATIONS):
            crypto_scalarmult_ed25519_noclamp(scalar, group.H)

    def check() -> None:
        checker.dealer.check(mixer.seat, body)

    many, proving, checking = best_cpu_ms(multiply, mixer.body, check, rounds=3 * _ROUNDS)
    dealing = redealing = float("inf")
    for _ in range(_ROUNDS):
        seats = _new_seats()
        dealing = min(dealing, _run_to_the_flip(seats))
        for each in seats:
            each.dealer.leave([_SEATS - 1], bytes(32))
        redealing = min(redealing, _run_to_the_flip(seats[:-1]))
        many = min(many, *best_cpu_ms(multiply, rounds=3))
    one = many / _MULTIPLICATIONS
    yield Figure("Mix 52 cards and prove it", proving, one, "ms", 600)
    yield Figure("Check that proof", checking, one, "ms", 550)
    yield Figure("Four seats mix and deal 52, at the busiest", dealing, one, "ms", 3500)
    yield Figure("Three seats redeal them, at the busiest", redealing, one, "ms", 3500)
    peak = max(in_processes(_SEATS, _hearts_seat, scratch))
    yield Figure("Peak memory of a peer in a game of Hearts", peak, None, "MB", 100)
