"""Rules 6 and 16 to 19: death, and the three titles."""

from collections.abc import Mapping

from p2parena.engine import Play, Result
from p2parena.games.ring.rules.actions import harm
from p2parena.games.ring.rules.flow.audit import audit
from p2parena.games.ring.rules.flow.shrinking import shrink
from p2parena.games.ring.rules.model.state import Arena


class GameOver(Exception):
    """At most one mage is left, so whatever phase was under way stops."""


def _clear_away(arena: Arena, seat: int) -> None:
    """Rule 16. Nothing is triggered."""
    board, player = arena.board, arena.players[seat]
    for piece in board.owned(seat):
        for borne in board.attached(seat, piece):
            if borne.seat != seat:
                harm.discard(arena, borne, "with its bearer")
        board.remove(piece)
    player.plans, player.discard, player.quickcast = [], [], False


def _close_ranks(arena: Arena) -> None:
    """Rule 6."""
    living = arena.living
    for seat, other in zip(living, living[1:] + living[:1], strict=True):
        if arena.board.immune(seat, other):
            arena.board.lift_immunity(seat, other)
            arena.emit("neighbours", seats=[seat, other])


def settle(arena: Arena, *, departures: bool = True) -> Play[None]:
    """At the end of an activation or a phase, take out the dead and those who left. Raises `GameOver`."""
    while True:
        killers = {seat: killer for seat, killer in arena.falls if arena.players[seat].alive}
        gone = [
            s for s in sorted(arena.table.left) if departures and arena.players[s].alive and s not in killers
        ]
        if not (out := [*killers, *gone]):
            return
        for seat in out:
            arena.players[seat].alive = False
            arena.table.eliminate(seat)
            arena.emit("out", seat=seat, how="killed" if seat in killers else "left", by=killers.get(seat))
            _clear_away(arena, seat)
        _close_ranks(arena)
        shrink(arena)
        yield from audit(arena, out)
        if len(arena.living) <= 1:
            raise GameOver


def _best(scores: Mapping[int, int]) -> list[int]:
    return [seat for seat, score in scores.items() if score == max(scores.values()) and score > 0]


def finish(arena: Arena) -> Play[Result]:
    """Rules 17 and 19. A title that its holder loses in the audit goes to nobody else."""
    arena.phase = "over"
    living, players = arena.living, arena.players
    yield from audit(arena, living)
    earned = {
        "first_kill": [fall.killer for fall in arena.falls if fall.killer is not None][:1],
        "most_kills": _best({player.seat: arena.kills(player.seat) for player in players}),
        "last_alive": _best({seat: players[seat].mage.life - players[seat].mage.damage for seat in living}),
    }
    titles = {title: [s for s in seats if players[s].audit == "passed"] for title, seats in earned.items()}
    faults = [
        {"seat": player.seat, "outcome": player.audit, "reason": player.audit_reason}
        for player in players
        if player.audit != "passed"
    ]
    arena.emit(
        "end",
        how="limit" if len(living) > 1 else "last-mage",
        round=arena.round,
        titles={title: list(seats) for title, seats in titles.items()},
    )
    winners = sorted({seat for seats in titles.values() for seat in seats})
    return Result(tuple(winners), {"titles": titles, "audit": faults})
