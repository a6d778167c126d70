"""The lobby of a room: what a player is told as it changes, and what they can type there."""

import time

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena_cli.decks import takes_decks
from p2parena_cli.terminal import lobby
from p2parena_cli.terminal.layout import heading
from p2parena_cli.terminal.screen import Screen, hint, plain
from p2parena_cli.terminal.typed import file_name, game_and_ruleset, named_seat, number, refusal
from p2parena_cli.versions import game_at
from p2parena_cli.words import listed

READING_SECONDS = 1.0
"""A `ready` that is entered this soon after the host's change of rules was meant for the old ones."""
_ROWS_FOR_CHAT = 8
_NOT_READY = ("unready", "notready", "not ready", "ready off", "ready no")


class Gathering:
    """One host's lobby, as this player has been shown it.

    A live screen keeps the players and the next thing to type in its status, and lets the news scroll above.
    Any other gets them again at each change.
    """

    def __init__(self, seat: p2parena.Seat, screen: Screen, roster: p2parena.Roster) -> None:
        self.roster = roster
        self._seat = seat
        self._screen = screen
        self._ready_from = 0.0
        self._takes_decks = takes_decks(game_at(roster), roster.ruleset)
        self._answered = False
        """Whether a command has gone through that the roster does not show yet."""
        self._left_out: list[str] = []
        """Those who are away, once the host has been told that starting would leave them out."""
        self._show_terms("The table")
        self._show_news([])

    @property
    def is_host(self) -> bool:
        return self.roster.seat == 0

    @property
    def needs_a_line(self) -> bool:
        """Whether the game cannot start until this player has typed something."""
        return self._has_a_say and not self._answered

    @property
    def warning(self) -> str:
        """What a player should know before leaving, if anything."""
        guests = [
            player.name
            for player in self.roster.players[1:]
            if not player.bot and (self.is_host or player.run_by == self.roster.seat)
        ]
        return f"That closes it for {listed(guests)} too." if guests else ""

    def is_same_lobby(self, roster: p2parena.Roster) -> bool:
        return roster.players[0].fingerprint == self.roster.players[0].fingerprint

    def update(self, roster: p2parena.Roster) -> None:
        before, self.roster = self.roster, roster
        if roster.terms != before.terms:
            self._answered, self._takes_decks = False, takes_decks(game_at(roster), roster.ruleset)
            self._show_terms("The rules have changed")
            self._ready_from = 0.0 if self.is_host else time.monotonic() + READING_SECONDS
        if not self._has_a_say:
            self._answered = False
        self._show_news(_news(before, roster))

    def status(self) -> list[RenderableType]:
        return self._panel(short=not self._fits())

    def overview(self) -> list[RenderableType]:
        """The terms, and whatever the status does not show."""
        parts = [heading("The table"), *lobby.terms(self.roster, whole=False)]
        if not self._screen.is_live:
            return [*parts, *self._panel()]
        return parts if self._fits() else [*parts, lobby.players(self.roster, lobby.readiness(self.roster))]

    def hear(self, word: str, rest: str, at: float | None) -> bool:
        """Returns whether it was a command of the lobby. Raises `AnswerError`."""
        seat = self._seat
        if f"{word} {rest}".strip().lower() in _NOT_READY:
            seat.ready(False)
            self._answered = False
        elif word == "ready" and not rest:
            self._say_ready(at)
        elif word == "deck":
            self._pick_deck(rest)
        elif word not in (
            "start",
            "remove",
            "kick",
            "bot",
            "bots",
            "opponent",
            "opponents",
            "game",
            "ruleset",
        ):
            return False
        elif not self.is_host:
            raise refusal(f"Only the host, {self.roster.players[0].name}, can do that. {self.next_step()}")
        elif word == "start" and not rest:
            self._start()
        elif word in ("remove", "kick"):
            self._remove(rest)
        elif word in ("bot", "bots"):
            self._set_bots(rest)
        elif word in ("opponent", "opponents"):
            self._set_opponents(rest)
        elif word == "game":
            game, ruleset = game_and_ruleset(rest, None)
            seat.change(game, ruleset=ruleset)
        elif word == "ruleset":
            self._set_ruleset(rest)
        else:
            return False
        return True

    def next_step(self) -> str:
        roster = self.roster
        if self.is_host and roster.starts == "when-told":
            if len(roster.players) < game_at(roster).players[0]:
                return "Give your friends the code, or add bots with `bots 2`. Then type `start`."
            return "Type `start` once everyone has come."
        if self._has_a_say:
            return "Type `ready` to play by these rules."
        if self.is_host and any(player.away for player in roster.players):
            return "You are ready. Type `start` to begin without those who are away."
        if self.is_host and roster.starts == "when-full" and len(roster.players) < roster.seats:
            return "You are ready. Type `start` to begin with those who are here."
        return "You are ready. `not ready` takes that back."

    @property
    def _has_a_say(self) -> bool:
        roster = self.roster
        if self.is_host and roster.starts == "when-told":
            return True
        return roster.seat is not None and not roster.players[roster.seat].ready

    def _show_terms(self, title: str) -> None:
        self._screen.show(heading(title), *lobby.terms(self.roster, whole=False))

    def _show_news(self, news: list[str]) -> None:
        if self._screen.is_live:
            self._screen.show(*(plain(line, "dim") for line in news))
        else:
            self._screen.show(*self._panel())

    def _fits(self) -> bool:
        return len(self._screen.render(self._panel())) <= self._screen.height - _ROWS_FOR_CHAT

    def _panel(self, *, short: bool = False) -> list[RenderableType]:
        roster = self.roster
        draw = lobby.players_in_a_line if short else lobby.players
        return [
            heading(f"{lobby.title(roster)}: {lobby.seats_taken(roster)}"),
            draw(roster, lobby.readiness(roster)),
            *lobby.opponents(roster),
            *lobby.who_could_look(roster),
            *self._prompts(),
        ]

    def _prompts(self) -> list[RenderableType]:
        others = ["`say TEXT`", "`rules`", "`phones`"]
        if self._takes_decks:
            others.append("`deck`")
        if self.is_host:
            others += ["`bots N`", "`opponents`", "`game`", "`ruleset`", "`remove`"]
        return [
            plain(self.roster.text),
            hint(self.next_step(), "bold" if self._has_a_say else ""),
            hint(f"{'  '.join(others)}  `?`", "dim"),
        ]

    def _say_ready(self, at: float | None) -> None:
        if at is not None and at < self._ready_from:
            raise refusal("The rules have just changed. Look at them, and type `ready` again.")
        self._seat.ready(terms=self.roster.terms)
        if self.is_host and self.roster.starts == "when-told":
            self._screen.warn("You are the host, so the game begins when you type `start`.")
        else:
            self._answered = self._has_a_say

    def _start(self) -> None:
        latest = self._seat.roster or self.roster
        away = [player.name for player in latest.players if player.away]
        if away and away != self._left_out:
            self._left_out = away
            raise refusal(f"That would leave out {listed(away)}. If you mean it, type `start` again.")
        self._seat.start()
        self._answered = self._has_a_say

    def _remove(self, wanted: str) -> None:
        others = {seat: player.name for seat, player in enumerate(self.roster.players) if seat > 0}
        seat = named_seat(wanted, others)
        if seat is None:
            raise refusal("Type `remove` and then a guest's or a bot's name, or their number in the list.")
        # The seats may have shifted since the list was drawn.
        chosen = self.roster.players[seat]
        latest = [player.fingerprint for player in (self._seat.roster or self.roster).players]
        if chosen.fingerprint not in latest:
            raise refusal(f"{chosen.name} has gone already.")
        self._seat.remove(latest.index(chosen.fingerprint))

    def _set_bots(self, rest: str) -> None:
        if (count := number(rest)) is None:
            raise refusal("Say how many bots should play, as in `bots 2`. `bots 0` removes them all.")
        self._seat.change(bots=count)

    def _set_opponents(self, rest: str) -> None:
        latest = self._seat.roster or self.roster
        names = p2parena.installed_bots(game_at(latest))
        name = rest if rest in names else {each.lower(): each for each in names}.get(rest.lower())
        if name is None:
            problem = f"There is no bot {rest!r}." if rest else f"The opponents are `{latest.opponents}`."
            raise refusal(
                f"{problem} Type `opponents` and then {listed([f'`{each}`' for each in names], 'or')}."
            )
        self._seat.change(opponents=name)

    def _set_ruleset(self, rest: str) -> None:
        if not rest:
            game = game_at(self.roster)
            choices = [*(f"`ruleset {name}`" for name in game.rulesets), "`ruleset FILE`"]
            raise refusal(
                f"Type {listed(choices, 'or')}. "
                f"In a shell, p2parena template {game.id} ruleset prints a file to edit."
            )
        self._seat.change(ruleset=file_name(rest))

    def _pick_deck(self, rest: str) -> None:
        if not rest:
            raise refusal(
                "Type `deck FILE` to bring a deck list, or `deck none`. "
                f"In a shell, p2parena template {self.roster.game} deck prints one to edit."
            )
        is_none = rest.lower() == "none"
        self._seat.pick_deck(None if is_none else file_name(rest))
        self._screen.show(Text("You bring no deck of your own." if is_none else "You bring that deck."))


def _news(before: p2parena.Roster, after: p2parena.Roster) -> list[str]:
    """Of the other people. The status shows the rest."""
    own = None if after.seat is None else after.players[after.seat].fingerprint
    old, new = (
        {
            player.fingerprint: player
            for player in each.players
            if not player.bot and player.fingerprint != own
        }
        for each in (before, after)
    )
    news = [f"{player.name} has left." for key, player in old.items() if key not in new]
    for key, player in new.items():
        if key not in old:
            news.append(f"{player.name} has come.")
        elif player.away != old[key].away:
            news.append(f"{player.name} is {'away' if player.away else 'back'}.")
    return news
