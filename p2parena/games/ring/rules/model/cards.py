"""Cards and rulesets in the typed form that the rules read, and the names of all that a card can have."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from p2parena.engine import Record
from p2parena.games.ring.types import Condition
from p2parena.games.ring.types.views import CardType

TYPES: tuple[CardType, ...] = ("creature", "attack", "incantation", "enchantment", "equipment", "conjuration")
SCHOOLS = ("arcane", "dark", "holy", "mind", "nature", "war", "air", "earth", "fire", "water")
SLOTS = {"weapon": 1, "shield": 1, "helmet": 1, "chest": 1, "cloak": 1, "belt": 1, "ring": 2}
DAMAGE_TYPES = ("flame", "lightning", "frost", "acid", "poison")
CONDITIONS: tuple[Condition, ...] = ("burn", "rot", "weak", "cripple", "daze", "stun", "sleep", "corrode")
POISONS: tuple[Condition, ...] = ("rot", "weak", "cripple")
TRIGGERS = ("attacked", "targeted", "casts", "entered")

FLAG_TRAITS = (
    *("fast", "slow", "lumbering", "flying", "elusive", "pest", "vigilant", "resilient", "nonliving"),
    *("finite_life", "restrained", "unmovable", "exclusive", "blocks_sight", "blocks_passage"),
)
NUMBER_TRAITS = {
    **dict.fromkeys(("armor", "melee", "ranged", "channeling", "flame", "lightning"), (-5, 5)),
    **dict.fromkeys(("charge", "bloodthirsty", "aegis", "tough", "regenerate", "wither"), (1, 5)),
    "defense": (2, 12),
}
ZONE_TRAITS = ("armor", "melee", "regenerate", "wither")
"""What a card may give to the creatures in its zone. None of these changes what is legal."""

MAX_RANGE = 2
MAX_DICE = 30
FACE_DOWN_COST = 2
ATTACK_DIE = ((0, 0), (0, 0), (1, 0), (2, 0), (0, 1), (0, 2))
"""Normal and critical damage, by face."""

_DEFAULTS_BY_TYPE: dict[str, Record] = {
    "creature": {"full": True, "range": (0, 0), "target": "zone"},
    "attack": {"target": "object"},
    "incantation": {"target": "creature"},
    "enchantment": {"target": "creature"},
    "equipment": {"range": (0, 0), "target": "self"},
    "conjuration": {"range": (0, 1), "target": "zone"},
    "mage": {},
}


@dataclass(frozen=True, slots=True)
class Attack:
    """One attack as a card gives it. `Blow` is an attack as it is being made."""

    name: str = ""
    dice: int = 0
    full: bool = False
    range: tuple[int, int] | None = None
    """None for melee."""
    type: str = ""
    on: Mapping[Condition, list[int]] = field(default_factory=dict)
    """By condition, the effect rolls that each give one marker."""
    piercing: int = 0
    strikes: int = 1
    drain: int = 0
    reach: bool = False
    unavoidable: bool = False
    vampiric: bool = False
    counterstrike: bool = False

    @classmethod
    def of(cls, values: Record) -> "Attack":
        return cls(**{**values, "range": tuple(values["range"]) if "range" in values else None})


@dataclass(frozen=True, slots=True)
class Card:
    """A spell or a mage. The `traits` of an enchantment or of equipment go to its bearer."""

    id: str
    name: str
    type: CardType
    school: Mapping[str, int] = field(default_factory=dict)
    either: bool = False
    novice: bool = False
    epic: bool = False
    cantrip: bool = False
    cost: int = 0
    """For an enchantment, the cost of revealing it."""
    full: bool = False
    range: tuple[int, int] = (0, MAX_RANGE)
    target: str = ""
    life: int = 0
    upkeep: int = 0
    spawnpoint: bool = False
    slot: str = ""
    trigger: str = ""
    traits: Mapping[str, int] = field(default_factory=dict)
    aura: Mapping[str, int] = field(default_factory=dict)
    blight: Mapping[str, int] = field(default_factory=dict)
    attacks: tuple[Attack, ...] = ()
    attack: Attack | None = None
    """What an attack spell or a trap does."""
    barrier: Attack | None = None
    """Strikes whoever hits the bearer in melee or, on a wall, whoever crosses."""
    effect: Mapping[str, Any] = field(default_factory=dict)
    channeling: int = 0
    style: str = ""
    trained: tuple[str, ...] = ()
    opposed: tuple[str, ...] = ()
    book: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, card_id: str, given: Record) -> "Card":
        values = {"name": card_id.replace("-", " ").title(), **_DEFAULTS_BY_TYPE[given["type"]], **given}
        values |= {key: tuple(values[key]) for key in ("range", "trained", "opposed") if key in values}
        values |= {key: Attack.of(values[key]) for key in ("attack", "barrier") if key in values}
        values["attacks"] = tuple(map(Attack.of, values.get("attacks", ())))
        # Sorted, because a ruleset's tables arrive in one order from a file and in another from a host.
        values |= {key: dict(sorted(value.items())) for key, value in values.items() if type(value) is dict}
        values["traits"] = {trait: int(value) for trait, value in values.get("traits", {}).items() if value}
        return cls(id=card_id, **values)

    @property
    def level(self) -> int:
        return min(self.school.values()) if self.either else sum(self.school.values())

    @property
    def copy_limit(self) -> int:
        if self.epic:
            return 1
        return 6 if self.level == 1 else 4

    @property
    def casting_cost(self) -> int:
        return FACE_DOWN_COST if self.type == "enchantment" else self.cost

    def points_per_level(self, school: str) -> int:
        """What this mage pays in its book for one level of a school."""
        if school in self.trained:
            return 1
        return 3 if school in self.opposed else 2

    def points(self, mage: "Card") -> int:
        """What one copy costs in this mage's book."""
        if self.novice:
            return 1
        prices = [level * mage.points_per_level(school) for school, level in self.school.items()]
        return min(prices) if self.either else sum(prices)


@dataclass(frozen=True, slots=True)
class Ruleset:
    """A table's numbers, spells and mages. `of` builds it from a ruleset that has been checked."""

    mana: int
    life_change: int
    channeling_change: int
    points: int
    rounds: int
    pieces: int
    cards: Mapping[str, Card]
    mages: Mapping[str, Card]

    @classmethod
    def of(cls, checked: Record) -> "Ruleset":
        cards = [Card.of(*item) for item in checked["cards"].items()]
        cards.sort(key=lambda card: (TYPES.index(card.type), card.cost, card.id))
        mages = sorted(checked["mages"].items())
        return cls(
            **checked["start"],
            **checked["limits"],
            cards={card.id: card for card in cards},
            mages={name: Card.of(name, {**values, "type": "mage"}) for name, values in mages},
        )

    def card(self, value: object) -> Card | None:
        """The spell that a sealed value names. A cheat can have sealed anything."""
        return self.cards.get(value) if type(value) is str else None

    def life(self, mage: Card) -> int:
        return max(1, mage.life + self.life_change)
