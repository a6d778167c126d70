"""Rules 10 to 13: one attack, from its declaration to the defender's draw."""

from functools import partial

from p2parena.engine import Handle, Play
from p2parena.games.oracle.rules import options, spells
from p2parena.games.oracle.rules.drawing import draw_to_five
from p2parena.games.oracle.rules.ending import hurt, remove_leavers
from p2parena.games.oracle.rules.state import Attack, Player, State, Turn
from p2parena.games.oracle.types import AttackMove, Move


def battle(state: State, turn: Turn, move: AttackMove) -> Play[None]:
    attack = state.attack = _declare(state, turn, move)
    attacker, defender = attack.attacker, attack.defender
    text = f"{state.table.names[attacker.seat]} attacks you for {attack.damage} damage. What do you do?"
    answer = yield from state.ask(defender, "defend", text, partial(options.in_defence, state, attack))
    state.attack = None

    defence: Move = answer.move if answer else {"do": "take"}
    if defence["do"] == "block":
        faces = _spend(state, defender, defence["cards"])
        state.emit({"kind": "block", "seat": defender.seat, "attacker": attacker.seat, "faces": faces})
        yield from _blocked(state, attack, faces)
    elif defence["do"] == "throw":
        faces = _spend(state, defender, defence["cards"])
        state.emit({"kind": "throw", "seat": defender.seat, "attacker": attacker.seat, "faces": faces})
        yield from _hit(state, attack)
    else:
        state.emit({"kind": "take", "seat": defender.seat, "attacker": attacker.seat, "faces": []})
        yield from _hit(state, attack)
    remove_leavers(state)
    yield from draw_to_five(state, defender)


def _spend(state: State, player: Player, cards: list[Handle]) -> list[str]:
    """Discard the cards of a move, and return their faces."""
    player.spend(cards)
    return state.faces(cards)


def _declare(state: State, turn: Turn, move: AttackMove) -> Attack:
    attacker = turn.player
    defender = turn.opponent = state.players[move["target"]]
    faces = _spend(state, attacker, move["cards"])
    damage = spells.damage(state.ruleset, move["kind"], faces)
    state.emit(
        {
            "kind": "attack",
            "seat": attacker.seat,
            "target": defender.seat,
            "combination": move["kind"],
            "value": move["value"],
            "faces": faces,
            "damage": damage,
        }
    )
    return Attack(attacker, defender, move["kind"], move["value"], tuple(move["cards"]), damage, tuple(faces))


def _hit(state: State, attack: Attack) -> Play[None]:
    cast = spells.triggered(state.ruleset, attack.faces, "hit")
    spells.announce(state, attack.attacker, cast, "hit")
    hurt(state, attack.defender, attack.damage, "attack", killer=attack.attacker)
    if cast:
        yield from spells.resolve(state, attack.attacker, attack.defender, cast)


def _blocked(state: State, attack: Attack, block: list[str]) -> Play[None]:
    piercing = spells.triggered(state.ruleset, attack.faces, "blocked")
    if piercing:
        spells.announce(state, attack.attacker, piercing, "blocked")
        hurt(state, attack.defender, spells.total(piercing, "pierce"), "pierce", killer=attack.attacker)
    cast = spells.triggered(state.ruleset, block, "block")
    if cast:
        spells.announce(state, attack.defender, cast, "block")
        yield from spells.resolve(state, attack.defender, attack.attacker, cast)
