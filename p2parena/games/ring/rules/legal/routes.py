"""Where a creature can walk."""

from collections.abc import Iterator

from p2parena.games.ring.rules.model.board import Board, Piece
from p2parena.games.ring.rules.model.traits import flies, is_pinned, trait
from p2parena.games.ring.types import Zone


def is_blocked(board: Board, piece: Piece, zone: Zone, beyond: Zone, *, acting: bool = False) -> bool:
    return any(
        "blocks_passage" in wall.card.traits and not flies(board, piece, wall.seat, acting=acting)
        for wall in board.walls(piece.seat, zone, beyond)
    )


def is_hindered(board: Board, piece: Piece, at: Zone) -> bool:
    return bool(trait(board, piece, "lumbering")) or any(
        other.seat != piece.seat
        and not trait(board, piece, "elusive", other.seat)
        and not trait(board, other, "pest", piece.seat)
        and not is_pinned(board, other, piece.seat)
        and flies(board, other, piece.seat) == flies(board, piece, other.seat, acting=True)
        for other in board.creatures(piece.seat, at)
    )


def speed(board: Board, piece: Piece) -> int:
    """1 if fast, -1 if slow, and 0 if both or neither."""
    fast, slow = trait(board, piece, "fast"), trait(board, piece, "slow")
    if fast and not slow:
        return 1
    if slow and not fast:
        return -1
    return 0


def paths(board: Board, piece: Piece) -> Iterator[list[Zone]]:
    """Staying put, and each way of making one or two moves."""
    yield []
    if is_pinned(board, piece):
        return
    home = piece.zone
    firsts = [
        zone for zone in board.ring.adjacent(home) if not is_blocked(board, piece, home, zone, acting=True)
    ]
    yield from ([first] for first in firsts)
    if speed(board, piece) < 0 or is_hindered(board, piece, home):
        return
    for first in firsts:
        if not is_hindered(board, piece, first):
            for second in board.ring.adjacent(first):
                if second != home and not is_blocked(board, piece, first, second, acting=True):
                    yield [first, second]
