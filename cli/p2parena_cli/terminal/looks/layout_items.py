"""A layout's cards, dice, counters and text as words. Colour only repeats what their brackets say."""

import sys
from typing import Literal, TypeAlias

from rich.text import Text

import p2parena
from p2parena_cli.terminal.picks import SUIT_LETTERS
from p2parena_cli.terminal.screen import plain

State: TypeAlias = Literal["usual", "picked", "barred"]
"""A "barred" item cannot be picked, while its neighbours can."""

BACK = "##"
_INK = {
    "red": "bright_red",
    "green": "green",
    "blue": "bright_blue",
    "yellow": "yellow",
    "purple": "magenta",
    "grey": "dim",
}
_ON_PAPER = {"red": 160, "green": 28, "blue": 26, "yellow": 130, "purple": 91, "grey": 241}
_PAPER: dict[State, int] = {"usual": 231, "picked": 220, "barred": 248}
_BRACKETS: dict[State, tuple[str, str]] = {"usual": ("[", "]"), "picked": ("<", ">"), "barred": ("(", ")")}


def printable(words: str) -> str:
    """Suits become letters on a terminal that has no signs for them."""
    try:
        "♠♥♦♣".encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return words.translate(SUIT_LETTERS)
    return words


def drawn(item: p2parena.Record, state: State = "usual") -> Text:
    ink = _INK.get(item["colour"], "")
    match item["kind"]:
        case "card":
            face = _tile(item["face"], BACK, item["colour"], state)
            return Text.assemble(face, " ", plain(printable(item["note"]))) if item["note"] else face
        case "die":
            return _tile(None if item["value"] is None else str(item["value"]), "?", item["colour"], state)
        case "counter":
            label = plain(f"{item['label']} " if item["label"] else "")
            words = Text.assemble(label, plain(item["value"], f"bold {ink}"))
        case _:
            words = plain(printable(item["text"]), ink)
    return Text.assemble("<", words, ">", style="reverse") if state == "picked" else words


def back(colour: str = "plain") -> Text:
    return _tile(None, BACK, colour, "usual")


def _tile(face: str | None, hidden: str, colour: str, state: State) -> Text:
    """The brackets have the paper's colour, so they show only where there is no colour."""
    opening, closing = _BRACKETS[state]
    is_back = face is None and state != "picked"
    paper, ink = (24, 110) if is_back else (_PAPER[state], _ON_PAPER.get(colour, 16))
    edge = f"color({paper}) on color({paper})"
    words = plain(hidden if face is None else printable(face), f"color({ink}) on color({paper})")
    return Text.assemble((opening, edge), words, (closing, edge))
