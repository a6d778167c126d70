"""What a player can be asked, and each move that answers it.

Two of the moves are not written as classes, because their key `with` is a keyword of Python.
"""

from typing import Literal, TypeAlias, TypedDict

from p2parena.games.ring.types.common import Zone

Topic: TypeAlias = Literal[
    "mage", "upkeep", "plan", "deploy", "quickcast", "activate", "reveal", "defend", "counterstrike"
]
Way: TypeAlias = Literal["clockwise", "anticlockwise", "inward", "outward"]


class Aim(TypedDict, total=False):
    """The keys of a move that say where a spell goes. Which of them it has depends on the spell."""

    target: int
    zone: Zone
    beyond: Zone
    """For a wall, the zone on its other side."""
    clear: bool
    """For an enchantment on a zone, whether no enemy creature is there."""
    way: Way
    """For a push, its direction."""
    to: Zone | None
    """Where a push or a teleport leads. None for a push against the arena's edge."""


class MageMove(TypedDict):
    """Choose a mage. It seals the spellbook."""

    do: Literal["mage"]
    mage: str


class PayMove(TypedDict):
    """Pay a piece's upkeep."""

    do: Literal["pay"]
    piece: int


class ReleaseMove(TypedDict):
    """Let a piece go instead of paying its upkeep."""

    do: Literal["release"]
    piece: int


class PlanMove(TypedDict):
    """Plan a spell. It seals the spell's id."""

    do: Literal["plan"]
    piece: int


class DeployMove(TypedDict):
    """Summon a creature from a spawnpoint."""

    do: Literal["deploy"]
    piece: int
    plan: int
    card: str
    zone: Zone


class QuickcastMove(Aim):
    """Use the round's quickcast."""

    do: Literal["quickcast"]
    piece: int
    plan: int
    card: str | None


class CastMove(Aim):
    """Activate the mage, and cast a spell."""

    do: Literal["cast"]
    piece: int
    path: list[Zone]
    plan: int
    card: str | None


AttackMove = TypedDict(
    "AttackMove",
    {"do": Literal["attack"], "piece": int, "path": list[Zone], "with": int, "attack": int, "target": int},
)
"""Activate a creature, and attack. `with` is the piece that has the attack, and `attack` its index."""


class GuardMove(TypedDict):
    """Activate a creature, and stand guard."""

    do: Literal["guard"]
    piece: int
    path: list[Zone]


class RestMove(TypedDict):
    """Activate a creature, and do no more than walk."""

    do: Literal["rest"]
    piece: int
    path: list[Zone]


class RevealMove(TypedDict):
    """Turn up a face-down enchantment."""

    do: Literal["reveal"]
    piece: int
    card: str
    pay: bool


class DefendMove(TypedDict):
    """Roll a defense against an attack."""

    do: Literal["defend"]
    piece: int
    needed: int


CounterstrikeMove = TypedDict(
    "CounterstrikeMove",
    {"do": Literal["counterstrike"], "piece": int, "with": int, "attack": int, "target": int},
)
"""Strike back at an attacker. `with` is the piece that has the attack, and `attack` its index."""


class PassMove(TypedDict):
    """Do nothing, or nothing more."""

    do: Literal["pass"]


Move: TypeAlias = (
    MageMove
    | PayMove
    | ReleaseMove
    | PlanMove
    | DeployMove
    | QuickcastMove
    | CastMove
    | AttackMove
    | GuardMove
    | RestMove
    | RevealMove
    | DefendMove
    | CounterstrikeMove
    | PassMove
)

SpellMove: TypeAlias = CastMove | QuickcastMove | DeployMove
"""The moves that cast a planned spell."""
ActivationMove: TypeAlias = CastMove | AttackMove | GuardMove | RestMove
"""The moves that use up a creature's action for the round."""
