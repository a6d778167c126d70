"""A shipped game uses only what a plug-in may: the public names of `p2parena` and `p2parena.engine`."""

import ast
import pkgutil
from importlib.util import resolve_name
from pathlib import Path

import pytest

import p2parena
import p2parena.engine
import p2parena.games

FOLDER = Path(p2parena.games.__file__).parent
SHIPPED = [game.name for game in pkgutil.iter_modules([str(FOLDER)])]
PUBLIC = {
    *(f"p2parena.{name}" for name in p2parena.__all__),
    *(f"p2parena.engine.{name}" for name in p2parena.engine.__all__),
}
NAMED_TUPLE_API = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}


def is_within(name, package):
    return name == package or name.startswith(f"{package}.")


def imported(tree, package):
    """The full name of all that a module of `package` imports."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def is_allowed(name, game):
    """A whole module of the library is refused too, since any name in it could then be reached."""
    if is_within(name, "p2parena") or is_within(name, "p2parena_cli"):
        return name in PUBLIC or is_within(name, f"p2parena.games.{game}")
    return True


def private_attributes(tree):
    """Each use of a private attribute of anything but `self`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            is_private = node.attr.startswith("_") and not node.attr.endswith("__")
            if is_private and node.attr not in NAMED_TUPLE_API:
                yield ast.unparse(node)


def breaches(source, game, package):
    tree = ast.parse(source)
    names = [name for name in imported(tree, package) if not is_allowed(name, game)]
    return [*names, *private_attributes(tree)]


@pytest.mark.parametrize("game", SHIPPED)
def test_a_shipped_game_uses_only_public_names(game):
    paths = sorted((FOLDER / game).rglob("*.py"))
    assert paths
    found = []
    for path in paths:
        package = ".".join(path.parent.relative_to(FOLDER.parents[1]).parts)
        found += [(path.name, each) for each in breaches(path.read_text(encoding="utf-8"), game, package)]
    assert found == []


@pytest.mark.parametrize(
    ("source", "breach"),
    [
        ("from p2parena.engine.table import Table", "p2parena.engine.table.Table"),
        ("from p2parena.engine import ledger", "p2parena.engine.ledger"),
        ("from p2parena.errors import InputError", "p2parena.errors.InputError"),
        ("import p2parena.wire", "p2parena.wire"),
        ("from ..ring import GAME", "p2parena.games.ring.GAME"),
        ("self.table._events.clear()", "self.table._events"),
    ],
)
def test_a_private_name_is_found(source, breach):
    assert breaches(source, "oracle", "p2parena.games.oracle") == [breach]
