"""The audit: a player who is out, or who lasts to the end, opens all that they sealed."""

from collections import Counter
from collections.abc import Iterator

from p2parena.engine import Handle, Play
from p2parena.games.ring.rules.model.books import book_faults
from p2parena.games.ring.rules.model.naming import player_name
from p2parena.games.ring.rules.model.state import Arena, Player
from p2parena.games.ring.types import AuditEvent

_OPENED_AT_ONCE = 200
"""So that the openings of even the longest game fit in a message."""


def _sealed(player: Player) -> list[Handle]:
    if player.book is None:
        return []
    return [player.book, *(handle for handle, taken in player.book_changes if taken > 0)]


def _faults(arena: Arena, player: Player) -> Iterator[str]:
    """Each check may take for granted that those before it found nothing."""
    assert player.book is not None
    ruleset, face = arena.ruleset, arena.table.face
    book = face(player.book)
    yield from (f"illegal book: {fault}" for fault in book_faults(book, player.mage.card, ruleset))
    out = Counter[str]()
    for handle, taken in player.book_changes:
        card = ruleset.card(face(handle))
        if card is None or card.id not in book:
            yield f"planned {card.name if card else 'something'} that is not in the book"
            return
        out[card.id] += taken
        if out[card.id] > book[card.id]:
            yield f"used more copies of {card.name} than the book holds"
    for handle, (kinds, beside) in player.placed.items():
        card = ruleset.cards[face(handle)]
        if card.type != "enchantment":
            yield f"cast {card.name} face down, which is no enchantment"
        elif card.target not in kinds:
            yield f"put {card.name} face down on an illegal target"
        elif card.id in map(face, beside):
            yield f"put {card.name} where a copy of their own lay"
        elif card.trigger in player.denied_triggers.get(handle, ()):
            yield f"did not reveal {card.name} when it was triggered"


def _report(arena: Arena, player: Player) -> None:
    name = player_name(arena.table.names, player.seat)
    if player.audit == "failed":
        arena.table.report(player.seat, f"{name} failed the audit: {player.audit_reason}.", proved=True)
    elif player.audit == "skipped":
        text = f"{name} skipped the audit by leaving, so their hidden cards were never checked."
        arena.table.report(player.seat, text, proved=False)


def audit(arena: Arena, seats: list[int]) -> Play[None]:
    table = arena.table
    sealed = {seat: _sealed(arena.players[seat]) for seat in seats}
    for first in range(0, max(map(len, sealed.values()), default=0), _OPENED_AT_ONCE):
        yield from table.show({seat: sealed[seat][first : first + _OPENED_AT_ONCE] for seat in seats})
    for seat in seats:
        player = arena.players[seat]
        if not sealed[seat] or any(table.face(handle) is None for handle in sealed[seat]):
            player.audit, player.audit_reason = "skipped", "left without opening their cards"
        else:
            player.audit_reason = next(_faults(arena, player), "")
            player.audit = "failed" if player.audit_reason else "passed"
        arena.emit(AuditEvent(kind="audit", seat=seat, outcome=player.audit, reason=player.audit_reason))
        _report(arena, player)
