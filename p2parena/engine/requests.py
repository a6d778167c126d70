"""What rules can ask of the table. They never roll, shuffle or peek themselves."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar, overload

T = TypeVar("T")

Record: TypeAlias = dict[str, Any]
"""A move, event, view or ruleset: text keys over None, bools, ints, text, lists and records. No floats."""

Handle: TypeAlias = int
"""Stands for one card or sealed choice, and says nothing of what is behind it."""


class Eyes:
    """What one onlooker can see behind handles: all that is face up, and their own secrets."""

    __slots__ = ("_past", "_private", "_public", "deck", "seat")

    def __init__(
        self,
        public: Mapping[Handle, Any],
        private: Mapping[Handle, Any],
        seat: int | None = None,
        deck: Any = None,
    ) -> None:
        self._public = public
        self._private = private
        self._past = private
        """Faces that this seat saw earlier. A dealer that forgets some from `private` puts them here."""
        self.seat = seat
        """Whose eyes these are. None for a spectator, and for a peer that judges another's move."""
        self.deck = deck
        """The deck that this seat brought, if any."""

    def get(self, handle: Handle) -> Any:
        """The face or value behind `handle`, or None if this onlooker cannot see it."""
        value = self._private.get(handle)
        return self._public.get(handle) if value is None else value

    def get_all(self, handles: Sequence[Handle]) -> list[Any]:
        """What `get` gives for each of these, but faster."""
        values = list(map(self._private.get, handles))
        return values if all(values) else list(map(self.get, handles))

    def _recall(self, handle: Handle) -> Any:
        """The same, but also for a card that has since been shuffled or mixed away."""
        value = self.get(handle)
        return self._past.get(handle) if value is None else value


class Option(NamedTuple):
    """One legal answer to a question."""

    move: Record
    """What everyone learns of the choice."""
    shows: tuple[Handle, ...] = ()
    """The chooser's handles that the move turns face up."""
    seals: tuple[Any, ...] = ()
    """Values that the move commits to without showing them. None is not a value."""


class Menu(Sequence[Option]):
    """Options that are built only when read: a simulated turn offers dozens, and plays one."""

    __slots__ = ("_length", "_parts")

    def __init__(self) -> None:
        self._parts: list[tuple[Callable[[Any], Option], tuple[Any, ...]]] = []
        self._length = 0

    def add(self, build: Callable[[T], Option], choices: Iterable[T]) -> None:
        """Offer `build(choice)` for each choice. It may run later, so it must not read the game's state."""
        kept = tuple(choices)
        self._parts.append((build, kept))
        self._length += len(kept)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> list[Option]: ...
    def __getitem__(self, index: int | slice) -> Option | list[Option]:
        if isinstance(index, slice) or index < 0:
            return list(self)[index]
        for build, choices in self._parts:
            count = len(choices)
            if index < count:
                return build(choices[index])
            index -= count
        raise IndexError("there is no such option")

    def __iter__(self) -> Iterator[Option]:
        for build, choices in self._parts:
            yield from map(build, choices)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Menu | list) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(frozen=True, slots=True)
class Question:
    """A decision for one seat. Who is asked, and what, must depend on public state only.

    `options` is the only statement of what is legal. The chooser calls it with their own eyes. Every
    peer then calls it with eyes that see only what the answer turned face up, and accepts the answer
    if an option has the same move, shows the same handles and seals as many values.
    """

    topic: str
    text: str
    options: Callable[[Eyes], Iterable[Option]]
    order: str | None = None
    """One of the game's standing orders. While it is on, a person's peer gives the first option for them."""


class Answer(NamedTuple):
    """A seat's move, with a new handle for each value that it sealed."""

    move: Record
    sealed: tuple[Handle, ...] = ()


@dataclass(slots=True)
class Ask:
    """These seats decide, all at once."""

    questions: Mapping[int, Question]


@dataclass(slots=True)
class Chance:
    """One uniform number below each bound."""

    bounds: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Deck:
    """One seat's part in a shuffle: behind `kept` and `new` lie exactly `faces`, in a secret order."""

    old: tuple[Handle, ...]
    new: tuple[Handle, ...]
    kept: tuple[Handle, ...]
    faces: tuple[str, ...]


@dataclass(slots=True)
class Shuffle:
    """These seats put their own cards behind new handles."""

    decks: Mapping[int, Deck]


@dataclass(slots=True)
class Show:
    """These seats turn these handles face up, with no choice in the matter."""

    handles: Mapping[int, tuple[Handle, ...]]


@dataclass(frozen=True, slots=True)
class Mix:
    """The keepers put these cards behind new handles, in an order that nobody knows."""

    old: tuple[Handle, ...]
    new: tuple[Handle, ...]


@dataclass(frozen=True, slots=True)
class Deal:
    """The keepers let each of these seats see behind a mixed card."""

    pairs: tuple[tuple[int, Handle], ...]


@dataclass(frozen=True, slots=True)
class Flip:
    """The keepers turn these mixed cards face up."""

    cards: tuple[Handle, ...]


@dataclass(frozen=True, slots=True)
class HandOver:
    """Eliminated keepers take their keys off a family. The engine asks for this, and never the rules."""

    family: int
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Redeal:
    """A family whose keeper has left is hidden anew. The engine asks for this, and never the rules."""

    family: int
    held: tuple[tuple[int, Handle], ...]
    """The cards that stay where they are, each with the first remaining seat that can see it."""
    loose: tuple[Handle, ...]
    """The other cards, which are dealt again among these handles."""


SharedRequest: TypeAlias = Mix | Deal | Flip | HandOver | Redeal
Request: TypeAlias = Ask | Chance | Shuffle | Show | SharedRequest

Play: TypeAlias = Generator[Request, Any, T]
"""A piece of the rules. Run it with `yield from`."""
