"""Before round 1: each player's mage and book, and the first initiative."""

from collections.abc import Iterator
from functools import partial

from p2parena.engine import Eyes, Option, Play, Question
from p2parena.games.ring.rules.flow.ending import settle
from p2parena.games.ring.rules.model.board import Piece
from p2parena.games.ring.rules.model.books import book_faults
from p2parena.games.ring.rules.model.geometry import start
from p2parena.games.ring.rules.model.state import Arena, Player


def _mages(arena: Arena, eyes: Eyes) -> Iterator[Option]:
    """A book that was brought makes the same move as a ready-made one, so nobody can tell which it is."""
    mages = arena.ruleset.mages
    if eyes.deck is not None and (own := mages.get(eyes.deck["mage"])):
        book = eyes.deck["spells"]
        if not any(book_faults(book, own, arena.ruleset)):
            yield Option({"do": "mage", "mage": own.id}, seals=(book,))
    for mage in mages.values():
        yield Option({"do": "mage", "mage": mage.id}, seals=(dict(mage.book),))


def set_up(arena: Arena) -> Play[None]:
    table, ruleset = arena.table, arena.ruleset
    question = Question("mage", "Choose your mage.", partial(_mages, arena))
    answers = yield from table.ask_all(dict.fromkeys(table.seats, question))
    for seat in table.seats:
        answer = answers.get(seat)
        card = ruleset.mages[answer.move["mage"] if answer else min(ruleset.mages)]
        mage = Piece(seat, seat, card, start(seat), life=ruleset.life(card), mana=ruleset.mana)
        arena.board.add(mage)
        arena.players.append(Player(seat, mage, answer.sealed[0] if answer else None))
        arena.emit("mage", seat=seat, mage=card.id, zone=mage.zone)
    # Rule 12.
    (side,) = yield from table.roll([2])
    arena.initiative = [seat for seat in table.seats if seat % 2 == side]
    arena.emit("start", side=("inner", "outer")[side], players=len(table.seats))
    yield from settle(arena)
