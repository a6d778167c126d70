"""Plays one game under the cryptographic dealer, and notes all that is needed to play it again."""

from collections.abc import Iterator, MutableSequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from p2parena.dealer.dealer import Dealer, Stage
from p2parena.dealer.hand import Hand
from p2parena.engine import Eyes, Game, Handle, Option, Prompt, Record, Result, Rules, Setup
from p2parena.engine.match import Match, Reply
from p2parena.engine.requests import Shuffle
from p2parena.errors import ProtocolError
from p2parena.testing.violation import demand
from p2parena.wire.codec import digest, flatten, unflatten

MAX_REQUESTS = 20_000
_RANDOM_SHARE = 0.25


@dataclass
class Turn:
    """How one request was answered."""

    numbers: list[int] | None = None
    replies: dict[int, Reply] = field(default_factory=dict)
    options: dict[int, Option] = field(default_factory=dict)
    secrets: dict[int, dict[Handle, Any]] = field(default_factory=dict)
    """What each seat learnt by it."""


@dataclass
class Recording:
    setup: Setup
    turns: list[Turn] = field(default_factory=list)
    events: list[Record] = field(default_factory=list)
    result: Result | None = None
    sights: list[list[Any]] = field(default_factory=list)
    """For each seat, and last for a spectator, all that it was shown."""


def sight(rules: Rules, eyes: Eyes, events: list[Record], prompt: Prompt | None) -> Any:
    """All that one onlooker is shown at one moment, as a digest. Raises `TypeError` if it is not data."""
    asked = (
        None if prompt is None else [prompt.topic, prompt.text, prompt.order, prompt.options, prompt.labels]
    )
    story = [[event, rules.narrate(event, eyes)] for event in events]
    return digest("sight", flatten([rules.view(eyes) if events or prompt else None, story, asked]))


class Mixed:
    """The default bot, so that games end, with random moves among its own, so that they wander."""

    def __init__(self, game: Game, setup: Setup, rng: Random) -> None:
        self._rng = rng
        self._bots = [game.bot("default")(setup, Random(rng.random())) for _ in setup.names]

    def choose(self, seat: int, prompt: Prompt) -> Option:
        demand(prompt.options, "Legal options", f"{prompt.topic!r} offers seat {seat} nothing")
        wanders = self._rng.random() < _RANDOM_SHARE
        return self._rng.choice(prompt.options) if wanders else prompt.options[self._bots[seat](prompt)]


class _NotingMatch(Match):
    numbers: list[int] | None = None

    def roll(self, numbers: list[int]) -> None:
        self.numbers = list(numbers)
        super().roll(numbers)


def record(game: Game, players: int, ruleset: Record, seed: int, options_tried: int) -> Recording:
    rng = Random(seed)
    setup = Setup(
        tuple(f"Player {seat + 1}" for seat in range(players)), unflatten(flatten(ruleset)), (None,) * players
    )
    match = _NotingMatch(game, setup)
    dealer = Dealer(match, rng.randbytes(32))
    hands = [Hand(dealer, seat, rng.randbytes(32)) for seat in range(players)]
    chooser, recording = Mixed(game, setup, rng), Recording(setup, sights=[[] for _ in range(players + 1)])
    for step in range(MAX_REQUESTS):
        eyes = [*(hand.eyes() for hand in hands), Eyes(match.ledger.public, {})]
        prompts = {
            seat: match.prompt(seat, eyes[seat]) for seat in dealer.awaited if dealer.stage is Stage.MOVE
        }
        if dealer.stage is not Stage.COMMIT:
            events = match.take_events()
            recording.events += events
            for seat, sights in enumerate(recording.sights):
                sights.append(sight(match.rules, eyes[seat], events, prompts.get(seat)))
        if dealer.stage is None:
            recording.result = match.result
            return recording
        for seat, prompt in prompts.items():
            _check_options(
                dealer,
                hands[seat],
                prompt,
                rng.sample(prompt.options, min(options_tried, len(prompt.options))),
            )
        turn = Turn(options={seat: chooser.choose(seat, prompt) for seat, prompt in prompts.items()})
        stage = dealer.stage
        _answer(dealer, hands, turn, rng, digest("head", step))
        turn.numbers, match.numbers = match.numbers, None
        recording.turns += [] if stage is Stage.COMMIT else [turn]
    demand(False, "Games end", f"one of {players} players went on past {MAX_REQUESTS} requests")
    return recording


def _check_options(dealer: Dealer, hand: Hand, prompt: Prompt, options: list[Option]) -> None:
    assert prompt.seat is not None
    distinct = len(set(prompt.labels)) == len(prompt.labels) and all(prompt.labels)
    demand(distinct, "Legal options", f"two options of {prompt.topic!r} have the same label, or one has none")
    for option in options:
        try:
            dealer.check(prompt.seat, hand.move_body(option))
        except (ProtocolError, KeyError) as error:
            demand(
                False, "Legal options", f"peers refuse {option.move}, which {prompt.topic!r} offers: {error}"
            )


def _answer(dealer: Dealer, hands: list[Hand], turn: Turn, rng: Random, head: bytes) -> None:
    request, owners = dealer.match.request, dealer.match.ledger.owners
    before, checked = set(owners), {}
    for seat in dealer.awaited:
        hand = hands[seat]
        body = hand.move_body(turn.options[seat]) if turn.options else hand.automatic_body(rng.randbytes)
        checked[seat] = dealer.check(seat, body, proofs=False)
    turn.replies = (
        {} if isinstance(request, Shuffle) else {seat: body.reply for seat, body in checked.items()}
    )
    dealer.apply(checked, head)
    for handle, seat in owners.items():
        if handle not in before:
            turn.secrets.setdefault(seat, {})[handle] = hands[seat]._behind(handle).value


class SameDraws(Random):
    """Gives the plain dealer a recording's numbers and deck orders."""

    def __new__(cls, recording: Recording) -> "SameDraws":
        return super().__new__(cls)

    def __init__(self, recording: Recording) -> None:
        turns = recording.turns
        self._numbers: Iterator[int] = (number for turn in turns for number in turn.numbers or ())
        self._orders = (
            turn.secrets[seat] for turn in turns if not turn.options for seat in sorted(turn.secrets)
        )

    def randrange(self, *_: Any, **__: Any) -> int:
        return next(self._numbers, 0)

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = next(self._orders, dict(enumerate(x))).values()
