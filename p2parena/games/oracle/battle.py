"""Rules 10 to 13: one attack, from its declaration to the defender's draw."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations as subsets

from p2parena.engine import Eyes, Option, Play, Question, Record
from p2parena.games.oracle import combinations, spells
from p2parena.games.oracle.cards import HAND_SIZE, Card, visible
from p2parena.games.oracle.drawing import draw_to_five
from p2parena.games.oracle.ending import hurt, remove_leavers
from p2parena.games.oracle.state import Attack, Player, State, Turn

_STRONGEST_FIRST = tuple(reversed(combinations.KINDS))


def targets(state: State, turn: Turn) -> list[int]:
    """Whom the player may attack now."""
    if turn.acquired:
        return []
    return [foe.seat for foe in state.living if foe is not turn.player and turn.opponent in (None, foe)]


def attacks(player: Player, seats: Sequence[int], eyes: Eyes) -> Iterator[Option]:
    for kind, value, cards in combinations.find(visible(player.hand + player.bar, eyes), _STRONGEST_FIRST):
        shows = tuple([card.handle for card in cards])
        for seat in seats:
            move = {"do": "attack", "kind": kind, "value": value, "cards": list(shows), "target": seat}
            yield Option(move, shows)


def riddances(do: str, cards: Sequence[Card], most: int) -> Iterator[Option]:
    """Every way to be rid of one to `most` of these cards."""
    handles = [card.handle for card in cards]
    for size in range(1, min(most, len(handles)) + 1):
        for chosen in subsets(handles, size):
            yield Option({"do": do, "cards": list(chosen)}, chosen)


def _defences(state: State, attack: Attack, eyes: Eyes) -> Iterator[Option]:
    hand = visible(attack.defender.hand, eyes)
    for _, value, cards in combinations.find(hand, (attack.kind,)):
        if value >= attack.value:
            shows = tuple([card.handle for card in cards])
            yield Option({"do": "block", "value": value, "cards": list(shows)}, shows)
    yield Option({"do": "take"})
    yield from riddances("throw", hand, len(attack.cards) if state.ruleset.limit_throws else HAND_SIZE)


def battle(state: State, turn: Turn, move: Record) -> Play[None]:
    attack = state.attack = _declare(state, turn, move)
    attacker, defender = attack.attacker, attack.defender
    text = f"{state.table.names[attacker.seat]} attacks you for {attack.damage} damage. What do you do?"
    answer = yield from state.table.ask(
        defender.seat, Question("defend", text, partial(_defences, state, attack))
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
    bonus = spells.total(spells.triggered(state.ruleset, faces, "hit"), "damage")
    damage = state.ruleset.damage[move["kind"]] + bonus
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
