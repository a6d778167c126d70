"""Where a creature can go, what it can see, and what it can aim at. `at` is where it would stand by then."""

from collections.abc import Iterator

from p2parena.engine import Record
from p2parena.games.ring.board import Board, Piece
from p2parena.games.ring.cards import MAX_RANGE, Attack, Card
from p2parena.games.ring.geometry import WAYS, Zone
from p2parena.games.ring.traits import flies, is_living, is_pinned, is_restrained, trait


def _walled(board: Board, seat: int, zone: Zone, beyond: Zone, kind: str) -> bool:
    return any(kind in wall.card.traits for wall in board.walls(seat, zone, beyond))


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
    return bool(trait(board, piece, "fast")) - bool(trait(board, piece, "slow"))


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


def has_line(board: Board, seat: int, origin: Zone, zone: Zone) -> bool:
    """Within range 2, a line is clear exactly when some shortest route is, which covers corners too."""
    ring = board.ring
    if ring.distance(origin, zone) < MAX_RANGE:
        return origin == zone or not _walled(board, seat, origin, zone, "blocks_sight")
    return any(
        between in ring.adjacent(zone)
        and not _walled(board, seat, origin, between, "blocks_sight")
        and not _walled(board, seat, between, zone, "blocks_sight")
        for between in ring.adjacent(origin)
    )


def zones_in_sight(board: Board, source: Piece, at: Zone, span: tuple[int, int]) -> list[Zone]:
    airborne = flies(board, source)
    return [
        zone
        for zone in board.ring.within(at, span[1])
        if (not span[0] or board.ring.distance(at, zone) >= span[0])
        and (airborne or has_line(board, source.seat, at, zone))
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
                or (zone == at and flies(board, source, piece.seat))
            ):
                yield piece


def _borders(board: Board, zones: list[Zone]) -> Iterator[tuple[Zone, Zone]]:
    for number, zone in enumerate(zones):
        yield from ((zone, beyond) for beyond in board.ring.adjacent(zone) if beyond not in zones[:number])


def _walls_around(board: Board, seat: int, zones: list[Zone]) -> list[Piece]:
    return [wall for zone, beyond in _borders(board, zones) for wall in board.walls(seat, zone, beyond)]


def ranged_targets(board: Board, source: Piece, at: Zone, span: tuple[int, int]) -> list[Piece]:
    standing = [each for each in pieces_in_sight(board, source, at, span) if each.life and each is not source]
    return standing + _walls_around(board, source.seat, zones_in_sight(board, source, at, span))


def melee_targets(board: Board, attacker: Piece, at: Zone, attack: Attack) -> list[Piece]:
    seat = attacker.seat
    here = [piece for piece in board.in_zone(seat, at) if piece.life and piece is not attacker]
    guards = [
        piece
        for piece in here
        if piece.guarding
        and piece.seat != seat
        and not trait(board, attacker, "elusive", piece.seat)
        and not trait(board, piece, "pest", seat)
        and not is_restrained(board, piece, seat)
    ]
    targets = []
    for piece in here:
        if not flies(board, piece, seat):
            allowed = not guards or (piece.guarding and piece.seat != seat)
        else:
            allowed = flies(board, attacker, piece.seat, acting=True) or (attack.reach and not guards)
        if allowed:
            targets.append(piece)
    return targets + _walls_around(board, seat, [at])


def kinds_of(creature: Piece) -> tuple[str, ...]:
    """Each kind of target that it is."""
    return ("creature", "mage" if creature.is_mage else "minion", *("living",) * is_living(creature))


def enchantment_aims(board: Board, caster: Piece, at: Zone) -> Iterator[tuple[Record, tuple[str, ...]]]:
    """Wherever any enchantment could go, with the kinds of target that each place is."""
    span = (0, MAX_RANGE)
    for piece in pieces_in_sight(board, caster, at, span):
        if piece.is_creature:
            yield {"target": piece.id}, kinds_of(piece)
    for zone in zones_in_sight(board, caster, at, span):
        # Part of the move, so that a trap is declared again if an enemy arrives before it is laid.
        aim = {"zone": zone, "clear": all(c.seat == caster.seat for c in board.creatures(caster.seat, zone))}
        yield aim, kinds_aimed_at(board, aim)


def kinds_aimed_at(board: Board, aim: Record) -> tuple[str, ...]:
    if "target" in aim:
        return kinds_of(board.pieces[aim["target"]])
    return ("zone", "clear-zone") if aim["clear"] else ("zone",)


def _has_room(board: Board, seat: int, card: Card, zone: Zone) -> bool:
    if card.type != "conjuration":
        return True
    return not any(
        other.card is card or ("exclusive" in card.traits and "exclusive" in other.card.traits)
        for other in board.in_zone(seat, zone)
    )


def _creature_aims(board: Board, caster: Piece, at: Zone, card: Card, target: Piece) -> Iterator[Record]:
    zone = at if target is caster else target.zone
    if card.effect.get("push"):
        if target is not caster and not trait(board, target, "unmovable", caster.seat):
            for way in board.ring.ways_away(at, zone):
                yield {"target": target.id, "way": way, "to": board.ring.shifted(zone, *WAYS[way])}
    elif "teleport" in card.effect:
        yield from (
            {"target": target.id, "to": to} for to in board.ring.within(zone, card.effect["teleport"])[1:]
        )
    else:
        yield {"target": target.id}


def spell_aims(board: Board, caster: Piece, at: Zone, card: Card) -> Iterator[Record]:
    """The keys of a move for each legal target of a spell that is cast face up."""
    seat = caster.seat
    match card.target:
        case "enemies":
            yield {}
        case "self":
            if all(worn.card is not card for worn in board.attached(seat, caster)):
                yield {"target": caster.id}
        case "object":
            victims = sorted(
                ranged_targets(board, caster, at, card.range), key=lambda each: each.seat == seat
            )
            yield from ({"target": piece.id} for piece in victims)
        case "zone":
            zones = zones_in_sight(board, caster, at, card.range)
            yield from ({"zone": zone} for zone in zones if _has_room(board, seat, card, zone))
        case "border":
            for zone, beyond in _borders(board, zones_in_sight(board, caster, at, card.range)):
                if not board.walls(seat, zone, beyond):
                    yield {"zone": zone, "beyond": beyond}
        case "enchantment" | "equipment":
            for piece in pieces_in_sight(board, caster, at, card.range):
                cards = (piece, *board.attached(seat, piece))
                yield from ({"target": each.id} for each in cards if each.card.type == card.target)
        case kind:
            for piece in pieces_in_sight(board, caster, at, card.range):
                if piece.is_creature and kind in kinds_of(piece):
                    yield from _creature_aims(board, caster, at, card, piece)
