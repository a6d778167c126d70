"""Options in words, as small steps: which creature, what, where."""

from dataclasses import replace

from p2parena.engine import Eyes, Option
from p2parena.games.ring.rules.actions.attack import Blow, dice_for
from p2parena.games.ring.rules.legal.targets import aim_of
from p2parena.games.ring.rules.model.board import FACE_DOWN, Piece
from p2parena.games.ring.rules.model.cards import FACE_DOWN_COST
from p2parena.games.ring.rules.model.naming import player_name
from p2parena.games.ring.rules.model.records import move_of
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.rules.model.traits import armor
from p2parena.games.ring.types import AttackMove, CounterstrikeMove
from p2parena.games.ring.types.moves import ActivationMove, SpellMove
from p2parena.games.ring.words import phrases

_EDGES = {"inward": "Against the inner edge", "outward": "Against the outer edge"}


def _name(arena: Arena, piece: Piece, eyes: Eyes) -> str:
    owner = "Your" if piece.seat == eyes.seat else f"{player_name(arena.table.names, piece.seat)}'s"
    if piece.is_mage:
        return f"{owner} mage"
    card = piece.card
    if card is FACE_DOWN:
        card = arena.ruleset.card(eyes.get(piece.handle)) or FACE_DOWN
    return f"{owner} {card.name} #{piece.id}"


def _described(arena: Arena, piece: Piece, eyes: Eyes) -> str:
    name = _name(arena, piece, eyes)
    if piece.host:
        return f"{name} on {_name(arena, piece.host, eyes)}"
    place = f"at {piece.zone}|{piece.beyond}" if piece.beyond else f"in {piece.zone}"
    if not piece.life:
        return f"{name} {place}"
    facts = f"{piece.life - piece.damage} life"
    if amount := armor(arena.board, piece, eyes.seat):
        facts += f", armor {amount}"
    return f"{name} {place} ({facts})"


def _attack(arena: Arena, move: AttackMove | CounterstrikeMove) -> str:
    pieces = arena.board.pieces
    attacker, weapon, target = pieces[move["piece"]], pieces[move["with"]], pieces[move["target"]]
    attack = weapon.card.attacks[move["attack"]]
    path = move["path"] if move["do"] == "attack" else []
    arrived = replace(attacker, zone=path[-1]) if path else attacker
    blow = Blow(arrived, attack, "ranged" if attack.range else "melee", charging=bool(path))
    facts = ", ".join([phrases.dice(dice_for(arena, blow, target)), *phrases.attack_extras(attack)])
    name = attack.name if weapon is attacker else f"{attack.name} with {weapon.card.name}"
    return f"{name}: {facts}"


def _spell(arena: Arena, move: SpellMove, eyes: Eyes) -> tuple[str, ...]:
    aim = aim_of(move)
    card = arena.ruleset.card(eyes.get(move["plan"])) or FACE_DOWN
    steps = [f"Cast {card.name} ({phrases.price(card)})"]
    if "target" in aim and card.type != "equipment":
        steps.append(_described(arena, arena.board.pieces[aim["target"]], eyes))
    elif "beyond" in aim:
        steps += [f"Beside {aim['zone']}", f"Facing {aim['beyond']}"]
    elif "zone" in aim:
        steps.append(f"In {aim['zone']}")
    if "to" in aim:
        steps.append(f"To {aim['to']}" if aim["to"] else _EDGES[aim["way"]])
    if card.type == "enchantment":
        if move["card"] is None:
            steps.append(f"Face down ({FACE_DOWN_COST} mana)")
        else:
            steps.append(f"Reveal at once ({FACE_DOWN_COST + card.cost} mana)")
    return tuple(steps)


def _activation(arena: Arena, move: ActivationMove, eyes: Eyes) -> tuple[str, ...]:
    piece, path = arena.board.pieces[move["piece"]], move["path"]
    steps = [f"{_name(arena, piece, eyes)} in {piece.zone}"]
    if path:
        steps += ["Move", f"To {path[0]}"]
    if len(path) > 1:
        steps += ["Move again", f"To {path[1]}"]
    match move["do"]:
        case "attack":
            target = arena.board.pieces[move["target"]]
            whose = "Attack your own" if target.seat == piece.seat else "Attack"
            steps += [whose, _described(arena, target, eyes), _attack(arena, move)]
        case "cast":
            steps += _spell(arena, move, eyes)
        case "guard":
            steps.append("Guard")
        case _:
            steps.append("Stop there" if path else "Do nothing")
    return tuple(steps)


def label(arena: Arena, option: Option, eyes: Eyes) -> tuple[str, ...]:
    move, ruleset = move_of(option), arena.ruleset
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
            return (_attack(arena, move),)
        case "pay":
            return (f"Pay {piece.card.upkeep} mana",)
        case "release":
            return ("Let it go",)
    return _activation(arena, move, eyes)
