"""The rows above the prompt, which say what is awaited and what the player can do."""

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena_cli.terminal.backlog import Backlog
from p2parena_cli.terminal.dialogue import Dialogue
from p2parena_cli.terminal.place import Stage
from p2parena_cli.terminal.screen import Screen, hint
from p2parena_cli.terminal.telling import Telling
from p2parena_cli.terminal.waiting import WaitingLine

_YOUR_MOVE = "It is your move: type a number, or press Enter to see the menu again."
_PUT_AWAY = (
    "Wait here for the others, or type `q` to come back later. "
    "If the game is over, `put away` takes it off your list."
)


class Status:
    """Keeps the status of a live screen up to date. Any other screen gets a line when there is news."""

    def __init__(self, dialogue: Dialogue, screen: Screen, backlog: Backlog) -> None:
        self.waiting = WaitingLine(screen)
        self._dialogue = dialogue
        self._place = dialogue.place
        self._screen = screen
        self._backlog = backlog
        self._advised: tuple[Stage, bool] = ("arriving", False)
        self._advice = ""

    def begin(self) -> None:
        """Forget whom the table was waiting for."""
        self.waiting = WaitingLine(self._screen)

    def refresh(self, now: float, telling: Telling | None, *, held: bool) -> None:
        """`held` says that the backlog waits for the player to finish reading."""
        place, screen = self._place, self._screen
        if not self._backlog.events and self._advised != (place.stage, place.maybe_over):
            self._advised = place.stage, place.maybe_over
            self._advice = _PUT_AWAY if place.maybe_over else "" if place.gathering else place.next_step()
            if self._advice and not screen.is_live and place.stage != "lobby":
                screen.show(hint(self._advice))
        if screen.is_live:
            screen.set_status(*self._with_the_phones(self._parts(now, telling, held=held)))
        elif place.stage == "game" and not (self._backlog.events or place.is_asked_about_someone):
            self.waiting.remind(now, asked=place.question is not None)

    def _with_the_phones(self, parts: list[RenderableType]) -> list[RenderableType]:
        phones = self._dialogue.phones
        if phones.shows_the_code and not (self._dialogue.is_busy or self._place.is_asked_about_someone):
            return phones.code()
        return [*parts, *phones.questions()]

    def _parts(self, now: float, telling: Telling | None, *, held: bool) -> list[RenderableType]:
        place = self._place
        if place.maybe_over and not self._backlog.events and not self._dialogue.is_busy:
            return [hint(_PUT_AWAY, "bold")]
        if place.absences is not None and place.absences.are_open:
            # Without a majority nobody can be dropped, and the player needs to know what else to do.
            stalled = None if self.waiting.has_majority else self.waiting.line(now, asked=False)
            move = [] if place.question is None else [Text(_YOUR_MOVE, "dim")]
            return [*([] if stalled is None else [stalled]), *place.absences.lines(now), *move]
        if held:
            return self._news_for_a_reader()
        if self._backlog.events:
            if telling is not None and telling.reading_primer:
                return [Text("Press Enter to begin.", "bold")]
            return [Text("Enter: skip ahead, ?: help", "dim")]
        if place.gathering is not None:
            return place.gathering.status()
        if place.stage in ("sidelined", "over"):
            return [hint(self._advice, "bold"), hint("`say TEXT`  `score`  `?`  `q` to leave", "dim")]
        if place.stage != "game":
            return [hint(self._advice, "bold")] if self._advice else []
        return self._wait(now, telling)

    def _news_for_a_reader(self) -> list[RenderableType]:
        if self._backlog.has(p2parena.Ask):
            return [Text("The table is waiting for your move.", "yellow")]
        if self._backlog.has(p2parena.Start):
            return [Text("The game has begun.", "yellow")]
        return []

    def _wait(self, now: float, telling: Telling | None) -> list[RenderableType]:
        place = self._place
        line = self.waiting.line(now, asked=place.question is not None)
        parts: list[RenderableType] = [] if line is None else [line]
        if place.question is not None and place.question.is_buried:
            parts.append(Text(_YOUR_MOVE, "bold"))
        elif telling is not None and telling.is_out:
            parts.append(hint("You are out, and free to go: `q` leaves. `say TEXT`  `table`  `?`", "dim"))
        elif telling is not None and line is not None and place.question is None:
            chat = "" if telling.story.start.seat is None else "`say TEXT`  "
            parts.append(hint(f"Meanwhile: {chat}`table`  `who`  `?`  `q` to leave", "dim"))
        return parts
