"""Finds games and bots: those in this package, and those that other packages add as entry points."""

import pkgutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from p2parena import games
from p2parena.engine import BotMaker, Game
from p2parena.errors import InputError, ProtocolError
from p2parena.wire.versions import installed_text

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GAMES_GROUP = "p2parena.games"
BOTS_GROUP = "p2parena.bots"
CLASSICS = ("hearts", "holdem")
"""They are listed after the games that are p2parena's own."""
_COMMON_BOTS = ("default", "random", "search")


@cache
def _shipped() -> tuple[str, ...]:
    names = [module.name for module in pkgutil.iter_modules(games.__path__)]
    return tuple(sorted(names, key=lambda name: name in CLASSICS))


@cache
def _entry_points(group: str) -> dict[str, "EntryPoint"]:
    # Imported late: it is slow, and pulls in the socket module.
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=group)}


def _load(point: "EntryPoint", code: str) -> Any:
    try:
        return point.load()
    except Exception as error:
        raise InputError(f"The plug-in {point.name!r} failed to load: {error!r}.", code) from error


def _game_ids() -> list[str]:
    return list(dict.fromkeys([*_shipped(), *sorted(_entry_points(GAMES_GROUP))]))


def installed_games() -> list[Game]:
    """The newest version of every installed game that loads."""
    found = []
    for game_id in _game_ids():
        with suppress(InputError):
            found.append(find_game(game_id))
    return found


def find_game(game: str | Game, *, version: int | None = None) -> Game:
    """The installed game with this id, in its newest rules version or in `version`.

    Raises `InputError`, with the code `unknown-game` or `version`, if there is none.
    """
    newest = game if isinstance(game, Game) else _newest(game)
    if version is None:
        return newest
    versions = {each.version: each for each in (*newest.earlier, newest) if each.id == newest.id}
    if version not in versions:
        raise InputError(
            f"It uses {newest.title} rules version {version}, and {installed_text(versions)}.", "version"
        )
    return versions[version]


def _newest(game_id: str) -> Game:
    if game_id in _shipped():
        found = import_module(f"{games.__name__}.{game_id}").GAME
    elif game_id in _entry_points(GAMES_GROUP):
        found = _load(_entry_points(GAMES_GROUP)[game_id], "unknown-game")
    else:
        installed = ", ".join(_game_ids())
        raise InputError(f"The game {game_id!r} is not installed. These are: {installed}.", "unknown-game")
    if not isinstance(found, Game) or found.id != game_id:
        raise InputError(f"The plug-in {game_id!r} is not a Game with that id.", "unknown-game")
    return found


def is_shipped(game: Game) -> bool:
    """False for a plug-in, and for a changed copy of a shipped game."""
    return game.id in _shipped() and game is _newest(game.id)


def rules_finder(given: Game | None = None) -> Callable[[str, int], Game]:
    """What the log is handed to find a table's rules: in `given` if it is that game, or else installed."""

    def find_rules(game_id: str, version: int) -> Game:
        game = given if given is not None and given.id == game_id else game_id
        try:
            return find_game(game, version=version)
        except InputError as error:
            raise ProtocolError(str(error), error.code) from error

    return find_rules


def installed_bots(game: str | Game) -> list[str]:
    """The names of the bots that can play a game: those of every game, its own, and those of plug-ins."""
    game, names = find_game(game), []
    for name in dict.fromkeys([*_COMMON_BOTS, *game.bots, *_added_bots(game)]):
        with suppress(InputError):
            find_bot(game, name)
            names.append(name)
    return names


def _added_bots(game: Game) -> dict[str, "EntryPoint"]:
    points, prefix = _entry_points(BOTS_GROUP), f"{game.id}."
    return {key.removeprefix(prefix): points[key] for key in sorted(points) if key.startswith(prefix)}


def find_bot(game: Game, name: str) -> BotMaker:
    """One of the game's own bots, or a plug-in named `GAME.NAME`. Raises `InputError` if there is none."""
    try:
        return game.bot(name)
    except InputError as error:
        points = _added_bots(game)
        if name not in points:
            added = ", ".join(points)
            raise InputError(f"{error} Plug-ins add: {added}." if added else str(error), error.code) from None
    maker: BotMaker = _load(points[name], "unknown-bot")
    return maker
