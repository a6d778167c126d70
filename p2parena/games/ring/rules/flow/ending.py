"""Rules 6 and 16 to 19: dying, leaving the table, and the three titles."""

from collections.abc import Mapping
from copy import deepcopy

from p2parena.engine import Play, Result
from p2parena.games.ring.rules.actions import harm
from p2parena.games.ring.rules.flow.audit import audit
from p2parena.games.ring.rules.flow.shrinking import shrink
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.types import Details, EndEvent, NeighboursEvent, OutEvent, Titles
from p2parena.games.ring.types.results import AuditFault


class GameOver(Exception):
    """At most one mage is left, so whatever phase was under way stops."""


def _remove_cards(arena: Arena, seat: int) -> None:
    """Rule 16: a player's cards leave the game with them. Nothing is triggered."""
    board, player = arena.board, arena.players[seat]
    for piece in board.owned(seat):
        for attached in board.attached(seat, piece):
            if attached.seat != seat:
                harm.discard(arena, attached, "with its bearer")
        board.remove(piece)
    player.plans, player.discard, player.quickcast = [], [], False


def _join_neighbours(arena: Arena) -> None:
    """Rule 6: the players on either side of a gap lose their immunity to each other."""
    living = arena.living
    for seat, other in zip(living, living[1:] + living[:1], strict=True):
        if arena.board.immune(seat, other):
            arena.board.lift_immunity(seat, other)
            arena.emit(NeighboursEvent(kind="neighbours", seats=[seat, other]))


def eliminate_players(arena: Arena, *, departures: bool = True) -> Play[None]:
    """At the end of an activation or a phase, take out the dead and those who left.

    Without `departures`, those who left stay on the board for now. Raises `GameOver`.
    """
    while True:
        killers = {seat: killer for seat, killer in arena.deaths if arena.players[seat].alive}
        leavers = sorted(arena.table.left) if departures else []
        gone = [seat for seat in leavers if arena.players[seat].alive and seat not in killers]
        out = [*killers, *gone]
        if not out:
            return
        for seat in out:
            arena.players[seat].alive = False
            arena.table.eliminate(seat)
            arena.emit(
                OutEvent(
                    kind="out", seat=seat, how="killed" if seat in killers else "left", by=killers.get(seat)
                )
            )
            _remove_cards(arena, seat)
        _join_neighbours(arena)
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
    killers = [death.killer for death in arena.deaths if death.killer is not None]
    kills = {player.seat: arena.kills(player.seat) for player in players}
    lives = {seat: players[seat].mage.life - players[seat].mage.damage for seat in living}

    def passed(seats: list[int]) -> list[int]:
        return [seat for seat in seats if players[seat].audit == "passed"]

    titles = Titles(
        first_kill=passed(killers[:1]), most_kills=passed(_best(kills)), last_alive=passed(_best(lives))
    )
    faults = [
        AuditFault(seat=player.seat, outcome=player.audit, reason=player.audit_reason)
        for player in players
        if player.audit in ("failed", "skipped")
    ]
    arena.emit(
        EndEvent(
            kind="end",
            how="limit" if len(living) > 1 else "last-mage",
            round=arena.round,
            titles=deepcopy(titles),
        )
    )
    winners = sorted({*titles["first_kill"], *titles["most_kills"], *titles["last_alive"]})
    return Result(tuple(winners), dict(Details(titles=titles, audit=faults)))
