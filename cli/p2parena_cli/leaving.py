"""What leaving a table would cost, and the commands to come back to it. For the terminal and the page."""

import os
import shlex
from pathlib import Path

import p2parena
from p2parena_cli.runners import people_run_by
from p2parena_cli.saved_games import seat_id
from p2parena_cli.words import listed


class LeavingCost:
    """Works out what a player would lose by leaving now, and whether they could come back.

    Pass every event of the seat to `note`, as it comes. In a room, `start` and `end` are those of the
    latest game.
    """

    def __init__(self, seat: p2parena.Seat, *, resumed: bool) -> None:
        self.start: p2parena.Start | None = None
        self.end: p2parena.End | None = None
        self.resumed = resumed
        """Whether the latest game had begun before this seat was taken."""
        self._seat = seat
        self._roster: p2parena.Roster | None = None
        self._gone: set[int] = set()
        self._game_is_on = False
        """Whether the table plays on, with or without this seat."""

    def note(self, event: p2parena.Event) -> None:
        match event:
            case p2parena.Roster():
                self._roster, self._game_is_on = event, False
            case p2parena.Start():
                self._begin(event)
            case p2parena.Removal():
                self._gone.add(event.seat)
            case p2parena.End():
                self.end = event
                self._game_is_on = event.status != "finished" and self._seat.in_room
            case p2parena.Notice(code="game-over"):
                self._game_is_on = False

    @property
    def resumable(self) -> bool:
        """Whether there is a game to come back to."""
        is_out = self._seat.eliminated or (self.start is not None and self.start.seat in self._gone)
        return self._game_is_on and self.end is None and not is_out

    @property
    def warning(self) -> str:
        """What a player should know before leaving, if anything."""
        roster = self._roster
        if not self._game_is_on or roster is None or self.start is None:
            return ""
        sentences = []
        if self.resumable and roster.mode == "strict":
            sentences.append(f"The table can drop a player who holds it up for {roster.grace:g} s.")
        elif self.resumable and sum(not player.bot for player in roster.players) > 1:
            sentences.append("The table waits for you, unless the others choose to play on without you.")
        if self.start.seat == 0 and any(player.bot for player in roster.players):
            sentences.append("Your bots leave with you.")
        assert self.start.seat is not None
        phones = [
            seat for seat in people_run_by(self.start.players, self.start.seat) if seat not in self._gone
        ]
        if phones:
            names = listed(self.start.names[seat] for seat in phones)
            sentences.append(f"{names} cannot play while this computer is away.")
        return " ".join(sentences)

    def resume_command(self, home: Path | None) -> str:
        assert self.start is not None
        command = f"p2parena resume {seat_id(self.start.table, self.start.seat)}"
        return f"{command} --home {quoted(home)}" if home else command

    def _begin(self, start: p2parena.Start) -> None:
        if self.start is not None:
            self.resumed = False
        elif self._roster is not None:
            self.resumed = self.resumed or self._roster.under_way
        elif (saved := self._seat.roster) is not None:
            # Outside a room, a seat that returns is shown no roster. A game against bots alone has no code.
            self.resumed, self._roster = True, saved if saved.code else None
        self.start, self.end, self._gone = start, None, set()
        self._game_is_on = start.seat is not None


def quoted(path: Path) -> str:
    """As one argument that a shell takes literally."""
    text = p2parena.plain_text(str(path))
    return f'"{text}"' if os.name == "nt" else shlex.quote(text)
