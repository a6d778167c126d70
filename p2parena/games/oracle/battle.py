"""Rules 10 to 13: one attack, from its declaration to the defender's draw."""

from functools import partial

from p2parena.engine import Play, Question, Record
from p2parena.games.oracle import options, spells
from p2parena.games.oracle.drawing import draw_to_five
from p2parena.games.oracle.ending import hurt, remove_leavers
from p2parena.games.oracle.state import Attack, State, Turn


def battle(state: State, turn: Turn, move: Record) -> Play[None]:
    attack = state.attack = _declare(state, turn, move)
    attacker, defender = attack.attacker, attack.defender
    text = f"{state.table.names[attacker.seat]} attacks you for {attack.damage} damage. What do you do?"
    answer = yield from state.table.ask(
        defender.seat, Question("defend", text, partial(options.in_defence, state, attack))
    )
    state.attack = None

    defence: Record = answer.move if answer else {"do": "take"}
    cards = defence.get("cards", ())
    defender.spend(cards)
    faces = state.faces(cards)
    state.table.emit(defence["do"], seat=defender.seat, attacker=attacker.seat, faces=faces)
    if defence["do"] == "block":
        yield from _blocked(state, attack, faces)
    else:
        yield from _hit(state, attack)
    remove_leavers(state)
    yield from draw_to_five(state, defender)


def _declare(state: State, turn: Turn, move: Record) -> Attack:
    attacker = turn.player
    defender = turn.opponent = state.players[move["target"]]
    attacker.spend(move["cards"])
    faces = state.faces(move["cards"])
    damage = spells.damage(state.ruleset, move["kind"], faces)
    state.table.emit(
        "attack",
        seat=attacker.seat,
        target=defender.seat,
        combination=move["kind"],
        value=move["value"],
        faces=faces,
        damage=damage,
    )
    return Attack(attacker, defender, move["kind"], move["value"], tuple(move["cards"]), damage)


def _hit(state: State, attack: Attack) -> Play[None]:
    cast = spells.triggered(state.ruleset, state.faces(attack.cards), "hit")
    spells.announce(state, attack.attacker, cast, "hit")
    hurt(state, attack.defender, attack.damage, "attack", killer=attack.attacker)
    yield from spells.resolve(state, attack.attacker, attack.defender, cast)


def _blocked(state: State, attack: Attack, block: list[str]) -> Play[None]:
    piercing = spells.triggered(state.ruleset, state.faces(attack.cards), "blocked")
    if piercing:
        spells.announce(state, attack.attacker, piercing, "blocked")
        hurt(state, attack.defender, spells.total(piercing, "pierce"), "pierce", killer=attack.attacker)
    cast = spells.triggered(state.ruleset, block, "block")
    spells.announce(state, attack.defender, cast, "block")
    yield from spells.resolve(state, attack.defender, attack.attacker, cast)
