"""Makes up the other players' books, plans and face-down cards, so that they would pass the audit."""

from collections import Counter
from itertools import accumulate
from random import Random
from typing import Any

from p2parena.engine import Eyes, Handle
from p2parena.games.ring.rules.model.books import points
from p2parena.games.ring.rules.model.cards import Card
from p2parena.games.ring.rules.model.state import Arena, Player


def guess(arena: Arena, eyes: Eyes, rng: Random) -> dict[Handle, Any]:
    guesses: dict[Handle, Any] = {}
    for player in arena.players:
        if player.book is not None and eyes.get(player.book) is None:
            guesser = _Guesser(arena, player, eyes, rng)
            guesses |= guesser.cards
            guesses[player.book] = guesser.book()
    return guesses


class _Guesser:
    """Takes a book to be its mage's ready-made one, changed only as far as the player's cards demand."""

    def __init__(self, arena: Arena, player: Player, eyes: Eyes, rng: Random) -> None:
        self._ruleset, self._player, self._rng = arena.ruleset, player, rng
        self._book = Counter(player.mage.card.book)
        self._changes: dict[Handle, list[tuple[int, int]]] = {}
        """When each card left the book and went back."""
        for when, (handle, taken) in enumerate(player.book_changes):
            self._changes.setdefault(handle, []).append((when, taken))
        self._uses: dict[str, list[tuple[int, int]]] = {}
        self._casters = dict(player.plans)
        self.cards: dict[Handle, str] = {}
        for handle in self._changes:
            if card := self._ruleset.card(eyes.get(handle)):
                self._use(handle, card.id)
        hidden = [handle for handle in self._changes if eyes.get(handle) is None]
        # Face-down cards first, since the fewest spells fit them.
        for handle in sorted(hidden, key=lambda each: each not in player.placed):
            self._use(handle, self._pick(handle))

    def book(self) -> dict[str, int]:
        """Copies that were never needed make room for any that were added."""
        book = self._book.copy()
        needed = Counter({card: _most_out(uses) for card, uses in self._uses.items()})
        spare = list((book - needed).elements())
        self._rng.shuffle(spare)
        while spare and points(book, self._player.mage.card, self._ruleset) > self._ruleset.points:
            book[spare.pop()] -= 1
        return dict(+book)

    def _use(self, handle: Handle, card: str) -> None:
        self.cards[handle] = card
        self._book[card] = max(self._book[card], self._copies_with(handle, card))
        self._uses.setdefault(card, []).extend(self._changes[handle])

    def _copies_with(self, handle: Handle, card: str) -> int:
        return _most_out([*self._uses.get(card, ()), *self._changes[handle]])

    def _pick(self, handle: Handle) -> str:
        cards, copies = self._ruleset.cards, sorted(self._book.elements())
        while copies:
            card = copies.pop(self._rng.randrange(len(copies)))
            if self._fits(handle, cards[card]) and self._copies_with(handle, card) <= self._book[card]:
                return card

        def fault(card: Card) -> tuple[bool, bool, int]:
            too_many = self._copies_with(handle, card.id) > card.copy_limit
            return not self._fits(handle, card), too_many, card.points(self._player.mage.card)

        # The player brought a book of their own, or cheated.
        return min(cards.values(), key=fault).id

    def _fits(self, handle: Handle, card: Card) -> bool:
        placed = self._player.placed
        if handle not in placed:
            return handle not in self._casters or self._casters[handle].is_mage or card.type == "creature"
        beside = [*placed[handle].beside, *(other for other in placed if handle in placed[other].beside)]
        return (
            card.type == "enchantment"
            and card.target in placed[handle].kinds
            and card.id not in map(self.cards.get, beside)
            and card.trigger not in self._player.denied_triggers.get(handle, ())
        )


def _most_out(changes: list[tuple[int, int]]) -> int:
    """The most copies of a spell that were out of the book at once."""
    return max(accumulate(taken for _, taken in sorted(changes)))
