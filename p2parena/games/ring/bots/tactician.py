"""The default bot: it builds up, picks one neighbour, and takes the best-looking action each turn."""

from collections.abc import Iterator
from random import Random
from typing import cast

from p2parena.engine import Option, Prompt, Setup
from p2parena.games.ring.bots.appraisal import Appraisal, life_left, mean_damage
from p2parena.games.ring.rules.model.cards import FACE_DOWN_COST, Card, Ruleset
from p2parena.games.ring.rules.model.geometry import WAYS, Ring
from p2parena.games.ring.rules.model.records import move_of
from p2parena.games.ring.types import (
    AttackMove,
    CastMove,
    Piece,
    PlanMove,
    QuickcastMove,
    RevealMove,
    Topic,
    View,
    Zone,
)
from p2parena.games.ring.types.moves import ActivationMove, Aim

_MANA_WORTH = 0.3
"""What a point of mana is worth unspent."""
_FREE_ACTION_BONUS = 20
"""Added to a free action that is worth taking, so that it comes before the activation that ends the turn."""


def _whole_cost(card: Card) -> int:
    return card.cost + FACE_DOWN_COST if card.type == "enchantment" else card.cost


def _likely_aims(appraisal: Appraisal, card: Card) -> Iterator[Aim]:
    """Roughly where a spell could go this round, with a step first if it is quick."""
    ring, home = appraisal.ring, appraisal.mage["zone"]
    reach = card.range[1] if card.full else card.range[1] + 1
    near = [piece for piece in appraisal.pieces.values() if ring.distance(home, piece["zone"]) <= reach]
    match card.target:
        case "enemies":
            yield {}
        case "self":
            yield {"target": appraisal.seat}
        case "border":
            yield from (Aim(zone=home, beyond=beyond) for beyond in ring.adjacent(home))
        case "zone" | "clear-zone":
            yield from (Aim(zone=zone) for zone in ring.within(home, card.range[1]))
        case "enchantment" | "equipment":
            yield from (Aim(target=piece["id"]) for piece in near if piece["type"] == card.target)
        case kind:
            piece_types = {"minion": ("creature",), "mage": ("mage",)}.get(kind, ("creature", "mage"))
            for piece in near:
                if piece["type"] not in piece_types or (
                    kind == "living" and appraisal.trait(piece, "nonliving")
                ):
                    continue
                zone = piece["zone"]
                if card.effect.get("push"):
                    ends = [ring.shifted(zone, *WAYS[way]) for way in ring.ways_away(home, zone)]
                    yield from (Aim(target=piece["id"], to=to) for to in ends)
                elif "teleport" in card.effect:
                    yield from (
                        Aim(target=piece["id"], to=to) for to in ring.within(zone, card.effect["teleport"])
                    )
                else:
                    yield {"target": piece["id"]}


def _plan(appraisal: Appraisal, move: PlanMove, card: Card) -> float:
    cards, caster = appraisal.ruleset.cards, appraisal.pieces[move["piece"]]
    planned = [cards[plan["card"]] for plan in appraisal.player["plans"] if plan["card"]]
    mana = appraisal.player["mana"] - sum(map(_whole_cost, planned))
    if caster is not appraisal.mage:
        return card.cost if card.cost <= max(0, mana) + caster["mana"] else -1
    if _whole_cost(card) > mana or (card.full and any(other.full for other in planned)):
        return -1
    if card.type != "attack" and any(
        other is card or (card.slot and other.slot == card.slot) for other in planned
    ):
        return -1
    worth = max((appraisal.spell(card, aim) for aim in _likely_aims(appraisal, card)), default=0)
    if card.full and any(foe["zone"] == appraisal.mage["zone"] for foe in appraisal.foes):
        worth -= 3  # It costs the mage its own attack.
    # Mana that piles up is worth less.
    return worth - _whole_cost(card) * (_MANA_WORTH if mana > 18 else 0.55)


def _position(appraisal: Appraisal, piece: Piece, zone: Zone) -> float:
    if (piece["id"], zone) not in appraisal.positions:
        appraisal.positions[piece["id"], zone] = _worth_of_standing(appraisal, piece, zone)
    return appraisal.positions[piece["id"], zone]


def _worth_of_standing(appraisal: Appraisal, piece: Piece, zone: Zone) -> float:
    measure = appraisal.ring.distance if piece["flying"] else appraisal.walk
    distance = min(
        measure(zone, foe["zone"]) + (0 if foe is appraisal.target_mage else 3)
        for foe in appraisal.foes
        if foe["type"] == "mage"
    )
    if piece is not appraisal.mage:
        shoots = max((attack.range[1] for attack in appraisal.card(piece).attacks if attack.range), default=0)
        return -1.3 * (abs(distance - 1.6) if shoots > 1 else distance)
    threat = sum(
        max((attack.dice for attack in appraisal.card(foe).attacks), default=0) / (1 + 2 * gap)
        for foe in appraisal.foes
        if (gap := appraisal.ring.distance(zone, foe["zone"])) <= 1
    )
    losing = life_left(piece) < min(12, life_left(appraisal.target_mage))
    return -0.9 * distance - threat * (0.2 if losing else 0.08)


def _attack(appraisal: Appraisal, piece: Piece, move: AttackMove) -> float:
    attack = appraisal.card(appraisal.pieces[move["with"]]).attacks[move["attack"]]
    target = appraisal.pieces[move["target"]]
    if attack.range:
        return appraisal.blow(attack, target, appraisal.trait(piece, "ranged"))
    bonus = appraisal.trait(piece, "melee")
    if move["path"]:
        bonus += appraisal.trait(piece, "charge")
    worth = appraisal.blow(attack, target, bonus - piece["conditions"].get("weak", 0))
    if target["guarding"]:
        worth += 0.3 * appraisal.damage(piece, mean_damage(3, piece["armor"]))
    if target["beyond"] and target["seat"] != appraisal.seat:
        worth += 0.5
    return worth


def _cast(appraisal: Appraisal, move: CastMove | QuickcastMove) -> float:
    held = next(plan["card"] for plan in appraisal.player["plans"] if plan["id"] == move["plan"])
    assert held is not None, "a seat sees its own plans"
    card = appraisal.ruleset.cards[held]
    worth = appraisal.spell(card, move) - _MANA_WORTH * _whole_cost(card)
    if card.type == "enchantment" and not card.trigger:
        # Armor can wait face down for the blow. All else may as well work from now on.
        better_hidden = card.traits.get("armor", 0) > 0
        face_down = move["card"] is None
        if face_down != better_hidden:
            worth -= 0.1
    return worth


def _reveal(appraisal: Appraisal, move: RevealMove, topic: Topic) -> float:
    card = appraisal.ruleset.cards[move["card"]]
    if card.trigger:
        return 1 if move["pay"] else 0
    if card.traits.get("armor", 0) > 0 and topic != "reveal":
        return -_FREE_ACTION_BONUS
    return _FREE_ACTION_BONUS


def _activation(appraisal: Appraisal, move: ActivationMove) -> float:
    piece = appraisal.pieces[move["piece"]]
    zone = move["path"][-1] if move["path"] else piece["zone"]
    worth = _position(appraisal, piece, zone) - _position(appraisal, piece, piece["zone"])
    for origin, step in zip([piece["zone"], *move["path"]], move["path"], strict=False):
        for wall in appraisal.by_host[None]:
            crossed = wall["beyond"] and {wall["zone"], wall["beyond"]} == {origin, step}
            if crossed and not piece["flying"] and appraisal.card(wall).barrier:
                worth -= 1.5
    match move["do"]:
        case "attack":
            return worth + _attack(appraisal, piece, move)
        case "cast":
            return worth + _cast(appraisal, move)
        case "guard":
            protecting = (
                piece is not appraisal.mage
                and zone == appraisal.mage["zone"]
                and appraisal.nearest_foe_distance <= 1
            )
            if protecting:
                return worth + 1.2
            return worth + (-0.1 if piece["flying"] else 0.2)
    return worth


def _score(appraisal: Appraisal, option: Option, topic: Topic) -> float:
    move = move_of(option)
    match move["do"]:
        case "pass":
            return -5 if topic == "activate" else 0
        case "plan":
            return _plan(appraisal, move, appraisal.ruleset.cards[option.seals[0]])
        case "reveal":
            return _reveal(appraisal, move, topic)
        case "deploy":
            return 1
        case "quickcast":
            worth = _cast(appraisal, move)
            return worth + _FREE_ACTION_BONUS if worth > 0.5 else -_FREE_ACTION_BONUS
        case "cast" | "attack" | "guard" | "rest":
            return _activation(appraisal, move)
    raise AssertionError(f"the bot does not score {move}")


class Tactician:
    """The default bot. It scores each option one move deep, with an `Appraisal`, and takes the best."""

    def __init__(self, setup: Setup, rng: Random) -> None:
        self._ruleset = Ruleset.of(setup.ruleset)
        self._rng = rng
        self._ring = Ring([])

    def __call__(self, prompt: Prompt) -> int:
        options, topic = prompt.options, cast(Topic, prompt.topic)
        if topic == "mage":
            brought_a_book = len(options) > len(self._ruleset.mages)
            return 0 if brought_a_book else self._rng.randrange(len(options))
        if len(options) == 1 or topic in ("defend", "counterstrike", "upkeep"):
            return 0
        view = cast(View, prompt.view)
        if view["columns"] != self._ring.columns:
            self._ring = Ring(view["columns"])
        appraisal = Appraisal(self._ruleset, view, self._ring)
        scores = [self._with_noise(_score(appraisal, option, topic), topic) for option in options]
        return scores.index(max(scores))

    def _with_noise(self, score: float, topic: Topic) -> float:
        """A little noise varies its games, most of all in what it plans. It never makes a bad plan good."""
        noise = self._rng.random()
        if topic != "plan":
            return score + 0.05 * noise
        return score + 1.5 * noise if score > 0 else score
