"""A game under the plain dealer: one process, one seed, no cryptography."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from p2parena.engine.game import Bot, Game, Prompt, Result, Setup
from p2parena.engine.match import Match, Reply
from p2parena.engine.requests import (
    Ask,
    Chance,
    Deal,
    Eyes,
    Flip,
    Handle,
    Mix,
    Option,
    Record,
    Redeal,
    Show,
    Shuffle,
)
from p2parena.engine.steps import Step
from p2parena.engine.table import Finding


class LocalGame:
    """For tests, bots and simulation. It knows every card, so it is no way to play with strangers."""

    def __init__(
        self,
        game: Game,
        players: int,
        seed: int | str | Random = 0,
        *,
        ruleset: Record | None = None,
        decks: Sequence[Any] | None = None,
    ) -> None:
        game.check_players(players)
        decks = tuple(decks or [None] * players)
        setup = Setup(
            names=tuple(f"Player {seat + 1}" for seat in range(players)),
            ruleset=game.ruleset() if ruleset is None else ruleset,
            decks=decks if game.public_decks else (None,) * players,
        )
        self._begin(game, setup, decks, seed if isinstance(seed, Random) else Random(seed))
        self._deal()

    def _begin(self, game: Game, setup: Setup, decks: Sequence[Any], rng: Random) -> None:
        self.setup = setup
        self.events: list[Record] = []
        self.decisions = 0
        self._game = game
        self._rng = rng
        self._secrets: list[dict[Handle, Any]] = [{} for _ in decks]
        self._mixed: dict[Handle, str] = {}
        self._match = Match(game, setup)
        self._eyes = [
            Eyes(self._match.ledger.public, self._secrets[seat], seat, deck)
            for seat, deck in enumerate(decks)
        ]
        self._past: list[dict[Handle, Any]] = [{} for _ in decks]
        """What each seat saw of cards that have been mixed again since."""
        for eyes, past in zip(self._eyes, self._past, strict=True):
            eyes._past = past
        self.rules = self._match.rules

    @classmethod
    def _replayed(
        cls, game: Game, setup: Setup, steps: Sequence[Step], decks: Sequence[Any], rng: Random
    ) -> "LocalGame":
        """The game after these steps, with nothing behind its hidden handles yet."""
        local = cls.__new__(cls)
        local._begin(game, setup, decks, rng)
        for step in steps:
            local._match.repeat(step)
        local.events = local._match.take_events()
        return local

    def _hide(self, faces: Mapping[Handle, Any]) -> None:
        """Put these behind the handles of a replayed game, and let each seat know those that it was shown."""
        ledger = self._match.ledger
        self._mixed.update((card, faces[card]) for card in ledger.mixed.family_of)
        for seat, shown in enumerate(ledger.shown_to):
            for handle in shown:
                place = self._secrets if ledger.can_show(seat, handle) else self._past
                place[seat][handle] = faces[handle]

    def copy(self, seed: int | str | Random | None = None) -> "LocalGame":
        """The same game, to play on apart. It has the same luck to come, unless it gets a `seed` of its own.

        Rules cannot be copied, so they are run again from the start. A longer game takes longer.
        """
        if seed is None:
            seed = Random(0)
            seed.setstate(self._rng.getstate())
        rng = seed if isinstance(seed, Random) else Random(seed)
        decks = [eyes.deck for eyes in self._eyes]
        other = LocalGame._replayed(self._game, self.setup, self._match.inputs, decks, rng)
        other.decisions = self.decisions
        other._mixed.update(self._mixed)
        for theirs, ours in zip(other._secrets + other._past, self._secrets + self._past, strict=True):
            theirs.update(ours)
        return other

    @property
    def result(self) -> Result | None:
        return self._match.result

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What the rules have reported so far."""
        return self._match.findings

    @property
    def scores(self) -> Sequence[tuple[int, ...]]:
        """Each score that the rules have given to `Table.score` so far, the latest last."""
        return self._match.scores

    def eyes(self, seat: int | None) -> Eyes:
        """What a seat sees, or a spectator for None."""
        return Eyes(self._match.ledger.public, {}) if seat is None else self._eyes[seat]

    def prompts(self) -> dict[int, Prompt]:
        """The open questions, by seat. There are none once the game is over."""
        return {seat: self._match.prompt(seat, self._eyes[seat]) for seat in self._match.awaited}

    def check(self, seat: int, option: Option) -> None:
        """Judge an answer as a peer would, changing nothing. Raises `ProtocolError` if it is not legal."""
        self._match.judge(seat, self._reply(seat, option))

    def answer(self, options: Mapping[int, Option], *, check: bool = True) -> None:
        """Answer every open question, and run on to the next."""
        match = self._match
        if sorted(options) != match.awaited:
            raise ValueError(f"answers are needed from exactly the seats {match.awaited}")
        replies = {}
        for seat, option in options.items():
            reply = self._reply(seat, option)
            replies[seat] = match.judge(seat, reply) if check else reply
        for seat, answer in match.answer(replies).items():
            if answer.sealed:
                self._secrets[seat].update(zip(answer.sealed, options[seat].seals, strict=True))
        self.decisions += len(options)
        self._deal()

    def leave(self, *seats: int) -> None:
        """These seats resign or are removed."""
        self._match.leave(seats)
        self._deal()

    def play(self, bots: Sequence[Bot], *, check: bool = True) -> Result:
        """Let one bot for each seat finish the game."""
        match = self._match
        while match.result is None:
            chosen = {}
            for seat in match.awaited:
                prompt = match.prompt(seat, self._eyes[seat])
                chosen[seat] = prompt.options[bots[seat](prompt)]
            self.answer(chosen, check=check)
        return match.result

    def _reply(self, seat: int, option: Option) -> Reply:
        public, secrets = self._match.ledger.public, self._secrets[seat]
        move, shows, seals = option
        opened = {}
        for handle in shows:
            if handle not in public:
                opened[handle] = secrets.get(handle)
        return Reply(move, opened, len(seals))

    def _deal(self) -> None:
        match = self._match
        while match.request is not None and type(match.request) is not Ask:
            self._deal_once()
        self.events += match.take_events()

    def _deal_once(self) -> None:
        request, awaited = self._match.request, self._match.awaited
        if isinstance(request, Chance):
            randrange = self._rng.randrange
            self._match.roll([randrange(bound) for bound in request.bounds])
        elif isinstance(request, Show):
            self._match.answer(
                {seat: self._reply(seat, Option({}, request.handles[seat])) for seat in awaited}
            )
        elif isinstance(request, Shuffle):
            for seat in awaited:
                deck = request.decks[seat]
                faces = sorted(self._eyes[seat].get_all(deck.old))
                self._rng.shuffle(faces)
                self._secrets[seat].update(zip(deck.new, faces, strict=True))
            self._match.answer({})
        elif isinstance(request, Flip):
            self._match.finish([self._mixed.pop(card) for card in request.cards])
        else:
            if isinstance(request, Mix):
                self._rearrange(request.old, request.new)
            elif isinstance(request, Redeal):
                self._rearrange(request.loose, request.loose)
            elif isinstance(request, Deal):
                for seat, card in request.pairs:
                    self._secrets[seat][card] = self._mixed[card]
            self._match.finish()

    def _rearrange(self, old: Sequence[Handle], new: Sequence[Handle]) -> None:
        public = self._match.ledger.public
        faces = sorted(self._mixed.pop(card) if card in self._mixed else public[card] for card in old)
        self._rng.shuffle(faces)
        self._mixed.update(zip(new, faces, strict=True))
        for secrets, past in zip(self._secrets, self._past, strict=True):
            past.update((card, secrets.pop(card)) for card in old if card in secrets)
