"""Ring Arena in a terminal. Colour only repeats what the signs already say."""

from collections import Counter
from collections.abc import Iterable

from rich.console import RenderableType
from rich.text import Text

import p2parena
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
    **dict.fromkeys(("out", "neighbours", "shrink", "end"), "major"),
    **dict.fromkeys(("mage", "channel", "move", "guard", "pass", "activate", "recover", "upkeep"), "minor"),
}
_NAME_WIDTH = 12


class RingLook(Look):
    def __init__(self, start: p2parena.Start) -> None:
        super().__init__(start)
        seat, count = start.seat, len(start.names)
        self._near = None if seat is None else {(seat + step) % count for step in (-1, 0, 1)}
        """The seats whose doings are shown as they happen. None for all."""

    def primer(self) -> list[RenderableType]:
        return [grid(((Text(topic, "bold"), Text(line)) for topic, line in _PRIMER.items()), "ll")]

    def weight(self, event: p2parena.Record) -> Weight:
        kind, me = event["kind"], self.start.seat
        if self._near is not None and kind == "neighbours" and me in event["seats"]:
            self._near.update(event["seats"])
        elif kind == "out" and event["seat"] == me:
            self._near = None
        if kind == "audit":
            return "minor" if event["outcome"] == "passed" else "major"
        weight = _WEIGHTS.get(kind, "normal")
        seats = {event[key]["seat"] for key in ("source", "target") if event.get(key)}
        seats.update(event[key] for key in ("seat", "by") if event.get(key) is not None)
        if self._near is None or weight in ("turn", "major") or not seats or me in seats:
            return weight
        if seats.isdisjoint(self._near):
            return "distant"
        return weight if seats <= self._near else "minor"

    def board(self, view: p2parena.Record, width: int, *, compact: bool = False) -> list[RenderableType]:
        if not view["players"]:
            return []
        ring = RingMap(view)
        stretches, living = ring.stretches(width), [p["seat"] for p in view["players"] if p["alive"]]
        if compact and len(stretches) > 1:
            return [_heading(view), *ring.strip(stretches[0], width), _roll_call(ring, living)]
        parts: list[RenderableType] = [_heading(view), _players(ring, living)]
        if len(stretches) > 1:
            parts += [Text(_SQUARE_KEY, "dim"), *ring.square()]
        for columns in stretches:
            parts += ring.large(columns, width, compact=compact)
        return [*parts, Text(_ONLOOKERS_KEY if ring.me is None else _KEY, "dim"), *_details(ring, None)]

    def situation(self, view: p2parena.Record, width: int, *, compact: bool) -> list[RenderableType]:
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
        seats = sorted(
            [view["seat"], *ring.neighbours], key=lambda seat: {"<": -1, ">": 1}.get(ring.sign(seat), 0)
        )
        return [*parts, *_details(ring, shown), _players(ring, seats)]

    def standings(self, view: p2parena.Record, width: int) -> list[RenderableType]:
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

    def holdings(self, view: p2parena.Record) -> list[RenderableType]:
        if view["seat"] is None or not view["players"]:
            return []
        planned = Counter(plan["card"] for plan in view["players"][view["seat"]]["plans"])
        rows = [
            (Text("Planned" + f" {copies}x" * (copies > 1), "bold"), _card_line(view["cards"][card]))
            for card, copies in planned.items()
        ]
        return [grid(rows, "ll")] if rows else []

    def note(self, choice: p2parena.Choice, view: p2parena.Record) -> str:
        move, cards = choice.move, view["cards"]
        match move["do"]:
            case "mage":
                return str(cards[move["mage"]]["text"])
            case "reveal":
                return str(cards[move["card"]]["text"])
            case "plan":
                card = choice.sealed[0]
                return (
                    f"{_warning(view, move['piece'], card)}{cards[card]['text']} ({view['book'][card]} left)"
                )
        return ""

    def cards(self, view: p2parena.Record) -> dict[str, Text]:
        return {card["name"]: _card_line(card) for card in view["cards"].values()}

    def is_out(self, view: p2parena.Record) -> bool:
        return (
            view["seat"] is not None and bool(view["players"]) and not view["players"][view["seat"]]["alive"]
        )


def _warning(view: p2parena.Record, caster: int, card: str) -> str:
    """Why this card could not be cast as well as those planned already."""
    seat, cards = view["seat"], view["cards"]
    plans = view["players"][seat]["plans"]
    if cards[card]["full"] and any(cards[each["card"]]["full"] for each in plans if each["caster"] == caster):
        return "Only one full spell a round! "
    mana = sum(piece["mana"] for piece in view["pieces"] if piece["id"] in (seat, caster))
    cost = sum(cards[name]["casting_cost"] for name in (card, *(each["card"] for each in plans)))
    return "" if cost <= mana else "Not enough mana for all! " if plans else "Not enough mana! "


def _card_line(card: p2parena.Record) -> Text:
    price = f" ({card['price']})" if card["price"] else ""
    return Text.assemble(plain(card["name"], "cyan"), plain(f"{price}. {card['text']}"))


def _heading(view: p2parena.Record) -> RenderableType:
    return heading(f"Round {view['round']}: {view['phase']}")


def _kills(player: p2parena.Record) -> str:
    return f"{player['kills']} kill{'s' * (player['kills'] > 1)}" if player["kills"] else ""


def _players(ring: RingMap, seats: Iterable[int]) -> RenderableType:
    rows = []
    for seat in seats:
        player, style = ring.view["players"][seat], ring.style(seat)
        name = "You" if seat == ring.view["seat"] else player["name"]
        facts = ("initiative" * player["initiative"], "quickcast" * player["quickcast"], _kills(player))
        rows.append(
            (
                Text(ring.sign(seat), style),
                clipped(plain(name, f"bold {style}"), _NAME_WIDTH),
                clipped(plain(ring.view["cards"][player["mage"]]["name"], style), _NAME_WIDTH),
                Text(f"{player['life']} life"),
                Text(f"{player['mana']} mana", "bold" * (seat == ring.me)),
                Text(f"(+{player['channeling']})", "dim"),
                Text(", ".join(filter(None, facts))),
            )
        )
    return grid(rows, "rllrrll")


def _roll_call(ring: RingMap, seats: Iterable[int]) -> Text:
    players = (ring.view["players"][seat] for seat in seats)
    return Text("  ").join(plain(f"{p['name']} {p['life']}", ring.style(p["seat"])) for p in players)


def _details(ring: RingMap, shown: list[int] | None) -> list[RenderableType]:
    """What the map has no room for: conditions, attached cards, kinds of wall, and pieces off its edges."""
    pieces, notes = ring.view["pieces"], []
    for piece in pieces:
        in_sight = shown is None or int(piece["zone"][1:]) in shown
        if piece["host"] is not None or (shown is not None and ring.is_immune(piece["seat"])):
            continue
        facts = [
            f"{name} x{count}" if count > 1 else name for name, count in piece.get("conditions", {}).items()
        ]
        for borne in (each for each in pieces if each["host"] == piece["id"]):
            owner = ring.sign(borne["seat"]) * (borne["seat"] != piece["seat"])
            facts.append(
                owner + ring.name(borne) + " (face down)" * bool(borne["face_down"] and borne["card"])
            )
        if piece["beyond"]:
            facts += [f"blocks {' and '.join(piece['blocks'])}" if piece["blocks"] else "hurts to cross"]
        elif piece["type"] == "conjuration" and piece["mana"]:
            facts.append(f"{piece['mana']} mana")
        matters = piece["type"] == "mage" or (piece["seat"] == ring.me and piece["type"] == "creature")
        if (facts and in_sight) or (matters and not in_sight):
            place = "|".join(filter(None, (piece["zone"], piece["beyond"])))
            title = plain(f"{ring.sign(piece['seat'])}{ring.name(piece)} {place}", ring.style(piece["seat"]))
            notes.append(Text.assemble(title, plain(f": {', '.join(facts)}." if facts else ".")))
    return [Text("  ").join(notes)] if notes else []
