"""How each game is drawn. A game with no look of its own is drawn from its layout, or else plainly."""

import p2parena
from p2parena_cli.terminal.looks.generic import Look
from p2parena_cli.terminal.looks.laid_out import LayoutLook
from p2parena_cli.terminal.looks.oracle import OracleLook
from p2parena_cli.terminal.looks.ring import RingLook

__all__ = ["LayoutLook", "Look", "look_for"]

_LOOKS: dict[str, type[Look]] = {"oracle": OracleLook, "ring": RingLook}


def look_for(start: p2parena.Start) -> Look:
    return _LOOKS.get(start.game, Look)(start)
