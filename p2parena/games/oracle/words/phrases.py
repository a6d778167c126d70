"""Cards, combinations and spells in words."""

from collections.abc import Iterable, Mapping

from p2parena.games.oracle.rules.cards import ELEMENT, TITLE
from p2parena.games.oracle.rules.ruleset import Ruleset, Spell
from p2parena.games.oracle.types import Combination, Effect

_EFFECTS: dict[Effect, str] = {
    "damage": "+{n} damage",
    "reflect": "deal {n} damage back",
    "heal": "heal {n}",
    "shield": "gain {n} shield",
    "burn": "foe burns for {n} turn{s}",
    "steal": "steal {n} {element} Oink{s}",
    "discard": "foe discards {n} at random",
    "mill": "foe's deck loses {n} card{s}",
    "expose": "expose foe's hand",
    "pierce": "{n} damage gets through",
}


def _plural(count: int) -> str:
    return "" if count == 1 else "s"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{_plural(count)}"


def listed(items: Iterable[str]) -> str:
    names = list(items)
    if not names:
        return "nothing"
    if len(names) == 1:
        return names[0]
    return f"{', '.join(names[:-1])} and {names[-1]}"


def titles(faces: Iterable[str]) -> str:
    return ", ".join(TITLE[face] for face in faces)


def named(ruleset: Ruleset, face: str) -> str:
    """A card's title, with its spell's name if it has one."""
    spell = ruleset.spells.get(face)
    return f"{spell.name} ({TITLE[face]})" if spell else TITLE[face]


def combination(kind: Combination, value: int) -> str:
    if kind == "solo":
        return f"a solo {value}"
    if kind in ("twins", "triplets", "quads"):
        return f"{kind} of {value}"
    return f"a house of {value}" if kind == "house" else f"a {kind} to {value}"


def effects_text(face: str, effects: Mapping[Effect, int]) -> str:
    return ", ".join(
        phrase.format(n=effects[name], s=_plural(effects[name]), element=ELEMENT[face])
        for name, phrase in _EFFECTS.items()
        if name in effects
    )


def spell_text(face: str, spell: Spell) -> str:
    """What the card says. It is made from the effects, so it cannot disagree with them."""
    hit: dict[Effect, int] = {name: amount for name, amount in spell.attack.items() if name != "pierce"}
    pierce: dict[Effect, int] = {name: amount for name, amount in spell.attack.items() if name == "pierce"}
    sides = {"Hit or block": hit} if hit == spell.block else {"Hit": hit, "Block": dict(spell.block)}
    sides["If blocked"] = pierce
    text = " ".join(f"{when}: {effects_text(face, effects)}." for when, effects in sides.items() if effects)
    return text or "No effect."
