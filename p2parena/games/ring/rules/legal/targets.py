"""What an attack or a spell can be aimed at. `at` is where its source would stand by then."""

from collections.abc import Iterator

from p2parena.games.ring.rules.legal.sight import borders_in_sight, pieces_in_sight, zones_in_sight
from p2parena.games.ring.rules.model.board import Board, Piece
from p2parena.games.ring.rules.model.cards import MAX_RANGE, Attack, Card
from p2parena.games.ring.rules.model.geometry import WAYS
from p2parena.games.ring.rules.model.traits import flies, is_living, is_restrained, trait
from p2parena.games.ring.types import Zone
from p2parena.games.ring.types.moves import Aim, SpellMove


def _walls_in_sight(board: Board, source: Piece, at: Zone, span: tuple[int, int]) -> list[Piece]:
    if board.ever_walled.isdisjoint(board.ring.within(at, span[1])):
        return []
    borders = borders_in_sight(board, source, at, span)
    return [wall for zone, beyond in borders for wall in board.walls(source.seat, zone, beyond)]


def ranged_targets(board: Board, source: Piece, at: Zone, span: tuple[int, int]) -> list[Piece]:
    standing = [each for each in pieces_in_sight(board, source, at, span) if each.life and each is not source]
    return standing + _walls_in_sight(board, source, at, span)


def melee_targets(board: Board, attacker: Piece, at: Zone, attack: Attack) -> list[Piece]:
    seat = attacker.seat
    here = [piece for piece in board.in_zone(seat, at) if piece.life and piece is not attacker]
    if not here:
        return _walls_in_sight(board, attacker, at, (0, 0))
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
    return targets + _walls_in_sight(board, attacker, at, (0, 0))


def kinds_of(creature: Piece) -> tuple[str, ...]:
    """Each kind of target that it is."""
    kinds = ("creature", "mage" if creature.is_mage else "minion")
    return (*kinds, "living") if is_living(creature) else kinds


def enchantment_aims(board: Board, caster: Piece, at: Zone) -> Iterator[tuple[Aim, tuple[str, ...]]]:
    """Wherever any enchantment could go, with the kinds of target that each place is."""
    span = (0, MAX_RANGE)
    for piece in pieces_in_sight(board, caster, at, span):
        if piece.is_creature:
            yield {"target": piece.id}, kinds_of(piece)
    for zone in zones_in_sight(board, caster, at, span):
        # Part of the move, so that a trap is declared again if an enemy arrives before it is laid.
        aim: Aim = {
            "zone": zone,
            "clear": all(c.seat == caster.seat for c in board.creatures(caster.seat, zone)),
        }
        yield aim, kinds_aimed_at(board, aim)


def aim_of(move: SpellMove) -> Aim:
    return {"zone": move["zone"]} if move["do"] == "deploy" else move


def kinds_aimed_at(board: Board, aim: Aim) -> tuple[str, ...]:
    if "target" in aim:
        return kinds_of(board.pieces[aim["target"]])
    return ("zone", "clear-zone") if aim["clear"] else ("zone",)


def own_enchantments_at(board: Board, seat: int, aim: Aim) -> list[Piece]:
    """Face up or down. A seat may not add a second copy of one of these."""
    target = board.pieces[aim["target"]] if "target" in aim else None
    there = board.attached(seat, target) if target else board.in_zone(seat, aim["zone"])
    return [piece for piece in there if piece.seat == seat and piece.card.type == "enchantment"]


def _has_room(board: Board, seat: int, card: Card, zone: Zone) -> bool:
    if card.type != "conjuration":
        return True
    return not any(
        other.card is card or ("exclusive" in card.traits and "exclusive" in other.card.traits)
        for other in board.in_zone(seat, zone)
    )


def _creature_aims(board: Board, caster: Piece, at: Zone, card: Card, target: Piece) -> Iterator[Aim]:
    zone = at if target is caster else target.zone
    if card.effect.get("push"):
        if target is not caster and not trait(board, target, "unmovable", caster.seat):
            for way in board.ring.ways_away(at, zone):
                yield {"target": target.id, "way": way, "to": board.ring.shifted(zone, *WAYS[way])}
    elif "teleport" in card.effect:
        yield from (
            Aim(target=target.id, to=to) for to in board.ring.within(zone, card.effect["teleport"])[1:]
        )
    else:
        yield {"target": target.id}


def spell_aims(board: Board, caster: Piece, at: Zone, card: Card) -> Iterator[Aim]:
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
            yield from (Aim(target=piece.id) for piece in victims)
        case "zone":
            zones = zones_in_sight(board, caster, at, card.range)
            yield from (Aim(zone=zone) for zone in zones if _has_room(board, seat, card, zone))
        case "border":
            for zone, beyond in borders_in_sight(board, caster, at, card.range):
                if not board.walls(seat, zone, beyond):
                    yield {"zone": zone, "beyond": beyond}
        case "enchantment" | "equipment":
            for piece in pieces_in_sight(board, caster, at, card.range):
                cards = (piece, *board.attached(seat, piece))
                yield from (Aim(target=each.id) for each in cards if each.card.type == card.target)
        case kind:
            for piece in pieces_in_sight(board, caster, at, card.range):
                if piece.is_creature and kind in kinds_of(piece):
                    yield from _creature_aims(board, caster, at, card, piece)
