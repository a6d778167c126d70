"""What leaving a table would cost, and the commands to come back to it. For the terminal and the page."""

import os
import shlex
from pathlib import Path

import p2parena
from p2parena_cli.saved_games import seat_id


class LeavingCost:
    """Works out what a player would lose by leaving now, and whether they could come back.

    Pass every event of the seat to `note`, as it comes. A resumed seat never saw the lobby, so its
    warnings say what may happen and not what will.
    """

    def __init__(self, seat: p2parena.Seat, *, resumed: bool) -> None:
        self.start: p2parena.Start | None = None
        self.end: p2parena.End | None = None
        self._seat = seat
        self._resumed = resumed
        self._hosting = False
        self._roster: p2parena.Roster | None = None

    def note(self, event: p2parena.Event) -> None:
        match event:
            case p2parena.Lobby():
                self._hosting = True
            case p2parena.Roster():
                self._roster = event
            case p2parena.Start():
                self.start = event
            case p2parena.End():
                self.end = event

    @property
    def resumable(self) -> bool:
        """Whether there is a game to come back to."""
        return self._seated and not self._seat.eliminated

    @property
    def warning(self) -> str:
        """What a player should know before leaving, if anything."""
        if not self._seated:
            return ""
        grace = bots = ""
        if self._roster is not None:
            grace = f"The table can drop a player who holds it up for {self._roster.grace:g} s."
            if self._hosting and any(player.bot for player in self._roster.players):
                bots = "Your bots leave with you."
        elif self._resumed:
            grace = "A table of people can drop a player who stays away."
            bots = "Any bots that you host leave with you."
        return f"{grace} {bots}".strip() if self.resumable else bots

    def resume_command(self, home: Path | None) -> str:
        assert self.start is not None
        command = f"p2parena resume {seat_id(self.start.table, self.start.seat)}"
        return f"{command} --home {quoted(home)}" if home else command

    @property
    def _seated(self) -> bool:
        return self.start is not None and self.start.seat is not None and self.end is None


def quoted(path: Path) -> str:
    """As one argument that a shell takes literally."""
    text = p2parena.plain_text(str(path))
    return f'"{text}"' if os.name == "nt" else shlex.quote(text)
