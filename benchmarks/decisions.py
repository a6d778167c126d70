"""How fast the rules run, against another library's card game."""

import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import p2parena
from benchmarks.figures import Figure

_ROUNDS = 12


def _oracle() -> int:
    # Too few games for `simulate` to start workers, so this is one core.
    return p2parena.simulate("oracle", players=4, games=30, bots=["random"] * 4).decisions


def _gin_rummy() -> Callable[[], int]:
    import rlcard

    environment, rng = rlcard.make("gin-rummy", config={"seed": 0}), random.Random(0)

    def play() -> int:
        decisions = 0
        for _ in range(60):
            state, _ = environment.reset()
            while not environment.is_over():
                state, _ = environment.step(rng.choice(list(state["legal_actions"])))
                decisions += 1
        return decisions

    return play


def _rate(play: Callable[[], int]) -> float:
    began = time.perf_counter()
    return play() / (time.perf_counter() - began)


def measure(scratch: Path) -> Iterator[Figure]:
    gin_rummy = _gin_rummy()
    ours, theirs = map(max, zip(*((_rate(_oracle), _rate(gin_rummy)) for _ in range(_ROUNDS)), strict=True))
    yield Figure("Oracle Rumble decisions, against gin-rummy", ours, theirs, "per s", 2, at_least=True)
