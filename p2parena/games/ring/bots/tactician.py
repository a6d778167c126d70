"""The default bot: it builds up, picks one neighbour, and takes the best-looking action each turn."""

from collections.abc import Iterator
from random import Random

from p2parena.engine import Option, Prompt, Record, Setup
from p2parena.games.ring.bots.appraisal import Appraisal, life_left, mean_damage
from p2parena.games.ring.rules.model.cards import FACE_DOWN_COST, Card, Ruleset
from p2parena.games.ring.rules.model.geometry import WAYS, Ring
from p2parena.games.ring.types import Zone

_MANA = 0.3
"""What a point of mana is worth unspent."""
_SOONER = 20
"""Added to a free action that is worth taking, so that it comes before the activation that ends the turn."""


def _whole_cost(card: Card) -> int:
    return card.cost + FACE_DOWN_COST * (card.type == "enchantment")


def _likely_aims(seen: Appraisal, card: Card) -> Iterator[Record]:
    """Roughly where a spell could go this round, with a step first if it is quick."""
    ring, home = seen.ring, seen.mage["zone"]
    reach = card.range[1] + (not card.full)
    near = [piece for piece in seen.pieces.values() if ring.distance(home, piece["zone"]) <= reach]
    match card.target:
        case "enemies":
            yield {}
        case "self":
            yield {"target": seen.seat}
        case "border":
            yield from ({"zone": home, "beyond": beyond} for beyond in ring.adjacent(home))
        case "zone" | "clear-zone":
            yield from ({"zone": zone} for zone in ring.within(home, card.range[1]))
        case "enchantment" | "equipment":
            yield from ({"target": piece["id"]} for piece in near if piece["type"] == card.target)
        case kind:
            types = {"minion": ("creature",), "mage": ("mage",)}.get(kind, ("creature", "mage"))
            for piece in near:
                if piece["type"] not in types or (kind == "living" and seen.trait(piece, "nonliving")):
                    continue
                zone = piece["zone"]
                if card.effect.get("push"):
                    ends = [ring.shifted(zone, *WAYS[way]) for way in ring.ways_away(home, zone)]
                    yield from ({"target": piece["id"], "to": to} for to in ends)
                elif "teleport" in card.effect:
                    yield from (
                        {"target": piece["id"], "to": to} for to in ring.within(zone, card.effect["teleport"])
                    )
                else:
                    yield {"target": piece["id"]}


def _plan(seen: Appraisal, option: Option) -> float:
    cards, card = seen.ruleset.cards, seen.ruleset.cards[option.seals[0]]
    caster = seen.pieces[option.move["piece"]]
    planned = [cards[plan["card"]] for plan in seen.player["plans"] if plan["card"]]
    mana = seen.player["mana"] - sum(map(_whole_cost, planned))
    if caster is not seen.mage:
        return card.cost if card.cost <= max(0, mana) + caster["mana"] else -1
    if _whole_cost(card) > mana or (card.full and any(other.full for other in planned)):
        return -1
    if card.type != "attack" and any(
        other is card or (card.slot and other.slot == card.slot) for other in planned
    ):
        return -1
    worth = max((seen.spell(card, aim) for aim in _likely_aims(seen, card)), default=0)
    if card.full and any(foe["zone"] == seen.mage["zone"] for foe in seen.foes):
        worth -= 3  # It costs the mage its own attack.
    # Mana that piles up is worth less.
    return worth - _whole_cost(card) * (_MANA if mana > 18 else 0.55)


def _position(seen: Appraisal, piece: Record, zone: Zone) -> float:
    if (piece["id"], zone) not in seen.positions:
        seen.positions[piece["id"], zone] = _worth_of_standing(seen, piece, zone)
    return seen.positions[piece["id"], zone]


def _worth_of_standing(seen: Appraisal, piece: Record, zone: Zone) -> float:
    measure = seen.ring.distance if piece["flying"] else seen.walk
    distance = min(
        measure(zone, foe["zone"]) + 3 * (foe is not seen.quarry)
        for foe in seen.foes
        if foe["type"] == "mage"
    )
    if piece is not seen.mage:
        shoots = max((attack.range[1] for attack in seen.card(piece).attacks if attack.range), default=0)
        return -1.3 * (abs(distance - 1.6) if shoots > 1 else distance)
    threat = sum(
        max((attack.dice for attack in seen.card(foe).attacks), default=0) / (1 + 2 * gap)
        for foe in seen.foes
        if (gap := seen.ring.distance(zone, foe["zone"])) <= 1
    )
    losing = life_left(piece) < min(12, life_left(seen.quarry))
    return -0.9 * distance - threat * (0.2 if losing else 0.08)


def _attack(seen: Appraisal, piece: Record, move: Record) -> float:
    attack = seen.card(seen.pieces[move["with"]]).attacks[move["attack"]]
    target = seen.pieces[move["target"]]
    if attack.range:
        return seen.blow(attack, target, seen.trait(piece, "ranged"))
    bonus = seen.trait(piece, "melee") + seen.trait(piece, "charge") * bool(move["path"])
    worth = seen.blow(attack, target, bonus - piece["conditions"].get("weak", 0))
    if target["guarding"]:
        worth += 0.3 * seen.damage(piece, mean_damage(3, piece["armor"]))
    if target["beyond"] and target["seat"] != seen.seat:
        worth += 0.5
    return worth


def _cast(seen: Appraisal, move: Record) -> float:
    held = next(plan["card"] for plan in seen.player["plans"] if plan["id"] == move["plan"])
    card = seen.ruleset.cards[held]
    worth = seen.spell(card, move) - _MANA * _whole_cost(card)
    if card.type == "enchantment" and not card.trigger:
        # Armor can wait face down for the blow. All else may as well work from now on.
        lurks = card.traits.get("armor", 0) > 0
        worth -= 0.1 * (lurks != (move["card"] is None))
    return worth


def _reveal(seen: Appraisal, move: Record, topic: str) -> float:
    card = seen.ruleset.cards[move["card"]]
    if card.trigger:
        return 1 if move["pay"] else 0
    if card.traits.get("armor", 0) > 0 and topic != "reveal":
        return -_SOONER
    return _SOONER


def _activation(seen: Appraisal, move: Record) -> float:
    piece = seen.pieces[move["piece"]]
    zone = move["path"][-1] if move["path"] else piece["zone"]
    worth = _position(seen, piece, zone) - _position(seen, piece, piece["zone"])
    for origin, step in zip([piece["zone"], *move["path"]], move["path"], strict=False):
        for wall in seen.borne[None]:
            if wall["beyond"] and {wall["zone"], wall["beyond"]} == {origin, step} and not piece["flying"]:
                worth -= 1.5 * bool(seen.card(wall).barrier)
    match move["do"]:
        case "attack":
            return worth + _attack(seen, piece, move)
        case "cast":
            return worth + _cast(seen, move)
        case "guard":
            protecting = piece is not seen.mage and zone == seen.mage["zone"] and seen.danger <= 1
            return worth + (1.2 if protecting else -0.1 if piece["flying"] else 0.2)
    return worth


def _score(seen: Appraisal, option: Option, topic: str) -> float:
    move = option.move
    match move["do"]:
        case "pass":
            return -5 if topic == "activate" else 0
        case "plan":
            return _plan(seen, option)
        case "reveal":
            return _reveal(seen, move, topic)
        case "deploy":
            return 1
        case "quickcast":
            worth = _cast(seen, move)
            return worth + _SOONER if worth > 0.5 else -_SOONER
    return _activation(seen, move)


class Tactician:
    def __init__(self, setup: Setup, rng: Random) -> None:
        self._ruleset = Ruleset.of(setup.ruleset)
        self._rng = rng
        self._ring = Ring([])

    def __call__(self, prompt: Prompt) -> int:
        options = prompt.options
        if prompt.topic == "mage":
            brought_a_book = len(options) > len(self._ruleset.mages)
            return 0 if brought_a_book else self._rng.randrange(len(options))
        if len(options) == 1 or prompt.topic in ("defend", "counterstrike", "upkeep"):
            return 0
        view = prompt.view
        if view["columns"] != self._ring.columns:
            self._ring = Ring(view["columns"])
        seen = Appraisal(self._ruleset, view, self._ring)
        # A little noise varies its games, most of all in what it plans.
        noise = 1.5 if prompt.topic == "plan" else 0.05
        scores = [_score(seen, option, prompt.topic) for option in options]
        scores = [score + noise * self._rng.random() * (score > 0 or noise < 1) for score in scores]
        return scores.index(max(scores))
