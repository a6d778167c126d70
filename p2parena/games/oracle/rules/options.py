"""What a player may do: the only statement of which moves are legal."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations as subsets
from itertools import product
from typing import TypeAlias, cast

from p2parena.engine import Eyes, Handle, Menu, Option, Record
from p2parena.games.oracle.rules import combinations
from p2parena.games.oracle.rules.cards import COUNTERPART, ELEMENT, HAND_SIZE, Card, visible
from p2parena.games.oracle.rules.combinations import Places
from p2parena.games.oracle.rules.state import Attack, Player, State, Turn
from p2parena.games.oracle.types import Combination, Move, Price

Purchase: TypeAlias = tuple[int, str, Handle, Price]
"""A slot of the oracle, its card, the player's counterpart and the price."""


def has_a_choice(state: State, turn: Turn) -> bool:
    """False when everyone can see that the turn is over, which saves asking."""
    player = turn.player
    if turn.acquired:
        return bool(state.oracle)
    if turn.opponent is None:
        return True
    can_attack = turn.opponent.out is None and bool(player.hand or player.bar)
    return can_attack or (bool(player.hand) and _has_room(state, player))


def in_turn(state: State, turn: Turn, eyes: Eyes) -> Menu:
    menu, player = Menu(), turn.player
    hand, has_room = visible(player.hand, eyes), _has_room(state, player)
    if turn.fresh and player.deck.bottom and state.ruleset.fetch and has_room:
        menu.add(_fetch, player.deck.bottom[-1:])
    if seats := _targets(state, turn):
        cards = sorted(hand + visible(player.bar, eyes)) if player.bar else hand
        menu.add(partial(_attack, cards), product(combinations.find(cards), seats))
    if turn.opponent is None:
        menu.add(_acquire, purchases(state, player, eyes, paid=turn.paid))
    if not turn.acquired and has_room:
        # The card stays face down, so this must not depend on seeing it.
        menu.add(_charge, player.hand)
    if turn.acquired or turn.opponent:
        menu.add(_end, (None,))
    else:
        menu.add(partial(_discard, hand), _picks(len(hand), state.ruleset.discard_limit))
    return menu


def in_defence(state: State, attack: Attack, eyes: Eyes) -> Menu:
    menu, hand = Menu(), visible(attack.defender.hand, eyes)
    if blocks := combinations.matching(hand, attack.kind, attack.value):
        menu.add(partial(_block, hand), blocks)
    menu.add(_take, (None,))
    most = len(attack.cards) if state.ruleset.limit_throws else HAND_SIZE
    menu.add(partial(_throw, hand), _picks(len(hand), most))
    return menu


def purchases(state: State, player: Player, eyes: Eyes, *, paid: bool) -> list[Purchase]:
    """What the player can acquire. The move shows the counterpart, and where that lies sets the price."""
    cards = player.hand
    # Without an Oink to pay with, only the hand counts, and most of the time goes on looking at the rest.
    for face in state.oracle:
        if player.oinks[ELEMENT[face]]:
            cards = [*cards, *player.bar, *player.discard, *player.deck.pool]
            break
    owned = dict(zip(eyes.get_all(cards), cards, strict=True))
    found: list[Purchase] = []
    for slot, face in enumerate(state.oracle):
        card = owned.get(COUNTERPART[face])
        if card is None:
            continue
        if card in player.hand and not paid:
            found.append((slot, face, card, "free"))
        elif player.oinks[ELEMENT[face]]:
            found.append((slot, face, card, "oink"))
    return found


def _has_room(state: State, player: Player) -> bool:
    return len(player.bar) < state.ruleset.bar_size


def _targets(state: State, turn: Turn) -> list[int]:
    if turn.acquired:
        return []
    if turn.opponent:
        return [turn.opponent.seat] if turn.opponent.out is None else []
    return [foe.seat for foe in state.living if foe is not turn.player]


@cache
def _picks(count: int, most: int) -> tuple[tuple[int, ...], ...]:
    """Every way to pick one to `most` of `count` cards, by their places. Neither exceeds a hand's size."""
    return tuple(places for size in range(1, most + 1) for places in subsets(range(count), size))


def _option(move: Move, shows: tuple[Handle, ...] = ()) -> Option:
    return Option(cast(Record, move), shows)


def _end(_: None) -> Option:
    return _option({"do": "end"})


def _take(_: None) -> Option:
    return _option({"do": "take"})


def _fetch(card: Handle) -> Option:
    return _option({"do": "fetch", "card": card})


def _charge(card: Handle) -> Option:
    return _option({"do": "charge", "card": card})


def _acquire(purchase: Purchase) -> Option:
    slot, face, card, price = purchase
    return _option({"do": "acquire", "slot": slot, "face": face, "card": card, "price": price}, (card,))


def _attack(cards: Sequence[Card], attack: tuple[tuple[Combination, Places], int]) -> Option:
    (kind, places), seat = attack
    handles = [cards[place][-1] for place in places]
    value = combinations.value(cards, places)
    return _option(
        {"do": "attack", "kind": kind, "value": value, "cards": handles, "target": seat}, tuple(handles)
    )


def _block(hand: Sequence[Card], places: Places) -> Option:
    handles = [hand[place][-1] for place in places]
    value = combinations.value(hand, places)
    return _option({"do": "block", "value": value, "cards": handles}, tuple(handles))


def _discard(hand: Sequence[Card], places: tuple[int, ...]) -> Option:
    handles = [hand[place][-1] for place in places]
    return _option({"do": "discard", "cards": handles}, tuple(handles))


def _throw(hand: Sequence[Card], places: tuple[int, ...]) -> Option:
    handles = [hand[place][-1] for place in places]
    return _option({"do": "throw", "cards": handles}, tuple(handles))
