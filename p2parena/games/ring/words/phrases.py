"""Cards in words. A card's text is made from its data, so the two cannot disagree."""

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
    if len(names) <= 2:
        return " and ".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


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
    parts = []
    if attack.strikes > 1:
        parts.append(f"{attack.strikes} strikes")
    amounts = {"piercing": attack.piercing, "drain": attack.drain}
    parts += [f"{name} {amount}" for name, amount in amounts.items() if amount]
    flags = {
        "reach": attack.reach,
        "unavoidable": attack.unavoidable,
        "vampiric": attack.vampiric,
        "counterstrike": attack.counterstrike,
    }
    parts += [name for name, is_set in flags.items() if is_set]
    for condition, rolls in sorted(attack.on.items()):
        if rolls:
            needed = "/".join(f"{roll}+" for roll in rolls)
            parts.append(f"{condition} on {needed}")
    return parts


def attack_text(attack: Attack) -> str:
    parts = [f"{dice(attack.dice)} {attack.type}".strip()]
    if attack.full:
        parts.append("full action")
    if attack.range:
        parts.append(_span(attack.range))
    return ", ".join(parts + attack_extras(attack))


def _effect(card: Card) -> str:
    return ", ".join(
        text.format(card.effect[name]) for name, text in _EFFECTS.items() if card.effect.get(name)
    )


def _first_sentence(card: Card) -> str:
    match card.type:
        case "attack":
            assert card.attack is not None
            spread = ", on all in a zone" if card.target == "zone" else ""
            return f"{attack_text(card.attack)}{spread}; {_span(card.range)}"
        case "incantation":
            span = "" if card.target == "enemies" else f", {_span(card.range)}"
            return f"on {_TARGETS[card.target]}{span}: {_effect(card)}"
        case "enchantment":
            gives = _TRIGGERS.get(card.trigger) or _traits(card.traits)
            target = f"on {_TARGETS[card.target]}"
            return f"{target}: {gives}" if gives else target
        case "equipment":
            return f"{card.slot}: {_traits(card.traits)}" if card.traits else card.slot
    kind = ""
    if card.target == "border":
        kind = "wall"
    elif card.spawnpoint:
        kind = "spawnpoint for creatures"
    return ", ".join(filter(None, [kind, f"life {card.life}", _traits(card.traits)]))


def _abilities(card: Card) -> list[str]:
    parts = [f"{attack.name}: {attack_text(attack)}" for attack in card.attacks]
    if card.barrier:
        when = "crossing it" if card.target == "border" else "barrier"
        parts.append(f"{when}: {attack_text(card.barrier)}")
    if card.trigger:
        parts += [attack_text(card.attack) if card.attack else "", _effect(card)]
    for whom, given in (("your creatures", card.aura), ("enemies", card.blight)):
        if given:
            parts.append(f"{whom} there get {_traits(given)}")
    if card.upkeep:
        parts.append(f"upkeep {card.upkeep}")
    if card.cantrip:
        parts.append("returns to the book")
    return parts


def _sentences(parts: Sequence[str]) -> str:
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)


def text(card: Card) -> str:
    return _sentences([_first_sentence(card), *_abilities(card)])


def mage_text(mage: Card, ruleset: Ruleset) -> str:
    channeling = mage.channeling + ruleset.channeling_change
    body = ", ".join(
        filter(None, [f"life {ruleset.life(mage)}, {channeling} mana a round", _traits(mage.traits)])
    )
    return _sentences([mage.style.rstrip("."), body, *_abilities(mage)])


def price(card: Card) -> str:
    mana = f"{FACE_DOWN_COST}+{card.cost}" if card.type == "enchantment" else card.cost
    return f"{mana} mana, full" if card.full else f"{mana} mana"


def schools(card: Card) -> str:
    joiner = " or " if card.either else " and "
    parts = [joiner.join(f"{name} {level}" for name, level in card.school.items())]
    if card.novice:
        parts.append("novice")
    if card.epic:
        parts.append("epic")
    return ", ".join(parts)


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
