"""Commands about a game itself: its rules and its files."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import p2parena
from p2parena_cli.commands import options
from p2parena_cli.decks import takes_decks
from p2parena_cli.streams import write, write_json, write_line, write_wrapped


@click.command(epilog=options.OPTIONAL_GAME)
@options.game
@options.ruleset
@options.rules_version
def rules(game: str, ruleset: str | None, rules_version: int | None) -> None:
    """Print a game's rules and cards."""
    found = p2parena.find_game(game, version=rules_version)
    rulebook = found.rulebook(p2parena.load_ruleset(found, ruleset))
    if sys.stdout is not None and sys.stdout.isatty():
        from p2parena_cli.terminal.screen import Screen

        Screen().show_markdown(rulebook)
    else:
        for line in rulebook.splitlines():
            write_line(line)


@click.command(epilog=options.GAME)
@click.argument("game")
@click.argument("kind", type=click.Choice(["deck", "ruleset"]))
@options.ruleset
def template(game: str, kind: str, ruleset: str | None) -> None:
    """Print a valid deck list or ruleset to start from."""
    found = p2parena.find_game(game)
    if kind == "deck":
        if found.deck_template is None:
            raise p2parena.InputError(f"{found.title} takes no deck list.", "bad-deck")
        text = found.deck_template(_ruleset_for_decks(found, ruleset))
    elif (name := ruleset or "standard") in found.rulesets:
        text = found.rulesets[name]
    else:
        known = ", ".join(found.rulesets)
        raise p2parena.InputError(f"{found.title} has no built-in ruleset {name!r}. It has: {known}.")
    write(text.rstrip("\n") + "\n")


@click.command(epilog=options.GAME)
@click.argument("game")
@click.argument("file", type=options.FILE)
@options.ruleset
@options.as_json
def check(game: str, file: str, ruleset: str | None, as_json: bool) -> None:
    """Check a deck list or a ruleset.

    FILE is a ruleset if it ends in .toml or .toml.txt or names a built-in one, and otherwise a deck list.
    """
    notes: list[str] = []
    try:
        found = p2parena.find_game(game)
        # Notepad and TextEdit add .txt to a name, and the system then hides it.
        if file in found.rulesets or file.lower().endswith((".toml", ".toml.txt")):
            kind, value, summary = "ruleset", p2parena.load_ruleset(found, file), ""
        else:
            values = _ruleset_for_decks(found, ruleset)
            kind, value = "deck", p2parena.load_deck(found, Path(file), values, note=notes.append)
            summary = found.describe_deck(value, values)
    except p2parena.ArenaError as error:
        if as_json:
            write_json({"file": file, "ok": False, "code": error.code, "message": str(error)})
        raise
    if as_json:
        understood = {"game": found.id, "kind": kind, kind: value, "text": summary, "notes": notes}
        write_json({"file": file, "ok": True, **understood})
        return
    headline = f"{file} is a valid {kind} for {found.title}"
    write_wrapped(f"{headline}: {summary}" if summary else f"{headline}.")
    for line in _outline(value, "  "):
        indent = len(line) - len(line.lstrip())
        write_wrapped(line, indent + 2)
    for note in notes:
        write_wrapped(f"Note: {note}.", 2)


def _ruleset_for_decks(game: p2parena.Game, source: str | None) -> p2parena.Record:
    """The ruleset named, or else the first built-in one that accepts its own sample deck."""
    if source is None:
        for ruleset in map(game.ruleset, game.rulesets):
            if takes_decks(game, ruleset):
                return ruleset
    return p2parena.load_ruleset(game, source)


def _outline(value: Any, indent: str) -> Iterator[str]:
    """Nested data, one key or item to a line."""
    if isinstance(value, dict):
        for key, item in value.items():
            if item and isinstance(item, dict | list) and len(indent + key + _inline(item)) > 78:
                yield f"{indent}{key}:"
                yield from _outline(item, indent + "  ")
            else:
                yield f"{indent}{key}: {_inline(item)}"
    else:
        items = value if isinstance(value, list | tuple) else [value]
        for item in items:
            yield f"{indent}- {_inline(item)}"


def _inline(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
