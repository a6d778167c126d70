"""Moves, pushes and teleports, with the walls and traps that they meet."""

from p2parena.engine import Play
from p2parena.games.ring.rules.actions import harm, hidden
from p2parena.games.ring.rules.actions.attack import Blow, strike
from p2parena.games.ring.rules.actions.dice import Dice
from p2parena.games.ring.rules.legal.routes import is_blocked
from p2parena.games.ring.rules.model.board import FACE_DOWN, Piece
from p2parena.games.ring.rules.model.cards import Attack
from p2parena.games.ring.rules.model.naming import piece_name
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.rules.model.traits import flies, is_pinned, trait
from p2parena.games.ring.types import MoveEvent, Zone
from p2parena.games.ring.types.events import Travel

BASH = Attack(dice=3)


def enter(arena: Arena, piece: Piece, zone: Zone, how: Travel) -> Play[None]:
    """Put the piece in the zone, and trigger the enemy's traps there. A teleport does only this."""
    arena.emit(MoveEvent(kind="move", target=piece.ref, origin=piece.zone, zone=zone, how=how))
    arena.board.move(piece, zone)
    exposed = [
        hidden.Exposed(each, "entered")
        for each in arena.board.in_zone(piece.seat, zone)
        if each.card is FACE_DOWN and each.seat != piece.seat
    ]
    if not exposed:
        return
    text = f"{piece_name(arena.ruleset, arena.table.names, piece.ref)} enters {zone}. Reveal?"
    triggered = yield from hidden.ask_to_reveal(arena, exposed, text, once=False)
    for trap in triggered:
        if trap.card.attack and harm.is_standing(arena, piece):
            yield from strike(arena, Dice(arena), Blow(trap, trap.card.attack, "trap"), [piece])
        yield from harm.apply_effect(arena, trap.card, trap.seat, [piece])


def _cross(arena: Arena, piece: Piece, zone: Zone) -> Play[None]:
    for wall in arena.board.walls(piece.seat, piece.zone, zone):
        if wall.card.barrier and harm.is_standing(arena, piece) and not flies(arena.board, piece, wall.seat):
            yield from strike(arena, Dice(arena), Blow(wall, wall.card.barrier, "wall"), [piece])


def walk(arena: Arena, piece: Piece, zone: Zone) -> Play[bool]:
    """One move. Returns whether the creature got there and still stands."""
    board = arena.board
    if is_pinned(board, piece) or is_blocked(board, piece, piece.zone, zone):
        return False
    yield from _cross(arena, piece, zone)
    if not harm.is_standing(arena, piece) or is_pinned(board, piece):
        return False
    yield from enter(arena, piece, zone, "walk")
    return harm.is_standing(arena, piece)


def push(arena: Arena, source: Piece, piece: Piece, zone: Zone | None) -> Play[None]:
    """`zone` is None for the arena's edge."""
    if trait(arena.board, piece, "unmovable", source.seat):
        return  # By a card that was revealed against this push.
    if zone is None or is_blocked(arena.board, piece, piece.zone, zone):
        yield from strike(arena, Dice(arena), Blow(source, BASH, "bash"), [piece])
        return
    yield from _cross(arena, piece, zone)
    if harm.is_standing(arena, piece):
        yield from enter(arena, piece, zone, "push")
