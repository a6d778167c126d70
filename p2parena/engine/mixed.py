"""Public bookkeeping of mixed cards: who can see each, and whose keys hide them. Both dealers follow it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from p2parena.engine.requests import Deal, Flip, Handle, HandOver, Mix, Redeal, Request

MAX_FAMILY_CARDS = 200
"""So that a redeal fits an entry. A larger deal or flip is made in parts of this size."""


@dataclass(slots=True)
class Family:
    """The hidden cards that came from one mix, joined with any that they were since mixed with."""

    cards: set[Handle]
    keepers: frozenset[int]
    """The seats whose keys hide them. Once one of these has left, the family needs a redeal."""


class MixedCards:
    """Knows every hidden card that came from a mix, and what must be done before a request can use one.

    A family is known by the first handle that its latest mix gave out.
    """

    def __init__(self, seats: int) -> None:
        self.families: dict[int, Family] = {}
        self.family_of: dict[Handle, int] = {}
        self.viewers: dict[Handle, set[int]] = {}
        self.spent: set[Handle] = set()
        self.redealt: set[Handle] = set()
        self.keepers = frozenset(range(seats))
        self._seats = frozenset(range(seats))

    def families_of(self, cards: Iterable[Handle]) -> list[int]:
        return sorted({self.family_of[card] for card in cards if card in self.family_of})

    def whole_families(self, cards: Collection[Handle]) -> list[int]:
        """Those that have no card but these. Mixing one needs no key, since all know what it hides."""
        return [each for each in self.families_of(cards) if self.families[each].cards.issubset(cards)]

    def family_after(self, cards: Collection[Handle]) -> set[Handle]:
        """The cards that mixing these would put in one family."""
        return set(cards).union(*(self.families[each].cards for each in self.families_of(cards)))

    def plan(self, wanted: Request, in_play: Collection[int], left: frozenset[int]) -> Request:
        """What the dealer must do next, for the rules to get what they want."""
        present = self.keepers - left
        # If nobody is in play, secrets are still better kept by someone.
        self.keepers = present.intersection(in_play) or present or self._seats - left
        for number, family in sorted(self.families.items()):
            if family.keepers.isdisjoint(left) and family.keepers != self.keepers:
                return HandOver(number, tuple(sorted(family.keepers - self.keepers)))
        if isinstance(wanted, Deal):
            wanted = Deal(tuple((seat, card) for seat, card in wanted.pairs if seat not in left))
        for number in self._needed_by(wanted):
            if self.families[number].keepers != self.keepers:
                return self._redeal(number, left)
        return wanted

    def finish(self, request: Mix | Deal | HandOver | Redeal) -> None:
        match request:
            case Mix(old, new):
                cards = self.family_after(old).difference(old).union(new)
                for number in self.families_of(old):
                    del self.families[number]
                for card in old:
                    self.family_of.pop(card, None)
                    self.viewers.pop(card, None)
                self.spent.update(old)
                self.families[new[0]] = Family(cards, self.keepers)
                self.family_of.update(dict.fromkeys(cards, new[0]))
                self.viewers.update((card, set()) for card in new)
            case Deal(pairs):
                for seat, card in pairs:
                    self.viewers[card].add(seat)
            case HandOver(number):
                self.families[number].keepers = self.keepers
            case Redeal(number, _, loose):
                self.families[number].keepers = self.keepers
                self.viewers.update((card, set()) for card in loose)
                self.redealt.update(loose)

    def turn_up(self, card: Handle) -> None:
        number = self.family_of.pop(card)
        del self.viewers[card]
        self.families[number].cards.remove(card)
        if not self.families[number].cards:
            del self.families[number]

    def _needed_by(self, wanted: Request) -> list[int]:
        match wanted:
            case Mix(old):
                whole = self.whole_families(old)
                return [each for each in self.families_of(old) if each not in whole]
            case Deal(pairs):
                return self.families_of(card for _, card in pairs)
            case Flip(cards):
                return self.families_of(cards)
        return []

    def _redeal(self, number: int, left: frozenset[int]) -> Redeal:
        seen_by = {card: self.viewers[card] - left for card in sorted(self.families[number].cards)}
        held = tuple((min(seats), card) for card, seats in seen_by.items() if seats)
        return Redeal(number, held, tuple(card for card, seats in seen_by.items() if not seats))
