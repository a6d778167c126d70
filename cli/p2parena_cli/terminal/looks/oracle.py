"""Oracle Rumble in a terminal. Colour only repeats what the words already say."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import cast

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena.games.oracle.types import Card, Element, Event, Fate, Move, Player, Spell, View
from p2parena_cli.terminal.layout import clipped, grid, heading
from p2parena_cli.terminal.looks.generic import Look, Weight
from p2parena_cli.terminal.screen import plain

_ELEMENTS: tuple[Element, ...] = ("fire", "water", "air", "earth")
_INK = {"fire": "red", "water": "bright_blue", "air": "cyan", "earth": "green"}
_PAPER = {
    "fire": "bold color(231) on color(160)",
    "water": "bold color(231) on color(26)",
    "air": "color(16) on color(153)",
    "earth": "bold color(231) on color(28)",
}
_CARD_IN_WORDS = re.compile(r"\b(Fire|Water|Air|Earth) [1-9]\b\*?")
_PRICES = {"free": ("FREE", "bold green"), "oink": ("1 Oink", ""), "unaffordable": ("no Oink", "dim")}
_OUT: dict[Fate, str] = {"killed": "killed", "died": "died", "decked": "decked out", "left": "left"}
_LOW_LIFE = 5
_ONE_TABLE_UP_TO = 5


class OracleLook(Look):
    """Draws the players as a table, the oracle below them, and cards in their elements' colours."""

    def primer(self) -> list[RenderableType]:
        ruleset = self.start.ruleset
        damage = ruleset["damage"]
        lines = {
            "Goal": "Take a player's life to 0 on your turn to score a KILL. Most KILLs wins.",
            "Attack": f"Play one card ({damage['solo']} damage), two of a value ({damage['twins']}), "
            f"three of an element ({damage['surge']}) or more. "
            "The menu lists every combination that you hold.",
            "Block": "Answer with the same kind of combination, as high or higher.",
        }
        if ruleset["oracle"]["enabled"]:
            lines["Spells"] = (
                "Instead of attacking, take a spell card (*) from the oracle into your deck. "
                "It is free if its plain twin is in your hand, or else costs 1 Oink."
            )
        lines["Oinks"] = (
            f"Your coins: Fire, Water, Air and Earth. Keep {ruleset['deck_out']['cost']} of each, "
            "or you are out when your deck runs dry."
        )
        return [grid(((Text(topic, "bold"), plain(line)) for topic, line in lines.items()), "ll")]

    def paint(self, text: str, style: str = "") -> Text:
        painted = plain(text, style)
        for card in _CARD_IN_WORDS.finditer(painted.plain):
            painted.stylize(f"bold {_INK[card[1].lower()]}", *card.span())
        return painted

    def weight(self, event: p2parena.Record) -> Weight:
        return _weight(cast(Event, event))

    def board(self, view: p2parena.Record, width: int, *, compact: bool = False) -> list[RenderableType]:
        return _board(cast(View, view), width, compact=compact)

    def situation(self, view: p2parena.Record, width: int, *, compact: bool) -> list[RenderableType]:
        return _battle(cast(View, view)) or self.board(view, width, compact=compact)

    def standings(self, view: p2parena.Record, width: int) -> list[RenderableType]:
        return _standings(cast(View, view))

    def parting(self, view: p2parena.Record) -> list[RenderableType]:
        return _parting(cast(View, view))

    def holdings(self, view: p2parena.Record) -> list[RenderableType]:
        return _holdings(cast(View, view))

    def note(self, choice: p2parena.Choice, view: p2parena.Record) -> str:
        move = cast(Move, choice.move)
        return cast(View, view)["spells"][move["face"]]["text"] if move["do"] == "acquire" else ""

    def cards(self, view: p2parena.Record) -> dict[str, Text]:
        return {
            f"{_card(face).plain} {spell['name']}": Text.assemble(_card(face), " ", _spell(spell))
            for face, spell in cast(View, view)["spells"].items()
        }

    def is_out(self, view: p2parena.Record) -> bool:
        me = _me(cast(View, view))
        return me is not None and me["out"] is not None


def _weight(event: Event) -> Weight:
    if event["kind"] == "turn":
        return "turn"
    if event["kind"] == "out" or event["kind"] == "end":
        return "major"
    if event["kind"] == "draw" or (event["kind"] == "oracle" and event["why"] == "refill"):
        return "minor"
    return "normal"


def _me(view: View) -> Player | None:
    return None if view["seat"] is None else view["players"][view["seat"]]


def _board(view: View, width: int, *, compact: bool) -> list[RenderableType]:
    seats = range(len(view["players"]))
    if compact and len(seats) > _ONE_TABLE_UP_TO:
        return [*_oracle(view), _players_side_by_side(view, width)]
    title = f"Round {view['round']}" if view["round"] else "Set-up"
    return [heading(title), _players(view, seats), *_oracle(view)]


def _battle(view: View) -> list[RenderableType]:
    """The two who fight and the attack that waits, or nothing if there is no battle in this turn."""
    if view["turn"] is None or view["opponent"] is None:
        return []
    parts: list[RenderableType] = [heading("Battle"), _players(view, [view["turn"], view["opponent"]])]
    if attack := view["attack"]:
        incoming = Text.assemble(_cards(attack["cards"]), f"  {attack['kind']}, {attack['damage']} damage")
        parts.append(grid([(Text("Incoming ", "bold red"), incoming)], "ll"))
        parts += _spells(view, attack["cards"])
    return parts


def _standings(view: View) -> list[RenderableType]:
    return [_players({**view, "turn": None}, range(len(view["players"])))]


def _parting(view: View) -> list[RenderableType]:
    winner = view["winner_if_left"]
    if winner is None:
        return [*_standings(view), Text("Nobody had won when you left. Most KILLs wins.")]
    name = view["players"][winner]["name"]
    return [*_standings(view), plain(f"With you gone, {name} wins: nobody is left who can score more KILLs.")]


def _holdings(view: View) -> list[RenderableType]:
    me = _me(view)
    if me is None or me["out"] is not None:
        return []
    rows = [(Text("Your hand", "bold"), _cards(me["hand"]))]
    if me["bar"]:
        rows.append((Text("Your bar", "bold"), _cards(me["bar"]).append("  for attacks only", "dim")))
    return [grid(rows, "ll"), *_spells(view, me["hand"] + me["bar"])]


def _card(face: str | None) -> Text:
    if face is None:
        return Text("[?]", "dim")
    element, _, value = face.partition("-")
    return Text.assemble((f"[{element.capitalize()} {value}]", _PAPER[element]))


def _value_then_element(face: str | None) -> tuple[str, str]:
    element, _, value = (face or "").partition("-")
    return value, element


def _cards(cards: Iterable[Card]) -> Text:
    """Lowest value first, so that twins and runs lie together."""
    faces = sorted((card["face"] for card in cards), key=_value_then_element)
    return Text(" ").join(map(_card, faces)) if faces else Text("empty", "dim")


def _spell(spell: Spell) -> Text:
    return Text.assemble(plain(spell["name"], "bold"), " ", plain(spell["text"]))


def _spells(view: View, cards: Iterable[Card]) -> list[RenderableType]:
    faces = [card["face"] for card in cards]
    spells = {face: view["spells"][face] for face in faces if face in view["spells"]}
    rows = [(Text.assemble("  ", _card(face)), _spell(spell)) for face, spell in spells.items()]
    return [grid(rows, "ll")] if rows else []


def _oracle(view: View) -> list[RenderableType]:
    if not view["oracle"]:
        return []
    is_shut = view["seat"] is not None and view["turn"] == view["seat"] and view["opponent"] is not None
    priced = not is_shut and any(slot["price"] for slot in view["oracle"])
    rows = []
    for slot in view["oracle"]:
        row = [_card(slot["face"]), clipped(plain(slot["name"], "bold"), 18)]
        if priced:
            words, style = _PRICES[slot["price"]] if slot["price"] else ("", "")
            row.append(Text(words, style))
        rows.append([*row, plain(slot["text"])])
    title = "Oracle: spells for sale, and your price" if priced else "Oracle: spells for sale"
    if is_shut:
        title = "Oracle: shut for this turn, because you have attacked"
    return [heading(title), grid(rows, "l" * len(rows[0]))]


def _players(view: View, seats: Sequence[int]) -> RenderableType:
    rows = [[Text(title, "dim") for title in ("  Player", " Life", "KILLs", "Oinks", "Deck", "")]]
    for seat in seats:
        player = view["players"][seat]
        name = _name(view, seat, 24)
        life = Text("-" if player["out"] else str(player["life"]), _life_style(player))
        deck = Text("" if player["out"] else str(player["deck"]))
        rows.append([name, life, _kills(player), _oinks(player), deck, _notes(view, seat)])
    return grid(rows, "lrrlrl", gap=2)


def _players_side_by_side(view: View, width: int) -> RenderableType:
    """Two players to a row. A shield shows as "20+2"."""
    players = view["players"]
    fixed = len(" 20+10 KILLs ") + max(len("Oinks"), *(_oinks(player).cell_len for player in players))
    name_width = max(10, (width - 1) // 2 - fixed)
    cells = []
    for seat, player in enumerate(players):
        shield = f"+{player['shield']}" if player["shield"] else ""
        life = Text("out" if player["out"] else f"{player['life']}{shield}", _life_style(player))
        cells.append([_name(view, seat, name_width - 2), life, _kills(player), _oinks(player)])
    height = math.ceil(len(cells) / 2)
    titles = [Text(title, "dim") for title in ("  Player", "Life", "KILLs", "Oinks")]
    rows = [[part for cell in cells[row::height] for part in cell] for row in range(height)]
    return grid([titles * 2, *rows], "lrrl" * 2)


def _name(view: View, seat: int, width: int) -> Text:
    player, mine = view["players"][seat], seat == view["seat"]
    style = "bold" if mine else ""
    name = plain(player["name"], "dim" if player["out"] else style)
    you = " (you)" if mine else ""
    if mine and name.cell_len + len(you) > width:
        name, you = Text("You", name.style), ""
    marker = "> " if seat == view["turn"] else "  "
    return Text.assemble(marker, clipped(name, width), you)


def _life_style(player: Player) -> str:
    if player["out"]:
        return "dim"
    return "bold red" if player["life"] <= _LOW_LIFE else "bold"


def _kills(player: Player) -> Text:
    return Text(str(player["kills"]), "bold magenta" if player["kills"] else "dim")


def _oinks(player: Player) -> Text:
    if player["out"]:
        return Text()
    return Text(" ").join(Text(f"{name[0].upper()}{player['oinks'][name]}", _INK[name]) for name in _ELEMENTS)


def _notes(view: View, seat: int) -> Text:
    player = view["players"][seat]
    if player["out"]:
        return Text(_OUT[player["out"]], "dim")
    notes = [plain(effect) for effect in player["effects"]]
    if player["shield"]:
        notes.insert(0, Text(f"shield {player['shield']}"))
    if seat != view["seat"]:
        if player["bar"]:
            notes.append(Text.assemble("bar ", _cards(player["bar"])))
        if shown := [card for card in player["hand"] if card["face"]]:
            notes.append(Text.assemble("holds ", _cards(shown)))
    return Text(", ").join(notes)
