"""The game as one onlooker sees it."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from p2parena.games.ring.types.common import AuditOutcome, Condition, Zone

Phase: TypeAlias = Literal["setup", "upkeep", "planning", "deployment", "actions", "over"]
CardType: TypeAlias = Literal[
    "creature", "attack", "incantation", "enchantment", "equipment", "conjuration", "mage"
]


class Card(TypedDict):
    """What a spell or a mage costs and does."""

    name: str
    type: CardType
    cost: int
    casting_cost: int
    full: bool
    price: str
    text: str


class Piece(TypedDict):
    """A card in play. Its `card` is None if it lies face down and the onlooker cannot see it."""

    id: int
    seat: int
    card: str | None
    type: CardType
    zone: Zone
    beyond: Zone | None
    host: int | None
    face_down: bool
    # Creatures, mages and conjurations have these.
    life: NotRequired[int]
    damage: NotRequired[int]
    armor: NotRequired[int]
    mana: NotRequired[int]
    active: NotRequired[bool]
    guarding: NotRequired[bool]
    flying: NotRequired[bool]
    conditions: NotRequired[dict[Condition, int]]
    # Walls have this too.
    blocks: NotRequired[list[Literal["passage", "sight"]]]


class Plan(TypedDict):
    """A spell that is planned for this round. Its `card` is None if the onlooker cannot see it."""

    id: int
    caster: int
    card: str | None


class Player(TypedDict):
    """One seat."""

    seat: int
    name: str
    mage: str
    alive: bool
    life: int
    mana: int
    channeling: int
    initiative: bool
    quickcast: bool
    neighbours: list[int]
    kills: int
    plans: list[Plan]
    discard: list[str | None]
    audit: AuditOutcome | None


class View(TypedDict):
    """The whole table. `players` and `pieces` are empty until the mages are chosen."""

    seat: int | None
    round: int
    round_limit: int
    phase: Phase
    columns: list[int]
    players: list[Player]
    pieces: list[Piece]
    book: dict[str, int]
    cards: dict[str, Card]
