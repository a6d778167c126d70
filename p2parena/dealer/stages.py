"""The kinds of entry that the dealer asks for."""

from enum import Enum


class Stage(Enum):
    """What the awaited seats must send. Chance takes a commitment, if one is missing, and a reveal.

    A redeal takes a mix by each keeper, a blinding and an opening.
    """

    COMMIT = "commitment"
    REVEAL = "reveal"
    SHUFFLE = "shuffle"
    SHOW = "showing"
    MOVE = "move"
    KEY = "key"
    MIX = "mix"
    DEAL = "deal"
    FLIP = "flip"
    HAND_OVER = "hand-over"
    BLIND = "blinding"
    OPEN = "opening"


PROOF_STAGES = frozenset(Stage) - {Stage.COMMIT, Stage.REVEAL, Stage.SHOW, Stage.MOVE}
"""Making or checking one of their entries takes too long for the event loop."""
