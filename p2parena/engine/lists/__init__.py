"""Reads card lists as people type them or save them from a spreadsheet.

A line is a card with an optional count (`2 Name`, `2x Name`, `Name x2`), a field (`Mage: Name`), a title
(`Title: ...`), a heading (`Words:`, `[Words]`, `== Words ==`) or a comment (after `#` or `//`). Unmarked
words pass as a title or heading only where they cannot be a misspelt card.

Nothing that may change the deck passes silently. What says that a card is not in the deck is refused, and
whatever else is passed over gets a note.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from p2parena.engine.lists.columns import NAME_COLUMNS
from p2parena.engine.lists.findings import CardList, Findings
from p2parena.engine.lists.names import HALF_WIDTH, CardName, Names, fold_name
from p2parena.engine.lists.sheet import Sheet
from p2parena.engine.lists.typed import Typed
from p2parena.engine.schema import Problems

MAX_CHARACTERS = 65_536
MAX_LINES = 1000
MAX_LIST_LINE = 300

_LINE_END = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")
_OTHER_FORMATS = {
    "XML or HTML": re.compile(r"<\?xml.*|<.*(?:</\w+|/)>", re.DOTALL),
    "JSON": re.compile(r'(?:\[\s*)?\{\s*".*\}(?:\s*\])?', re.DOTALL),
}


def read_card_list(text: str, cards: Iterable[str]) -> dict[str, int]:
    """How many of each of these cards a deck list names, sorted by name.

    Raises `InputError`, listing every line that is wrong or ambiguous, and `ValueError` if no list could
    name one of the cards.
    """
    names = {card: [card] for card in cards}
    spellings = Counter(map(fold_name, names))
    for card in names:
        if (
            not fold_name(card).strip("* ")
            or spellings[fold_name(card)] > 1
            or not CardName(MAX_LIST_LINE).fits(card)
        ):
            raise ValueError(f'the name {card!r} needs letters or digits of its own, and no " #" or " //"')
    problems = Problems("deck list", "bad-deck")
    copies = Counter[str]()
    for entry in read_list(text, names, problems).entries:
        copies[entry.card] += entry.copies
    if not copies and not problems.found:
        problems.add("", "it names no cards")
    problems.raise_any()
    return dict(sorted(copies.items()))


def read_list(
    text: str,
    cards: Names,
    problems: Problems,
    *,
    fields: Mapping[str, Names] | None = None,
    headings: Collection[str] = (),
) -> CardList:
    """All that could be understood. The rest goes to `problems`, for the caller to add to and then raise.

    `fields` are lines such as `Mage: Name`, by label. `headings` are words that need no marking as one.
    A text that is no list at all, such as XML, raises `InputError` at once.
    """
    lines = _LINE_END.split(text[: MAX_CHARACTERS + 1].replace("\ufeff", "").translate(HALF_WIDTH).rstrip())
    if len(text) > MAX_CHARACTERS or len(lines) > MAX_LINES:
        problems.add("", f"it is over the limit of {MAX_LINES} lines and {MAX_CHARACTERS} characters")
        return CardList((), {})
    for name, pattern in _OTHER_FORMATS.items():
        if pattern.fullmatch("\n".join(lines).lstrip()):
            problems.add("", f'it is {name}, which is not read; write a card a line, such as "2 Name"')
            problems.raise_any()
    found = Findings(cards, fields or {})
    typed = Typed(found, (*headings, *(fields or ()), *NAME_COLUMNS))
    sheet = Sheet(found, typed)
    for number, row in sheet.rows(lines):
        found.line = number
        if len(row) > MAX_LIST_LINE:
            found.fault(f"it is longer than {MAX_LIST_LINE} characters")
        else:
            sheet.read(row)
    sheet.finish()
    typed.finish(lines, sheet.header.line if sheet.header else 0)
    found.note_uncounted(map(sheet.uncommented, lines))
    return found.report(problems)
