"""What a room remembers from one table to the next: its results, and its latest chat."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from p2parena.engine.text import plain_text
from p2parena.errors import ProtocolError
from p2parena.log.charter import Charter
from p2parena.peer.events import Chat, Score, Standing
from p2parena.wire import shapes
from p2parena.wire.keys import fingerprint
from p2parena.wire.limits import MAX_NAME_CHARACTERS, MAX_SEATS
from p2parena.wire.messages import Field, Message, MessageReader

MAX_RESULTS = 200
MAX_STANDINGS = 100
MAX_REMEMBERED_LINES = 50


class Finish(NamedTuple):
    """How one player did in one game."""

    key: bytes
    name: str
    bot: bool
    won: bool


class GameResult(NamedTuple):
    table: bytes
    players: tuple[Finish, ...]


def _read_results(told: Any) -> tuple[GameResult, ...]:
    return tuple(GameResult(table, tuple(map(Finish._make, players))) for table, players in told)


_FINISH = shapes.row(shapes.HASH, shapes.text(MAX_NAME_CHARACTERS), shapes.boolean, shapes.boolean)
_RESULTS = shapes.rows(shapes.row(shapes.HASH, shapes.rows(_FINISH, MAX_SEATS)), MAX_RESULTS)


@dataclass(frozen=True, slots=True)
class Results(Message):
    """The room's finished games, oldest first. A host sends them, and nobody can check them."""

    TAG = "results"
    games: Annotated[tuple[GameResult, ...], Field(_RESULTS, read=_read_results)]


class Evening:
    """One player's record of a room. What they saw themselves counts before what a host tells them."""

    def __init__(self) -> None:
        self.chat: deque[Chat] = deque(maxlen=MAX_REMEMBERED_LINES)
        self._results: dict[bytes, GameResult] = {}

    @property
    def results(self) -> Results:
        return Results(tuple(self._results.values()))

    def add(self, charter: Charter, winners: Sequence[int]) -> None:
        places = enumerate(charter.places)
        players = tuple(Finish(place.key, place.name, place.bot, seat in winners) for seat, place in places)
        self._results[charter.table] = GameResult(charter.table, players)
        if len(self._results) > MAX_RESULTS:
            del self._results[next(iter(self._results))]

    def learn(self, told: Results) -> bool:
        """Returns whether there was a game in it that this player did not know."""
        unknown = [result for result in told.games if result.table not in self._results]
        news = {result.table: result for result in unknown[: MAX_RESULTS - len(self._results)]}
        self._results = news | self._results
        return bool(news)

    def restore(self, results: str, chat: Iterable[tuple[str, str]]) -> None:
        """From the notes. What cannot be read counts as empty."""
        with suppress(ValueError, ProtocolError):
            self.learn(MessageReader("the results", Results).read(bytes.fromhex(results)))
        self.chat.extend(Chat(None, plain_text(name), plain_text(text)) for name, text in chat)

    def score(self) -> Score:
        latest: dict[object, Finish] = {}
        games, wins = Counter[object](), Counter[object]()
        for result in self._results.values():
            for player in result.players:
                # A bot has a new key at each table.
                who = player.name if player.bot else player.key
                latest[who] = player
                games[who] += 1
                wins[who] += player.won
        standings = [
            Standing(plain_text(player.name), fingerprint(player.key), player.bot, games[who], wins[who])
            for who, player in latest.items()
        ]
        standings.sort(key=lambda each: (-each.wins, each.games, each.name))
        del standings[MAX_STANDINGS:]
        count = len(self._results)
        listed = ", ".join(f"{each.name} {each.wins}" for each in standings)
        return Score(
            count, tuple(standings), f"Wins after {count} game{'' if count == 1 else 's'}: {listed}."
        )
