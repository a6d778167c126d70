"""A question's options as a tree of small menus: what, then which, then whom."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a menu. It answers the question if it stands for a single option."""

    steps: tuple[str, ...]
    """The words that all its options share, beyond those already chosen."""
    options: tuple[int, ...]


class Menu:
    def __init__(self, labels: Sequence[Sequence[str]]) -> None:
        self._labels = [tuple(label) for label in labels]
        everything = tuple(range(len(labels)))
        self._path = [Entry(self._shared(everything, 0) if len(labels) > 1 else (), everything)]

    @property
    def chosen(self) -> tuple[str, ...]:
        """The steps taken so far, with those that left no choice."""
        return tuple(step for entry in self._path for step in entry.steps)

    @property
    def can_go_back(self) -> bool:
        return len(self._path) > 1

    @property
    def entries(self) -> list[Entry]:
        depth = len(self.chosen)
        groups: dict[str | int, list[int]] = {}
        for option in self._path[-1].options:
            label = self._labels[option]
            # An option with no words left stays by itself, so that it can still be chosen.
            groups.setdefault(label[depth] if depth < len(label) else option, []).append(option)
        return [Entry(self._shared(group, depth), tuple(group)) for group in groups.values()]

    def pick(self, index: int) -> int | None:
        """The option that this entry stands for, or None after going a step deeper."""
        entry = self.entries[index]
        if len(entry.options) == 1:
            return entry.options[0]
        self._path.append(entry)
        return None

    def back(self) -> None:
        if self.can_go_back:
            self._path.pop()

    def _shared(self, options: Sequence[int], depth: int) -> tuple[str, ...]:
        shared = []
        for steps in zip(*(self._labels[option][depth:] for option in options), strict=False):
            if len(set(steps)) > 1:
                break
            shared.append(steps[0])
        return tuple(shared)
