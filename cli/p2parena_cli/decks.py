"""Whether a table's players can bring decks of their own."""

from __future__ import annotations

import p2parena


def takes_decks(game: p2parena.Game, ruleset: p2parena.Record) -> bool:
    """Whether the ruleset accepts the game's own sample deck."""
    if game.deck_template is None:
        return False
    try:
        game.check_deck(game.read_deck(game.deck_template(ruleset), ruleset), ruleset)
    except p2parena.InputError:
        return False
    return True
