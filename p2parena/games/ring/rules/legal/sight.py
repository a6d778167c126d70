"""What a piece can see within a range. `at` is where it would stand by then."""

from collections.abc import Iterator

from p2parena.games.ring.rules.model.board import Board, Piece
from p2parena.games.ring.rules.model.traits import flies
from p2parena.games.ring.types import Zone


def _sees_across(board: Board, source: Piece, zone: Zone, beyond: Zone) -> bool:
    return zone not in board.ever_walled or not any(
        "blocks_sight" in wall.card.traits and not flies(board, source, wall.seat, acting=True)
        for wall in board.walls(source.seat, zone, beyond)
    )


def _has_line(board: Board, source: Piece, at: Zone, zone: Zone) -> bool:
    """Within range 2, a line is clear exactly when some shortest route is, which covers corners too."""
    ring = board.ring
    if ring.distance(at, zone) <= 1:
        return at == zone or _sees_across(board, source, at, zone)
    return any(
        between in ring.adjacent(zone)
        and _sees_across(board, source, at, between)
        and _sees_across(board, source, between, zone)
        for between in ring.adjacent(at)
    )


def zones_in_sight(board: Board, source: Piece, at: Zone, span: tuple[int, int]) -> list[Zone]:
    return [
        zone
        for zone in board.ring.within(at, span[1])
        if (not span[0] or board.ring.distance(at, zone) >= span[0]) and _has_line(board, source, at, zone)
    ]


def pieces_in_sight(board: Board, source: Piece, at: Zone, span: tuple[int, int]) -> Iterator[Piece]:
    """All but walls and attached cards. A flyer is seen over walls, and shot at from below at any range."""
    seen = zones_in_sight(board, source, at, span)
    if not span[0]:
        yield source
    for zone in board.ring.within(at, span[1]):
        for piece in board.in_zone(source.seat, zone):
            if piece is source:
                continue
            overhead = zone == at or board.ring.distance(at, zone) >= span[0]
            if (
                zone in seen
                or (overhead and flies(board, piece, source.seat))
                or (zone == at and flies(board, source, piece.seat, acting=True))
            ):
                yield piece


def borders_in_sight(
    board: Board, source: Piece, at: Zone, span: tuple[int, int]
) -> Iterator[tuple[Zone, Zone]]:
    """Each once, with a zone in sight first. It is enough that one of the two zones is in range."""
    ring, seen = board.ring, zones_in_sight(board, source, at, (0, span[1]))
    for number, zone in enumerate(seen):
        for beyond in ring.adjacent(zone):
            far_enough = not span[0] or max(ring.distance(at, zone), ring.distance(at, beyond)) >= span[0]
            if far_enough and beyond not in seen[:number]:
                yield zone, beyond
