"""A question's options as a tree of small menus: what, then which, then whom."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class MenuItem:
    """One line of a menu. It answers the question if it stands for a single option."""

    steps: tuple[str, ...]
    """The words that all its options share, beyond those already chosen."""
    options: tuple[int, ...]


class Menu:
    """Where the player is in a question's tree of menus. `labels` has each option's words, step by step.

    With `offered`, the menus have only those options.
    """

    def __init__(self, labels: Sequence[Sequence[str]], offered: Sequence[int] | None = None) -> None:
        self._labels = [tuple(label) for label in labels]
        everything = tuple(range(len(labels)) if offered is None else offered)
        # Words that all the options share go in the title, but a lone option keeps its own.
        title_steps = self._shared(everything, 0) if len(everything) > 1 else ()
        self._path = [MenuItem(title_steps, everything)]

    @property
    def chosen(self) -> tuple[str, ...]:
        """The steps taken so far, with those that left no choice."""
        return tuple(step for item in self._path for step in item.steps)

    @property
    def can_go_back(self) -> bool:
        return len(self._path) > 1

    @property
    def items(self) -> list[MenuItem]:
        depth = len(self.chosen)
        groups: dict[str | int, list[int]] = {}
        for option in self._path[-1].options:
            label = self._labels[option]
            # An option with no words left stays by itself, so that it can still be chosen.
            key = label[depth] if depth < len(label) else option
            groups.setdefault(key, []).append(option)
        return [MenuItem(self._shared(group, depth), tuple(group)) for group in groups.values()]

    def pick(self, index: int) -> int | None:
        """The option that this item stands for, or None after going a step deeper."""
        item = self.items[index]
        if len(item.options) == 1:
            return item.options[0]
        self._path.append(item)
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
