"""Arguments and options that several commands share."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

import p2parena
from p2parena_cli.commands.file_names import FileName

F = TypeVar("F", bound=Callable[..., Any])

PATH = FileName(Path)
FILE = FileName(str)
"""Kept as it was typed, to be repeated in messages or to name a built-in ruleset."""

GAME = "GAME is oracle, ring, hearts, holdem or a plug-in."
OPTIONAL_GAME = "GAME is oracle (the default), ring, hearts, holdem or a plug-in."


class Seconds(click.FloatRange):
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if not math.isfinite(seconds):
            self.fail(f"{value} is not a number of seconds.", param, ctx)
        return seconds


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _allowed_by_default(ctx: click.Context, param: click.Parameter, count: int) -> int:
    if ctx.resilient_parsing or ctx.get_parameter_source("players") is not click.core.ParameterSource.DEFAULT:
        return count
    return min(p2parena.find_game(ctx.params["game"]).players, key=lambda allowed: abs(allowed - count))


def players(default: int | None = None) -> Callable[[F], F]:
    """Required when there is no default. A game that does not allow the default gets the nearest it does."""
    settings: dict[str, Any] = {"required": True}
    if default is not None:
        settings = {"default": default, "callback": _allowed_by_default}
    return click.option("--players", type=int, metavar="N", help="Seats at the table.", **settings)


def ui(*others: str) -> Callable[[F], F]:
    choice = click.Choice(["terminal", *others])
    return together(click.option("--ui", type=choice, default="terminal", help="The front end."), no_browser)


def _as_utf8(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    """In an ASCII locale, the bytes of a UTF-8 argument arrive as surrogates."""
    if value is None or not any("\udc80" <= character <= "\udcff" for character in value):
        return value
    return os.fsencode(value).decode("utf-8", "replace")


game = click.argument("game", default="oracle")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
rules_version = click.option(
    "--rules-version", type=int, metavar="N", help="An earlier version of the rules. By default, the newest."
)
ruleset = click.option(
    "--ruleset", type=FILE, metavar="FILE", help="A ruleset file, or a built-in ruleset's name."
)
name = click.option("--name", metavar="NAME", callback=_as_utf8, help="What the others call you.")
deck = click.option("--deck", type=PATH, metavar="FILE", help="Your deck list, if the ruleset takes one.")
bot = click.option(
    "--bot", metavar="NAME", help="Let a bot play this seat, such as default, random or search."
)
opponents = click.option(
    "--opponents", metavar="BOT", help="The bot for the bots' seats, such as default, random or search."
)
out = click.option("--out", type=PATH, metavar="FILE", help="Where to save the transcript.")
home = click.option(
    "--home", type=PATH, metavar="DIR", help="Where keys, journals and transcripts go. Also P2PARENA_HOME."
)
bind = click.option("--bind", metavar="ADDRESS", help="Use only this local address. Also P2PARENA_BIND.")
no_browser = click.option("--no-browser", is_flag=True, help="Print the page's address, and do not open it.")
pace = click.option(
    "--pace",
    type=Seconds(0, 60),
    metavar="SECONDS",
    help="The pause between moves in a terminal or a page; 0 for none.",
)
