"""Ruleset files: every key and its bounds, the checks across keys, and the built-in rulesets."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any

from p2parena.engine import (
    CardName,
    Flag,
    Keys,
    ListOf,
    OneOf,
    Problems,
    Record,
    Shape,
    TableOf,
    Text,
    Whole,
    fold_name,
    quote,
)
from p2parena.games.ring.rules.model import cards
from p2parena.games.ring.rules.model.books import book_faults
from p2parena.games.ring.rules.model.cards import Attack, Card, Ruleset

MAX_CARDS = 200
MAX_MAGES = 16


def _read(*names: str) -> str:
    folder = files(__package__) / "rulesets"
    return "\n".join((folder / f"{name}.toml").read_text(encoding="utf-8") for name in names)


BUILT_IN = {"standard": _read("standard", "pieces", "spells", "attachments"), "short": _read("short")}


class _Id(Shape):
    @property
    def expected(self) -> str:
        return 'up to 24 small letters, digits and hyphens, like "ember-dart"'

    def fits(self, value: Any) -> bool:
        return type(value) is str and re.fullmatch(r"[a-z][a-z0-9-]{0,23}", value) is not None


class _Range(Shape):
    @property
    def expected(self) -> str:
        return f"the least and the greatest distance, within [0, {cards.MAX_RANGE}]"

    def fits(self, value: Any) -> bool:
        pair = type(value) is list and len(value) == 2 and all(type(end) is int for end in value)
        return pair and 0 <= value[0] <= value[1] <= cards.MAX_RANGE


def _flags(names: Iterable[str]) -> dict[str, Shape]:
    return dict.fromkeys(names, Flag())


def _numbers(names: Iterable[str]) -> dict[str, Shape]:
    return {name: Whole(*cards.NUMBER_TRAITS[name]) for name in names}


_CREATURES = ("creature", "minion", "mage", "living")
_OWN_CARD_TRAITS = ("nonliving", "exclusive", "blocks_sight", "blocks_passage")
"""Traits that the rules read from a piece's own card only."""
_TARGETS = {
    "attack": ("object", "zone"),
    "incantation": (*_CREATURES, "zone", "enemies", "enchantment", "equipment"),
    "enchantment": (*_CREATURES, "zone", "clear-zone"),
    "conjuration": ("zone", "border"),
}
_STRIKE: dict[str, Shape] = {
    "dice": Whole(1, 12),
    "type": OneOf(cards.DAMAGE_TYPES, "a damage type"),
    "on": Keys(dict.fromkeys(cards.CONDITIONS, ListOf(Whole(1, 12), 3)), sparse=True),
    "piercing": Whole(0, 9),
    "drain": Whole(0, 9),
    "unavoidable": Flag(),
}
_ATTACK = {
    "name": Text(16),
    **_STRIKE,
    "range": _Range(),
    "strikes": Whole(1, 3),
    **_flags(("full", "reach", "vampiric", "counterstrike")),
}
_EFFECTS = {
    **dict.fromkeys(("heal", "damage", "drain"), Whole(1, 12)),
    "inflict": OneOf(cards.CONDITIONS, "a condition"),
    "teleport": Whole(1, cards.MAX_RANGE),
    **_flags(("cleanse", "rouse", "push", "destroy")),
}
_CARD_OR_MAGE: dict[str, Shape] = {
    "name": CardName(24),
    "life": Whole(1, 99),
    "traits": Keys({**_flags(cards.FLAG_TRAITS), **_numbers(cards.NUMBER_TRAITS)}, sparse=True),
    "attacks": ListOf(Keys(_ATTACK, sparse=True), 3),
    "barrier": Keys(_STRIKE, sparse=True),
}
_CARD = {
    **_CARD_OR_MAGE,
    "type": OneOf(cards.TYPES, "a spell type"),
    "school": Keys(dict.fromkeys(cards.SCHOOLS, Whole(1, 6)), sparse=True),
    **_flags(("either", "novice", "epic", "cantrip", "full", "spawnpoint")),
    "cost": Whole(0, 40),
    "range": _Range(),
    "target": OneOf(tuple(dict.fromkeys(chain(*_TARGETS.values()))), "a kind of target"),
    "upkeep": Whole(0, 9),
    "slot": OneOf(tuple(cards.SLOTS), "a slot"),
    "trigger": OneOf(cards.TRIGGERS, "a trigger"),
    **dict.fromkeys(("aura", "blight"), Keys(_numbers(cards.ZONE_TRAITS), sparse=True)),
    "attack": Keys(_STRIKE, sparse=True),
    "effect": Keys(_EFFECTS, sparse=True),
}
_MAGE = {
    **_CARD_OR_MAGE,
    "style": Text(120),
    "channeling": Whole(1, 20),
    **dict.fromkeys(("trained", "opposed"), ListOf(OneOf(cards.SCHOOLS, "a school"), 3)),
    "book": TableOf(_Id(), Whole(1, 6), MAX_CARDS),
}
_RULESET = Keys(
    {
        "format": Whole(1, 1),
        "start": Keys(
            {"mana": Whole(0, 99), "life_change": Whole(-50, 50), "channeling_change": Whole(0, 10)}
        ),
        "limits": Keys({"points": Whole(1, 500), "rounds": Whole(0, 999), "pieces": Whole(1, 30)}),
        "mages": TableOf(_Id(), Keys(_MAGE, sparse=True), MAX_MAGES),
        "cards": TableOf(_Id(), Keys(_CARD, sparse=True), MAX_CARDS),
    }
)

_ANY_SPELL = ("name", "type", "school", "cost", "either", "novice", "epic")
_NEEDS_AND_MAY_HAVE = {
    "creature": ("life", "traits attacks barrier upkeep"),
    "attack": ("attack", "full range target cantrip"),
    "incantation": ("effect", "full range target cantrip"),
    "enchantment": ("", "target traits barrier upkeep aura blight trigger attack effect"),
    "equipment": ("slot", "traits attacks barrier upkeep"),
    "conjuration": ("life", "full range target traits barrier upkeep aura blight spawnpoint"),
}


@cache
def _parsed(standard: str) -> Record:
    return tomllib.loads(standard)


def _merged_with(defaults: Record, values: Any) -> Any:
    """Each card and mage keeps the standard keys that are not given.

    A transcript's ruleset must come through unchanged, so a new standard card or key needs a new version.
    """
    if type(values) is not dict:
        return values
    merged = dict(values)
    for section in ("cards", "mages"):
        given, standard = values.get(section), defaults[section]
        if type(given) is dict:
            changed = {
                key: {**standard.get(key, {}), **item} if type(item) is dict else item
                for key, item in given.items()
            }
            merged[section] = standard | changed
    return merged


def _key_faults(values: Record) -> Iterator[str]:
    needs, may_have = _NEEDS_AND_MAY_HAVE.get(values.get("type", ""), ("", " ".join(_CARD)))
    needed = ("type", "school", "cost", *needs.split())
    yield from (f"needs {key}" for key in needed if values.get(key, {}) == {})
    allowed = (*_ANY_SPELL, needs, *may_have.split())
    yield from (f"a card of this type has no {key}" for key in values if key not in allowed)


def _attack_faults(card: Card) -> Iterator[str]:
    attacks: list[Attack | None] = [*card.attacks, card.attack, card.barrier]
    if any(attack is not None and not attack.dice for attack in attacks):
        yield "an attack needs dice"
    if len({attack.name for attack in card.attacks if attack.name}) < len(card.attacks):
        yield "each of its attacks needs a name of its own"


def _card_faults(card: Card) -> Iterator[str]:
    effects = {effect for effect, amount in card.effect.items() if amount}
    if card.target not in _TARGETS.get(card.type, (card.target,)):
        yield f"its target must be one of: {', '.join(_TARGETS[card.type])}"
    if effects & {"push", "teleport"} and (card.type != "incantation" or card.target not in _CREATURES):
        yield "only an incantation on one creature can push or teleport"
    if {"push", "teleport"} <= effects:
        yield "it cannot both push and teleport"
    aims_at_card = card.target in ("enchantment", "equipment")
    if ("destroy" in effects or aims_at_card) and not (aims_at_card and effects == {"destroy"}):
        yield "destroy goes with an enchantment or equipment as the target, and with no other effect"
    if card.type == "enchantment":
        if (card.attack or effects) and card.trigger != "entered":
            yield 'only a trap (trigger "entered") has an attack or an effect'
        if card.trigger and (card.trigger == "entered") == (card.target in _CREATURES):
            yield 'the trigger "entered" needs a zone as its target, and the others need a creature'
        if card.trigger and (card.traits or card.barrier or card.upkeep or card.aura or card.blight):
            yield "a card with a trigger is spent when it is revealed, so it can have nothing that lasts"
    if card.type in ("enchantment", "equipment"):
        yield from (
            f"it cannot give its bearer {trait}" for trait in _OWN_CARD_TRAITS if trait in card.traits
        )
    if (card.aura or card.blight or card.spawnpoint) and card.target not in ("zone", "clear-zone"):
        yield "an aura, a blight or a spawnpoint needs a zone as its target"


def _fold_ascii(name: str) -> str:
    """Any other name stays as it is, since how it folds depends on the interpreter's Unicode tables."""
    return fold_name(name) if name.isascii() else name


def _check_names(ruleset: Ruleset, fold: Callable[[str], str], problems: Problems) -> None:
    everything = [*ruleset.cards.values(), *ruleset.mages.values()]
    for name, count in Counter(fold(card.name) for card in everything).items():
        if count > 1 or not name:
            problems.add("", f"each card and mage needs a name of its own, unlike {quote(name)}")


def check_new_ruleset(checked: Record) -> None:
    """A spellbook must be able to tell every name from the others."""
    problems = Problems("ruleset", "bad-ruleset")
    _check_names(Ruleset.of(checked), fold_name, problems)
    problems.raise_any()


def _check_whole(ruleset: Ruleset, problems: Problems) -> None:
    for card in ruleset.cards.values():
        for fault in (*_attack_faults(card), *_card_faults(card)):
            problems.add(f"cards.{card.id}", fault)
    for mage in ruleset.mages.values():
        for fault in (*_attack_faults(mage), *book_faults(mage.book, mage, ruleset)):
            problems.add(f"mages.{mage.id}", fault)
    _check_names(ruleset, _fold_ascii, problems)
    for shared in sorted(ruleset.cards.keys() & ruleset.mages.keys()):
        problems.add(f"mages.{shared}", "a card has the same key")


def check_ruleset(values: Any, standard: str = BUILT_IN["standard"]) -> Record:
    """The standard ruleset with these changes. Raises `InputError`, listing what is wrong.

    An earlier version of the rules passes the `standard` that it had.
    """
    problems = Problems("ruleset", "bad-ruleset")
    defaults = _parsed(standard)
    whole: Record = _RULESET.check(_merged_with(defaults, values), problems, default=defaults)
    problems.raise_any()
    for name, card in whole["cards"].items():
        for fault in _key_faults(card):
            problems.add(f"cards.{name}", fault)
    for name, mage in whole["mages"].items():
        for key in ("life", "channeling", "book"):
            if key not in mage:
                problems.add(f"mages.{name}", f"needs {key}")
    problems.raise_any()
    _check_whole(Ruleset.of(whole), problems)
    problems.raise_any()
    return whole
