"""Finds games: those in this package, and those that other packages add as entry points."""

import pkgutil
from importlib import import_module

from p2parena.engine import Game
from p2parena.errors import InputError

ENTRY_POINT_GROUP = "p2parena.games"


def _shipped() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def _plugged_in(only: str | None = None) -> list[Game]:
    # Imported late: it is slow, and pulls in the socket module.
    from importlib.metadata import entry_points

    found = []
    for point in entry_points(group=ENTRY_POINT_GROUP):
        if only not in (None, point.name):
            continue
        try:
            game = point.load()
        except Exception as error:
            if only is None:
                continue
            raise InputError(f"The game {point.name!r} failed to load: {error}", "unknown-game") from error
        if isinstance(game, Game) and game.id == point.name:
            found.append(game)
    return found


def installed_games() -> list[Game]:
    """Every installed game that loads."""
    shipped = _shipped()
    return [*map(find_game, shipped), *(game for game in _plugged_in() if game.id not in shipped)]


def find_game(game: str | Game) -> Game:
    """The installed game with this id. Raises `InputError` if there is none."""
    if isinstance(game, Game):
        return game
    if game in _shipped():
        shipped: Game = import_module(f"{__name__}.{game}").GAME
        return shipped
    for plugged_in in _plugged_in(game):
        return plugged_in
    installed = ", ".join(each.id for each in installed_games())
    raise InputError(f"The game {game!r} is not installed. These are: {installed}.", "unknown-game")
