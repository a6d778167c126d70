"""Casting a spell: cast, counter, resolve."""

from p2parena.engine import Handle, Play, Record
from p2parena.games.ring.rules.actions import attack, harm, hidden, movement
from p2parena.games.ring.rules.legal.targets import kinds_aimed_at, own_enchantments_at
from p2parena.games.ring.rules.model.board import FACE_DOWN, Piece
from p2parena.games.ring.rules.model.cards import SLOTS, Card
from p2parena.games.ring.rules.model.naming import piece_name
from p2parena.games.ring.rules.model.state import Arena, Placing


def cast(arena: Arena, move: Record) -> Play[None]:
    caster, handle = arena.board.pieces[move["piece"]], move["plan"]
    player = arena.players[caster.seat]
    card = arena.ruleset.cards.get(move["card"], FACE_DOWN)
    target = arena.board.pieces[move["target"]] if "target" in move else None

    player.plans = [plan for plan in player.plans if plan.handle != handle]
    own_share = min(caster.mana, card.casting_cost)
    caster.mana -= own_share
    player.mage.mana -= card.casting_cost - own_share
    if card.type == "enchantment":
        beside = tuple(each.handle for each in own_enchantments_at(arena.board, caster.seat, move))
        player.placed[handle] = Placing(kinds_aimed_at(arena.board, move), beside)
    arena.emit(
        "cast",
        source=caster.ref,
        card=move["card"],
        target=target.ref if target else None,
        zone=move.get("zone"),
        beyond=move.get("beyond"),
        cost=card.casting_cost,
        quickcast=move["do"] == "quickcast",
    )

    countered = yield from _countered(arena, caster, card, target)
    if countered:
        arena.emit("countered", source=caster.ref, card=move["card"])
    elif card.type == "attack":
        yield from _attack(arena, caster, card, target, move)
    elif card.type == "incantation":
        yield from _incant(arena, caster, card, target, move)
    else:
        _put_in_play(arena, caster, card, handle, target, move)
        return
    if card.cantrip:
        player.return_to_book(handle)
    else:
        player.discard.append(handle)


def _countered(arena: Arena, caster: Piece, card: Card, target: Piece | None) -> Play[bool]:
    exposed = hidden.exposed_on(arena, caster, caster.seat, "casts")
    if target is not None and target.seat != caster.seat:
        exposed = [each for each in exposed if not arena.board.immune(each.piece.seat, target.seat)]
        if card.type != "attack":
            exposed += hidden.exposed_on(arena, target, caster.seat, "targeted")
    exposed = [each for each in exposed if each.piece.seat != caster.seat]
    if not exposed:
        return False
    spell = "an enchantment" if card is FACE_DOWN else card.name
    text = f"{piece_name(arena.ruleset, arena.table.names, caster.ref)} casts {spell}. Reveal?"
    return bool((yield from hidden.window(arena, exposed, text)))


def _attack(arena: Arena, caster: Piece, card: Card, target: Piece | None, move: Record) -> Play[None]:
    assert card.attack is not None
    if target is not None:
        yield from attack.make(arena, attack.Blow(caster, card.attack, "spell", card.name), target)
    elif not (yield from attack.misses(arena, caster)):
        victims = [piece for piece in arena.board.in_zone(caster.seat, move["zone"]) if piece.life]
        yield from attack.strike(arena, attack.Blow(caster, card.attack, "zone", card.name), victims)


def _incant(arena: Arena, caster: Piece, card: Card, target: Piece | None, move: Record) -> Play[None]:
    board, seat = arena.board, caster.seat
    if target is None:
        reached = board.in_zone(seat, move["zone"]) if "zone" in move else board.enemies(seat)
        yield from harm.apply_effect(arena, card, seat, [piece for piece in reached if piece.is_creature])
    elif not board.holds(target):
        return
    elif card.effect.get("destroy"):
        harm.discard(arena, target, "destroyed")
    else:
        yield from harm.apply_effect(arena, card, seat, [target])
        if "way" in move and harm.stands(arena, target):
            yield from movement.push(arena, caster, target, move["to"])
        elif "to" in move and harm.stands(arena, target):
            yield from movement.enter(arena, target, move["to"], "teleport")


def _put_in_play(
    arena: Arena, caster: Piece, card: Card, handle: Handle, host: Piece | None, move: Record
) -> None:
    if card.type == "equipment":
        worn = [each for each in arena.board.attached(caster.seat, caster) if each.card.slot == card.slot]
        if len(worn) >= SLOTS[card.slot]:
            harm.discard(arena, worn[0], "replaced")
    face = FACE_DOWN if card.type == "enchantment" else card
    zone = host.zone if host else move["zone"]
    piece = arena.bring(caster.seat, face, zone, handle=handle, host=host, beyond=move.get("beyond"))
    arena.emit("enter", source=piece.ref, target=host.ref if host else None, zone=zone, beyond=piece.beyond)
    if face is not card:
        hidden.reveal(arena, piece, card)
