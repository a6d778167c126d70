"""The public names, signatures and flags. A line of `surface.txt` may gain an optional part, and never go.

After adding to the API: `python -m tests.promises.test_surface > tests/promises/surface.txt`.
"""

import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import p2parena
from p2parena.net.profile import PlaceOptions, SeatOptions
from p2parena_cli.main import command_line

MODULES = ("p2parena", "p2parena.engine", "p2parena.sansio", "p2parena.testing")


def signature(function):
    parameters = []
    for parameter in inspect.signature(function).parameters.values():
        default = parameter.default
        plain = (
            default is parameter.empty or default is None or isinstance(default, int | float | str | tuple)
        )
        parameters.append(parameter.replace(annotation=parameter.empty, default=default if plain else ...))
    return str(inspect.Signature(parameters))


def describe(name, value):
    if inspect.isfunction(value):
        yield f"{'async ' * inspect.iscoroutinefunction(value)}{name}{signature(value)}"
    elif inspect.ismodule(value):
        for member, part in sorted(vars(value).items()):
            if not member.startswith("_") and getattr(part, "__module__", None) == value.__name__:
                yield from describe(f"{name}.{member}", part)
    elif inspect.isclass(value) and value.__module__.startswith("p2parena"):
        made_by_hand = "__init__" in vars(value) or hasattr(value, "_fields")
        bases = [base.__name__ for base in value.__bases__ if issubclass(base, BaseException)]
        yield " < ".join([f"class {name}{signature(value) if made_by_hand else ''}", *bases])
        fields = getattr(value, "_fields", ()) or getattr(value, "__dataclass_fields__", ())
        for member, part in sorted(vars(value).items()):
            if not member.startswith("_") and member not in fields:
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
