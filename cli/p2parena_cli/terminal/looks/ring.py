"""Ring Arena in a terminal. Colour only repeats what the signs already say."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena.games.ring.types import Card, Event, Move, Piece, Player, View
from p2parena_cli.terminal.layout import clipped, grid, heading
from p2parena_cli.terminal.looks.generic import Look, Weight
from p2parena_cli.terminal.looks.ring_map import RingMap
from p2parena_cli.terminal.screen import plain

_KEY = "@ mage  <> neighbours'  ~ immune  9 life  * to act  G guard  ! condition  # wall"
_ONLOOKERS_KEY = "@ mage  2: whose it is  9 life  * to act  G guard  ! condition  # wall"
_SQUARE_KEY = "Clockwise from the top left. Mages are letters or @, creatures o, the rest +."
_PRIMER = {
    "Goal": "Three titles: first kill, most kills, last alive. Only your two neighbours can touch you, "
    "or you them.",
    "Plan": "Each round you gain mana and secretly pick two spells. Pick at most one full spell, such as a "
    "creature: the other is your free quickcast.",
    "Act": "Take turns, one creature each, your mage too: a full action, or a step and a quick one. "
    "Melee needs the same zone.",
    "Start": "Summon creatures early and send them all at one neighbour. `card NAME` explains a card.",
}
_WEIGHTS: dict[str, Weight] = {
    "round": "turn",
    **dict.fromkeys(("out", "left-roll", "neighbours", "shrink", "end"), "major"),
    **dict.fromkeys(("mage", "channel", "move", "guard", "pass", "activate", "recover", "upkeep"), "minor"),
}
_NAME_WIDTH = 12


class RingLook(Look):
    """Draws the ring round this seat, and keeps what happens among immune players out of the way."""

    def __init__(self, start: p2parena.Start) -> None:
        super().__init__(start)
        seat, count = start.seat, len(start.names)
        self._near = None if seat is None else {(seat + step) % count for step in (-1, 0, 1)}
        """The seats whose doings are shown as they happen. None for all."""

    def primer(self) -> list[RenderableType]:
        return [grid(((Text(topic, "bold"), Text(line)) for topic, line in _PRIMER.items()), "ll")]

    def weight(self, record: p2parena.Record) -> Weight:
        event, me = cast(Event, record), self.start.seat
        if self._near is not None and event["kind"] == "neighbours" and me in event["seats"]:
            self._near.update(event["seats"])
        elif event["kind"] == "out" and event["seat"] == me:
            self._near = None
        if event["kind"] == "audit":
            return "minor" if event["outcome"] == "passed" else "major"
        weight, seats = _WEIGHTS.get(event["kind"], "normal"), _seats_in(event)
        if self._near is None or weight in ("turn", "major") or not seats or me in seats:
            return weight
        if seats.isdisjoint(self._near):
            return "distant"
        return weight if seats <= self._near else "minor"

    def board(self, record: p2parena.Record, width: int, *, compact: bool = False) -> list[RenderableType]:
        view = cast(View, record)
        if not view["players"]:
            return []
        ring = RingMap(view)
        stretches, living = ring.stretches(width), [p["seat"] for p in view["players"] if p["alive"]]
        if compact and len(stretches) > 1:
            return [_heading(view), *ring.strip(stretches[0], width), _names_and_lives(ring, living)]
        parts: list[RenderableType] = [_heading(view), _players(ring, living)]
        if len(stretches) > 1:
            parts += [Text(_SQUARE_KEY, "dim"), *ring.square()]
        for columns in stretches:
            parts += ring.large(columns, width, compact=compact)
        return [*parts, Text(_ONLOOKERS_KEY if ring.me is None else _KEY, "dim"), *_details(ring, None)]

    def situation(self, record: p2parena.Record, width: int, *, compact: bool) -> list[RenderableType]:
        view = cast(View, record)
        if not view["players"]:
            return []
        ring = RingMap(view)
        shown, *rest = ring.stretches(width)
        parts: list[RenderableType] = [_heading(view)]
        if rest:
            parts += ring.strip(shown, width)
        parts += ring.large(shown, width, compact=compact)
        if not compact or view["round"] <= 1:
            parts.append(Text(_KEY, "dim"))
        own = [] if view["seat"] is None else [view["seat"]]
        seats = sorted([*own, *ring.neighbours], key=lambda seat: {"<": -1, ">": 1}.get(ring.sign(seat), 0))
        return [*parts, *_details(ring, shown), _players(ring, seats)]

    def standings(self, record: p2parena.Record, width: int) -> list[RenderableType]:
        view = cast(View, record)
        ranked = sorted(view["players"], key=lambda player: (not player["alive"], -player["kills"]))
        rows = [
            (
                clipped(plain(player["name"], "bold"), 24),
                plain(view["cards"][player["mage"]]["name"]),
                Text(_kills(player) or "no kills"),
                Text(f"{player['life']} life" if player["alive"] else "out"),
            )
            for player in ranked
        ]
        return [grid(rows, "llll", gap=2)]

    def holdings(self, record: p2parena.Record) -> list[RenderableType]:
        view = cast(View, record)
        if view["seat"] is None or not view["players"]:
            return []
        planned = Counter(plan["card"] for plan in view["players"][view["seat"]]["plans"] if plan["card"])
        rows = [
            (Text(f"Planned {copies}x" if copies > 1 else "Planned", "bold"), _card_line(view["cards"][card]))
            for card, copies in planned.items()
        ]
        return [grid(rows, "ll")] if rows else []

    def note(self, choice: p2parena.Choice, record: p2parena.Record) -> str:
        view = cast(View, record)
        move, cards = cast(Move, choice.move), view["cards"]
        match move["do"]:
            case "mage":
                return cards[move["mage"]]["text"]
            case "reveal":
                return cards[move["card"]]["text"]
            case "plan":
                card = choice.sealed[0]
                return (
                    f"{_warning(view, move['piece'], card)}{cards[card]['text']} ({view['book'][card]} left)"
                )
        return ""

    def cards(self, record: p2parena.Record) -> dict[str, Text]:
        view = cast(View, record)
        return {card["name"]: _card_line(card) for card in view["cards"].values()}

    def is_out(self, record: p2parena.Record) -> bool:
        view = cast(View, record)
        return (
            view["seat"] is not None and bool(view["players"]) and not view["players"][view["seat"]]["alive"]
        )


def _seats_in(event: Event) -> set[int]:
    seats = set()
    if "source" in event:
        seats.add(event["source"]["seat"])
    if "target" in event and event["target"] is not None:
        seats.add(event["target"]["seat"])
    if "seat" in event:
        seats.add(event["seat"])
    if "by" in event and event["by"] is not None:
        seats.add(event["by"])
    return seats


def _warning(view: View, caster: int, card: str) -> str:
    """Why this card could not be cast as well as those planned already."""
    seat, cards = view["seat"], view["cards"]
    assert seat is not None, "only a player plans"
    planned = [
        (plan["caster"], cards[plan["card"]]) for plan in view["players"][seat]["plans"] if plan["card"]
    ]
    if cards[card]["full"] and any(spell["full"] for piece, spell in planned if piece == caster):
        return "Only one full spell a round! "
    mana = sum(piece["mana"] for piece in view["pieces"] if piece["id"] in (seat, caster))
    cost = cards[card]["casting_cost"] + sum(spell["casting_cost"] for _, spell in planned)
    if cost <= mana:
        return ""
    return "Not enough mana for all! " if planned else "Not enough mana! "


def _card_line(card: Card) -> Text:
    price = f" ({card['price']})" if card["price"] else ""
    return Text.assemble(plain(card["name"], "cyan"), plain(f"{price}. {card['text']}"))


def _heading(view: View) -> RenderableType:
    return heading(f"Round {view['round']}: {view['phase']}")


def _kills(player: Player) -> str:
    if not player["kills"]:
        return ""
    return "1 kill" if player["kills"] == 1 else f"{player['kills']} kills"


def _players(ring: RingMap, seats: Iterable[int]) -> RenderableType:
    rows = []
    for seat in seats:
        player, style = ring.view["players"][seat], ring.style(seat)
        name = "You" if seat == ring.view["seat"] else player["name"]
        facts = (
            "initiative" if player["initiative"] else "",
            "quickcast" if player["quickcast"] else "",
            _kills(player),
        )
        rows.append(
            (
                Text(ring.sign(seat), style),
                clipped(plain(name, f"bold {style}"), _NAME_WIDTH),
                clipped(plain(ring.view["cards"][player["mage"]]["name"], style), _NAME_WIDTH),
                Text(f"{player['life']} life"),
                Text(f"{player['mana']} mana", "bold" if seat == ring.me else ""),
                Text(f"(+{player['channeling']})", "dim"),
                Text(", ".join(filter(None, facts))),
            )
        )
    return grid(rows, "rllrrll")


def _names_and_lives(ring: RingMap, seats: Iterable[int]) -> Text:
    players = (ring.view["players"][seat] for seat in seats)
    return Text("  ").join(plain(f"{p['name']} {p['life']}", ring.style(p["seat"])) for p in players)


def _facts(ring: RingMap, piece: Piece) -> list[str]:
    conditions = piece.get("conditions", {})
    facts = [f"{name} x{count}" if count > 1 else name for name, count in conditions.items()]
    for attached in (each for each in ring.view["pieces"] if each["host"] == piece["id"]):
        name = ring.name(attached)
        if attached["seat"] != piece["seat"]:
            name = ring.sign(attached["seat"]) + name
        if attached["face_down"] and attached["card"]:
            name += " (face down)"
        facts.append(name)
    if piece["beyond"]:
        facts.append(f"blocks {' and '.join(piece['blocks'])}" if piece["blocks"] else "hurts to cross")
    elif piece["type"] == "conjuration" and piece["mana"]:
        facts.append(f"{piece['mana']} mana")
    return facts


def _details(ring: RingMap, shown: list[int] | None) -> list[RenderableType]:
    """What the map has no room for: conditions, attached cards, kinds of wall, and pieces off its edges."""
    pieces, notes = ring.view["pieces"], []
    for piece in pieces:
        in_sight = shown is None or int(piece["zone"][1:]) in shown
        if piece["host"] is not None or (shown is not None and ring.is_immune(piece["seat"])):
            continue
        facts = _facts(ring, piece)
        matters = piece["type"] == "mage" or (piece["seat"] == ring.me and piece["type"] == "creature")
        if (facts and in_sight) or (matters and not in_sight):
            place = "|".join(filter(None, (piece["zone"], piece["beyond"])))
            title = plain(f"{ring.sign(piece['seat'])}{ring.name(piece)} {place}", ring.style(piece["seat"]))
            notes.append(Text.assemble(title, plain(f": {', '.join(facts)}." if facts else ".")))
    return [Text("  ").join(notes)] if notes else []
