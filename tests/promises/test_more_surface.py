"""Public names that `surface.txt` does not reach: the games' types, and more constructors.

A line of `more_surface.txt` may gain an optional part, and never go. After adding to these:
`python -m tests.promises.test_more_surface > tests/promises/more_surface.txt`.
"""

from importlib import import_module
from inspect import isfunction
from pathlib import Path
from typing import get_type_hints, is_typeddict

from p2parena import engine
from tests.promises.test_surface import signature

TYPES = tuple(f"p2parena.games.{game}.types" for game in ("oracle", "ring", "hearts", "holdem"))
MADE_BY_USERS = (
    "CardName",
    "Flag",
    "Keys",
    "ListOf",
    "Menu",
    "OneOf",
    "Problems",
    "TableOf",
    "Text",
    "Whole",
)


def surface():
    for name in MADE_BY_USERS:
        yield f"class p2parena.engine.{name}{signature(getattr(engine, name))}"
    for module in map(import_module, TYPES):
        for name in sorted(module.__all__):
            value = getattr(module, name)
            keys = sorted(get_type_hints(value)) if is_typeddict(value) else []
            yield " ".join([f"{module.__name__}.{name}", *keys])
    for module in (engine.layout, engine.playing_cards):
        for name in sorted(module.__all__):
            value = getattr(module, name)
            yield f"{module.__name__}.{name}{signature(value) if isfunction(value) else ''}"


def test_the_rest_of_the_public_surface_is_as_pinned():
    assert list(surface()) == (Path(__file__).parent / "more_surface.txt").read_text().splitlines()


if __name__ == "__main__":
    print(*surface(), sep="\n")
