"""Runs a game's rules from one request to the next, for whichever dealer answers them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from p2parena.engine.game import Game, Prompt, Result, Setup
from p2parena.engine.requests import (
    Answer,
    Ask,
    Chance,
    Deal,
    Eyes,
    Flip,
    Handle,
    HandOver,
    Mix,
    Play,
    Record,
    Redeal,
    Request,
    SharedRequest,
    Show,
    Shuffle,
)
from p2parena.engine.steps import Replies, Step, copied
from p2parena.engine.steps import Reply as Reply
from p2parena.engine.table import Finding, Table
from p2parena.errors import ProtocolError


def same(left: Any, right: Any) -> bool:
    """Equality of data by exact type, because `True == 1`. Tuples count as lists."""
    if isinstance(left, list | tuple):
        return isinstance(right, list | tuple) and len(left) == len(right) and all(map(same, left, right))
    if type(left) is not type(right):
        return False
    if isinstance(left, dict):
        return left.keys() == right.keys() and all(same(value, right[key]) for key, value in left.items())
    return bool(left == right)


class Match:
    """One game's rules in motion. It runs them to their next request, and waits there for a dealer.

    It judges moves and keeps the public ledger, but does not know where the answers come from. `LocalGame`
    makes them up from a seed, and `Dealer` takes them from the seats' entries.
    """

    knows_the_rules = True
    """Whether it can tell a legal move from an illegal one."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self._game, self._setup = game, setup
        self.inputs: list[Step] = []
        """All that the dealer has told it. It is all public, and `repeat` copies the game from it."""
        self._table = Table(setup.names, setup.ruleset, setup.decks, game.version)
        self.ledger = self._table._ledger
        self.rules = game.rules(self._table)
        self.request: Request | None = None
        """What the dealer must answer: the rules' request, or a hand-over or redeal that comes before it."""
        self._wanted: Request
        self.result: Result | None = None
        self.left: frozenset[int] = frozenset()
        self.awaited: list[int] = []
        """The seats that the open request needs, in order."""
        self._play = self._start_rules()
        self._resume(None)

    def is_eliminated(self, seat: int) -> bool:
        return seat not in self._table._in_play

    @property
    def remaining(self) -> list[int]:
        """The seats that have not left."""
        return [seat for seat in self._table.seats if seat not in self.left]

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(self._table._findings)

    @property
    def scores(self) -> list[tuple[int, ...]]:
        return self._table._scores

    def take_events(self) -> list[Record]:
        events, self._table._events = self._table._events, []
        return events

    def prompt(self, seat: int, eyes: Eyes) -> Prompt:
        assert isinstance(self.request, Ask)
        prompt = Prompt(self.rules, self.request.questions[seat], eyes)
        prompt._origin = (self._game, self._setup, self.inputs, len(self.inputs))
        return prompt

    def judge(self, seat: int, reply: Reply) -> Reply:
        """The reply with the rules' own copy of its move. Raises `ProtocolError` if it is not legal."""
        if any(not self.ledger.can_show(seat, handle) for handle in reply.opened):
            raise ProtocolError("it shows a card that the seat does not hold", "card-not-held")
        opened = tuple(sorted(reply.opened))
        if isinstance(self.request, Show):
            if opened != self.request.handles[seat]:
                raise ProtocolError("it does not show the cards that were asked for", "illegal-move")
            return reply
        assert isinstance(self.request, Ask)
        if not self.knows_the_rules:
            return reply
        for option in self.request.questions[seat].options(Eyes(self.ledger.public, reply.opened)):
            if (
                len(option.seals) == reply.seal_count
                and same(option.move, reply.move)
                and self.ledger.still_hidden(option.shows) == opened
            ):
                return reply._replace(move=option.move)
        raise ProtocolError("the rules do not allow that move here", "illegal-move")

    def answer(self, replies: Mapping[int, Reply]) -> dict[int, Answer]:
        """Go on with a judged reply from each awaited seat. A shuffle has none."""
        given: Replies = []
        answers = {}
        for seat in sorted(replies):
            move, opened, seal_count = replies[seat]
            given.append((seat, copied(move), opened, seal_count))
            answers[seat] = self._take(seat, move, opened, seal_count)
        self.inputs.append(("answer", given))
        self._resume(answers.copy())
        return answers

    def roll(self, numbers: list[int]) -> None:
        self.inputs.append(("roll", tuple(numbers)))
        self._resume(numbers)

    def finish(self, faces: Sequence[str] = ()) -> None:
        """Go on after a request about mixed cards. Only a flip has `faces`."""
        self.inputs.append(("finish", tuple(faces)))
        request = self.request
        assert isinstance(request, SharedRequest)
        if isinstance(request, Flip):
            for card, face in zip(request.cards, faces, strict=True):
                self.ledger.turn_up(card, face)
        else:
            self.ledger.finish_shared(request)
        if not (isinstance(request, HandOver | Redeal) and self._wait_for(self._wanted)):
            self._resume({})

    def leave(self, seats: Collection[int]) -> None:
        """The open request stands for those who stay, unless the rules call the game settled."""
        self.inputs.append(("leave", tuple(seats)))
        self.left = self.left.union(seats)
        if self.request is None:
            return
        self.result = self.rules.settled(self.left)
        if self.result is not None:
            self.request, self.awaited = None, []
            self._play.close()
        elif not self._wait_for(self._wanted):
            self._resume({})

    def repeat(self, step: Step) -> None:
        """Take one of another match's `inputs`. It was judged there, so it is not judged again."""
        if step[0] == "answer":
            self.inputs.append(step)
            answers = {}
            for seat, move, opened, seal_count in step[1]:
                answers[seat] = self._take(seat, copied(move), opened, seal_count)
            self._resume(answers)
        elif step[0] == "roll":
            self.roll(list(step[1]))
        elif step[0] == "finish":
            self.finish(step[1])
        else:
            self.leave(step[1])

    def _take(self, seat: int, move: Record, opened: Mapping[Handle, Any], seal_count: int) -> Answer:
        for handle, value in opened.items():
            self.ledger.turn_up(handle, value)
        return Answer(move, tuple(map(self.ledger.add_sealed, [seat] * seal_count)) if seal_count else ())

    def _start_rules(self) -> Play[Result]:
        return self.rules.play()

    def _wait_for(self, request: Request) -> bool:
        """Open this request, or what must come first. False if there is nothing to wait for."""
        self.request = self._wanted = request
        mixed = self.ledger.mixed
        if mixed.families or type(request) is Mix:
            self.request = request = mixed.plan(request, self._table._in_play, self.left)
            if isinstance(request, SharedRequest):
                self.awaited = list(request.seats) if isinstance(request, HandOver) else sorted(mixed.keepers)
                return not isinstance(request, Deal) or bool(request.pairs)
        seats: Collection[int]
        if isinstance(request, Ask):
            seats = request.questions
        elif isinstance(request, Chance):
            seats = self._table._in_play
        else:
            assert isinstance(request, Shuffle | Show)
            seats = request.decks if isinstance(request, Shuffle) else request.handles
        self.awaited = sorted(set(seats) - self.left if self.left else seats)
        return bool(self.awaited) or isinstance(request, Chance)

    def _resume(self, value: Any) -> None:
        # The rules hear of a departure only now, so that an open question's options cannot change.
        self._table.left = self.left
        try:
            while not self._wait_for(self._play.send(value)):
                value = {}
        except StopIteration as end:
            self.request, self.awaited, self.result = None, [], end.value
