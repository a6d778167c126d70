"""What a game author provides: a `Game`, and the `Rules` that it starts."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias

from p2parena.engine.layout import Layout
from p2parena.engine.layout_reading import drawable
from p2parena.engine.requests import Eyes, Handle, Menu, Option, Play, Question, Record
from p2parena.engine.steps import Step
from p2parena.engine.table import Table
from p2parena.errors import InputError

if TYPE_CHECKING:
    from p2parena.engine.knowledge import Knowledge
    from p2parena.engine.local import LocalGame


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended."""

    winners: tuple[int, ...]
    details: Record = field(default_factory=dict)
    """Further keys for the verdict, such as titles."""


@dataclass(frozen=True, slots=True)
class Setup:
    """All that is public before a game starts."""

    names: tuple[str, ...]
    ruleset: Record
    decks: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class StandingOrder:
    """A kind of routine question that a player can leave to their peer."""

    text: str
    on: bool = True


@dataclass(frozen=True, slots=True)
class Moment:
    """What one seat saw of one step of a game: a decision, a roll, a deal or a departure."""

    moves: Mapping[int, Record]
    """By seat. It is empty unless the step was a decision."""
    seen: Mapping[Handle, Any]
    """The faces and sealed values that the step showed to this seat, alone or with others."""
    events: Sequence[Record]


class Rules(ABC):
    """One game in progress. It holds no secrets, and uses no float, clock, set order or `hash()`."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @abstractmethod
    def play(self) -> Play[Result]:
        """The whole game. Look at `table.left` between requests: any seat can leave at any of them."""

    @abstractmethod
    def view(self, eyes: Eyes) -> Record:
        """The state as these eyes see it, in data that later play does not change."""

    def layout(self, eyes: Eyes) -> Layout | None:
        """The table as these eyes see it, built with `p2parena.engine.layout`, for front ends to draw."""
        return None

    def settled(self, left: frozenset[int]) -> Result | None:
        """Called when seats leave. Return a result to end the game without waiting for the open request.

        Unless it returns a result it must change nothing, because answers already given still stand.
        """
        return None

    def guess_sealed(self, eyes: Eyes, rng: Random) -> Mapping[Handle, Any]:
        """For a bot's sample: a value for each sealed choice that these eyes cannot see. Change nothing.

        Together the values should be ones that honest players could have sealed, given all that they did
        since. The eyes see the bot's own secrets, and an imagined face behind every hidden card.
        """
        return {}

    def label(self, option: Option, eyes: Eyes) -> tuple[str, ...]:
        """An option in words, as small steps: what, then whom. Equal first steps are shown as one."""
        return (" ".join(str(value) for value in (*option.move.values(), *option.seals)),)

    def narrate(self, event: Record, eyes: Eyes) -> str:
        """An event in words, or "" if not worth a line. The state may have moved on since the event."""
        return ", ".join(f"{key} {value}" for key, value in event.items())


def layout_of(rules: Rules, eyes: Eyes) -> Layout | None:
    """The layout as a front end gets it: a checked copy, or None if the game has none that can be drawn."""
    return drawable(lambda: rules.layout(eyes), len(rules.table.names))


class Prompt:
    """A question as the asked seat sees it. This is all that a bot is given."""

    def __init__(self, rules: Rules, question: Question, eyes: Eyes) -> None:
        self._rules = rules
        self._eyes = eyes
        self._origin: tuple[Game, Setup, list[Step], int] | None = None
        """The game's public steps, which only grow, and how many came before this question."""
        self._knowledge: Knowledge | None = None
        self.seat = eyes.seat
        self.topic = question.topic
        self.text = question.text
        self.order = question.order
        options = question.options(eyes)
        self.options: Sequence[Option] = options if type(options) is Menu else list(options)
        """Read it, and never change it. It need not be a list."""

    @cached_property
    def view(self) -> Record:
        return self._rules.view(self._eyes)

    @cached_property
    def layout(self) -> Layout | None:
        return layout_of(self._rules, self._eyes)

    @cached_property
    def labels(self) -> list[tuple[str, ...]]:
        return [self._rules.label(option, self._eyes) for option in self.options]

    @property
    def history(self) -> Sequence[Moment]:
        """All that this seat has seen: the start, and then each step up to this question. Never change it."""
        return self._know().history

    def sample(self, rng: Random) -> "LocalGame":
        """A whole game at this question, in which all that the seat has not seen is made up from `rng`.

        Raises `InputError`, with the code `no-guess`, if the game cannot guess another seat's sealed choice.
        """
        return self._know().sample(rng)

    def _know(self) -> "Knowledge":
        # Imported late, because a sample is a game that has prompts of its own.
        from p2parena.engine.knowledge import Knowledge

        if self._origin is None:
            raise InputError("This prompt is not from a game in play, so it has no history.", "no-sample")
        if self._knowledge is None:
            game, setup, steps, count = self._origin
            self._knowledge = Knowledge(game, setup, steps[:count], self._eyes)
        return self._knowledge

    def _freeze(self) -> None:
        """Read now all that it would read from the rules later, so that play can go on while it is held."""
        _ = self.view, self.layout, self.labels


Bot: TypeAlias = Callable[[Prompt], int]
"""Returns an index into the prompt's options."""

BotMaker: TypeAlias = Callable[[Setup, Random], Bot]


def _random_bot(setup: Setup, rng: Random) -> Bot:
    return lambda prompt: rng.randrange(len(prompt.options))


def _search_bot(setup: Setup, rng: Random) -> Bot:
    # Imported late, because it plays games.
    from p2parena.engine.search import search_bot

    return search_bot()(setup, rng)


def _no_ruleset(values: Record) -> Record:
    if values:
        raise InputError("This game has no ruleset keys.", "bad-ruleset")
    return {}


def _no_deck(given: Any, ruleset: Record) -> Any:
    raise InputError("This game takes no deck list.", "bad-deck")


@dataclass(frozen=True, kw_only=True)
class Game:
    """One version of the rules of a game that can be played at a table."""

    id: str
    title: str
    version: int
    """Raise it with any change that makes the same answers give other questions or events."""
    players: range
    rules: Callable[[Table], Rules]
    bots: Mapping[str, BotMaker] = field(default_factory=dict)
    """`random` and `search` are always added, and `random` stands in for a missing `default`."""
    orders: Mapping[str, StandingOrder] = field(default_factory=dict)
    rulesets: Mapping[str, str] = field(default_factory=lambda: {"standard": ""})
    """Built-in rulesets as TOML text. `standard` is the default."""
    check_ruleset: Callable[[Record], Record] = _no_ruleset
    """Untrusted values in, the whole ruleset out, or `InputError`. It must accept its own output.
    The verifier runs it too, so it must not use the Unicode tables, which differ between Python versions."""
    read_deck: Callable[[str, Record], Any] = _no_deck
    """A deck list's text and the ruleset in, the deck as data out, or `InputError`."""
    check_deck: Callable[[Any, Record], Any] = _no_deck
    """Raises `InputError` unless this untrusted data is a legal deck under the ruleset."""
    public_decks: bool = False
    """Whether a deck goes to `Table.decks` for all to see, or to its owner's `Eyes.deck` alone."""
    describe_deck: Callable[[Any, Record], str] = lambda deck, ruleset: ""
    """One line for the lobby. The deck is None for a seat that brought none."""
    deck_template: Callable[[Record], str] | None = None
    rulebook: Callable[[Record], str] = lambda ruleset: ""
    """The rules and cards under a ruleset, as Markdown."""
    statistics: Callable[[Sequence[Record]], Mapping[str, int]] = lambda events: {}
    """Counts over one game's events, which `simulate` averages."""
    earlier: Sequence["Game"] = ()
    """Every earlier rules version, for the tables that were founded under one. Each is this game with
    a lower `version`, made by `dataclasses.replace`. Rules that differ in little can read `Table.version`."""
    check_new_ruleset: Callable[[Record], None] = lambda ruleset: None
    """Raises `InputError` if a whole ruleset is unfit for a new table. No guest or verifier runs it."""

    def ruleset(self, name: str = "standard") -> Record:
        """A built-in ruleset, whole. Raises `InputError` if there is none of that name."""
        if name not in self.rulesets:
            known = ", ".join(self.rulesets)
            raise InputError(f"{self.title} has no ruleset {name!r}. It has: {known}.", "bad-ruleset")
        return self.check_ruleset(tomllib.loads(self.rulesets[name]))

    def bot(self, name: str) -> BotMaker:
        """Raises `InputError` if the game has no such bot."""
        bots = {"default": _random_bot, "random": _random_bot, "search": _search_bot, **self.bots}
        if name not in bots:
            raise InputError(f"{self.title} has no bot {name!r}. It has: {', '.join(bots)}.", "unknown-bot")
        return bots[name]

    def check_players(self, count: int) -> None:
        """Raises `InputError` unless the game can be played by this many."""
        if count not in self.players:
            span = " or ".join(map(str, self.players))
            if len(self.players) > 1 and self.players.step == 1:
                span = f"{self.players[0]} to {self.players[-1]}"
            raise InputError(f"{self.title} is for {span} players, not {count!r}.", "bad-players")
