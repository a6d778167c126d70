"""The public state of a table's shared cards, and the stages by which each request changes it."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias, TypeVar

from p2parena.dealer.group import add, hash_to_scalar
from p2parena.dealer.shared.points import G, Pair, card_point, pairs, subtract, times, total
from p2parena.dealer.shared.sigma import Equation, equal
from p2parena.dealer.shared.tasks import Blind, Permute, PublishKey, Share, ShareInSecret, Task
from p2parena.dealer.stages import Stage
from p2parena.engine.match import Match
from p2parena.engine.requests import Deal, Flip, Handle, HandOver, Mix, Redeal, SharedRequest

T = TypeVar("T")


class Round(NamedTuple):
    """One step of a request."""

    stage: Stage
    awaited: list[int]
    task: Callable[[int], Task]
    """A seat's task. It may be slow to make, so it is made only as a part of proof work."""


class Sent(NamedTuple):
    """The checked points of each awaited seat, and the head of the step that holds them."""

    points: Mapping[int, Sequence[bytes]]
    head: bytes

    def sums(self, seats: Iterable[int], count: int) -> list[bytes]:
        """Of these seats' first points, of their second, and so on."""
        rows = [self.points[seat] for seat in seats]
        return [total(row[index] for row in rows) for index in range(count)]


Rounds: TypeAlias = Generator[Round, Sent, T]


class SharedDeck:
    """Holds a ciphertext for every hidden mixed card, and a copy for each seat that was dealt one.

    `answer` runs one request as a generator of rounds. But for the keys, nothing changes here until its last
    round is applied, so the dealer drops a half-finished request simply by starting it again.

    A card's serial number is the handle that it had when it entered a mix face up.
    """

    def __init__(self, match: Match, table: bytes) -> None:
        self.keys: dict[int, bytes] = {}
        self.cards: dict[Handle, Pair] = {}
        self.copies: dict[Handle, dict[int, Pair]] = {}
        """By card and seat. The card's point is `b` plus the seat's key times `a`."""
        self.serials: dict[int, set[int]] = {}
        """By family, those that it hides."""
        self._match = match
        self._mixed = match.ledger.mixed
        self._table = table

    def answer(self, request: SharedRequest, seats: Iterable[int]) -> Rounds[list[str]]:
        """Returns the faces of a flip. `seats` are all that have not left."""
        if not self.keys:
            sent = yield Round(Stage.KEY, list(seats), lambda seat: PublishKey())
            self.keys = {seat: points[0] for seat, points in sent.points.items()}
        match request:
            case Mix():
                yield from self._mix(request)
            case Deal():
                yield from self._deal(request)
            case Flip():
                return (yield from self._flip(request))
            case HandOver():
                yield from self._hand_over(request)
            case Redeal():
                yield from self._redeal(request)
        return []

    def face(self, serial: int) -> str:
        face: str = self._match.ledger.public[serial]
        return face

    def serials_of(self, card: Handle) -> set[int]:
        """Those that may lie behind this hidden card."""
        return self.serials[self._mixed.family_of[card]]

    def serial_at(self, card: Handle, point: bytes) -> int:
        return next(serial for serial in self.serials_of(card) if card_point(self._table, serial) == point)

    def play_claim(self, seat: int, card: Handle, serial: int) -> list[Equation]:
        """That this seat's copy of the card opens to this serial number."""
        copy, point = self.copies[card][seat], card_point(self._table, serial)
        return [equal(self.keys[seat], (0, G)), Equation([(1, point), (-1, copy.b)], [(0, copy.a)])]

    def turn_up(self, serials: Mapping[Handle, int]) -> None:
        """Call it before the match does the same."""
        for card, serial in serials.items():
            self.serials_of(card).remove(serial)
            if not self.serials_of(card):
                del self.serials[self._mixed.family_of[card]]
            del self.cards[card], self.copies[card]

    @property
    def _keepers(self) -> list[int]:
        return sorted(self._mixed.keepers)

    def _mix(self, request: Mix) -> Rounds[None]:
        mixed = self._mixed
        whole = mixed.whole_families(request.old)
        face_up = [card for card in request.old if card not in self.cards]
        entering = [*face_up, *(serial for family in whole for serial in self.serials[family])]
        kept = [card for card in request.old if card in self.cards and mixed.family_of[card] not in whole]
        cards = yield from self._permute(entering, [self.cards[card] for card in kept])

        joined = [self.serials.pop(family) for family in mixed.families_of(request.old)]
        self.serials[request.new[0]] = set(face_up).union(*joined)
        for card in request.old:
            self.cards.pop(card, None)
            self.copies.pop(card, None)
        self.cards.update(zip(request.new, cards, strict=True))
        self.copies.update((card, {}) for card in request.new)

    def _permute(self, serials: Iterable[int], hidden: Sequence[Pair]) -> Rounds[list[Pair]]:
        """Every keeper has a turn. Without the honest one's, the others could trace the order."""
        joint_key = total(self.keys[seat] for seat in self._keepers)
        entering, cards = sorted(serials), list(hidden)

        def task(seat: int) -> Task:
            new = [Pair(G, add(card_point(self._table, serial), joint_key)) for serial in entering]
            return Permute(joint_key, [*new, *cards])

        for keeper in self._keepers:
            sent = yield Round(Stage.MIX, [keeper], task)
            points = list(sent.points[keeper])
            entering, cards = [], pairs(points[: len(points) // 2])
        return cards

    def _deal(self, request: Deal) -> Rounds[None]:
        bases = [self.cards[card].a for _, card in request.pairs]
        readers = [self.keys[seat] for seat, _ in request.pairs]
        sent = yield Round(
            Stage.DEAL, self._keepers, lambda seat: ShareInSecret(self.keys[seat], bases, readers)
        )
        sums = pairs(sent.sums(self._keepers, 2 * len(bases)))
        for (seat, card), (u, v) in zip(request.pairs, sums, strict=True):
            self.copies[card][seat] = Pair(u, subtract(self.cards[card].b, v))

    def _without_keys(self, stage: Stage, seats: list[int], cards: Sequence[Handle]) -> Rounds[list[bytes]]:
        """The second half of each card, less these seats' shares of it."""
        bases = [self.cards[card].a for card in cards]
        sent = yield Round(stage, seats, lambda seat: Share(self.keys[seat], bases))
        return list(map(subtract, (self.cards[card].b for card in cards), sent.sums(seats, len(cards))))

    def _flip(self, request: Flip) -> Rounds[list[str]]:
        points = yield from self._without_keys(Stage.FLIP, self._keepers, request.cards)
        serials = list(map(self.serial_at, request.cards, points))
        self.turn_up(dict(zip(request.cards, serials, strict=True)))
        return list(map(self.face, serials))

    def _hand_over(self, request: HandOver) -> Rounds[None]:
        cards = sorted(self._mixed.families[request.family].cards)
        halves = yield from self._without_keys(Stage.HAND_OVER, list(request.seats), cards)
        for card, half in zip(cards, halves, strict=True):
            self.cards[card] = Pair(self.cards[card].a, half)

    def _redeal(self, request: Redeal) -> Rounds[None]:
        fresh = yield from self._permute(self.serials[request.family], [])
        places = (yield from self._find(request.held, fresh)) if request.held else {}
        rest = sorted(set(range(len(fresh))).difference(places.values()))
        places.update(zip(request.loose, rest, strict=True))
        self.cards.update((card, fresh[place]) for card, place in places.items())
        self.copies.update((card, {}) for card in request.loose)

    def _find(self, held: Sequence[tuple[int, Handle]], fresh: list[Pair]) -> Rounds[dict[Handle, int]]:
        """The place in `fresh` of each held card. Both open to a tag that names no card."""
        keepers, count = self._keepers, len(fresh)
        halves = [
            half for pair in (*fresh, *(self.copies[card][seat] for seat, card in held)) for half in pair
        ]
        blinding = yield Round(Stage.BLIND, keepers, lambda seat: Blind(halves))

        @cache
        def blinded() -> list[Pair]:
            # The public term keeps the factor from being zero, even if all keepers want it so.
            term = hash_to_scalar("redeal-term", self._table, blinding.head)
            sums = blinding.sums(keepers, len(halves))
            return pairs([add(each, times(term, half)) for each, half in zip(sums, halves, strict=True)])

        def opened_by(seat: int) -> list[int]:
            copies = [count + index for index, (holder, _) in enumerate(held) if holder == seat]
            return [*(range(count) if seat in keepers else ()), *copies]

        def task(seat: int) -> Task:
            return Share(self.keys[seat], [blinded()[index].a for index in opened_by(seat)])

        awaited = sorted({*keepers, *(seat for seat, _ in held)})
        sent = yield Round(Stage.OPEN, awaited, task)
        tags = [pair.b for pair in blinded()]
        for seat in awaited:
            for index, share in zip(opened_by(seat), sent.points[seat], strict=True):
                tags[index] = (subtract if index < count else add)(tags[index], share)
        return {card: tags.index(tag) for (_, card), tag in zip(held, tags[count:], strict=True)}
