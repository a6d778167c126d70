"""Public bookkeeping of handles: which are face up, whose the rest are, and what they hide as a whole."""

from collections.abc import Iterable, Sequence
from itertools import count, islice
from typing import Any

from p2parena.engine.mixed import MAX_FAMILY_CARDS, MixedCards
from p2parena.engine.requests import Deal, Deck, Handle, HandOver, Mix, Redeal


class Ledger:
    """What everyone knows about each handle: its face if it is face up, and otherwise whose it is.

    For each seat it also knows the faces of all its hidden cards taken together, which a shuffle must prove.
    A hidden card from a mix has no owner, and is in `mixed`.
    """

    def __init__(self, seats: int) -> None:
        self.public: dict[Handle, Any] = {}
        self.owners: dict[Handle, int] = {}
        self.brought_in: list[str] = []
        """The faces of all the cards that the rules have made, in order."""
        self.mixed = MixedCards(seats)
        self.rearranged: list[tuple[tuple[Handle, ...], tuple[Handle, ...]]] = []
        """The handles that went into each shuffle, mix and redeal, and those that came out."""
        self.shown_to: list[list[Handle]] = [[] for _ in range(seats)]
        """For each seat, every handle that it could ever see behind in private, in order."""
        self._hidden_cards: list[set[Handle]] = [set() for _ in range(seats)]
        self._hidden_faces: list[list[str]] = [[] for _ in range(seats)]
        self._handles = count()

    def add_face_up(self, face: str) -> Handle:
        handle = next(self._handles)
        self.public[handle] = face
        self.brought_in.append(face)
        return handle

    def add_sealed(self, seat: int) -> Handle:
        handle = next(self._handles)
        self.owners[handle] = seat
        self.shown_to[seat].append(handle)
        return handle

    def still_hidden(self, handles: Iterable[Handle]) -> tuple[Handle, ...]:
        return tuple(sorted({handle for handle in handles if handle not in self.public}))

    def can_show(self, seat: int, handle: Handle) -> bool:
        return self.owners.get(handle) == seat or seat in self.mixed.viewers.get(handle, ())

    def turn_up(self, handle: Handle, value: Any) -> None:
        self.public[handle] = value
        seat = self.owners.pop(handle, None)
        if seat is None:
            # Two seats that can see a mixed card may show it in one step.
            if handle in self.mixed.family_of:
                self.mixed.turn_up(handle)
            return
        hidden = self._hidden_cards[seat]
        if handle in hidden:
            hidden.remove(handle)
            self._hidden_faces[seat].remove(value)

    def plan_shuffle(self, seat: int, cards: Sequence[Handle]) -> Deck:
        if not self.mixed.family_of.keys().isdisjoint(cards):
            raise ValueError(
                "`shuffle` cannot take a hidden card from a `mix`. Use `mix`, or `flip` it first."
            )
        entering = [self.public[card] for card in cards if card not in self._hidden_cards[seat]]
        return Deck(
            old=tuple(cards),
            new=tuple(islice(self._handles, len(cards))),
            kept=tuple(sorted(self._hidden_cards[seat].difference(cards))),
            faces=tuple(sorted(self._hidden_faces[seat] + entering)),
        )

    def finish_shuffle(self, seat: int, deck: Deck) -> None:
        for handle in deck.old:
            self.owners.pop(handle, None)
        self.owners.update(dict.fromkeys(deck.new, seat))
        self._hidden_cards[seat] = {*deck.kept, *deck.new}
        self._hidden_faces[seat] = list(deck.faces)
        self.rearranged.append((deck.old, deck.new))
        self.shown_to[seat] += deck.new

    def finish_shared(self, request: Mix | Deal | HandOver | Redeal) -> None:
        self.mixed.finish(request)
        match request:
            case Mix(old, new):
                self.rearranged.append((old, new))
            case Redeal(loose=loose):
                self.rearranged.append((loose, loose))
            case Deal(pairs):
                for seat, card in pairs:
                    self.shown_to[seat].append(card)

    def plan_mix(self, cards: Sequence[Handle]) -> Mix:
        self.hidden_mixed(cards, "mix")
        if len(set(cards)) < len(cards):
            raise ValueError("`mix` was given one handle twice. Make a copy of a card with `new_cards`.")
        if any(type(self.public.get(card, "")) is not str for card in cards):
            raise ValueError("`mix` takes only cards whose faces are text. Make them with `new_cards`.")
        size = len(self.mixed.family_after(cards))
        if size > MAX_FAMILY_CARDS:
            raise ValueError(
                f"`mix` can hide {MAX_FAMILY_CARDS} cards together, and these make {size} with those that"
                " they were mixed with before. Mix separate piles apart."
            )
        return Mix(tuple(cards), tuple(islice(self._handles, len(cards))))

    def hidden_mixed(self, handles: Iterable[Handle], request: str) -> list[Handle]:
        """Those that are not face up, each once. Raises `ValueError` if `request` cannot take one."""
        hidden = []
        for handle in handles:
            if type(handle) is not int:
                raise ValueError(
                    f"`{request}` takes handles, not {handle!r}. `new_cards` turns faces into them."
                )
            if handle in self.mixed.family_of:
                hidden.append(handle)
            elif handle in self.owners:
                raise ValueError(
                    f"`{request}` cannot take {handle}, which is one player's own secret. `show` it first."
                )
            elif handle in self.mixed.spent or handle not in self.public:
                raise ValueError(
                    f"`{request}` cannot take {handle}, which is spent or was never given out."
                    " Use the handles that the last `mix` returned, or make more with `new_cards`."
                )
        return list(dict.fromkeys(hidden))
