"""Picking a layout's items by typing their names, which narrows a question's options."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

import p2parena
from p2parena_cli.terminal.typed import refusal

SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC", "\ufe0e\ufe0f")
_HINTED = 3


@dataclass(frozen=True, slots=True)
class _Tied:
    """An item that matches some option. Items with the same `tie` are picked together."""

    names: tuple[str, ...]
    tie: str
    options: frozenset[int]


def _tie(item: p2parena.Record) -> str:
    return json.dumps(item["move"], sort_keys=True)


def _folded(name: str) -> str:
    return "".join(name.translate(SUIT_LETTERS).casefold().split())


def _own_names(item: p2parena.Record) -> list[str]:
    match item["kind"]:
        case "card":
            return [item["face"] or "", item["note"]]
        case "die":
            return [] if item["value"] is None else [f"d{item['value']}", str(item["value"])]
        case "counter":
            return [item["label"]]
    return [item["text"]]


def _named_items(layout: p2parena.Layout) -> Iterator[tuple[p2parena.Record, list[str]]]:
    for part in (part for area in layout for part in area["parts"]):
        if part["kind"] == "row":
            yield from ((item, _own_names(item)) for item in part["items"])
        elif part["kind"] == "grid":
            for number, row in enumerate(part["rows"], 1):
                for letter, item in zip(ascii_lowercase, row, strict=False):
                    yield item, [f"{letter}{number}", *(_own_names(item) if item["kind"] != "text" else ())]
        elif part["top"] is not None:
            yield part["top"], [*_own_names(part["top"]), part["title"]]


class Picks:
    """What the player has picked for one question, and which options that leaves."""

    def __init__(self, layout: p2parena.Layout, options: Sequence[p2parena.Choice]) -> None:
        self._everything = frozenset(range(len(options)))
        self._options: dict[str, frozenset[int]] = {}
        self._tied: list[_Tied] = []
        self._idle_names: set[str] = set()
        self._picked: list[_Tied] = []
        for item, given in _named_items(layout):
            tie, names = _tie(item), tuple(filter(None, map(_folded, given)))
            if tie not in self._options:
                matching = (at for at, each in enumerate(options) if p2parena.item_matches(item, each.move))
                self._options[tie] = frozenset(matching)
            if self._options[tie] and names:
                self._tied.append(_Tied(names, tie, self._options[tie]))
            else:
                self._idle_names.update(names)

    @property
    def names(self) -> list[str]:
        """Those of the picked items."""
        return [each.names[0] for each in self._picked]

    @property
    def remaining(self) -> list[int]:
        return sorted(self._left_by(self._picked))

    @property
    def can_reach_all(self) -> bool:
        """Whether each remaining option can be reached by picking more."""
        left = self._left_by(self._picked)
        return left == frozenset().union(*(each.options & left for each in self._narrowing()))

    @property
    def example(self) -> str:
        """Something that could be typed next, or "" if no item would narrow the options."""
        chosen: list[_Tied] = []
        for each in self._narrowing():
            before = self._left_by([*self._picked, *chosen])
            if len(chosen) < _HINTED and frozenset() < each.options & before < before:
                chosen.append(each)
        return " ".join(each.names[0] for each in chosen)

    @property
    def settled(self) -> int | None:
        """The option that the picks spell out in full, so that no menu needs to confirm it."""
        remaining = self.remaining
        if len(remaining) != 1 or self._ties_of(remaining[0]) != {each.tie for each in self._picked}:
            return None
        # If two options have the same items, then a move has more to it than its items say.
        spelt = [ties for option in self._everything if (ties := self._ties_of(option))]
        return remaining[0] if len(set(spelt)) == len(spelt) else None

    def is_picked(self, item: p2parena.Record) -> bool:
        return any(each.tie == _tie(item) for each in self._picked)

    def is_open(self, item: p2parena.Record) -> bool:
        """Whether it matches any of the question's options."""
        return bool(self._options.get(_tie(item)))

    def knows(self, typed: str) -> bool:
        """Whether a line begins with the name of an item, be it one that cannot be picked now."""
        known = self._idle_names.union(*(each.names for each in self._tied))
        return bool(self._tied) and any(word in known for word in self._words(typed)[:1])

    def add(self, typed: str) -> None:
        """Raises `AnswerError`, and picks nothing, unless some option has all that is named."""
        picked = list(self._picked)
        for word in self._words(typed):
            named = [each for each in self._tied if word in each.names]
            if not named:
                fault = "cannot be picked now" if word in self._idle_names else "is not on the table"
                raise refusal(f"`{word}` {fault}.")
            left, ties = self._left_by(picked), {each.tie for each in picked}
            fitting = [each for each in named if each.options & left]
            if not fitting:
                advice = " Type `b` to take a pick back." if self._picked else ""
                others = " ".join(each.names[0] for each in picked)
                raise refusal(f"No move has `{word}` together with `{others}`.{advice}")
            # Naming a face twice picks a second card with that face.
            picked += [each for each in fitting if each.tie not in ties][:1]
        self._picked = picked

    def take_back(self) -> None:
        del self._picked[-1:]

    def _words(self, typed: str) -> list[str]:
        """A name of several words can be typed as it is shown, if it is the only one."""
        whole = _folded(typed)
        if any(whole in each.names for each in self._tied):
            return [whole]
        return [_folded(word) for word in typed.replace(",", " ").split()]

    def _left_by(self, picked: Sequence[_Tied]) -> frozenset[int]:
        return self._everything.intersection(*(each.options for each in picked))

    def _narrowing(self) -> list[_Tied]:
        left = self._left_by(self._picked)
        return [each for each in self._tied if frozenset() < each.options & left < left]

    def _ties_of(self, option: int) -> frozenset[str]:
        return frozenset(each.tie for each in self._tied if option in each.options)
