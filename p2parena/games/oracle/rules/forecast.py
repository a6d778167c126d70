"""Rule 18, seen in advance: whether a move will make its player draw from an empty deck."""

from typing import Literal, TypeAlias

from p2parena.engine import Eyes
from p2parena.games.oracle.rules import spells
from p2parena.games.oracle.rules.cards import ELEMENT, HAND_SIZE
from p2parena.games.oracle.rules.state import Attack, Player, State
from p2parena.games.oracle.types import Element, Move

DeckOut: TypeAlias = Literal["pays", "out"]


def deck_out(state: State, move: Move, eyes: Eyes) -> DeckOut | None:
    """What the player's next draw will cost, or None if their deck holds enough.

    An attack is judged as if the turn ended with it and it won no Oinks, since the answer is not known yet.
    """
    if eyes.seat is None or move["do"] == "acquire" or move["do"] == "fetch":
        return None
    player = state.players[eyes.seat]
    if state.attack and move["do"] != "block":
        return _after_a_hit(state, state.attack, _kept(player, move))
    oinks = dict(player.oinks)
    if state.attack and move["do"] == "block":
        cast = spells.triggered(state.ruleset, map(eyes.get, move["cards"]), "block")
        piercing = spells.triggered(state.ruleset, state.attack.faces, "blocked")
        attacker = state.attack.attacker
        if not _survives(player, spells.total(piercing, "pierce")):
            return None
        if _survives(attacker, spells.total(cast, "reflect")):
            for element, amount in _stolen(cast, attacker).items():
                oinks[element] += amount
    return _drawing(state, _kept(player, move), len(player.deck), oinks)


def _kept(player: Player, move: Move) -> int:
    """How many cards the hand has after the move."""
    if move["do"] == "charge":
        return len(player.hand) - 1
    if move["do"] == "attack" or move["do"] == "block" or move["do"] == "discard" or move["do"] == "throw":
        return sum(card not in move["cards"] for card in player.hand)
    return len(player.hand)


def _survives(player: Player, damage: int) -> bool:
    return damage < player.life + player.shield


def _stolen(cast: spells.Cast, victim: Player) -> dict[Element, int]:
    stolen = dict.fromkeys(victim.oinks, 0)
    for face, effects in cast.items():
        element = ELEMENT[face]
        stolen[element] = min(stolen[element] + effects.get("steal", 0), victim.oinks[element])
    return stolen


def _after_a_hit(state: State, attack: Attack, kept: int) -> DeckOut | None:
    player = attack.defender
    if not _survives(player, attack.damage):
        return None
    cast = spells.triggered(state.ruleset, attack.faces, "hit")
    hand = max(kept - spells.total(cast, "discard"), 0)
    deck = max(len(player.deck) - spells.total(cast, "mill"), 0)
    oinks = {element: player.oinks[element] - amount for element, amount in _stolen(cast, player).items()}
    return _drawing(state, hand, deck, oinks)


def _drawing(state: State, hand: int, deck: int, oinks: dict[Element, int]) -> DeckOut | None:
    if hand + deck >= HAND_SIZE:
        return None
    return "out" if min(oinks.values()) < state.ruleset.deck_out_cost else "pays"
