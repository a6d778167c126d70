"""What players and pieces are called, in questions and in narration."""

from collections.abc import Sequence

from p2parena.games.ring.rules.model.cards import Ruleset
from p2parena.games.ring.types import Reference


def player_name(names: Sequence[str], seat: int) -> str:
    return names[seat] if names.count(names[seat]) == 1 else f"{names[seat]} ({seat + 1})"


def piece_name(ruleset: Ruleset, names: Sequence[str], ref: Reference, viewer: int | None = None) -> str:
    """A mage goes by its player's name. Other pieces carry the number that the board shows."""
    if ref["card"] in ruleset.mages:
        return player_name(names, ref["seat"])
    owner = "your" if ref["seat"] == viewer else f"{player_name(names, ref['seat'])}'s"
    card = ruleset.cards[ref["card"]].name if ref["card"] else "face-down card"
    return f"{owner} {card} #{ref['id']}"
