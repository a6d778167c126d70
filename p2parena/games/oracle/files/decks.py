"""Rule 22: tournament decks. As data, a deck is the list of its special faces."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from p2parena import InputError
from p2parena.engine import (
    MAX_LIST_LINE,
    ListedCard,
    ListOf,
    OneOf,
    Problems,
    Record,
    fold_name,
    read_list,
)
from p2parena.games.oracle.rules.cards import (
    COUNTERPART,
    ELEMENT,
    ELEMENTS,
    SPECIAL_FACES,
    STANDARD_FACES,
    TITLE,
)
from p2parena.games.oracle.rules.ruleset import Ruleset
from p2parena.games.oracle.words import phrases

_DECK = ListOf(OneOf(SPECIAL_FACES, "a special card"), len(SPECIAL_FACES))
_HEADINGS = (
    *ELEMENTS,
    "card",
    "spell",
    "special",
    "special card",
    "standard",
    "standard card",
    "deck",
    "main",
)
_FOLDED_TITLES = frozenset(map(fold_name, TITLE.values()))
_SAMPLE = ("fire-7*", "water-6*", "air-7*", "earth-7*", "fire-9*", "water-2*", "air-9*", "earth-5*")


def _tournament(checked: Record) -> Ruleset:
    ruleset = Ruleset.of(checked)
    if not ruleset.tournament:
        message = 'This ruleset has no custom decks. Use the "tournament" ruleset, or bring no deck.'
        raise InputError(message, "bad-deck")
    return ruleset


def _within_budget(specials: Sequence[str], ruleset: Ruleset, problems: Problems) -> list[str]:
    if len(specials) > ruleset.budget:
        problems.add("", f"it has {len(specials)} special cards, and the table allows {ruleset.budget}")
    problems.raise_any()
    return sorted(specials, key=SPECIAL_FACES.index)


def check_deck(deck: Any, checked: Record) -> list[str]:
    ruleset = _tournament(checked)
    problems = Problems("deck", "bad-deck")
    specials = [face for face in _DECK.check(deck, problems) or () if face is not None]
    for face, copies in Counter(specials).items():
        if copies > 1:
            problems.add("", f"it has {TITLE[face]} {copies} times, and a deck holds each card once")
    return _within_budget(specials, ruleset, problems)


def _names(ruleset: Ruleset) -> dict[str, list[str]]:
    names = {face: [TITLE[face]] for face in STANDARD_FACES}
    for face, spell in ruleset.spells.items():
        name, title, plain = spell.name, TITLE[face], TITLE[COUNTERPART[face]]
        # Any ruleset's template must be readable, so a spell's name never hides a card's title.
        aliases = [name, f"{name} ({title})", f"{name} ({plain})", f"{title} {name}", f"{plain} {name}"]
        names[face] = [title, *(alias for alias in aliases if fold_name(alias) not in _FOLDED_TITLES)]
    return names


def read_deck(text: str, checked: Record) -> list[str]:
    """A list gives either the special cards alone, or all 36 cards."""
    ruleset = _tournament(checked)
    problems = Problems("deck list", "bad-deck")
    entries = read_list(text, _names(ruleset), problems, headings=_HEADINGS).entries
    understood = not problems.found

    places: dict[str, ListedCard] = {}
    for entry in entries:
        first = places.setdefault(COUNTERPART.get(entry.card, entry.card), entry)
        card = phrases.named(ruleset, entry.card)
        if first is not entry:
            cause = f"{card} takes the same place in the deck as {TITLE[first.card]} on line {first.line}"
            problems.add(f"line {entry.line}", cause)
        elif entry.copies > 1:
            problems.add(f"line {entry.line}", f"a deck holds one {card}, not {entry.copies}")

    standard = [entry for entry in places.values() if entry.card not in COUNTERPART]
    missing = [face for face in STANDARD_FACES if face not in places]
    if understood and not entries:
        problems.add("", "it names no cards")
    elif len(standard) > len(missing):
        if missing and understood:
            problems.add("", f"it lists a whole deck but for {phrases.titles(missing)}")
    elif missing:
        for entry in standard:
            card = entry.card
            cause = f'{TITLE[card]} is a standard card; write "{TITLE[card]}*" for its spell, or list all 36'
            problems.add(f"line {entry.line}", cause)
    specials = [entry.card for entry in places.values() if entry.card in COUNTERPART]
    return _within_budget(specials, ruleset, problems)


def describe_deck(deck: Any, checked: Record) -> str:
    ruleset = Ruleset.of(checked)
    if not ruleset.tournament:
        return ""
    if not deck:
        return f"standard deck: 0 of {ruleset.budget} spells"
    elements = Counter(ELEMENT[face] for face in deck)
    spread = ", ".join(f"{elements[element]} {element}" for element in ELEMENTS if elements[element])
    blocks = sum(1 for face in deck if ruleset.spells[face].block)
    return f"{len(deck)} of {ruleset.budget} spells: {spread}; {blocks} defensive"


def deck_template(checked: Record) -> str:
    ruleset = Ruleset.of(checked)
    chosen = _SAMPLE[: ruleset.budget]
    lines = [
        '# A deck for Oracle Rumble, at a table with the "tournament" ruleset.',
        f"# Put a * after up to {ruleset.budget} cards to swap them for their special versions.",
        "# You may also list the special cards alone, by these titles or by their spells' names.",
    ]
    for element in ELEMENTS:
        lines += ["", f"{element.capitalize()}:"]
        for face, spell in ruleset.spells.items():
            if ELEMENT[face] == element:
                title = TITLE[face if face in chosen else COUNTERPART[face]]
                lines.append(f"{title:<9} # {spell.name}. {phrases.spell_text(face, spell)}"[:MAX_LIST_LINE])
    return "\n".join(lines) + "\n"
