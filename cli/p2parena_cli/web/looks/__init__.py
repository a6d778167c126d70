"""What the page's server needs to know of each game's look. The rest of a look is in static/js/games/."""

from p2parena_cli.web.looks import oracle

_MINOR_KINDS = {"oracle": oracle.MINOR_KINDS}


def minor_kinds(game: str) -> tuple[str, ...]:
    """The kinds of event that get half a pause. A game with no look of its own has none."""
    return _MINOR_KINDS.get(game, ())
