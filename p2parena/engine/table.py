"""The rules' only way to the outside: events go out, and decisions and chance come in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, Generic

from p2parena.engine.ledger import Ledger
from p2parena.engine.mixed import MAX_FAMILY_CARDS
from p2parena.engine.requests import (
    Answer,
    Ask,
    Chance,
    Deal,
    Flip,
    Handle,
    Play,
    Question,
    Record,
    Show,
    Shuffle,
    T,
)
from p2parena.engine.text import plain_text


@dataclass(slots=True)
class Pile(Generic[T]):
    """A shuffled pile has no order: each draw picks from `pool`. `bottom` waits behind it, in order."""

    pool: list[T] = field(default_factory=list)
    bottom: list[T] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.pool) + len(self.bottom)

    def _bounds(self, count: int) -> range:
        """The size of the pool before each pick of a draw."""
        size = len(self.pool)
        return range(size, size - count if count < size else 0, -1)

    def _take(self, count: int, picks: Iterable[int]) -> list[T]:
        cards = list(map(self.pool.pop, picks))
        while len(cards) < count and self.bottom:
            cards.append(self.bottom.pop(0))
        return cards


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that the rules found out about one player's conduct, such as a failed audit."""

    seat: int
    proved: bool
    """True if the player broke a rule. False if a check could not be made, which proves nothing."""
    text: str


class Table:
    """One game's players, public cards and events."""

    def __init__(self, names: Sequence[str], ruleset: Record, decks: Sequence[Any], version: int) -> None:
        self.version = version
        """The rules version that this table plays."""
        self.names = tuple(names)
        self.seats = range(len(names))
        self.ruleset = ruleset
        self.decks = tuple(decks)
        """Each seat's public deck list, or None."""
        self.left: frozenset[int] = frozenset()
        """Seats that resigned or were removed. It changes only across a `yield`, and they answer nothing."""
        self._in_play = set(self.seats)
        self._events: list[Record] = []
        self._findings: list[Finding] = []
        self._scores: list[tuple[int, ...]] = []
        self._ledger = Ledger(len(names))

    def emit(self, kind: str, /, **fields: Any) -> None:
        """Tell everyone that something happened. Do not change the values afterwards."""
        self._events.append(fields if "kind" in fields else {"kind": kind, **fields})

    def report(self, seat: int, text: str, *, proved: bool) -> None:
        """Put a sentence about this seat's conduct beside the result, and in every verdict from now on.

        It is not signed, so its words can change without a new rules version. It costs the seat nothing.
        """
        if seat not in self.seats:
            raise ValueError(f"there is no seat {seat!r} to report on")
        self._findings.append(Finding(seat, proved, plain_text(text)))

    def score(self, points: Iterable[int]) -> None:
        """Tell bots how well each seat stands, higher being better. A playout stops at the next score.

        Call it where little is left hanging, as after a hand. It is not signed, and decides nothing.
        """
        self._scores.append(tuple(points))

    def eliminate(self, seat: int) -> None:
        """Take `seat` out of chance and mixing for good, so that it can spoil neither by leaving."""
        self._in_play.discard(seat)

    def new_cards(self, faces: Iterable[str]) -> list[Handle]:
        """Bring face-up cards into the game."""
        return [self._ledger.add_face_up(face) for face in faces]

    def face(self, handle: Handle) -> Any:
        """The face or value behind `handle`, or None while it is hidden.

        A sealed choice can hold any data that its owner liked, so check its shape before you use it.
        """
        return self._ledger.public.get(handle)

    def ask(self, seat: int, question: Question) -> Play[Answer | None]:
        """One seat's decision, or None if it has left."""
        answers: dict[int, Answer] = yield Ask({seat: question})
        return answers.get(seat)

    def ask_all(self, questions: Mapping[int, Question]) -> Play[dict[int, Answer]]:
        """Decisions made at the same time, in seat order. Seats that have left are missing.

        A seat may see the others' moves before it answers, so seal what must be chosen blind.
        """
        answers: dict[int, Answer] = yield Ask(questions)
        return answers

    def roll(self, bounds: Iterable[int]) -> Play[list[int]]:
        """One uniform number in `range(bound)` for each bound, all from one round of chance."""
        request = Chance(tuple(bounds))
        if request.bounds.count(1) == len(request.bounds):
            return [0] * len(request.bounds)
        numbers: list[int] = yield request
        return numbers

    def draw(self, pile: Pile[T], count: int) -> Play[list[T]]:
        """Take `count` cards, or as many as there are."""
        bounds = tuple(pile._bounds(count))
        picks = [0] * len(bounds) if len(pile.pool) == 1 or not bounds else (yield Chance(bounds))
        return pile._take(count, picks)

    def draw_all(self, wanted: Sequence[tuple[Pile[T], int]]) -> Play[list[list[T]]]:
        """Draw from several different piles with one round of chance."""
        bounds = [pile._bounds(count) for pile, count in wanted]
        picks = iter((yield from self.roll(chain.from_iterable(bounds))))
        return [
            pile._take(count, islice(picks, len(own)))
            for (pile, count), own in zip(wanted, bounds, strict=True)
        ]

    def shuffle(self, cards: Mapping[int, Sequence[Handle]]) -> Play[dict[int, list[Handle]]]:
        """Hide each seat's cards behind new handles that only that seat can see behind.

        The cards may be face up or that seat's own hidden ones. Their old handles are spent.
        """
        decks = {seat: self._ledger.plan_shuffle(seat, cards[seat]) for seat in sorted(cards) if cards[seat]}
        yield Shuffle(decks)
        for seat, deck in decks.items():
            self._ledger.finish_shuffle(seat, deck)
        return {seat: list(decks[seat].new) if seat in decks else [] for seat in cards}

    def show(self, handles: Mapping[int, Iterable[Handle]]) -> Play[None]:
        """Make each seat turn its handles face up. Those of a seat that has left stay hidden."""
        hidden = {seat: self._ledger.still_hidden(handles[seat]) for seat in sorted(handles)}
        viewers = self._ledger.mixed.viewers
        for seat, cards in hidden.items():
            if not self._ledger.mixed.spent.isdisjoint(cards):
                raise ValueError("`show` was given a spent handle. Use those that the last `mix` returned.")
            if seat not in self.left and any(seat not in viewers.get(card, (seat,)) for card in cards):
                raise ValueError(f"Seat {seat} cannot `show` a mixed card that it cannot see. Use `flip`.")
        yield Show({seat: wanted for seat, wanted in hidden.items() if wanted})

    def mix(self, cards: Iterable[Handle]) -> Play[list[Handle]]:
        """Hide these cards behind new handles, in a secret order. Nobody can see behind those.

        The cards may be face up, or hidden ones from earlier mixes. Their old handles are spent.
        """
        request = self._ledger.plan_mix(_listed(cards, "mix"))
        if request.new:
            yield request
        return list(request.new)

    def deal(self, handles: Mapping[int, Iterable[Handle]]) -> Play[None]:
        """Let each seat see behind these mixed cards. Whoever could see one before still can."""
        if not isinstance(handles, Mapping) or any(seat not in self.seats for seat in handles):
            raise ValueError(
                "`deal` takes a dict from seat numbers to lists of handles, as in {0: deck[:5]}."
            )
        pairs = [
            (seat, card)
            for seat in sorted(handles)
            for card in self._ledger.hidden_mixed(_listed(handles[seat], "deal"), "deal")
            if not self._ledger.can_show(seat, card)
        ]
        for part in _in_parts(pairs):
            yield Deal(part)

    def flip(self, handles: Iterable[Handle]) -> Play[list[str]]:
        """Turn these mixed cards face up, whoever could see them, and return their faces."""
        cards = _listed(handles, "flip")
        for part in _in_parts(self._ledger.hidden_mixed(cards, "flip")):
            yield Flip(part)
        return [self._ledger.public[card] for card in cards]

    def was_redealt(self, handle: Handle) -> bool:
        """Whether another card may lie behind this handle now than when it was mixed.

        When a player leaves, the mixed cards that no remaining seat can see are dealt again among their own
        handles, before the next request that needs one.
        """
        return handle in self._ledger.mixed.redealt


def _listed(handles: Iterable[Handle], request: str) -> list[Handle]:
    if not isinstance(handles, Iterable):
        raise ValueError(f"`{request}` needs a list of handles, even for one card, and not {handles!r}.")
    return list(handles)


def _in_parts(items: Sequence[T]) -> list[tuple[T, ...]]:
    return [
        tuple(items[start : start + MAX_FAMILY_CARDS]) for start in range(0, len(items), MAX_FAMILY_CARDS)
    ]
