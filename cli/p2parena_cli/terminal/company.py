"""The people of the evening: who is at the game, who watches, what was said and who has won."""

from collections import deque
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena_cli.terminal import lobby
from p2parena_cli.terminal.layout import grid, heading
from p2parena_cli.terminal.screen import plain

_CHAT_LINES = 50
_GONE = {"resigned": "resigned", "silent": "dropped", "cheated": "removed for cheating"}


def chat_line(chat: p2parena.Chat) -> Text:
    line = Text.assemble(plain(f"<{chat.name}> ", "bold cyan"), plain(chat.text))
    return Text.assemble(("(earlier) ", "dim"), line) if chat.earlier else line


class Company:
    """Remembers what `who`, `score` and `chat` show. Pass every event to `note`."""

    def __init__(self) -> None:
        self.chat: deque[p2parena.Chat] = deque(maxlen=_CHAT_LINES)
        self._score: p2parena.Score | None = None
        self._spectators = ""
        self._start: p2parena.Start | None = None
        self._gone: dict[int, str] = {}
        self._away: tuple[int, ...] = ()

    def note(self, event: p2parena.Event) -> None:
        match event:
            case p2parena.Start():
                self._start, self._gone, self._away, self._spectators = event, {}, (), ""
            case p2parena.Removal():
                self._gone[event.seat] = "eliminated" if event.eliminated else _GONE[event.why]
            case p2parena.Waiting():
                self._away = event.unreachable
            case p2parena.End():
                self._away, self._spectators = (), ""
            case p2parena.Spectators() | p2parena.Notice(code="spectators"):
                self._spectators = event.text
            case p2parena.Score():
                self._score = event
            case p2parena.Chat():
                self.chat.append(event)

    def who(self, roster: p2parena.Roster | None) -> list[RenderableType]:
        """The latest game's players. A spectator has no `roster`, and nor has a game against bots."""
        names, own = ((), None) if self._start is None else (self._start.names, self._start.seat)
        marks = [self._gone.get(seat, "away" if seat in self._away else "") for seat in range(len(names))]
        parts: list[RenderableType] = [heading("At the table")]
        if roster is not None and tuple(player.name for player in roster.players) == names:
            parts += [lobby.players(replace(roster, seat=own), marks), *lobby.who_could_look(roster)]
            parts += lobby.terms(roster, whole=False) if roster.code else []
        else:
            rows = (
                (Text(f"{seat + 1:3}"), lobby.player_name(name, is_own=seat == own), Text(marks[seat]))
                for seat, name in enumerate(names)
            )
            parts.append(grid(rows, "rll", gap=2))
        if self._spectators:
            parts.append(plain(self._spectators, "yellow"))
        return parts

    def score(self) -> list[RenderableType]:
        return [Text("No game has been finished here yet.")] if self._score is None else score(self._score)


def score(evening: p2parena.Score) -> list[RenderableType]:
    rows = (
        (
            plain(f"  {each.name}", "bold").append(" (bot)" if each.bot else "", "not bold"),
            Text(f"won {each.wins} of {each.games}"),
        )
        for each in evening.standings
    )
    games = "1 game" if evening.games == 1 else f"{evening.games} games"
    return [heading(f"The score after {games}"), grid(rows, "ll", gap=2)]
