"""What makes a spellbook legal. A book is a table of copies, by spell."""

from collections.abc import Iterator, Mapping
from typing import Any

from p2parena.engine import quote
from p2parena.games.ring.rules.model.cards import Card, Ruleset


def points(book: Mapping[str, int], mage: Card, ruleset: Ruleset) -> int:
    return sum(ruleset.cards[card].points(mage) * copies for card, copies in book.items())


def book_faults(book: Any, mage: Card, ruleset: Ruleset) -> Iterator[str]:
    """All that makes this untrusted value an illegal book for the mage."""
    if type(book) is not dict:
        yield "the book is not a table of spells and their copies"
        return
    counted = {}
    for name in sorted(book, key=str):
        card, copies = ruleset.card(name), book[name]
        if card is None:
            yield f"there is no spell {quote(name)}"
        elif type(copies) is not int or not 1 <= copies <= card.copy_limit:
            allowed = f"1 to {card.copy_limit} copies" if card.copy_limit > 1 else "one copy"
            yield f"a book may hold {allowed} of {card.name}, not {quote(copies)}"
        else:
            counted[name] = copies
    if (total := points(counted, mage, ruleset)) > ruleset.points:
        yield f"the book costs {total} points for the {mage.name}, and the limit is {ruleset.points}"
