"""Rule 16: what spells do."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from p2parena.engine import Pile, Play
from p2parena.games.oracle.rules.cards import ELEMENT
from p2parena.games.oracle.rules.ending import hurt
from p2parena.games.oracle.rules.ruleset import Ruleset, Spell
from p2parena.games.oracle.rules.state import Player, State
from p2parena.games.oracle.types import Combination, Effect, Element, Trigger

Cast: TypeAlias = Mapping[str, Mapping[Effect, int]]
"""The spells that one combination casts: the amount of each effect, by the card's face."""


def triggered(ruleset: Ruleset, faces: Iterable[str], when: Trigger) -> Cast:
    """What these cards cast in an attack that "hit" or was "blocked", or in a "block"."""
    found = {}
    for face in faces:
        spell = ruleset.spells.get(face)
        if spell and (effects := _effects(spell, when)):
            found[face] = effects
    return found


def _effects(spell: Spell, when: Trigger) -> dict[Effect, int]:
    if when == "block":
        return dict(sorted(spell.block.items()))
    if when == "hit":
        return {name: amount for name, amount in sorted(spell.attack.items()) if name != "pierce"}
    return {name: amount for name, amount in spell.attack.items() if name == "pierce"}


def total(spells: Cast, effect: Effect) -> int:
    return sum(effects.get(effect, 0) for effects in spells.values())


def damage(ruleset: Ruleset, kind: Combination, faces: Iterable[str]) -> int:
    """What an attack deals if it is not blocked."""
    cast = triggered(ruleset, faces, "hit")
    return ruleset.damage[kind] + (total(cast, "damage") if cast else 0)


def announce(state: State, caster: Player, spells: Cast, when: Trigger) -> None:
    for face, effects in spells.items():
        state.emit(
            {"kind": "spell", "seat": caster.seat, "face": face, "when": when, "effects": dict(effects)}
        )


def resolve(state: State, caster: Player, foe: Player, spells: Cast) -> Play[None]:
    """Carry out the spells of one combination together, so that they share their requests."""
    if (amount := total(spells, "reflect")) and foe.out is None:
        hurt(state, foe, amount, "reflect")
    if caster.out is None:
        _protect(state, caster, total(spells, "heal"), total(spells, "shield"))
    if (amount := total(spells, "burn")) and foe.out is None:
        foe.burn += amount
        state.emit({"kind": "burn", "seat": foe.seat, "amount": amount, "burn": foe.burn})
    for face, effects in spells.items():
        if "steal" in effects and caster.out is None and foe.out is None:
            _steal(state, caster, foe, ELEMENT[face], effects["steal"])
    if state.present(foe):
        yield from _disrupt(
            state, foe, total(spells, "discard"), total(spells, "mill"), total(spells, "expose")
        )


def _protect(state: State, caster: Player, heal: int, shield: int) -> None:
    if heal:
        healed = min(heal, state.ruleset.life - caster.life)
        caster.life += healed
        state.emit({"kind": "heal", "seat": caster.seat, "amount": healed, "life": caster.life})
    if shield:
        caster.shield += shield
        state.emit({"kind": "shield", "seat": caster.seat, "amount": shield, "shield": caster.shield})


def _steal(state: State, thief: Player, foe: Player, element: Element, most: int) -> None:
    amount = min(most, foe.oinks[element])
    foe.oinks[element] -= amount
    thief.oinks[element] += amount
    state.emit(
        {"kind": "steal", "seat": thief.seat, "victim": foe.seat, "element": element, "amount": amount}
    )


def _disrupt(state: State, foe: Player, discard: int, mill: int, expose: int) -> Play[None]:
    dropped, milled = yield from state.table.draw_all([(Pile(list(foe.hand)), discard), (foe.deck, mill)])
    foe.spend(dropped)
    foe.discard += milled
    exposed = list(foe.hand) if expose else []
    yield from state.table.show({foe.seat: dropped + milled + exposed})
    if faces := state.faces(dropped):
        state.emit({"kind": "forced-discard", "seat": foe.seat, "faces": faces})
    if faces := state.faces(milled):
        state.emit({"kind": "mill", "seat": foe.seat, "faces": faces})
    if faces := state.faces(exposed):
        state.emit({"kind": "expose", "seat": foe.seat, "faces": faces})
