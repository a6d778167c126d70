"""All that can happen in a game.

Each event's class is final, so that a test such as `"target" in event` narrows an `Event`.
"""

from typing import Literal, TypeAlias, TypedDict, final

from p2parena.games.ring.types.common import AuditOutcome, Condition, Zone
from p2parena.games.ring.types.results import Titles

Travel: TypeAlias = Literal["walk", "push", "teleport"]
StrikeKind: TypeAlias = Literal[
    "melee", "counterstrike", "ranged", "spell", "zone", "barrier", "wall", "trap", "bash"
]
GoneReason: TypeAlias = Literal["destroyed", "replaced", "unpaid", "doubled", "spent", "with its bearer"]


class Reference(TypedDict):
    """How an event names a piece, which may have left play since."""

    id: int
    seat: int
    card: str | None


@final
class MageEvent(TypedDict):
    """A player's mage entered the ring."""

    kind: Literal["mage"]
    seat: int
    mage: str
    zone: Zone


@final
class StartEvent(TypedDict):
    """The first initiative was drawn."""

    kind: Literal["start"]
    side: Literal["inner", "outer"]
    players: int


@final
class RoundEvent(TypedDict):
    """A round began."""

    kind: Literal["round"]
    round: int
    initiative: list[int]


@final
class LeftRollEvent(TypedDict):
    """A player left during a roll, so its dice count against them. Never in rules version 1."""

    kind: Literal["left-roll"]
    seat: int


@final
class MarkerLostEvent(TypedDict):
    """An initiative marker left the game at a dead player's seat."""

    kind: Literal["marker-lost"]
    seat: int


@final
class ChannelEvent(TypedDict):
    """A mage or a spawnpoint gained its mana."""

    kind: Literal["channel"]
    source: Reference
    amount: int
    mana: int


@final
class UpkeepEvent(TypedDict):
    """Upkeep was paid."""

    kind: Literal["upkeep"]
    source: Reference
    cost: int


@final
class PlanEvent(TypedDict):
    """A spell was planned in secret."""

    kind: Literal["plan"]
    source: Reference


@final
class PassEvent(TypedDict):
    """A player let others act first."""

    kind: Literal["pass"]
    seat: int


@final
class AgainEvent(TypedDict):
    """A declared move is no longer possible, so its player chooses again."""

    kind: Literal["again"]
    seat: int


@final
class ActivateEvent(TypedDict):
    """A creature began to act."""

    kind: Literal["activate"]
    source: Reference
    idle: bool


@final
class MoveEvent(TypedDict):
    """A creature changed zones."""

    kind: Literal["move"]
    target: Reference
    origin: Zone
    zone: Zone
    how: Travel


@final
class StoppedEvent(TypedDict):
    """A creature could not finish what it set out to do."""

    kind: Literal["stopped"]
    source: Reference


@final
class GuardEvent(TypedDict):
    """A creature stands guard."""

    kind: Literal["guard"]
    source: Reference


@final
class CastEvent(TypedDict):
    """A spell was cast and paid for."""

    kind: Literal["cast"]
    source: Reference
    card: str | None
    target: Reference | None
    zone: Zone | None
    beyond: Zone | None
    cost: int
    quickcast: bool


@final
class CounteredEvent(TypedDict):
    """A spell was countered."""

    kind: Literal["countered"]
    source: Reference
    card: str | None


@final
class EnterEvent(TypedDict):
    """A piece came into play."""

    kind: Literal["enter"]
    source: Reference
    target: Reference | None
    zone: Zone
    beyond: Zone | None


@final
class RevealEvent(TypedDict):
    """An enchantment was turned up."""

    kind: Literal["reveal"]
    source: Reference
    target: Reference | None
    zone: Zone
    cost: int


@final
class DazedEvent(TypedDict):
    """A dazed attacker rolled to miss."""

    kind: Literal["dazed"]
    source: Reference
    roll: int
    missed: bool


@final
class FoiledEvent(TypedDict):
    """A revealed enchantment stopped an attack."""

    kind: Literal["foiled"]
    source: Reference
    target: Reference
    name: str


@final
class DefenseEvent(TypedDict):
    """A defense was rolled."""

    kind: Literal["defense"]
    source: Reference
    target: Reference
    roll: int
    needed: int
    avoided: bool


@final
class StrikeEvent(TypedDict):
    """A strike landed."""

    kind: Literal["strike"]
    source: Reference
    target: Reference
    how: StrikeKind
    name: str
    dice: list[list[int]]
    effect: int
    armor: int
    damage: int
    left: int


@final
class DamageEvent(TypedDict):
    """Direct damage, which ignores armor."""

    kind: Literal["damage"]
    target: Reference
    amount: int
    by: int
    cause: str
    left: int


@final
class HealEvent(TypedDict):
    """A piece healed."""

    kind: Literal["heal"]
    target: Reference
    amount: int
    by: int
    left: int


@final
class ConditionEvent(TypedDict):
    """A piece gained a marker."""

    kind: Literal["condition"]
    target: Reference
    condition: Condition
    by: int


@final
class RecoverEvent(TypedDict):
    """A piece lost markers."""

    kind: Literal["recover"]
    target: Reference
    conditions: list[Condition]


@final
class DrainEvent(TypedDict):
    """A mage lost mana."""

    kind: Literal["drain"]
    target: Reference
    amount: int
    by: int


@final
class RouseEvent(TypedDict):
    """A creature may act again this round."""

    kind: Literal["rouse"]
    target: Reference
    by: int


@final
class GoneEvent(TypedDict):
    """A piece left play."""

    kind: Literal["gone"]
    target: Reference
    why: GoneReason


@final
class OutEvent(TypedDict):
    """A player went out, and all their cards left the game."""

    kind: Literal["out"]
    seat: int
    how: Literal["killed", "left"]
    by: int | None


@final
class NeighboursEvent(TypedDict):
    """Two players are no longer immune to each other."""

    kind: Literal["neighbours"]
    seats: list[int]


@final
class ShrinkEvent(TypedDict):
    """The ring lost columns round a player who was out of touch."""

    kind: Literal["shrink"]
    seat: int
    columns: list[int]


@final
class AuditEvent(TypedDict):
    """A player's sealed cards were opened and checked."""

    kind: Literal["audit"]
    seat: int
    outcome: AuditOutcome
    reason: str


@final
class EndEvent(TypedDict):
    """The game ended."""

    kind: Literal["end"]
    how: Literal["last-mage", "limit"]
    round: int
    titles: Titles


Event: TypeAlias = (
    MageEvent
    | StartEvent
    | RoundEvent
    | MarkerLostEvent
    | LeftRollEvent
    | ChannelEvent
    | UpkeepEvent
    | PlanEvent
    | PassEvent
    | AgainEvent
    | ActivateEvent
    | MoveEvent
    | StoppedEvent
    | GuardEvent
    | CastEvent
    | CounteredEvent
    | EnterEvent
    | RevealEvent
    | DazedEvent
    | FoiledEvent
    | DefenseEvent
    | StrikeEvent
    | DamageEvent
    | HealEvent
    | ConditionEvent
    | RecoverEvent
    | DrainEvent
    | RouseEvent
    | GoneEvent
    | OutEvent
    | NeighboursEvent
    | ShrinkEvent
    | AuditEvent
    | EndEvent
)
