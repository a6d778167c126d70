"""Every legal move of a turn.

The chooser's eyes see their plans, and get the moves that are truly legal. Other eyes get all that could
be: any hidden plan might be an enchantment for any target. The audit settles the difference.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from p2parena.engine import Eyes, Handle, Option, Record
from p2parena.games.ring.rules.legal import routes, targets
from p2parena.games.ring.rules.model.board import Board, Piece
from p2parena.games.ring.rules.model.cards import FACE_DOWN_COST, Card
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.rules.model.traits import attacks, is_incapacitated
from p2parena.games.ring.types import Zone

PASS = "pass"
MAX_AIMS = 1000
"""Ways to attack, and ways to cast each planned spell, in one question. It bites only in a huge crowd."""

T = TypeVar("T")


class Allowance:
    """Keeps one question within `MAX_AIMS`. It counts aims and not options, so that all eyes agree."""

    def __init__(self) -> None:
        self._taken = Counter[Handle | None]()

    def take(self, aims: Iterable[T], plan: Handle | None = None) -> list[T]:
        """As many as are left for this plan or, without one, for attacks."""
        taken = list(islice(aims, MAX_AIMS - self._taken[plan]))
        self._taken[plan] += len(taken)
        return taken


def _funds(arena: Arena, caster: Piece) -> int:
    return caster.mana + (0 if caster.is_mage else arena.players[caster.seat].mage.mana)


def _enchantings(
    arena: Arena, caster: Piece, at: Zone, handle: Handle, eyes: Eyes, head: Record, allowance: Allowance
) -> Iterator[Option]:
    board, card = arena.board, arena.ruleset.card(eyes.get(handle))
    for aim, kinds in allowance.take(targets.enchantment_aims(board, caster, at), handle):
        if card is not None:
            beside = targets.own_enchantments_at(board, caster.seat, aim)
            if card.target not in kinds or any(eyes.get(each.handle) == card.id for each in beside):
                continue
            if not card.trigger and caster.mana >= FACE_DOWN_COST + card.cost:
                yield Option({**head, "plan": handle, "card": card.id, **aim}, (handle,))
        yield Option({**head, "plan": handle, "card": None, **aim})


def _may_cast(arena: Arena, caster: Piece, card: Card, *, full: bool) -> bool:
    if card.casting_cost > _funds(arena, caster):
        return False
    if not caster.is_mage:
        return card.type == "creature"
    if is_incapacitated(caster):
        return not card.full and card.type != "attack"
    return full or not card.full


def _spells(
    arena: Arena, caster: Piece, at: Zone, eyes: Eyes, head: Record, allowance: Allowance, *, full: bool
) -> Iterator[Option]:
    """Each way to cast a spell that was planned for `caster`. `head` starts the move."""
    has_room = len(arena.board.owned(caster.seat)) <= arena.ruleset.pieces
    offered: list[Card] = []
    for handle, planned_for in arena.players[caster.seat].plans:
        if planned_for is not caster:
            continue
        if (value := eyes.get(handle)) is None:
            if has_room and caster.is_mage and caster.mana >= FACE_DOWN_COST:
                yield from _enchantings(arena, caster, at, handle, eyes, head, allowance)
            continue
        card = arena.ruleset.card(value)
        if card is None or not _may_cast(arena, caster, card, full=full):
            continue
        if eyes.seat is not None and any(card is other for other in offered):
            continue
        offered.append(card)
        if not has_room and card.type not in ("attack", "incantation"):
            continue
        if card.type == "enchantment":
            yield from _enchantings(arena, caster, at, handle, eyes, head, allowance)
        else:
            for aim in allowance.take(targets.spell_aims(arena.board, caster, at, card), handle):
                yield Option({**head, "plan": handle, "card": card.id, **aim}, (handle,))


def _attacks(board: Board, piece: Piece, path: list[Zone]) -> Iterator[tuple[Piece, int, Piece]]:
    """Each as its card, its place on that card, and its victim."""
    at = path[-1] if path else piece.zone
    for weapon, number, attack in attacks(board, piece):
        if attack.full and path:
            continue
        if attack.range is None:
            victims = targets.melee_targets(board, piece, at, attack)
        else:
            victims = targets.ranged_targets(board, piece, at, attack.range)
        yield from ((weapon, number, victim) for victim in victims)


def actions(
    arena: Arena, piece: Piece, path: list[Zone], eyes: Eyes, allowance: Allowance
) -> Iterator[Option]:
    """What a creature may do at the end of a path. Only one that stays put may take a full action."""
    board, at = arena.board, path[-1] if path else piece.zone
    head = {"piece": piece.id, "path": path}
    on_friends = []
    if not path or len(path) <= 1 + routes.speed(board, piece):
        able = not is_incapacitated(piece)
        for weapon, number, victim in allowance.take(_attacks(board, piece, path)) if able else ():
            move = {"do": "attack", **head, "with": weapon.id, "attack": number, "target": victim.id}
            if victim.seat == piece.seat:
                on_friends.append(Option(move))
            else:
                yield Option(move)
        if piece.is_mage:
            yield from _spells(arena, piece, at, eyes, {"do": "cast", **head}, allowance, full=not path)
        if able:
            yield Option({"do": "guard", **head})
    yield Option({"do": "rest", **head})
    # Legal but seldom meant, so they come last in a menu.
    yield from on_friends


def revealed_as(arena: Arena, piece: Piece, eyes: Eyes) -> Card | None:
    """A face-down card, if these eyes see it and it is an enchantment that may lie there."""
    card = arena.ruleset.card(eyes.get(piece.handle))
    fits = arena.players[piece.seat].placed[piece.handle].kinds
    return card if card is not None and card.type == "enchantment" and card.target in fits else None


def reveals(arena: Arena, pieces: list[Piece], eyes: Eyes) -> Iterator[Option]:
    """Turning up one of these by choice. A card with a trigger waits for it."""
    for piece in pieces:
        card = revealed_as(arena, piece, eyes)
        if card is not None and not card.trigger and card.cost <= arena.players[piece.seat].mage.mana:
            yield Option({"do": "reveal", "piece": piece.id, "card": card.id, "pay": True}, (piece.handle,))


def _free_actions(arena: Arena, seat: int, eyes: Eyes) -> Iterator[Option]:
    player = arena.players[seat]
    if player.quickcast:
        head = {"do": "quickcast", "piece": seat}
        yield from _spells(arena, player.mage, player.mage.zone, eyes, head, Allowance(), full=False)
    yield from reveals(arena, arena.face_down(seat), eyes)


def activations(arena: Arena, seat: int, eyes: Eyes) -> Iterator[Option]:
    active, allowance = arena.active(seat), Allowance()
    for piece in active:
        for path in routes.paths(arena.board, piece):
            yield from actions(arena, piece, path, eyes, allowance)
    yield from _free_actions(arena, seat, eyes)
    if any(len(arena.active(other)) > len(active) for other in arena.neighbours(seat)):
        yield Option({"do": PASS})


def quickcasts(arena: Arena, seat: int, eyes: Eyes) -> Iterator[Option]:
    yield Option({"do": PASS})
    yield from _free_actions(arena, seat, eyes)


def deployments(arena: Arena, seat: int, eyes: Eyes) -> Iterator[Option]:
    for piece in arena.board.owned(seat):
        if piece.card.spawnpoint:
            head = {"do": "deploy", "piece": piece.id}
            yield from _spells(arena, piece, piece.zone, eyes, head, Allowance(), full=True)
    yield Option({"do": PASS})
