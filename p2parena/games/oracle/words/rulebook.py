"""Fills rulebook.md with one ruleset's numbers and cards."""

import re
from importlib.resources import files
from string import Template

from p2parena.engine import Record
from p2parena.games.oracle.rules.cards import TITLE
from p2parena.games.oracle.rules.combinations import KINDS
from p2parena.games.oracle.rules.ruleset import Ruleset
from p2parena.games.oracle.words.phrases import counted, spell_text

_NO_ORACLE = "\n   This ruleset leaves the oracle out, so nobody acquires."
_SEVERAL_PURCHASES = (
    "\n   This ruleset lets you go on buying, at one Oink a card even with the counterpart in hand."
)


def _escaped(name: str) -> str:
    """A spell's name comes from the host, so it must not be read as a link or other markup."""
    return re.sub(r"([\\`*_\[\]<>|&~])", r"\\\1", name)


def _other_moves(ruleset: Ruleset) -> str:
    """The part of the summary that a ruleset can switch off."""
    lines = []
    if ruleset.has_oracle:
        price = "one Oink" if ruleset.several_purchases else "one Oink and ends your turn"
        lines += [
            "- Instead of attacking, you may **acquire** spells from the oracle. A spell is free if the card",
            f"  that it replaces is in your hand; if not, it costs {price}.",
        ]
    if ruleset.bar_size:
        lines += ["- Unless you acquire, you may end your turn by saving a card on your **bar**, for later."]
    return "\n".join([*lines, "- If you do nothing else in your turn, you discard."])


def _shield(ruleset: Ruleset) -> str:
    if not ruleset.shield or ruleset.shield_players < 2:
        return "nobody begins with a shield."
    players, shield = ruleset.shield_players, ruleset.shield
    return f"with up to {players} players, all but the starter begin with a shield of {shield}."


def _bar(ruleset: Ruleset) -> str:
    if not ruleset.bar_size:
        return "this ruleset has no charge bar."
    charging = (
        "if you have not acquired, you may end your turn by charging: one card goes from your hand\n"
        f"    to your bar, face down. The bar holds {ruleset.bar_size}, apart from your five. "
        "Its cards can attack, but never defend."
    )
    fetching = (
        "\n    As your turn starts, if your newest special card is still under your deck, you may move it to"
        "\n    the bar, face up, if there is room. That is not your charge, and your turn goes on."
    )
    return charging + fetching if ruleset.fetch else charging


def rulebook(checked: Record) -> str:
    ruleset = Ruleset.of(checked)
    template = Template((files(__package__) / "rulebook.md").read_text(encoding="utf-8"))
    return template.substitute(
        {str(kind): damage for kind, damage in ruleset.damage.items()},
        life=ruleset.life,
        oinks=counted(ruleset.oinks, "Oink"),
        cost=counted(ruleset.deck_out_cost, "Oink"),
        other_moves=_other_moves(ruleset),
        no_oracle="" if ruleset.has_oracle else _NO_ORACLE,
        shield=_shield(ruleset),
        purchases=_SEVERAL_PURCHASES if ruleset.several_purchases else "",
        throws=(
            "no more may be thrown than the attack had."
            if ruleset.limit_throws
            else "any number may be thrown."
        ),
        bar=_bar(ruleset),
        discards="one card" if ruleset.discard_limit == 1 else f"1 to {ruleset.discard_limit} cards",
        budget=counted(ruleset.budget, "card"),
        tournament=f"This ruleset {'allows' if ruleset.tournament else 'does not allow'} such decks.",
        combinations="\n".join(
            f"| {name} | {kind.cards} | {ruleset.damage[name]} | {kind.value} |"
            for name, kind in KINDS.items()
        ),
        spells="\n".join(
            f"| {_escaped(TITLE[face])} | {_escaped(spell.name)} | {spell_text(face, spell)} |"
            for face, spell in ruleset.spells.items()
        ),
    )
