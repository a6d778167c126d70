"""Cards and pieces in words. A card's text is made from its data, so the two cannot disagree."""

from collections.abc import Mapping, Sequence

from p2parena.games.ring import types
from p2parena.games.ring.rules.model.cards import FACE_DOWN_COST, FLAG_TRAITS, Attack, Card, Ruleset

PLURALS = {
    "creature": "Creatures",
    "attack": "Attacks",
    "incantation": "Incantations",
    "enchantment": "Enchantments",
    "equipment": "Equipment",
    "conjuration": "Conjurations",
}
TITLES = {"first_kill": "First kill", "most_kills": "Most kills", "last_alive": "Last alive"}
_TARGETS = {
    "creature": "a creature",
    "minion": "a creature but no mage",
    "mage": "a mage",
    "living": "a living creature",
    "zone": "a zone",
    "clear-zone": "a zone free of enemies",
    "enemies": "every enemy creature",
    "enchantment": "an enchantment",
    "equipment": "a piece of equipment",
}
_TRIGGERS = {
    "attacked": "avoids the next attack on it",
    "targeted": "counters the next enemy enchantment or incantation on it",
    "casts": "counters the next spell that it casts",
    "entered": "a trap for the next enemy to enter",
}
_EFFECTS = {
    "cleanse": "remove all conditions",
    "heal": "heal {} dice",
    "damage": "{} direct damage",
    "drain": "its player loses {} mana",
    "inflict": "inflict {}",
    "rouse": "it may act again",
    "push": "push it one zone away",
    "teleport": "teleport it up to {} zones",
    "destroy": "destroy it",
}
_PLAIN_NUMBERS = ("aegis", "tough", "regenerate", "wither")


def listed(names: Sequence[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 2 else names)


def dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def _span(span: tuple[int, int]) -> str:
    return f"range {span[0]}-{span[1]}" if span[1] else "own zone"


def _traits(traits: Mapping[str, int]) -> str:
    parts = []
    for name, amount in traits.items():
        if name in FLAG_TRAITS:
            parts.append(name.replace("_", " "))
        elif name == "defense":
            parts.append(f"defense {amount}+")
        else:
            parts.append(f"{name} {amount}" if name in _PLAIN_NUMBERS else f"{name} {amount:+}")
    return ", ".join(parts)


def attack_extras(attack: Attack) -> list[str]:
    parts = [f"{attack.strikes} strikes"] * (attack.strikes > 1)
    parts += [f"{name} {getattr(attack, name)}" for name in ("piercing", "drain") if getattr(attack, name)]
    parts += [name for name in ("reach", "unavoidable", "vampiric", "counterstrike") if getattr(attack, name)]
    for condition, rolls in sorted(attack.on.items()):
        parts += [f"{condition} on {'/'.join(f'{roll}+' for roll in rolls)}"] * bool(rolls)
    return parts


def attack_text(attack: Attack) -> str:
    parts = [f"{dice(attack.dice)} {attack.type}".strip(), *["full action"] * attack.full]
    if attack.range:
        parts.append(_span(attack.range))
    return ", ".join(parts + attack_extras(attack))


def _effect(card: Card) -> str:
    return ", ".join(
        text.format(card.effect[name]) for name, text in _EFFECTS.items() if card.effect.get(name)
    )


def _lead(card: Card) -> str:
    match card.type:
        case "attack":
            assert card.attack is not None
            spread = ", on all in a zone" * (card.target == "zone")
            return f"{attack_text(card.attack)}{spread}; {_span(card.range)}"
        case "incantation":
            span = "" if card.target == "enemies" else f", {_span(card.range)}"
            return f"on {_TARGETS[card.target]}{span}: {_effect(card)}"
        case "enchantment":
            gives = _TRIGGERS.get(card.trigger) or _traits(card.traits)
            return f"on {_TARGETS[card.target]}{': ' * bool(gives)}{gives}"
        case "equipment":
            return f"{card.slot}{': ' * bool(card.traits)}{_traits(card.traits)}"
    kind = "wall" if card.target == "border" else "spawnpoint for creatures" if card.spawnpoint else ""
    return ", ".join(filter(None, [kind, f"life {card.life}", _traits(card.traits)]))


def _abilities(card: Card) -> list[str]:
    parts = [f"{attack.name}: {attack_text(attack)}" for attack in card.attacks]
    if card.barrier:
        parts.append(
            f"{'crossing it' if card.target == 'border' else 'barrier'}: {attack_text(card.barrier)}"
        )
    if card.trigger:
        parts += [attack_text(card.attack) if card.attack else "", _effect(card)]
    for whom, given in (("your creatures", card.aura), ("enemies", card.blight)):
        parts += [f"{whom} there get {_traits(given)}"] * bool(given)
    parts += [f"upkeep {card.upkeep}"] * bool(card.upkeep) + ["returns to the book"] * card.cantrip
    return parts


def _sentences(parts: Sequence[str]) -> str:
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)


def text(card: Card) -> str:
    return _sentences([_lead(card), *_abilities(card)])


def mage_text(mage: Card, ruleset: Ruleset) -> str:
    channeling = mage.channeling + ruleset.channeling_change
    body = ", ".join(
        filter(None, [f"life {ruleset.life(mage)}, {channeling} mana a round", _traits(mage.traits)])
    )
    return _sentences([mage.style.rstrip("."), body, *_abilities(mage)])


def price(card: Card) -> str:
    mana = f"{FACE_DOWN_COST}+{card.cost}" if card.type == "enchantment" else card.cost
    return f"{mana} mana{', full' * card.full}"


def schools(card: Card) -> str:
    levels = (" or " if card.either else " and ").join(
        f"{name} {level}" for name, level in card.school.items()
    )
    return levels + ", novice" * card.novice + ", epic" * card.epic


def _description(card: Card, ruleset: Ruleset) -> types.Card:
    is_mage = card.type == "mage"
    return {
        "name": card.name,
        "type": card.type,
        "cost": card.cost,
        "casting_cost": card.casting_cost,
        "full": card.full,
        "price": "" if is_mage else price(card),
        "text": mage_text(card, ruleset) if is_mage else text(card),
    }


def describe_cards(ruleset: Ruleset) -> dict[str, types.Card]:
    """Each spell and mage as a view shows it."""
    return {
        card.id: _description(card, ruleset) for card in (*ruleset.cards.values(), *ruleset.mages.values())
    }
