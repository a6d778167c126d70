"""The public names, signatures and flags. A line of `surface.txt` may gain an optional part, and never go.

After adding to the API: `python -m tests.promises.test_surface > tests/promises/surface.txt`.
"""

import ast
import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import p2parena
from p2parena.net.profile import PlaceOptions, SeatOptions
from p2parena_cli.main import command_line

MODULES = ("p2parena", "p2parena.engine", "p2parena.sansio", "p2parena.testing")
PROTOCOLS = {"__aiter__", "__anext__", "__enter__", "__exit__", "__iter__", "__len__"}
MADE_BY_USERS = {
    *("ArenaError", "BlockingSeat", "Applicant", "Peer"),
    *("Game", "LocalGame", "Option", "Pile", "Question", "Result", "Rules", "StandingOrder"),
}
"""Only these have a promised constructor. The library makes the rest, which may gain fields."""


def signature(function):
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        default = parameter.default
        plain = (
            default is parameter.empty or default is None or isinstance(default, int | float | str | tuple)
        )
        parameters.append(parameter.replace(annotation=parameter.empty, default=default if plain else ...))
    return str(inspect.Signature(parameters))


def attributes(kind):
    """The fields, and all else that the class sets on its instances."""
    stored = (
        node.attr
        for node in ast.walk(ast.parse(inspect.getsource(kind)))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if ast.unparse(node.value) == "self"
    )
    return {name for name in (*inspect.get_annotations(kind), *stored) if not name.startswith("_")}


def describe(name, value):
    if inspect.isfunction(value):
        yield f"{'async ' * inspect.iscoroutinefunction(value)}{name}{signature(value)}"
    elif inspect.isclass(value) and value.__module__.startswith("p2parena"):
        bases = [base.__name__ for base in value.__bases__ if issubclass(base, BaseException)]
        yield " < ".join(
            [f"class {name}{signature(value) if value.__name__ in MADE_BY_USERS else ''}", *bases]
        )
        members = {
            key: part for key, part in vars(value).items() if not key.startswith("_") or key in PROTOCOLS
        }
        for member, part in sorted((members | dict.fromkeys(attributes(value))).items()):
            yield from describe(f"{name}.{member}", part)
    else:
        yield name


def surface():
    for module in map(import_module, MODULES):
        for name in sorted(module.__all__):
            yield from describe(f"{module.__name__}.{name}", getattr(module, name))
    for options in (PlaceOptions, SeatOptions):
        yield f"{options.__name__}: {' '.join(sorted(options.__optional_keys__))}"
    for name, command in command_line.commands.items():
        yield f"$ p2parena {name} {' '.join(sorted(flag for each in command.params for flag in each.opts))}"


def test_the_public_surface_is_as_pinned():
    assert list(surface()) == (Path(__file__).parent / "surface.txt").read_text().splitlines()


def test_the_manual_mentions_every_public_name():
    pages = [page.read_text("utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md")]
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", "".join(pages)))))
    assert {name for module in MODULES for name in import_module(module).__all__} - words == set()


def test_the_lazy_names_are_the_public_ones():
    assert sorted(" ".join(p2parena._HOMES.values()).split()) == sorted(p2parena.__all__)


def test_every_error_has_the_one_base_and_a_code():
    errors = [getattr(p2parena, name) for name in p2parena.__all__ if name.endswith("Error")]
    assert all(issubclass(error, p2parena.ArenaError) for error in errors)
    assert len({error.code for error in errors}) == len(errors) == 7


def test_reading_transcripts_imports_no_networking():
    transcript = next(Path(__file__).parent.glob("recorded/*/oracle.p2pa"))
    program = (
        "import sys, p2parena; p2parena.export(sys.argv[1]); p2parena.compare(sys.argv[1], sys.argv[1]);"
        "print(*{'socket', 'ssl', 'trio', 'p2parena.net'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, transcript], capture_output=True, text=True, check=True
    )
    assert done.stdout == "\n"


if __name__ == "__main__":
    print(*surface(), sep="\n")
