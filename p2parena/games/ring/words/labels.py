"""Options in words, as small steps: which creature, what, where."""

from dataclasses import replace

from p2parena.engine import Eyes, Option, Record
from p2parena.games.ring.rules.actions.attack import Blow, dice_for
from p2parena.games.ring.rules.model.board import FACE_DOWN, Piece
from p2parena.games.ring.rules.model.cards import FACE_DOWN_COST
from p2parena.games.ring.rules.model.naming import player_name
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.rules.model.traits import armor
from p2parena.games.ring.words import phrases

_EDGES = {"inward": "Against the inner edge", "outward": "Against the outer edge"}


def _name(arena: Arena, piece: Piece, eyes: Eyes) -> str:
    if piece.is_mage:
        return (
            "Your mage" if piece.seat == eyes.seat else f"{player_name(arena.table.names, piece.seat)}'s mage"
        )
    card = arena.ruleset.card(eyes.get(piece.handle)) if piece.card is FACE_DOWN else piece.card
    name = f"{(card or FACE_DOWN).name} #{piece.id}"
    return (
        f"Your {name}"
        if piece.seat == eyes.seat
        else f"{player_name(arena.table.names, piece.seat)}'s {name}"
    )


def _described(arena: Arena, piece: Piece, eyes: Eyes) -> str:
    name = _name(arena, piece, eyes)
    if piece.host:
        return f"{name} on {_name(arena, piece.host, eyes)}"
    place = f"at {piece.zone}|{piece.beyond}" if piece.beyond else f"in {piece.zone}"
    if not piece.life:
        return f"{name} {place}"
    plates = armor(arena.board, piece, eyes.seat)
    return f"{name} {place} ({piece.life - piece.damage} life{f', armor {plates}' * bool(plates)})"


def _attack(arena: Arena, move: Record, eyes: Eyes) -> str:
    pieces = arena.board.pieces
    attacker, weapon, target = pieces[move["piece"]], pieces[move["with"]], pieces[move["target"]]
    attack = weapon.card.attacks[move["attack"]]
    path = move.get("path")
    arrived = replace(attacker, zone=path[-1]) if path else attacker
    blow = Blow(arrived, attack, "ranged" if attack.range else "melee", charging=bool(path))
    facts = ", ".join([phrases.dice(dice_for(arena, blow, target)), *phrases.attack_extras(attack)])
    return f"{attack.name}{f' with {weapon.card.name}' * (weapon is not attacker)}: {facts}"


def _spell(arena: Arena, move: Record, eyes: Eyes) -> tuple[str, ...]:
    card = arena.ruleset.card(eyes.get(move["plan"])) or FACE_DOWN
    steps = [f"Cast {card.name} ({phrases.price(card)})"]
    if "target" in move and card.type != "equipment":
        steps.append(_described(arena, arena.board.pieces[move["target"]], eyes))
    elif "beyond" in move:
        steps += [f"Beside {move['zone']}", f"Facing {move['beyond']}"]
    elif "zone" in move:
        steps.append(f"In {move['zone']}")
    if "to" in move:
        steps.append(f"To {move['to']}" if move["to"] else _EDGES[move["way"]])
    if card.type == "enchantment":
        hidden = move["card"] is None
        steps.append(
            f"Face down ({FACE_DOWN_COST} mana)"
            if hidden
            else f"Reveal at once ({FACE_DOWN_COST + card.cost} mana)"
        )
    return tuple(steps)


def _activation(arena: Arena, move: Record, eyes: Eyes) -> tuple[str, ...]:
    piece, path = arena.board.pieces[move["piece"]], move["path"]
    steps = [f"{_name(arena, piece, eyes)} in {piece.zone}"]
    if path:
        steps += ["Move", f"To {path[0]}"]
    if path[1:]:
        steps += ["Move again", f"To {path[1]}"]
    match move["do"]:
        case "attack":
            target = arena.board.pieces[move["target"]]
            whose = "Attack your own" if target.seat == piece.seat else "Attack"
            steps += [whose, _described(arena, target, eyes), _attack(arena, move, eyes)]
        case "cast":
            steps += _spell(arena, move, eyes)
        case "guard":
            steps.append("Guard")
        case _:
            steps.append("Stop there" if path else "Do nothing")
    return tuple(steps)


def label(arena: Arena, option: Option, eyes: Eyes) -> tuple[str, ...]:
    move, ruleset = option.move, arena.ruleset
    match move["do"]:
        case "pass":
            return ("Plan nothing more" if arena.phase == "planning" else "Pass",)
        case "mage":
            mage = ruleset.mages[move["mage"]]
            brought = eyes.deck is not None and option.seals[0] is eyes.deck["spells"]
            return (f"{mage.name}, with your own spellbook" if brought else mage.name,)
        case "plan":
            card = ruleset.cards[option.seals[0]]
            return phrases.PLURALS[card.type], f"{card.name} ({phrases.price(card)})"
    piece = arena.board.pieces[move["piece"]]
    match move["do"]:
        case "reveal":
            cost = f"Pay {ruleset.cards[move['card']].cost} mana" if move["pay"] else "Let it go unpaid"
            return "Reveal", _described(arena, piece, eyes), cost
        case "quickcast":
            return "Quickcast (a free extra spell)", *_spell(arena, move, eyes)
        case "deploy":
            return _name(arena, piece, eyes), *_spell(arena, move, eyes)
        case "defend":
            return (f"Roll its defense ({move['needed']}+ on a d12)",)
        case "counterstrike":
            return (_attack(arena, move, eyes),)
        case "pay":
            return (f"Pay {piece.card.upkeep} mana",)
        case "release":
            return ("Let it go",)
    return _activation(arena, move, eyes)
