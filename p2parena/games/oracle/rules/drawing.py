"""Drawing back to five, and rule 18: the price of an empty deck."""

from p2parena.engine import Handle, Play
from p2parena.games.oracle.rules.cards import ELEMENTS, HAND_SIZE
from p2parena.games.oracle.rules.ending import knock_out
from p2parena.games.oracle.rules.state import Player, State


def take_into_hand(state: State, player: Player, cards: list[Handle]) -> None:
    if cards:
        player.hand += cards
        state.emit({"kind": "draw", "seat": player.seat, "cards": cards, "deck": len(player.deck)})


def shuffle_pool(state: State, player: Player) -> Play[None]:
    shuffled = yield from state.table.shuffle({player.seat: player.deck.pool})
    player.deck.pool = shuffled[player.seat]


def draw_to_five(state: State, player: Player) -> Play[None]:
    while (missing := HAND_SIZE - len(player.hand)) > 0 and state.present(player):
        if player.deck.pool or player.deck.bottom:
            cards = yield from state.table.draw(player.deck, missing)
            take_into_hand(state, player, cards)
        else:
            yield from _deck_out(state, player)


def _deck_out(state: State, player: Player) -> Play[None]:
    cost = state.ruleset.deck_out_cost
    if min(player.oinks.values()) < cost:
        knock_out(state, player, "decked")
        return
    for element in ELEMENTS:
        player.oinks[element] -= cost
    player.deck.pool, player.discard = player.discard, []
    state.emit(
        {
            "kind": "deck-out",
            "seat": player.seat,
            "cost": cost,
            "oinks": dict(player.oinks),
            "deck": len(player.deck),
        }
    )
    yield from shuffle_pool(state, player)
