"""The rules version that a table plays, which need not be the newest installed."""

from __future__ import annotations

import p2parena


def game_at(table: p2parena.Start | p2parena.Roster) -> p2parena.Game:
    """The game in the table's own version. Take a table's rulebook and standing orders from here."""
    return p2parena.find_game(table.game, version=table.rules_version)


def is_earlier(game: p2parena.Game) -> bool:
    return game.version < p2parena.find_game(game.id).version


def with_version(name: str, game: p2parena.Game) -> str:
    """A game's title or id, with a few words added if these are not the newest rules installed."""
    return f"{name} (earlier rules, version {game.version})" if is_earlier(game) else name
