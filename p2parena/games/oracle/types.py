"""Oracle Rumble's views, moves and events, for a type checker. This module is public.

At run time they are plain dicts. Cast one where it comes in, as in `cast(View, prompt.view)`. Then
`move["do"]` and `event["kind"]` tell the kinds apart. The game's JSON Schema describes every key.

A seat is a number from 0. A handle is the number by which moves name a card that may be face down.
A face is "fire-7", or "fire-7*" for the special version of that card.
"""

from typing import Literal, TypeAlias, TypedDict

__all__ = [
    "AcquireEvent",
    "AcquireMove",
    "Attack",
    "AttackEvent",
    "AttackMove",
    "BlockEvent",
    "BlockMove",
    "BurnEvent",
    "Card",
    "Cause",
    "ChargeEvent",
    "ChargeMove",
    "Combination",
    "DamageEvent",
    "DeckOutEvent",
    "Details",
    "DiscardEvent",
    "DiscardMove",
    "DrawEvent",
    "Effect",
    "Element",
    "EndEvent",
    "EndMove",
    "Event",
    "ExposeEvent",
    "Fate",
    "FetchEvent",
    "FetchMove",
    "FirstDrawEvent",
    "ForcedDiscardEvent",
    "HealEvent",
    "MillEvent",
    "Move",
    "Offer",
    "OracleEvent",
    "OutEvent",
    "Player",
    "Price",
    "ShieldEvent",
    "Source",
    "Spell",
    "SpellEvent",
    "StartEvent",
    "StealEvent",
    "TakeEvent",
    "TakeMove",
    "ThrowEvent",
    "ThrowMove",
    "Topic",
    "Trigger",
    "TurnEvent",
    "View",
]

Topic: TypeAlias = Literal["turn", "defend"]
Element: TypeAlias = Literal["fire", "water", "air", "earth"]
Combination: TypeAlias = Literal[
    "solo", "twins", "surge", "triplets", "run", "house", "power", "quads", "super"
]
Effect: TypeAlias = Literal[
    "damage", "pierce", "reflect", "heal", "shield", "burn", "steal", "discard", "mill", "expose"
]
Price: TypeAlias = Literal["free", "oink"]
Source: TypeAlias = Literal["hand", "bar", "discard", "deck"]
Trigger: TypeAlias = Literal["hit", "blocked", "block"]
Cause: TypeAlias = Literal["attack", "pierce", "reflect", "burn"]
Fate: TypeAlias = Literal["killed", "died", "decked", "left"]


class Card(TypedDict):
    """A card whose `face` is None if the onlooker cannot see it."""

    handle: int
    face: str | None


class Spell(TypedDict):
    """What a special card says."""

    name: str
    text: str


class Offer(TypedDict):
    """A special card in the oracle, and what it would cost the onlooker."""

    slot: int
    face: str
    name: str
    text: str
    price: Price | Literal["unaffordable"] | None


class Attack(TypedDict):
    """An attack that waits for its defender."""

    attacker: int
    defender: int
    kind: Combination
    value: int
    damage: int
    cards: list[Card]


class Player(TypedDict):
    """One seat."""

    name: str
    life: int
    oinks: dict[Element, int]
    kills: int
    shield: int
    burn: int
    effects: list[str]
    out: Fate | None
    hand: list[Card]
    bar: list[Card]
    deck: int
    bottom: list[str]
    discard: list[str]
    specials: list[str]


class View(TypedDict):
    """The game as one onlooker sees it."""

    seat: int | None
    turn: int | None
    round: int
    opponent: int | None
    max_life: int
    bar_size: int
    deck_out_cost: int
    spell_deck: int
    oracle: list[Offer]
    spells: dict[str, Spell]
    attack: Attack | None
    players: list[Player]
    winner_if_left: int | None


class Details(TypedDict):
    """The `details` of a finished game's result: KILLs, by seat."""

    kills: list[int]


class AttackMove(TypedDict):
    do: Literal["attack"]
    kind: Combination
    value: int
    cards: list[int]
    target: int


class AcquireMove(TypedDict):
    do: Literal["acquire"]
    slot: int
    face: str
    card: int
    price: Price


class FetchMove(TypedDict):
    do: Literal["fetch"]
    card: int


class ChargeMove(TypedDict):
    do: Literal["charge"]
    card: int


class DiscardMove(TypedDict):
    do: Literal["discard"]
    cards: list[int]


class EndMove(TypedDict):
    do: Literal["end"]


class BlockMove(TypedDict):
    do: Literal["block"]
    value: int
    cards: list[int]


class TakeMove(TypedDict):
    do: Literal["take"]


class ThrowMove(TypedDict):
    do: Literal["throw"]
    cards: list[int]


Move: TypeAlias = (
    AttackMove
    | AcquireMove
    | FetchMove
    | ChargeMove
    | DiscardMove
    | EndMove
    | BlockMove
    | TakeMove
    | ThrowMove
)


class FirstDrawEvent(TypedDict):
    kind: Literal["first-draw"]
    seats: list[int]
    faces: list[str]


class StartEvent(TypedDict):
    kind: Literal["start"]
    seat: int
    players: int


class OracleEvent(TypedDict):
    kind: Literal["oracle"]
    why: Literal["deal", "refill", "refresh"]
    faces: list[str]
    slot: int


class DrawEvent(TypedDict):
    kind: Literal["draw"]
    seat: int
    cards: list[int]
    deck: int


class TurnEvent(TypedDict):
    kind: Literal["turn"]
    seat: int
    round: int


class AcquireEvent(TypedDict):
    kind: Literal["acquire"]
    seat: int
    face: str
    slot: int
    price: Price
    source: Source


class FetchEvent(TypedDict):
    kind: Literal["fetch"]
    seat: int
    face: str


class ChargeEvent(TypedDict):
    kind: Literal["charge"]
    seat: int
    card: int


class DiscardEvent(TypedDict):
    kind: Literal["discard"]
    seat: int
    faces: list[str]


class AttackEvent(TypedDict):
    kind: Literal["attack"]
    seat: int
    target: int
    combination: Combination
    value: int
    faces: list[str]
    damage: int


class BlockEvent(TypedDict):
    kind: Literal["block"]
    seat: int
    attacker: int
    faces: list[str]


class TakeEvent(TypedDict):
    kind: Literal["take"]
    seat: int
    attacker: int
    faces: list[str]


class ThrowEvent(TypedDict):
    kind: Literal["throw"]
    seat: int
    attacker: int
    faces: list[str]


class SpellEvent(TypedDict):
    kind: Literal["spell"]
    seat: int
    face: str
    when: Trigger
    effects: dict[Effect, int]


class DamageEvent(TypedDict):
    kind: Literal["damage"]
    seat: int
    cause: Cause
    amount: int
    absorbed: int
    life: int
    shield: int


class HealEvent(TypedDict):
    kind: Literal["heal"]
    seat: int
    amount: int
    life: int


class ShieldEvent(TypedDict):
    kind: Literal["shield"]
    seat: int
    amount: int
    shield: int


class BurnEvent(TypedDict):
    kind: Literal["burn"]
    seat: int
    amount: int
    burn: int


class StealEvent(TypedDict):
    kind: Literal["steal"]
    seat: int
    victim: int
    element: Element
    amount: int


class ForcedDiscardEvent(TypedDict):
    kind: Literal["forced-discard"]
    seat: int
    faces: list[str]


class MillEvent(TypedDict):
    kind: Literal["mill"]
    seat: int
    faces: list[str]


class ExposeEvent(TypedDict):
    kind: Literal["expose"]
    seat: int
    faces: list[str]


class DeckOutEvent(TypedDict):
    kind: Literal["deck-out"]
    seat: int
    cost: int
    oinks: dict[Element, int]
    deck: int


class OutEvent(TypedDict):
    kind: Literal["out"]
    seat: int
    how: Fate
    killer: int | None
    oinks: dict[Element, int]


class EndEvent(TypedDict):
    kind: Literal["end"]
    winners: list[int]
    kills: list[int]
    why: Literal["kills", "outlasted", "forfeit"]


Event: TypeAlias = (
    FirstDrawEvent
    | StartEvent
    | OracleEvent
    | DrawEvent
    | TurnEvent
    | AcquireEvent
    | FetchEvent
    | ChargeEvent
    | DiscardEvent
    | AttackEvent
    | BlockEvent
    | TakeEvent
    | ThrowEvent
    | SpellEvent
    | DamageEvent
    | HealEvent
    | ShieldEvent
    | BurnEvent
    | StealEvent
    | ForcedDiscardEvent
    | MillEvent
    | ExposeEvent
    | DeckOutEvent
    | OutEvent
    | EndEvent
)
