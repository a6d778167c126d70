"""All that one seat knows at one question, and the whole games that fit it.

It is made from the game's public steps and that seat's own eyes, and is never handed a dealer or another
seat's secrets. That is why a sample cannot depend on the true hidden cards.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import islice
from random import Random
from typing import Any

from p2parena.engine.clues import ruled_out
from p2parena.engine.game import Game, Moment, Setup
from p2parena.engine.local import LocalGame
from p2parena.engine.match import Match
from p2parena.engine.requests import Ask, Eyes, Handle
from p2parena.engine.steps import Replies, Step, copied
from p2parena.engine.unseen import Barred, Unseen
from p2parena.errors import InputError

MAX_STEPS_READ_FOR_CLUES = 64
"""More than a hand of Hearts. Reading a move lists its question's options dozens of times."""


class Knowledge:
    """It runs its own copy of the rules, so it works in any thread while the real game goes on."""

    def __init__(self, game: Game, setup: Setup, steps: Sequence[Step], eyes: Eyes) -> None:
        assert eyes.seat is not None
        self._game, self._setup, self._steps = game, setup, steps
        self._seat, self._eyes = eyes.seat, eyes
        self._match = Match(game, setup)
        self._known: dict[Handle, Any] = {}
        self._public_read = self._private_read = 0
        self._was_asked = False
        history = [self._moment(None)]
        for step in steps:
            self._match.repeat(step)
            history.append(self._moment(step))
        self.history = tuple(history)

    def sample(self, rng: Random) -> LocalGame:
        faces: dict[Handle, Any] = self._known | self._unseen.draw(self._barred, rng)
        faces |= self._guess(faces, rng)
        decks = list(self._setup.decks)
        decks[self._seat] = self._eyes.deck
        chance = Random(rng.getrandbits(64))
        sample = LocalGame._replayed(self._game, self._setup, self._steps, decks, chance)
        sample._hide(faces)
        return sample

    def _moment(self, step: Step | None) -> Moment:
        ledger = self._match.ledger
        turned_up = list(islice(reversed(ledger.public.items()), len(ledger.public) - self._public_read))
        seen = dict(reversed(turned_up))
        # Only what the steps say that this seat was shown, so eyes that have seen more since add nothing.
        for handle in ledger.shown_to[self._seat][self._private_read :]:
            if (face := self._eyes._recall(handle)) is not None:
                seen[handle] = face
        self._public_read, self._private_read = len(ledger.public), len(ledger.shown_to[self._seat])
        self._known.update(seen)
        replies = step[1] if step is not None and step[0] == "answer" else []
        moves = {seat: copied(move) for seat, move, _, _ in replies if self._was_asked}
        self._was_asked = isinstance(self._match.request, Ask)
        return Moment(moves, seen, self._match.take_events())

    def _guess(self, faces: Mapping[Handle, Any], rng: Random) -> dict[Handle, Any]:
        ledger = self._match.ledger
        sealed = [handle for handle in ledger.owners if handle not in faces]
        if not sealed:
            return {}
        eyes = Eyes(ledger.public, faces, self._seat, self._eyes.deck)
        guesses = self._match.rules.guess_sealed(eyes, rng)
        for handle in sealed:
            if guesses.get(handle) is None:
                raise InputError(
                    f"{self._game.title} cannot be sampled here. Seat {ledger.owners[handle]} has sealed a"
                    f" choice, and the game's `Rules.guess_sealed` gives no value for its handle, {handle}.",
                    "no-guess",
                )
        return {handle: guesses[handle] for handle in sealed}

    @cached_property
    def _unseen(self) -> Unseen:
        return Unseen(self._match.ledger.rearranged, self._known)

    @cached_property
    def _barred(self) -> Barred:
        possible = self._unseen.possible()
        barred: dict[Handle, set[str]] = {}
        if not possible:
            return barred
        match = Match(self._game, self._setup)
        for number, step in enumerate(self._steps):
            if step[0] == "answer" and len(self._steps) - number <= MAX_STEPS_READ_FOR_CLUES:
                for card, face in self._clues(match, step[1], possible):
                    barred.setdefault(card, set()).add(face)
            match.repeat(step)
        return barred

    def _clues(
        self, match: Match, replies: Replies, possible: Mapping[Handle, Sequence[str]]
    ) -> list[tuple[Handle, str]]:
        if not isinstance(match.request, Ask):
            return []
        ledger, clues = match.ledger, list[tuple[Handle, str]]()
        for seat, move, _, _ in replies:
            # A leaver's cards may have been dealt again since.
            if seat == self._seat or seat in self._match.left:
                continue
            held = [card for card in ledger.shown_to[seat] if ledger.can_show(seat, card)]
            if unknown := {card: possible[card] for card in held if card in possible}:
                known = {card: self._known[card] for card in held if card in self._known}
                eyes_with = partial(Eyes, ledger.public, seat=seat, deck=self._setup.decks[seat])
                clues += ruled_out(match.request.questions[seat], move, eyes_with, known, unknown)
        return clues
