"""The steps of an attack, in order.

A dazed attacker rolls to miss. Face-down cards may be revealed, and the defender may use a defense. The dice
are rolled, and do their damage and effects. After a melee attack come the barrier and the counterstrike.
"""

from collections.abc import Iterator
from typing import NamedTuple

from p2parena.engine import Eyes, Option, Play, Question
from p2parena.games.ring.rules.actions import harm, hidden
from p2parena.games.ring.rules.actions.dice import D12, Dice
from p2parena.games.ring.rules.model import traits
from p2parena.games.ring.rules.model.board import Piece
from p2parena.games.ring.rules.model.cards import ATTACK_DIE, CONDITIONS, MAX_DICE, Attack
from p2parena.games.ring.rules.model.naming import piece_name
from p2parena.games.ring.rules.model.records import move_of, offer
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.rules.model.traits import trait
from p2parena.games.ring.types import DazedEvent, DefenseEvent, FoiledEvent, StrikeEvent
from p2parena.games.ring.types.events import StrikeKind

DAZE_MISSES_UP_TO = 6


class Blow(NamedTuple):
    """An attack as someone makes it."""

    source: Piece
    attack: Attack
    kind: StrikeKind
    name: str = ""
    charging: bool = False

    @property
    def is_melee(self) -> bool:
        return self.kind in ("melee", "counterstrike")


def _type_modifier(arena: Arena, blow: Blow, target: Piece) -> int:
    return trait(arena.board, target, blow.attack.type, blow.source.seat)


def dice_for(arena: Arena, blow: Blow, target: Piece, *, first: bool = True) -> int:
    board, source = arena.board, blow.source
    dice = blow.attack.dice + _type_modifier(arena, blow, target) - trait(board, target, "aegis", source.seat)
    if blow.is_melee or blow.kind == "ranged":
        dice -= source.count("weak")
    if first and blow.is_melee:
        dice += trait(board, source, "melee", target.seat)
        if blow.charging:
            dice += trait(board, source, "charge", target.seat)
        if target.damage and traits.is_living(target):
            dice += trait(board, source, "bloodthirsty", target.seat)
    elif first and blow.kind in ("ranged", "spell"):
        dice += trait(board, source, "ranged", target.seat)
    return max(1, min(dice, MAX_DICE))


def _apply_strike(
    arena: Arena, blow: Blow, target: Piece, faces: list[int], effect_die: int, *, harmless: bool = False
) -> None:
    """One strike's damage and effects. A `harmless` one inflicts not even a condition that needs no luck."""
    board, source, attack = arena.board, blow.source, blow.attack
    rolled = [ATTACK_DIE[face] for face in faces]
    normal, critical = (sum(part) for part in zip(*rolled, strict=True))
    armor = max(0, traits.armor(board, target, source.seat) - attack.piercing)
    damage = critical
    if not trait(board, target, "resilient", source.seat):
        damage += max(0, normal - armor)
    dealt = min(damage, target.life - target.damage)
    arena.emit(
        StrikeEvent(
            kind="strike",
            source=source.ref,
            target=target.ref,
            how=blow.kind,
            name=blow.name,
            dice=[list(die) for die in rolled],
            effect=effect_die,
            armor=armor,
            damage=damage,
            left=target.life - target.damage - dealt,
        )
    )
    if harmless:
        return
    harm.add_damage(arena, target, damage, source.seat)
    effect = effect_die + _type_modifier(arena, blow, target) - trait(board, target, "tough", source.seat)
    for condition in CONDITIONS:
        for needed in attack.on.get(condition, ()):
            if effect >= needed:
                harm.add_marker(arena, target, condition, source.seat)
    if attack.vampiric and traits.is_living(target):
        harm.heal(arena, source, (dealt + 1) // 2, source.seat)
    if dealt and target.is_creature and target.seat != source.seat:
        harm.drain(arena, target, attack.drain, source.seat)


def _land(arena: Arena, dice: Dice, blow: Blow, target: Piece, faces: list[int], effect_die: int) -> None:
    """Rule 18: a strike does its worst to a player who left in mid-roll. Their own does nothing."""
    by, to = blow.source.seat, target.seat
    faces = [dice.harm(face, by=by, to=to) for face in faces]
    if dice.count_highest(by=by, to=to):
        _apply_strike(arena, blow, target, faces, D12)
    elif dice.were_left(by):
        _apply_strike(arena, blow, target, faces, 1, harmless=True)
    else:
        _apply_strike(arena, blow, target, faces, effect_die)


def _stakes(attacker: Piece, targets: list[Piece]) -> list[int]:
    return [piece.seat for piece in (attacker, *targets)]


def strike(arena: Arena, dice: Dice, blow: Blow, targets: list[Piece], defense: int = 0) -> Play[bool]:
    """Make every strike, with all dice from one roll. A `defense` is rolled against the first strike.

    Returns whether anything was hit.
    """
    strikes = [
        (target, dice_for(arena, blow, target, first=number == 0))
        for target in targets
        for number in range(1 if blow.kind == "counterstrike" else blow.attack.strikes)
    ]
    bounds = [D12] if defense else []
    for _, count in strikes:
        bounds += [D12] + [len(ATTACK_DIE)] * count
    stakes = _stakes(blow.source, targets)
    rolls = iter((yield from dice.roll(bounds, stakes)))
    avoided = hit = False
    if defense:
        roll = next(rolls) + 1
        if dice.were_left(*stakes):
            roll = 1
        avoided = roll >= defense
        arena.emit(
            DefenseEvent(
                kind="defense",
                source=blow.source.ref,
                target=targets[0].ref,
                roll=roll,
                needed=defense,
                avoided=avoided,
            )
        )
    for target, count in strikes:
        effect_die, faces = next(rolls) + 1, [next(rolls) for _ in range(count)]
        if not avoided and harm.is_standing(arena, target):
            _land(arena, dice, blow, target, faces, effect_die)
            hit = True
        avoided = False
    return hit


def misses(arena: Arena, dice: Dice, attacker: Piece, targets: list[Piece]) -> Play[bool]:
    """Whether the attacker is dazed, and rolls a miss."""
    if not attacker.count("daze"):
        return False
    stakes = _stakes(attacker, targets)
    (roll,) = yield from dice.roll([D12], stakes)
    # It hits even if the attacker left, who would otherwise escape a barrier.
    if dice.were_left(*stakes):
        roll = D12 - 1
    missed = roll + 1 <= DAZE_MISSES_UP_TO
    arena.emit(DazedEvent(kind="dazed", source=attacker.ref, roll=roll + 1, missed=missed))
    return missed


def _caption(arena: Arena, blow: Blow, target: Piece) -> str:
    source, victim = (
        piece_name(arena.ruleset, arena.table.names, each.ref) for each in (blow.source, target)
    )
    return f"{source} attacks {victim} with {blow.name}."


def _chosen_defense(arena: Arena, blow: Blow, target: Piece) -> Play[int]:
    """The roll that the defender needs, or 0 for no defense."""
    board, versus = arena.board, blow.source.seat
    needed = trait(board, target, "defense", versus)
    if not needed or target.defended or traits.is_incapacitated(target):
        return 0
    needed += 2 * target.count("daze")
    if traits.is_restrained(board, target, versus):
        needed += 2
    if needed > D12:
        return 0
    options = [offer({"do": "defend", "piece": target.id, "needed": needed}), offer({"do": "pass"})]
    question = Question("defend", f"{_caption(arena, blow, target)} Defend?", lambda eyes: options, "defend")
    answer = yield from arena.table.ask(target.seat, question)
    target.defended = answer is None or move_of(answer)["do"] != "pass"
    return needed if target.defended else 0


def _hits(arena: Arena, dice: Dice, blow: Blow, target: Piece) -> Play[bool]:
    """From the roll to miss to the last strike. Returns whether the target was hit."""
    source = blow.source
    if (yield from misses(arena, dice, source, [target])):
        return False
    avoidable = not blow.attack.unavoidable
    exposed = hidden.exposed_on(arena, target, source.seat, "attacked" if avoidable else "")
    exposed += hidden.exposed_on(arena, source, target.seat, "")
    if exposed and (
        yield from hidden.ask_to_reveal(arena, exposed, f"{_caption(arena, blow, target)} Reveal?")
    ):
        arena.emit(FoiledEvent(kind="foiled", source=source.ref, target=target.ref, name=blow.name))
        return False
    defense = (yield from _chosen_defense(arena, blow, target)) if avoidable else 0
    return (yield from strike(arena, dice, blow, [target], defense))


def _counterstrike(arena: Arena, defender: Piece, attacker: Piece) -> Play[None]:
    both_stand = harm.is_standing(arena, defender) and harm.is_standing(arena, attacker)
    if not both_stand or traits.is_incapacitated(defender):
        return
    usable = [
        (weapon, number, each)
        for weapon, number, each in traits.attacks(arena.board, defender)
        if each.range is None and not each.full and (defender.guarding or each.counterstrike)
    ]
    if not usable:
        return

    def options(eyes: Eyes) -> Iterator[Option]:
        for weapon, number, _ in sorted(usable, key=lambda each: -each[2].dice):
            yield offer(
                {
                    "do": "counterstrike",
                    "piece": defender.id,
                    "with": weapon.id,
                    "attack": number,
                    "target": attacker.id,
                }
            )
        yield offer({"do": "pass"})

    answer = yield from arena.table.ask(
        defender.seat, Question("counterstrike", "Strike back?", options, "defend")
    )
    if answer is None:
        return
    move = move_of(answer)
    if move["do"] == "counterstrike":
        chosen = arena.board.pieces[move["with"]].card.attacks[move["attack"]]
        yield from make(arena, Blow(defender, chosen, "counterstrike", chosen.name), attacker)


def make(arena: Arena, blow: Blow, target: Piece) -> Play[None]:
    """A whole attack on one target. Nobody strikes back at a counterstrike, so attacks cannot chain."""
    attacker, dice = blow.source, Dice(arena)
    # Looked up early and late: a barrier works if it has just been revealed, or if its bearer has just died.
    cards = [target, *arena.board.attached(attacker.seat, target)]
    hit = yield from _hits(arena, dice, blow, target)
    if not blow.is_melee or target.beyond is not None:
        return
    barrier = next((each for each in cards if each.card.barrier), None)
    if hit and barrier and barrier.card.barrier and attacker.id not in target.barrier_struck:
        target.barrier_struck.append(attacker.id)
        yield from strike(arena, dice, Blow(barrier, barrier.card.barrier, "barrier"), [attacker])
    if blow.kind == "melee" and target.seat != attacker.seat:
        yield from _counterstrike(arena, target, attacker)
    target.guarding = False
