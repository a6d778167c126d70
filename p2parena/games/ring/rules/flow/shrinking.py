"""Rules 10 and 11: the ring closes up round a player who is out of touch with every enemy."""

from p2parena.games.ring.rules.model.board import Piece
from p2parena.games.ring.rules.model.geometry import NEIGHBOURS_APART, column_of
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.types import ShrinkEvent, Zone


def _zones(pieces: list[Piece]) -> set[Zone]:
    return {zone for piece in pieces for zone in (piece.zone, piece.beyond) if zone is not None}


def _is_out_of_touch(arena: Arena, seat: int) -> bool:
    board = arena.board
    own, theirs = _zones(board.owned(seat)), _zones(board.enemies(seat))
    return bool(theirs) and all(board.ring.distance(a, b) > NEIGHBOURS_APART for a in own for b in theirs)


def _nearest_empty(arena: Arena, seat: int, way: int) -> int | None:
    """Looks that way round, between the player's furthest piece and the first enemy piece."""
    board, columns = arena.board, arena.board.ring.columns
    own, theirs, taken = (
        set(map(column_of, _zones(pieces)))
        for pieces in (board.owned(seat), board.enemies(seat), list(board.pieces.values()))
    )
    home = columns.index(column_of(arena.players[seat].mage.zone))
    nearest = None
    for step in range(1, len(columns)):
        column = columns[(home + way * step) % len(columns)]
        if column in theirs:
            break
        if column in own:
            nearest = None
        elif nearest is None and column not in taken:
            nearest = column
    return nearest


def shrink(arena: Arena) -> None:
    for seat in arena.living:
        removed: list[int] = []
        while _is_out_of_touch(arena, seat):
            empty = [column for way in (1, -1) if (column := _nearest_empty(arena, seat, way)) is not None]
            if not empty:
                break
            for column in empty:
                arena.board.ring.remove(column)
            removed += empty
        if removed:
            arena.emit(ShrinkEvent(kind="shrink", seat=seat, columns=sorted(removed)))
