"""One check that a game keeps its side of the engine's bargain."""

import os
import subprocess
import sys
from collections.abc import Iterable
from importlib import import_module
from random import Random

from p2parena.engine import Game, LocalGame, Prompt, Record, Rules
from p2parena.errors import InputError
from p2parena.loading import StrPath, load_ruleset
from p2parena.registry import find_game
from p2parena.testing.contract import (
    check_data,
    check_declaration,
    check_files,
    sample_deck,
)
from p2parena.testing.leavers import check_drops, check_lies, check_redeal
from p2parena.testing.recording import MAX_REQUESTS, Mixed, Recording, record
from p2parena.testing.replays import check_replays
from p2parena.testing.violation import Violation, demand
from p2parena.wire import shapes
from p2parena.wire.codec import digest, flatten, pack, unflatten, unpack

_OTHER_PROCESS_SECONDS = 600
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
    - a lie in each kind of proof about mixed cards is refused, and it still ends with the liar dropped;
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
        check_replays(game, recording)
        _check_hash_seeds(game, recording, seed)
        check_drops(game, recording, Random(seed), drops)
        _check_guesses(game, recording, Random(seed))
        if recording.shared_steps:
            check_lies(game, recording, seed)
            check_redeal(game, recording, seed)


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
