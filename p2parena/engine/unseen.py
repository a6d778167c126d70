"""Deals faces to the cards that one seat has not seen, in a way that fits all that it has seen.

Each shuffle, mix or redeal is a *heap*: the cards in some slots go in, and come out in new slots in a random
order. A card that went in unseen ties two heaps together, because a face that comes out of the later one
must have come through the earlier one.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeAlias

from p2parena.engine.requests import Handle
from p2parena.errors import InputError

Barred: TypeAlias = Mapping[Handle, Collection[str]]
"""The faces that a card cannot have."""

_TRIES = 200
_TRIES_WITH_BARS = 10
_SWAPS_PER_SLOT = 8
_FEWEST_SWAPS = 60


@dataclass(eq=False, slots=True)
class _Slot:
    """One handle, from the heap that it came out of until it goes into another."""

    source: "_Heap"
    target: "_Heap | None" = None
    face: str | None = None


@dataclass(eq=False, slots=True)
class _Heap:
    number: int
    outs: list[_Slot] = field(default_factory=list)
    spare: Counter[str] = field(default_factory=Counter)
    """By face, how many more known cards went in than came out. It is negative for a face that is owed."""
    ins: list[_Slot] = field(default_factory=list)
    blanks: list[_Slot] = field(default_factory=list)
    """The slots that came out with an unknown face."""
    possible: Counter[str] = field(default_factory=Counter)
    """At least all the faces that its blanks could have."""


_Faces: TypeAlias = dict[_Slot, str]


class Unseen:
    """The hidden cards of one game, as far as the `known` faces leave them open."""

    def __init__(
        self, rearranged: Iterable[tuple[Sequence[Handle], Sequence[Handle]]], known: Mapping[Handle, str]
    ) -> None:
        self._slots: dict[Handle, _Slot] = {}
        """Each handle's latest slot. Only a redeal gives it another, and then nobody here has seen it."""
        heaps = [self._heap(number, old, new, known) for number, (old, new) in enumerate(rearranged)]
        for handle, slot in self._slots.items():
            slot.face = known.get(handle)
        for heap in heaps:
            _take_stock(heap)
        self._heaps = [heap for heap in heaps if heap.ins or heap.blanks]
        self._blanks = [slot for heap in self._heaps for slot in heap.blanks]
        self._is_tangled = any(map(_is_tangled, self._heaps))

    def possible(self) -> dict[Handle, list[str]]:
        """For each card whose face is open, at least all that it could be."""
        faces = {heap: sorted(heap.possible.elements()) for heap in self._heaps}
        return {handle: faces[slot.source] for handle, slot in self._slots.items() if slot.face is None}

    def draw(self, barred: Barred, rng: Random) -> dict[Handle, str]:
        """A face for every handle that was ever hidden. Bars are dropped if no deal seems to fit them."""
        bars = {self._slots[handle]: faces for handle, faces in barred.items()}
        faces = self._fitting(bars, rng, _TRIES_WITH_BARS) if bars else None
        if faces is None:
            bars = {}
            faces = self._fitting(bars, rng, _TRIES)
        if faces is None:
            raise InputError("No deal was found that fits all the cards that were seen.", "no-sample")
        if self._blanks and (bars or self._is_tangled):
            # The first deal that fits is not a fair one. Random swaps that keep it fitting even it out.
            for slot in rng.choices(self._blanks, k=max(_FEWEST_SWAPS, _SWAPS_PER_SLOT * len(self._blanks))):
                _swap(slot, rng.choice(slot.source.blanks), faces, bars, rng)
        return {
            handle: faces[slot] if slot.face is None else slot.face for handle, slot in self._slots.items()
        }

    def _heap(
        self, number: int, old: Sequence[Handle], new: Sequence[Handle], known: Mapping[Handle, str]
    ) -> _Heap:
        heap = _Heap(number)
        for handle in old:
            if handle in known and handle not in new:
                heap.spare[known[handle]] += 1
            else:
                self._slots[handle].target = heap
                heap.ins.append(self._slots[handle])
        heap.outs = [_Slot(heap) for _ in new]
        self._slots.update(zip(new, heap.outs, strict=True))
        return heap

    def _fitting(self, bars: Mapping[_Slot, Collection[str]], rng: Random, tries: int) -> _Faces | None:
        debts = [(heap, face) for heap in self._heaps for face in (-heap.spare).elements()]
        for _ in range(tries):
            attempt = _Attempt(self._heaps, bars, rng)
            unpaid = next((debt for debt in debts if not attempt.fetch(*debt, set())), None)
            if unpaid is not None:
                # Other faces took the slots that this one needed, so let it choose first.
                debts.remove(unpaid)
                debts.insert(0, unpaid)
            elif all(map(attempt.fill, self._heaps)):
                return attempt.faces
        return None


def _take_stock(heap: _Heap) -> None:
    """Work out what a heap's blanks can hide. Call it on the earlier heaps first."""
    heap.spare.update(slot.face for slot in heap.ins if slot.face is not None)
    heap.spare.subtract(slot.face for slot in heap.outs if slot.face is not None)
    heap.ins = [slot for slot in heap.ins if slot.face is None]
    heap.blanks = [slot for slot in heap.outs if slot.face is None]
    targets = {slot.target for slot in heap.blanks}
    if not heap.ins and len(targets) == 1 and None not in targets:
        # They all went on together, as when a deck is mixed back, so their order no longer matters.
        for slot, face in zip(heap.blanks, sorted(heap.spare.elements()), strict=True):
            slot.face = face
        heap.blanks = []
    possible = heap.spare.copy()
    for source in dict.fromkeys(slot.source for slot in heap.ins):
        possible.update(source.possible)
    heap.possible = +Counter({face: min(count, len(heap.blanks)) for face, count in possible.items()})


def _is_tangled(heap: _Heap) -> bool:
    """Whether a face could have come into this heap in more than one way."""
    sources = {slot.source for slot in heap.ins}
    if len(sources) != 1:
        return bool(sources)
    possible = sources.pop().possible
    shown = {slot.face for slot in heap.outs}
    return any(face in shown and count + heap.spare[face] > 0 for face, count in possible.items())


class _Attempt:
    """One try at giving every blank slot a face."""

    def __init__(self, heaps: Sequence[_Heap], bars: Mapping[_Slot, Collection[str]], rng: Random) -> None:
        self.faces: _Faces = {}
        self._spare = {heap: +heap.spare for heap in heaps}
        self._fetched: set[_Slot] = set()
        self._bars = bars
        self._rng = rng

    def fetch(self, heap: _Heap, face: str, tried: set[_Heap]) -> bool:
        """Bring a face into a heap, along blank slots, from an earlier heap that has it to spare."""
        free = [slot for slot in heap.ins if slot not in self.faces and face not in self._bars.get(slot, ())]
        while free:
            slot = free.pop(self._rng.randrange(len(free)))
            source = slot.source
            if source in tried:
                continue
            tried.add(source)
            if self._spare[source][face]:
                self._spare[source][face] -= 1
            elif not self.fetch(source, face, tried):
                continue
            self.faces[slot] = face
            self._fetched.add(slot)
            return True
        return False

    def fill(self, heap: _Heap) -> bool:
        """Deal what is left in a heap to the rest of its blanks. Call it on the earlier heaps first."""
        left = [*self._spare[heap].elements()]
        left += [self.faces[slot] for slot in heap.ins if slot not in self._fetched]
        slots = [slot for slot in heap.blanks if slot not in self._fetched]
        self._rng.shuffle(left)
        holders: dict[int, _Slot] = {}

        def place(slot: _Slot, tried: set[int]) -> bool:
            barred = self._bars[slot]
            allowed = [index for index, face in enumerate(left) if face not in barred]
            # A free card if there is one, and otherwise one whose holder can take another.
            for index in sorted(allowed, key=holders.__contains__):
                if index not in tried:
                    tried.add(index)
                    if index not in holders or place(holders[index], tried):
                        holders[index] = slot
                        return True
            return False

        fussy = [slot for slot in slots if slot in self._bars]
        self._rng.shuffle(fussy)
        if not all(place(slot, set()) for slot in fussy):
            return False
        self.faces.update((slot, left[index]) for index, slot in holders.items())
        rest = [face for index, face in enumerate(left) if index not in holders]
        self.faces.update(zip((slot for slot in slots if slot not in self._bars), rest, strict=True))
        return True


def _swap(
    one: _Slot, other: _Slot, faces: _Faces, bars: Mapping[_Slot, Collection[str]], rng: Random
) -> None:
    """Let two cards of one heap trade paths until they meet again, if that fits what is known."""
    if faces[one] == faces[other]:
        return
    changes = {one: faces[other], other: faces[one]}
    while one.target is not other.target:
        if one.target is None or (other.target is not None and other.target.number < one.target.number):
            one, other = other, one
        assert one.target is not None
        onward = rng.choice([slot for slot in one.target.outs if faces.get(slot, slot.face) == faces[one]])
        if onward.face is not None:
            return
        changes[onward] = changes[one]
        one = onward
    for slot, face in changes.items():
        if face in bars.get(slot, ()):
            return
    faces.update(changes)
