"""Finds games and bots: those in this package, and those that other packages add as entry points."""

import pkgutil
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from p2parena.engine import BotMaker, Game
from p2parena.errors import InputError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GAMES_GROUP = "p2parena.games"
BOTS_GROUP = "p2parena.bots"


@cache
def _shipped() -> tuple[str, ...]:
    return tuple(module.name for module in pkgutil.iter_modules(__path__))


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
    """Every installed game that loads."""
    found = []
    for game_id in _game_ids():
        with suppress(InputError):
            found.append(find_game(game_id))
    return found


def find_game(game: str | Game) -> Game:
    """The installed game with this id. Raises `InputError` if there is none."""
    if isinstance(game, Game):
        return game
    if game in _shipped():
        found = import_module(f"{__name__}.{game}").GAME
    elif game in _entry_points(GAMES_GROUP):
        found = _load(_entry_points(GAMES_GROUP)[game], "unknown-game")
    else:
        installed = ", ".join(_game_ids())
        raise InputError(f"The game {game!r} is not installed. These are: {installed}.", "unknown-game")
    if not isinstance(found, Game) or found.id != game:
        raise InputError(f"The plug-in {game!r} is not a Game with that id.", "unknown-game")
    return found


def find_bot(game: Game, name: str) -> BotMaker:
    """One of the game's own bots, or a plug-in named `GAME.NAME`. Raises `InputError` if there is none."""
    try:
        return game.bot(name)
    except InputError as error:
        points, prefix = _entry_points(BOTS_GROUP), f"{game.id}."
        if f"{prefix}{name}" not in points:
            added = ", ".join(key.removeprefix(prefix) for key in sorted(points) if key.startswith(prefix))
            raise InputError(f"{error} Plug-ins add: {added}." if added else str(error), error.code) from None
    maker: BotMaker = _load(points[f"{prefix}{name}"], "unknown-bot")
    return maker
