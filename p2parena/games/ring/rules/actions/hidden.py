"""Face-down enchantments: revealing one, and the windows in which their triggers are met."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from p2parena.engine import Eyes, Option, Play, Question
from p2parena.games.ring.rules.actions.harm import discard
from p2parena.games.ring.rules.legal.choices import PASS, revealed_as, reveals
from p2parena.games.ring.rules.model.board import FACE_DOWN, Piece
from p2parena.games.ring.rules.model.cards import Card
from p2parena.games.ring.rules.model.state import Arena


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
    arena.emit("reveal", source=piece.ref, target=host, zone=piece.zone, cost=paid)
    if doubled or not pay or card.trigger:
        discard(arena, piece, "doubled" if doubled else "spent" if pay else "unpaid")


def exposed_on(arena: Arena, host: Piece, versus: int, trigger: str) -> list[Exposed]:
    """The host's face-down cards as the seat `versus` meets them. Its own cards never spring on it."""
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
            affordable = card.cost <= arena.players[piece.seat].mage.mana
            for pay in (True, False) if affordable else (False,):
                yield Option(
                    {"do": "reveal", "piece": piece.id, "card": card.id, "pay": pay}, (piece.handle,)
                )
    if not forced or eyes.seat is None:
        yield Option({"do": PASS})
        yield from reveals(arena, [piece for piece, _ in exposed], eyes)


def window(arena: Arena, exposed: list[Exposed], text: str, *, once: bool = True) -> Play[list[Piece]]:
    """Ask each owner, whatever their cards are, and return the cards that sprang.

    With `once`, the first to spring ends what triggered it, and so closes the window.
    """
    sprung: list[Piece] = []
    while exposed and not (once and sprung):
        order = arena.in_order()
        held = {seat: own for seat in order if (own := [each for each in exposed if each.piece.seat == seat])}
        questions = {
            seat: Question("reveal", text, partial(_options, arena, own), "reveal")
            for seat, own in held.items()
        }
        answers = yield from arena.table.ask_all(questions)
        exposed = []
        for seat in (seat for seat in held if seat in answers):
            move = answers[seat].move
            if move["do"] == PASS:
                for piece, trigger in held[seat]:
                    denied = arena.players[seat].denied.setdefault(piece.handle, [])
                    if trigger and trigger not in denied:
                        denied.append(trigger)
                continue
            piece = arena.board.pieces[move["piece"]]
            reveal(arena, piece, arena.ruleset.cards[move["card"]], pay=move["pay"])
            if piece.card.trigger and move["pay"]:
                sprung.append(piece)
            exposed += [each for each in held[seat] if each.piece is not piece]
    return sprung
