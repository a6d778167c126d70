"""Face-down enchantments: revealing one, and asking their owners whether to reveal."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from p2parena.engine import Eyes, Option, Play, Question
from p2parena.games.ring.rules.actions.harm import discard
from p2parena.games.ring.rules.legal.choices import revealed_as, reveals
from p2parena.games.ring.rules.model.board import FACE_DOWN, Piece
from p2parena.games.ring.rules.model.cards import Card
from p2parena.games.ring.rules.model.records import move_of, offer
from p2parena.games.ring.rules.model.state import Arena, Player
from p2parena.games.ring.types import RevealEvent, RevealMove


class Exposed(NamedTuple):
    """A face-down card that may be revealed now, and must be if it has this trigger."""

    piece: Piece
    trigger: str


def reveal(arena: Arena, piece: Piece, card: Card, *, pay: bool = True) -> None:
    board = arena.board
    beside = board.attached(piece.seat, piece.host) if piece.host else board.in_zone(piece.seat, piece.zone)
    doubled = any(other.card is card for other in beside)
    piece.card = card
    paid = card.cost if pay and not doubled else 0
    arena.players[piece.seat].mage.mana -= paid
    host = piece.host.ref if piece.host else None
    arena.emit(RevealEvent(kind="reveal", source=piece.ref, target=host, zone=piece.zone, cost=paid))
    if doubled:
        discard(arena, piece, "doubled")
    elif not pay:
        discard(arena, piece, "unpaid")
    elif card.trigger:
        discard(arena, piece, "spent")


def exposed_on(arena: Arena, host: Piece, versus: int, trigger: str) -> list[Exposed]:
    """The host's face-down cards that are not immune to `versus`, whose own cards it never triggers."""
    return [
        Exposed(piece, "" if piece.seat == versus else trigger)
        for piece in arena.board.attached(versus, host)
        if piece.card is FACE_DOWN
    ]


def _options(arena: Arena, exposed: list[Exposed], eyes: Eyes) -> Iterator[Option]:
    forced = False
    for piece, trigger in exposed:
        card = revealed_as(arena, piece, eyes)
        if card is not None and trigger and card.trigger == trigger:
            forced = True
            move = RevealMove(do="reveal", piece=piece.id, card=card.id, pay=True)
            if card.cost <= arena.players[piece.seat].mage.mana:
                yield offer(move, shows=(piece.handle,))
            yield offer({**move, "pay": False}, shows=(piece.handle,))
    if not forced or eyes.seat is None:
        yield offer({"do": "pass"})
        yield from reveals(arena, [piece for piece, _ in exposed], eyes)


def _note_denials(player: Player, exposed: list[Exposed]) -> None:
    """By passing, a player claims that none of these cards has the trigger. The audit checks that."""
    for piece, trigger in exposed:
        denied = player.denied_triggers.setdefault(piece.handle, [])
        if trigger and trigger not in denied:
            denied.append(trigger)


def ask_to_reveal(arena: Arena, exposed: list[Exposed], text: str, *, once: bool = True) -> Play[list[Piece]]:
    """Ask each owner, whatever their cards are, and return the cards that were triggered and paid for.

    With `once`, such a card stops the attack or spell that triggered it, so nobody is asked again.
    """
    triggered: list[Piece] = []
    while exposed and not (once and triggered):
        order = arena.in_order()
        held = {seat: own for seat in order if (own := [each for each in exposed if each.piece.seat == seat])}
        questions = {
            seat: Question("reveal", text, partial(_options, arena, own), "reveal")
            for seat, own in held.items()
        }
        answers = yield from arena.table.ask_all(questions)
        exposed = []
        for seat in (seat for seat in held if seat in answers):
            move = move_of(answers[seat])
            if move["do"] != "reveal":
                _note_denials(arena.players[seat], held[seat])
                continue
            piece = arena.board.pieces[move["piece"]]
            reveal(arena, piece, arena.ruleset.cards[move["card"]], pay=move["pay"])
            if piece.card.trigger and move["pay"]:
                triggered.append(piece)
            exposed += [each for each in held[seat] if each.piece is not piece]
    return triggered
