"""The game as one onlooker sees it, for front ends and bots."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from p2parena.engine import Eyes, Handle
from p2parena.games.oracle import types
from p2parena.games.oracle.rules.ending import winner_without
from p2parena.games.oracle.rules.options import purchases
from p2parena.games.oracle.rules.state import Attack, Player, State

_Cost: TypeAlias = types.Price | Literal["unaffordable"]


def view(state: State, eyes: Eyes, spell_texts: Mapping[str, str]) -> types.View:
    turn, spells = state.turn, state.ruleset.spells
    specials = [*state.oracle, *(face for player in state.players for face in player.specials)]
    texts: dict[str, types.Spell] = {
        face: {"name": spells[face].name, "text": spell_texts[face]} for face in specials
    }
    prices = _prices(state, eyes)
    return {
        "seat": eyes.seat,
        "turn": turn.player.seat if turn else None,
        "round": state.round,
        "opponent": turn.opponent.seat if turn and turn.opponent else None,
        "max_life": state.ruleset.life,
        "bar_size": state.ruleset.bar_size,
        "deck_out_cost": state.ruleset.deck_out_cost,
        "spell_deck": len(state.spell_deck),
        "oracle": [
            {"slot": slot, "face": face, **texts[face], "price": prices.get(face)}
            for slot, face in enumerate(state.oracle)
        ],
        "spells": texts,
        "attack": _attack(state.attack, eyes) if state.attack else None,
        "players": [_player(state, player, eyes) for player in state.players],
        "winner_if_left": None if eyes.seat is None else winner_without(state, state.players[eyes.seat]),
    }


def _prices(state: State, eyes: Eyes) -> dict[str, _Cost]:
    if eyes.seat is None or state.players[eyes.seat].out:
        return {}
    player, turn = state.players[eyes.seat], state.turn
    paid = state.ruleset.several_purchases and turn is not None and turn.player is player and turn.paid
    prices: dict[str, _Cost] = {face: "unaffordable" for face in state.oracle if face not in player.specials}
    for _, face, _, price in purchases(state, player, eyes, paid=paid):
        prices[face] = price
    return prices


def _cards(handles: Iterable[Handle], eyes: Eyes) -> list[types.Card]:
    return [{"handle": handle, "face": eyes.get(handle)} for handle in handles]


def _attack(attack: Attack, eyes: Eyes) -> types.Attack:
    return {
        "attacker": attack.attacker.seat,
        "defender": attack.defender.seat,
        "kind": attack.kind,
        "value": attack.value,
        "damage": attack.damage,
        "cards": _cards(attack.cards, eyes),
    }


def _player(state: State, player: Player, eyes: Eyes) -> types.Player:
    return {
        "name": state.table.names[player.seat],
        "life": player.life,
        "oinks": dict(player.oinks),
        "kills": player.kills,
        "shield": player.shield,
        "burn": player.burn,
        "effects": [f"burn {player.burn}"] if player.burn else [],
        "out": player.out,
        "hand": _cards(player.hand, eyes),
        "bar": _cards(player.bar, eyes),
        "deck": len(player.deck),
        "bottom": state.faces(player.deck.bottom),
        "discard": state.faces(player.discard),
        "specials": list(player.specials),
    }
