"""Reads what follows a command's word: a player, a game or a file."""

import os
import shlex
from collections.abc import Mapping
from contextlib import suppress

import p2parena
from p2parena_cli.words import listed

_MAX_DIGITS = 9


def refusal(text: str) -> p2parena.AnswerError:
    return p2parena.AnswerError(text, "bad-command")


def split_command(typed: str) -> tuple[str, str]:
    """The first word in lower case, and the rest."""
    word, _, rest = typed.strip().removeprefix("/").partition(" ")
    return word.lower(), rest.strip()


def number(word: str) -> int | None:
    digits = word.rstrip(").")
    return int(digits) if digits.isdecimal() and len(word) <= _MAX_DIGITS else None


def named_seat(wanted: str, names: Mapping[int, str], *, numbered: bool = True) -> int | None:
    """By its number in the list of players, its name, or a start of its name that no other shares."""
    if numbered and (listed_as := number(wanted)) is not None and listed_as - 1 in names:
        return listed_as - 1
    wanted = wanted.casefold()
    same = [seat for seat, name in names.items() if name.casefold() == wanted]
    found = same or [seat for seat, name in names.items() if name.casefold().startswith(wanted)]
    return found[0] if wanted and len(found) == 1 else None


def file_name(typed: str) -> str:
    """As a shell would read it, since a file that is dragged into a terminal arrives quoted."""
    if os.name == "nt":
        typed = typed.strip('"')
    else:
        with suppress(ValueError):
            [typed] = shlex.split(typed)
    return os.path.expanduser(typed)  # noqa: PTH111 - `Path.expanduser` raises for an unknown user


def game_and_ruleset(typed: str, last: p2parena.Game | None) -> tuple[str | None, str | None]:
    """From `GAME`, `GAME RULESET`, or a ruleset of the `last` game. Raises `AnswerError`."""
    if not typed and last is not None:
        return None, None
    games = p2parena.installed_games()
    for game in games:
        for name in (game.title, game.id):
            if f"{typed} ".lower().startswith(f"{name} ".lower()):
                return game.id, file_name(typed[len(name) :].strip()) or None
    source = file_name(typed)
    if last is not None and (source in last.rulesets or os.path.lexists(source)):
        return None, source
    choices = listed((f"`{game.id}` ({game.title})" for game in games), "and")
    raise refusal(f"The games are {choices}. Put one after that word.")
