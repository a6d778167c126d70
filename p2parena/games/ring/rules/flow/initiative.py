"""Rules 12 and 13: who holds the initiative markers. `Arena.groups` turns that into an order of play."""

from p2parena.engine import Play
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.types import MarkerLostEvent, StartEvent


def draw_initiative(arena: Arena) -> Play[None]:
    """Rule 12: chance gives a marker to every inner player, or to every outer one."""
    seats = arena.table.seats
    (side,) = yield from arena.table.roll([2])
    arena.initiative = [seat for seat in seats if seat % 2 == side]
    arena.emit(StartEvent(kind="start", side="inner" if side == 0 else "outer", players=len(seats)))


def pass_initiative(arena: Arena) -> None:
    """Rule 13: each marker passes one seat clockwise, and leaves the game if that player is defeated."""
    if arena.table.version == 1:
        _pass_skipping_the_dead(arena)
        return
    reached = sorted((seat + 1) % len(arena.players) for seat in arena.initiative)
    arena.initiative = [seat for seat in reached if arena.players[seat].alive]
    for seat in reached:
        if not arena.players[seat].alive:
            arena.emit(MarkerLostEvent(kind="marker-lost", seat=seat))


def _pass_skipping_the_dead(arena: Arena) -> None:
    """Rules version 1: a dead seat takes only the first marker that reaches it, and never the last one."""
    markers, passed = len(arena.initiative), []
    for seat in arena.initiative:
        while True:
            seat = (seat + 1) % len(arena.players)
            if arena.players[seat].alive:
                passed.append(seat)
                break
            if seat not in arena.markers_lost_at and markers > 1:
                arena.markers_lost_at.append(seat)
                markers -= 1
                arena.emit(MarkerLostEvent(kind="marker-lost", seat=seat))
                break
    arena.initiative = sorted(set(passed))
