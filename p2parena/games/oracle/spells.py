"""Rule 16: what spells do."""

from collections.abc import Iterable, Mapping

from p2parena.engine import Pile, Play
from p2parena.games.oracle.cards import ELEMENT
from p2parena.games.oracle.ending import hurt
from p2parena.games.oracle.ruleset import Ruleset
from p2parena.games.oracle.state import Player, State


def triggered(ruleset: Ruleset, faces: Iterable[str], when: str) -> dict[str, dict[str, int]]:
    """The effects, by face, of cards in an attack that "hit" or was "blocked", or in a "block"."""
    found = {}
    for face in faces:
        if spell := ruleset.spells.get(face):
            side = spell.block if when == "block" else spell.attack
            effects = {name: side[name] for name in sorted(side) if (name == "pierce") == (when == "blocked")}
            if effects:
                found[face] = effects
    return found


def total(spells: Mapping[str, Mapping[str, int]], effect: str) -> int:
    return sum(effects.get(effect, 0) for effects in spells.values())


def damage(ruleset: Ruleset, kind: str, faces: Iterable[str]) -> int:
    """What an attack deals if it is not blocked."""
    cast = triggered(ruleset, faces, "hit")
    return ruleset.damage[kind] + (total(cast, "damage") if cast else 0)


def announce(state: State, caster: Player, spells: Mapping[str, Mapping[str, int]], when: str) -> None:
    for face, effects in spells.items():
        state.table.emit("spell", seat=caster.seat, face=face, when=when, effects=dict(effects))


def resolve(state: State, caster: Player, foe: Player, spells: Mapping[str, Mapping[str, int]]) -> Play[None]:
    """Carry out the spells of one combination together, so that they share their requests."""
    if not spells:
        return
    if (amount := total(spells, "reflect")) and foe.out is None:
        hurt(state, foe, amount, "reflect")
    if caster.out is None:
        _protect(state, caster, total(spells, "heal"), total(spells, "shield"))
    if (amount := total(spells, "burn")) and foe.out is None:
        foe.burn += amount
        state.table.emit("burn", seat=foe.seat, amount=amount, burn=foe.burn)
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
        state.table.emit("heal", seat=caster.seat, amount=healed, life=caster.life)
    if shield:
        caster.shield += shield
        state.table.emit("shield", seat=caster.seat, amount=shield, shield=caster.shield)


def _steal(state: State, thief: Player, foe: Player, element: str, most: int) -> None:
    amount = min(most, foe.oinks[element])
    foe.oinks[element] -= amount
    thief.oinks[element] += amount
    state.table.emit("steal", seat=thief.seat, victim=foe.seat, element=element, amount=amount)


def _disrupt(state: State, foe: Player, discard: int, mill: int, expose: int) -> Play[None]:
    dropped, milled = yield from state.table.draw_all([(Pile(list(foe.hand)), discard), (foe.deck, mill)])
    foe.spend(dropped)
    foe.discard += milled
    exposed = list(foe.hand) if expose else []
    yield from state.table.show({foe.seat: dropped + milled + exposed})
    for kind, cards in (("forced-discard", dropped), ("mill", milled), ("expose", exposed)):
        if faces := state.faces(cards):
            state.table.emit(kind, seat=foe.seat, faces=faces)
