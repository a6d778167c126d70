"""Each shipped game's `types` module and its JSON Schema describe the same data.

Both are reduced to one form, and the two forms are compared. In that form a type is a set of alternatives:
a plain type such as `int`, a `Constant`, a `ListOf`, a `MapOf` or a `Fields`. What a Python type cannot
say (bounds, patterns and lengths) is left out.
"""

import copy
import json
import pkgutil
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, NotRequired, TypedDict, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

import p2parena.games
from p2parena.games.oracle import types as oracle

SCHEMAS = Path(__file__).parents[2] / "protocol" / "schemas"
SHIPPED = [game.name for game in pkgutil.iter_modules(p2parena.games.__path__)]
TYPED = [game for game in SHIPPED if find_spec(f"p2parena.games.{game}.types")]
PLAIN = {"integer": int, "string": str, "boolean": bool, "null": NoneType}


@dataclass(frozen=True)
class Constant:
    value: object


@dataclass(frozen=True)
class ListOf:
    items: frozenset


@dataclass(frozen=True)
class MapOf:
    keys: frozenset
    values: frozenset


@dataclass(frozen=True)
class Fields:
    types: frozenset
    """Pairs of a key and its type."""
    required: frozenset


def one(alternative):
    return frozenset([alternative])


def constants(values):
    return frozenset(NoneType if value is None else Constant(value) for value in values)


def from_hint(hint):
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return frozenset().union(*map(from_hint, arguments))
    if origin is Literal:
        return constants(arguments)
    if origin is list:
        return one(ListOf(from_hint(arguments[0])))
    if origin is dict:
        return one(MapOf(*map(from_hint, arguments)))
    if is_typeddict(hint):
        types = frozenset((key, from_hint(value)) for key, value in get_type_hints(hint).items())
        return one(Fields(types, hint.__required_keys__))
    assert hint in PLAIN.values(), f"{hint} has no counterpart in JSON"
    return one(hint)


def from_schema(schema, definitions):
    def part(inner):
        return from_schema(inner, definitions)

    if "$ref" in schema:
        return part(definitions[schema["$ref"].removeprefix("#/$defs/")])
    if "anyOf" in schema:
        return frozenset().union(*map(part, schema["anyOf"]))
    if "allOf" in schema:
        return frozenset().union(*(part(case["then"]) for case in schema["allOf"]))
    if "const" in schema:
        return constants([schema["const"]])
    if "enum" in schema:
        return constants(schema["enum"])
    if schema["type"] == "array":
        return one(ListOf(part(schema["items"])))
    if "properties" in schema:
        types = frozenset((key, part(value)) for key, value in schema["properties"].items())
        return one(Fields(types, frozenset(schema.get("required", ()))))
    if schema["type"] == "object":
        return one(MapOf(part(schema["propertyNames"]), part(schema["additionalProperties"])))
    return one(PLAIN[schema["type"]])


def name_of(alternative):
    """What pairs an alternative with its counterpart on the other side."""
    if isinstance(alternative, Constant):
        return repr(alternative.value)
    if isinstance(alternative, ListOf):
        return "list"
    if isinstance(alternative, type):
        return alternative.__name__
    types = dict(alternative.types) if isinstance(alternative, Fields) else {}
    for tag in ("do", "kind"):
        if len(types.get(tag, ())) == 1:
            return f"{tag} {name_of(*types[tag])}"
    return "object"


def by_name(alternatives):
    named = {name_of(alternative): alternative for alternative in alternatives}
    assert len(named) == len(alternatives), "two alternatives have the same tag"
    return named


def unmatched(ours, theirs, path):
    for name in sorted(set(ours) - set(theirs)):
        yield f"{path}: only the types have {name}"
    for name in sorted(set(theirs) - set(ours)):
        yield f"{path}: only the schema has {name}"


def differences(typed, described, path):
    ours, theirs = by_name(typed), by_name(described)
    yield from unmatched(ours, theirs, path)
    for name in sorted(ours.keys() & theirs.keys()):
        inner = f"{path}({name})" if " " in name else path
        yield from differences_within(ours[name], theirs[name], inner)


def differences_within(ours, theirs, path):
    match ours, theirs:
        case ListOf(), ListOf():
            yield from differences(ours.items, theirs.items, f"{path}[]")
        case MapOf(), MapOf():
            yield from differences(ours.keys, theirs.keys, f"{path} keys")
            yield from differences(ours.values, theirs.values, f"{path} values")
        case MapOf(), Fields():
            # A tally with fixed keys is typed as a dict, so that its `values()` are numbers to mypy.
            yield from differences(ours.keys, constants(dict(theirs.types)), f"{path} keys")
            for key, values in theirs.types:
                yield from differences(ours.values, values, f"{path}.{key}")
        case Fields(), Fields():
            our_types, their_types = dict(ours.types), dict(theirs.types)
            yield from unmatched(our_types, their_types, path)
            for key in sorted(our_types.keys() & their_types.keys()):
                if (key in ours.required) != (key in theirs.required):
                    yield f"{path}.{key}: required on one side only"
                yield from differences(our_types[key], their_types[key], f"{path}.{key}")
        case _ if ours != theirs:
            yield f"{path}: a different kind of object"


def compare(hint, definitions, name):
    return list(differences(from_hint(hint), from_schema(definitions[name], definitions), name))


def definitions_of(game):
    return json.loads((SCHEMAS / f"{game}.json").read_text(encoding="utf-8"))["$defs"]


@pytest.mark.parametrize("name", ["View", "Topic", "Move", "Event", "Details"])
@pytest.mark.parametrize("game", TYPED)
def test_the_types_and_the_schema_agree(game, name):
    types = import_module(f"p2parena.games.{game}.types")
    assert name in types.__all__
    assert compare(getattr(types, name), definitions_of(game), name.lower()) == []


def test_a_wrong_key_is_found():
    class Details(TypedDict):
        kils: list[int]

    assert compare(Details, definitions_of("oracle"), "details") == [
        "details: only the types have kils",
        "details: only the schema has kills",
    ]


def test_a_wrong_type_is_found():
    class Details(TypedDict):
        kills: list[bool]

    assert compare(Details, definitions_of("oracle"), "details") == [
        "details.kills[]: only the types have bool",
        "details.kills[]: only the schema has int",
    ]


def test_a_key_that_is_wrongly_optional_is_found():
    class Details(TypedDict):
        kills: NotRequired[list[int]]

    assert compare(Details, definitions_of("oracle"), "details") == [
        "details.kills: required on one side only"
    ]


def test_a_missing_kind_is_found_on_either_side():
    definitions = definitions_of("oracle")
    fewer = copy.deepcopy(definitions)
    fewer["move"]["allOf"].pop()
    assert compare(oracle.Move, fewer, "move") == ["move: only the types have do 'throw'"]
    assert "move: only the schema has do 'end'" in compare(oracle.TakeMove, definitions, "move")


def test_a_difference_deep_inside_is_found():
    definitions = definitions_of("oracle")
    definitions["player"]["properties"]["out"]["enum"].remove(None)
    definitions["oinks"]["properties"]["mud"] = {"type": "integer"}
    definitions["event-spell"]["properties"]["effects"]["propertyNames"]["enum"].append("freeze")
    assert compare(oracle.View, definitions, "view") == [
        "view.players[].oinks keys: only the schema has 'mud'",
        "view.players[].out: only the types have NoneType",
    ]
    found = compare(oracle.Event, definitions, "event")
    assert "event(kind 'spell').effects keys: only the schema has 'freeze'" in found
