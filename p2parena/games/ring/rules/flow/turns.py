"""Rules 14 and 15: who acts when, and how a big table acts in parallel."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from p2parena.engine import Eyes, Option, Play, Question
from p2parena.games.ring.rules.actions import casting, hidden
from p2parena.games.ring.rules.actions.activation import activate
from p2parena.games.ring.rules.flow.ending import eliminate_players
from p2parena.games.ring.rules.legal import choices
from p2parena.games.ring.rules.model.records import move_of
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.types import AgainEvent, Move, PassEvent, Topic


class Turn(NamedTuple):
    """A kind of turn: the question that it asks, and which seats are due to be asked."""

    topic: Topic
    text: str
    options: Callable[[Arena, int, Eyes], Iterable[Option]]
    is_due: Callable[[Arena, int], bool]
    order: str | None = None
    in_waves: bool = True
    """Whether neighbours must wait for each other."""


def _can_quickcast(arena: Arena, seat: int) -> bool:
    player = arena.players[seat]
    return player.quickcast and any(plan.caster.is_mage for plan in player.plans)


def _has_free_action(arena: Arena, seat: int) -> bool:
    return _can_quickcast(arena, seat) or bool(arena.face_down(seat))


def _can_deploy(arena: Arena, seat: int) -> bool:
    return any(not plan.caster.is_mage for plan in arena.players[seat].plans)


def _has_active(arena: Arena, seat: int) -> bool:
    return bool(arena.active(seat))


DEPLOY = Turn("deploy", "Deploy from your spawnpoint?", choices.deployments, _can_deploy, in_waves=False)
FIRST_QUICKCAST = Turn(
    "quickcast", "Before anyone acts: quickcast or reveal?", choices.quickcasts, _has_free_action, "quickcast"
)
ACTIVATE = Turn("activate", "Your turn. Who acts?", choices.activations, _has_active)
QUICKCAST_AFTER = Turn(
    "quickcast", "Quickcast straight after that action?", choices.quickcasts, _can_quickcast, "quickcast"
)
FINAL_QUICKCAST = Turn(
    "quickcast", "The round is ending. Use your quickcast?", choices.quickcasts, _can_quickcast, "last-call"
)


def _resolve(arena: Arena, seat: int, move: Move) -> Play[bool]:
    """Returns whether that ends the player's turn."""
    match move["do"]:
        case "pass":
            return True
        case "reveal":
            hidden.reveal(arena, arena.board.pieces[move["piece"]], arena.ruleset.cards[move["card"]])
            return False
        case "quickcast" | "deploy":
            if move["do"] == "quickcast":
                arena.players[seat].quickcast = False
            yield from casting.cast(arena, move)
            return False
        case "cast" | "attack" | "guard" | "rest":
            yield from activate(arena, move)
            return True
    raise AssertionError(f"no turn offers {move}")


def _is_legal(arena: Arena, turn: Turn, seat: int, move: Move) -> bool:
    return any(move_of(option) == move for option in turn.options(arena, seat, arena.public_eyes(seat)))


def take_turns(arena: Arena, turn: Turn, seats: list[int]) -> Play[list[int]]:
    """One turn for each of these seats, in waves. Returns those that did not pass.

    A wave takes, in order, each seat that is immune to all that it has taken so far. They declare at once,
    and their moves resolve in order. Whoever has more to do, or must choose again, stays for the next.
    """
    acted = []
    waiting = list(seats)
    while waiting := [seat for seat in waiting if arena.players[seat].alive and turn.is_due(arena, seat)]:
        wave: list[int] = []
        for seat in waiting:
            if not turn.in_waves or all(arena.board.immune(seat, ahead) for ahead in wave):
                wave.append(seat)
        questions = {
            seat: Question(turn.topic, turn.text, partial(turn.options, arena, seat), turn.order)
            for seat in wave
        }
        answers = yield from arena.table.ask_all(questions)
        board_changed = False
        for seat in wave:
            if seat not in answers or not arena.players[seat].alive:
                continue
            move = move_of(answers[seat])
            if board_changed and not _is_legal(arena, turn, seat, move):
                arena.emit(AgainEvent(kind="again", seat=seat))
                continue
            if (yield from _resolve(arena, seat, move)):
                waiting.remove(seat)
                if move["do"] != "pass":
                    acted.append(seat)
                elif turn is ACTIVATE:
                    arena.emit(PassEvent(kind="pass", seat=seat))
            if move["do"] != "pass":
                board_changed = True
            # Leaving waits for the wave's end, so that nobody can dodge a declared blow by resigning.
            yield from eliminate_players(arena, departures=False)
        yield from eliminate_players(arena)
    return acted


def in_initiative_order(arena: Arena, turn: Turn) -> Play[None]:
    for group in arena.groups():
        yield from take_turns(arena, turn, group)


def deployment(arena: Arena) -> Play[None]:
    """A spawnpoint summons into its own zone and touches nobody, so all declare at once."""
    yield from take_turns(arena, DEPLOY, arena.in_order())


def creature_actions(arena: Arena) -> Play[None]:
    while any(_has_active(arena, seat) for seat in arena.living):
        for group in arena.groups():
            acted = yield from take_turns(arena, ACTIVATE, group)
            yield from take_turns(arena, QUICKCAST_AFTER, acted)
