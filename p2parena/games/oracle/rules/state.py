"""All that the table knows of one game. Hidden cards are handles, so none of it is secret."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol, cast

from p2parena.engine import Eyes, Handle, Menu, Pile, Play, Question, Table
from p2parena.games.oracle.rules.cards import COUNTERPART, ELEMENTS, SPECIAL_FACES, STANDARD_FACES
from p2parena.games.oracle.rules.ruleset import Ruleset
from p2parena.games.oracle.types import Combination, Element, Event, Fate, Move, Topic


@dataclass(slots=True, eq=False)
class Player:
    """One seat's life, Oinks and cards."""

    seat: int
    life: int
    oinks: dict[Element, int]
    deck: Pile[Handle]
    specials: list[str]
    hand: list[Handle] = field(default_factory=list)
    bar: list[Handle] = field(default_factory=list)
    discard: list[Handle] = field(default_factory=list)
    kills: int = 0
    shield: int = 0
    burn: int = 0
    out: Fate | None = None
    """How the player went out, or None while in play."""
    forfeited: bool = False
    """Left the table while alive, even if an attack then landed."""

    def spend(self, cards: Iterable[Handle]) -> None:
        """Move cards from the hand or the bar to the discard pile."""
        for card in cards:
            place = self.hand if card in self.hand else self.bar
            place.remove(card)
            self.discard.append(card)


@dataclass(slots=True)
class Turn:
    """What has happened in the present turn, which decides what its player may still do."""

    player: Player
    opponent: Player | None = None
    """Whom the player has attacked, and alone may attack again."""
    fresh: bool = True
    """No move has been made yet."""
    acquired: bool = False
    paid: bool = False
    """An acquisition has cost an Oink."""
    deciding: bool = False
    """The player has been asked for a move."""


@dataclass(slots=True)
class Attack:
    """An attack that has been declared and has not landed."""

    attacker: Player
    defender: Player
    kind: Combination
    value: int
    cards: tuple[Handle, ...]
    damage: int
    """If it is not blocked, spells included."""
    faces: tuple[str, ...]


class Answer(Protocol):
    """The engine's answer to a question, with the type of this game's moves."""

    @property
    def move(self) -> Move: ...


class State:
    """One game in progress. Only the rules change it, and they emit events and ask for moves through it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.ruleset = Ruleset.of(table.ruleset)
        self.players = [self._new_player(seat) for seat in table.seats]
        self.spell_deck = Pile(list(SPECIAL_FACES) if self.ruleset.has_oracle else [])
        self.oracle: list[str] = []
        self.round = 0
        self.turn: Turn | None = None
        self.attack: Attack | None = None
        self.passed_oracle: set[Player] = set()
        """Those who finished a turn without acquiring, since the last acquisition or refresh."""
        self.living = list(self.players)
        self.fallen: list[Player] = []
        """Those who are out, the earliest first."""

    def _new_player(self, seat: int) -> Player:
        specials = list(self.table.decks[seat] or ())
        swapped = {COUNTERPART[face]: face for face in specials}
        cards = self.table.new_cards(swapped.get(face, face) for face in STANDARD_FACES)
        oinks = dict.fromkeys(ELEMENTS, self.ruleset.oinks)
        return Player(seat, self.ruleset.life, oinks, Pile(cards), specials)

    def emit(self, event: Event) -> None:
        """Tell everyone that something happened."""
        self.table.emit(event["kind"], **event)

    def ask(
        self, player: Player, topic: Topic, text: str, options: Callable[[Eyes], Menu]
    ) -> Play[Answer | None]:
        """The player's choice among `options`, or None if the player has left."""
        return cast("Play[Answer | None]", self.table.ask(player.seat, Question(topic, text, options)))

    def present(self, player: Player) -> bool:
        """Whether the player is alive and still at the table, and so able to show or shuffle cards."""
        return player.out is None and player.seat not in self.table.left

    def faces(self, cards: Iterable[Handle]) -> list[str]:
        """The faces of those cards that are face up. One who has left shows nothing more."""
        return [face for card in cards if (face := self.table.face(card)) is not None]
