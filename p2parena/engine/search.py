"""The `search` bot: information-set Monte Carlo, for any game."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from p2parena.engine.game import Bot, BotMaker, Prompt, Setup
from p2parena.engine.local import LocalGame
from p2parena.engine.requests import Menu
from p2parena.errors import InputError

_PLAYOUTS = 200
_WORK_PER_PLAYOUT = 350
"""Work stands in for time, so that a seed repeats. A unit is about as much as one event takes to replay."""
_WORK_PER_DECISION = 4
_LEAST_WORK = 7000
"""So that a budget of a few playouts is not less than one long playout."""


def search_bot(playouts: int = _PLAYOUTS) -> BotMaker:
    """A `search` bot that plays at most this many games on for each move. Raises `InputError`.

    Where playouts are long it makes fewer, so that a late move takes no longer than an early one.
    """
    if type(playouts) is not int or playouts < 2:
        raise InputError(f"A search needs at least 2 playouts, not {playouts!r}.")
    return _Maker(playouts)


@dataclass(frozen=True)
class _Maker:
    """Not a closure, so that it can be sent to a worker process."""

    playouts: int
    __name__ = "search"

    def __call__(self, setup: Setup, rng: Random) -> Bot:
        def choose(prompt: Prompt) -> int:
            if len(prompt.options) == 1:
                return 0
            try:
                return _Search(prompt, self.playouts, rng).best()
            except Exception as error:
                # An imagined game can trip the rules up, and that must not end the real one.
                _warn(error, warned)
                return rng.randrange(len(prompt.options))

        warned: set[type] = set()
        return choose


def _warn(error: Exception, warned: set[type]) -> None:
    if type(error) not in warned:
        warned.add(type(error))
        cause = str(error) if isinstance(error, InputError) else f"An imagined game raised {error!r}."
        warnings.warn(f"The search bot moves at random where it cannot search. {cause}", stacklevel=2)


class _Outcome(NamedTuple):
    won: int
    """1 for a win, -1 if only others won, and otherwise 0."""
    lead: int
    """How far the seat's score is ahead of the others', all added up."""


class _Search:
    """One move's thinking. It tries each option on the same samples, and drops the worse half in stages."""

    def __init__(self, prompt: Prompt, playouts: int, rng: Random) -> None:
        assert prompt.seat is not None
        self._prompt, self._seat, self._rng = prompt, prompt.seat, rng
        self._most_playouts, self._most_work = playouts, max(playouts * _WORK_PER_PLAYOUT, _LEAST_WORK)
        self._replay_work = sum(1 + len(each.events) + len(each.moves) for each in prompt.history)
        self._playouts = self._work = 0
        self._outcomes: dict[int, list[_Outcome]] = {}

    def best(self) -> int:
        options = list(range(len(self._prompt.options)))
        self._rng.shuffle(options)
        if 2 * self._replay_work > self._most_work:
            return options[0]
        self._try_out(options, first=True)
        options = list(self._outcomes)
        count, stages = len(options), (len(options) - 1).bit_length()
        while True:
            halvings = int(self._spent(self._playouts) * stages)
            options = self._ranked(options)[: max(2, -(-count >> halvings))]
            if self._spent(self._playouts + len(options)) > 1:
                return options[0]
            self._try_out(options, first=False)

    def _spent(self, playouts: int) -> float:
        """The share of the budget that so many playouts take, if they are like those so far."""
        return playouts * max(1 / self._most_playouts, self._work / self._playouts / self._most_work)

    def _try_out(self, options: Sequence[int], *, first: bool) -> None:
        """The same cards and luck for each, so that their outcomes differ by the move more than by chance."""
        sample, seed = self._prompt.sample(self._rng), self._rng.getrandbits(64)
        for done, option in enumerate(options):
            # Of very many options only some get a try, since one playout each would tell little.
            if first and done >= 2 and self._spent(done + 1) > 1 / 3:
                return
            game = sample if done == len(options) - 1 else sample.copy()
            self._outcomes.setdefault(option, []).append(self._play_out(game, option, Random(seed)))

    def _play_out(self, game: LocalGame, option: int, rng: Random) -> _Outcome:
        scored, events, work = len(game.scores), len(game.events), self._replay_work
        mine: int | None = option
        # A game that random moves never end gets half of the budget for each of two options.
        while game.result is None and len(game.scores) == scored and 2 * work < self._most_work:
            chosen = {}
            for seat, prompt in game.prompts().items():
                options = prompt.options
                chosen[seat] = options[int(rng.random() * len(options))]
                if seat == self._seat and mine is not None:
                    chosen[seat], mine = options[mine], None
                work += _WORK_PER_DECISION + (1 if type(options) is Menu else len(options) // 2)
            game.answer(chosen, check=False)
        self._playouts += 1
        self._work += work + len(game.events) - events
        winners = game.result.winners if game.result else ()
        score = game.scores[-1] if game.scores else None
        lead = 0 if score is None else len(score) * score[self._seat] - sum(score)
        return _Outcome(1 if self._seat in winners else -1 if winners else 0, lead)

    def _ranked(self, options: Sequence[int]) -> list[int]:
        """The best first. Scores have no scale, so a win counts as much as the widest gap between two."""
        leads = [each.lead for option in options for each in self._outcomes[option]]
        win = max(leads) - min(leads) + 1
        return sorted(options, key=lambda at: -sum(each.won * win + each.lead for each in self._outcomes[at]))
