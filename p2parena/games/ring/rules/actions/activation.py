"""One creature's activation: a full action, or a move and then a quick one."""

from collections import Counter

from p2parena.engine import Play
from p2parena.games.ring.rules.actions import attack, casting, harm, movement
from p2parena.games.ring.rules.actions.dice import D12
from p2parena.games.ring.rules.legal import choices
from p2parena.games.ring.rules.legal.routes import is_hindered
from p2parena.games.ring.rules.model.board import Marker, Piece
from p2parena.games.ring.rules.model.records import move_of
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.rules.model.traits import is_incapacitated, trait
from p2parena.games.ring.types import ActivateEvent, GuardEvent, StoppedEvent
from p2parena.games.ring.types.events import StrikeKind
from p2parena.games.ring.types.moves import ActivationMove

ESCAPES_ON = 7
"""The least d12 that removes a cripple marker."""


def activate(arena: Arena, move: ActivationMove) -> Play[None]:
    piece = arena.board.pieces[move["piece"]]
    piece.active = piece.guarding = False
    expiring = [marker for marker in piece.markers if marker.condition in ("daze", "stun")]
    arena.emit(
        ActivateEvent(kind="activate", source=piece.ref, idle=move["do"] == "rest" and not move["path"])
    )
    if (yield from _walk_path(arena, piece, move)):
        yield from _act(arena, piece, move)
    elif harm.is_standing(arena, piece):
        arena.emit(StoppedEvent(kind="stopped", source=piece.ref))
    if harm.is_standing(arena, piece):
        yield from _end_activation(arena, piece, expiring)


def _walk_path(arena: Arena, piece: Piece, move: ActivationMove) -> Play[bool]:
    """Whether the creature arrived, and can still do what it set out to."""
    for number, zone in enumerate(move["path"]):
        if number > 0 and is_hindered(arena.board, piece, piece.zone):
            return False
        if not (yield from movement.walk(arena, piece, zone)):
            return False
    if not move["path"]:
        return True
    options = choices.actions(arena, piece, move["path"], arena.public_eyes(piece.seat), choices.AimBudget())
    return any(move_of(option) == move for option in options)


def _act(arena: Arena, piece: Piece, move: ActivationMove) -> Play[None]:
    match move["do"]:
        case "attack":
            chosen = arena.board.pieces[move["with"]].card.attacks[move["attack"]]
            kind: StrikeKind = "ranged" if chosen.range else "melee"
            blow = attack.Blow(piece, chosen, kind, chosen.name, charging=bool(move["path"]))
            yield from attack.make(arena, blow, arena.board.pieces[move["target"]])
        case "cast":
            yield from casting.cast(arena, move)
        case "guard":
            _guard(arena, piece)


def _guard(arena: Arena, piece: Piece) -> None:
    if not piece.guarding and not is_incapacitated(piece):
        piece.guarding = True
        arena.emit(GuardEvent(kind="guard", source=piece.ref))


def _end_activation(arena: Arena, piece: Piece, expiring: list[Marker]) -> Play[None]:
    # Some may be gone already, if the creature cleansed itself.
    ending = list((Counter(expiring) & Counter(piece.markers)).elements())
    cripples = [marker for marker in piece.markers if marker.condition == "cripple"]
    rolls = yield from arena.table.roll([D12] * len(cripples))
    ending += [marker for marker, roll in zip(cripples, rolls, strict=True) if roll + 1 >= ESCAPES_ON]
    harm.remove_markers(arena, piece, ending)
    if trait(arena.board, piece, "vigilant"):
        _guard(arena, piece)
