"""Where in an evening a player is, as far as they have been shown."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import p2parena
from p2parena_cli.terminal.absences import Absences
from p2parena_cli.terminal.company import Company
from p2parena_cli.terminal.gathering import Gathering
from p2parena_cli.terminal.question import Question
from p2parena_cli.terminal.story import Story
from p2parena_cli.words import listed

Stage: TypeAlias = Literal["arriving", "lobby", "game", "sidelined", "over", "outside"]
"""A player is "sidelined" from their resignation or drop until the result, and "outside" if they had no
seat at the latest game. Without a room, the command ends with the game."""


@dataclass(slots=True)
class Place:
    """What the narrator has put before the player, and so what their typed lines are about."""

    stage: Stage = "arriving"
    roster: p2parena.Roster | None = None
    gathering: Gathering | None = None
    """The lobby, in a room."""
    story: Story | None = None
    """The latest game's, until the next lobby."""
    played: p2parena.Game | None = None
    """The latest game that began, which `again` plays."""
    question: Question | None = None
    absences: Absences | None = None
    company: Company = field(default_factory=Company)
    resigned: bool = False
    maybe_over: bool = False
    """Whether the seat has found nobody at its table, and can be put away."""

    @property
    def is_asked_about_someone(self) -> bool:
        return self.absences is not None and self.absences.are_open

    def next_step(self) -> str:
        """What the player can do when there is no game for them to play. It is empty in one."""
        if self.gathering is not None:
            return self.gathering.next_step()
        match self.stage:
            case "over" if self.played is not None:
                others = [game for game in p2parena.installed_games() if game.id != self.played.id]
                calls = [
                    "`again` for a rematch",
                    *(f"`again {game.id}` for {game.title}" for game in others),
                ]
                return f"Type {listed(calls, 'or')}."
            case "sidelined":
                return "Stay for the result and the next game, or leave when you like."
            case "outside":
                return "Waiting for someone to call the next game. Type `q` to leave."
        return ""
