"""What a piece is like just now, with all that it bears and all that surrounds it.

`versus` is the seat on the other side of an interaction. Cards that are immune to it do not count (rule 8).
"""

from p2parena.games.ring.rules.model.board import Board, Piece
from p2parena.games.ring.rules.model.cards import ZONE_TRAITS, Attack

_BEST_OF = {"aegis": max, "regenerate": max, "defense": min}
"""Traits of which only the best counts. The others add up."""


def sources(board: Board, piece: Piece, name: str, versus: int | None = None) -> list[tuple[Piece, int]]:
    """Each card that gives the piece this trait, and how much."""
    seat = piece.seat if versus is None else versus
    found = [(piece, piece.card.traits[name])] if name in piece.card.traits else []
    for each in board.attached(seat, piece):
        if name in each.card.traits:
            found.append((each, each.card.traits[name]))
    if name in ZONE_TRAITS and piece.is_creature:
        for each in board.in_zone(piece.seat, piece.zone):
            given = each.card.aura if each.seat == piece.seat else each.card.blight
            if name in given and not board.immune(seat, each.seat):
                found.append((each, given[name]))
    return found


def trait(board: Board, piece: Piece, name: str, versus: int | None = None) -> int:
    # By far the commonest case, and every peer asks this for each option of each question.
    if name not in ZONE_TRAITS and not board.attached(piece.seat if versus is None else versus, piece):
        return piece.card.traits.get(name, 0)
    found = sources(board, piece, name, versus)
    if not found:
        return 0
    amounts = [amount for _, amount in found]
    return _BEST_OF[name](amounts) if name in _BEST_OF else sum(amounts)


def armor(board: Board, piece: Piece, versus: int | None = None) -> int:
    return max(0, trait(board, piece, "armor", versus) - piece.count("corrode"))


def is_living(piece: Piece) -> bool:
    return piece.is_creature and "nonliving" not in piece.card.traits


def is_incapacitated(piece: Piece) -> bool:
    return bool(piece.markers and (piece.count("stun") or piece.count("sleep")))


def is_restrained(board: Board, piece: Piece, versus: int | None = None) -> bool:
    return bool(piece.count("cripple") or trait(board, piece, "restrained", versus))


def is_pinned(board: Board, piece: Piece, versus: int | None = None) -> bool:
    """Whether it can neither move, fly nor hinder."""
    return is_incapacitated(piece) or is_restrained(board, piece, versus)


def flies(board: Board, piece: Piece, versus: int | None = None, *, acting: bool = False) -> bool:
    """A guard keeps to the ground, but drops its guard as soon as it is `acting`."""
    grounded = piece.guarding and not acting
    return (
        bool(trait(board, piece, "flying", versus)) and not grounded and not is_pinned(board, piece, versus)
    )


def attacks(board: Board, piece: Piece) -> list[tuple[Piece, int, Attack]]:
    """Its own attacks and those of its equipment, each with its card and its place on that card."""
    return [
        (each, number, attack)
        for each in (piece, *board.attached(piece.seat, piece))
        for number, attack in enumerate(each.card.attacks)
    ]
