"""Every legal move of a turn.

The chooser can see their own plans, and gets exactly the legal moves. Another peer cannot, so it accepts
every move that might be legal: a hidden plan could be an enchantment for any target. The audit checks later
that it was.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from p2parena.engine import Eyes, Handle, Option
from p2parena.games.ring.rules.legal import routes, targets
from p2parena.games.ring.rules.model.board import Board, Piece
from p2parena.games.ring.rules.model.cards import FACE_DOWN_COST, Card
from p2parena.games.ring.rules.model.records import offer
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.rules.model.traits import attacks, is_incapacitated
from p2parena.games.ring.types import Zone
from p2parena.games.ring.types.moves import Aim, SpellMove

MAX_AIMS = 1000
"""Ways to attack, and ways to cast each planned spell, in one question. Only a huge crowd reaches it."""

T = TypeVar("T")


class AimBudget:
    """Keeps one question within `MAX_AIMS`. It counts aims and not options, so that all eyes agree."""

    def __init__(self) -> None:
        self._taken = Counter[Handle | None]()

    def take(self, aims: Iterable[T], plan: Handle | None = None) -> list[T]:
        """As many as are left for this plan or, without one, for attacks."""
        taken = list(islice(aims, MAX_AIMS - self._taken[plan]))
        self._taken[plan] += len(taken)
        return taken


def _available_mana(arena: Arena, caster: Piece) -> int:
    """A spawnpoint can spend its mage's mana too."""
    if caster.is_mage:
        return caster.mana
    return caster.mana + arena.players[caster.seat].mage.mana


class _Casting(NamedTuple):
    """One chance to cast a spell: which kind of move it is, who casts, and where they walk first."""

    do: Literal["cast", "quickcast", "deploy"]
    caster: Piece
    path: list[Zone]

    @property
    def zone(self) -> Zone:
        return self.path[-1] if self.path else self.caster.zone

    @property
    def allows_full(self) -> bool:
        return self.do != "quickcast" and not self.path

    def option(self, plan: Handle, card: str | None, aim: Aim) -> Option:
        """With no `card` the spell is cast face down. Otherwise the move shows the plan."""
        piece = self.caster.id
        move: SpellMove
        if self.do == "cast":
            move = {"do": "cast", "piece": piece, "path": self.path, "plan": plan, "card": card, **aim}
        elif self.do == "quickcast":
            move = {"do": "quickcast", "piece": piece, "plan": plan, "card": card, **aim}
        else:
            assert card is not None, "a spawnpoint casts only creatures"
            move = {"do": "deploy", "piece": piece, "plan": plan, "card": card, "zone": aim["zone"]}
        return offer(move, shows=() if card is None else (plan,))


def _enchantments(
    arena: Arena, casting: _Casting, handle: Handle, eyes: Eyes, budget: AimBudget
) -> Iterator[Option]:
    board, caster, card = arena.board, casting.caster, arena.ruleset.card(eyes.get(handle))
    for aim, kinds in budget.take(targets.enchantment_aims(board, caster, casting.zone), handle):
        if card is not None:
            beside = targets.own_enchantments_at(board, caster.seat, aim)
            if card.target not in kinds or any(eyes.get(each.handle) == card.id for each in beside):
                continue
            if not card.trigger and caster.mana >= FACE_DOWN_COST + card.cost:
                yield casting.option(handle, card.id, aim)
        yield casting.option(handle, None, aim)


def _may_cast(arena: Arena, caster: Piece, card: Card, *, full: bool) -> bool:
    if card.casting_cost > _available_mana(arena, caster):
        return False
    if not caster.is_mage:
        return card.type == "creature"
    if is_incapacitated(caster):
        return not card.full and card.type != "attack"
    return full or not card.full


def _spells(arena: Arena, casting: _Casting, eyes: Eyes, budget: AimBudget) -> Iterator[Option]:
    """Each way to cast a spell that was planned for this caster."""
    caster = casting.caster
    has_room = len(arena.board.owned(caster.seat)) <= arena.ruleset.pieces
    offered: list[Card] = []
    for handle, planned_for in arena.players[caster.seat].plans:
        if planned_for is not caster:
            continue
        if (value := eyes.get(handle)) is None:
            if has_room and caster.is_mage and caster.mana >= FACE_DOWN_COST:
                yield from _enchantments(arena, casting, handle, eyes, budget)
            continue
        card = arena.ruleset.card(value)
        if card is None or not _may_cast(arena, caster, card, full=casting.allows_full):
            continue
        if eyes.seat is not None and any(card is other for other in offered):
            continue
        offered.append(card)
        if not has_room and card.type not in ("attack", "incantation"):
            continue
        if card.type == "enchantment":
            yield from _enchantments(arena, casting, handle, eyes, budget)
        else:
            for aim in budget.take(targets.spell_aims(arena.board, caster, casting.zone, card), handle):
                yield casting.option(handle, card.id, aim)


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


def actions(arena: Arena, piece: Piece, path: list[Zone], eyes: Eyes, budget: AimBudget) -> Iterator[Option]:
    """What a creature may do at the end of a path. Only one that stays put may take a full action."""
    board = arena.board
    on_friends = []
    if not path or len(path) <= 1 + routes.speed(board, piece):
        able = not is_incapacitated(piece)
        if able:
            for weapon, number, victim in budget.take(_attacks(board, piece, path)):
                option = offer(
                    {
                        "do": "attack",
                        "piece": piece.id,
                        "path": path,
                        "with": weapon.id,
                        "attack": number,
                        "target": victim.id,
                    }
                )
                if victim.seat == piece.seat:
                    on_friends.append(option)
                else:
                    yield option
        if piece.is_mage:
            yield from _spells(arena, _Casting("cast", piece, path), eyes, budget)
        if able:
            yield offer({"do": "guard", "piece": piece.id, "path": path})
    yield offer({"do": "rest", "piece": piece.id, "path": path})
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
            yield offer(
                {"do": "reveal", "piece": piece.id, "card": card.id, "pay": True}, shows=(piece.handle,)
            )


def _free_actions(arena: Arena, seat: int, eyes: Eyes) -> Iterator[Option]:
    player = arena.players[seat]
    if player.quickcast:
        yield from _spells(arena, _Casting("quickcast", player.mage, []), eyes, AimBudget())
    yield from reveals(arena, arena.face_down(seat), eyes)


def activations(arena: Arena, seat: int, eyes: Eyes) -> Iterator[Option]:
    active, budget = arena.active(seat), AimBudget()
    for piece in active:
        for path in routes.paths(arena.board, piece):
            yield from actions(arena, piece, path, eyes, budget)
    yield from _free_actions(arena, seat, eyes)
    if any(len(arena.active(other)) > len(active) for other in arena.neighbours(seat)):
        yield offer({"do": "pass"})


def quickcasts(arena: Arena, seat: int, eyes: Eyes) -> Iterator[Option]:
    yield offer({"do": "pass"})
    yield from _free_actions(arena, seat, eyes)


def deployments(arena: Arena, seat: int, eyes: Eyes) -> Iterator[Option]:
    for piece in arena.board.owned(seat):
        if piece.card.spawnpoint:
            yield from _spells(arena, _Casting("deploy", piece, []), eyes, AimBudget())
    yield offer({"do": "pass"})
