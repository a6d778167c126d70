"""The whole game: set-up (rules 1 to 4), then turns until somebody has won."""

from itertools import cycle
from typing import Any

from p2parena.engine import Pile, Play, Result
from p2parena.games.oracle.rules.cards import HAND_SIZE, ORACLE_SIZE, STANDARD_FACES, VALUE
from p2parena.games.oracle.rules.drawing import take_into_hand
from p2parena.games.oracle.rules.ending import GameOver, remove_leavers
from p2parena.games.oracle.rules.state import State
from p2parena.games.oracle.rules.turn import take_turn


def play(state: State) -> Play[Result]:
    try:
        starter = yield from _draw_for_first(state)
        yield from _deal(state, starter)
        remove_leavers(state)
        order = cycle(state.players[starter:] + state.players[:starter])
        while True:
            player = next(order)
            if player.seat == starter:
                state.round += 1
                _score(state)
            if player.out is None:
                yield from take_turn(state, player)
    except GameOver as over:
        return over.result


def _score(state: State) -> None:
    """For bots. KILLs win the game, so one is worth more than a whole life."""
    kill = 2 * state.ruleset.life
    state.table.score([each.kills * kill + (0 if each.out else each.life) for each in state.players])


def _draw_for_first(state: State) -> Play[int]:
    deck = Pile(list(STANDARD_FACES))
    used: list[str] = []
    seats = list(state.table.seats)
    while len(seats) > 1:
        faces = yield from state.table.draw(deck, len(seats))
        if len(faces) < len(seats):
            deck.pool, used = used, []
            faces += yield from state.table.draw(deck, len(seats) - len(faces))
        used += faces
        state.emit({"kind": "first-draw", "seats": seats, "faces": faces})
        highest = max(VALUE[face] for face in faces)
        seats = [seat for seat, face in zip(seats, faces, strict=True) if VALUE[face] == highest]
    state.emit({"kind": "start", "seat": seats[0], "players": len(state.table.seats)})
    return seats[0]


def _deal(state: State, starter: int) -> Play[None]:
    table = state.table
    shuffled = yield from table.shuffle({player.seat: player.deck.pool for player in state.players})
    for player in state.players:
        player.deck.pool = shuffled[player.seat]
    wanted: list[tuple[Pile[Any], int]] = [(player.deck, HAND_SIZE) for player in state.players]
    state.oracle, *hands = yield from table.draw_all([(state.spell_deck, ORACLE_SIZE), *wanted])
    if state.oracle:
        state.emit({"kind": "oracle", "why": "deal", "faces": list(state.oracle), "slot": 0})
    for player, hand in zip(state.players, hands, strict=True):
        take_into_hand(state, player, hand)
    if state.ruleset.shield and len(state.players) <= state.ruleset.shield_players:
        for player in state.players:
            if player.seat != starter:
                player.shield = state.ruleset.shield
                state.emit(
                    {"kind": "shield", "seat": player.seat, "amount": player.shield, "shield": player.shield}
                )
