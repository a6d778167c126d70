"""Before round 1: each player's mage and book, and the first initiative."""

from collections.abc import Iterator
from functools import partial

from p2parena.engine import Answer, Eyes, Option, Play, Question
from p2parena.games.ring.rules.flow.ending import eliminate_players
from p2parena.games.ring.rules.flow.initiative import draw_initiative
from p2parena.games.ring.rules.model.board import Piece
from p2parena.games.ring.rules.model.books import book_faults
from p2parena.games.ring.rules.model.cards import Card, Ruleset
from p2parena.games.ring.rules.model.geometry import start
from p2parena.games.ring.rules.model.records import move_of, offer
from p2parena.games.ring.rules.model.state import Arena, Player
from p2parena.games.ring.types import MageEvent


def _mages(arena: Arena, eyes: Eyes) -> Iterator[Option]:
    """A book that was brought makes the same move as a ready-made one, so nobody can tell which it is."""
    mages = arena.ruleset.mages
    if eyes.deck is not None and (own := mages.get(eyes.deck["mage"])):
        book = eyes.deck["spells"]
        if not any(book_faults(book, own, arena.ruleset)):
            yield offer({"do": "mage", "mage": own.id}, seals=(book,))
    for mage in mages.values():
        yield offer({"do": "mage", "mage": mage.id}, seals=(dict(mage.book),))


def _chosen_mage(ruleset: Ruleset, answer: Answer | None) -> Card:
    """A player who left before choosing gets the first mage."""
    if answer is None:
        return ruleset.mages[min(ruleset.mages)]
    move = move_of(answer)
    assert move["do"] == "mage"
    return ruleset.mages[move["mage"]]


def set_up(arena: Arena) -> Play[None]:
    table, ruleset = arena.table, arena.ruleset
    question = Question("mage", "Choose your mage.", partial(_mages, arena))
    answers = yield from table.ask_all(dict.fromkeys(table.seats, question))
    for seat in table.seats:
        answer = answers.get(seat)
        card = _chosen_mage(ruleset, answer)
        mage = Piece(seat, seat, card, start(seat), life=ruleset.life(card), mana=ruleset.mana)
        arena.board.add(mage)
        arena.players.append(Player(seat, mage, answer.sealed[0] if answer else None))
        arena.emit(MageEvent(kind="mage", seat=seat, mage=card.id, zone=mage.zone))
    yield from draw_initiative(arena)
    yield from eliminate_players(arena)
