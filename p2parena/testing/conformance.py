"""One check that a game keeps its side of the engine's bargain."""

import os
import subprocess
import sys
from collections.abc import Iterable
from importlib import import_module
from random import Random
from typing import Any

from p2parena.dealer.stages import Stage
from p2parena.engine import Eyes, Game, Handle, LocalGame, Prompt, Record, Rules
from p2parena.engine.match import Match
from p2parena.engine.requests import Ask
from p2parena.errors import InputError, ProtocolError
from p2parena.loading import StrPath, load_ruleset
from p2parena.registry import find_game
from p2parena.testing.contract import (
    check_data,
    check_declaration,
    check_files,
    check_record,
    check_result,
    check_scores,
    sample_deck,
)
from p2parena.testing.recording import MAX_REQUESTS, Mixed, Recording, SameDraws, record, sight
from p2parena.testing.violation import Violation, demand
from p2parena.wire import shapes
from p2parena.wire.codec import digest, flatten, pack, unflatten, unpack

_OTHER_PROCESS_SECONDS = 600
_STEPS_INTO_A_HAND = 8
_GUESSES_TRIED = 3


def check_game(
    game: str | Game,
    *,
    players: Iterable[int] | None = None,
    ruleset: StrPath | Record | None = None,
    seed: int = 0,
    drops: int = 20,
) -> None:
    """Play one game for each number of `players` (by default the two smallest), and raise `Violation` unless:

    - its built-in rulesets and its deck template hold, and junk in their place gets an `InputError`;
    - its moves, events, views, words and result have the right shapes;
    - every peer accepts the options that are offered, and the game ends;
    - the plain and the cryptographic dealer give the same events from the same draws;
    - no view, prompt or event depends on another seat's hidden cards;
    - it is the same game under other values of `PYTHONHASHSEED`;
    - it still ends when a player is dropped: at each kind of request, and at `drops` others;
    - if it mixes cards, all of this holds under both dealers when a player leaves in mid-hand;
    - each score has a whole number for each seat;
    - if it has a `guess_sealed`, that covers every sealed choice, repeats, and proves nobody a cheat.

    Seat 0 brings the template's deck, if the ruleset takes one.
    The `Game` must be a module-level name, or be in the `earlier` of one, so that another process can
    import it. Only this version is played: check an earlier one by `find_game(game, version=...)`.
    """
    game = find_game(game)
    check_declaration(game)
    check_files(game, Random(seed))
    ruleset = load_ruleset(game, ruleset)
    for count in game.players[:2] if players is None else players:
        game.check_players(count)
        recording = record(game, count, ruleset, sample_deck(game, ruleset), seed)
        _check_secrecy(game, recording)
        _check_plain_dealer(game, recording)
        _check_hash_seeds(game, recording, seed)
        _check_drops(game, recording, Random(seed), drops)
        _check_guesses(game, recording, Random(seed))
        if recording.shared_steps:
            _check_redeal(game, recording, seed)


def _check_redeal(game: Game, first: Recording, seed: int) -> None:
    """The same game again, with a leaver after the first cards were dealt or flipped, under both dealers."""
    steps = [step for step, stage in first.shared_steps.items() if stage in (Stage.DEAL, Stage.FLIP)]
    leave_at = min(steps or first.shared_steps) + Random(seed).randint(1, _STEPS_INTO_A_HAND)
    recording = record(game, len(first.decks), first.setup.ruleset, first.decks[0], seed, leave_at)
    _check_secrecy(game, recording)
    _check_plain_dealer(game, recording)


def _check_secrecy(game: Game, recording: Recording) -> None:
    """Each onlooker's game is run again, in a copy of the rules that never met anyone else's secrets."""
    for onlooker, sights in enumerate(recording.sights):
        seat = onlooker if onlooker < len(recording.setup.names) else None
        match, secrets = Match(game, recording.setup), dict[Handle, Any]()
        for step, seen in enumerate(sights):
            eyes = Eyes(match.ledger.public, secrets, seat, None if seat is None else recording.decks[seat])
            asked = isinstance(match.request, Ask) and onlooker in match.awaited
            prompt = match.prompt(onlooker, eyes) if asked else None
            who = "a spectator" if seat is None else f"seat {seat}"
            same = sight(match.rules, eyes, match.take_events(), prompt) == seen
            demand(
                same,
                "Private hands",
                f"what {who} sees at request {step} depends on others' secrets, or on luck",
            )
            for turn in recording.turns[step : step + 1]:
                secrets = {} if seat is None else turn.secrets[seat]
                for call in turn.calls:
                    call(match)


def _check_plain_dealer(game: Game, recording: Recording) -> None:
    decks = recording.decks
    local = _Stepped(game, len(decks), SameDraws(recording), ruleset=recording.setup.ruleset, decks=decks)
    try:
        for turn in recording.turns:
            if turn.leaver is not None:
                local.leave(turn.leaver)
            elif turn.options:
                local.answer(turn.options)
            else:
                local.deal_once()
    except (ValueError, ProtocolError) as error:
        raise Violation(f"Both dealers: the plain one asks other questions: {error}") from error
    same = flatten(local.events) == flatten(recording.events) and local.result == recording.result
    demand(same, "Both dealers", "the same draws and answers give other events")
    check_scores(local.scores, len(decks))


def _check_guesses(game: Game, recording: Recording, rng: Random) -> None:
    """Samples are taken at a few questions of an honest game, and played to their end."""
    local = LocalGame(game, len(recording.decks), ruleset=recording.setup.ruleset, decks=recording.decks)
    if type(local.rules).guess_sealed is Rules.guess_sealed:
        return
    prompts = _play_on(game, local, rng)
    for part in range(1, _GUESSES_TRIED + 1) if prompts else ():
        prompt, seed = prompts[part * len(prompts) // (_GUESSES_TRIED + 1)], rng.random()
        try:
            sample, again = prompt.sample(Random(seed)), prompt.sample(Random(seed))
        except InputError as error:
            raise Violation(f"Guesses: {error}") from error
        for secrets in sample._secrets:
            check_data(list(secrets.values()), "what `guess_sealed` returns")
        repeats = sample._secrets == again._secrets
        demand(repeats, "Guesses", "`guess_sealed` must change nothing, and take all its luck from `rng`")
        try:
            _play_on(game, sample, rng)
        except Exception as error:
            raise Violation(f"Guesses: a game with guessed values cannot be played on: {error!r}") from error
        for finding in sample.findings:
            demand(not finding.proved, "Guesses", f"an honest player is guessed to cheat: {finding.text}")


def _play_on(game: Game, local: LocalGame, rng: Random) -> list[Prompt]:
    """Finish a game, and return its prompts."""
    chooser, asked = Mixed(game, local.setup, rng), list[Prompt]()
    for _ in range(MAX_REQUESTS):
        if not (prompts := local.prompts()):
            return asked
        asked += prompts.values()
        local.answer({seat: chooser.choose(seat, prompt) for seat, prompt in prompts.items()})
    raise Violation("the game does not end")


def _fingerprint(recording: Recording) -> str:
    assert recording.result is not None
    return digest(
        "game", recording.sights, flatten([recording.result.winners, recording.result.details])
    ).hex()


def _importable_name(game: Game) -> tuple[str, str]:
    """The module and the name under which another process can import this game, or a later version of it."""
    found = []
    for module_name, module in list(sys.modules.items()):
        for name, value in list(getattr(module, "__dict__", {}).items()):
            # Not isinstance, which would wake other libraries' lazy objects.
            if type(value) is type(game) and any(each is game for each in (value, *value.earlier)):
                found.append((module_name, name))
    found = [(module_name, name) for module_name, name in found if module_name != "__main__"]
    demand(found, "Any hash seed", "another process must import this Game, so define it in a module")
    in_its_own_package = [place for place in found if game.rules.__module__.startswith(place[0])]
    return (in_its_own_package or found)[0]


def _check_hash_seeds(game: Game, recording: Recording, seed: int) -> None:
    arguments = [len(recording.decks), recording.setup.ruleset, recording.decks[0], seed]
    job = pack(flatten([*_importable_name(game), game.version, *arguments]))
    for hash_seed in ("1", "2"):
        other = subprocess.run(
            [sys.executable, "-c", f"import {__name__} as check; check._play_here()"],
            input=job,
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            timeout=_OTHER_PROCESS_SECONDS,
            check=False,
        )
        same = other.stdout.decode(errors="replace").endswith(_fingerprint(recording))
        detail = other.stderr.decode(errors="replace")[-500:]
        demand(same, "Any hash seed", f"PYTHONHASHSEED={hash_seed} gives another game. {detail}")


def _play_here() -> None:
    module, name, version, *arguments = unflatten(unpack(sys.stdin.buffer.read(), shapes.data, "the job"))
    game = find_game(getattr(import_module(module), name), version=version)
    sys.stdout.write(_fingerprint(record(game, *arguments)))


class _Stepped(LocalGame):
    """Stops at every request, and not only at decisions."""

    def _deal(self) -> None:
        self.events += self._match.take_events()

    def kind(self) -> tuple[str, ...]:
        request = self._match.request
        topics = (
            sorted({each.topic for each in request.questions.values()}) if isinstance(request, Ask) else []
        )
        return (type(request).__name__, *topics)

    def step(self, chooser: Mixed) -> None:
        if isinstance(self._match.request, Ask):
            self.answer({seat: chooser.choose(seat, prompt) for seat, prompt in self.prompts().items()})
        else:
            self.deal_once()

    def deal_once(self) -> None:
        if self._match.request is None or isinstance(self._match.request, Ask):
            raise ValueError("it has nothing to deal")
        self._deal_once()
        self._deal()


def _check_drops(game: Game, recording: Recording, rng: Random, drops: int) -> None:
    def begin() -> tuple[_Stepped, Mixed]:
        local = _Stepped(game, len(recording.decks), ruleset=recording.setup.ruleset, decks=recording.decks)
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


def _drop_and_finish(local: _Stepped, chooser: Mixed, seat: int) -> None:
    request = local._match.request
    before = local.prompts() if isinstance(request, Ask) else {}
    local.leave(seat)
    for other, prompt in local.prompts().items() if before and local._match.request is request else ():
        demand(prompt.options == before[other].options, "Dropping", "the open question's options changed")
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
