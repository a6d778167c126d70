"""Checks that a game goes on without a player who leaves, or who is dropped for a lie."""

from random import Random

from p2parena.dealer.stages import Stage
from p2parena.engine import Game
from p2parena.engine.requests import Ask
from p2parena.testing.contract import check_record, check_result
from p2parena.testing.recording import MAX_REQUESTS, Mixed, Recording, record
from p2parena.testing.replays import Stepped, check_replays
from p2parena.testing.violation import Violation, demand

_STEPS_INTO_A_HAND = 8


def check_drops(game: Game, recording: Recording, rng: Random, drops: int) -> None:
    def begin() -> tuple[Stepped, Mixed]:
        local = Stepped(game, len(recording.decks), ruleset=recording.setup.ruleset, decks=recording.decks)
        return local, Mixed(game, local.setup, Random(0))

    local, chooser = begin()
    first_of_kind: dict[tuple[str, ...], int] = {}
    length = 0
    while local.result is None and length < MAX_REQUESTS:
        first_of_kind.setdefault(local.kind(), length)
        local.step(chooser)
        length += 1
    steps = [(step, awaited) for step in first_of_kind.values() for awaited in (True, False)]
    steps += [(step, rng.random() < 0.5) for step in rng.sample(range(length), min(drops, length))]
    for step, awaited in steps:
        local, chooser = begin()
        for _ in range(step):
            local.step(chooser)
        seats = range(len(local.setup.names))
        seat = rng.choice([seat for seat in seats if (seat in local._match.awaited) == awaited] or seats)
        try:
            _drop_and_finish(local, chooser, seat)
        except Exception as error:
            raise Violation(f"Dropping: seat {seat} left at request {step}, and then: {error!r}") from error


def _drop_and_finish(local: Stepped, chooser: Mixed, seat: int) -> None:
    request = local._match.request
    before = local.prompts() if isinstance(request, Ask) else {}
    local.leave(seat)
    for other, prompt in local.prompts().items() if before and local._match.request is request else ():
        demand(prompt.options == before[other].options, "Dropping", "the open question's options changed")
    _finish(local, chooser)


def _finish(local: Stepped, chooser: Mixed) -> None:
    for _ in range(MAX_REQUESTS):
        if local._match.request is None:
            check_result(local.result, len(local.setup.names))
            for event in local.events:
                check_record(event, f"the event {event['kind']!r}")
                local.rules.narrate(event, local.eyes(None))
            check_record(local.rules.view(local.eyes(None)), "the view")
            return
        local.step(chooser)
    raise Violation("the game does not end")


def check_redeal(game: Game, first: Recording, seed: int) -> None:
    """The same game again, with a leaver after the first cards were dealt or flipped, under both dealers."""
    steps = [step for step, (_, stage) in first.shared_steps.items() if stage in (Stage.DEAL, Stage.FLIP)]
    leave_at = min(steps or first.shared_steps) + Random(seed).randint(1, _STEPS_INTO_A_HAND)
    recording = record(game, len(first.decks), first.setup.ruleset, first.decks[0], seed, leave_at)
    check_replays(game, recording)


def check_lies(game: Game, honest: Recording, seed: int) -> None:
    """The same game again for each kind of proof. A liar's leaving brings up more kinds, in the redeal."""
    tried: set[tuple[type, Stage]] = set()
    games: list[tuple[Recording, tuple[int, ...]]] = [(honest, ())]
    while games:
        recording, lies_at = games.pop(0)
        earlier = max(lies_at, default=-1)
        later = [(step, kind) for step, kind in recording.shared_steps.items() if step > earlier]
        for kind in dict.fromkeys(kind for _, kind in later if kind not in tried):
            tried.add(kind)
            # Not the first such step, because rules may simply deal again before a hand is under way.
            step = max([step for step, each in later if each == kind][:_STEPS_INTO_A_HAND])
            try:
                games.append((_play_with_liars(game, honest, seed, (*lies_at, step)), (*lies_at, step)))
            except Exception as error:
                cause = str(error) if isinstance(error, Violation) else repr(error)
                lie = f"a seat lied in its {kind[1].value} at step {step}"
                raise Violation(f"Lying: {lie}, and then: {cause}") from error


def _play_with_liars(game: Game, honest: Recording, seed: int, lies_at: tuple[int, ...]) -> Recording:
    recording = record(game, len(honest.decks), honest.setup.ruleset, honest.decks[0], seed, lies_at=lies_at)
    local = check_replays(game, recording)
    local._rng = Random(seed)
    _finish(local, Mixed(game, local.setup, Random(seed)))
    return recording
