"""Public bookkeeping of handles: which are face up, whose the rest are, and what they hide as a whole."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from p2parena.engine.requests import Deck, Handle


class Ledger:
    """What everyone knows about each handle: its face if it is face up, and otherwise whose it is.

    For each seat it also knows the faces of all its hidden cards taken together, which a shuffle must prove.
    """

    def __init__(self, seats: int) -> None:
        self.public: dict[Handle, Any] = {}
        self.owners: dict[Handle, int] = {}
        self._hidden_cards: list[set[Handle]] = [set() for _ in range(seats)]
        self._hidden_faces: list[list[str]] = [[] for _ in range(seats)]
        self._handles = count()

    def add_face_up(self, face: str) -> Handle:
        handle = next(self._handles)
        self.public[handle] = face
        return handle

    def add_sealed(self, seat: int) -> Handle:
        handle = next(self._handles)
        self.owners[handle] = seat
        return handle

    def still_hidden(self, handles: Iterable[Handle]) -> tuple[Handle, ...]:
        return tuple(sorted({handle for handle in handles if handle not in self.public}))

    def turn_up(self, handle: Handle, value: Any) -> None:
        seat = self.owners.pop(handle)
        self.public[handle] = value
        if handle in self._hidden_cards[seat]:
            self._hidden_cards[seat].remove(handle)
            self._hidden_faces[seat].remove(value)

    def plan_shuffle(self, seat: int, cards: Sequence[Handle]) -> Deck:
        entering = [self.public[card] for card in cards if card not in self._hidden_cards[seat]]
        return Deck(
            old=tuple(cards),
            new=tuple(next(self._handles) for _ in cards),
            kept=tuple(sorted(self._hidden_cards[seat].difference(cards))),
            faces=tuple(sorted(self._hidden_faces[seat] + entering)),
        )

    def finish_shuffle(self, seat: int, deck: Deck) -> None:
        for handle in deck.old:
            self.owners.pop(handle, None)
        self.owners.update(dict.fromkeys(deck.new, seat))
        self._hidden_cards[seat] = {*deck.kept, *deck.new}
        self._hidden_faces[seat] = list(deck.faces)
