"""Options in words, as small steps: what, then which cards, then whom."""

from p2parena.engine import Eyes, Handle
from p2parena.games.oracle.rules import forecast, spells
from p2parena.games.oracle.rules.cards import ELEMENT
from p2parena.games.oracle.rules.state import State
from p2parena.games.oracle.types import AttackMove, Move, Trigger
from p2parena.games.oracle.words import phrases


def label(state: State, move: Move, eyes: Eyes) -> tuple[str, ...]:
    """A warning goes on the last step, which is the one that makes the move."""
    steps = _steps(state, move, eyes)
    warning = _warning(state, move, eyes)
    return (*steps[:-1], f"{steps[-1]}. Warning: {warning}") if warning else steps


def _warning(state: State, move: Move, eyes: Eyes) -> str:
    attacks = move["do"] == "attack"
    when = " as your turn ends" if attacks else ""
    match forecast.deck_out(state, move, eyes):
        case "out":
            unless = ", unless you win some first" if attacks else ""
            return f"this decks you out{when}. You have too few Oinks for a new deck{unless}."
        case "pays":
            price = phrases.counted(state.ruleset.deck_out_cost, "Oink")
            return f"your deck runs out{when}, and a new one costs {price} of each element."
    return ""


def _steps(state: State, move: Move, eyes: Eyes) -> tuple[str, ...]:
    ruleset = state.ruleset
    incoming = state.attack.damage if state.attack else 0
    match move["do"]:
        case "attack":
            return "Attack", _attack(state, move, _faces(move["cards"], eyes)), _target(state, move["target"])
        case "acquire":
            face = move["face"]
            price = "free" if move["price"] == "free" else f"1 {ELEMENT[face]} Oink"
            if move["price"] == "oink" and not ruleset.several_purchases:
                price += ", ends your turn"
            return "Acquire a spell from the oracle", f"{phrases.named(ruleset, face)}: {price}"
        case "fetch":
            return (
                f"Move {phrases.named(ruleset, eyes.get(move['card']))} from under your deck to your bar",
            )
        case "charge":
            return "Charge a card to your bar and end your turn", phrases.named(
                ruleset, eyes.get(move["card"])
            )
        case "discard":
            faces = _faces(move["cards"], eyes)
            return "Discard and end your turn", phrases.counted(len(faces), "card"), phrases.titles(faces)
        case "block":
            faces = _faces(move["cards"], eyes)
            return "Block", phrases.titles(faces) + _casts(state, faces, "block")
        case "take":
            return (f"Take {incoming} damage",)
        case "throw":
            faces = _faces(move["cards"], eyes)
            what = f"Take {incoming} damage and throw cards away to draw new ones"
            return what, phrases.counted(len(faces), "card"), phrases.titles(faces)
        case "end":
            return ("End your turn",)


def _faces(cards: list[Handle], eyes: Eyes) -> list[str]:
    return [eyes.get(card) for card in cards]


def _attack(state: State, move: AttackMove, faces: list[str]) -> str:
    damage = spells.damage(state.ruleset, move["kind"], faces)
    kind = move["kind"].capitalize()
    return f"{kind} for {damage} damage: {phrases.titles(faces)}{_casts(state, faces, 'hit', 'blocked')}"


def _casts(state: State, faces: list[str], *whens: Trigger) -> str:
    cast = [face for face in faces if any(spells.triggered(state.ruleset, [face], when) for when in whens)]
    return f" (casts {phrases.listed(state.ruleset.spells[face].name for face in cast)})" if cast else ""


def _target(state: State, seat: int) -> str:
    player, names = state.players[seat], state.table.names
    name = names[seat] if names.count(names[seat]) == 1 else f"{names[seat]} in seat {seat + 1}"
    shield = f", {player.shield} shield" if player.shield else ""
    return f"{name} ({player.life} life{shield})"
