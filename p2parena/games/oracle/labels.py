"""Options in words, as small steps: what, then which cards, then whom."""

from p2parena.engine import Eyes, Record
from p2parena.games.oracle import spells, words
from p2parena.games.oracle.cards import ELEMENT
from p2parena.games.oracle.state import State


def label(state: State, move: Record, eyes: Eyes) -> tuple[str, ...]:
    ruleset = state.ruleset
    faces = [eyes.get(card) for card in move.get("cards", ())]
    incoming = state.attack.damage if state.attack else 0
    match move["do"]:
        case "attack":
            return "Attack", _attack(state, move, faces), _target(state, move["target"])
        case "acquire":
            face = move["face"]
            price = "free" if move["price"] == "free" else f"1 {ELEMENT[face]} Oink"
            if move["price"] == "oink" and not ruleset.several_purchases:
                price += ", ends your turn"
            return "Acquire a spell from the oracle", f"{words.named(ruleset, face)}: {price}"
        case "fetch":
            return (f"Move {words.named(ruleset, eyes.get(move['card']))} from under your deck to your bar",)
        case "charge":
            return "Charge a card to your bar and end your turn", words.named(ruleset, eyes.get(move["card"]))
        case "discard":
            return "Discard and end your turn", words.counted(len(faces), "card"), words.titles(faces)
        case "block":
            return "Block", words.titles(faces) + _casts(state, faces, "block")
        case "take":
            return (f"Take {incoming} damage",)
        case "throw":
            what = f"Take {incoming} damage and throw cards away to draw new ones"
            return what, words.counted(len(faces), "card"), words.titles(faces)
    return ("End your turn",)


def _attack(state: State, move: Record, faces: list[str]) -> str:
    damage = spells.damage(state.ruleset, move["kind"], faces)
    kind = move["kind"].capitalize()
    return f"{kind} for {damage} damage: {words.titles(faces)}{_casts(state, faces, 'hit', 'blocked')}"


def _casts(state: State, faces: list[str], *whens: str) -> str:
    cast = [face for face in faces if any(spells.triggered(state.ruleset, [face], when) for when in whens)]
    return f" (casts {words.listed(state.ruleset.spells[face].name for face in cast)})" if cast else ""


def _target(state: State, seat: int) -> str:
    player, names = state.players[seat], state.table.names
    name = names[seat] if names.count(names[seat]) == 1 else f"{names[seat]} in seat {seat + 1}"
    shield = f", {player.shield} shield" if player.shield else ""
    return f"{name} ({player.life} life{shield})"
