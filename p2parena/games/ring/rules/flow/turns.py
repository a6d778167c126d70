"""Rules 14 and 15: who acts when, and how a big table acts in parallel."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from p2parena.engine import Eyes, Option, Play, Question, Record
from p2parena.games.ring.rules.actions import casting, hidden
from p2parena.games.ring.rules.actions.activation import activate
from p2parena.games.ring.rules.flow.ending import settle
from p2parena.games.ring.rules.legal import choices
from p2parena.games.ring.rules.model.state import Arena


class Turn(NamedTuple):
    topic: str
    text: str
    options: Callable[[Arena, int, Eyes], Iterable[Option]]
    is_due: Callable[[Arena, int], bool]
    order: str | None = None
    clashes: bool = True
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


DEPLOY = Turn("deploy", "Deploy from your spawnpoint?", choices.deployments, _can_deploy, clashes=False)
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


def _resolve(arena: Arena, seat: int, move: Record) -> Play[bool]:
    """Returns whether that ends the player's turn."""
    match move["do"]:
        case choices.PASS:
            return True
        case "reveal":
            hidden.reveal(arena, arena.board.pieces[move["piece"]], arena.ruleset.cards[move["card"]])
            return False
        case "quickcast" | "deploy":
            arena.players[seat].quickcast &= move["do"] == "deploy"
            yield from casting.cast(arena, move)
            return False
    yield from activate(arena, move)
    return True


def _is_legal(arena: Arena, turn: Turn, seat: int, move: Record) -> bool:
    return any(option.move == move for option in turn.options(arena, seat, arena.public_eyes(seat)))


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
            if not turn.clashes or all(arena.board.immune(seat, ahead) for ahead in wave):
                wave.append(seat)
        questions = {
            seat: Question(turn.topic, turn.text, partial(turn.options, arena, seat), turn.order)
            for seat in wave
        }
        answers = yield from arena.table.ask_all(questions)
        disturbed = False
        for seat in wave:
            if seat not in answers or not arena.players[seat].alive:
                continue
            move = answers[seat].move
            if disturbed and not _is_legal(arena, turn, seat, move):
                arena.emit("again", seat=seat)
                continue
            if (yield from _resolve(arena, seat, move)):
                waiting.remove(seat)
                if move["do"] != choices.PASS:
                    acted.append(seat)
                elif turn is ACTIVATE:
                    arena.emit("pass", seat=seat)
            disturbed |= move["do"] != choices.PASS
            # Leaving waits for the wave's end, so that nobody can dodge a declared blow by resigning.
            yield from settle(arena, departures=False)
        yield from settle(arena)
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
