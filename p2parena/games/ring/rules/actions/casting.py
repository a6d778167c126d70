"""Casting a spell: cast, counter, resolve."""

from p2parena.engine import Handle, Play
from p2parena.games.ring.rules.actions import attack, harm, hidden, movement
from p2parena.games.ring.rules.actions.dice import Dice
from p2parena.games.ring.rules.legal.targets import aim_of, kinds_aimed_at, own_enchantments_at
from p2parena.games.ring.rules.model.board import FACE_DOWN, Piece
from p2parena.games.ring.rules.model.cards import SLOTS, Card
from p2parena.games.ring.rules.model.naming import piece_name
from p2parena.games.ring.rules.model.state import Arena, Placing
from p2parena.games.ring.types import CastEvent, CounteredEvent, EnterEvent
from p2parena.games.ring.types.moves import Aim, SpellMove


def cast(arena: Arena, move: SpellMove) -> Play[None]:
    caster, handle = arena.board.pieces[move["piece"]], move["plan"]
    player = arena.players[caster.seat]
    card = FACE_DOWN if move["card"] is None else arena.ruleset.cards[move["card"]]
    aim = aim_of(move)
    target = arena.board.pieces[aim["target"]] if "target" in aim else None

    player.plans = [plan for plan in player.plans if plan.handle != handle]
    own_share = min(caster.mana, card.casting_cost)
    caster.mana -= own_share
    player.mage.mana -= card.casting_cost - own_share
    if card.type == "enchantment":
        beside = tuple(each.handle for each in own_enchantments_at(arena.board, caster.seat, aim))
        player.placed[handle] = Placing(kinds_aimed_at(arena.board, aim), beside)
    arena.emit(
        CastEvent(
            kind="cast",
            source=caster.ref,
            card=move["card"],
            target=target.ref if target else None,
            zone=aim.get("zone"),
            beyond=aim.get("beyond"),
            cost=card.casting_cost,
            quickcast=move["do"] == "quickcast",
        )
    )

    countered = yield from _countered(arena, caster, card, target)
    if countered:
        arena.emit(CounteredEvent(kind="countered", source=caster.ref, card=move["card"]))
    elif card.type == "attack":
        yield from _resolve_attack(arena, caster, card, target, aim)
    elif card.type == "incantation":
        yield from _resolve_incantation(arena, caster, card, target, aim)
    else:
        _put_in_play(arena, caster, card, handle, target, aim)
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
    return bool((yield from hidden.ask_to_reveal(arena, exposed, text)))


def _resolve_attack(arena: Arena, caster: Piece, card: Card, target: Piece | None, aim: Aim) -> Play[None]:
    assert card.attack is not None
    if target is not None:
        yield from attack.make(arena, attack.Blow(caster, card.attack, "spell", card.name), target)
        return
    dice = Dice(arena)
    victims = [piece for piece in arena.board.in_zone(caster.seat, aim["zone"]) if piece.life]
    if not (yield from attack.misses(arena, dice, caster, victims)):
        yield from attack.strike(arena, dice, attack.Blow(caster, card.attack, "zone", card.name), victims)


def _resolve_incantation(
    arena: Arena, caster: Piece, card: Card, target: Piece | None, aim: Aim
) -> Play[None]:
    board, seat = arena.board, caster.seat
    if target is None:
        reached = board.in_zone(seat, aim["zone"]) if "zone" in aim else board.enemies(seat)
        yield from harm.apply_effect(arena, card, seat, [piece for piece in reached if piece.is_creature])
    elif not board.holds(target):
        return
    elif card.effect.get("destroy"):
        harm.discard(arena, target, "destroyed")
    else:
        yield from harm.apply_effect(arena, card, seat, [target])
        if "way" in aim and harm.is_standing(arena, target):
            yield from movement.push(arena, caster, target, aim["to"])
        elif "to" in aim and harm.is_standing(arena, target):
            assert aim["to"] is not None, "only a push can lead to the edge"
            yield from movement.enter(arena, target, aim["to"], "teleport")


def _put_in_play(
    arena: Arena, caster: Piece, card: Card, handle: Handle, host: Piece | None, aim: Aim
) -> None:
    if card.type == "equipment":
        worn = [each for each in arena.board.attached(caster.seat, caster) if each.card.slot == card.slot]
        if len(worn) >= SLOTS[card.slot]:
            harm.discard(arena, worn[0], "replaced")
    face = FACE_DOWN if card.type == "enchantment" else card
    zone = host.zone if host else aim["zone"]
    piece = arena.add_piece(caster.seat, face, zone, handle=handle, host=host, beyond=aim.get("beyond"))
    arena.emit(
        EnterEvent(
            kind="enter", source=piece.ref, target=host.ref if host else None, zone=zone, beyond=piece.beyond
        )
    )
    if face is not card:
        hidden.reveal(arena, piece, card)
