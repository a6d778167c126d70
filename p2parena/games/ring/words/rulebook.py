"""Fills rulebook.md with one ruleset's numbers and cards."""

import re
from collections.abc import Iterator
from importlib.resources import files
from string import Template

from p2parena.engine import Record
from p2parena.games.ring.rules.model import books
from p2parena.games.ring.rules.model.cards import TYPES, Ruleset
from p2parena.games.ring.rules.orders import ORDERS
from p2parena.games.ring.words import phrases

_MARKERS = {
    1: "In this version of the rules, unlike the format, a dead seat takes only one, and never the last.",
    2: "Once none is left, everyone is in one group.",
}
_LEAVING = {
    1: "In this version of the rules, dice that are being rolled as you leave are rolled again.",
    2: (
        "If you leave while an attack or a burn on you is being rolled, it hits, with its dice at their\n"
        "    highest. If you leave while one of yours is being rolled, it hits but does nothing.\n"
        "    Healing by you or of you does nothing either."
    ),
}


def _escaped(text: str) -> str:
    """Names come from the host, and must not turn into links or other markup."""
    return re.sub(r"[\\`*_\[\]<>|&~]", r"\\\g<0>", text)


def _mages(ruleset: Ruleset) -> Iterator[str]:
    for mage in ruleset.mages.values():
        book = ", ".join(
            f"{mage.book[name]} {card.name}" for name, card in ruleset.cards.items() if name in mage.book
        )
        trained, opposed = (phrases.listed(schools) or "nothing" for schools in (mage.trained, mage.opposed))
        yield f"**{_escaped(mage.name)}.** {_escaped(phrases.mage_text(mage, ruleset))}"
        yield f"Trained in {trained}; opposed to {opposed}.\n"
        yield f"Ready-made book ({books.points(mage.book, mage, ruleset)} points): {_escaped(book)}.\n"


def _spells(ruleset: Ruleset) -> Iterator[str]:
    for kind in TYPES:
        yield f"### {phrases.PLURALS[kind]}\n"
        for card in ruleset.cards.values():
            if card.type == kind:
                facts = f"{phrases.price(card)}; {phrases.schools(card)}"
                yield f"- **{_escaped(card.name)}** ({facts}). {_escaped(phrases.text(card))}"
        yield ""


def rulebook(checked: Record, version: int) -> str:
    ruleset = Ruleset.of(checked)
    limit = (
        f"This ruleset stops after round {ruleset.rounds}." if ruleset.rounds else "This ruleset has none."
    )
    return Template((files(__package__) / "rulebook.md").read_text(encoding="utf-8")).substitute(
        mana=ruleset.mana,
        points=ruleset.points,
        pieces=ruleset.pieces,
        limit=limit,
        markers=_MARKERS[version],
        leaving=_LEAVING[version],
        orders="\n".join(
            f"- `{name}` ({'on' if each.on else 'off'}): {each.text}" for name, each in ORDERS.items()
        ),
        mages="\n".join(_mages(ruleset)),
        spells="\n".join(_spells(ruleset)).rstrip(),
    )
