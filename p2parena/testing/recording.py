"""Plays one game under the cryptographic dealer, and notes all that is needed to play it again."""

from collections.abc import Callable, Collection, Mapping, MutableSequence, Sequence
from dataclasses import dataclass, field, replace
from inspect import GEN_CREATED, getgeneratorstate
from random import Random
from typing import Any

from p2parena.dealer.dealer import Dealer
from p2parena.dealer.hand import Hand
from p2parena.dealer.shared.points import subtract, times
from p2parena.dealer.stages import Stage
from p2parena.engine import (
    Answer,
    Eyes,
    Game,
    Handle,
    Option,
    Play,
    Prompt,
    Record,
    Result,
    Rules,
    Setup,
    Table,
)
from p2parena.engine.match import Match, Reply
from p2parena.engine.requests import Ask, Mix, Redeal, Request, Shuffle
from p2parena.errors import ProtocolError
from p2parena.testing.contract import check_layout, check_prompt, check_record, check_result
from p2parena.testing.lies import check_lie, provers
from p2parena.testing.violation import Violation, demand
from p2parena.wire.codec import as_sent, digest, flatten

MAX_REQUESTS = 20_000
_RANDOM_SHARE = 0.25
_OPTIONS_TRIED = 6
_STEPS_AFTER_A_LIE = 16
_REQUESTS = ("ask", "ask_all", "roll", "draw", "draw_all", "shuffle", "show", "mix", "deal", "flip")


@dataclass
class Turn:
    """How one request was answered."""

    calls: list[Callable[[Match], object]] = field(default_factory=list)
    """What the dealer told the match."""
    options: dict[int, Option] = field(default_factory=dict)
    leaver: int | None = None
    secrets: list[dict[Handle, Any]] = field(default_factory=list)
    """What each seat could see of the hidden cards afterwards."""


@dataclass
class Recording:
    """One whole game under the cryptographic dealer, from which the other checks play it again."""

    setup: Setup
    decks: tuple[Any, ...]
    """What each seat brought, be it public or secret."""
    turns: list[Turn] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    orders: list[list[str]] = field(default_factory=list)
    """The faces, as each shuffle, mix and redeal left them."""
    shared_steps: dict[int, tuple[type, Stage]] = field(default_factory=dict)
    """The kind of request and the stage of each step in which a seat could have lied about mixed cards."""
    events: list[Record] = field(default_factory=list)
    result: Result | None = None
    """None if the recording stops before the game's end."""
    sights: list[list[Any]] = field(default_factory=list)
    """For each seat, and last for a spectator, all that it was shown."""


def sight(rules: Rules, eyes: Eyes, events: list[Record], prompt: Prompt | None) -> Any:
    """All that one onlooker is shown at one moment, as a digest."""
    view = rules.view(eyes) if events or prompt else {}
    check_record(view, "the view")
    layout = rules.layout(eyes) if events or prompt else None
    check_layout(layout, len(rules.table.seats))
    story = [[event, rules.narrate(event, eyes)] for event in events]
    for event, words in story:
        demand(type(words) is str, "Words", f"`narrate` must return text, not {words!r}, for {event}")
    asked = None
    if prompt is not None:
        options = [[option.move, option.shows, option.seals] for option in prompt.options]
        asked = [prompt.topic, prompt.text, prompt.order, options, prompt.labels]
    return digest("sight", flatten([view, layout, story, asked]))


class Mixed:
    """The default bot, so that games end, with random moves among its own, so that they wander."""

    def __init__(self, game: Game, setup: Setup, rng: Random) -> None:
        self._rng = rng
        self._bots = [game.bot("default")(setup, Random(rng.random())) for _ in setup.names]

    def choose(self, seat: int, prompt: Prompt) -> Option:
        demand(prompt.options, "Legal options", f"{prompt.topic!r} offers seat {seat} nothing")
        if self._rng.random() < _RANDOM_SHARE:
            return self._rng.choice(prompt.options)
        index = self._bots[seat](prompt)
        if type(index) is not int or index not in range(len(prompt.options)):
            raise Violation(f"Bots: a bot must return an index into the options, not {index!r}")
        return prompt.options[index]


class _NotingMatch(Match):
    def __init__(self, game: Game, recording: Recording) -> None:
        super().__init__(game, recording.setup)
        self.turn = Turn()
        self._numbers = recording.numbers

    def roll(self, numbers: list[int]) -> None:
        kept = tuple(numbers)
        self._numbers += kept
        self.turn.calls.append(lambda match: match.roll(list(kept)))
        super().roll(numbers)

    def answer(self, replies: Mapping[int, Reply]) -> dict[int, Answer]:
        self.turn.calls.append(lambda match: match.answer(replies))
        return super().answer(replies)

    def finish(self, faces: Sequence[str] = ()) -> None:
        self.turn.calls.append(lambda match: match.finish(faces))
        super().finish(faces)

    def leave(self, seats: Collection[int]) -> None:
        self.turn.calls.append(lambda match: match.leave(seats))
        super().leave(seats)


class _Requests:
    """Notes the requests that rules make, because one with no `yield from` silently does nothing."""

    def __init__(self, game: Game) -> None:
        self._rules = game.rules
        self._made: list[tuple[str, Play[Any]]] = []

    def rules(self, table: Table) -> Rules:
        for name in _REQUESTS:
            setattr(table, name, self._noting(name, getattr(table, name)))
        return self._rules(table)

    def check_all_ran(self) -> None:
        for name, request in self._made:
            ran = getgeneratorstate(request) != GEN_CREATED
            demand(ran, "Requests", f"`table.{name}` was called with no `yield from`")

    def _noting(self, name: str, method: Callable[..., Play[Any]]) -> Callable[..., Play[Any]]:
        def noted(*arguments: Any, **named: Any) -> Play[Any]:
            self._made.append((name, method(*arguments, **named)))
            return self._made[-1][1]

        return noted


def record(
    game: Game,
    players: int,
    ruleset: Record,
    deck: Any,
    seed: int,
    leave_at: int | None = None,
    lies_at: Sequence[int] = (),
) -> Recording:
    """Seat 0 brings `deck`, and the others bring none. At step `leave_at`, some seat leaves.

    At each of `lies_at`, which are `shared_steps` of the same game, a seat lies and is dropped. Proofs are
    slow, so the recording stops soon after the last.
    """
    names, nothing = tuple(f"Player {seat + 1}" for seat in range(players)), (None,) * players
    decks = (deck, *nothing[1:])
    setup = Setup(names, as_sent(ruleset), decks if game.public_decks else nothing)
    recording = Recording(setup, decks, sights=[[] for _ in range(players + 1)])
    requests = _Requests(game)
    try:
        _play(replace(game, rules=requests.rules), recording, Random(seed), leave_at, lies_at)
    finally:
        # Also after a crash, which this would explain.
        requests.check_all_ran()
    return recording


def _play(
    game: Game, recording: Recording, rng: Random, leave_at: int | None, lies_at: Sequence[int]
) -> None:
    match = _NotingMatch(game, recording)
    dealer = Dealer(match, rng.randbytes(32))
    hands = [Hand(dealer, seat, rng.randbytes(32), deck) for seat, deck in enumerate(recording.decks)]
    chooser, spectator = Mixed(game, recording.setup, rng), Eyes(match.ledger.public, {})
    handed_out: list[tuple[str, Record, Any]] = []
    is_new_request = True
    for step in range(MAX_REQUESTS):
        stage, request, awaited = dealer.stage, match.request, match.awaited
        _check_request(match)
        eyes = [*(hand.eyes() for hand in hands), spectator]
        prompts = {seat: match.prompt(seat, eyes[seat]) for seat in dealer.awaited if stage is Stage.MOVE}
        for seat, prompt in prompts.items():
            check_prompt(game, prompt)
            _check_options(dealer, hands[seat], prompt, rng)
        if is_new_request:
            events = match.take_events()
            recording.events += events
            shown = [(f"the event {event['kind']!r}", event) for event in events]
            for what, data in [*shown, ("the view", match.rules.view(spectator))] if events else ():
                check_record(data, what)
                handed_out.append((what, data, flatten(data)))
            for seat, sights in enumerate(recording.sights):
                sights.append(sight(match.rules, eyes[seat], events, prompts.get(seat)))
        if stage is None:
            check_result(match.result, len(hands))
            recording.result = match.result
            for what, data, then in handed_out:
                demand(flatten(data) == then, "Plain data", f"later play changes {what}, so give it copies")
            return
        if is_new_request and lies_at and step > lies_at[-1] + _STEPS_AFTER_A_LIE:
            return
        turn = match.turn = Turn()
        options = {seat: chooser.choose(seat, prompt) for seat, prompt in prompts.items()}
        could_lie = provers(dealer, options) if len(match.remaining) > 1 else []
        if step == leave_at:
            turn.leaver = rng.choice(match.remaining)
        elif step in lies_at:
            turn.leaver = rng.choice(could_lie)
            check_lie(dealer, hands[turn.leaver], options.get(turn.leaver), rng)
        elif could_lie:
            recording.shared_steps[step] = type(request), stage
        if turn.leaver is not None:
            dealer.leave([turn.leaver], digest("head", step))
        else:
            turn.options = options
            _answer(dealer, hands, turn.options, rng, digest("head", step))
            recording.orders += _orders(request, awaited, dealer, hands) if turn.calls else []
        is_new_request = bool(turn.calls)
        if is_new_request:
            turn.secrets = [hand.secrets() for hand in hands]
            recording.turns.append(turn)
    raise Violation(f"Games end: one of {len(hands)} players went on past {MAX_REQUESTS} requests")


def _check_request(match: Match) -> None:
    if isinstance(match.request, Ask):
        called = all(callable(question.options) for question in match.request.questions.values())
        demand(called, "Requests", "a question's `options` must be a function of the eyes")
    elif isinstance(match.request, Shuffle):
        texts = all(type(face) is str for deck in match.request.decks.values() for face in deck.faces)
        demand(texts, "Requests", "the faces given to `new_cards` must be text")


def _check_options(dealer: Dealer, hand: Hand, prompt: Prompt, rng: Random) -> None:
    assert prompt.seat is not None
    for option in rng.sample(prompt.options, min(_OPTIONS_TRIED, len(prompt.options))):
        try:
            dealer.check(prompt.seat, hand.move_body(option))
        except Exception as error:
            cause = str(error) if isinstance(error, ProtocolError) else repr(error)
            raise Violation(
                f"Legal options: peers refuse {option.move}, which {prompt.topic!r} offers: {cause}."
                " Their eyes give None for every hidden handle that is not in the option's `shows`"
            ) from error


def _answer(dealer: Dealer, hands: list[Hand], options: dict[int, Option], rng: Random, head: bytes) -> None:
    checked = {}
    for seat in dealer.awaited:
        hand = hands[seat]
        body = hand.move_body(options[seat]) if options else hand.automatic_body(rng.randbytes)
        checked[seat] = dealer.check(seat, body, proofs=False)
    dealer.apply(checked, head)


def _orders(
    request: Request | None, awaited: list[int], dealer: Dealer, hands: list[Hand]
) -> list[list[str]]:
    """The secret orders that this request has just been given, found with every seat's secrets."""
    if isinstance(request, Shuffle):
        return [[hands[seat]._behind(card).value for card in request.decks[seat].new] for seat in awaited]
    if not isinstance(request, Mix | Redeal):
        return []
    shared, mixed, faces = dealer.shared, dealer.match.ledger.mixed, []
    for card in request.new if isinstance(request, Mix) else request.loose:
        a, b = shared.cards[card]
        key = sum(hands[seat]._key for seat in mixed.families[mixed.family_of[card]].keepers)
        faces.append(shared.face(shared.serial_at(card, subtract(b, times(key, a)))))
    return [faces]


class SameDraws(Random):
    """Gives the plain dealer a recording's numbers and deck orders."""

    def __new__(cls, recording: Recording) -> "SameDraws":
        return super().__new__(cls)

    def __init__(self, recording: Recording) -> None:
        self._numbers, self._orders = iter(recording.numbers), iter(recording.orders)

    def randrange(self, *_: Any, **__: Any) -> int:
        return next(self._numbers, 0)

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = next(self._orders, x)
