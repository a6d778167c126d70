"""Spellbook files. As data, a deck is `{"mage": id, "spells": {id: copies}}`."""

from collections import Counter
from typing import Any

from p2parena.engine import (
    MAX_LIST_LINE,
    OneOf,
    Problems,
    Record,
    read_list,
)
from p2parena.games.ring.rules.model.books import book_faults, points
from p2parena.games.ring.rules.model.cards import TYPES, Ruleset
from p2parena.games.ring.words import phrases

_HEADINGS = (*TYPES, "spell", "card", "wall", "trap", "attack spell")


def _checked_deck(deck: Any, ruleset: Ruleset, problems: Problems) -> Record:
    if type(deck) is not dict or deck.keys() != {"mage", "spells"}:
        problems.add("", 'it must be a table of "mage" and "spells"')
    elif OneOf(tuple(ruleset.mages), "a mage").check(deck["mage"], problems, "mage"):
        for fault in book_faults(deck["spells"], ruleset.mages[deck["mage"]], ruleset):
            problems.add("", fault)
    problems.raise_any()
    return {"mage": deck["mage"], "spells": dict(sorted(deck["spells"].items()))}


def check_deck(deck: Any, checked: Record) -> Record:
    return _checked_deck(deck, Ruleset.of(checked), Problems("spellbook", "bad-deck"))


def read_deck(text: str, checked: Record) -> Record:
    ruleset = Ruleset.of(checked)
    problems = Problems("spellbook", "bad-deck")
    spells = {card.id: [card.name] for card in ruleset.cards.values()}
    mages = {mage.id: [mage.name] for mage in ruleset.mages.values()}
    found = read_list(text, spells, problems, fields={"Mage": mages}, headings=_HEADINGS)
    if not found.entries and not problems.found:
        problems.add("", "it names no spells")
    if "Mage" not in found.fields:
        names = ", ".join(mage.name for mage in ruleset.mages.values())
        problems.add("", f'it needs a line "Mage: NAME", with one of: {names}')
        problems.raise_any()
    book = Counter[str]()
    for entry in found.entries:
        book[entry.card] += entry.copies
    return _checked_deck({"mage": found.fields["Mage"], "spells": dict(book)}, ruleset, problems)


def describe_deck(deck: Any, checked: Record) -> str:
    """The mage is public, but this says no more of the book than its size."""
    if deck is None:
        return ""
    ruleset = Ruleset.of(checked)
    mage, book = ruleset.mages[deck["mage"]], deck["spells"]
    return (
        f"{mage.name}, {sum(book.values())} spells, {points(book, mage, ruleset)} of {ruleset.points} points"
    )


def deck_template(checked: Record) -> str:
    ruleset = Ruleset.of(checked)
    mages = list(ruleset.mages.values())
    mage = next((each for each in mages if each.book), mages[0])
    lines = [
        f"# A spellbook for Ring Arena: one mage, and up to {ruleset.points} points of spells.",
        "# A copy costs its level in a trained school, twice that in others, three times in an opposed one.",
        "# At most 6 copies of a level 1 spell, 4 of a higher one, and 1 of an epic one.",
        f"# Points are shown for this mage. All: {', '.join(each.name for each in mages)}.",
        "",
        f"Mage: {mage.name}",
    ]
    for kind in TYPES:
        lines += ["", f"{phrases.PLURALS[kind]}:"]
        for card in ruleset.cards.values():
            if card.type == kind:
                entry = f"{mage.book[card.id]} {card.name}" if card.id in mage.book else f"# {card.name}"
                lines.append(
                    f"{entry:<22} # {card.points(mage)} pt, {phrases.price(card)}. {phrases.text(card)}"
                )
    return "".join(f"{line[:MAX_LIST_LINE]}\n" for line in lines)
