"""One turn: acquire or battle, never both. Also rules 14 and 15, the charge bar and the forced discard."""

from functools import partial

from p2parena.engine import Play
from p2parena.games.oracle.rules import acquiring, battle, options
from p2parena.games.oracle.rules.drawing import draw_to_five
from p2parena.games.oracle.rules.ending import hurt, remove_leavers
from p2parena.games.oracle.rules.state import Player, State, Turn
from p2parena.games.oracle.types import Move


def take_turn(state: State, player: Player) -> Play[None]:
    turn = state.turn = Turn(player)
    state.emit({"kind": "turn", "seat": player.seat, "round": state.round})
    if player.burn:
        player.burn -= 1
        hurt(state, player, 1, "burn")

    going_on = True
    while going_on and player.out is None and options.has_a_choice(state, turn):
        move = yield from _choose(state, turn)
        if move is None:
            going_on = False
        else:
            going_on = yield from _make(state, turn, move)
        remove_leavers(state)

    yield from draw_to_five(state, player)
    remove_leavers(state)
    yield from acquiring.refresh_if_ignored(state, turn)
    remove_leavers(state)


def _choose(state: State, turn: Turn) -> Play[Move | None]:
    if turn.acquired:
        text = "Take another card from the oracle, or end your turn?"
    elif turn.opponent:
        text = "It is still your turn. What next?"
    else:
        text = "It is your turn. What do you do?"
    turn.deciding = True
    answer = yield from state.ask(turn.player, "turn", text, partial(options.in_turn, state, turn))
    turn.deciding = False
    if answer is None:
        return None
    move = answer.move
    # Rule 21: an attack on one who has just left lands first.
    attacks_a_leaver = move["do"] == "attack" and move["target"] in state.table.left
    if not attacks_a_leaver:
        remove_leavers(state)
    return move


def _make(state: State, turn: Turn, move: Move) -> Play[bool]:
    """Carry out a move, and say whether the turn goes on."""
    player = turn.player
    turn.fresh = False
    match move["do"]:
        case "fetch":
            player.bar.append(player.deck.bottom.pop())
            state.emit({"kind": "fetch", "seat": player.seat, "face": state.table.face(move["card"])})
            return True
        case "attack":
            yield from battle.battle(state, turn, move)
            return True
        case "acquire":
            yield from acquiring.acquire(state, turn, move)
            return not turn.paid or state.ruleset.several_purchases
        case "charge":
            player.hand.remove(move["card"])
            player.bar.append(move["card"])
            state.emit({"kind": "charge", "seat": player.seat, "card": move["card"]})
        case "discard":
            player.spend(move["cards"])
            state.emit({"kind": "discard", "seat": player.seat, "faces": state.faces(move["cards"])})
    return False
