"""The ready stage of a round, from channeling to planning, and what is put back when the round ends."""

from collections.abc import Iterator
from functools import partial

from p2parena.engine import Eyes, Option, Play, Question
from p2parena.games.ring.rules.actions import harm
from p2parena.games.ring.rules.actions.dice import Dice
from p2parena.games.ring.rules.flow.ending import eliminate_players
from p2parena.games.ring.rules.model.board import Piece
from p2parena.games.ring.rules.model.cards import ATTACK_DIE
from p2parena.games.ring.rules.model.records import move_of, offer
from p2parena.games.ring.rules.model.state import Arena, Plan
from p2parena.games.ring.rules.model.traits import is_living, sources, trait
from p2parena.games.ring.types import ChannelEvent, PlanEvent, PlanMove, UpkeepEvent

_PLAN_TEXTS = ("Plan your first spell for this round.", "Plan your second spell.")


def channeling_of(arena: Arena, piece: Piece) -> int:
    """A spawnpoint channels for itself, and other pieces for their mage."""
    if piece.card.spawnpoint:
        return max(0, piece.card.traits.get("channeling", 0))
    amount = trait(arena.board, piece, "channeling")
    for each in arena.board.owned(piece.seat):
        if each.life and not each.is_mage and not each.card.spawnpoint:
            amount += each.card.traits.get("channeling", 0)
    return max(0, piece.card.channeling + arena.ruleset.channeling_change + amount)


def reset_and_channel(arena: Arena) -> None:
    for piece in arena.board.pieces.values():
        piece.active = piece.is_creature
        piece.defended = False
        piece.barrier_struck = []
        if piece.is_mage or piece.card.spawnpoint:
            amount = channeling_of(arena, piece)
            piece.mana += amount
            arena.emit(ChannelEvent(kind="channel", source=piece.ref, amount=amount, mana=piece.mana))
    for player in arena.players:
        player.quickcast = player.alive


def _payments(arena: Arena, piece: Piece, eyes: Eyes) -> Iterator[Option]:
    if piece.card.upkeep <= arena.players[piece.seat].mage.mana:
        yield offer({"do": "pay", "piece": piece.id})
    yield offer({"do": "release", "piece": piece.id})


def _pay_upkeep(arena: Arena) -> Play[None]:
    due = [piece for piece in arena.board.pieces.values() if piece.card.upkeep]
    while due := [piece for piece in due if arena.board.holds(piece)]:
        oldest = {piece.seat: piece for piece in reversed(due)}
        questions = {
            seat: Question("upkeep", f"Keep {piece.card.name}?", partial(_payments, arena, piece), "upkeep")
            for seat, piece in oldest.items()
        }
        for seat, answer in (yield from arena.table.ask_all(questions)).items():
            piece = oldest[seat]
            if not arena.board.holds(piece):
                continue
            if move_of(answer)["do"] == "pay":
                arena.players[seat].mage.mana -= piece.card.upkeep
                arena.emit(UpkeepEvent(kind="upkeep", source=piece.ref, cost=piece.card.upkeep))
            else:
                harm.discard(arena, piece, "unpaid")
        due = [piece for piece in due if piece is not oldest[piece.seat]]


def upkeep(arena: Arena) -> Play[None]:
    yield from _pay_upkeep(arena)
    board = arena.board
    pieces = [piece for seat in arena.in_order() for piece in board.owned(seat) if piece.life]
    burns = [(piece, marker) for piece in pieces for marker in piece.markers if marker.condition == "burn"]
    stakes = {seat for piece, marker in burns for seat in (piece.seat, marker.by)}
    dice = Dice(arena)
    faces = iter((yield from dice.roll([len(ATTACK_DIE)] * len(burns), stakes)))
    for piece in pieces:
        harm.heal(arena, piece, trait(board, piece, "regenerate"), piece.seat)
        for marker in list(piece.markers):
            if marker.condition == "rot":
                harm.direct_damage(arena, piece, 1, marker.by, "rot")
            elif marker.condition == "burn":
                face = dice.harm(next(faces), by=marker.by, to=piece.seat)
                if amount := sum(ATTACK_DIE[face]):
                    harm.direct_damage(arena, piece, amount, marker.by, "burn")
                elif harm.is_standing(arena, piece):
                    harm.remove_markers(arena, piece, [marker])
        if is_living(piece):
            for source, amount in sources(board, piece, "wither"):
                harm.direct_damage(arena, piece, amount, source.seat, source.card.id)
    yield from eliminate_players(arena)


def _plans(arena: Arena, caster: Piece, eyes: Eyes) -> Iterator[Option]:
    move = PlanMove(do="plan", piece=caster.id)
    if eyes.seat is None:
        # Another peer checks only that one value is sealed.
        yield offer(move, seals=("",))
    else:
        stock = arena.players[caster.seat].stock(eyes)
        for card in arena.ruleset.cards.values():
            if card.id in stock and (caster.is_mage or card.type == "creature"):
                yield offer(move, seals=(card.id,))
    yield offer({"do": "pass"})


def planning(arena: Arena) -> Play[None]:
    """Everyone plans at once, one card at a time: two for the mage, then one for each spawnpoint."""
    slots = {}
    for seat in arena.living:
        spawnpoints = [piece for piece in arena.board.owned(seat) if piece.card.spawnpoint]
        slots[seat] = [
            *((arena.players[seat].mage, text) for text in _PLAN_TEXTS),
            *((each, f"Plan a creature for your {each.card.name} in {each.zone}.") for each in spawnpoints),
        ]
    while slots := {seat: left for seat, left in slots.items() if left and arena.players[seat].alive}:
        asked = {seat: left.pop(0) for seat, left in slots.items()}
        questions = {
            seat: Question("plan", text, partial(_plans, arena, caster))
            for seat, (caster, text) in asked.items()
        }
        for seat, answer in (yield from arena.table.ask_all(questions)).items():
            caster = asked[seat][0]
            if answer.sealed:
                arena.players[seat].take_from_book(Plan(answer.sealed[0], caster))
                arena.emit(PlanEvent(kind="plan", source=caster.ref))
            else:
                slots[seat] = [slot for slot in slots[seat] if slot[0] is not caster]
        yield from eliminate_players(arena)


def end_round(arena: Arena) -> Play[None]:
    """Unused plans go back, and cards that were discarded face down are turned up."""
    for player in arena.players:
        for plan in player.plans:
            player.return_to_book(plan.handle)
        player.plans = []
    yield from arena.table.show({seat: arena.players[seat].discard for seat in arena.living})
