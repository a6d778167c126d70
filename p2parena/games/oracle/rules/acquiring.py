"""Rules 5 to 9: taking special cards from the oracle."""

from typing import Any

from p2parena.engine import Handle, Pile, Play
from p2parena.games.oracle.rules.cards import ELEMENT, HAND_SIZE, ORACLE_SIZE
from p2parena.games.oracle.rules.drawing import shuffle_pool, take_into_hand
from p2parena.games.oracle.rules.state import State, Turn
from p2parena.games.oracle.types import AcquireMove, Source


def acquire(state: State, turn: Turn, move: AcquireMove) -> Play[None]:
    player, deck, slot = turn.player, turn.player.deck, move["slot"]
    face = state.oracle.pop(slot)
    turn.acquired = True
    state.passed_oracle.clear()
    if move["price"] == "oink":
        turn.paid = True
        player.oinks[ELEMENT[face]] -= 1

    places: dict[Source, list[Handle]] = {
        "hand": player.hand,
        "bar": player.bar,
        "discard": player.discard,
        "deck": deck.pool,
    }
    source = next(name for name, cards in places.items() if move["card"] in cards)
    places[source].remove(move["card"])
    player.specials.append(face)
    state.emit(
        {
            "kind": "acquire",
            "seat": player.seat,
            "face": face,
            "slot": slot,
            "price": move["price"],
            "source": source,
        }
    )

    # The pool has no order, so it needs a real shuffle only to hide a known card that joins it.
    known = deck.bottom
    deck.bottom = state.table.new_cards([face])
    if known:
        deck.pool += known
        yield from shuffle_pool(state, player)

    wanted: list[tuple[Pile[Any], int]] = [(deck, HAND_SIZE - len(player.hand)), (state.spell_deck, 1)]
    cards, spells = yield from state.table.draw_all(wanted)
    take_into_hand(state, player, cards)
    if spells:
        state.oracle.insert(slot, spells[0])
        state.emit({"kind": "oracle", "why": "refill", "faces": spells, "slot": slot})


def refresh_if_ignored(state: State, turn: Turn) -> Play[None]:
    if not turn.acquired:
        state.passed_oracle.add(turn.player)
    if state.oracle and state.passed_oracle.issuperset(state.living):
        state.passed_oracle.clear()
        state.spell_deck.bottom += state.oracle
        state.oracle = []
        state.oracle = yield from state.table.draw(state.spell_deck, ORACLE_SIZE)
        state.emit({"kind": "oracle", "why": "refresh", "faces": list(state.oracle), "slot": 0})
