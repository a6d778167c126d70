"""Damage, healing, conditions, and leaving play."""

from p2parena.engine import Play
from p2parena.games.ring.rules.actions.dice import Dice
from p2parena.games.ring.rules.model.board import Marker, Piece
from p2parena.games.ring.rules.model.cards import ATTACK_DIE, POISONS, Card
from p2parena.games.ring.rules.model.state import Arena, Death
from p2parena.games.ring.rules.model.traits import armor, is_incapacitated, is_living, trait
from p2parena.games.ring.types import (
    Condition,
    ConditionEvent,
    DamageEvent,
    DrainEvent,
    GoneEvent,
    HealEvent,
    RecoverEvent,
    RouseEvent,
)
from p2parena.games.ring.types.events import GoneReason

MAX_MARKERS = 6
"""Of one condition on one piece."""


def is_standing(arena: Arena, piece: Piece) -> bool:
    """A dead mage stays on the board until the activation or phase ends, but no longer stands."""
    return arena.board.holds(piece) and piece.damage < piece.life


def discard(arena: Arena, piece: Piece, why: GoneReason) -> None:
    """Take a piece out of play, with all that it bears."""
    arena.emit(GoneEvent(kind="gone", target=piece.ref, why=why))
    for attached in arena.board.attached(piece.seat, piece):
        discard(arena, attached, "with its bearer")
    arena.board.remove(piece)
    player = arena.players[piece.seat]
    if why == "replaced":
        player.return_to_book(piece.handle)
    else:
        player.discard.append(piece.handle)
    # A spawnpoint's planned card is lost with it.
    player.discard += [plan.handle for plan in player.plans if plan.caster is piece]
    player.plans = [plan for plan in player.plans if plan.caster is not piece]


def add_damage(arena: Arena, piece: Piece, amount: int, by: int) -> None:
    """Add damage that an event has already told of. Rule 18: `by` gets the credit if it kills a mage."""
    if amount <= 0 or not is_standing(arena, piece):
        return
    piece.damage += amount
    if piece.damage < piece.life:
        if piece.count("sleep"):
            remove_markers(arena, piece, [marker for marker in piece.markers if marker.condition == "sleep"])
            add_marker(arena, piece, "daze", by)
    elif piece.is_mage:
        arena.deaths.append(Death(piece.seat, None if by == piece.seat else by))
    else:
        discard(arena, piece, "destroyed")


def direct_damage(arena: Arena, piece: Piece, amount: int, by: int, cause: str) -> None:
    """It ignores armor. `cause` is a condition or a card."""
    if amount > 0 and is_standing(arena, piece):
        left = max(0, piece.life - piece.damage - amount)
        arena.emit(DamageEvent(kind="damage", target=piece.ref, amount=amount, by=by, cause=cause, left=left))
        add_damage(arena, piece, amount, by)


def heal(arena: Arena, piece: Piece, amount: int, by: int) -> None:
    amount = min(amount, piece.damage)
    if (
        amount
        and is_standing(arena, piece)
        and is_living(piece)
        and not trait(arena.board, piece, "finite_life", by)
    ):
        piece.damage -= amount
        arena.emit(
            HealEvent(kind="heal", target=piece.ref, amount=amount, by=by, left=piece.life - piece.damage)
        )


def add_marker(arena: Arena, piece: Piece, condition: Condition, by: int) -> None:
    if not is_standing(arena, piece) or piece.count(condition) >= MAX_MARKERS:
        return
    if not piece.is_creature and condition not in ("burn", "corrode"):
        return
    if not is_living(piece) and condition in (*POISONS, "sleep"):
        return
    if condition == "corrode" and not armor(arena.board, piece, by):
        direct_damage(arena, piece, 1, by, condition)
        return
    piece.markers.append(Marker(condition, by))
    if is_incapacitated(piece):
        piece.guarding = False
    arena.emit(ConditionEvent(kind="condition", target=piece.ref, condition=condition, by=by))


def remove_markers(arena: Arena, piece: Piece, markers: list[Marker]) -> None:
    for marker in markers:
        piece.markers.remove(marker)
    if markers:
        arena.emit(
            RecoverEvent(
                kind="recover", target=piece.ref, conditions=[marker.condition for marker in markers]
            )
        )


def drain(arena: Arena, victim: Piece, amount: int, by: int) -> None:
    mage = arena.players[victim.seat].mage
    if amount := min(amount, mage.mana):
        mage.mana -= amount
        arena.emit(DrainEvent(kind="drain", target=mage.ref, amount=amount, by=by))


def apply_effect(arena: Arena, card: Card, by: int, creatures: list[Piece]) -> Play[None]:
    """The parts of an incantation or a trap that leave creatures where they are."""
    effect = card.effect
    dice, count = Dice(arena), effect.get("heal", 0)
    stakes = [by, *(creature.seat for creature in creatures)]
    faces = iter((yield from dice.roll([len(ATTACK_DIE)] * count * len(creatures), stakes)))
    for creature in creatures:
        if effect.get("cleanse") and is_standing(arena, creature):
            remove_markers(arena, creature, list(creature.markers))
        healing = sum(sum(ATTACK_DIE[next(faces)]) for _ in range(count))
        if not dice.were_left(by, creature.seat):
            heal(arena, creature, healing, by)
        direct_damage(arena, creature, effect.get("damage", 0), by, card.id)
        drain(arena, creature, effect.get("drain", 0), by)
        if "inflict" in effect:
            add_marker(arena, creature, effect["inflict"], by)
        # A mage that could act again could rouse itself again.
        if effect.get("rouse") and is_standing(arena, creature) and not creature.is_mage:
            creature.active = True
            arena.emit(RouseEvent(kind="rouse", target=creature.ref, by=by))
